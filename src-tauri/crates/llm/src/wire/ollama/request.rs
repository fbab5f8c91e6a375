use serde_json::{Value, json};

use super::Shown;
use crate::history::{Part, Turn};
use crate::wire::{Prompt, chat, user_message};

pub(in crate::wire) fn body(prompt: &Prompt<'_>, shown: &Shown) -> Value {
    let request = prompt.request;
    // With `truncate` or `shift`, an overfull window silently loses the start of the conversation.
    let mut body = json!({"model": request.model, "stream": true, "truncate": false, "shift": false});
    body["options"]["num_ctx"] = shown.context_window.into();
    if let Some(limit) = prompt.output_limit() {
        body["options"]["num_predict"] = limit.into();
    }
    if shown.thinking {
        body["think"] = request.reasoning.into();
    }
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(chat::tool).collect();
    }
    let system = prompt.system().map(|system| json!({"role": "system", "content": system}));
    body["messages"] = system.into_iter().chain(prompt.turns.iter().flat_map(messages)).collect();
    body
}

fn messages(turn: &Turn<'_>) -> Vec<Value> {
    match turn {
        Turn::Assistant(parts) => vec![assistant(parts)],
        Turn::User { results, content } => {
            let user = user_message(results, content).map(|(text, images)| {
                let mut message = json!({"role": "user", "content": text});
                if !images.is_empty() {
                    message["images"] = images.iter().map(|image| image.base64.as_str()).collect();
                }
                message
            });
            let results = results.iter().map(|result| {
                let text = &result.content.text;
                json!({"role": "tool", "tool_call_id": result.id, "tool_name": result.name, "content": text})
            });
            results.chain(user).collect()
        }
    }
}

fn assistant(parts: &[Part<'_>]) -> Value {
    let mut message = json!({"role": "assistant"});
    let (mut texts, mut calls) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Text(text) => texts.push(*text),
            Part::Reasoning { text, .. } => message["thinking"] = (*text).into(),
            Part::Call { id, name, input, .. } => {
                calls.push(json!({"id": id, "function": {"name": name, "arguments": input}}));
            }
        }
    }
    message["content"] = texts.join("\n\n").into();
    if !calls.is_empty() {
        message["tool_calls"] = calls.into();
    }
    message
}
