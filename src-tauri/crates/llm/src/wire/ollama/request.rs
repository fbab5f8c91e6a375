use serde_json::{Value, json};

use crate::effort::{Reasoning, Thinking};
use crate::history::{Part, Turn};
use crate::prompt::Prompt;
pub(super) use crate::wire::chat::prefix;
use crate::wire::user_message;

pub(super) fn options(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    // With `truncate` or `shift`, an overfull window silently loses the start of the conversation.
    let mut body = json!({"truncate": false, "shift": false, "options": {"num_ctx": request.facts.context_window}});
    if let Some(limit) = prompt.output_limit() {
        body["options"]["num_predict"] = limit.into();
    }
    match prompt.thinking() {
        Thinking::Chosen(level) => body["think"] = level.name().into(),
        _ if request.facts.reasoning == Reasoning::Never => {}
        _ => body["think"] = request.reasoning.into(),
    }
    body
}

pub(super) fn items(_: &Prompt<'_>, turn: &Turn<'_>, _: bool) -> Vec<Value> {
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
