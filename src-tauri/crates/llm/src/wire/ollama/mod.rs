//! Ollama's own chat API. Its compatible routes cannot set the context window, and cut the prompt silently.

mod pull;
mod request;
mod show;
mod stream;

pub use pull::{Pulled, pull};
pub(crate) use show::{Shown, show};

use super::Wire;
use crate::frames::Framing;

pub(super) static WIRE: Wire = Wire {
    route: |_| Ok("api/chat".into()),
    least_output: 1,
    prefix: request::prefix,
    items: request::items,
    options: request::options,
    framing: Framing::Lines,
    decoder: || Box::<stream::Stream>::default(),
};
