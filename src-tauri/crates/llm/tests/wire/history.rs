use serde_json::json;
use treadle_llm::*;
use treadle_testkit::SIGNATURE;

use crate::thread::*;

fn call(id: &str, name: &str, arguments: &str) -> Block {
    Block::Call(Call { id: id.into(), name: name.into(), arguments: arguments.into(), cut: false })
}

fn foreign(blocks: Vec<Block>) -> Message {
    Message::Assistant { origin: "another/model".into(), blocks }
}

fn random_message(random: &mut fastrand::Rng) -> Message {
    let long = "x".repeat(70);
    let mut pick = |choices: &[&str]| choices[random.usize(..choices.len())].to_owned();
    let texts = ["", " \n", "words"];
    // Only a foreign model can have made ids that this one rejects.
    let origin = pick(&[ORIGIN, "another/model"]);
    let ids = ["a", "b", "c00000001", "", "functions.x:0", &long];
    let signed = json!({"type": "thinking", "thinking": "", "signature": SIGNATURE, "signs_next": SIGNATURE});
    match pick(&["user", "image", "result", "result", "assistant", "assistant"]).as_str() {
        "user" => user(&pick(&texts)),
        "image" => Message::User { text: pick(&texts), images: vec![image()] },
        "result" => result(&pick(&ids), &pick(&texts)),
        _ => {
            let ids = if origin == ORIGIN { &ids[..4] } else { &ids[..] };
            let block = |_| match pick(&["text", "reasoning", "call"]).as_str() {
                "text" => text(&pick(&texts)),
                "reasoning" => Block::Reasoning { text: pick(&texts), opaque: Some(signed.clone()) },
                _ => call(&pick(ids), &pick(&["Read", "", "a.b é", &long]), &pick(&["{}", "{\"a", "[]", ""])),
            };
            Message::Assistant { blocks: (0..3).map(block).collect(), origin }
        }
    }
}

#[tokio::test]
async fn any_history_is_accepted_and_then_only_extended() {
    let mut random = fastrand::Rng::with_seed(1);
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, []);
        thread.tools.clear();
        for _ in 0..60 {
            thread.messages = (0..random.usize(..10)).map(|_| random_message(&mut random)).collect();
            thread.messages.extend(random.bool().then(|| user("go on")));
            let ends_on_user = thread.messages.last() == Some(&user("go on"));
            thread.step().await.unwrap();
            thread.step().await.unwrap();
            let [.., first, second] = &thread.server.side_requests()[..] else { panic!() };
            assert!(!ends_on_user || second.history().starts_with(first.history()), "{:#?}", thread.messages);
        }
    }
}

#[tokio::test]
async fn results_find_their_calls_and_the_rest_are_filled_in_or_dropped() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, []);
        thread.messages.extend([
            foreign(vec![call("a", "Read", "{}"), call("b", "Read", "{}")]),
            user("meanwhile"),
            result("b", "first b"),
            result("orphan", "lost"),
            foreign(vec![call("b", "Read", "{}")]),
            result("b", "second b"),
        ]);
        thread.step().await.unwrap();
        let request = &thread.server.requests()[0];
        let unknown = "This call has no recorded result. It may or may not have run.";
        assert_eq!(request.results(), [unknown, "first b", "second b"]);
        assert_eq!(request.user_texts(), ["hello", "meanwhile"]);
    }
}

#[tokio::test]
async fn foreign_ids_become_nine_letters_or_digits_for_chat_completions() {
    let mut thread = Thread::new(Protocol::Chat, []);
    thread.messages.push(foreign(vec![call("toolu_01", "Read", "{}")]));
    assert_eq!(thread.sent().await["messages"][2]["tool_calls"][0]["id"], "c00000000");
}

#[tokio::test]
async fn a_body_that_grew_step_by_step_equals_one_built_from_nothing() {
    let mut random = fastrand::Rng::with_seed(2);
    for protocol in PROTOCOLS.repeat(4) {
        let (mut grown, mut fresh) = (Thread::new(protocol, []).remembering(), Thread::new(protocol, []));
        grown.messages.clear();
        for _ in 0..20 {
            grown.messages.extend((0..random.usize(..7)).map(|_| random_message(&mut random)));
            grown.effort = random.choice([None, Some(Effort::Low), Some(Effort::Max)]).unwrap();
            grown.max_output_tokens = random.bool().then(|| random.u32(16..9000));
            (fresh.messages, fresh.effort) = (grown.messages.clone(), grown.effort);
            fresh.max_output_tokens = grown.max_output_tokens;
            assert_eq!(grown.sent().await.to_string(), fresh.sent().await.to_string(), "{protocol:?}");
            // Without its reply, the conversation goes on from wherever it had stopped.
            grown.messages.truncate(grown.messages.len() - usize::from(random.bool()));
        }
    }
}

#[tokio::test]
async fn old_turns_are_not_read_again_unless_the_conversation_is_another() {
    for protocol in PROTOCOLS {
        let mut thread = Thread::new(protocol, vec![treadle_testkit::call("Read", json!({})); 4]).remembering();
        for _ in 0..4 {
            thread.step().await.unwrap();
        }
        thread.messages[0] = user("rewritten");
        assert!(!thread.sent().await.to_string().contains("rewritten"), "{protocol:?}");
        thread.messages.truncate(1);
        assert!(thread.sent().await.to_string().contains("rewritten"), "{protocol:?}");
    }
}
