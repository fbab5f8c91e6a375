//! Budgets and the ledger. The scripted model costs $3 and $15 for a million tokens in and out.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, kinds};
use crate::support::*;

/// Each costs 30 cents and a little, and leaves a mark if it is run.
fn dear_steps() -> impl Iterator<Item = Step> {
    (0..10).map(|n| bash(&format!("printf {n} >> marks")).usage(100_000, 10))
}

fn used_today(desk: &Desk, measure: &str) -> f64 {
    desk.treadle(&["usage", "--json"]).ok()["day"][measure]["used"].as_f64().unwrap()
}

#[test]
fn a_request_that_cannot_be_paid_for_is_not_sent() {
    let desk = Desk::new(dear_steps());
    let ran = desk.run_freely("Go.", &["--max-budget-usd", "0.75"]);
    ran.failed(3, "The run's budget is $0.75, with $0.6003 used");
    assert_eq!(
        (&ran.json()["subtype"], &ran.json()["total_cost_usd"]),
        (&json!("error_max_budget_usd"), &json!(0.6003))
    );
    assert_eq!((desk.model.requests().len(), desk.repo.read("marks")), (2, "01".into()));
}

#[test]
fn near_the_limit_the_output_allowance_is_what_is_left() {
    let desk = Desk::new([bash("true").usage(100_000, 0)]);
    desk.run_freely("Go.", &["--max-tokens", "205000"]).ok();
    let limits: Vec<_> =
        desk.model.requests().iter().map(|request| request.body["max_tokens"].as_u64().unwrap()).collect();
    assert!(limits[0] == 64_000 && (4900..5000).contains(&limits[1]), "{limits:?}");
}

#[test]
fn a_reply_that_goes_over_is_not_executed_and_the_thread_goes_on_later() {
    let desk = Desk::new(dear_steps().take(1));
    desk.run_freely("Go.", &["--max-budget-usd", "0.1"]).failed(3, "used up");
    assert!(!desk.repo.path("marks").exists());
    desk.run("Again.", &["--continue"]).ok();
    assert!(desk.model.last_result().contains("was not run"));
}

#[test]
fn turns_and_time_end_a_run_with_their_own_subtypes() {
    let desk = Desk::new(dear_steps().take(2).chain([bash(STUBBORN)]));
    desk.run_freely("Go.", &["--max-turns", "2"]).failed(3, "error_max_turns");
    assert_eq!((desk.model.requests().len(), desk.repo.read("marks")), (2, "01".into()));
    desk.run_freely("Go.", &["--max-minutes", "0.05"]).failed(3, "error_max_minutes");
    assert!(!is_alive(desk.repo.read("pid").trim().parse().unwrap()) && used_today(&desk, "minutes") >= 0.05);
}

#[test]
fn a_dollar_cap_without_a_price_refuses_to_start() {
    let desk = Desk::new([]);
    desk.run("Go.", &["--model", "compatible/mine", "--max-budget-usd", "1"]).failed(2, "price of compatible/mine");
    desk.run("Go.", &["--fallback-model", "compatible/mine", "--max-budget-usd", "1"]).failed(2, "is not known");
    for amount in ["-1", "NaN", "inf", "1,5", ""] {
        desk.run("Go.", &[&format!("--max-budget-usd={amount}")]).failed(2, "must be a number");
    }
    assert!(desk.threads() == json!([]) && desk.model.requests().is_empty());
    assert!(desk.run("Go.", &["--model", "compatible/mine", "--max-tokens", "90000"]).ok()["total_cost_usd"].is_null());
}

#[test]
fn processes_that_share_a_days_budget_cannot_overspend_it_together() {
    // Each reply uses all the output that it is allowed.
    let greedy = respond(|request| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        bash("date +%N").usage(1000, request.body["max_tokens"].as_u64().unwrap())
    });
    let desk = Desk::new(vec![greedy; 100]);
    desk.write_settings(json!({"budgets": {"day": {"usd": 5}}}));
    let runs: Vec<_> = (0..6).map(|_| desk.start("Go.", &FULL)).collect();
    for run in runs {
        Ran::from(run.wait_with_output().unwrap()).failed(3, "Today's budget");
    }
    let used = used_today(&desk, "usd");
    assert!((4.7..=5.0).contains(&used), "{used}");
}

#[test]
fn a_reply_that_breaks_off_is_paid_for_and_counts_against_its_retry() {
    let desk = Desk::new([bash("true").usage(100_000, 0), say("Half").cut(), say("Half").cut(), say("Whole.")]);
    desk.run_freely("Go.", &["--max-budget-usd", "1"]).failed(3, "error_max_budget_usd");
    assert!(desk.model.requests().len() == 3 && (0.9..1.0).contains(&used_today(&desk, "usd")));
}

