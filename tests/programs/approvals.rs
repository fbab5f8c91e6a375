//! How long an approval lasts, and what it is bound to.

use std::path::PathBuf;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, Feed};
use crate::support::*;

/// The request after this one.
fn next(feed: &Feed, last: &Value) -> Value {
    feed.until("another request", |status, _| status["request"].is_object() && status["request"]["id"] != last["id"]).0
        ["request"]
        .clone()
}

fn deciders(client: &Client) -> Vec<Value> {
    let page = client.call("list_approvals", json!({"project": client.project}));
    page["approvals"].as_array().unwrap().iter().rev().map(|entry| entry["by"]["type"].clone()).collect()
}

#[test]
fn an_approval_for_a_thread_holds_there_alone_and_for_its_count() {
    let desk = Desk::new([
        bash("touch a"),
        bash("touch b"),
        say("Done."),
        bash("touch c"),
        say("Done."),
        bash("touch d"),
        bash("touch e"),
    ]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    let request = feed.request("command");
    assert_eq!((&request["rules"], &request["body"]["confinement"]), (&json!(["Bash(touch:*)"]), &json!("sandboxed")));
    for unfit in [json!({"uses": 0}), json!({"minutes": 9_000_000}), json!({"registries": true})] {
        let mut answer = json!({"type": "remember", "scope": "thread"});
        answer.as_object_mut().unwrap().extend(unfit.as_object().unwrap().clone());
        assert_eq!(
            client.refusal("answer_request", json!({"request": request["id"], "answer": answer})),
            "invalidInput"
        );
    }
    client.answer(&request, json!({"type": "remember", "scope": "thread", "uses": 2}));
    feed.ends("done");
    assert_eq!(
        client.refusal("answer_request", json!({"request": request["id"], "answer": {"type": "allow"}})),
        "stale"
    );

    let (_, other) = client.start("Go.", "ask");
    client.answer(&other.request("command"), json!({"type": "deny"}));
    other.ends("done");
    client.send(&thread, "More.", json!({}));
    assert_eq!(next(&feed, &request)["body"]["command"], "touch e");
    assert_eq!(["b", "c", "d", "e"].map(|name| desk.repo.path(name).exists()), [true, false, true, false]);
    assert_eq!(deciders(&client), ["user", "rule", "user", "rule"]);
}

#[test]
fn an_approval_for_the_project_holds_in_other_hosts_until_its_time_is_up() {
    let desk = Desk::new([
        write("src/a", "x"),
        say("Done."),
        write("src/b", "x"),
        write("c", "x"),
        say("Done."),
        write("src/d", "x"),
    ]);
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    client.answer(&feed.request("edit"), json!({"type": "remember", "scope": "project", "minutes": 60}));
    feed.ends("done");
    desk.run("Go.", &[]).ok();
    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    db.execute("UPDATE grants SET expires_at = expires_at - 3600000", []).unwrap();
    desk.run("Go.", &[]).ok();
    assert_eq!(["src/b", "c", "src/d"].map(|name| desk.repo.path(name).exists()), [true, false, false]);
}

#[test]
fn reads_outside_ask_one_at_a_time_and_a_saved_answer_covers_the_next() {
    let desk = Desk::new([together([read("../notes/a"), read("../notes/b"), read("inside")])]);
    desk.repo.write("../notes/a", "one").write("../notes/b", "two").write("inside", "three");
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "auto");
    let request = feed.request("read");
    assert_eq!((&request["reason"]["type"], &request["rules"]), (&json!("outside"), &json!(["Read(~/notes/**)"])));
    client.answer(&request, json!({"type": "remember", "scope": "thread"}));
    feed.ends("done");
    assert_each_says(&desk.model.requests().pop().unwrap().results(), &["one", "two", "three"]);
}

#[test]
fn a_request_that_times_out_is_told_apart_from_a_denial() {
    let desk = Desk::new([bash("touch a")]);
    desk.write_settings(json!({"permissions": {"requestTimeoutSeconds": 1}}));
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "ask");
    assert_eq!(feed.ends("done")[1]["status"], "unanswered");
    assert!(desk.model.last_result().starts_with("Unanswered") && !desk.repo.path("a").exists());
    assert_eq!(deciders(&client), ["timeout"]);
}

#[test]
fn an_answer_that_comes_too_late_allows_nothing_even_if_no_run_saw_the_time_pass() {
    let desk = Desk::new([bash("touch a")]);
    desk.write_settings(json!({"permissions": {"requestTimeoutSeconds": 600}}));
    let (thread, request) = {
        let client = Client::open(&desk);
        let (thread, feed) = client.start("Go.", "ask");
        (thread, feed.request("command"))
    };
    rusqlite::Connection::open(desk.data().join("treadle.db"))
        .unwrap()
        .execute("UPDATE requests SET expires_at = 1", [])
        .unwrap();
    let client = Client::open(&desk);
    assert_eq!(
        client.refusal("answer_request", json!({"request": request["id"], "answer": {"type": "allow"}})),
        "stale"
    );
    assert_eq!(client.watch("watch_thread", json!({"thread": thread})).ends("done")[1]["status"], "unanswered");
    assert!(!desk.repo.path("a").exists());
}

