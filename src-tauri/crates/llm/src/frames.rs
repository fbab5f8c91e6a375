//! Cuts a byte stream into events: server-sent ones, or one JSON document on each line.

use serde_json::Value;

use crate::{Error, ErrorKind};

/// The last event of a Responses stream repeats the whole reply.
const MAX_EVENT_BYTES: usize = 16 * 1024 * 1024;
/// Framing makes a stream some hundred bytes a token, and a reply can have 128,000 tokens.
const MAX_STREAM_BYTES: usize = 128 * 1024 * 1024;

#[derive(Clone, Copy)]
pub(crate) enum Framing {
    ServerSent,
    Lines,
}

pub(crate) struct Frames {
    framing: Framing,
    line: Vec<u8>,
    data: String,
    after_cr: bool,
    received: usize,
}

impl Frames {
    pub fn new(framing: Framing) -> Self {
        Self { framing, line: Vec::new(), data: String::new(), after_cr: false, received: 0 }
    }

    /// Returns the data of the events that `chunk` completes.
    pub fn push(&mut self, chunk: &[u8]) -> Result<Vec<String>, Error> {
        self.received += chunk.len();
        if self.received > MAX_STREAM_BYTES {
            return Err(too_large("The reply", MAX_STREAM_BYTES));
        }
        let mut events = Vec::new();
        for piece in chunk.split_inclusive(|byte| matches!(byte, b'\r' | b'\n')) {
            if std::mem::replace(&mut self.after_cr, piece.ends_with(b"\r")) && piece == b"\n" {
                continue;
            }
            self.line.extend_from_slice(piece);
            if self.line.len() + self.data.len() > MAX_EVENT_BYTES {
                return Err(too_large("One event of the reply", MAX_EVENT_BYTES));
            }
            if self.after_cr || piece.ends_with(b"\n") {
                events.extend(self.end_line());
            }
        }
        Ok(events)
    }

    /// Returns a last event that no line break followed.
    pub fn finish(&mut self) -> Option<String> {
        self.end_line().or_else(|| self.end_line())
    }

    fn end_line(&mut self) -> Option<String> {
        let bytes = std::mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        let event = match self.framing {
            Framing::Lines => line.to_owned(),
            Framing::ServerSent if line.is_empty() => std::mem::take(&mut self.data),
            Framing::ServerSent => {
                self.data.extend([line.strip_prefix("data:")?, "\n"]);
                return None;
            }
        };
        Some(event.trim().to_owned()).filter(|event| !event.is_empty())
    }
}

fn too_large(what: &str, limit: usize) -> Error {
    let message = format!("{what} is over the limit of {} MiB.", limit >> 20);
    Error { should_retry: Some(false), ..Error::new(ErrorKind::Malformed, message) }
}

/// Parses the data of one event. Half a surrogate pair, which JSON allows and Rust does not, becomes U+FFFD.
pub(crate) fn parse(data: &str) -> Result<Value, Error> {
    serde_json::from_str(data).or_else(|_| serde_json::from_str(&without_lone_surrogates(data))).map_err(|error| {
        Error::new(ErrorKind::Malformed, format!("The provider sent an event that is not JSON ({error}): {data}"))
    })
}

pub(crate) fn has_lone_surrogate(json: &str) -> bool {
    (json.contains("\\ud") || json.contains("\\uD")) && without_lone_surrogates(json) != json
}

fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        mended.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_lone) = match (unit(rest, 0), unit(rest, 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (12, false),
            (Some(0xD800..0xE000), _) => (6, true),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        mended.push_str(if is_lone { "\u{fffd}" } else { &rest[..length] });
        rest = &rest[length..];
    }
    mended + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_do_not_depend_on_chunk_size_or_line_ending() {
        let stream = "\u{feff}data: é\r\n\r\n: ping\n\nevent: x\r\ndata:[1,\r\ndata:2]\r\rdata:\n\ndata: last";
        for size in 1..stream.len() {
            let mut frames = Frames::new(Framing::ServerSent);
            let mut events: Vec<_> = stream.as_bytes().chunks(size).flat_map(|c| frames.push(c).unwrap()).collect();
            events.extend(frames.finish());
            assert_eq!(events, ["é", "[1,\n2]", "last"], "chunks of {size}");
        }
    }

    #[test]
    fn an_endless_event_is_refused() {
        let error = Frames::new(Framing::Lines).push(&vec![b'x'; MAX_EVENT_BYTES + 1]).unwrap_err();
        assert!(error.message.contains("16 MiB"));
    }

    #[test]
    fn half_a_surrogate_pair_is_replaced() {
        assert_eq!(parse(r#""\ud83d \ud83d\ude00 \\ud83d \ude00\n""#).unwrap(), "\u{fffd} 😀 \\ud83d \u{fffd}\n");
    }
}
