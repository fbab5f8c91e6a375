//! OpenAI Responses.

mod request;
mod stream;

use super::Wire;
use crate::frames::Framing;

pub(super) static WIRE: Wire = Wire {
    route: |_| Ok("responses".into()),
    least_output: 16,
    prefix: request::prefix,
    items: request::items,
    options: request::options,
    framing: Framing::ServerSent,
    decoder: || Box::<stream::Stream>::default(),
};
