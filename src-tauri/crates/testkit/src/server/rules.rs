//! What the vendors reject.

use std::collections::HashSet;

use serde_json::Value;

use super::request::{blocks, flat, items, parts};
use super::{Protocol, Request, SIGNATURE};

pub(super) fn violations(request: &Request) -> Vec<String> {
    let mut judge = Judge::default();
    let body = &request.body;
    judge.require(!request.model().is_empty(), "model is required");
    judge.require(body["stream"] == true || request.path.ends_with("alt=sse"), "this server only streams");
    judge.require(!request.history().is_empty(), "the conversation is empty");
    judge.require(body["tools"].as_array().is_none_or(|tools| !tools.is_empty()), "tools is an empty list");
    let names = request.tool_names();
    judge.require(names.iter().all(|name| is_name(name)), "a tool has an invalid name");
    judge.require(names.iter().collect::<HashSet<_>>().len() == names.len(), "two tools have one name");
    match request.protocol {
        Protocol::Anthropic => judge.anthropic(request),
        Protocol::Responses => judge.responses(request),
        Protocol::Gemini => judge.gemini(request),
        Protocol::Chat | Protocol::Ollama => judge.chat(request),
    }
    judge.all_answered();
    judge.found
}

#[derive(Default)]
struct Judge {
    found: Vec<String>,
    ids: HashSet<String>,
    waiting: HashSet<String>,
}

impl Judge {
    fn require(&mut self, holds: bool, violation: &str) {
        if !holds {
            self.found.push(violation.to_owned());
        }
    }

    fn call(&mut self, id: &Value, name: &Value, has_object_arguments: bool) {
        let id = flat(id);
        let is_new = !id.is_empty() && self.ids.insert(id.clone());
        self.require(is_new, "a call's id is blank or repeated");
        self.require(is_name(&flat(name)), "a call has an invalid name");
        self.require(has_object_arguments, "a call's arguments are not an object");
        self.waiting.insert(id);
    }

    fn result(&mut self, id: &Value) {
        let was_waiting = self.waiting.remove(&flat(id));
        self.require(was_waiting, "a result answers no call");
    }

    fn all_answered(&mut self) {
        self.require(self.waiting.is_empty(), "a call has no result right after it");
        self.waiting.clear();
    }

    fn anthropic(&mut self, request: &Request) {
        let (body, history) = (&request.body, request.history());
        self.require(request.headers.contains_key("anthropic-version"), "anthropic-version is required");
        self.require(body["max_tokens"].as_u64() > Some(0), "max_tokens is required");
        let budget = body["thinking"]["budget_tokens"].as_u64();
        let room = 1024..body["max_tokens"].as_u64().unwrap_or(0);
        self.require(budget.is_none_or(|budget| room.contains(&budget)), "budget_tokens is out of range");
        let content = history.iter().flat_map(|message| items(&message["content"]));
        let all: Vec<&Value> = items(&body["tools"]).iter().chain(items(&body["system"])).chain(content).collect();
        self.require(all.iter().filter(|block| block["cache_control"].is_object()).count() <= 4, "over 4 cache marks");
        let nested = all.iter().flat_map(|block| items(&block["content"]));
        let is_blank = |block: &Value| block["type"] == "text" && flat(&block["text"]).trim().is_empty();
        self.require(!all.iter().copied().chain(nested).any(is_blank), "a text block is blank");
        self.require(history.len() % 2 == 1, "the conversation does not end on the user");

        for (message, role) in history.iter().zip(["user", "assistant"].into_iter().cycle()) {
            let content = items(&message["content"]);
            self.require(message["role"] == role, "roles do not alternate");
            self.require(!content.is_empty() || !flat(&message["content"]).is_empty(), "a message is empty");
            self.require(content.is_sorted_by_key(|block| block["type"] != "tool_result"), "results do not come first");
            self.require(content.last().is_none_or(|block| block["type"] != "thinking"), "a message ends in a thought");
            self.require(blocks(message, "thinking").all(|block| block["signature"] == SIGNATURE), "wrong signature");
            blocks(message, "tool_result").for_each(|block| self.result(&block["tool_use_id"]));
            self.all_answered();
            for block in blocks(message, "tool_use") {
                self.require(is_name(&flat(&block["id"])), "a call's id has an invalid character");
                self.call(&block["id"], &block["name"], block["input"].is_object());
            }
        }
    }

    fn responses(&mut self, request: &Request) {
        let (body, history) = (&request.body, request.history());
        self.require(items(&body["tools"]).iter().all(|tool| tool["strict"].is_boolean()), "a tool lacks strict");
        self.require(body["max_output_tokens"].as_u64().is_none_or(|limit| limit >= 16), "the limit is under 16");
        for (index, item) in history.iter().enumerate() {
            match item["type"].as_str() {
                Some("function_call") => self.call(&item["call_id"], &item["name"], is_object_text(&item["arguments"])),
                Some("function_call_output") => self.result(&item["call_id"]),
                Some("reasoning") => {
                    self.require(item["encrypted_content"] == SIGNATURE, "wrong encrypted content");
                    self.require(item["summary"].is_array(), "a reasoning item lacks its summary");
                    let is_followed = history.get(index + 1).is_some_and(|next| next["role"] != "user");
                    self.require(is_followed, "a reasoning item lacks its following item");
                }
                _ if item["role"] == "user" => self.all_answered(),
                _ => {}
            }
        }
    }

