//! Ollama's own chat API. Its compatible routes cannot set the context window, and cut the prompt silently.

mod request;
mod show;
mod stream;

pub(super) use request::body;
pub(crate) use show::{Shown, show};
pub(super) use stream::Stream;
