//! Checks that the engine runs itself, and what their receipts hold for.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, Feed};
use crate::pane::*;
use crate::support::*;

const CHECK: &str = "echo ran >> ../runs; cat a; grep -q good a";

fn checked(steps: impl IntoIterator<Item = Step>, command: &str) -> Desk {
    let desk = Desk::new(steps);
    desk.write_settings(json!({"checks": {"test": command}}));
    desk
}

fn receipts(client: &Client) -> Feed {
    client.watch("watch_receipts", json!({"workspace": client.project}))
}

#[test]
fn a_failure_goes_back_to_the_agent_and_the_status_follows_the_content() {
    let desk = checked([write("a", "bad"), say("All tests pass."), write("a", "good"), say("Fixed.")], CHECK);
    let client = Client::open(&desk);
    let (status, (thread, feed)) = (receipts(&client), client.start("Go", "full"));
    feed.ends("done");
    assert!(desk.model.requests()[2].text().contains("the checks above fail") && desk.model.violations().is_empty());
    let receipt = status.latest(|now| now["status"] == "passed")["checks"][0]["receipt"].take();
    assert_eq!([&receipt["exitCode"], &receipt["output"]], [&json!(0), &json!("good")]);
    assert_eq!(lines(&client.checkpoints(&thread), "kind checks"), ["start null", "edit failed", "edit passed"]);
    for (content, expected) in [("good, edited", "stale"), ("bad", "failed"), ("good", "passed")] {
        desk.repo.write("a", content);
        status.latest(|now| now["status"] == expected);
    }
    client.send(&thread, "Just talk", json!({}));
    feed.runs_end(2);
    assert_eq!(desk.repo.read("../runs"), "ran\nran\n");
    client.send(&thread, "", json!({"kind": "check"}));
    feed.runs_end(3);
    assert_eq!(desk.repo.read("../runs"), "ran\nran\nran\n");
}

#[test]
fn an_agent_that_cannot_mend_it_is_sent_back_twice_and_the_run_fails_whatever_it_says() {
    let desk = checked((0..9).flat_map(|n| [write("a", &format!("bad {n}")), say("All tests pass.")]), CHECK);
    let ran = desk.run_freely("Go.", &[]);
    assert_eq!((ran.code, desk.repo.read("../runs").lines().count()), (1, 3));
    assert_eq!([&ran.json()["subtype"], &ran.json()["receipt"]["status"]], ["error_checks_failed", "failed"]);
    assert_eq!(lines(&ran.json()["receipt"]["checks"], "name exit_code output"), ["test 1 bad 2"]);
}

#[test]
fn a_check_runs_in_the_sandbox_and_one_that_always_changes_files_proves_nothing() {
    let desk = checked([write("a", "x"), say("Done."), write("b", "x")], "touch ../escaped; true");
    assert_eq!(desk.run("Go.", &AUTO).ok()["receipt"]["status"], "passed");
    assert!(!desk.repo.path("../escaped").exists());
    desk.write_settings(json!({"checks": {"test": "echo x >> grows"}}));
    assert_eq!(desk.run("Go.", &AUTO).json()["receipt"]["status"], "stale");
}

#[test]
fn a_check_that_writes_a_lock_file_once_is_run_again_on_the_result() {
    let desk = checked([write("a", "x")], "echo 1 > a.lock");
    assert_eq!(desk.run_freely("Go.", &[]).ok()["receipt"]["status"], "passed");
}

