//! The attributes that mark a type as a view or a command's input.

use proc_macro::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Type, parse_macro_input};

/// Makes a type something a client can be shown.
///
/// Every field must be a view too. `String` and `PathBuf` are not, so text reaches a client only
/// through the projection.
#[proc_macro_attribute]
pub fn view(_: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as DeriveInput);
    let (name, fields, wire) = (&item.ident, field_types(&item), wire_form(&item));
    quote! {
        #wire
        #item
        impl crate::View for #name where #(#fields: crate::View),* {}
    }
    .into()
}

/// Makes a type something a client can send.
#[proc_macro_attribute]
pub fn input(_: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as DeriveInput);
    let wire = wire_form(&item);
    quote! { #wire #[serde(deny_unknown_fields)] #item }.into()
}

fn field_types(item: &DeriveInput) -> Vec<&Type> {
    match &item.data {
        Data::Struct(data) => data.fields.iter().map(|field| &field.ty).collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|v| &v.fields).map(|field| &field.ty).collect(),
        Data::Union(data) => data.fields.named.iter().map(|field| &field.ty).collect(),
    }
}

/// Names are in camel case. An enum is a plain string, or tagged by `type` if any variant has data.
fn wire_form(item: &DeriveInput) -> proc_macro2::TokenStream {
    let shape = match &item.data {
        Data::Enum(data) if data.variants.iter().all(|v| v.fields.is_empty()) => quote!(#[derive(Copy, Eq)]),
        Data::Enum(_) => quote!(#[serde(tag = "type", rename_all_fields = "camelCase")]),
        _ => quote!(),
    };
    quote! {
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        #shape
    }
}
