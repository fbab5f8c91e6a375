use super::*;

const HERON: &str = "Carry out the approved plan's item \"heron\"";
const CRANE: &str = "Carry out the approved plan's item \"crane\"";
const STORK: &str = "Carry out the approved plan's item \"stork\"";

#[test]
fn a_batch_lands_items_in_the_order_of_their_dependencies_and_goes_on_where_one_failed() {
    let (desk, [heron, crane]) = (Desk::with_lines(), two_items());
    let mut failing = vec![say("It is done."); 3];
    failing.push(write("heron.txt", "heron"));
    desk.cast([
        ("Go.", vec![submit(&[heron, crane, plan_item("stork", &[])])]),
        (HERON, failing),
        (CRANE, vec![bash("cp heron.txt crane.txt")]),
        (STORK, vec![write("stork.txt", "stork")]),
    ]);
    let client = Client::open(&desk);
    let (thread, feed, plans) = client.planned();
    client.approve(&thread, 1, "auto", "batch");
    let end = last(&feed.runs_end(2), "runEnded");
    assert!(
        end["reason"] == "blocked" && end["error"]["message"].as_str().unwrap().contains("crane: It waits for heron"),
        "{end}"
    );
    let first = plans.items_are(&["failing", "pending", "completed"]);
    assert!(
        desk.requests_of(CRANE).is_empty()
            && desk.repo.read("stork.txt") == "stork"
            && !desk.repo.path("heron.txt").exists()
    );

    client.call("resume_thread", json!({"thread": thread}));
    assert_eq!(last(&feed.runs_end(3), "concluded")["text"], "All 3 items are completed and merged.");
    let items = plans.items_are(&["completed"; 3]);
    assert!(items[0]["worker"]["id"] == first[0]["worker"]["id"] && lines(&items, "merge") == ["merged"; 3]);
    assert_eq!(
        desk.repo.git(&["log", "--format=%s"]).lines().collect::<Vec<_>>(),
        ["Write crane", "Write heron", "Write stork", "Start"]
    );
    assert_eq!(desk.repo.read("crane.txt"), "heron");
}

#[test]
fn a_batch_needs_an_approved_plan_of_at_most_thirty_items_and_a_stop_reaches_its_agents() {
    let (desk, hold) = (Desk::with_lines(), Hold::new());
    desk.run("/batch", &AUTO).failed(1, "needs an approved plan");
    let many: Vec<_> = (0..31).map(|nth| plan_item(&format!("bird-{nth}"), &[])).collect();
    desk.cast([("Go.", vec![submit(&many)]), (HERON, vec![say("Thinking").hang(&hold)])]);
    let thread = desk.run("Go.", &PLAN).thread();
    desk.treadle(&["plan", "approve", &thread, "1", "--by", "batch"]).failed(2, "1 to 30 open items");

    desk.treadle_with_input(&["plan", "import", &thread, "-"], plan_of(&two_items()).to_string().as_bytes()).done();
    desk.treadle(&["plan", "approve", &thread, "2", "--by", "batch"]).done();
    until("its agent to work", || hold.is_reached());
    desk.treadle(&["stop", &thread]).done();
    assert_eq!(desk.treadle(&["agents", "--json"]).ok(), json!([]));
}

#[test]
fn items_that_break_each_other_are_found_and_mended_also_from_a_worktree() {
    let (desk, [mut heron, crane]) = (Desk::with_lines(), two_items());
    heron["checks"] = json!(["test -s heron.txt"]);
    desk.cast([
        ("Go.", vec![submit(&[heron, crane])]),
        (HERON, vec![write("heron.txt", "a"), say("Done."), write("heron.txt", "again")]),
        (CRANE, vec![bash("mv heron.txt crane.txt")]),
    ]);
    let thread = desk.run("Go.", &["--permission-mode", "plan", "--worktree", "own"]).thread();
    desk.treadle(&["plan", "approve", &thread, "1", "--by", "batch", "--permission-mode", "auto"]).done();
    desk.agent(&thread, "stopped");
    assert!(desk.treadle(&["plan", "status", &thread]).done().contains("failing      heron"));
    desk.run("/batch", &["--resume", &thread, "--permission-mode", "auto"]).ok();
    assert_eq!(desk.repo.read("heron.txt"), "again");
}
