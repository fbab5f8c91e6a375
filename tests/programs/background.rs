//! Detached workers, steering them from other processes, and the limits that all runs share.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use treadle_testkit::{Hold, fail, respond, say, until};

use crate::client::Client;
use crate::support::*;
use crate::terminal::Terminal;

fn detached(desk: &Desk, task: &str, flags: &[&str]) -> String {
    desk.run(task, &[&["--bg"], flags].concat()).thread()
}

fn request(desk: &Desk, thread: &str, kind: &str) -> String {
    let mut found = Value::Null;
    until(kind, || {
        found = desk.agent(thread, "needs_input")["requests"][0].clone();
        found["kind"] == kind
    });
    found["id"].as_str().unwrap().into()
}

fn hosts(desk: &Desk) -> usize {
    desk.data().join("hosts").read_dir().unwrap().count()
}

#[test]
fn a_detached_worker_is_answered_from_other_processes_and_then_exits() {
    let desk = Desk::new([bash("touch one"), write("two", ""), question("Colour?"), say("Finished.")]);
    let thread = detached(&desk, "Go.", &[]);
    let first = request(&desk, &thread, "command");
    assert!(desk.treadle(&["agents"]).done().contains(&format!("{first}  command: touch one")));
    desk.treadle(&["answer", &first, "1"]).failed(2, "no question");
    desk.treadle(&["approve", &first]).done();
    desk.treadle(&["deny", &request(&desk, &thread, "edit"), "Not that one"]).done();
    desk.treadle(&["approve", &first]).failed(1, "not open any more");
    let asked = request(&desk, &thread, "question");
    desk.treadle(&["approve", &asked]).failed(2, "needs an option");
    desk.treadle(&["answer", &asked, "1", "2"]).failed(2, "an answer for each");
    desk.treadle(&["answer", &asked, "2"]).done();
    let log = desk.treadle(&["logs", &thread, "--follow"]);
    assert!(
        log.done().ends_with(
            "> Go.\n\n· Run touch one (exit 0)\n· Edit two (denied)\nFinished.\n[The run ended: completed.]\n"
        ),
        "{}",
        log.out
    );
    assert_each_says(&desk.model.requests()[3].results(), &["Exit code 0", "Not that one", "Blue"]);
    until("the worker to exit", || hosts(&desk) == 0);
    assert_eq!(desk.treadle(&["agents", "--json"]).ok(), json!([]));
}

#[test]
fn a_worker_reports_why_it_cannot_start_and_takes_its_task_from_standard_input() {
    let mut desk = Desk::new([]);
    let thread =
        desk.treadle_with_input(&["-p", "-", "--bg", "--model", MODEL], b"From a pipe").done().trim().to_owned();
    assert_eq!(desk.agent(&thread, "done")["title"], "From a pipe");
    desk.unset("ANTHROPIC_API_KEY").run("Go.", &["--bg"]).failed(2, "error_usage");
}

#[test]
fn a_message_reaches_a_run_in_another_process_or_starts_one_that_outlives_the_call() {
    let (first, second) = (Hold::new(), Hold::new());
    let mut desk = Desk::new([say("One.").hang(&first), say("Two."), say("Three").hang(&second)]);
    let thread = detached(&desk, "Go.", &[]);
    until("the first reply", || first.is_reached());
    desk.unset("ANTHROPIC_API_KEY").treadle(&["send", &thread, "--also this"]).done();
    first.release();
    desk.agent(&thread, "done");
    assert!(desk.model.requests()[1].text().contains("--also this"));
    desk.treadle(&["send", &thread, "More."]).failed(2, "key");
    desk.set("ANTHROPIC_API_KEY", KEY).treadle(&["send", &thread, "More."]).done();
    until("the next run", || second.is_reached());
    desk.treadle(&["stop", &thread]).done();
    assert_eq!(desk.threads()[0]["state"], "stopped");
    desk.treadle(&["stop", "none"]).failed(2, "thread");
}

#[test]
fn attach_answers_requests_and_sends_what_is_typed() {
    let desk = Desk::new([bash("touch one"), say("First done."), say("Second done.")]);
    let thread = detached(&desk, "Go.", &[]);
    let mut terminal = Terminal::start(&desk, &["attach", &thread]);
    terminal.answer("Type y to allow it once", "y");
    terminal.answer("[The run ended", "And another thing");
    terminal.answer("Second done.", "\x04");
    terminal.finish();
    assert!(desk.repo.path("one").exists() && desk.model.requests()[2].text().contains("And another thing"));
}

#[test]
fn runs_past_the_limit_wait_in_order_whichever_process_has_them() {
    let (desk, hold) = (Desk::new([]), Hold::new());
    desk.write_settings(json!({"maxRuns": 1}));
    desk.cast([("First", vec![say("Busy").hang(&hold)])]);
    let first = detached(&desk, "First", &[]);
    until("the first run", || hold.is_reached());
    let client = Client::open(&desk);
    let queued = |task| {
        let (thread, feed) = client.start(task, "ask");
        feed.until("its place in line", |status, _| status["row"]["activity"]["kind"] == "queued");
        (thread, feed)
    };
    let ((second, stopped), (_, third), fourth) = (queued("Second"), queued("Third"), detached(&desk, "Fourth", &[]));
    client.call("stop_thread", json!({"thread": second}));
    stopped.ends("stopped");
    assert_eq!(desk.model.requests().len(), 1);
    desk.treadle(&["stop", &first]).done();
    third.ends("done");
    desk.agent(&fourth, "done");
    let tasks: Vec<_> = desk.model.requests().iter().map(|request| request.user_texts()[0].clone()).collect();
    assert_eq!(tasks, ["First", "Third", "Fourth"]);
}

#[test]
fn raising_the_limit_lets_waiting_runs_go_at_once() {
    let hold = Hold::new();
    let desk = Desk::new([say("Busy").hang(&hold)]);
    let client = Client::open(&desk);
    assert_eq!(client.refusal("set_max_runs", json!({"limit": 0})), "invalidInput");
    client.call("set_max_runs", json!({"limit": 1}));
    client.start("First", "ask");
    until("the first run", || hold.is_reached());
    let (_, second) = client.start("Second", "ask");
    second.until("its place in line", |status, _| status["row"]["activity"]["kind"] == "queued");
    client.call("set_max_runs", json!({"limit": 2}));
    second.ends("done");
}

#[test]
fn one_runs_rate_limit_holds_back_that_providers_others_alone() {
    let (desk, times) = (Desk::new([]), std::sync::Arc::new(std::sync::Mutex::new(Vec::new())));
    let noting = |step: treadle_testkit::Step| {
        let times = times.clone();
        respond(move |_| {
            times.lock().unwrap().push(Instant::now());
            step.clone()
        })
    };
    let limited = fail(429, "rate_limit_error", "Slow down").header("retry-after", "4");
    desk.cast([("Limited", vec![noting(limited)]), ("Same", vec![noting(say("Done."))])]);
    let client = Client::open(&desk);
    client.start("Limited", "ask").1.until("the wait", |status, _| !status["retry"].is_null());
    let same = desk.start("Same", &[]);
    desk.run("Other", &["--model", "openai/gpt-5"]).ok();
    Ran::from(same.wait_with_output().unwrap()).ok();
    let times = times.lock().unwrap();
    assert!(times[1] - times[0] >= Duration::from_secs(4));
    assert_eq!(desk.model.requests()[1].user_texts()[0], "Other");
}
