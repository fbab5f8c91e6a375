use serde_json::{Value, json};

use crate::concession::Concession;
use crate::effort::Thinking;
use crate::history::{Content, Outcome, Part, Turn};
use crate::prompt::Prompt;
use crate::wire::text;

pub(super) fn prefix(prompt: &Prompt<'_>) -> Value {
    let request = prompt.request;
    let mut body = json!({"model": request.model, "stream": true});
    if let Some(tools) = request.vendors_tools() {
        body["tools"] = tools;
    } else if !request.tools.is_empty() {
        let tools = request.tools.iter();
        let tools = tools.map(|t| json!({"name": t.name, "description": t.description, "input_schema": t.schema}));
        body["tools"] = marked(prompt, tools.collect());
    }
    if let Some(system) = prompt.system() {
        body["system"] = marked(prompt, vec![json!({"type": "text", "text": system})]);
    }
    body["messages"] = json!([]);
    body
}

pub(super) fn options(prompt: &Prompt<'_>) -> Value {
    let adaptive = json!({"type": "adaptive", "display": "summarized"});
    let mut body = match prompt.thinking() {
        Thinking::Unasked | Thinking::Off => json!({}),
        Thinking::Usual(_) => json!({"thinking": adaptive}),
        Thinking::Chosen(level) => json!({"thinking": adaptive, "output_config": {"effort": level.name()}}),
        // Several of these models refuse to have thinking switched off.
        Thinking::Least(level) => json!({"output_config": {"effort": level.name()}}),
        Thinking::Tokens(budget) => json!({"thinking": {"type": "enabled", "budget_tokens": budget}}),
    };
    body["max_tokens"] = prompt.output_limit().into();
    body
}

/// The last two user turns are marked.
///
/// The earlier one is where the last request ended. A mark looks back only 20 blocks, which one step can exceed.
pub(super) fn items(prompt: &Prompt<'_>, turn: &Turn<'_>, is_recent: bool) -> Vec<Value> {
    let (role, content): (_, Value) = match turn {
        Turn::User { results, content } => {
            let all: Vec<Value> = results.iter().map(result).chain(content.iter().flat_map(blocks)).collect();
            ("user", if is_recent { marked(prompt, all) } else { all.into() })
        }
        Turn::Assistant(parts) => ("assistant", parts.iter().filter_map(part).collect()),
    };
    vec![Value::from_iter([("role", role.into()), ("content", content)])]
}

/// Puts a cache mark on the last of `list`.
fn marked(prompt: &Prompt<'_>, mut list: Vec<Value>) -> Value {
    // Writing to the cache costs extra, and nothing will extend a one-off request such as a title.
    let is_cached = prompt.request.cache_key.is_some() && prompt.keeps(Concession::CacheKey);
    if let Some(last) = list.last_mut().filter(|_| is_cached) {
        last["cache_control"] = json!({"type": "ephemeral"});
    }
    list.into()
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
