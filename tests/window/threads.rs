//! Living with threads.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn threads_run_side_by_side_and_can_be_answered_stopped_renamed_and_archived() {
    let options = json!([{"label": "Replace them", "description": "Use the built-in ones"}, {"label": "Stay", "description": "Wait for releases"}]);
    let question = json!({"questions": [{"question": "Two plugins have no release yet. What should I do?", "header": "Plugins", "options": options}]});
    let mut desk =
        Desk::new([bash(STUBBORN), call("AskUserQuestion", question), bash("touch ran"), say("Left alone.")]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("Serve it");
    window.press("Allow once");
    let stubborn = stubborn_child(&desk.repo);

    window.press("New thread");
    window.shows("What should we do in my project?");
    window.send("Migrate");
    window.press("Stay");
    window.inspect("question");
    window.press("Answer");
    window.type_into("Reason for denying", "Not on a Friday");
    window.press("Deny");
    window.shows("Left alone.");
    let results = desk.model.requests().pop().unwrap().results();
    assert!(
        results[0].contains("[\"Stay\"]") && results[1].contains("Not on a Friday") && !desk.repo.path("ran").exists()
    );

    assert!(is_alive(stubborn));
    window.press("Serve it");
    window.shows("started");
    window.press("Stop");
    window.shows("Stopped after");
    assert!(!is_alive(stubborn));

    window.press("Actions for thread Serve it");
    window.press("Rename");
    window.type_into("Thread title", &format!("Dev server{ENTER}"));
    window.waiting("the new title", || desk.threads()[1]["title"] == "Dev server");
    window.press("Actions for thread Dev server");
    window.press("Archive");
    window.waiting("the archiving", || desk.threads().as_array().unwrap().len() == 1);
}

#[test]
fn a_headless_thread_streams_into_the_open_window() {
    let hold = Hold::new();
    let mut desk = Desk::new([say("Three herons so far. ").hang(&hold)]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.shows("my project");
    let child = desk.start("Count the herons", &[]);
    window.press("Count the herons");
    window.shows("Three herons so far.");
    hold.release();
    window.shows("Finished in");
    Ran::from(child.wait_with_output().unwrap()).ok();
}

#[test]
fn a_failed_run_can_be_tried_again_and_an_approval_waits_through_a_restart() {
    let mut desk = Desk::new([fail(400, "invalid_request_error", "Not today"), bash("touch ran"), say("It ran.")]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("Go.");
    window.shows("Not today");
    window.press("Try again");
    window.shows("Run this command?");
    window.quit();
    let window = Window::open(&desk, None);
    window.shows("Run this command?");
    window.inspect("after-restart");
    window.press("Allow once");
    window.shows("It ran.");
    assert!(desk.repo.path("ran").exists());
}
