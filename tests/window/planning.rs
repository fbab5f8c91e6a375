//! From a plan to merged work, and the team, a goal, findings and notes.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn a_plan_is_revised_approved_and_merged_as_a_batch() {
    let mut desk = Desk::with_lines();
    let mut plan = plan_of(&[plan_item("heron", &[]), plan_item("crane", &["heron"])]);
    let other = json!({"title": "All at once", "tradeoffs": ["Hard to review"], "items": [plan_item("flock", &[])]});
    plan["directions"].as_array_mut().unwrap().push(other);
    let cards = json!([{"summary": "Add the stork", "direction": 1, "put": [plan_item("stork", &[])]}]);
    desk.cast([
        (
            "<task>\n/plan",
            vec![call("SubmitPlan", plan), call("ProposePlanEdits", json!({"revision": 1, "cards": cards}))],
        ),
        ("Carry out the approved plan's item \"heron", vec![write("heron.txt", "heron")]),
        ("Carry out the approved plan's item \"crane", vec![write("crane.txt", "crane")]),
        ("Carry out the approved plan's item \"stork", vec![write("stork.txt", "stork")]),
    ]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.send("/plan Add the birds");
    window.press("Open plan");
    window.shows("Hard to review");
    window.inspect("plan");
    window.press("Ask for changes");
    window.type_into("What should change?", "A stork too.\n");
    window.shows("Add the stork");
    window.inspect("cards");
    window.press("Apply: Add the stork");
    window.shows("Revision 2");
    window.press("Approve…");
    window.press("A batch of worktree agents");
    window.shows("test -s stork.txt");
    window.inspect("approve");
    window.press("Approve and start");
    window.shows("All 3 items are completed and merged.");
    window.shows("3 of 3 completed");
    window.inspect("batch");
    assert_eq!(
        ["heron", "crane", "stork"].map(|bird| desk.repo.read(format!("{bird}.txt"))),
        ["heron", "crane", "stork"]
    );
    assert_eq!(desk.repo.git(&["rev-list", "--count", "HEAD"]), "4");
}

#[test]
fn a_team_a_review_a_goal_and_notes_are_followed_in_the_window() {
    let mut desk = Desk::with_lines();
    let task = json!({"kind": "feature", "description": "Change the line", "prompt": "Change it.", "files": ["a.txt"]});
    let others = vec![
        call("Dispatch", task),
        bash(&rewrite(20, "faulty twenty")),
        call("TeamBoard", json!({"name": "Notes", "text": "# Done"})),
        hand_off("done", &rewrite(20, "faulty twenty")),
        call("Remember", json!({"text": "Line twenty is delicate."})),
        say("It is changed."),
        bash("sed -i s/faulty/mended/ a.txt"),
        say("Mended."),
        call("Script", json!({"code": "return (await tools.Read({file_path: 'a.txt'})).includes('mended')"})),
    ];
    desk.model.push(reviewers(json!([finding(20, "high", "The line is wrong")]), others));
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let window = Window::on_project(&mut desk);
    window.send("/team Change a line");
    window.shows("It is changed.");
    window.click("//*[@role='tab'][starts-with(normalize-space(.), 'Plan')]");
    window.has("[aria-label='Hand-off of Change the line']");
    window.inspect("team");
    window.press("End team");
    window.shows("The agent works alone again.");

    window.click("//*[@role='tab'][starts-with(normalize-space(.), 'Review')]");
    window.press("Deep review");
    window.click("//*[@role='menuitem'][starts-with(normalize-space(.), 'Review for bugs')]");
    window.shows("Findings: 1 validated");
    window.has("[aria-label='Finding: The line is wrong']");
    window.inspect("findings");
    window.press("Fix: The line is wrong");
    window.shows("Mended.");
    let transcript = window.script("return document.querySelector('.transcript').textContent").to_string();
    assert!(transcript.contains("severity: high") && !transcript.contains("<findings>"), "{transcript}");
    until("the fix to be verified", || desk.requests_of("Someone claims").len() == 4);

    desk.model.push_side([say(r#"{"verdict": "met", "reason": "The line is mended."}"#)]);
    window.send("/goal the line is mended");
    window.shows("The goal is met: The line is mended.");
    window.inspect("goal");
    window.press("Settings");
    window.press("Memory");
    window.type_into("New note", "Herons first.");
    window.press("Add note");
    window.shows("In the prompt");
    window.inspect("memory");
    assert!(desk.treadle(&["memory", "list"]).done().contains("Herons first."));
}