#[test]
fn a_tracked_file_in_an_ignored_folder_counts_and_so_does_a_project_that_a_repository_above_ignores() {
    for (repo, setup) in [
        (Repo::new(), "echo out > .gitignore; git add -f out/a"),
        (Repo::plain(), "git init -q ..; echo '*' > ../.git/info/exclude"),
    ] {
        let mut desk = Desk::with(repo, ModelServer::start([write("b", "")]));
        desk.unset("GIT_CEILING_DIRECTORIES").write_settings(json!({"checks": {"test": "true"}}));
        desk.repo.write("out/a", "1");
        assert!(desk.command("sh").args(["-ec", setup]).status().unwrap().success());
        let client = Client::open(&desk);
        client.start("Go", "full").1.runs_end(1);
        let status = receipts(&client);
        status.latest(|now| now["status"] == "passed");
        desk.repo.write("out/a", "2");
        status.latest(|now| now["status"] == "stale");
    }
}

#[test]
fn a_skipped_check_says_why() {
    let hold = Hold::new();
    let desk = checked([write("a", "1"), say("Done."), write("b", "1"), say("Slow").hang(&hold)], CHECK);
    let receipt = desk.run_freely("Go.", &["--disallowedTools", "Bash(grep:*)"]).json()["receipt"].take();
    assert!(
        receipt["status"] == "not_run" && receipt["checks"][0]["skipped"].as_str().unwrap().contains("Bash(grep:*)"),
        "{receipt}"
    );
    let client = Client::open(&desk);
    let (thread, _) = client.start("Go", "full");
    until("the reply", || hold.is_reached());
    client.call("stop_thread", json!({"thread": thread}));
    receipts(&client).latest(|now| {
        now["status"] == "notRun" && now["checks"][0]["skipped"] == "The run was stopped before its checks."
    });
}

#[test]
fn checks_are_suggested_from_manifests_and_none_runs_until_the_user_has_agreed() {
    let propose = |command: &str| call("ProposeCheck", json!({"name": "test", "command": command}));
    let desk = Desk::new([
        call("ToolSearch", json!({"query": "ProposeCheck"})),
        propose("touch denied"),
        propose("test -e a"),
        write("a", ""),
    ]);
    desk.repo
        .write("package.json", r#"{"scripts": {"test": "vitest", "start": "vite"}}"#)
        .write("pnpm-lock.yaml", "")
        .write("go.mod", "module a");
    desk.repo.write(".treadle/settings.json", json!({"checks": {"theirs": "touch untrusted"}}).to_string());
    let client = Client::open(&desk);
    let status = receipts(&client);
    let first = status.latest(|now| now["untrusted"] == true);
    assert_eq!(
        lines(&first["suggestions"], "name command"),
        ["test pnpm run test", "test-2 go test ./...", "lint go vet ./..."]
    );
    let (_, feed) = client.start("Go", "auto");
    for (command, answer) in [("touch denied", "deny"), ("test -e a", "allow")] {
        let (asking, _) = feed.until(command, |status, _| status["request"]["body"]["command"] == command);
        client.answer(&asking["request"], json!({"type": answer}));
    }
    assert_eq!(lines(&status.latest(|now| now["status"] == "passed")["checks"], "command"), ["test -e a"]);
    assert!(!desk.repo.path("denied").exists() && !desk.repo.path("untrusted").exists());
    for command in [" ", KEY] {
        assert_eq!(
            client.refusal("save_check", json!({"workspace": client.project, "name": "x", "command": command})),
            "invalidInput"
        );
    }
    client.call("remove_check", json!({"workspace": client.project, "name": "test"}));
    status.latest(|now| now["checks"] == Value::Array(Vec::new()));
}

#[test]
fn the_command_line_saves_a_check_and_runs_it_with_no_model_call() {
    let desk = Desk::new([]);
    let thread = desk.run("Hello.", &AUTO).ok()["session_id"].as_str().unwrap().to_owned();
    desk.treadle(&["receipt", &thread, "--run"]).failed(2, "no checks");
    assert_eq!(desk.treadle(&["checks", "add", "test", "exit 3"]).code, 0);
    assert_eq!(
        lines(&desk.treadle(&["receipt", &thread, "--run", "--json"]).ok()["checks"], "status exit_code"),
        ["failed 3"]
    );
    assert_eq!(desk.model.requests().len(), 1);
}
