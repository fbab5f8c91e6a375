use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::{call, events};

use crate::thread::*;

fn start(index: u32, block: Value) -> Value {
    json!({"type": "content_block_start", "index": index, "content_block": block})
}

#[tokio::test]
async fn cache_marks_sit_where_this_request_and_the_last_one_end() {
    let mut thread = Thread::new(Protocol::Anthropic, vec![call("Read", json!({})); 2]);
    thread.step().await.unwrap();
    thread.step().await.unwrap();
    let body = thread.sent().await;
    let is_marked = |part: &Value| part.to_string().contains("cache_control");
    let marked: Vec<bool> = body["messages"].as_array().unwrap().iter().map(is_marked).collect();
    assert_eq!(marked, [false, false, true, false, true]);
    assert!(is_marked(&body["system"]) && is_marked(&body["tools"]));
    thread.tools.clear();
    assert!(!is_marked(&thread.sent().await));
}

#[tokio::test]
async fn thinking_is_asked_for_in_the_form_that_the_model_takes() {
    let mut thread = Thread::new(Protocol::Anthropic, []);
    for (model, reasoning, limit, thinking) in [
        ("claude-sonnet-5-5", true, None, json!({"type": "adaptive", "display": "summarized"})),
        ("claude-sonnet-5-5", false, None, Value::Null),
        ("claude-haiku-4-5", true, None, json!({"type": "enabled", "budget_tokens": 16_000})),
        ("claude-haiku-4-5", true, Some(2000), Value::Null),
        ("unlisted", true, None, Value::Null),
    ] {
        (thread.model, thread.reasoning, thread.max_output_tokens) = (model, reasoning, limit);
        assert_eq!(thread.sent().await["thinking"], thinking, "{model}");
    }
}

#[tokio::test]
async fn server_tools_are_skipped_redacted_thinking_is_kept_and_usage_is_cumulative() {
    let redacted = json!({"type": "redacted_thinking", "data": "sealed"});
    let usage = json!({"input_tokens": 1, "cache_read_input_tokens": 2, "cache_creation_input_tokens": 3});
    let stream = events([
        json!({"type": "message_start", "message": {"usage": usage}}),
        start(0, redacted.clone()),
        start(1, json!({"type": "server_tool_use", "id": "s", "name": "Read", "input": {}})),
        json!({"type": "content_block_delta", "index": 1, "delta": {"type": "input_json_delta", "partial_json": "{}"}}),
        json!({"type": "novelty"}),
        start(2, json!({"type": "text", "text": "Wait."})),
        json!({"type": "message_delta", "delta": {"stop_reason": "pause_turn"}, "usage": {"input_tokens": 5}}),
        json!({"type": "message_stop"}),
    ]);
    let mut thread = Thread::new(Protocol::Anthropic, [stream]);
    let reply = thread.step().await.unwrap();
    assert_eq!((reply.stop, reply.usage.input_tokens, reply.usage.prompt_tokens()), (StopReason::Paused, 5, 10));
    assert_eq!(thread.sent().await["messages"][1]["content"], json!([redacted, {"type": "text", "text": "Wait."}]));
}
