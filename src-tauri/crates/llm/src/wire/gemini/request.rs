use serde_json::{Value, json};

use crate::effort::Thinking;
use crate::history::{Outcome, Part, Turn};
use crate::prompt::Prompt;
use crate::wire::user_message;
use crate::{Error, ErrorKind, Image, Tool};

/// Google's stand-in for the signature of a call that Gemini did not make. Without one, the request is refused.
const UNSIGNED: &str = "skip_thought_signature_validator";

pub(super) fn route(model: &str) -> Result<String, Error> {
    let name = model.strip_prefix("models/").unwrap_or(model);
    // The name is a part of the address here, where other characters would lead to another route.
    match name.chars().all(|c| c.is_ascii_alphanumeric() || "-._@:".contains(c)) {
        true => Ok(format!("v1beta/models/{name}:streamGenerateContent?alt=sse")),
        false => Err(Error::new(ErrorKind::UnknownModel, format!("{model:?} cannot be the name of a Gemini model."))),
    }
}

pub(super) fn prefix(prompt: &Prompt<'_>) -> Value {
    let mut body = json!({});
    if let Some(system) = prompt.system() {
        body["systemInstruction"] = json!({"parts": [{"text": system}]});
    }
    if let Some(tools) = prompt.request.vendors_tools() {
        body["tools"] = tools;
    } else if !prompt.request.tools.is_empty() {
        body["tools"] = json!([{"functionDeclarations": prompt.request.tools.iter().map(tool).collect::<Value>()}]);
    }
    body["contents"] = json!([]);
    body
}

pub(super) fn options(prompt: &Prompt<'_>) -> Value {
    let mut config = json!({});
    if let Some(limit) = prompt.output_limit() {
        config["maxOutputTokens"] = limit.into();
    }
    let mut thinking = match prompt.thinking() {
        Thinking::Unasked => return json!({"generationConfig": config}),
        Thinking::Usual(_) => json!({}),
        Thinking::Off => json!({"thinkingBudget": 0}),
        Thinking::Tokens(budget) => json!({"thinkingBudget": budget}),
        Thinking::Least(level) | Thinking::Chosen(level) => json!({"thinkingLevel": level.name().to_uppercase()}),
    };
    // Asking for thoughts while thinking is off is an error.
    thinking["includeThoughts"] = (prompt.request.reasoning && thinking["thinkingBudget"] != 0).into();
    config["thinkingConfig"] = thinking;
    json!({"generationConfig": config})
}

/// `parameters` takes only a subset of JSON Schema.
fn tool(tool: &Tool) -> Value {
    json!({"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.schema})
}

/// Results have a turn to themselves, since it must hold as many parts as there were calls.
pub(super) fn items(_: &Prompt<'_>, turn: &Turn<'_>, _: bool) -> Vec<Value> {
    let content =
        |role: &str, parts: Vec<Value>| Value::from_iter([("role", Value::from(role)), ("parts", parts.into())]);
    match turn {
        Turn::Assistant(parts) => vec![content("model", model_parts(parts))],
        Turn::User { results, content: said } => {
            let answers = (!results.is_empty()).then(|| results.iter().map(response).collect());
            let said = user_message(results, said).map(|(text, images)| user_parts(&text, &images));
            answers.into_iter().chain(said).map(|parts| content("user", parts)).collect()
        }
    }
}

fn response(outcome: &Outcome<'_>) -> Value {
    let field = if outcome.is_error { "error" } else { "output" };
    json!({"functionResponse": {"id": outcome.id, "name": outcome.name, "response": {field: outcome.content.text}}})
}

fn user_parts(text: &str, images: &[&Image]) -> Vec<Value> {
    let images = images.iter().map(|image| json!({"inlineData": {"mimeType": image.media_type, "data": image.base64}}));
    (!text.is_empty()).then(|| json!({"text": text})).into_iter().chain(images).collect()
}

fn model_parts(parts: &[Part<'_>]) -> Vec<Value> {
    let (mut all, mut signature) = (Vec::new(), None);
    for part in parts {
        let mut sent = match part {
            Part::Reasoning { opaque, .. } => {
                all.extend(opaque.get("part").cloned());
                signature = opaque.get("signs_next");
                continue;
            }
            Part::Text(text) => json!({"text": text}),
            Part::Call { id, name, input, .. } => json!({"functionCall": {"id": id, "name": name, "args": input}}),
        };
        if let Some(signature) = signature.take() {
            sent["thoughtSignature"] = signature.clone();
        }
        all.push(sent);
    }
    // Of parallel calls, only the first is signed and checked.
    let first_call = all.iter_mut().find(|part| part.get("functionCall").is_some());
    if let Some(call) = first_call.filter(|call| call.get("thoughtSignature").is_none()) {
        call["thoughtSignature"] = UNSIGNED.into();
    }
    all
}
