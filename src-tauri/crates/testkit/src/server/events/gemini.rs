use serde_json::{Value, json};

use super::{Stream, pieces, usage};
use crate::{SIGNATURE, Step};

/// Gemini sends a call whole and without an id. It signs the first call, or the end of its thoughts.
pub(super) fn stream(step: &Step) -> Stream {
    let signed = |mut part: Value, is_signed: bool| {
        if is_signed {
            part["thoughtSignature"] = SIGNATURE.into();
        }
        part
    };
    let thoughts = pieces(step, &step.thinking);
    let thought = |(index, piece)| signed(json!({"text": piece, "thought": true}), index + 1 == thoughts.len());
    let mut parts: Vec<Value> = thoughts.iter().enumerate().map(thought).collect();
    parts.extend(pieces(step, &step.text).iter().map(|piece| json!({"text": piece})));
    for (index, (name, arguments)) in step.calls.iter().enumerate() {
        let arguments: Value = serde_json::from_str(arguments).expect("arguments that were made from JSON");
        parts.push(signed(json!({"functionCall": {"name": name, "args": arguments}}), index == 0));
    }
    let chunk = |part: Value| json!({"candidates": [{"content": {"role": "model", "parts": [part]}, "index": 0}]});
    let (prompt, output) = usage(step);
    let mut last = chunk(json!({"text": ""}));
    last["candidates"][0]["finishReason"] = if step.fault.is_some() { "MAX_TOKENS" } else { "STOP" }.into();
    last["usageMetadata"] = json!({"promptTokenCount": prompt, "candidatesTokenCount": output});
    Stream { deltas: parts.into_iter().map(chunk).collect(), ending: vec![last] }
}
