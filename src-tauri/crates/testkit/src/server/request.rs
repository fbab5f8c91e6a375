use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Anthropic,
    Responses,
    Chat,
    Gemini,
    Ollama,
}

impl Protocol {
    pub const ALL: [Self; 5] = [Self::Anthropic, Self::Responses, Self::Chat, Self::Gemini, Self::Ollama];
}

/// A request for a reply, as it arrived.
#[derive(Clone, Debug)]
pub struct Request {
    pub protocol: Protocol,
    /// With its query.
    pub path: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

impl Request {
    /// The whole body as JSON text.
    pub fn text(&self) -> String {
        self.body.to_string()
    }

    pub fn model(&self) -> String {
        let in_path = self.path.strip_prefix("/v1beta/models/").and_then(|rest| rest.rsplit_once(':'));
        in_path.map_or_else(|| flat(&self.body["model"]), |(model, _)| model.to_owned())
    }

    /// The limit on output tokens, under whichever name the protocol has for it.
    pub fn output_limit(&self) -> Option<u64> {
        let places = ["/max_tokens", "/max_completion_tokens", "/max_output_tokens", "/options/num_predict"];
        let mut places = places.into_iter().chain(["/generationConfig/maxOutputTokens"]);
        places.find_map(|place| self.body.pointer(place)?.as_u64())
    }

    /// The messages, input items or contents.
    pub fn history(&self) -> &[Value] {
        items(match self.protocol {
            Protocol::Responses => &self.body["input"],
            Protocol::Gemini => &self.body["contents"],
            Protocol::Anthropic | Protocol::Chat | Protocol::Ollama => &self.body["messages"],
        })
    }

    pub fn system(&self) -> String {
        match self.protocol {
            Protocol::Anthropic => flat(&self.body["system"]),
            Protocol::Responses => flat(&self.body["instructions"]),
            Protocol::Gemini => flat(&self.body["systemInstruction"]["parts"]),
            Protocol::Chat | Protocol::Ollama => self.texts_of("system").concat(),
        }
    }

    /// The text of every user message that has any, oldest first, without tool results.
    pub fn user_texts(&self) -> Vec<String> {
        self.texts_of("user")
    }

    pub fn tool_names(&self) -> Vec<String> {
        let tools = &self.body["tools"];
        let tools = if self.protocol == Protocol::Gemini { &tools[0]["functionDeclarations"] } else { tools };
        items(tools).iter().map(|tool| flat(&tool.get("function").unwrap_or(tool)["name"])).collect()
    }

    /// The text of every tool result, oldest first.
    pub fn results(&self) -> Vec<String> {
        let results = self.history().iter().flat_map(|item| match item {
            _ if item["role"] == "tool" => vec![&item["content"]],
            _ if item["type"] == "function_call_output" => vec![&item["output"]],
            _ if self.protocol == Protocol::Gemini => parts(item, "functionResponse")
                .map(|answer| answer["response"].get("error").unwrap_or(&answer["response"]["output"]))
                .collect(),
            _ => blocks(item, "tool_result").map(|block| &block["content"]).collect(),
        });
        results.map(flat).collect()
    }

    fn texts_of(&self, role: &str) -> Vec<String> {
        let messages = self.history().iter().filter(|message| message["role"] == role);
        let content = if self.protocol == Protocol::Gemini { "parts" } else { "content" };
        messages.map(|message| flat(&message[content])).filter(|text| !text.is_empty()).collect()
    }
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn blocks<'a>(message: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    items(&message["content"]).iter().filter(move |block| block["type"] == kind)
}

/// What Gemini's parts of one kind hold.
pub(super) fn parts<'a>(content: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    items(&content["parts"]).iter().filter_map(move |part| part.get(kind))
}

/// The text of a string or of a list of blocks.
pub(super) fn flat(content: &Value) -> String {
    match content.as_str() {
        Some(text) => text.to_owned(),
        None => items(content).iter().filter_map(|block| block["text"].as_str()).collect::<Vec<_>>().join("\n"),
    }
}
