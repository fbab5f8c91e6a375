use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::{events, fail};

use crate::thread::*;

fn completed(output: Value) -> Value {
    let usage = json!({"input_tokens": 10, "input_tokens_details": {"cached_tokens": 8}, "output_tokens": 1});
    json!({"type": "response.completed", "response": {"output": output, "usage": usage}})
}

#[tokio::test]
async fn the_phase_of_a_message_goes_back_with_it() {
    let item = json!({"type": "message", "phase": "commentary", "content": [{"type": "output_text", "text": "So."}]});
    let done = json!({"type": "response.output_item.done", "item": item});
    let mut thread = Thread::new(Protocol::Responses, [events([done, completed(json!([]))])]);
    let usage = thread.step().await.unwrap().usage;
    assert_eq!((usage.input_tokens, usage.cache_read_tokens), (2, 8));
    assert_eq!(thread.sent().await["input"][1]["phase"], "commentary");
}

#[tokio::test]
async fn items_that_only_the_last_event_holds_are_used() {
    let delta = json!({"type": "response.output_text.delta", "delta": "No."});
    let output = json!([{"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}]);
    let reply = Thread::new(Protocol::Responses, [events([delta, completed(output)])]).step().await.unwrap();
    assert_eq!((reply.blocks, reply.stop), (vec![text("No.")], StopReason::Refusal));
}

#[tokio::test]
async fn a_call_that_never_finished_is_cut() {
    let item = json!({"type": "function_call", "call_id": "a", "name": "Write"});
    let added = json!({"type": "response.output_item.added", "item": item});
    let reply = Thread::new(Protocol::Responses, [events([added, completed(json!([]))])]).step().await.unwrap();
    assert!(calls(&reply)[0].cut);
}

#[tokio::test]
async fn a_failed_response_gives_its_reason() {
    let error = json!({"code": "context_length_exceeded", "message": "Too much."});
    let failed = events([json!({"type": "response.failed", "response": {"error": error}})]);
    let error = Thread::new(Protocol::Responses, [failed]).step().await.unwrap_err();
    assert!(error.kind == ErrorKind::ContextFull && error.message.ends_with("Too much."), "{error}");
}

#[tokio::test]
async fn an_unverified_organization_gets_reasoning_without_summaries() {
    let unverified = fail(400, "unsupported_value", "You must be verified to generate reasoning summaries.");
    let mut thread = Thread::new(Protocol::Responses, [unverified]);
    thread.model = "gpt-5";
    let body = thread.sent().await;
    assert_eq!(body["reasoning"], json!({"effort": "medium"}));
    assert_eq!((&body["store"], &body["include"][0]), (&json!(false), &json!("reasoning.encrypted_content")));
}
