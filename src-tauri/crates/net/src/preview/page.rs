//! Puts the probe first in a page, and lets the rest stream.

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http_body_util::{BodyExt, BodyStream, StreamBody};
use hyper::body::{Frame, Incoming};

use super::{Body, PROBE};

/// How far into a page its doctype is looked for.
const OPENING_BYTES: usize = 64 * 1024;

pub async fn with_probe(mut body: Incoming, nonce: Option<&str>) -> hyper::Result<Body> {
    let mut opening = Vec::new();
    while place(&opening).is_none() && opening.len() < OPENING_BYTES {
        let Some(frame) = body.frame().await else { break };
        opening.extend(frame?.into_data().unwrap_or_default());
    }
    let (at, nonce) =
        (place(&opening).unwrap_or(0), nonce.map(|nonce| format!(" nonce=\"{nonce}\"")).unwrap_or_default());
    // A page in UTF-16 is left as it is.
    if !opening.starts_with(b"\xFF\xFE") && !opening.starts_with(b"\xFE\xFF") {
        opening.splice(at..at, format!("<script src=\"{PROBE}\"{nonce}></script>").into_bytes());
    }
    Ok(StreamBody::new(stream::iter([Ok(Frame::data(Bytes::from(opening)))]).chain(BodyStream::new(body)))
        .boxed_unsync())
}

/// After the doctype, since anything before that switches the page to quirks mode. None while that cannot be told.
fn place(page: &[u8]) -> Option<usize> {
    const DOCTYPE: &[u8] = b"<!doctype";
    let mut rest = page.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(page).trim_ascii_start();
    let past = |rest: &[u8], end: &[u8]| Some(rest.windows(end.len()).position(|part| part == end)? + end.len());
    while rest.starts_with(b"<!--") || rest.starts_with(b"<?") {
        rest = rest[past(rest, if rest[1] == b'?' { b">" } else { b"-->" })?..].trim_ascii_start();
    }
    let length = if rest.get(..DOCTYPE.len())?.eq_ignore_ascii_case(DOCTYPE) { past(rest, b">")? } else { 0 };
    Some(page.len() - rest.len() + length)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_probe_goes_after_the_doctype_wherever_the_page_is_cut() {
        for (before, after) in
            [("\u{FEFF}<!-- a > b -->\n<!DocType html>", "<p>x"), ("  ", "<html><head>"), ("<?xml?><!DOCTYPE a>", "")]
        {
            let page = format!("{before}{after}").into_bytes();
            assert_eq!(super::place(&page), Some(before.len()));
            assert!((0..page.len()).filter_map(|end| super::place(&page[..end])).all(|at| at == before.len()));
        }
    }
}
