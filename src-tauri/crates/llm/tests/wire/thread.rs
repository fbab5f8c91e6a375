//! A conversation with a scripted server.

use std::time::Duration;

use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::{self as testkit, ModelServer, Step};

pub const PROTOCOLS: [Protocol; 5] = Protocol::ALL;
pub const ORIGIN: &str = "test/model";

pub struct Thread {
    pub server: ModelServer,
    pub endpoint: Endpoint,
    pub model: &'static str,
    pub tools: Vec<Tool>,
    pub messages: Vec<Message>,
    pub reasoning: bool,
    pub effort: Option<Effort>,
    /// It is kept from step to step only if there is one.
    pub memo: Option<Memo>,
    pub max_output_tokens: Option<u32>,
    pub retry: Retry,
    /// What a live view would show of the last reply.
    pub shown: String,
    pub retries: Vec<(ErrorKind, Duration)>,
}

impl Thread {
    pub fn new(protocol: Protocol, steps: impl IntoIterator<Item = Step>) -> Self {
        Self::with_server(protocol, ModelServer::start(steps))
    }

    pub fn with_server(protocol: Protocol, server: ModelServer) -> Self {
        let base_url = server.base_url(match protocol {
            Protocol::Anthropic => testkit::Protocol::Anthropic,
            Protocol::Responses => testkit::Protocol::Responses,
            Protocol::Chat => testkit::Protocol::Chat,
            Protocol::Gemini => testkit::Protocol::Gemini,
            Protocol::Ollama => testkit::Protocol::Ollama,
        });
        let base_url = base_url.parse().expect("the server's URL");
        Self {
            server,
            endpoint: Endpoint::new(protocol, base_url, Duration::from_secs(60)),
            model: "model",
            tools: vec![Tool { name: "Read".into(), description: "Reads".into(), schema: json!({"type": "object"}) }],
            messages: vec![user("hello")],
            reasoning: true,
            effort: None,
            memo: None,
            max_output_tokens: None,
            retry: Retry { first_wait: Duration::ZERO, ..Retry::default() },
            shown: String::new(),
            retries: Vec::new(),
        }
    }

    pub fn remembering(self) -> Self {
        Self { memo: Some(Memo::default()), ..self }
    }

    /// Gets a reply, and adds it to the messages with a result for each call.
    pub async fn step(&mut self) -> Result<Reply, Error> {
        let facts = match self.model.split_once('/') {
            Some((provider, model)) => catalogue::find(provider, model),
            None => catalogue::behind_gateway(self.endpoint.protocol, self.model),
        };
        let request = Request {
            facts: &facts.unwrap_or_default(),
            effort: self.effort,
            model: self.model,
            origin: ORIGIN,
            system: "Be brief.",
            tools: &self.tools,
            messages: &self.messages,
            max_output_tokens: self.max_output_tokens,
            reasoning: self.reasoning,
            cache_key: (!self.tools.is_empty()).then_some("thread"),
        };
        self.shown.clear();
        let mut show = |progress: Progress<'_>| match progress {
            Progress::Text(delta) | Progress::Reasoning(delta) => self.shown.push_str(delta),
            Progress::Arguments(_) => {}
            Progress::Calling { name } => self.shown.push_str(&format!("<{name}>")),
            Progress::Retrying { error, wait, .. } => {
                self.shown.clear();
                self.retries.push((error.kind, wait));
            }
        };
        let mut fresh = Memo::default();
        let outcome =
            complete(&self.endpoint, request, self.memo.as_mut().unwrap_or(&mut fresh), self.retry, &mut show).await;
        assert_eq!(self.server.violations(), [""; 0], "{:?} {:#?}", self.endpoint.protocol, self.messages);
        let reply = outcome?;
        self.messages.push(Message::Assistant { origin: ORIGIN.into(), blocks: reply.blocks.clone() });
        self.messages.extend(calls(&reply).iter().map(|call| result(&call.id, "heron")));
        Ok(reply)
    }

    /// Takes a step and returns the body of its last request.
    pub async fn sent(&mut self) -> Value {
        self.step().await.expect("a reply");
        let mut requests = if self.tools.is_empty() { self.server.side_requests() } else { self.server.requests() };
        requests.pop().expect("a request").body
    }
}

pub fn user(text: &str) -> Message {
    Message::User { text: text.into(), images: Vec::new() }
}

pub fn result(call_id: &str, text: &str) -> Message {
    Message::Result { call_id: call_id.into(), text: text.into(), images: Vec::new(), is_error: false }
}

pub fn text(text: &str) -> Block {
    Block::Text { text: text.into() }
}

pub fn image() -> Image {
    Image { media_type: "image/png".into(), base64: "cGl4ZWxz".into() }
}

pub fn calls(reply: &Reply) -> Vec<&Call> {
    reply.blocks.iter().filter_map(|block| if let Block::Call(call) = block { Some(call) } else { None }).collect()
}
