//! What a watcher sees while a run goes on, in this process or another.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, kinds};
use crate::support::*;

#[test]
fn text_streams_and_ends_as_the_log_has_it() {
    let hold = Hold::new();
    let todos = call("TodoWrite", json!({"todos": [{"content": "Look", "status": "in_progress"}]}));
    let desk = Desk::new([todos.thinking("Hm."), say("Looking now. ").hang(&hold)]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    let (status, _) = feed.until("live text", |_, items| {
        items.last().is_some_and(|item| item["text"] == "Looking now. " && item["streaming"] == true)
    });
    assert_eq!(status["todos"], json!([{"text": "Look", "status": "inProgress"}]));
    hold.release();
    let items = feed.ends("done");
    assert_eq!(kinds(&items), ["user", "thinking", "tool", "assistant", "runEnded"]);
    assert_eq!(client.watch("watch_thread", json!({"thread": thread})).ends("done"), items);
}

#[test]
fn a_key_or_a_path_that_arrives_in_pieces_is_never_shown() {
    let slowly = "slowly() { for ((i = 0; i < ${#1}; i += 3)); do printf %s \"${1:i:3}\"; sleep 0.05; done; echo; }";
    let desk =
        Desk::new([bash(&format!("{slowly}; slowly \"$(cat key)\"; slowly \"$PWD/src\"; slowly \"$TREADLE_HOME\""))]);
    desk.repo.write("key", KEY);
    let client = Client::open(&desk);
    let (_, feed) = client.start(&format!("Look in {}.", desk.repo.home().display()), "full");
    let items = feed.ends("done");
    assert_eq!(items[0]["text"], "Look in \u{FDD1}.");
    assert_eq!(items[1]["call"]["output"], "\u{FDD3}\n\u{FDD0}/src\n\u{FDD2}\n");
    let updates = feed.updates();
    let appended: String = updates.iter().filter_map(|update| update["appends"][0]["text"].as_str()).collect();
    assert!(!appended.is_empty() && items[1]["call"]["output"].as_str().unwrap().contains(&appended), "{appended:?}");
}

#[test]
fn a_headless_run_is_seen_live_and_stopped_from_another_host() {
    let desk = Desk::new([bash(STUBBORN)]);
    let client = Client::open(&desk);
    let overview = client.watch("watch_overview", Value::Null);
    let child = desk.start("Count the herons", &["--permission-mode", "full"]);
    let stubborn = stubborn_child(&desk.repo);
    let row = overview.latest(|overview| overview["threads"][0]["activity"]["kind"] == "running")["threads"][0].clone();
    assert_eq!(row["title"], "Count the herons");
    let feed = client.watch("watch_thread", json!({"thread": row["id"]}));
    let (status, _) = feed.until("output from before the watch", |_, items| {
        items.last().is_some_and(|item| item["call"]["output"] == "started\n")
    });
    assert_eq!(status["mode"], "full");
    client.call("stop_thread", json!({"thread": row["id"]}));
    assert_eq!(feed.ends("stopped")[1]["status"], "stopped");
    assert!(!is_alive(stubborn) && feed.thread().0["mode"] == "ask");
    Ran::from(child.wait_with_output().unwrap()).failed(130, "error_interrupted");
}

#[test]
fn the_run_of_a_host_that_dies_ends_as_interrupted_with_an_unknown_call() {
    let desk = Desk::new([bash(STUBBORN)]);
    let client = Client::open(&desk);
    let mut child = desk.start("Go.", &["--permission-mode", "full"]);
    stubborn_child(&desk.repo);
    let feed = client.watch("watch_thread", json!({"thread": desk.threads()[0]["id"]}));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(feed.ends("interrupted")[1]["status"], "unknown");
}

#[test]
fn several_threads_run_at_once_and_stopping_one_keeps_its_words() {
    let holds = [Hold::new(), Hold::new()];
    let desk = Desk::new([say("First words. ").hang(&holds[0]), say("Second. ").hang(&holds[1])]);
    let client = Client::open(&desk);
    let (first, first_feed) = client.start("One.", "ask");
    first_feed.until("text", |_, items| items.len() == 2);
    let (_, second_feed) = client.start("Two.", "ask");
    until("both requests", || holds[1].is_reached());
    client.call("stop_thread", json!({"thread": first}));
    assert_eq!(
        first_feed.ends("stopped")[1],
        json!({"type": "assistant", "text": "First words. ", "streaming": false})
    );
    holds[1].release();
    second_feed.ends("done");
    client.call("resume_thread", json!({"thread": first}));
    first_feed.ends("done");
    assert!(desk.model.violations().is_empty() && desk.model.requests()[2].text().contains("asks you to continue"));
}

#[test]
fn a_message_sent_during_a_run_is_taken_at_its_next_step_unless_withdrawn() {
    let hold = Hold::new();
    let desk = Desk::new([say("Working. ").hang(&hold)]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    until("the request", || hold.is_reached());
    for text in ["Also this.", "Not this."] {
        client.call("send_message", json!({"thread": thread, "text": text}));
    }
    let queue = feed.until("the queue", |status, _| status["queue"][1].is_object()).0["queue"].clone();
    client.call("unqueue_message", json!({"thread": thread, "message": queue[1]["id"]}));
    hold.release();
    assert_eq!(kinds(&feed.ends("done")), ["user", "assistant", "user", "assistant", "runEnded"]);
    assert_eq!(desk.model.requests()[1].user_texts(), ["Go.", "Also this."]);
    assert_eq!(client.refusal("unqueue_message", json!({"thread": thread, "message": queue[0]["id"]})), "stale");
}

#[test]
fn no_message_is_lost_however_it_races_with_the_end_of_a_run() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("0", "ask");
    for n in 1..40 {
        std::thread::sleep(std::time::Duration::from_millis(n % 8 * 3));
        client.call("send_message", json!({"thread": thread, "text": n.to_string()}));
    }
    let (_, items) = feed.until("every message", |status, items| {
        status["row"]["state"] == "done" && items.iter().any(|item| item["text"] == "39")
    });
    let sent: Vec<_> = items
        .iter()
        .filter(|item| item["type"] == "user")
        .map(|item| item["text"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(sent, (0..40).map(|n| n.to_string()).collect::<Vec<_>>());
}

#[test]
fn a_retry_is_shown_and_its_voided_text_is_not_kept() {
    let desk = Desk::new([
        say("Void.").cut(),
        fail(429, "rate_limit_error", "Slow down").header("retry-after", "1"),
        say("Through."),
    ]);
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    let items = feed.ends("done");
    assert!(
        feed.updates().iter().any(|update| update["status"]["retry"]["reason"]
            .as_str()
            .is_some_and(|reason| reason.contains("Slow down")))
    );
    assert!(items.len() == 3 && items[1]["text"] == "Through." && feed.thread().0["retry"].is_null());
}

#[test]
fn a_long_transcript_comes_in_pages_that_fit_together() {
    let desk = Desk::new((0..230).map(|n| read(&format!("file{n}"))));
    let thread = desk.run("Go.", &[]).ok()["session_id"].clone();
    let client = Client::open(&desk);
    let mut page = client.watch("watch_thread", json!({"thread": thread})).latest(|_| true)["page"].clone();
    let mut pages = vec![page["items"].as_array().unwrap().clone()];
    while page["hasOlder"] == true {
        page = client.call("older_items", json!({"thread": thread, "before": page["items"][0]["id"]}));
        pages.insert(0, page["items"].as_array().unwrap().clone());
    }
    let paths: Vec<_> =
        pages.concat().iter().filter_map(|item| item["body"]["call"]["path"].as_str().map(String::from)).collect();
    assert_eq!((pages.len(), paths), (4, (0..230).map(|n| format!("file{n}")).collect()));
}

#[test]
fn the_overview_sends_only_the_rows_that_have_changed_until_the_list_itself_does() {
    let desk = Desk::new([]);
    let threads = ["One", "Two", "Three"].map(|task| desk.run(task, &[]).thread());
    let client = Client::open(&desk);
    let overview = client.watch("watch_overview", Value::Null);
    let titles = |update: &Value| {
        json!(update["threads"].as_array().unwrap().iter().map(|row| &row["title"]).collect::<Vec<_>>())
    };
    client.call("rename_thread", json!({"thread": threads[1], "title": "Second"}));
    let renamed = overview.latest(|update| update["partial"] == true);
    assert_eq!(titles(&renamed), json!(["Second"]));
    desk.run("Four", &[]).ok();
    overview.latest(|update| update["threads"][0]["title"] == "Four" && update["threads"][0]["state"] == "done");
    let whole = overview.updates().into_iter().rfind(|update| update["partial"] == false).unwrap();
    assert_eq!(titles(&whole), json!(["Four", "Three", "Second", "One"]));
}
