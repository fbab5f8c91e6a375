use super::*;

fn verdict(word: &str) -> Step {
    say(format!("Here it is: {}", json!({"verdict": word, "reason": format!("I find it {word}")})))
}

fn judged(desk: &Desk) -> Vec<Request> {
    desk.model.side_requests().into_iter().filter(|request| request.system().contains("You judge")).collect()
}

#[test]
fn a_claim_meets_no_goal_until_the_checks_pass_and_the_judge_agrees() {
    let desk = Desk::with_lines();
    desk.write_settings(json!({"checks": {"test": "test -s b.txt"}}));
    desk.model.push([
        say("The goal is met."),
        write("b.txt", "a crane"),
        say("Met, truly."),
        write("c.txt", "a heron"),
        say("Now."),
    ]);
    desk.model.push_side([verdict("unmet"), say("No idea."), verdict("met")]);
    assert_eq!(desk.run("/goal there is a heron", &AUTO).ok()["result"], "Now.");
    let (asked, sent) = (judged(&desk), last_request(&desk).text());
    assert!(sent.contains("These checks fail: test") && sent.contains("I find it unmet") && asked.len() == 3);
    let evidence = asked[2].user_texts().concat();
    assert!(
        asked[2].tool_names().is_empty()
            && ["there is a heron", "test -s b.txt", "+a heron"].iter().all(|it| evidence.contains(it))
    );
    desk.run("Thanks.", &["--continue"]).ok();
    assert_eq!(judged(&desk).len(), 3);
}

#[test]
fn it_says_whether_it_is_blocked_or_out_of_budget() {
    let desk = Desk::with_lines();
    desk.model.push_side([verdict("blocked")]);
    let blocked = desk.run("/goal it is deployed", &AUTO);
    blocked.failed(3, "The goal is blocked. I find it blocked");
    assert_eq!(blocked.json()["subtype"], "error_blocked");

    desk.write_settings(json!({"checks": {"test": "false"}}));
    desk.run("Go on.", &["--continue", "--permission-mode", "auto"]).failed(3, "no call in 3 rounds");
    desk.run("Go on.", &["--continue", "--permission-mode", "auto", "--max-turns", "1"]).failed(3, "error_max_turns");
    let (client, thread) = (Client::open(&desk), blocked.json()["session_id"].clone());
    let feed = client.watch("watch_thread", json!({"thread": thread}));
    let (status, items) = feed.until("the goal", |status, _| status["goal"]["state"] == "outOfBudget");
    assert!(status["goal"]["condition"] == "it is deployed" && last(&items, "judged")["state"] == "outOfBudget");
    client.call("clear_goal", json!({"thread": thread}));
    desk.run("Go on.", &["--continue"]).ok();
    desk.run("/goal", &[]).failed(1, "A goal has");
}
