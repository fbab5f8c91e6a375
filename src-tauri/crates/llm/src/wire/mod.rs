//! The wire protocols. Each builds a body from a repaired history and decodes a stream into a reply.

mod anthropic;
mod chat;
pub(crate) mod ollama;
mod responses;

use serde_json::Value;

use crate::catalogue::{self, Model};
use crate::concession::Concession;
use crate::frames::Framing;
use crate::history::{self, Content, Outcome, Target, Turn};
use crate::{Endpoint, Error, ErrorKind, Image, Progress, Protocol, Reply, Request};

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

/// A protocol, with what it must know before it can build a body.
pub(crate) enum Wire {
    Anthropic,
    Responses,
    Chat,
    Ollama(ollama::Shown),
}

impl Wire {
    pub async fn for_request(endpoint: &Endpoint, request: Request<'_>) -> Result<Self, Error> {
        Ok(match endpoint.protocol {
            Protocol::Anthropic => Self::Anthropic,
            Protocol::Responses => Self::Responses,
            Protocol::Chat => Self::Chat,
            Protocol::Ollama => {
                let shown = ollama::show(endpoint, request.model).await?;
                if !shown.tools && !request.tools.is_empty() {
                    let advice = "Choose an Ollama model with the \"tools\" capability.";
                    return Err(Error::new(
                        ErrorKind::Config,
                        format!("{} cannot call tools. {advice}", request.model),
                    ));
                }
                Self::Ollama(shown)
            }
        })
    }

    pub fn route(&self) -> &'static str {
        match self {
            Self::Anthropic => "v1/messages",
            Self::Responses => "responses",
            Self::Chat => "chat/completions",
            Self::Ollama(_) => "api/chat",
        }
    }

    pub fn body(&self, request: Request<'_>, conceded: &[Concession]) -> Value {
        let prompt = |protocol, images| Prompt::new(request, conceded, protocol, images);
        match self {
            Self::Anthropic => anthropic::body(&prompt(Protocol::Anthropic, true)),
            Self::Responses => responses::body(&prompt(Protocol::Responses, true)),
            Self::Chat => chat::body(&prompt(Protocol::Chat, true)),
            Self::Ollama(shown) => ollama::body(&prompt(Protocol::Ollama, shown.images), shown),
        }
    }

    pub fn decoder(&self) -> (Framing, Box<dyn Decoder>) {
        match self {
            Self::Anthropic => (Framing::ServerSent, Box::<anthropic::Stream>::default()),
            Self::Responses => (Framing::ServerSent, Box::<responses::Stream>::default()),
            Self::Chat => (Framing::ServerSent, Box::<chat::Stream>::default()),
            Self::Ollama(_) => (Framing::Lines, Box::<ollama::Stream>::default()),
        }
    }
}

/// All that a body is built from.
struct Prompt<'a> {
    request: Request<'a>,
    turns: Vec<Turn<'a>>,
    listed: Option<&'static Model>,
    conceded: &'a [Concession],
}

impl<'a> Prompt<'a> {
    fn new(request: Request<'a>, conceded: &'a [Concession], protocol: Protocol, images: bool) -> Self {
        let listed = listed(protocol, request.model);
        let target = Target {
            origin: request.origin,
            images: images && listed.is_none_or(|model| model.images) && !conceded.contains(&Concession::Images),
            reasoning: !conceded.contains(&Concession::ReplayedReasoning),
            short_ids: protocol == Protocol::Chat,
        };
        Self { request, turns: history::repair(request.messages, target), listed, conceded }
    }

    fn keeps(&self, part: Concession) -> bool {
        !self.conceded.contains(&part)
    }

    fn system(&self) -> Option<&'a str> {
        Some(self.request.system).filter(|system| !system.trim().is_empty())
    }

    /// The limit that was asked for, within what the model can do.
    fn output_limit(&self) -> Option<u32> {
        let asked = self.request.max_output_tokens.filter(|_| self.keeps(Concession::OutputLimit))?;
        Some(self.listed.map_or(asked, |model| asked.min(model.max_output_tokens)).max(1))
    }
}

/// Goes by protocol, not by provider, so that a vendor's model behind a gateway is treated as itself.
pub(crate) fn listed(protocol: Protocol, model: &str) -> Option<&'static Model> {
    match protocol {
        Protocol::Anthropic => catalogue::find("anthropic", model),
        Protocol::Responses | Protocol::Chat => catalogue::find("openai", model),
        Protocol::Ollama => None,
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
fn text(value: &Value) -> &str {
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
