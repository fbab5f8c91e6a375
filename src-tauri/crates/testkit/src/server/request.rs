use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Anthropic,
    Responses,
    Chat,
    Ollama,
}

impl Protocol {
    pub const ALL: [Self; 4] = [Self::Anthropic, Self::Responses, Self::Chat, Self::Ollama];
}

/// A request for a reply, as it arrived.
#[derive(Clone, Debug)]
pub struct Request {
    pub protocol: Protocol,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

impl Request {
    /// The whole body as JSON text.
    pub fn text(&self) -> String {
        self.body.to_string()
    }

    /// The messages, or for Responses the input items.
    pub fn history(&self) -> &[Value] {
        items(&self.body[if self.protocol == Protocol::Responses { "input" } else { "messages" }])
    }

    pub fn system(&self) -> String {
        match self.protocol {
            Protocol::Anthropic => flat(&self.body["system"]),
            Protocol::Responses => flat(&self.body["instructions"]),
            Protocol::Chat | Protocol::Ollama => self.texts_of("system").concat(),
        }
    }

    /// The text of every user message that has any, oldest first, without tool results.
    pub fn user_texts(&self) -> Vec<String> {
        self.texts_of("user")
    }

    pub fn tool_names(&self) -> Vec<String> {
        items(&self.body["tools"]).iter().map(|tool| flat(&tool.get("function").unwrap_or(tool)["name"])).collect()
    }

    /// The text of every tool result, oldest first.
    pub fn results(&self) -> Vec<String> {
        let results = self.history().iter().flat_map(|item| match item {
            _ if item["role"] == "tool" => vec![&item["content"]],
            _ if item["type"] == "function_call_output" => vec![&item["output"]],
            _ => blocks(item, "tool_result").map(|block| &block["content"]).collect(),
        });
        results.map(flat).collect()
    }

    fn texts_of(&self, role: &str) -> Vec<String> {
        let messages = self.history().iter().filter(|message| message["role"] == role);
        messages.map(|message| flat(&message["content"])).filter(|text| !text.is_empty()).collect()
    }
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn blocks<'a>(message: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    items(&message["content"]).iter().filter(move |block| block["type"] == kind)
}

/// The text of a string or of a list of blocks.
pub(super) fn flat(content: &Value) -> String {
    match content.as_str() {
        Some(text) => text.to_owned(),
        None => items(content).iter().filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n"),
    }
}
