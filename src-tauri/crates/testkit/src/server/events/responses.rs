use serde_json::{Value, json};

use super::{Stream, calls, pieces, usage};
use crate::{SIGNATURE, Step};

/// An output item as it is added and as it is done, and the text that streams in between.
struct Item<'a> {
    added: Value,
    done: Value,
    delta_type: &'static str,
    streamed: &'a str,
}

pub(super) fn stream(step: &Step) -> Stream {
    let mut deltas = vec![json!({"type": "response.created", "response": {"status": "in_progress", "output": []}})];
    let (mut ending, mut output) = (Vec::new(), Vec::new());
    for (index, item) in items(step).into_iter().enumerate() {
        deltas.append(&mut ending);
        deltas.push(json!({"type": "response.output_item.added", "output_index": index, "item": item.added}));
        let delta = |piece| json!({"type": item.delta_type, "output_index": index, "delta": piece});
        deltas.extend(pieces(step, item.streamed).into_iter().map(delta));
        ending.push(json!({"type": "response.output_item.done", "output_index": index, "item": item.done}));
        output.push(item.done);
    }
    let (input_tokens, output_tokens) = usage(step);
    let status = if step.fault.is_some() { "incomplete" } else { "completed" };
    let response = json!({
        "status": status,
        "output": output,
        "incomplete_details": step.fault.map(|_| json!({"reason": "max_output_tokens"})),
        "usage": {"input_tokens": input_tokens, "output_tokens": output_tokens},
    });
    ending.push(json!({"type": format!("response.{status}"), "response": response}));
    Stream { deltas, ending }
}

fn items(step: &Step) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    if !step.thinking.is_empty() {
        let summary = json!([{"type": "summary_text", "text": step.thinking}]);
        items.push(Item {
            added: json!({"type": "reasoning", "summary": [], "encrypted_content": "unfinished"}),
            done: json!({"type": "reasoning", "summary": summary, "encrypted_content": SIGNATURE}),
            delta_type: "response.reasoning_summary_text.delta",
            streamed: &step.thinking,
        });
    }
    if !step.text.is_empty() {
        let message = |content| json!({"type": "message", "role": "assistant", "content": content});
        items.push(Item {
            added: message(json!([])),
            done: message(json!([{"type": "output_text", "text": step.text}])),
            delta_type: "response.output_text.delta",
            streamed: &step.text,
        });
    }
    for call in calls(step) {
        let item = |status: &str, arguments: &str| {
            let (id, name) = (&call.id, call.name);
            json!({"type": "function_call", "status": status, "call_id": id, "name": name, "arguments": arguments})
        };
        items.push(Item {
            added: item("in_progress", ""),
            done: item(if call.is_cut { "incomplete" } else { "completed" }, call.arguments),
            delta_type: "response.function_call_arguments.delta",
            streamed: call.arguments,
        });
    }
    items
}
