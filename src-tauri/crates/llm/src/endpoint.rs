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
    /// Ollama's own chat API. The base URL has no `/api`.
    Ollama,
}

/// A model server and how to talk to it.
#[derive(Clone, Debug)]
pub struct Endpoint {
    pub protocol: Protocol,
    pub base_url: Url,
    /// Sent only over HTTPS or to this machine.
    pub key: Option<Secret>,
    /// The longest wait for the next real event. Keep-alives do not count as one.
    pub idle_timeout: Duration,
}

impl Endpoint {
    /// The key without the white space that pasting adds. A blank one is no key.
    pub(crate) fn key(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.expose().trim()).filter(|key| !key.is_empty())
    }

    /// Names the server in a message. The rest of the URL can hold credentials.
    pub(crate) fn server(&self) -> String {
        self.base_url.origin().ascii_serialization()
    }
}
