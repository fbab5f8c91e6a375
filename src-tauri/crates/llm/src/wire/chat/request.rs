use serde_json::{Value, json};

use crate::concession::Concession;
use crate::history::{Part, Turn};
use crate::wire::{Prompt, user_message};
use crate::{Image, Tool};

pub(in crate::wire) fn body(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    let mut body = json!({"model": request.model, "stream": true});
    if prompt.keeps(Concession::StreamOptions) {
        body["stream_options"] = json!({"include_usage": true});
    }
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    body["messages"] = messages(prompt).into();
    if let Some(limit) = prompt.output_limit() {
        // OpenAI's models reject the old name, and many other servers know only that.
        body[if prompt.listed.is_some() { "max_completion_tokens" } else { "max_tokens" }] = limit.into();
    }
    body
}

pub(in crate::wire) fn tool(tool: &Tool) -> Value {
    let function = json!({"name": tool.name, "description": tool.description, "parameters": tool.schema});
    json!({"type": "function", "function": function})
}

fn messages(prompt: &Prompt<'_>) -> Vec<Value> {
    let mut messages = Vec::from_iter(prompt.system().map(|system| json!({"role": "system", "content": system})));
    for turn in &prompt.turns {
        match turn {
            Turn::Assistant(parts) => messages.push(assistant(parts)),
            Turn::User { results, content } => {
                for result in results {
                    messages.push(json!({"role": "tool", "tool_call_id": result.id, "content": result.content.text}));
                }
                let Some((text, images)) = user_message(results, content) else { continue };
                if !results.is_empty() && !prompt.keeps(Concession::UserAfterResult) {
                    messages.push(json!({"role": "assistant", "content": "I have the results."}));
                }
                messages.push(user(&text, &images));
            }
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
