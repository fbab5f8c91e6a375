//! Compaction, side questions and the fallback chain.

use serde_json::json;
use treadle_testkit::*;

use crate::client::{Client, kinds};
use crate::support::*;

const TASK: &str = "Rename the loader, and never touch vendor/.";

fn work(steps: u32) -> impl Iterator<Item = Step> {
    (1..=steps).map(|n| bash(&format!("seq {n}000 {n}999")))
}

fn too_long() -> Step {
    fail(400, "invalid_request_error", "prompt is too long: 205000 tokens > 200000 maximum")
}

fn overloaded() -> Step {
    fail(529, "overloaded_error", "Overloaded").header("retry-after-ms", "1")
}

#[test]
fn near_the_limit_it_compacts_and_keeps_the_words_the_rules_and_the_plan() {
    let plan = call("TodoWrite", json!({"todos": [{"content": "Rename in src/", "status": "in_progress"}]}));
    let desk =
        Desk::new([say("Noted."), plan].into_iter().chain(work(5)).chain([bash("echo newest").usage(170_000, 10)]));
    desk.repo.write("AGENTS.md", "Use tabs.");
    desk.run("Always answer in French.", &[]).ok();
    desk.run_freely(TASK, &["--continue"]).ok();
    let [.., before, after] = &desk.model.requests()[..] else { panic!() };
    assert!(after.text().len() < before.text().len() && after.history().len() == 1);
    assert_eq!((after.system(), &after.body["tools"]), (before.system(), &before.body["tools"]));
    for kept in [TASK, "Always answer in French.", "Use tabs.", "Rename in src/", SIDE_ANSWER, "echo newest"] {
        assert!(after.text().contains(kept), "{kept}");
    }
    desk.run("More.", &["--continue"]).ok();
    assert_eq!(desk.model.requests().pop().unwrap().user_texts()[0], after.user_texts()[0], "the log gives the same");
}

#[test]
fn what_is_too_large_to_summarise_is_pruned_and_summarised_in_parts() {
    let desk = Desk::new(work(8).chain([too_long()]));
    let choosy = respond(|request| if request.text().len() > 9000 { too_long() } else { say("So far.") });
    desk.model.push_side(vec![choosy; 20]);
    desk.run_freely(TASK, &[]).ok();
    let parts: Vec<_> =
        desk.model.side_requests().iter().map(Request::text).filter(|text| text.len() <= 9000).collect();
    assert!(parts.len() > 2 && parts[1].contains("So far."));
    assert!((1..=8).all(|n| parts.concat().contains(&format!("{n}999"))) && !parts.concat().contains("1500"));
}

#[test]
fn a_failed_compaction_leaves_history_intact() {
    let desk = Desk::new(work(4).chain([too_long()]));
    desk.model.push_side([fail(400, "invalid_request_error", "No summaries today")]);
    desk.run_freely(TASK, &[]).failed(1, "No summaries today");
    desk.run("Again.", &["--continue"]).ok();
    assert_eq!(desk.model.requests().pop().unwrap().results(), desk.model.requests()[4].results());
}

#[test]
fn a_message_too_large_for_the_model_does_not_wedge_its_thread() {
    let choosy =
        respond(|request| if request.user_texts().concat().len() > 20_000 { too_long() } else { say("Fits.") });
    let desk = Desk::new(vec![choosy; 20]);
    desk.run(&"a long log line\n".repeat(6000), &[]).failed(1, "too long");
    assert!(desk.model.side_requests().is_empty(), "no summary could have helped");
    assert_eq!(desk.run("Never mind that.", &["--continue"]).ok()["result"], "Fits.");
}

#[test]
fn compacting_a_finished_thread_does_not_restart_it_and_files_must_be_read_again() {
    let desk = Desk::new([read("a")].into_iter().chain(work(4)));
    desk.repo.write("a", "mine\n");
    let client = Client::open(&desk);
    let (thread, feed) = client.start(TASK, "full");
    feed.ends("done");
    client.send(&thread, "the numbers", json!({"kind": "compact"}));
    let items = feed.runs_end(2);
    let [.., compacted, _] = &items[..] else { panic!() };
    assert!(
        compacted["summary"] == SIDE_ANSWER && compacted["tokensAfter"].as_u64() < compacted["tokensBefore"].as_u64()
    );
    assert!(desk.model.requests().len() == 6 && desk.model.side_requests()[0].text().contains("the numbers"));
    desk.model.push([write("a", "blind")]);
    client.send(&thread, "Next.", json!({}));
    feed.runs_end(3);
    assert!(
        desk.model.requests()[6].text().contains("You have finished that request") && desk.repo.read("a") == "mine\n"
    );
}