#[test]
fn a_thread_that_its_budget_stopped_goes_on_once_that_is_raised() {
    let desk = Desk::new(dear_steps().take(2));
    let client = Client::open(&desk);
    let limit = |thread: &Value, limit: u64| {
        client.call("set_budget", json!({"thread": thread, "scope": "thread", "measure": "money", "limit": limit}))
    };
    limit(&Value::Null, 500_000);
    let (thread, feed) = client.start("Go.", "full");
    let ending = feed.ends("stopped").pop().unwrap();
    assert_eq!((&ending["reason"], &ending["budget"]["used"]), (&json!("overBudget"), &json!(300_150)));
    assert_eq!((&feed.thread().0["costMicros"], &feed.thread().0["contextPercent"]), (&json!(300_150), &json!(51)));
    limit(&thread, 2_000_000);
    client.call("resume_thread", json!({"thread": thread}));
    assert_eq!(kinds(&feed.ends("done")), ["user", "tool", "runEnded", "tool", "assistant", "runEnded"]);
    let money = client.call("spending", json!({"thread": thread}))["budgets"][4].clone();
    assert_eq!(
        (&money["limit"], &money["usualLimit"], &money["used"]),
        (&json!(2_000_000), &json!(500_000), &json!(600_900))
    );
}

#[test]
fn waiting_for_a_person_uses_no_time() {
    let desk = Desk::new([bash("touch a")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    let request = feed.request("command");
    let began = std::time::Instant::now();
    std::thread::sleep(std::time::Duration::from_secs(2));
    let waited = began.elapsed().as_millis() as u64;
    client.answer(&request, json!({"type": "allow"}));
    let lasted = feed.ends("done").pop().unwrap()["durationMs"].as_u64().unwrap();
    let counted = client.call("spending", json!({"thread": thread}))["budgets"][7]["used"].as_u64().unwrap();
    assert!(counted + waited / 2 < lasted, "{counted} of {lasted}");
}

#[test]
fn titles_and_side_questions_are_in_the_ledger_and_under_its_limits() {
    let desk = Desk::new([]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start(&"Paint the long fence. ".repeat(9), "ask");
    feed.ends("done");
    client.watch("ask_aside", json!({"thread": thread})).latest(|aside| aside["done"] == true);
    until("three calls of 120 tokens", || used_today(&desk, "tokens") == 360.0);
    client.call("set_budget", json!({"thread": thread, "scope": "day", "measure": "tokens", "limit": 400}));
    let aside = client.watch("ask_aside", json!({"thread": thread})).latest(|aside| aside["done"] == true);
    assert_eq!((&aside["error"]["code"], used_today(&desk, "turns")), (&json!("overBudget"), 1.0));
}

#[test]
fn under_a_budget_every_request_carries_the_limit_that_was_held() {
    let desk = Desk::new([]);
    desk.run("Go.", &["--model", "openai/gpt-5", "--max-budget-usd", "0.7"]).ok();
    assert!(desk.model.requests()[0].body["max_output_tokens"].as_u64().unwrap() <= 70_000);
}

#[test]
fn retries_under_a_budget_still_end() {
    let desk = Desk::new(vec![fail(500, "api_error", "Oops").header("retry-after-ms", "1"); 20]);
    desk.run("Go.", &["--max-budget-usd", "5"]).failed(1, "Oops");
    assert_eq!((desk.model.requests().len(), used_today(&desk, "usd")), (6, 0.0));
}

#[test]
fn a_wait_for_anothers_hold_is_shown_and_ends_when_that_process_dies() {
    let hold = Hold::new();
    let desk = Desk::new([say("Thinking. ").hang(&hold)]);
    desk.write_settings(json!({"budgets": {"day": {"usd": 0.5}}}));
    let mut first = desk.start("Go.", &[]);
    until("the request", || hold.is_reached());
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    feed.until("the wait", |status, _| status["retry"]["reason"].as_str().is_some_and(|why| why.contains("budget")));
    first.kill().unwrap();
    first.wait().unwrap();
    feed.ends("done");
    assert!(used_today(&desk, "tokens") > 1000.0, "the killed call's prompt is entered");
}

#[test]
fn the_arguments_of_a_call_that_breaks_off_are_paid_for() {
    for model in [MODEL, "openai/gpt-5", "compatible/mine"] {
        let desk = Desk::new([write("big", &"a line of it\n".repeat(9000)).cut()]);
        desk.run("Go.", &["--model", model]).ok();
        assert!(used_today(&desk, "tokens") > 15_000.0, "{model}");
    }
}
