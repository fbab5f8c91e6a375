use serde_json::json;
use treadle_llm::*;
use treadle_testkit::{Request, Step, call, fail, respond, say};

use crate::thread::*;

fn rejected(words: &str) -> Step {
    fail(400, "invalid_request_error", words)
}

#[tokio::test]
async fn a_concession_costs_one_request_and_not_one_in_each_step() {
    let picky = respond(|request| match request.body["stream_options"].is_null() {
        true => say("Fine."),
        false => rejected("stream_options: extra input"),
    });
    let mut thread = Thread::new(Protocol::Chat, vec![picky; 9]).remembering();
    for _ in 0..3 {
        thread.step().await.unwrap();
    }
    assert_eq!(thread.server.requests().len(), 4);
}

#[tokio::test]
async fn one_rejected_image_spares_later_ones_but_two_do_not() {
    let seen =
        |base64: &str| Message::User { text: "See.".into(), images: vec![Image { base64: base64.into(), ..image() }] };
    let (bad, fine) = (|| rejected("Could not process image"), || say("Fine."));
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [bad(), fine(), fine(), bad()]).remembering();
        for name in ["Zmlyc3Qx", "c2Vjb25k", "dGhpcmQz", "Zm91cnRo"] {
            thread.messages.push(seen(name));
            let sent = thread.sent().await.to_string();
            assert_eq!((sent.contains(name), sent.contains("Zmlyc3Qx")), (name == "c2Vjb25k", false), "{sent}");
        }
    }
}

#[tokio::test]
async fn a_rejected_limit_is_renamed_or_lowered_and_never_dropped() {
    let renamed = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    for (protocol, words, limit, name) in [
        (Protocol::Chat, renamed, 9000, "max_completion_tokens"),
        (Protocol::Chat, "Invalid max_tokens value, the valid range is [1, 8192]", 8192, "max_tokens"),
        (Protocol::Chat, "max_tokens is too large", 4096, "max_tokens"),
        (Protocol::Anthropic, "max_tokens: 9000 > 8000, the most for claude-3-2024", 8000, "max_tokens"),
        (Protocol::Responses, "max_output_tokens must be at most 5000.", 5000, "max_output_tokens"),
    ] {
        let mut thread = Thread::new(protocol, [rejected(words)]);
        thread.max_output_tokens = Some(9000);
        assert_eq!(thread.sent().await[name], limit, "{words}");
    }
}

#[tokio::test]
async fn a_server_that_takes_no_limit_gets_no_request_without_one() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, vec![rejected("Unknown field: max_tokens"); 9]);
        thread.max_output_tokens = Some(300);
        assert_eq!(thread.step().await.unwrap_err().kind, ErrorKind::Rejected);
        assert!(thread.server.requests().iter().map(Request::output_limit).all(|limit| limit == Some(300)));
    }
}

#[tokio::test]
async fn deepseek_gets_reasoning_in_the_messages_that_had_none() {
    let wanted = rejected("The reasoning_content in the thinking mode must be passed back to the API.");
    let mut thread =
        Thread::new(Protocol::Chat, [call("Read", json!({})), call("Read", json!({})).thinking("Hm."), wanted]);
    thread.step().await.unwrap();
    thread.step().await.unwrap();
    let body = thread.sent().await;
    assert_eq!([2, 4].map(|at| body["messages"][at]["reasoning_content"].clone()), [" ", "Hm."]);
}
