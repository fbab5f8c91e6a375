//! The Agents view: starting many, the board, the inbox and notifications.

use serde_json::{Value, json};
use treadle_testkit::{Hold, call, say, until};

use crate::client::Client;
use crate::support::*;

fn starting(client: &Client, tasks: &[&str], models: &[&str], mode: &str) -> Value {
    json!({"project": client.project, "tasks": tasks, "models": models, "mode": mode, "worktree": {"withChanges": false}})
}

fn agent<'a>(board: &'a Value, title: &str) -> &'a Value {
    board["agents"].as_array().unwrap().iter().find(|agent| agent["row"]["title"] == title).unwrap_or(&Value::Null)
}

#[test]
fn the_board_has_each_agents_progress_changes_checks_conflicts_and_cost() {
    let (desk, hold) = (Desk::with_lines(), Hold::new());
    desk.write_settings(json!({"checks": {"test": "! grep -q two a.txt"}}));
    let todos = json!({"todos": [{"content": "a", "status": "completed"}, {"content": "b", "status": "pending"}]});
    desk.cast([
        ("One", vec![bash(&rewrite(2, "one"))]),
        ("Two", vec![bash(&rewrite(2, "two"))]),
        ("Three", vec![call("TodoWrite", todos), say("Hmm").hang(&hold)]),
        ("Local", vec![write("b.txt", "1\n2\n")]),
    ]);
    let client = Client::open(&desk);
    let board = client.watch("watch_agents", Value::Null);
    assert_eq!(
        client.call("start_agents", starting(&client, &["One", "Two", "Three"], &[MODEL], "auto"))["failures"],
        json!([])
    );
    client.start("Local", "auto");
    let now = board.latest(|board| {
        let [one, two, three, local] = ["One", "Two", "Three", "Local"].map(|title| agent(board, title));
        (one["checks"] == "passed" && two["checks"] == "failed" && two["ended"] == "checksFailed")
            && (one["worktree"]["conflicts"][0]["with"]["title"] == "Two"
                && three["plan"] == json!({"done": 1, "total": 2}))
            && local["changes"] == json!({"files": 1, "added": 2, "removed": 0})
    });
    let (one, three) = (agent(&now, "One"), agent(&now, "Three"));
    assert_eq!(
        (&one["changes"], &one["row"]["branch"]),
        (&json!({"files": 1, "added": 1, "removed": 1}), &json!("treadle/one"))
    );
    assert!(
        one["costMicros"].as_u64().unwrap() > 0 && three["row"]["state"] == "working" && three["checks"] == "notRun"
    );
}

#[test]
fn a_start_that_cannot_work_is_refused_whole() {
    let desk = Desk::with_lines();
    let client = Client::open(&desk);
    let mut in_checkout = starting(&client, &["A"], &[MODEL, "openai/gpt-5"], "ask");
    in_checkout["worktree"] = Value::Null;
    let inputs = [
        (starting(&client, &["A"; 33], &[MODEL], "ask"), "invalidInput"),
        (starting(&client, &["A", " "], &[MODEL], "ask"), "invalidInput"),
        (starting(&client, &["A"], &[MODEL, "nobody/x"], "ask"), "noModel"),
        (starting(&client, &["A"], &[MODEL], "full"), "forbidden"),
        (in_checkout, "invalidInput"),
    ];
    inputs.into_iter().for_each(|(input, code)| assert_eq!(client.refusal("start_agents", input), code));
    assert_eq!((desk.threads(), desk.data().join("worktrees").exists()), (json!([]), false));
}

#[test]
fn attempts_do_not_conflict_and_keeping_one_archives_the_others_with_their_work() {
    let (desk, hold) = (Desk::with_lines(), Hold::new());
    desk.model.push(vec![
        treadle_testkit::respond({
            let hold = hold.clone();
            move |request| match (request.results().len(), request.model().starts_with("gpt")) {
                (0, _) => bash(&rewrite(2, &request.model())),
                (_, true) => say("Still").hang(&hold),
                _ => say("Done."),
            }
        });
        4
    ]);
    let client = Client::open(&desk);
    let threads =
        client.call("start_agents", starting(&client, &["Try"], &[MODEL, "openai/gpt-5"], "auto"))["threads"].clone();
    let board = client.watch("watch_agents", Value::Null);
    let agents = board.latest(|board| board["agents"].as_array().unwrap().iter().all(|agent| agent["changes"]["files"] == 1))["agents"].clone();
    assert!(agents[0]["contest"].is_string() && agents[0]["contest"] == agents[1]["contest"]);
    assert_eq!(desk.treadle(&["conflicts", "--json"]).ok(), json!([]));
    until("the slower attempt", || hold.is_reached());
    client.call("keep_attempt", json!({"thread": threads[0]}));
    board.latest(|board| {
        board["agents"].as_array().unwrap().len() == 1 && board["agents"][0]["row"]["id"] == threads[0]
    });
    client.call("archive_thread", json!({"thread": threads[1], "archived": false}));
    desk.treadle(&["apply", threads[1].as_str().unwrap()]).done();
    assert!(desk.repo.read("a.txt").contains("gpt-5"));
}

#[test]
fn every_request_is_in_the_inbox_and_notifies_unless_it_is_in_view() {
    let (desk, hold) = (Desk::with_lines(), Hold::new());
    desk.cast([("Seen", vec![bash("touch a").hang(&hold)]), ("Unseen", vec![question("Colour?")])]);
    let client = Client::picking(&desk, Some(desk.repo.root().into()));
    let (board, alerts) = (client.watch("watch_agents", Value::Null), || client.alerts.lock().unwrap().clone());
    let (seen, feed) = client.start("Seen", "ask");
    client.call("set_in_view", json!({"thread": seen, "inbox": false}));
    hold.release();
    feed.request("command");
    let unseen = desk.run("Unseen", &["--bg"]).thread();
    let inbox = board.latest(|board| board["inbox"].as_array().unwrap().len() == 2)["inbox"].clone();
    assert_eq!((&inbox[0]["row"]["id"], &inbox[1]["request"]["body"]["type"]), (&seen, &json!("questions")));
    until("a notification", || !alerts().is_empty());
    client.answer(&inbox[0]["request"], json!({"type": "allow"}));
    feed.ends("done");
    client.answer(&inbox[1]["request"], json!({"type": "choices", "choices": [{"options": [0]}]}));
    until("another", || alerts().len() > 1);
    let said: Vec<_> = alerts()
        .iter()
        .map(|alert| format!("{} {} {}", alert.title, alert.body, alert.thread.as_ref().unwrap()))
        .collect();
    assert_eq!(said, [format!("Unseen Needs you. {unseen}"), format!("Unseen Finished. {unseen}")]);
}
