//! Every command, event, view and error code. The TypeScript bindings are generated from here.

mod bindings;
mod commands;
mod error;
mod ids;
mod inputs;
pub mod limits;
mod openapi;
mod projection;
mod views;

pub use bindings::typescript;
pub use commands::{COMMANDS, Caller, CommandInfo, Commands, Reply, UNSUBSCRIBE, Updates, dispatch};
pub use error::{ApiError, ErrorCode};
pub use ids::*;
pub use inputs::*;
pub use openapi::openapi;
pub use projection::{Places, Projection, Secrets, Shown, ShownJson};
pub use views::*;

/// A type that a client may be shown. Text qualifies only as [`Shown`].
pub trait View: serde::Serialize + ts_rs::TS {}

impl View for () {}
impl View for bool {}
impl View for i32 {}
impl View for u32 {}
impl View for u64 {}
impl<T: View> View for Box<T> {}
impl<T: View> View for Option<T> {}
impl<T: View> View for Vec<T> {}
