use serde_json::{Value, json};

use crate::concession::Concession;
use crate::effort::Thinking;
use crate::history::{Part, Turn};
use crate::prompt::Prompt;
use crate::wire::user_message;
use crate::{Image, Tool};

pub(in crate::wire) fn prefix(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    let mut body = json!({"model": request.model, "stream": true});
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    body["messages"] = prompt.system().iter().map(|system| json!({"role": "system", "content": system})).collect();
    body
}

pub(super) fn options(prompt: &Prompt<'_>) -> Value {
    let mut body = json!({});
    if prompt.keeps(Concession::StreamOptions) {
        body["stream_options"] = json!({"include_usage": true});
    }
    if let Some(limit) = prompt.output_limit() {
        // OpenAI's models reject the old name, and many other servers know only that.
        let takes_new_name = prompt.request.facts.is_by_openai == prompt.keeps(Concession::LimitName);
        body[if takes_new_name { "max_completion_tokens" } else { "max_tokens" }] = limit.into();
    }
    if let Thinking::Least(level) | Thinking::Chosen(level) = prompt.thinking() {
        body["reasoning_effort"] = level.name().into();
    }
    body
}

fn tool(tool: &Tool) -> Value {
    let function = json!({"name": tool.name, "description": tool.description, "parameters": tool.schema});
    json!({"type": "function", "function": function})
}

pub(super) fn items(prompt: &Prompt<'_>, turn: &Turn<'_>, _: bool) -> Vec<Value> {
    let mut messages = Vec::new();
    match turn {
        Turn::Assistant(parts) => {
            let mut message = assistant(parts);
            if !prompt.keeps(Concession::MissingReasoning) && message.get("reasoning_content").is_none() {
                message["reasoning_content"] = " ".into();
            }
            messages.push(message);
        }
        Turn::User { results, content } => {
            for result in results {
                messages.push(json!({"role": "tool", "tool_call_id": result.id, "content": result.content.text}));
            }
            let Some((text, images)) = user_message(results, content) else { return messages };
            if !results.is_empty() && !prompt.keeps(Concession::UserAfterResult) {
                messages.push(json!({"role": "assistant", "content": "I have the results."}));
            }
            messages.push(user(&text, &images));
        }
    }
    messages
}

fn user(text: &str, images: &[&Image]) -> Value {
    if images.is_empty() {
        return json!({"role": "user", "content": text});
    }
    let text = (!text.is_empty()).then(|| json!({"type": "text", "text": text}));
    let images = images.iter().map(|image| json!({"type": "image_url", "image_url": {"url": image.data_url()}}));
    json!({"role": "user", "content": text.into_iter().chain(images).collect::<Value>()})
}

fn assistant(parts: &[Part<'_>]) -> Value {
    let mut message = json!({"role": "assistant"});
    let (mut texts, mut calls, mut content_parts) = (Vec::new(), Vec::new(), Vec::new());
    let mut extra_content = None;
    for part in parts {
        match part {
            Part::Text(text) => texts.push(*text),
            Part::Reasoning { text, opaque } => match opaque["field"].as_str() {
                Some(field @ ("reasoning" | "reasoning_content")) => message[field] = (*text).into(),
                Some(field @ "reasoning_details") => message[field] = opaque["value"].clone(),
                Some("content") => {
                    content_parts.push(json!({"type": "thinking", "thinking": [{"type": "text", "text": text}]}));
                }
                Some("extra_content") => extra_content = opaque.get("value"),
                _ => {}
            },
            Part::Call { id, name, arguments, .. } => {
                let mut call =
                    json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}});
                if let Some(extra) = extra_content.take() {
                    call["extra_content"] = extra.clone();
                }
                calls.push(call);
            }
        }
    }
    let text = (!texts.is_empty()).then(|| texts.join("\n\n"));
    message["content"] = match content_parts.is_empty() {
        true => text.into(),
        false => content_parts.into_iter().chain(text.map(|text| json!({"type": "text", "text": text}))).collect(),
    };
    if !calls.is_empty() {
        message["tool_calls"] = calls.into();
    }
    message
}
