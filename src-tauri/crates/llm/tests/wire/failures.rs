use std::time::Duration;

use serde_json::json;
use treadle_llm::*;
use treadle_net::Secret;
use treadle_testkit::{ModelServer, SIGNATURE, call, events, fail, raw, say};

use crate::thread::*;

#[tokio::test]
async fn each_failure_gets_its_number_of_attempts() {
    for (step, kind, attempts) in [
        (fail(401, "authentication_error", "no").header("x-should-retry", "true"), ErrorKind::Auth, 1),
        (fail(429, "insufficient_quota", "pay"), ErrorKind::Quota, 1),
        (fail(400, "invalid_request_error", "prompt is too long"), ErrorKind::ContextFull, 1),
        (fail(400, "invalid_request_error", "bad image, bad thinking"), ErrorKind::Rejected, 1),
        (fail(400, "invalid_request_error", "no").header("x-should-retry", "true"), ErrorKind::Rejected, 6),
        (fail(500, "api_error", "oops").header("x-should-retry", "false"), ErrorKind::Server, 1),
        (fail(500, "api_error", "oops"), ErrorKind::Server, 6),
        (fail(529, "overloaded_error", "busy"), ErrorKind::Overloaded, 10),
        (raw(""), ErrorKind::Interrupted, 4),
        (raw("data: {oops\n\n"), ErrorKind::Malformed, 3),
        (raw("<html>Sign in</html>"), ErrorKind::WrongAddress, 1),
        (raw(r#"{"error": {"code": 402, "message": "pay"}}"#), ErrorKind::Quota, 1),
    ] {
        let mut thread = Thread::new(Protocol::Anthropic, vec![step; 11]);
        let error = thread.step().await.unwrap_err();
        assert_eq!((error.kind, thread.server.requests().len()), (kind, attempts), "{error}");
    }
}

#[tokio::test]
async fn the_wait_is_the_one_that_the_server_asks_for() {
    let mut thread = Thread::new(Protocol::Chat, [fail(429, "rate", "slow").header("retry-after-ms", "3"), say("ok")]);
    assert_eq!(thread.step().await.unwrap().blocks, [text("ok")]);
    assert_eq!(thread.retries, [(ErrorKind::RateLimit, Duration::from_millis(3))]);
}

#[tokio::test]
async fn an_error_inside_a_200_fails_the_attempt() {
    for protocol in PROTOCOLS {
        let error = json!({"type": "error", "error": {"type": "overloaded_error", "message": "busy"}});
        let mut thread = Thread::new(protocol, [events([error])]);
        assert_eq!(thread.step().await.unwrap().blocks, [text("Done.")]);
        assert_eq!(thread.retries[0].0, ErrorKind::Overloaded);
    }
}

#[tokio::test]
async fn a_message_is_one_bounded_line_without_the_key() {
    let words = format!("bad key\n\x1b{} {}", "k".repeat(20), "é".repeat(5000));
    let mut thread = Thread::new(Protocol::Chat, [fail(401, "auth", &words)]);
    thread.endpoint.key = Some(Secret::new("k".repeat(20)));
    let message = thread.step().await.unwrap_err().message;
    assert!(message.contains("bad key [key] é") && message.chars().count() == 601, "{message}");
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = ModelServer::start([]);
    let moved = fail(307, "moved", "").header("location", &format!("{}/v1/messages", elsewhere.url()));
    assert_eq!(Thread::new(Protocol::Anthropic, [moved]).step().await.unwrap_err().kind, ErrorKind::WrongAddress);
    assert!(elsewhere.requests().is_empty());
}

#[tokio::test]
async fn a_server_that_is_gone_is_given_up_on_soon() {
    let mut thread = Thread::new(Protocol::Ollama, []);
    // Bound but not listening: connections are refused, and no other test can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    thread.endpoint.base_url = format!("http://{}", socket.local_addr().unwrap()).parse().unwrap();
    assert_eq!((thread.step().await.unwrap_err().kind, thread.retries.len()), (ErrorKind::Unreachable, 2));
}

#[tokio::test]
async fn a_rejected_image_becomes_a_note() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [fail(400, "invalid_request_error", "Could not process image")]);
        (thread.messages, thread.retry) = (vec![Message::User { text: "".into(), images: vec![image()] }], Retry::NONE);
        let sent = thread.sent().await.to_string();
        assert!(sent.contains("image was left out") && !sent.contains(&image().base64), "{sent}");
    }
}

#[tokio::test]
async fn reasoning_with_a_rejected_signature_is_left_out() {
    let stale = fail(400, "invalid_request_error", "Invalid `signature` in `thinking` block");
    let mut thread = Thread::new(Protocol::Anthropic, [call("Read", json!({})).thinking("Hm."), stale]);
    thread.step().await.unwrap();
    assert!(!thread.sent().await.to_string().contains(SIGNATURE));
}
