use serde_json::{Value, json};
use treadle_llm::Effort::*;
use treadle_llm::*;
use treadle_testkit::fail;

use crate::thread::*;

#[tokio::test]
async fn each_effort_becomes_the_nearest_that_the_model_has() {
    let gemini = |field: &str| format!("/generationConfig/thinkingConfig/{field}");
    let (level, budget) = (gemini("thinkingLevel"), gemini("thinkingBudget"));
    let three = json!([null, "low", "medium", "high", "high"]);
    for (protocol, model, place, asked) in [
        (
            Protocol::Anthropic,
            "claude-sonnet-5-5",
            "/output_config/effort",
            json!([null, "low", "medium", "high", "max"]),
        ),
        (Protocol::Anthropic, "claude-haiku-4-5", "/thinking/budget_tokens", json!([16000, 2000, 8000, 16000, 32000])),
        (Protocol::Anthropic, "unlisted", "/output_config/effort", three.clone()),
        (Protocol::Responses, "gpt-5.2", "/reasoning/effort", json!(["medium", "low", "medium", "high", "xhigh"])),
        (Protocol::Responses, "gpt-5-pro", "/reasoning/effort", json!(vec!["high"; 5])),
        (Protocol::Responses, "gpt-4o", "/reasoning", json!(vec![(); 5])),
        (Protocol::Chat, "mistral/zai-glm-5", "/reasoning_effort", json!([null, "low", "high", "high", "max"])),
        (Protocol::Chat, "xai/grok-4.20", "/reasoning_effort", json!(vec![(); 5])),
        (Protocol::Chat, "unlisted", "/reasoning_effort", three),
        (Protocol::Gemini, "gemini-4-neon", &level, json!([null, "LOW", "MEDIUM", "HIGH", "XHIGH"])),
        (Protocol::Gemini, "gemini-2.5-flash", &budget, json!([16000, 2000, 8000, 16000, 24576])),
        (Protocol::Ollama, "local", "/think", json!([true, "low", "medium", "high", "high"])),
    ] {
        let (mut thread, mut sent) = (Thread::new(protocol, []).remembering(), Vec::new());
        for effort in [None, Some(Low), Some(Medium), Some(High), Some(Max)] {
            (thread.model, thread.effort) = (model, effort);
            sent.push(thread.sent().await.pointer(place).cloned());
        }
        assert_eq!(json!(sent), asked, "{model}");
    }
}

#[tokio::test]
async fn the_limit_is_sent_as_it_is_and_thinking_fits_inside_it() {
    let models = ["claude-haiku-4-5", "gpt-5", "gpt-5", "gemini-2.5-pro", "local"];
    for (protocol, model) in PROTOCOLS.into_iter().zip(models) {
        let mut thread = Thread::new(protocol, []);
        for limit in [16, 128, 256, 2047, 2048, 9000] {
            (thread.model, thread.effort, thread.max_output_tokens) = (model, Some(Max), Some(limit));
            thread.step().await.unwrap();
            assert_eq!(thread.server.requests().pop().unwrap().output_limit(), Some(limit.into()), "{model}");
        }
    }
}

#[tokio::test]
async fn a_limit_too_low_for_the_protocol_is_an_error_and_is_not_raised() {
    let mut thread = Thread::new(Protocol::Responses, []);
    thread.max_output_tokens = Some(15);
    assert!(thread.step().await.unwrap_err().message.contains("under 16") && thread.server.routes().is_empty());
}

#[tokio::test]
async fn a_rejected_level_is_left_out_until_the_effort_changes() {
    let rejected = fail(400, "", "think value \"high\" is not supported for this model");
    let mut thread = Thread::new(Protocol::Ollama, [rejected]).remembering();
    for effort in [High, High, Low] {
        thread.effort = Some(effort);
        thread.step().await.unwrap();
    }
    let asked: Value = thread.server.requests().iter().map(|request| request.body["think"].clone()).collect();
    assert_eq!(asked, json!(["high", true, true, "low"]));
}