#[test]
fn a_short_thread_is_not_compacted_and_a_long_one_is_from_the_command_line() {
    let desk = Desk::new([say("Hi.")].into_iter().chain(work(4)));
    let thread = desk.run("Hello.", &[]).ok()["session_id"].as_str().unwrap().to_owned();
    desk.treadle(&["threads", "compact", &thread]).failed(2, "too little");
    desk.run_freely(TASK, &["--continue"]).ok();
    desk.treadle(&["threads", "compact", &thread]).failed(0, "is compacted");
    assert_eq!(desk.treadle(&["threads", "recap", &thread]).out, "Done.\n");
    assert!(desk.model.requests().pop().unwrap().results().is_empty());
}

#[test]
fn a_side_question_extends_the_cached_request_during_a_run_and_leaves_no_trace() {
    let hold = Hold::new();
    let desk = Desk::new([bash("echo heron"), say("Working. ").hang(&hold), say("A heron."), bash("touch ran")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "full");
    until("the second request", || hold.is_reached());
    let ask = || {
        client
            .watch("ask_aside", json!({"thread": thread, "question": "Which bird?"}))
            .latest(|aside| aside["done"] == true)
    };
    assert_eq!(ask()["text"], "A heron.");
    let requests = desk.model.requests();
    assert_eq!((requests[2].system(), requests[2].results()), (requests[1].system(), requests[1].results()));
    assert!(ask()["text"] == SIDE_ANSWER && !desk.repo.path("ran").exists(), "a call in a side answer is not run");
    hold.release();
    assert_eq!(kinds(&feed.ends("done")), ["user", "tool", "assistant", "runEnded"]);
    client.send(&thread, "More.", json!({}));
    feed.runs_end(2);
    assert!(!desk.model.requests().pop().unwrap().text().contains("Which bird?"));
}

#[test]
fn only_overload_moves_a_thread_down_the_chain_and_it_stays_there() {
    let by_model = respond(|request| if request.body["model"] == "third" { say("Through.") } else { overloaded() });
    let desk = Desk::new(
        [fail(500, "api_error", "Oops").header("x-should-retry", "false")].into_iter().chain(vec![by_model; 9]),
    );
    desk.write_settings(json!({"fallbackModels": ["anthropic/second", "nobody/at-all", "compatible/third"]}));
    desk.run("Go.", &[]).failed(1, "Oops");
    let client = Client::open(&desk);
    let thread = desk.threads()[0]["id"].clone();
    let feed = client.watch("watch_thread", json!({"thread": thread}));
    client.call("resume_thread", json!({"thread": thread}));
    assert_eq!(kinds(&feed.ends("done"))[2..], ["fellBack", "fellBack", "assistant", "runEnded"]);
    client.send(&thread, "More.", json!({}));
    feed.runs_end(3);
    let models: Vec<_> =
        desk.model.requests().iter().map(|request| request.body["model"].as_str().unwrap()[..1].to_owned()).collect();
    assert_eq!(models.concat(), "ccccssstt");
}

#[test]
fn with_no_usable_fallback_the_overload_is_sat_out() {
    let desk = Desk::new(vec![overloaded(); 6]);
    desk.write_settings(json!({"fallbackModels": ["nobody/at-all"]}));
    assert_eq!(desk.run("Go.", &[]).ok()["result"], "Done.");
}

#[test]
fn a_request_that_still_fits_goes_ahead_without_a_whole_summary() {
    for summary in [say(""), say("The user wanted to fi").length(), fail(400, "invalid_request_error", "No")] {
        let desk = Desk::new(work(4).chain([bash("true").usage(170_000, 10)]));
        desk.model.push_side([summary]);
        desk.run_freely(TASK, &[]).ok();
        assert_eq!((desk.model.side_requests().len(), desk.model.requests()[5].results().len()), (1, 5));
    }
}

#[test]
fn a_compaction_follows_the_fallback_chain_and_is_not_bought_for_a_step_that_cannot_follow() {
    let near = || work(4).chain([bash("true").usage(170_000, 10)]);
    let desk = Desk::new(near().chain(near()));
    desk.run_freely(TASK, &["--max-turns", "5"]).failed(3, "error_max_turns");
    assert!(desk.model.side_requests().is_empty());
    desk.model.push_side(vec![overloaded(); 3]);
    desk.run_freely(TASK, &["--fallback-model", "anthropic/second"]).ok();
    assert!(desk.model.requests().pop().unwrap().text().contains(SIDE_ANSWER));
}

#[test]
fn trying_a_failed_compaction_again_compacts_and_does_not_set_the_agent_going() {
    let desk = Desk::new(work(4));
    desk.model.push_side([fail(400, "invalid_request_error", "No")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start(TASK, "full");
    feed.ends("done");
    client.send(&thread, "the numbers", json!({"kind": "compact"}));
    feed.ends("failed");
    client.call("resume_thread", json!({"thread": thread}));
    assert!(kinds(&feed.runs_end(3)).ends_with(&["compacted", "runEnded"]) && desk.model.requests().len() == 5);
    client.send(&thread, "true", json!({"kind": "shell"}));
    feed.runs_end(4);
    assert_eq!(client.refusal("resume_thread", json!({"thread": thread})), "invalidInput");
}
