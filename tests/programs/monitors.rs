//! Waking a thread that has finished.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

const BUILD: &str = "until [ -e one ]; do sleep 0.05; done; echo fine; echo 'error: first'; echo 'error: second'; \
    until [ -e two ]; do sleep 0.05; done; exit 4";

fn seen(items: &[Value]) -> Vec<&str> {
    items.iter().filter(|item| item["type"] == "monitored").map(|item| item["text"].as_str().unwrap()).collect()
}

#[test]
fn matching_lines_and_the_exit_each_wake_the_thread_once() {
    let desk = Desk::new([job(BUILD), call("Monitor", json!({"job": 1, "pattern": "^error"})), say("I will wait.")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Build.", "auto");
    let jobs = client.watch("watch_jobs", json!({"thread": thread}));
    feed.ends("done");
    jobs.latest(|jobs| jobs["monitors"][0]["pattern"] == "^error");

    desk.repo.write("one", "");
    assert_eq!(seen(&feed.runs_end(2)), ["error: first\nerror: second"]);
    let told = desk.model.requests().pop().unwrap().user_texts().join("\n");
    assert!(
        told.contains("orders and approves nothing")
            && told.ends_with("<monitored>\nerror: first\nerror: second\n</monitored>"),
        "{told}"
    );
    desk.repo.write("two", "");
    assert_eq!(seen(&feed.runs_end(3))[1], "[The job has exited with code 4.]");
    jobs.latest(|jobs| jobs["monitors"] == json!([]));
    assert_eq!(desk.model.requests().len(), 5);
}

#[test]
fn a_websocket_message_from_the_threads_own_server_wakes_it() {
    let monitor = |url: &str| call("Monitor", json!({"url": url, "pattern": "paid"}));
    let monitors = [
        "ws://localhost:3001/socket",
        "ws://localhost:3000/help",
        "http://localhost:3000/",
        "ws://localhost:3000/socket",
    ]
    .map(monitor);
    let desk = Desk::with_shop(open_shop().into_iter().chain(monitors));
    let client = Client::open(&desk);
    let (_, feed) = client.start("Watch.", "auto");
    feed.ends("done");
    let results = desk.model.requests().pop().unwrap().results();
    assert_each_says(
        &results[2..],
        &["no job of this thread listens on port 3001", "200", "starts with ws://", "Monitor 1 is set"],
    );
    desk.repo.write("orders.new", "order 1 is open\norder 1 is paid\n");
    std::fs::rename(desk.repo.path("orders.new"), desk.repo.path("orders.txt")).unwrap();
    assert_eq!(seen(&feed.runs_end(2)), ["order 1 is paid"]);
}

#[test]
fn a_thread_that_the_user_has_stopped_is_not_woken_and_hears_of_it_later() {
    let hold = Hold::new();
    let desk = Desk::new([job(BUILD), call("Monitor", json!({"job": 1})), say("I will").hang(&hold)]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Build.", "auto");
    let jobs = client.watch("watch_jobs", json!({"thread": thread}));
    until("the reply", || hold.is_reached());
    jobs.latest(|jobs| jobs["monitors"][0].is_object());
    client.call("stop_thread", json!({"thread": thread}));
    feed.runs_end(1);
    client.send(&thread, "true", json!({"kind": "shell"}));
    feed.runs_end(2);
    desk.repo.write("one", "").write("two", "");
    jobs.latest(|jobs| jobs["monitors"] == json!([]));
    assert_eq!(desk.model.requests().len(), 3);
    client.send(&thread, "How did it go?", json!({}));
    assert_eq!(seen(&feed.runs_end(3)), ["[The job has exited with code 4.]"]);
}

#[test]
fn a_monitor_that_is_turned_off_or_whose_job_is_stopped_wakes_nobody() {
    let monitor = || call("Monitor", json!({"job": 1, "pattern": "never"}));
    let desk = Desk::new([job("sleep 60"), monitor(), call("Monitor", json!({"job": 1})), say("I will wait.")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Build.", "auto");
    feed.ends("done");
    let jobs = client.watch("watch_jobs", json!({"thread": thread}));
    client.call("stop_monitor", json!({"thread": thread, "monitor": 1}));
    assert_eq!(client.refusal("stop_monitor", json!({"thread": thread, "monitor": 1})), "notFound");
    jobs.latest(|jobs| jobs["monitors"][0]["number"] == 2);
    client.call("stop_job", json!({"thread": thread, "job": 1}));
    jobs.latest(|jobs| jobs["monitors"] == json!([]));
    client.send(&thread, "Anything?", json!({}));
    assert!(seen(&feed.runs_end(2)).is_empty());
}
