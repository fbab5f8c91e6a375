use serde_json::{Value, json};

use super::{Stream, pieces, usage};
use crate::Step;

/// Ollama sends a call only when it is whole, and older versions give it no id.
pub(super) fn stream(step: &Step) -> Stream {
    let chunk = |field: &str, value: Value| json!({"message": {"role": "assistant", field: value}, "done": false});
    let mut deltas: Vec<Value> =
        pieces(step, &step.thinking).into_iter().map(|p| chunk("thinking", p.into())).collect();
    deltas.extend(pieces(step, &step.text).into_iter().map(|piece| chunk("content", piece.into())));
    for (name, arguments) in &step.calls {
        let arguments: Value = serde_json::from_str(arguments).expect("arguments that were made from JSON");
        deltas.push(chunk("tool_calls", json!([{"function": {"name": name, "arguments": arguments}}])));
    }
    let (prompt, output) = usage(step);
    let done = json!({
        "message": {"role": "assistant", "content": ""},
        "done": true,
        "done_reason": if step.fault.is_some() { "length" } else { "stop" },
        "prompt_eval_count": prompt,
        "eval_count": output,
    });
    Stream { deltas, ending: vec![done] }
}
