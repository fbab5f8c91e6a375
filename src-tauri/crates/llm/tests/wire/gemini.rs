use std::time::Duration;

use serde_json::{Value, json};
use treadle_llm::*;
use treadle_testkit::{SIGNATURE, Step, call, events, fail, refuse, together};

use crate::thread::*;

const UNSIGNED: &str = "skip_thought_signature_validator";

fn chunk(part: &Value) -> Value {
    json!({"candidates": [{"content": {"role": "model", "parts": [part]}}]})
}

fn ending(reason: &str) -> Value {
    json!({"candidates": [{"finishReason": reason}]})
}

fn stream(parts: &Value) -> Step {
    events(parts.as_array().into_iter().flatten().map(chunk).chain([ending("STOP")]))
}

fn signatures(body: &Value) -> Value {
    body["contents"][1]["parts"].as_array().into_iter().flatten().map(|part| part["thoughtSignature"].clone()).collect()
}

#[tokio::test]
async fn each_signature_goes_back_on_its_own_part_and_the_answer_stays_whole() {
    let signed = |words: &str| json!({"text": words, "thoughtSignature": SIGNATURE});
    let (plain, thought) = (|words: &str| json!({"text": words}), json!({"text": "Hm.", "thought": true}));
    let signed_thought = json!({"text": "Hm.", "thought": true, "thoughtSignature": SIGNATURE});
    for (streamed, replayed) in [
        (json!([plain("a"), plain("b"), signed("")]), json!([plain("ab"), signed("")])),
        (json!([plain("a"), signed(""), plain("b")]), json!([plain("ab"), signed("")])),
        (json!([thought, signed("a"), plain("b")]), json!([signed("ab")])),
        (json!([signed_thought, plain("ab")]), json!([signed_thought, plain("ab")])),
    ] {
        let mut thread = Thread::new(Protocol::Gemini, [stream(&streamed)]);
        let mut blocks = thread.step().await.unwrap().blocks;
        blocks.retain(|block| !matches!(block, Block::Reasoning { .. }));
        assert_eq!(blocks, [text("ab")]);
        assert_eq!(thread.sent().await["contents"][1]["parts"], replayed);
    }
}

#[tokio::test]
async fn the_first_call_has_its_own_signature_or_else_googles_stand_in() {
    let both = || together([call("Read", json!({})), call("List", json!({}))]);
    let mut thread = Thread::new(Protocol::Gemini, [both()]);
    assert_eq!(thread.step().await.unwrap().stop, StopReason::ToolUse);
    assert_eq!(signatures(&thread.sent().await), json!([SIGNATURE, null]));
    thread.server.push([fail(400, "", "Corrupted thought signature.")]);
    assert_eq!(signatures(&thread.sent().await), json!([UNSIGNED, null]));
    let Message::Assistant { origin, .. } = &mut thread.messages[1] else { panic!() };
    *origin = "another/model".into();
    assert_eq!(signatures(&thread.sent().await), json!([UNSIGNED, null]));
}

#[tokio::test]
async fn thoughts_count_as_output_and_cached_tokens_as_a_part_of_the_prompt() {
    let usage = json!({"usageMetadata": {
        "promptTokenCount": 100, "cachedContentTokenCount": 60, "candidatesTokenCount": 5, "thoughtsTokenCount": 30,
    }});
    let bare = json!({"usageMetadata": {"trafficType": "ON_DEMAND"}});
    let usage = Thread::new(Protocol::Gemini, [events([ending("STOP"), usage, bare])]).step().await.unwrap().usage;
    assert_eq!(usage, Usage { input_tokens: 40, cache_read_tokens: 60, cache_write_tokens: 0, output_tokens: 35 });
}

#[tokio::test]
async fn each_way_of_ending_is_told_apart() {
    let late = json!({"error": {"code": 503, "message": "The model is overloaded.", "status": "UNAVAILABLE"}});
    for (ends, outcome) in [
        (vec![ending("SAFETY")], Ok(StopReason::Refusal)),
        (vec![ending("RECITATION")], Ok(StopReason::Refusal)),
        (vec![ending("MALFORMED_FUNCTION_CALL")], Err(ErrorKind::Malformed)),
        (vec![ending("STOP"), late], Err(ErrorKind::Overloaded)),
        (vec![chunk(&json!({"text": "half"}))], Err(ErrorKind::Interrupted)),
    ] {
        let mut thread = Thread::new(Protocol::Gemini, [events(ends)]);
        thread.retry = Retry::NONE;
        assert_eq!(thread.step().await.map(|reply| reply.stop).map_err(|error| error.kind), outcome);
    }
}

#[tokio::test]
async fn a_blocked_prompt_is_named_and_not_sent_again() {
    let blocked = events([json!({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})]);
    let mut thread = Thread::new(Protocol::Gemini, [blocked]);
    assert!(thread.step().await.unwrap_err().message.contains("blocked the prompt (PROHIBITED_CONTENT)"));
    assert_eq!(thread.server.requests().len(), 1);
}

#[tokio::test]
async fn a_quota_of_a_minute_is_waited_out_and_one_of_a_day_is_not() {
    let exhausted = |quota: &str| {
        let details = json!([
            {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]},
            {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.25s"},
        ]);
        refuse(429, json!({"error": {"code": 429, "message": "You exceeded your current quota", "details": details}}))
    };
    let quotas = ["GenerateRequestsPerMinutePerProjectPerModel", "GenerateRequestsPerDayPerProjectPerModel-FreeTier"];
    let mut thread = Thread::new(Protocol::Gemini, quotas.map(exhausted));
    assert_eq!(thread.step().await.unwrap_err().kind, ErrorKind::Quota);
    assert_eq!(thread.retries, [(ErrorKind::RateLimit, Duration::from_millis(250))]);
}

#[tokio::test]
async fn a_call_whose_arguments_come_in_pieces_never_runs() {
    let piece = json!({"partialArgs": [{"jsonPath": "$.path", "stringValue": "a"}], "willContinue": true});
    let parts = json!([{"functionCall": {"name": "Write", "willContinue": true}}, {"functionCall": piece}]);
    let reply = Thread::new(Protocol::Gemini, [stream(&parts)]).step().await.unwrap();
    assert!(matches!(calls(&reply)[..], [call] if call.cut));
}

#[tokio::test]
async fn a_gif_becomes_a_note_and_other_images_stay() {
    let mut thread = Thread::new(Protocol::Gemini, []);
    let gif = Image { media_type: "image/gif".into(), ..image() };
    thread.messages = vec![Message::User { text: "See.".into(), images: vec![gif, image()] }];
    let parts = thread.sent().await["contents"][0]["parts"].clone();
    assert!(parts[0].to_string().contains("left out") && parts[1]["inlineData"]["mimeType"] == "image/png", "{parts}");
}

#[tokio::test]
async fn a_models_name_cannot_change_the_route_and_a_query_in_the_address_is_kept() {
    let mut thread = Thread::new(Protocol::Gemini, []);
    thread.model = "../files?x=";
    assert_eq!(thread.step().await.unwrap_err().kind, ErrorKind::UnknownModel);
    thread.model = "models/flash";
    thread.endpoint.base_url.set_query(Some("team=a"));
    thread.step().await.unwrap();
    assert_eq!(thread.server.requests()[0].path, "/v1beta/models/flash:streamGenerateContent?team=a&alt=sse");
}
