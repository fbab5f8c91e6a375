//! Chat Completions, with the variations of the servers that imitate it.

mod request;
mod stream;

pub(super) use request::prefix;

use super::Wire;
use crate::frames::Framing;

pub(super) static WIRE: Wire = Wire {
    route: |_| Ok("chat/completions".into()),
    least_output: 1,
    prefix: request::prefix,
    items: request::items,
    options: request::options,
    framing: Framing::ServerSent,
    decoder: || Box::<stream::Stream>::default(),
};
