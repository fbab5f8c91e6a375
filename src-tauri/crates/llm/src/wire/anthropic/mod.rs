//! Anthropic Messages.

mod request;
mod stream;

use super::Wire;
use crate::frames::Framing;

pub(super) static WIRE: Wire = Wire {
    route: |_| Ok("v1/messages".into()),
    least_output: 1,
    prefix: request::prefix,
    items: request::items,
    options: request::options,
    framing: Framing::ServerSent,
    decoder: || Box::<stream::Stream>::default(),
};
