use serde_json::{Value, json};

use crate::catalogue::Reasoning;
use crate::concession::Concession;
use crate::history::{Content, Outcome, Part, Turn};
use crate::wire::Prompt;
use crate::{Tool, wire};

const MIN_OUTPUT_TOKENS: u32 = 16;
const MAX_CACHE_KEY_CHARS: usize = 64;

pub(in crate::wire) fn body(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    let mut body = json!({"model": request.model, "stream": true, "store": false});
    if let Some(system) = prompt.system() {
        body["instructions"] = system.into();
    }
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    body["input"] = prompt.turns.iter().flat_map(items).collect();
    if let Some(limit) = prompt.output_limit() {
        body["max_output_tokens"] = limit.max(MIN_OUTPUT_TOKENS).into();
    }
    if let Some(key) = request.cache_key.filter(|_| prompt.keeps(Concession::CacheKey)) {
        body["prompt_cache_key"] = key.chars().take(MAX_CACHE_KEY_CHARS).collect::<String>().into();
    }

    let reasoning = prompt.listed.map(|model| model.reasoning);
    if reasoning == Some(Reasoning::Never) || !prompt.keeps(Concession::ReasoningOptions) {
        return body;
    }
    body["include"] = json!(["reasoning.encrypted_content"]);
    if let Some(Reasoning::Effort { lowest }) = reasoning {
        // Some models do not reason unless they are told to.
        body["reasoning"]["effort"] = if request.reasoning { "medium" } else { lowest }.into();
    }
    if reasoning.is_some() && request.reasoning && prompt.keeps(Concession::Summary) {
        body["reasoning"]["summary"] = "auto".into();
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

fn items(turn: &Turn<'_>) -> Vec<Value> {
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
