use serde_json::{Value, json};

use crate::concession::Concession;
use crate::effort::{Reasoning, Thinking};
use crate::history::{Content, Outcome, Part, Turn};
use crate::prompt::Prompt;
use crate::{Tool, wire};

const MAX_CACHE_KEY_CHARS: usize = 64;

pub(super) fn prefix(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    let mut body = json!({"model": request.model, "stream": true, "store": false});
    if let Some(system) = prompt.system() {
        body["instructions"] = system.into();
    }
    if let Some(tools) = request.vendors_tools() {
        body["tools"] = tools;
    } else if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    body["input"] = json!([]);
    body
}

pub(super) fn options(prompt: &Prompt<'_>) -> Value {
    let mut body = json!({});
    if let Some(limit) = prompt.output_limit() {
        body["max_output_tokens"] = limit.into();
    }
    if let Some(key) = prompt.request.cache_key.filter(|_| prompt.keeps(Concession::CacheKey)) {
        body["prompt_cache_key"] = key.chars().take(MAX_CACHE_KEY_CHARS).collect::<String>().into();
    }
    if prompt.request.facts.reasoning != Reasoning::Never && prompt.keeps(Concession::ReasoningOptions) {
        body["include"] = json!(["reasoning.encrypted_content"]);
    }
    // Some models do not reason unless they are told to, so the usual level is spelled out too.
    if let Thinking::Least(level) | Thinking::Usual(level) | Thinking::Chosen(level) = prompt.thinking() {
        body["reasoning"]["effort"] = level.name().into();
        if prompt.request.reasoning && prompt.keeps(Concession::Summary) {
            body["reasoning"]["summary"] = "auto".into();
        }
    }
    body
}

/// Strict mode is the default, and it makes every optional parameter required.
fn tool(tool: &Tool) -> Value {
    json!({
        "type": "function",
        "name": tool.name,
        "description": tool.description,
        "parameters": tool.schema,
        "strict": false,
    })
}

pub(super) fn items(_: &Prompt<'_>, turn: &Turn<'_>, _: bool) -> Vec<Value> {
    match turn {
        Turn::User { results, content } => {
            let parts: Vec<Value> = content.iter().flat_map(parts).collect();
            let message = (!parts.is_empty()).then(|| json!({"type": "message", "role": "user", "content": parts}));
            results.iter().map(output).chain(message).collect()
        }
        Turn::Assistant(parts) => assistant_items(parts),
    }
}

fn output(outcome: &Outcome<'_>) -> Value {
    let content = &outcome.content;
    let output: Value = if content.images.is_empty() { content.text.as_ref().into() } else { parts(content).collect() };
    json!({"type": "function_call_output", "call_id": outcome.id, "output": output})
}

fn parts(content: &Content<'_>) -> impl Iterator<Item = Value> {
    let text = (!content.text.is_empty()).then(|| json!({"type": "input_text", "text": content.text}));
    let images = content.images.iter();
    text.into_iter().chain(images.map(|i| json!({"type": "input_image", "image_url": i.data_url(), "detail": "auto"})))
}

/// No item carries an id: nothing is stored on the server, so an id could only fail to be found.
fn assistant_items(parts: &[Part<'_>]) -> Vec<Value> {
    let mut items = Vec::new();
    let mut phase = None;
    for part in parts {
        match part {
            Part::Reasoning { opaque, .. } => match wire::text(&opaque["type"]) {
                "reasoning" => items.push((*opaque).clone()),
                "message" => phase = opaque.get("phase"),
                _ => {}
            },
            Part::Text(text) => {
                let content = json!([{"type": "output_text", "text": text}]);
                let mut message = json!({"type": "message", "role": "assistant", "content": content});
                if let Some(phase) = phase.take() {
                    message["phase"] = phase.clone();
                }
                items.push(message);
            }
            Part::Call { id, name, arguments, .. } => {
                items.push(json!({"type": "function_call", "call_id": id, "name": name, "arguments": arguments}));
            }
        }
    }
    items
}
