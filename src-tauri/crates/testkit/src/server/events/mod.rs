//! Turns a step into the events of each protocol.

mod anthropic;
mod chat;
mod gemini;
mod ollama;
mod responses;

use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;

use super::{Protocol, Request, Step};

const PIECE_CHARS: usize = 24;
const TOKEN_CHARS: usize = 4;

/// A fault or a hang comes between the two parts.
pub(super) struct Stream {
    pub deltas: Vec<Value>,
    pub ending: Vec<Value>,
}

pub(super) fn of(request: &Request, step: &Step) -> Stream {
    match request.protocol {
        Protocol::Anthropic => anthropic::stream(step),
        Protocol::Responses => responses::stream(step),
        Protocol::Chat => chat::stream(step, request.body["stream_options"]["include_usage"] == true),
        Protocol::Gemini => gemini::stream(step),
        Protocol::Ollama => ollama::stream(step),
    }
}

pub(super) fn frames(protocol: Protocol, events: &[Value]) -> Vec<u8> {
    let frame = |event: &Value| {
        let data = event.as_str().map_or_else(|| event.to_string(), str::to_owned);
        match event["type"].as_str() {
            _ if protocol == Protocol::Ollama => format!("{data}\n"),
            _ if protocol == Protocol::Gemini => format!("data: {data}\r\n\r\n"),
            Some(name) => format!("event: {name}\ndata: {data}\n\n"),
            None => format!("data: {data}\n\n"),
        }
    };
    events.iter().map(frame).collect::<String>().into_bytes()
}

fn pieces(step: &Step, text: &str) -> Vec<String> {
    let size = if step.has_small_pieces { TOKEN_CHARS } else { PIECE_CHARS };
    text.chars().collect::<Vec<_>>().chunks(size).map(String::from_iter).collect()
}

fn usage(step: &Step) -> (u64, u64) {
    step.usage.unwrap_or((100, 20))
}

struct Call<'a> {
    id: String,
    name: &'a str,
    arguments: &'a str,
    is_cut: bool,
}

/// The step's calls, with fresh ids. A fault cuts the arguments of the last one in half.
fn calls(step: &Step) -> impl Iterator<Item = Call<'_>> {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    step.calls.iter().enumerate().map(|(index, (name, arguments))| {
        let is_cut = step.fault.is_some() && index + 1 == step.calls.len();
        let end = if is_cut { arguments.floor_char_boundary(arguments.len() / 2) } else { arguments.len() };
        let id = format!("call_{:08}", NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Call { id, name, arguments: &arguments[..end], is_cut }
    })
}
