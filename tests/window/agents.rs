//! The Agents view, worktrees and subagents.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn three_agents_are_started_answered_from_the_inbox_and_two_are_merged() {
    let mut desk = Desk::with_lines();
    let todos = ["Find the line", "Reword it"].map(|content| json!({"content": content, "status": "completed"}));
    desk.cast([
        ("Reword the greeting", vec![call("TodoWrite", json!({"todos": todos})), bash(&rewrite(2, "hello"))]),
        ("Translate the greeting", vec![bash(&rewrite(2, "hola"))]),
        ("Colour the footer", vec![question("Which colour?"), bash(&rewrite(29, "blue"))]),
    ]);
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"checks": {"length": "test $(wc -l < a.txt) = 30"}}));
    let window = Window::on_project(&mut desk);
    window.press("Agents");
    window.press("Start agents");
    window.type_into("Tasks", "Reword the greeting\nTranslate the greeting\nColour the footer");
    window.inspect("agents-start");
    window.press("Start 3 agents");
    let open_requests = |count: usize| {
        window.waiting("the inbox", || window.script("return document.querySelectorAll('.inbox-card').length") == count)
    };
    open_requests(3);
    window.inspect("agents-inbox");
    // A card takes no answer just after it has appeared or moved.
    let answer = |button| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        window.press(button);
    };
    for left in [2, 1] {
        answer("Allow once");
        open_requests(left);
    }
    answer("Blue");
    answer("Answer");
    window.shows("Run this command?");
    answer("Allow once");
    window.shows("3 ready");
    window.has(".conflicts-button[aria-label^='Conflicts: a.txt, with']");
    assert!(desk.requests_of("Colour")[1].results()[0].contains("Blue"));
    assert_eq!(desk.repo.read("a.txt"), thirty_lines());
    window.inspect("agents-conflict");

    for (task, log) in [("Reword the greeting", 2), ("Colour the footer", 3)] {
        window.press(&format!("Merge {task}"));
        window.has("[role=dialog]");
        window.inspect("agents-merge");
        window.press("Merge");
        window.waiting(task, || desk.repo.git(&["log", "--format=%s"]).lines().count() == log);
    }
    window.shows("Merged as");
    assert_eq!(desk.repo.read("a.txt"), thirty_lines().replace("line 2\n", "hello\n").replace("line 29", "blue"));
    assert_eq!(desk.repo.git(&["status", "--short"]), "");
    window.has(".conflicts-button[aria-label='Conflicts: a.txt, with main']");
    window.inspect("agents-merged");
    assert!(!window.text().contains(&desk.location()));
    window.press("Settings");
    window.has("[role=dialog] [role=tab]");
    window.press("Agents");
    window.shows("Worktrees on disk");
    window.inspect("agents-settings");
}

#[test]
fn a_failed_setup_is_retried_and_a_subagent_is_watched_and_stopped() {
    let mut desk = Desk::with_lines();
    let hold = Hold::new();
    let delegate = json!({"description": "Count the lines", "prompt": "Count", "subagent_type": "Explore"});
    desk.cast([
        ("Tidy", vec![call("Agent", delegate), say("I will count them myself.")]),
        ("Count", vec![read("a.txt"), say("So far I have seen thirty").hang(&hold)]),
    ]);
    let _screen = Screen::start(&mut desk);
    desk.add_settings(
        json!({"worktreeSetup": "test -e tried || { touch tried; echo 'The registry is down'; false; }"}),
    );
    let window = Window::on_project(&mut desk);
    window.press("Works in: Project checkout");
    window.press("New worktree");
    window.has("[aria-label='Base branch: main']");
    window.inspect("worktree-composer");
    window.send("Tidy the list");
    window.shows("Retry setup");
    window.inspect("worktree-setup");
    assert!(desk.model.requests().is_empty());
    window.press("Retry setup");
    until("the subagent's reply", || hold.is_reached());
    window.inspect("subagent-card");
    window.press("Open transcript of Count the lines");
    window.shows("So far I have seen thirty");
    window.inspect("subagent-sheet");
    press_keys(&desk, "Escape");
    window.press("Stop the subagent Count the lines");
    window.shows("I will count them myself.");
    until("the subagent's request to end", || hold.client_left());
    assert!(desk.worktree("tidy-the-list").join("tried").exists() && !desk.repo.path("tried").exists());
}

#[test]
fn one_task_goes_to_two_models_and_one_attempt_is_kept() {
    let mut desk = Desk::with_lines();
    let attempt = respond(|request| match (request.results().is_empty(), request.model().contains("haiku")) {
        (true, true) => bash(&rewrite(2, "hi")),
        (true, false) => bash(&rewrite(2, "Good morning")),
        _ => say("Done.").usage(9000, 100),
    });
    desk.model.push(vec![attempt; 4]);
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}, "checks": {"polite": "grep -q Good a.txt"}}));
    let window = Window::on_project(&mut desk);
    window.press("Agents");
    window.press("Start agents");
    window.press("One task on several models");
    window.type_into("Task", "Greet");
    window.press("Add a model");
    window.replace("Model 2", "anthropic/claude-haiku-4-5");
    window.press("Start 2 agents");
    window.press("Compare attempts at Greet");
    for text in ["Good morning", "Passed", "Ended with failing checks"] {
        window.shows(text);
    }
    window.inspect("agents-compare");
    window.press(&format!("Keep this one: {MODEL}"));
    window.press("Keep and archive the rest");
    window.shows("Kept the attempt");
    let left = desk.threads();
    assert_eq!(left.as_array().unwrap().len(), 1);
    desk.treadle(&["merge", left[0]["id"].as_str().unwrap()]).done();
    assert!(desk.repo.read("a.txt").contains("Good morning"));
}
