//! The wire protocols. Each builds a body from a repaired history and decodes a stream into a reply.

mod anthropic;
mod chat;
mod gemini;
pub(crate) mod ollama;
mod responses;

use serde_json::Value;

use crate::frames::Framing;
use crate::history::{Content, Outcome, Turn};
use crate::prompt::Prompt;
use crate::{Error, ErrorKind, Image, Progress, Protocol, Reply};

pub(crate) type Report<'a> = dyn FnMut(Progress<'_>) + Send + 'a;

/// What one event meant for its stream.
pub(crate) enum Flow {
    /// Nothing: it does not put off the idle limit.
    KeepAlive,
    Advanced,
    Ended,
}

pub(crate) trait Decoder: Send {
    fn read(&mut self, data: &str, report: &mut Report<'_>) -> Result<Flow, Error>;

    /// Whether the body may end here, although no event said so.
    fn is_whole(&self) -> bool {
        false
    }

    fn finish(self: Box<Self>) -> Reply;
}

/// One protocol. A body is the fields of `prefix`, with the items of each turn in the last, then those of `options`.
pub(crate) struct Wire {
    /// For a model's name.
    pub route: fn(&str) -> Result<String, Error>,
    /// The lowest limit on output that can be asked for.
    pub least_output: u32,
    /// What stays the same from one request to the next. Its last field is the list that takes the turns.
    pub prefix: fn(&Prompt<'_>) -> Value,
    /// The flag is set from the second last user turn on. An older turn must come out the same in every request.
    pub items: fn(&Prompt<'_>, &Turn<'_>, bool) -> Vec<Value>,
    pub options: fn(&Prompt<'_>) -> Value,
    pub framing: Framing,
    pub decoder: fn() -> Box<dyn Decoder>,
}

impl Protocol {
    pub(crate) fn wire(self) -> &'static Wire {
        match self {
            Self::Anthropic => &anthropic::WIRE,
            Self::Responses => &responses::WIRE,
            Self::Chat => &chat::WIRE,
            Self::Gemini => &gemini::WIRE,
            Self::Ollama => &ollama::WIRE,
        }
    }
}

/// One user message for protocols whose results hold only text: it also carries the images of `results`.
fn user_message<'a>(results: &[Outcome<'a>], content: &[Content<'a>]) -> Option<(String, Vec<&'a Image>)> {
    let (mut texts, mut images) = (Vec::new(), Vec::new());
    for result in results.iter().filter(|result| !result.content.images.is_empty()) {
        texts.push(format!("Attached: {} image(s) from the {} call above.", result.content.images.len(), result.name));
        images.extend(&result.content.images);
    }
    texts.extend(content.iter().filter(|said| !said.text.is_empty()).map(|said| said.text.to_string()));
    images.extend(content.iter().flat_map(|said| &said.images));
    (!texts.is_empty() || !images.is_empty()).then(|| (texts.join("\n\n"), images))
}

/// A string field. Servers leave out, null and blank such fields interchangeably.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Arguments as JSON text, whether a server sent them as that or as an object.
fn arguments(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Adds a delta to `whole` and reports it, unless it is empty.
fn append<'a>(whole: &mut String, delta: &'a str, kind: fn(&'a str) -> Progress<'a>, report: &mut Report<'_>) {
    if !delta.is_empty() {
        whole.push_str(delta);
        report(kind(delta));
    }
}

/// Refuses a reply of absurdly many blocks, which a decoder would search again for each event.
fn check_count(blocks: usize) -> Result<(), Error> {
    const MAX_BLOCKS: usize = 1024;
    if blocks <= MAX_BLOCKS {
        return Ok(());
    }
    let message = format!("The reply has more than {MAX_BLOCKS} blocks.");
    Err(Error { should_retry: Some(false), ..Error::new(ErrorKind::Malformed, message) })
}