#[test]
fn a_destructive_git_command_says_what_would_be_lost_and_asks_again_if_that_grows() {
    let desk = Desk::new([bash("git reset --hard")]);
    desk.repo.write("a", "old").write("b", "old").commit("Start").write("a", "new");
    executable(&desk.repo, ".git/hooks/reference-transaction", "touch ../hook-ran");
    desk.write_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "auto");
    let first = feed.request("command");
    assert_eq!((&first["reason"]["losses"][0]["items"], &first["rules"]), (&json!(["a"]), &json!([])));
    desk.repo.write("b", "new");
    client.answer(&first, json!({"type": "allow"}));
    let second = next(&feed, &first);
    assert_eq!(second["reason"]["losses"][0]["items"], json!(["a", "b"]));
    client.answer(&second, json!({"type": "allow"}));
    feed.ends("done");
    assert!(desk.repo.read("b") == "old" && !desk.repo.path("../hook-ran").exists(), "{}", desk.model.last_result());
}

#[test]
fn leaving_the_sandbox_always_needs_a_person_and_the_settings_can_forbid_it() {
    let leave = |name: &str| call("Bash", json!({"command": format!("touch ../{name}"), "unsandboxed": true}));
    let desk = Desk::new([leave("a"), leave("b")]);
    desk.write_settings(json!({"permissions": {"allow": ["Bash"]}}));
    let client = Client::open(&desk);
    let (_, feed) = client.start("Go.", "auto");
    let first = feed.request("command");
    assert_eq!(
        json!([first["reason"]["type"], first["body"]["confinement"], first["rules"]]),
        json!(["leavesSandbox", "unsandboxed", []])
    );
    client.answer(&first, json!({"type": "allow"}));
    let second = next(&feed, &first);
    client.call("set_safety", json!({"type": "unsandboxedCommands", "on": false}));
    client.answer(&second, json!({"type": "allow"}));
    feed.ends("done");
    assert!(
        desk.repo.path("../a").exists()
            && !desk.repo.path("../b").exists()
            && desk.model.last_result().contains("forbid")
    );
}

#[test]
fn full_mode_needs_a_confirmation_and_lapses_with_the_process() {
    let desk = Desk::new([]);
    let thread = {
        let client = Client::open(&desk);
        let unconfirmed = json!({"project": client.project, "text": "Go.", "model": MODEL, "mode": "full"});
        assert_eq!(client.refusal("start_thread", unconfirmed), "forbidden");
        let (thread, feed) = client.start("Go.", "auto");
        assert_eq!(client.refusal("set_mode", json!({"thread": thread, "mode": "full"})), "forbidden");
        client.call("set_mode", json!({"thread": thread, "mode": "full", "confirmed": true}));
        feed.until("Full mode", |status, _| status["mode"] == "full");
        thread
    };
    let client = Client::open(&desk);
    assert_eq!(client.watch("watch_thread", json!({"thread": thread})).latest(|_| true)["status"]["mode"], "ask");
}

#[test]
fn a_folder_is_added_and_removed_in_the_middle_of_a_run() {
    let (added, removed) = (Hold::new(), Hold::new());
    let touch = |name: &str| bash(&format!("touch ../lib/{name}"));
    let desk = Desk::new([touch("a"), touch("b").hang(&added), write("../lib/c", "x"), touch("d").hang(&removed)]);
    desk.repo.write("../lib/readme", "");
    let folder: PathBuf = desk.repo.home().join("lib");
    let client = Client::picking(&desk, Some(folder));
    let (thread, feed) = client.start("Go.", "auto");
    until("the second reply", || added.is_reached());
    assert_eq!(client.call("add_folder", json!({"thread": thread})), true);
    added.release();
    until("the last call", || removed.is_reached());
    let (status, _) = feed.until("the folder", |status, _| status["folders"][0]["name"] == "lib");
    client.call("remove_folder", json!({"thread": thread, "folder": status["folders"][0]["id"]}));
    removed.release();
    feed.ends("done");
    assert_eq!(
        ["a", "b", "c", "d"].map(|name| desk.repo.path("../lib").join(name).exists()),
        [false, true, true, false]
    );
    assert!(desk.model.requests()[2].text().contains("count as part of the workspace"));
}

#[test]
fn a_reset_names_the_commits_and_the_untracked_files_in_its_way_and_one_that_could_not_work_is_not_asked_about() {
    let desk = Desk::new([bash("git reset --hard && make"), bash("git reset --hard HEAD~1")]);
    desk.repo.write("notes", "old").commit("Start").git(&["rm", "--quiet", "notes"]);
    desk.repo.commit("Remove").write("notes", "mine");
    let client = Client::open(&desk);
    let losses = client.start("Go.", "auto").1.request("command")["reason"]["losses"].clone();
    assert_eq!(losses[1], json!({"kind": "untrackedFiles", "items": ["notes"], "more": 0}));
    assert!(
        losses[2]["items"][0].as_str().unwrap().ends_with(" Remove") && desk.model.last_result().contains("by itself")
    );
}
