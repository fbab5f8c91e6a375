use serde_json::{Value, json};

use super::{Stream, calls, pieces, usage};
use crate::{SIGNATURE, Step};

pub(super) fn stream(step: &Step) -> Stream {
    let (input_tokens, output_tokens) = usage(step);
    let message =
        json!({"role": "assistant", "content": [], "usage": {"input_tokens": input_tokens, "output_tokens": 1}});
    let mut deltas = vec![json!({"type": "message_start", "message": message}), json!({"type": "ping"})];
    let mut ending = Vec::new();
    for (index, (block, parts)) in blocks(step).into_iter().enumerate() {
        deltas.append(&mut ending);
        deltas.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
        deltas.extend(parts.iter().map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})));
        ending.push(json!({"type": "content_block_stop", "index": index}));
    }
    let reason = if step.fault.is_some() {
        ending.clear();
        "max_tokens"
    } else if step.calls.is_empty() {
        "end_turn"
    } else {
        "tool_use"
    };
    let usage = json!({"output_tokens": output_tokens});
    ending.push(json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}));
    ending.push(json!({"type": "message_stop"}));
    Stream { deltas, ending }
}

fn blocks(step: &Step) -> Vec<(Value, Vec<Value>)> {
    let deltas = |kind: &str, field: &str, text: &str| -> Vec<Value> {
        pieces(step, text).iter().map(|piece| json!({"type": kind, field: piece})).collect()
    };
    let mut blocks = Vec::new();
    if !step.thinking.is_empty() {
        let mut parts = deltas("thinking_delta", "thinking", &step.thinking);
        parts.push(json!({"type": "signature_delta", "signature": SIGNATURE}));
        blocks.push((json!({"type": "thinking", "thinking": "", "signature": ""}), parts));
    }
    if !step.text.is_empty() {
        blocks.push((json!({"type": "text", "text": ""}), deltas("text_delta", "text", &step.text)));
    }
    for call in calls(step) {
        let block = json!({"type": "tool_use", "id": call.id, "name": call.name, "input": {}});
        let arguments = if call.arguments == "{}" { "" } else { call.arguments };
        blocks.push((block, deltas("input_json_delta", "partial_json", arguments)));
    }
    blocks
}
