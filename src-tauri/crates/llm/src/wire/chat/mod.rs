//! Chat Completions, with the variations of the servers that imitate it.

mod request;
mod stream;

pub(super) use request::{body, tool};
pub(super) use stream::Stream;
