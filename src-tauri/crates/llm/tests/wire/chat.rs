use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::{Step, call, events, fail};

use crate::thread::*;

fn chunk(delta: Value) -> Value {
    json!({"choices": [{"delta": delta}]})
}

fn finish() -> Value {
    json!({"choices": [{"delta": {}, "finish_reason": "stop"}]})
}

fn stream(deltas: impl IntoIterator<Item = Value>) -> Step {
    events(deltas.into_iter().map(chunk).chain([finish(), json!("[DONE]")]))
}

#[tokio::test]
async fn call_fragments_are_joined_however_a_server_labels_them() {
    let part = |index: Option<u32>, id: &str, name: &str, arguments: &str| {
        let function = json!({"name": name, "arguments": arguments});
        json!({"tool_calls": [{"index": index, "id": id, "function": function}]})
    };
    let (zero, one) = (Some(0), Some(1));
    for (case, fragments) in [
        ("interleaved", [part(zero, "a", "A", "{"), part(one, "b", "B", "{}"), part(zero, "", "", "}")]),
        ("no index", [part(None, "a", "A", "{"), part(None, "", "", "}"), part(None, "b", "B", "")]),
        ("no labels", [part(None, "", "A", "{"), part(None, "", "", "}"), part(None, "", "B", "{}")]),
        ("one index", [part(zero, "a", "A", "{"), part(zero, "a", "A", "}"), part(zero, "b", "B", "{}")]),
        ("late name", [part(zero, "", "", "{"), part(zero, "a", "A", "}"), part(one, "a", "B", "{}")]),
        ("fresh ids", [part(zero, "a", "A", "{"), part(zero, "x", "", "}"), part(one, "b", "B", "{}")]),
    ] {
        let reply = Thread::new(Protocol::Chat, [stream(fragments)]).step().await.unwrap();
        let calls = calls(&reply);
        let joined: Vec<_> = calls.iter().map(|call| format!("{}{}", call.name, call.arguments)).collect();
        assert_eq!(joined, ["A{}", "B{}"], "{case}");
        assert!(calls[0].id != calls[1].id && reply.stop == StopReason::ToolUse, "{case}");
    }
}

#[tokio::test]
async fn reasoning_goes_back_in_the_field_it_came_in() {
    let thought = json!({"type": "thinking", "thinking": [{"type": "text", "text": "ab"}]});
    let detail =
        |text: &str, signature: Value| json!([{"type": "reasoning.text", "text": text, "signature": signature}]);
    for (field, deltas, replayed) in [
        ("reasoning_content", vec![json!("a"), json!("b")], json!("ab")),
        ("reasoning", vec![json!("ab")], json!("ab")),
        ("reasoning_details", vec![detail("a", Value::Null), detail("b", json!("s"))], detail("ab", json!("s"))),
        ("content", vec![json!([thought])], json!([thought, {"type": "text", "text": "."}])),
    ] {
        let deltas = deltas.iter().map(|delta| json!({field: delta})).chain([json!({"content": "."})]);
        let mut thread = Thread::new(Protocol::Chat, [stream(deltas)]);
        thread.step().await.unwrap();
        assert_eq!(thread.shown, "ab.", "{field}");
        assert_eq!(thread.sent().await["messages"][2][field], replayed);
    }
}

#[tokio::test]
async fn a_signature_on_a_call_goes_back_on_that_call() {
    let extra = json!({"google": {"thought_signature": "s"}});
    let signed = json!({"tool_calls": [{"id": "a", "function": {"name": "Read"}, "extra_content": extra}]});
    let mut thread = Thread::new(Protocol::Chat, [stream([signed])]);
    thread.step().await.unwrap();
    assert_eq!(thread.sent().await["messages"][2]["tool_calls"][0]["extra_content"], extra);
}

#[tokio::test]
async fn a_refusal_is_text_with_its_own_stop_reason() {
    let reply = Thread::new(Protocol::Chat, [stream([json!({"refusal": "No."})])]).step().await.unwrap();
    assert_eq!((reply.blocks, reply.stop), (vec![text("No.")], StopReason::Refusal));
}

#[tokio::test]
async fn a_finish_reason_alone_does_not_end_the_stream() {
    let late = json!({"error": {"code": 502, "message": "Provider failed"}});
    let usage = json!({"prompt_tokens": 10, "prompt_tokens_details": {"cached_tokens": 4}, "total_tokens": 15});
    let steps = [events([finish(), late]), events([finish()]), events([finish(), json!({"usage": usage})])];
    let mut thread = Thread::new(Protocol::Chat, steps);
    let usage = thread.step().await.unwrap().usage;
    assert_eq!(usage, Usage { input_tokens: 6, cache_read_tokens: 4, cache_write_tokens: 0, output_tokens: 5 });
    assert_eq!([thread.retries[0].0, thread.retries[1].0], [ErrorKind::Server, ErrorKind::Interrupted]);
}

#[tokio::test]
async fn the_output_limit_has_the_name_that_the_model_takes() {
    let mut thread = Thread::new(Protocol::Chat, []);
    thread.max_output_tokens = Some(50);
    assert_eq!(thread.sent().await["max_tokens"], 50);
    thread.model = "gpt-5";
    assert_eq!(thread.sent().await["max_completion_tokens"], 50);
}

#[tokio::test]
async fn a_picky_server_gets_one_change_for_each_objection() {
    let objections = ["stream_options: extra input", "Unexpected role 'user' after role 'tool'"];
    let mut thread = Thread::new(Protocol::Chat, [call("Read", json!({}))]);
    thread.server.push(objections.map(|words| fail(422, "invalid", words)));
    thread.step().await.unwrap();
    thread.messages.push(user("and then"));
    let body = thread.sent().await;
    assert_eq!((&body["stream_options"], &body["messages"][4]["role"]), (&Value::Null, &json!("assistant")));
}
