use serde_json::{Value, json};

use crate::catalogue::Reasoning;
use crate::concession::Concession;
use crate::history::{Content, Outcome, Part, Turn};
use crate::wire::{Prompt, text};

/// Room for long reasoning and a large file, while a runaway reply stays affordable.
const LISTED_OUTPUT_TOKENS: u32 = 64_000;
const UNLISTED_OUTPUT_TOKENS: u32 = 16_384;
/// What every model allows.
const SAFE_OUTPUT_TOKENS: u32 = 4096;
const MIN_THINKING_TOKENS: u32 = 1024;
const MAX_THINKING_TOKENS: u32 = 16_000;

pub(in crate::wire) fn body(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    let max_tokens = prompt.output_limit().unwrap_or(match prompt.listed {
        _ if !prompt.keeps(Concession::OutputLimit) => SAFE_OUTPUT_TOKENS,
        Some(model) => model.max_output_tokens.min(LISTED_OUTPUT_TOKENS),
        None => UNLISTED_OUTPUT_TOKENS,
    });
    let mut body = json!({"model": request.model, "max_tokens": max_tokens, "stream": true});
    if !request.tools.is_empty() {
        let tools = request.tools.iter();
        body["tools"] =
            tools.map(|t| json!({"name": t.name, "description": t.description, "input_schema": t.schema})).collect();
    }
    if let Some(system) = prompt.system() {
        body["system"] = json!([{"type": "text", "text": system}]);
    }
    body["messages"] = prompt.turns.iter().map(message).collect();

    let budget = (max_tokens / 2).min(MAX_THINKING_TOKENS);
    match prompt.listed.filter(|_| prompt.keeps(Concession::ReasoningOptions)).map(|model| model.reasoning) {
        Some(Reasoning::Adaptive) if request.reasoning => {
            body["thinking"] = json!({"type": "adaptive", "display": "summarized"});
        }
        // Several of these models refuse to have thinking switched off.
        Some(Reasoning::Adaptive) => body["output_config"] = json!({"effort": "low"}),
        Some(Reasoning::Budget) if request.reasoning && budget >= MIN_THINKING_TOKENS => {
            body["thinking"] = json!({"type": "enabled", "budget_tokens": budget});
        }
        _ => {}
    }
    // Writing to the cache costs extra, and nothing will extend a one-off request such as a title.
    if (request.cache_key.is_some() || !request.tools.is_empty()) && prompt.keeps(Concession::CacheKey) {
        mark_cache(&mut body);
    }
    body
}

/// Marks the tools, the system prompt and the last two user turns.
///
/// The earlier turn is where the last request ended. A mark looks back only 20 blocks, which one step can exceed.
fn mark_cache(body: &mut Value) {
    let mark_last = |list: Option<&mut Value>| {
        if let Some(last) = list.and_then(Value::as_array_mut).and_then(|list| list.last_mut()) {
            last["cache_control"] = json!({"type": "ephemeral"});
        }
    };
    mark_last(body.get_mut("tools"));
    mark_last(body.get_mut("system"));
    for message in body["messages"].as_array_mut().into_iter().flatten().rev().step_by(2).take(2) {
        mark_last(message.get_mut("content"));
    }
}

fn message(turn: &Turn<'_>) -> Value {
    let (role, content): (_, Value) = match turn {
        Turn::User { results, content } => {
            ("user", results.iter().map(result).chain(content.iter().flat_map(blocks)).collect())
        }
        Turn::Assistant(parts) => ("assistant", parts.iter().filter_map(part).collect()),
    };
    Value::from_iter([("role", role.into()), ("content", content)])
}

fn result(outcome: &Outcome<'_>) -> Value {
    let mut block = json!({"type": "tool_result", "tool_use_id": outcome.id});
    block["content"] = blocks(&outcome.content).collect();
    // An error result may hold only text.
    if outcome.is_error && outcome.content.images.is_empty() {
        block["is_error"] = true.into();
    }
    block
}

fn blocks(content: &Content<'_>) -> impl Iterator<Item = Value> {
    let text = (!content.text.is_empty()).then(|| json!({"type": "text", "text": content.text}));
    text.into_iter().chain(content.images.iter().map(|image| {
        json!({"type": "image", "source": {"type": "base64", "media_type": image.media_type, "data": image.base64}})
    }))
}

fn part(part: &Part<'_>) -> Option<Value> {
    match part {
        Part::Text(text) => Some(json!({"type": "text", "text": text})),
        Part::Reasoning { opaque, .. } => {
            matches!(text(&opaque["type"]), "thinking" | "redacted_thinking").then(|| (*opaque).clone())
        }
        Part::Call { id, name, input, .. } => Some(json!({"type": "tool_use", "id": id, "name": name, "input": input})),
    }
}
