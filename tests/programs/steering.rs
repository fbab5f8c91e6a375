//! Messages sent during a run, and runs that go in circles.

use serde_json::json;
use treadle_testkit::*;

use crate::client::{Client, kinds};
use crate::support::*;

#[test]
fn a_queued_message_waits_for_the_end_and_can_be_edited_and_moved() {
    let hold = Hold::new();
    let desk = Desk::new([bash("true").hang(&hold)]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "full");
    until("the request", || hold.is_reached());
    ["A", "B", "C"].into_iter().for_each(|text| client.send(&thread, text, json!({"delivery": "afterRun"})));
    let queue = feed.until("the queue", |status, _| status["queue"][2].is_object()).0["queue"].clone();
    let edit = |nth: usize, text, delivery| json!({"thread": thread, "message": queue[nth]["id"], "text": text, "delivery": delivery});
    client.call("edit_queued", edit(1, "Now B", "steer"));
    let mut command = edit(0, "id", "steer");
    command["kind"] = "shell".into();
    assert_eq!(client.refusal("edit_queued", command), "invalidInput");
    assert_eq!(client.refusal("edit_queued", edit(0, " ", "afterRun")), "invalidInput");
    client.call("move_queued", json!({"thread": thread, "message": queue[2]["id"], "before": queue[0]["id"]}));
    hold.release();
    feed.runs_end(3);
    let last_words: Vec<_> = desk.model.requests().iter().map(|request| request.user_texts().pop().unwrap()).collect();
    assert_eq!(last_words, ["Go.", "Now B", "C", "A"]);
    assert_eq!(client.refusal("edit_queued", edit(0, "Too late", "steer")), "stale");
}

#[test]
fn the_queue_waits_after_a_stop_and_through_a_restart() {
    let hold = Hold::new();
    let desk = Desk::new([say("Working. ").hang(&hold)]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    until("the request", || hold.is_reached());
    client.send(&thread, "Later.", json!({"delivery": "afterRun"}));
    client.call("stop_thread", json!({"thread": thread}));
    feed.ends("stopped");
    drop(client);
    let client = Client::open(&desk);
    let feed = client.watch("watch_thread", json!({"thread": thread}));
    feed.until("the queue", |status, _| status["queue"][0]["text"] == "Later.");
    client.call("resume_thread", json!({"thread": thread}));
    feed.ends("done");
    assert!(desk.model.requests().len() == 2 && desk.model.requests()[1].text().contains("Later."));
}

#[test]
fn a_message_queued_behind_a_script_does_not_get_its_freedom() {
    let hold = Hold::new();
    let desk = Desk::new([say("Working. ").hang(&hold), bash("touch ran")]);
    let client = Client::open(&desk);
    let script = desk.start("Go.", &FULL);
    until("the request", || hold.is_reached());
    let thread = desk.threads()[0]["id"].clone();
    client.send(&thread, "Later.", json!({"delivery": "afterRun"}));
    hold.release();
    assert_eq!(Ran::from(script.wait_with_output().unwrap()).ok()["num_turns"], 1);
    client.watch("watch_thread", json!({"thread": thread})).request("command");
}

#[test]
fn calls_that_alternate_are_nudged_and_then_stopped() {
    let reworded =
        |n: usize| call("Bash", json!({"command": (["echo a", "echo b"][n % 2]), "description": format!("Try {n}")}));
    let desk = Desk::new((0..60).map(reworded));
    let client = Client::open(&desk);
    let items = client.start("Go.", "full").1.ends("stopped");
    assert!(kinds(&items).contains(&"nudged") && items.last().unwrap()["reason"] == "noProgress");
    let requests = desk.model.requests();
    assert!(
        requests.len() == 14 && requests[7].text().contains("repeating") && !requests[6].text().contains("repeating")
    );
}

#[test]
fn one_edit_over_forty_files_with_a_check_after_each_is_progress() {
    let desk = Desk::new((0..40).flat_map(|n| [edit(&format!("f{n}"), "old", "new"), read("status")]));
    for n in 0..40 {
        desk.repo.write(format!("f{n}"), "old");
    }
    desk.repo.write("status", "same");
    desk.results();
    assert!(desk.repo.read("f39") == "new" && !desk.model.requests().pop().unwrap().text().contains("repeating"));
}

#[test]
fn a_call_that_is_cut_off_again_and_again_is_no_progress() {
    let desk = Desk::new((0..60).map(|n| write("big", &format!("{n} lines and lines and lines")).length()));
    desk.run_freely("Go.", &[]).failed(3, "error_no_progress");
    assert!(desk.model.last_result().contains("smaller parts") && !desk.repo.path("big").exists());
}

#[test]
fn what_a_stop_left_in_the_queue_is_not_taken_by_a_command_or_a_script() {
    let hold = Hold::new();
    let desk = Desk::new([say("Working. ").hang(&hold)]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    until("the request", || hold.is_reached());
    client.send(&thread, "Left steering.", json!({}));
    client.send(&thread, "Left queued.", json!({"delivery": "afterRun"}));
    client.call("stop_thread", json!({"thread": thread}));
    feed.ends("stopped");
    client.send(&thread, "true", json!({"kind": "shell"}));
    feed.runs_end(2);
    desk.run_freely("From a script.", &["--continue"]).ok();
    feed.runs_end(3);
    assert!(desk.model.requests().len() == 2 && !desk.model.requests()[1].text().contains("Left"));
    client.send(&thread, "Now.", json!({}));
    feed.runs_end(5);
    assert_eq!(desk.model.requests()[3].text().matches("Left").count(), 2);
}
