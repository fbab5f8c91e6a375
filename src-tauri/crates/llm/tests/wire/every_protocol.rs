use std::time::Duration;

use serde_json::json;
use treadle_llm::*;
use treadle_net::Secret;
use treadle_testkit::{Hold, ModelServer, SIDE_ANSWER, call, respond, say, together, until};

use crate::thread::*;

#[tokio::test]
async fn text_arrives_live_and_whole_with_its_usage() {
    let words = "Grüße, 世界 🦀! ".repeat(20);
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [say(&words).usage(7, 9)]);
        let usage = Usage { input_tokens: 7, output_tokens: 9, ..Usage::default() };
        assert_eq!(
            thread.step().await.unwrap(),
            Reply { blocks: vec![text(&words)], stop: StopReason::Finished, usage }
        );
        assert_eq!(thread.shown, words);
        let request = &thread.server.requests()[0];
        assert_eq!((request.system(), request.user_texts()), ("Be brief.".into(), vec!["hello".into()]));
    }
}

#[tokio::test]
async fn parallel_calls_are_answered_in_the_next_request() {
    let arguments = json!({"path": "a file with a long name and an é.txt"});
    for protocol in PROTOCOLS {
        let step = together([say("Look."), call("Read", arguments.clone()), call("List", json!({}))]).thinking("Hm.");
        let mut thread = Thread::new(protocol, [step]);
        let reply = thread.step().await.unwrap();
        let made: Vec<_> = calls(&reply).iter().map(|call| (call.arguments.clone(), call.cut)).collect();
        assert_eq!(made, [(arguments.to_string(), false), ("{}".into(), false)]);
        assert_eq!((reply.stop, thread.shown.as_str()), (StopReason::ToolUse, "Hm.Look.<Read><List>"));
        assert_eq!(thread.step().await.unwrap().blocks, [text("Done.")]);
        assert_eq!(thread.server.requests()[1].results(), ["heron", "heron"]);
    }
}

#[tokio::test]
async fn reasoning_is_replayed_only_to_the_model_that_made_it() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [call("Read", json!({})).thinking("Pondering")]);
        thread.step().await.unwrap();
        assert!(thread.sent().await.to_string().contains("Pondering"), "{protocol:?}");
        let Message::Assistant { origin, .. } = &mut thread.messages[1] else { panic!() };
        *origin = "another/model".into();
        assert!(!thread.sent().await.to_string().contains("Pondering"), "{protocol:?}");
    }
}

#[tokio::test]
async fn the_token_limit_marks_only_the_call_that_it_cut() {
    for protocol in PROTOCOLS {
        let step = together([call("Read", json!({"a": 1})), call("Write", json!({"content": "long"}))]).length();
        let mut thread = Thread::new(protocol, [step]);
        let reply = thread.step().await.unwrap();
        assert_eq!(calls(&reply).iter().map(|call| call.cut).collect::<Vec<_>>(), [false, true]);
        assert_eq!(reply.stop, StopReason::Length);
        assert_eq!(thread.step().await.unwrap().blocks, [text("Done.")]);
    }
}

#[tokio::test]
async fn a_dropped_connection_is_retried_and_its_deltas_are_void() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [together([say("half"), call("Read", json!({}))]).cut(), say("whole")]);
        assert_eq!(thread.step().await.unwrap().blocks, [text("whole")]);
        assert_eq!((thread.shown.as_str(), thread.retries[0].0), ("whole", ErrorKind::Interrupted));
    }
}

