use serde_json::{Value, json};

use super::{Stream, calls, pieces, usage};
use crate::Step;

pub(super) fn stream(step: &Step, include_usage: bool) -> Stream {
    let chunk = |delta: Value| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": null}]});
    let mut deltas = vec![chunk(json!({"role": "assistant", "content": ""}))];
    deltas.extend(pieces(step, &step.thinking).iter().map(|piece| chunk(json!({"reasoning_content": piece}))));
    deltas.extend(pieces(step, &step.text).iter().map(|piece| chunk(json!({"content": piece}))));
    for (index, call) in calls(step).enumerate() {
        let function = json!({"name": call.name, "arguments": ""});
        deltas.push(chunk(json!({"tool_calls": [{"index": index, "id": call.id, "function": function}]})));
        let fragment = |piece| chunk(json!({"tool_calls": [{"index": index, "function": {"arguments": piece}}]}));
        deltas.extend(pieces(step, call.arguments).into_iter().map(fragment));
    }
    let reason = match step.fault {
        Some(_) => "length",
        None if step.calls.is_empty() => "stop",
        None => "tool_calls",
    };
    let mut ending = vec![json!({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]})];
    if include_usage {
        let (prompt, completion) = usage(step);
        ending.push(json!({"choices": [], "usage": {"prompt_tokens": prompt, "completion_tokens": completion}}));
    }
    ending.push("[DONE]".into());
    Stream { deltas, ending }
}
