//! From the bytes of a stream to a reply.

use serde_json::Value;

use crate::frames::{Frames, has_lone_surrogate};
use crate::http::MAX_ERROR_BYTES;
use crate::wire::{Decoder, Flow, Report};
use crate::{Block, Error, ErrorKind, Protocol, Reply};

/// Decodes a whole stream as [`crate::complete`] does, with no server. Any bytes give a reply or an error.
pub fn decode(protocol: Protocol, chunks: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Reply, Error> {
    let mut reading = Reading::new(protocol);
    for chunk in chunks {
        if let Flow::Ended = reading.push(chunk.as_ref(), &mut |_| {})? {
            break;
        }
    }
    reading.finish("the server", &mut |_| {})
}

pub(crate) struct Reading {
    frames: Frames,
    decoder: Box<dyn Decoder>,
    /// The body until its first event, in case it turns out to be no stream at all.
    head: Option<Vec<u8>>,
    has_ended: bool,
    is_mended: bool,
}

impl Reading {
    pub fn new(protocol: Protocol) -> Self {
        let wire = protocol.wire();
        Self {
            frames: Frames::new(wire.framing),
            decoder: (wire.decoder)(),
            head: Some(Vec::new()),
            has_ended: false,
            is_mended: false,
        }
    }

    pub fn push(&mut self, chunk: &[u8], report: &mut Report<'_>) -> Result<Flow, Error> {
        if let Some(head) = &mut self.head {
            head.extend(chunk.iter().take(MAX_ERROR_BYTES - head.len()));
        }
        let events = self.frames.push(chunk)?;
        self.read(events, report)
    }

    /// Called when an event has ended the stream, or its body has.
    pub fn finish(mut self, server: &str, report: &mut Report<'_>) -> Result<Reply, Error> {
        if !self.has_ended {
            let last = self.frames.finish();
            self.read(last, report)?;
        }
        match self.has_ended || self.decoder.is_whole() {
            true => {
                let mut reply = self.decoder.finish();
                // A character that was split between two events must not be written to a file as two wrong ones.
                for block in reply.blocks.iter_mut().filter(|_| self.is_mended) {
                    if let Block::Call(call) = block {
                        call.cut |= call.arguments.contains('\u{FFFD}');
                    }
                }
                Ok(reply.settled())
            }
            false => Err(unfinished(server, &self.head.unwrap_or_default())),
        }
    }

    fn read(&mut self, events: impl IntoIterator<Item = String>, report: &mut Report<'_>) -> Result<Flow, Error> {
        let mut flow = Flow::KeepAlive;
        for event in events {
            self.head = None;
            self.is_mended |= has_lone_surrogate(&event);
            match self.decoder.read(&event, report)? {
                Flow::KeepAlive => {}
                Flow::Advanced => flow = Flow::Advanced,
                Flow::Ended => {
                    self.has_ended = true;
                    return Ok(Flow::Ended);
                }
            }
        }
        Ok(flow)
    }
}

fn unfinished(server: &str, head: &[u8]) -> Error {
    let body = String::from_utf8_lossy(head);
    match serde_json::from_str::<Value>(&body) {
        Ok(document) if !document.get(0).unwrap_or(&document)["error"].is_null() => Error::reported(None, &document),
        _ if body.trim_start().starts_with(['{', '[', '<']) => {
            Error::new(ErrorKind::WrongAddress, format!("The answer of {server} is not a stream: {body}"))
        }
        _ => Error::new(ErrorKind::Interrupted, format!("The reply from {server} ended early.")),
    }
}