    fn gemini(&mut self, request: &Request) {
        let (body, history) = (&request.body, request.history());
        let known = ["contents", "tools", "systemInstruction", "generationConfig"];
        let mut fields = body.as_object().into_iter().flat_map(|body| body.keys());
        self.require(fields.all(|field| known.contains(&field.as_str())), "the body has an unknown field");
        let tools = items(&body["tools"][0]["functionDeclarations"]);
        self.require(tools.iter().all(|tool| tool["parametersJsonSchema"].is_object()), "a tool lacks its schema");
        let thinking = &body["generationConfig"]["thinkingConfig"];
        let budget = thinking["thinkingBudget"].as_u64();
        self.require(budget.is_none() || thinking["thinkingLevel"].is_null(), "both a budget and a level are set");
        self.require(budget != Some(0) || thinking["includeThoughts"] != true, "thoughts need thinking");
        self.require(budget.zip(request.output_limit()).is_none_or(|(budget, all)| budget < all), "no room to answer");
        let ends = [history.first(), history.last()];
        self.require(ends.iter().flatten().all(|end| end["role"] == "user"), "the user is not first and last");

        let mut called: Vec<&Value> = Vec::new();
        for content in history {
            let all = items(&content["parts"]);
            self.require(content["role"] == "user" || content["role"] == "model", "a role is unknown");
            self.require(!all.is_empty(), "a turn is empty");
            self.require(all.iter().all(|part| part["text"] != "" || part["thoughtSignature"].is_string()), "no text");
            let is_valid =
                |signature: &Value| signature == SIGNATURE || signature == "skip_thought_signature_validator";
            self.require(parts(content, "thoughtSignature").all(is_valid), "wrong signature");
            self.require(parts(content, "inlineData").all(|data| data["mimeType"] != "image/gif"), "a GIF");

            let answers: Vec<&Value> = parts(content, "functionResponse").collect();
            answers.iter().for_each(|answer| self.result(&answer["id"]));
            self.all_answered();
            self.require(
                answers.iter().map(|answer| &answer["name"]).eq(called),
                "results are not in the calls' order",
            );
            self.require(answers.is_empty() || answers.len() == all.len(), "results share their turn");
            self.require(answers.iter().all(|answer| answer["response"].is_object()), "a result is not an object");

            let first_call = all.iter().find(|part| part["functionCall"].is_object());
            self.require(first_call.is_none_or(|call| call["thoughtSignature"].is_string()), "a call is unsigned");
            parts(content, "functionCall")
                .for_each(|call| self.call(&call["id"], &call["name"], call["args"].is_object()));
            called = parts(content, "functionCall").map(|call| &call["name"]).collect();
        }
    }

    fn chat(&mut self, request: &Request) {
        let is_ollama = request.protocol == Protocol::Ollama;
        if is_ollama {
            let has_window = request.body["options"]["num_ctx"].is_u64() && request.body["truncate"] == false;
            self.require(has_window, "the prompt could be cut silently");
        }
        let history = request.history();
        self.require(history.last().is_none_or(|last| last["role"] != "assistant"), "the assistant speaks last");
        for message in history {
            self.require(!is_ollama || message["content"].is_string(), "content is not a string");
            if message["role"] == "tool" {
                self.require(message["content"].is_string(), "a tool message holds more than text");
                self.result(&message["tool_call_id"]);
                continue;
            }
            self.all_answered();
            let calls = items(&message["tool_calls"]);
            self.require(!message["content"].is_null() || !calls.is_empty(), "a message is empty");
            for call in calls {
                let arguments = &call["function"]["arguments"];
                let is_object = if is_ollama { arguments.is_object() } else { is_object_text(arguments) };
                self.require(is_ollama || flat(&call["id"]).len() <= 40, "a call's id is too long");
                self.call(&call["id"], &call["function"]["name"], is_object);
            }
        }
    }
}

fn is_name(name: &str) -> bool {
    (1..=64).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

fn is_object_text(arguments: &Value) -> bool {
    serde_json::from_str::<Value>(&flat(arguments)).is_ok_and(|parsed| parsed.is_object())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_unanswered_call_and_an_orphan_result_are_violations_on_every_protocol() {
        let function = json!({"name": "Read", "arguments": "{}"});
        let history = json!([
            {"role": "user", "content": "hi"},
            {"role": "assistant", "type": "function_call", "call_id": "a",
             "tool_calls": [{"id": "a", "function": function}], "parts": [{"functionCall": {"id": "a"}}],
             "content": [{"type": "tool_use", "id": "a"}]},
            {"role": "tool", "type": "function_call_output", "call_id": "b", "tool_call_id": "b",
             "parts": [{"functionResponse": {"id": "b"}}],
             "content": [{"type": "tool_result", "tool_use_id": "b"}]},
        ]);
        for protocol in Protocol::ALL {
            let body = json!({"messages": history, "input": history, "contents": history});
            let found =
                violations(&Request { protocol, path: String::new(), headers: Default::default(), body }).join("; ");
            assert!(found.contains("answers no call") && found.contains("has no result"), "{protocol:?}: {found}");
        }
    }
}
