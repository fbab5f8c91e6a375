//! A conversation, in terms that no vendor owns. The serialized forms are stored, so they may only grow.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Effort, Facts};

/// One part of a model's reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    Text {
        text: String,
    },
    Reasoning {
        /// What a person can read. It is empty when the block only carries state for the vendor.
        text: String,
        /// What goes back unchanged to the model that made it, signed text included.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opaque: Option<Value>,
    },
    Call(Call),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// Never blank, and unique in its reply.
    pub id: String,
    pub name: String,
    /// JSON text as the model wrote it, so possibly invalid.
    pub arguments: String,
    /// The reply was stopped inside this call. It must never run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub media_type: String,
    pub base64: String,
}

impl Image {
    pub(crate) fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    User {
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        images: Vec<Image>,
    },
    Assistant {
        /// The `provider/model` that made it.
        origin: String,
        blocks: Vec<Block>,
    },
    Result {
        call_id: String,
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        images: Vec<Image>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_error: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    /// Must fit `[A-Za-z0-9_-]{1,64}`.
    pub name: String,
    pub description: String,
    pub schema: Value,
}

impl Tool {
    /// Given as a request's only tool, it stands for the search that the vendor runs itself. None where there is none.
    pub fn vendors_search(protocol: crate::Protocol) -> Option<Self> {
        let schema = match protocol {
            crate::Protocol::Anthropic => {
                serde_json::json!({"type": "web_search_20250305", "name": "web_search", "max_uses": 2})
            }
            crate::Protocol::Responses => serde_json::json!({"type": "web_search"}),
            crate::Protocol::Gemini => serde_json::json!({"googleSearch": {}}),
            crate::Protocol::Chat | crate::Protocol::Ollama => return None,
        };
        Some(Self { name: String::new(), description: String::new(), schema })
    }
}

impl Request<'_> {
    /// The list of tools as the vendor takes it, where that is its own search.
    pub(crate) fn vendors_tools(&self) -> Option<Value> {
        self.tools.first().filter(|tool| tool.name.is_empty()).map(|tool| Value::from([tool.schema.clone()]))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The model's id, without the provider.
    pub model: &'a str,
    /// The `provider/model` in use. Reasoning is replayed only from messages of this origin.
    pub origin: &'a str,
    pub facts: &'a Facts,
    pub system: &'a str,
    pub tools: &'a [Tool],
    pub messages: &'a [Message],
    /// An upper bound, which reasoning counts against. `None` takes the usual one of the model's facts.
    pub max_output_tokens: Option<u32>,
    /// `false` asks for as little reasoning as the model allows.
    pub reasoning: bool,
    /// `None` leaves it to the model.
    pub effort: Option<Effort>,
    /// The same for all requests that share a prefix, such as those of one thread.
    pub cache_key: Option<&'a str>,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn stored_blocks_keep_their_form() {
        let stored = json!([
            {"type": "reasoning", "text": "hm"},
            {"type": "text", "text": "hi"},
            {"type": "call", "id": "a", "name": "Read", "arguments": "{}"},
            {"type": "call", "id": "b", "name": "Write", "arguments": "{", "cut": true},
        ]);
        let blocks: Vec<Block> = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(json!(blocks), stored);
    }
}
