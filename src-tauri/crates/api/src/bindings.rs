//! Writes the command list and its types as TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::projection::Span;
use crate::{ApiError, Caller, limits};

/// The content of `ui/src/generated/api.ts`.
pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut bindings = Bindings {
        config,
        types: BTreeMap::new(),
        calls: String::new(),
        terminal_calls: String::new(),
        streams: String::new(),
    };
    bindings.visit::<ApiError>();
    crate::commands::declare(&mut bindings);
    let spans: String =
        Span::ALL.iter().map(|span| format!("  {}: \"\\u{:04X}\",\n", span.name(), u32::from(span.mark()))).collect();
    let Bindings { types, calls, terminal_calls, streams, .. } = bindings;
    format!(
        "// Generated from the api crate by scripts/bindings. Do not edit.\n\n{types}\
         export interface Calls {{\n{calls}}}\n\n\
         export interface TerminalCalls {{\n{terminal_calls}}}\n\n\
         export interface Streams {{\n{streams}}}\n\n\
         /** The character that stands for each kind of span in `Shown` text. */\n\
         export const SPANS = {{\n{spans}}} as const;\n\n\
         export const LIMITS = {{ messageBytes: {}, titleChars: {}, images: {}, imageBytes: {}, queryChars: {}, agents: {} }} as const;\n",
        limits::MESSAGE_BYTES,
        limits::TITLE_CHARS,
        limits::IMAGES,
        limits::IMAGE_BYTES,
        limits::QUERY_CHARS,
        limits::AGENTS,
        types = types.into_values().collect::<String>(),
    )
}

pub(crate) struct Bindings {
    config: Config,
    types: BTreeMap<String, String>,
    calls: String,
    terminal_calls: String,
    streams: String,
}

impl Bindings {
    pub(crate) fn call<I: TS + 'static, O: TS + 'static>(&mut self, caller: Caller, name: &str, docs: &[&str]) {
        let entry = self.entry::<I, O>(name, docs, "output");
        let calls = if caller == Caller::Terminal { &mut self.terminal_calls } else { &mut self.calls };
        *calls += &entry;
    }

    pub(crate) fn stream<I: TS + 'static, O: TS + 'static>(&mut self, name: &str, docs: &[&str]) {
        let entry = self.entry::<I, O>(name, docs, "update");
        self.streams += &entry;
    }

    fn entry<I: TS + 'static, O: TS + 'static>(&mut self, name: &str, docs: &[&str], result: &str) -> String {
        self.visit::<I>();
        self.visit::<O>();
        let docs = if docs.is_empty() { String::new() } else { format!("  /**{} */\n", docs.concat()) };
        format!("{docs}  {name}: {{ input: {}; {result}: {} }};\n", I::name(&self.config), O::name(&self.config))
    }
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path; containers and primitives are spelled inline.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.types.insert(T::ident(&self.config), declaration).is_some() {
                return;
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}
