use std::time::Duration;

use serde::{Deserialize, Serialize};
use treadle_net::Secret;
use url::Url;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    /// Anthropic Messages. The base URL has no `/v1`.
    Anthropic,
    /// OpenAI Responses. The base URL usually ends in `/v1`.
    Responses,
    /// Chat Completions. The base URL usually ends in `/v1`.
    Chat,
    /// Google's Gemini API. The base URL has no `/v1beta`.
    Gemini,
    /// Ollama's own chat API. The base URL has no `/api`.
    Ollama,
}

/// A model server and how to talk to it.
#[derive(Clone, Debug)]
pub struct Endpoint {
    pub protocol: Protocol,
    pub base_url: Url,
    pub key: Option<Secret>,
    /// The header that takes the bare key, where that is not the protocol's own.
    pub key_header: Option<&'static str>,
    /// Sent with every request, and guarded as the key is.
    pub headers: Vec<(String, Secret)>,
    /// Without this, the key and the headers go only over HTTPS or to this machine.
    pub allows_http: bool,
    /// The longest wait for the next real event. Keep-alives do not count as one.
    pub idle_timeout: Duration,
}

impl Protocol {
    pub const ALL: [Self; 5] = [Self::Anthropic, Self::Responses, Self::Chat, Self::Gemini, Self::Ollama];
}

impl Endpoint {
    /// One without a key or extra headers.
    pub fn new(protocol: Protocol, base_url: Url, idle_timeout: Duration) -> Self {
        Self { protocol, base_url, key: None, key_header: None, headers: Vec::new(), allows_http: false, idle_timeout }
    }

    /// The key without the white space that pasting adds. A blank one is no key.
    pub(crate) fn key(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.expose().trim()).filter(|key| !key.is_empty())
    }

    /// Names the server in a message. The rest of the URL can hold credentials.
    pub(crate) fn server(&self) -> String {
        self.base_url.origin().ascii_serialization()
    }
}