#[tokio::test]
async fn keep_alives_do_not_put_off_the_idle_limit() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [say("half").hang(&Hold::new())]);
        (thread.endpoint.idle_timeout, thread.retry) = (Duration::from_millis(100), Retry::NONE);
        let error = thread.step().await.unwrap_err();
        assert!(error.kind == ErrorKind::Interrupted && error.message.contains("sent nothing"), "{error}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn dropping_the_future_closes_the_connection() {
    let hold = Hold::new();
    let mut thread = Thread::new(Protocol::Anthropic, []);
    // A server of its own, because the thread's stops when the task is dropped.
    let server = ModelServer::start([say("half").hang(&hold)]);
    thread.endpoint.base_url = server.url().parse().unwrap();
    let task = tokio::spawn(async move { thread.step().await });
    until("the stream hangs", || hold.is_reached());
    assert!(!hold.client_left());
    task.abort();
    until("the client has left", || hold.client_left());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stream_that_pauses_is_read_to_its_end() {
    let hold = Hold::new();
    let held = hold.clone();
    let mut thread = Thread::new(Protocol::Chat, [respond(move |sent| say(sent.user_texts().concat()).hang(&held))]);
    let task = tokio::spawn(async move { thread.step().await });
    until("the stream hangs", || hold.is_reached());
    hold.release();
    assert_eq!(task.await.unwrap().unwrap().blocks, [text("hello")]);
}

#[tokio::test]
async fn an_image_in_a_result_reaches_the_model() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [call("Read", json!({}))]);
        thread.step().await.unwrap();
        let Some(Message::Result { images, .. }) = thread.messages.last_mut() else { panic!() };
        images.push(image());
        assert!(thread.sent().await.to_string().contains(&image().base64), "{protocol:?}");
        assert_eq!(thread.server.last_result(), "heron");
    }
}

#[tokio::test]
async fn a_request_needs_no_tools() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, [say("unused")]);
        thread.tools.clear();
        assert_eq!(thread.step().await.unwrap().blocks, [text(SIDE_ANSWER)]);
    }
}

#[tokio::test]
async fn the_key_opens_replies_and_the_model_list() {
    let patience = Duration::from_secs(60);
    for protocol in PROTOCOLS {
        let server = ModelServer::start([]).require_key("right").with_models(&["a", "b"]);
        let mut thread = Thread::with_server(protocol, server);
        assert_eq!(thread.step().await.unwrap_err().kind, ErrorKind::Auth);
        assert_eq!(list_models(&thread.endpoint, patience).await.unwrap_err().kind, ErrorKind::Auth);
        thread.endpoint.key = Some(Secret::new("right\n"));
        assert_eq!(thread.step().await.unwrap().blocks, [text("Done.")]);
        assert_eq!(list_models(&thread.endpoint, patience).await.unwrap(), ["a", "b"]);
    }
}

#[tokio::test]
async fn a_thread_moves_from_any_protocol_to_any_other() {
    for (from, to) in PROTOCOLS.into_iter().flat_map(|from| PROTOCOLS.map(|to| (from, to))) {
        let mut before =
            Thread::new(from, [together([call("Read", json!({})), call("List", json!({}))]).thinking("Hm.")]);
        before.step().await.unwrap();
        let Message::Assistant { origin, .. } = &mut before.messages[1] else { panic!() };
        *origin = "another/model".into();
        let mut after = Thread::new(to, []);
        after.messages = before.messages;
        assert!(!after.sent().await.to_string().contains(treadle_testkit::SIGNATURE), "{from:?} to {to:?}");
        assert_eq!(after.server.requests()[0].results(), ["heron", "heron"]);
    }
}

#[test]
fn bytes_are_decoded_without_a_server_wherever_they_are_split() {
    let sse = |events: &[serde_json::Value]| String::from_iter(events.iter().map(|it| format!("data: {it}\r\n\r\n")));
    let start = json!({"type": "content_block_start", "content_block": {"type": "text", "text": "é"}});
    let delta = json!({"type": "response.output_text.delta", "delta": "é"});
    let streams: [String; 5] = [
        sse(&[start, json!({"type": "message_stop"})]),
        sse(&[delta, json!({"type": "response.completed"})]),
        sse(&[json!({"choices": [{"delta": {"content": "é"}}]})]) + "data: [DONE]",
        sse(&[json!({"candidates": [{"content": {"parts": [{"text": "é"}]}, "finishReason": "STOP"}]})]),
        json!({"message": {"content": "é"}, "done": true}).to_string(),
    ];
    for (protocol, stream) in PROTOCOLS.into_iter().zip(streams.map(String::into_bytes)) {
        for size in 1..=stream.len() {
            assert_eq!(decode(protocol, stream.chunks(size)).unwrap().blocks, [text("é")], "{protocol:?}");
        }
        assert!(decode(protocol, [&stream[..stream.len() - 6]]).is_err(), "{protocol:?}");
    }
}
