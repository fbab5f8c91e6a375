//! Google's Gemini API.
//!
//! A signature belongs to one part. That of a text or a call is kept as `{"signs_next": …}` in an opaque block just
//! before it. Any other signed part is kept whole, as `{"part": …}`.

mod request;
mod stream;

use super::Wire;
use crate::frames::Framing;

pub(super) static WIRE: Wire = Wire {
    route: request::route,
    least_output: 1,
    prefix: request::prefix,
    items: request::items,
    options: request::options,
    framing: Framing::ServerSent,
    decoder: || Box::<stream::Stream>::default(),
};
