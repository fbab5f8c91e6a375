//! Approvals and questions.

use serde_json::json;
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

#[test]
fn an_approval_shows_what_will_happen_and_takes_one_answer() {
    let desk = Desk::new([edit("f", "one", "two")]);
    desk.model.push([bash(&format!("rm -r '{}'", desk.repo.path("src").display()))]);
    desk.repo.write("f", "one\n").write("src/a", "");
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    let edit = feed.request("edit");
    assert_eq!(
        edit["body"]["diff"]["hunks"][0]["lines"][1],
        json!({"kind": "added", "text": "two", "unterminated": false})
    );
    assert_eq!((desk.repo.read("f").as_str(), &desk.threads()[0]["state"]), ("one\n", &json!("needs_input")));
    client.answer(&edit, json!({"type": "allow"}));
    let command = feed.request("command");
    assert_eq!(command["body"]["command"], "rm -r '\u{FDD0}/src'");
    assert_eq!(client.refusal("answer_request", json!({"request": edit["id"], "answer": {"type": "allow"}})), "stale");
    client.answer(&command, json!({"type": "deny", "reason": "Keep \u{FDD0}/src."}));
    assert_eq!(feed.ends("done")[2]["status"], "denied");
    assert!(desk.model.last_result().ends_with(&format!("Keep {}.", desk.repo.path("src").display())));
    assert!(desk.repo.read("f") == "two\n" && desk.repo.path("src/a").exists());
}

#[test]
fn what_the_user_writes_while_an_approval_waits_is_kept() {
    let desk = Desk::new([edit("f", "one", "two")]);
    desk.repo.write("f", "one\n");
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    let request = feed.request("edit");
    desk.repo.write("f", "one\nmine\n");
    client.answer(&request, json!({"type": "allow"}));
    assert_eq!(feed.ends("done")[1]["status"], "failed");
    assert_eq!(desk.repo.read("f"), "one\nmine\n");
}

#[test]
fn a_request_outlives_its_host_and_answering_it_resumes_the_thread() {
    let desk = Desk::new([together([bash("echo ran >> count"), read("count")])]);
    let first = Client::open(&desk);
    let (thread, feed) = first.start("Go.", "ask");
    let request = feed.request("command");
    drop(first);
    assert_eq!(desk.threads()[0]["state"], "needs_input");
    let second = Client::open(&desk);
    let feed = second.watch("watch_thread", json!({"thread": thread}));
    assert_eq!(feed.request("command"), request);
    second.answer(&request, json!({"type": "allow"}));
    feed.ends("done");
    assert!(desk.model.last_result() == "1\tran\n" && desk.model.violations().is_empty());
}

#[test]
fn an_approval_given_after_a_restart_does_not_cover_a_different_change() {
    let desk = Desk::new([edit("f", "one", "two")]);
    desk.repo.write("f", "one\n");
    let first = Client::open(&desk);
    let (thread, feed) = first.start("Go.", "ask");
    let request = feed.request("edit");
    drop(first);
    desk.repo.write("f", "mine\none\n");
    let second = Client::open(&desk);
    let feed = second.watch("watch_thread", json!({"thread": thread}));
    second.answer(&request, json!({"type": "allow"}));
    feed.until("a new request", |status, _| status["request"].is_object() && status["request"]["id"] != request["id"]);
    assert_eq!(desk.repo.read("f"), "mine\none\n");
}

#[test]
fn stopping_or_a_new_message_drops_a_request() {
    for (restarts, command) in [(false, "stop_thread"), (true, "stop_thread"), (true, "send_message")] {
        let desk = Desk::new([bash("touch ran")]);
        let mut client = Client::open(&desk);
        let (thread, feed) = client.start("Go.", "ask");
        feed.request("command");
        if restarts {
            drop(client);
            client = Client::open(&desk);
        }
        client.call(
            command,
            if command == "stop_thread" { json!({"thread": thread}) } else { json!({"thread": thread, "text": "No."}) },
        );
        let feed = client.watch("watch_thread", json!({"thread": thread}));
        feed.until("the call to be skipped", |status, items| {
            status["request"].is_null() && items.get(1).is_some_and(|item| item["status"] == "skipped")
        });
        assert!(!desk.repo.path("ran").exists());
    }
}

#[test]
fn questions_take_one_option_several_or_text() {
    let options = json!([{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cool"}]);
    let questions = json!([
        {"question": "One?", "header": "Colour", "options": options},
        {"question": "Many?", "options": options, "multiSelect": true},
        {"question": "Why?"},
    ]);
    let desk = Desk::new([call("AskUserQuestion", json!({"questions": questions}))]);
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "full");
    let request = feed.request("questions");
    let choices = |first| json!({"type": "choices", "choices": [{"options": first}, {"options": [0, 1]}, {"options": [], "text": "Taste"}]});
    for wrong in [choices(json!([])), choices(json!([0, 1])), choices(json!([2])), json!({"type": "allow"})] {
        assert_eq!(
            client.refusal("answer_request", json!({"request": request["id"], "answer": wrong})),
            "invalidInput"
        );
    }
    client.answer(&request, choices(json!([1])));
    assert_eq!(feed.ends("done")[1]["call"]["asked"][1]["answer"], json!(["Red", "Blue"]));
    assert_eq!(
        desk.model.last_result(),
        "The user answered:\n\"One?\": [\"Blue\"]\n\"Many?\": [\"Red\",\"Blue\"]\n\"Why?\": [\"Taste\"]"
    );
}

#[test]
fn a_change_of_mode_or_model_applies_within_the_run() {
    let desk = Desk::new([bash("touch b"), write("a", "x")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    let request = feed.request("command");
    client.call("set_mode", json!({"thread": thread, "mode": "acceptEdits"}));
    client.call("set_model", json!({"thread": thread, "model": "openai/gpt-5"}));
    client.answer(&request, json!({"type": "allow"}));
    feed.ends("done");
    assert!(desk.repo.path("a").exists() && desk.model.requests()[1].protocol == Protocol::Responses);
}
