//! Conflicts, the merge queue, updating and applying.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};
use treadle_testkit::until;

use crate::client::Client;
use crate::support::*;

fn conflicts(desk: &Desk) -> Value {
    desk.treadle(&["conflicts", "--json"]).ok()
}

fn subjects(desk: &Desk) -> String {
    desk.repo.git(&["log", "--topo-order", "--format=%s", "main"])
}

/// Queues the thread from the window, and waits for the merge to reach this state.
fn merge(client: &Client, thread: &str, state: &str) -> Value {
    let id = client.call("merge_thread", json!({"thread": thread, "squash": true}));
    let find = |board: &Value| {
        board["queues"][0]["merges"]
            .as_array()?
            .iter()
            .find(|merge| merge["id"] == id && merge["state"] == state)
            .cloned()
    };
    find(&client.watch("watch_agents", Value::Null).latest(|board| find(board).is_some())).unwrap()
}

#[test]
fn only_real_conflicts_are_listed_and_both_agents_are_told() {
    let desk = Desk::with_lines();
    let objects = || desk.repo.git(&["count-objects"]);
    let before = objects();
    let (one, two) = (desk.change("one", &rewrite(2, "one")), desk.change("two", &rewrite(2, "two")));
    let others = [desk.change("far", &rewrite(29, "far")), desk.change("same", &rewrite(29, "far"))];
    assert_eq!(conflicts(&desk), json!([{"threads": [one, two], "with": "thread", "files": ["a.txt"]}]));
    assert_eq!(objects(), before);
    let is_told = |thread: &String| {
        desk.run("Go on.", &["--resume", thread]).ok();
        desk.model.requests().pop().unwrap().text().matches("would conflict with those of the thread").count()
    };
    assert_eq!([&one, &two, &others[0], &one].map(is_told), [1, 1, 0, 1]);
    desk.treadle(&["threads", "archive", &two]).done();
    assert_eq!(conflicts(&desk), json!([]));
}

#[test]
fn the_target_the_checkout_and_its_threads_conflict_too() {
    let desk = Desk::with_lines();
    desk.repo.write("b.txt", "b\n").write("c.txt", "c\n").commit("More");
    let one = desk.change("one", &format!("{}; echo own > b.txt; rm c.txt", rewrite(2, "one")));
    desk.repo
        .write("a.txt", thirty_lines().replace("line 2\n", "landed\n"))
        .commit("Moved on")
        .write("b.txt", "mine\n");
    desk.model.push([bash("echo theirs > c.txt")]);
    let local = desk.run("Local", &AUTO).thread();
    // It starts from the newer commit, and the change that it has from there is not its own.
    desk.change("later", "touch d.txt");
    let expected = json!([
        {"threads": [one], "with": "target", "files": ["a.txt"]},
        {"threads": [one], "with": "checkout", "files": ["b.txt"]},
        {"threads": [one, local], "with": "thread", "files": ["c.txt"]},
    ]);
    assert_eq!(conflicts(&desk), expected);
}

#[test]
fn threads_land_in_order_and_can_go_on_from_there() {
    let desk = Desk::with_lines();
    let (one, two) = (desk.change("one", &rewrite(2, "one")), desk.change("two", "echo b > b.txt"));
    desk.repo.write("mine.txt", "uncommitted");
    desk.treadle(&["merge", &one, "no-such-thread"]).failed(2, "thread");
    assert_eq!(subjects(&desk), "Start");
    assert!(desk.treadle(&["merge", &two, &one]).done().starts_with("Merged “two” as "));
    assert_eq!(
        (subjects(&desk), desk.repo.git(&["status", "--short"])),
        ("one\ntwo\nStart".into(), "?? mine.txt".into())
    );
    assert_eq!(
        (desk.git_in("one", &["status", "--short"]), desk.git_in("one", &["rev-parse", "HEAD"])),
        (String::new(), desk.repo.git(&["rev-parse", "main"]))
    );
    desk.treadle(&["merge", &one]).failed(2, "no changes to merge");
    desk.model.push([bash("sed -i s/^one$/again/ a.txt")]);
    desk.run("More.", &[AUTO[0], AUTO[1], "--resume", &one]).ok();
    desk.treadle(&["merge", &one, "-m", "Say it again"]).done();
    assert!(desk.repo.read("a.txt").contains("again") && subjects(&desk).starts_with("Say it again\n"));
}

#[test]
fn commits_can_be_kept_and_a_target_that_is_not_checked_out_moves_alone() {
    let desk = Desk::with_lines();
    let one = desk.change("one", "echo b > b.txt; echo c > c.txt");
    desk.git_in("one", &["add", "b.txt"]);
    desk.git_in("one", &["commit", "-qm", "Add b"]);
    desk.repo.write("d.txt", "d").commit("Moved on").git(&["switch", "-qc", "other"]);
    desk.treadle(&["merge", &one, "--keep-commits"]).done();
    assert_eq!(subjects(&desk), "Merge branch 'treadle/one'\none\nAdd b\nMoved on\nStart");
    assert!(!desk.repo.path("b.txt").exists() && desk.repo.git(&["status", "--short"]).is_empty());
}

#[test]
fn a_dirty_checkout_is_never_overwritten() {
    let desk = Desk::with_lines();
    desk.repo.write(".git/info/exclude", "");
    for (name, file) in [("tracked", "a.txt"), ("untracked", "new.txt"), ("ignored", "local.txt")] {
        let thread = desk.change(name, &format!("echo theirs >> {file}"));
        desk.repo.write(file, "mine");
        if name == "ignored" {
            desk.git_in(name, &["add", file]);
            desk.repo.write(".git/info/exclude", file);
        }
        desk.treadle(&["merge", &thread]).failed(4, file);
        desk.treadle(&["apply", &thread]).failed(4, file);
        assert_eq!((desk.repo.read(file), subjects(&desk)), ("mine".into(), "Start".into()));
    }
}

#[test]
fn the_checks_run_on_the_combined_tree_in_one_reused_worktree_that_is_set_up() {
    let desk = Desk::with_lines();
    desk.repo
        .write(".gitignore", "tools\nlocal.cfg\n")
        .write(".worktreeinclude", "local.cfg")
        .commit("Ignore")
        .write("local.cfg", "");
    let check = "test -e tools -a -e local.cfg && ! { test -e b.txt -a -e c.txt && echo they clash; }";
    desk.write_settings(json!({"worktreeSetup": "echo ran >> tools", "checks": {"test": check}}));
    let (one, two) = (desk.change("one", "touch b.txt"), desk.change("two", "touch c.txt"));
    let ran = desk.treadle(&["merge", &one, &two]);
    ran.failed(1, "These checks fail: test");
    assert_eq!((subjects(&desk).lines().next(), desk.repo.path("c.txt").exists()), (Some("one"), false));
    assert_eq!(fs::read_to_string(desk.worktree("merge-queue").join("tools")).unwrap(), "ran\nran\n");
    let log = ran.err.split_whitespace().last().unwrap();
    assert!(desk.treadle(&["threads", "export", log]).done().contains("they clash\n"));
    assert_eq!(desk.threads().as_array().unwrap().len(), 2);
}

#[test]
fn nothing_lands_on_checks_that_have_not_really_passed() {
    let desk = Desk::with_lines();
    let one = desk.change("one", "touch b.txt");
    let merge = |settings: Value| desk.treadle(&["merge", &one, "--settings", &settings.to_string()]);
    merge(json!({"checks": {"format": "echo tidy > a.txt"}})).failed(1, "what passed is not what would land");
    merge(json!({"checks": {"test": "true"}, "permissions": {"ask": ["Bash"]}}))
        .failed(1, "The check test did not run");
    merge(json!({"checks": {"test": "true"}, "worktreeSetup": "false"})).failed(1, "setup command failed");
    desk.repo.write(".treadle/settings.json", r#"{"checks": {"test": "false"}}"#);
    desk.treadle(&["merge", &one]).failed(2, "until you trust");
    assert_eq!(subjects(&desk), "Start");
}

/// Makes the merge's check wait for the file `go` in its worktree, and waits until it does.
fn held_merge(desk: &Desk, thread: &str) -> std::process::Child {
    let settings = json!({"checks": {"test": "echo >> waiting; until [ -e go ]; do sleep 0.02; done"}}).to_string();
    desk.repo.write(".git/info/exclude", "go\nwaiting\n");
    let child = desk.command(TREADLE).args(["merge", thread, "--settings", &settings]).spawn().unwrap();
    let is_waiting = |entry: fs::DirEntry| entry.path().join("waiting").exists();
    until("the check", || desk.data().join("worktrees").read_dir().unwrap().flatten().any(is_waiting));
    child
}

#[test]
fn a_target_that_moves_during_the_checks_is_checked_again() {
    let desk = Desk::with_lines();
    let child = held_merge(&desk, &desk.change("one", "touch b.txt"));
    desk.repo.write("c.txt", "c").commit("Meanwhile");
    fs::write(desk.worktree("merge-queue").join("go"), "").unwrap();
    Ran::from(child.wait_with_output().unwrap()).done();
    assert_eq!(subjects(&desk), "one\nMeanwhile\nStart");
    assert_eq!(fs::read_to_string(desk.worktree("merge-queue").join("waiting")).unwrap(), "\n\n");
}

#[test]
fn a_merge_that_is_cancelled_or_killed_changes_nothing_and_frees_the_queue() {
    for how in [Signal::INT, Signal::KILL] {
        let desk = Desk::with_lines();
        let (one, two) = (desk.change("one", "touch b.txt"), desk.change("two", "touch c.txt"));
        let mut first = held_merge(&desk, &one);
        desk.treadle(&["merge", &one]).failed(4, "in the merge queue already");
        desk.treadle(&["threads", "archive", &one]).failed(4, "in the merge queue");
        let behind = desk.command(TREADLE).args(["merge", &two]).spawn().unwrap();
        signal(first.id(), how);
        assert!(!first.wait().unwrap().success());
        Ran::from(behind.wait_with_output().unwrap()).done();
        assert_eq!((subjects(&desk), desk.repo.git(&["status", "--short"])), ("two\nStart".into(), String::new()));
        desk.treadle(&["merge", &one]).done();
    }
}

#[test]
fn a_host_that_is_killed_while_the_files_are_written_leaves_the_target_whole() {
    let desk = Desk::with_lines();
    desk.repo.write(".gitattributes", "*.slow filter=slow").commit("Filter");
    let one = desk.change("one", "echo 1 > 1.txt; echo 2 > 2.slow; echo 3 > 3.txt");
    let (writing, go) = (desk.repo.home().join("writing"), desk.repo.home().join("go"));
    let smudge = format!("touch '{}'; until [ -e '{}' ]; do sleep 0.02; done; cat", writing.display(), go.display());
    desk.repo.git(&["config", "filter.slow.smudge", &smudge]);
    let mut host = session::Service::start(desk.command(TREADLE).args(["merge", &one]));
    until("Git to be halfway", || writing.exists());
    assert!(desk.repo.path("1.txt").exists() && !desk.repo.path("3.txt").exists());
    rustix::process::kill_process_group(rustix::process::Pid::from_child(&host.0), Signal::KILL).unwrap();
    host.0.wait().unwrap();
    fs::write(go, "").unwrap();
    until("Git to finish", || subjects(&desk).starts_with("one"));
    assert_eq!(desk.repo.git(&["status", "--short"]), "");
    desk.repo.git(&["fsck", "--no-dangling"]);
    Client::open(&desk)
        .watch("watch_agents", Value::Null)
        .latest(|board| board["queues"][0]["merges"][0]["state"] == "merged");
}

#[test]
fn a_conflict_goes_back_to_its_thread_and_lands_once_that_has_resolved_it() {
    let desk = Desk::with_lines();
    let (one, two) = (desk.change("one", &rewrite(2, "one")), desk.change("two", &rewrite(2, "two")));
    let client = Client::open(&desk);
    client.call("set_mode", json!({"thread": two, "mode": "auto"}));
    merge(&client, &one, "merged");
    let feed = client.watch("watch_thread", json!({"thread": two}));
    let worktree = feed.until("the offer", |status, _| status["worktree"]["behind"] == 1).0["worktree"].clone();
    assert_eq!(worktree["conflicts"], json!([{"with": {"type": "target"}, "files": ["a.txt"]}]));
    let failed = merge(&client, &two, "conflict");
    assert_eq!(subjects(&desk), "one\nStart");

    client.call("send_back", json!({"merge": failed["id"]}));
    feed.runs_end(2);
    assert!(desk.model.requests().pop().unwrap().text().contains("Resolve the conflict markers"));
    assert!(
        client
            .try_call("merge_thread", json!({"thread": two, "squash": true}))
            .unwrap_err()
            .to_string()
            .contains("conflict markers")
    );
    desk.model.push([bash("sed -i '/^[<=>]\\{7\\}/d' a.txt")]);
    client.send(&json!(two), "Do it.", json!({}));
    feed.runs_end(3);
    merge(&client, &two, "merged");
    assert_eq!(desk.repo.read("a.txt"), thirty_lines().replace("line 2\n", "two\none\n"));
    assert_eq!(desk.git_in("two", &["status", "--short"]), "");
}

#[test]
fn a_failed_check_goes_back_with_the_combined_tree() {
    let desk = Desk::with_lines();
    desk.write_settings(json!({"checks": {"test": "! test -e b.txt -a -e c.txt"}}));
    let two = desk.change("two", "touch c.txt");
    desk.repo.write("b.txt", "").commit("Moved on");
    let client = Client::open(&desk);
    let failed = merge(&client, &two, "checksFailed");
    assert_eq!(client.refusal("send_message", json!({"thread": failed["log"], "text": "Hello"})), "invalidInput");
    client.call("send_back", json!({"merge": failed["id"]}));
    client.watch("watch_thread", json!({"thread": two})).runs_end(2);
    assert!(desk.model.requests().pop().unwrap().text().contains("These checks fail: test"));
    assert_eq!(
        (desk.git_in("two", &["status", "--short"]), desk.worktree("two").join("b.txt").exists()),
        ("?? c.txt".into(), true)
    );
    assert_eq!(client.refusal("send_back", json!({"merge": failed["id"]})), "stale");
}

#[test]
fn a_reviewed_snapshot_is_applied_as_unstaged_changes_and_can_be_undone() {
    let desk = Desk::with_lines();
    desk.repo.write("old.txt", "moves\n".repeat(9)).write("gone.txt", "g").commit("More");
    let one = desk.change(
        "one",
        &format!("{}; mv old.txt new.txt; rm gone.txt; ln -s a.txt link; echo > run; chmod +x run", rewrite(2, "one")),
    );
    let mine = thirty_lines().replace("line 29", "mine");
    desk.repo.write("a.txt", &mine);
    let client = Client::open(&desk);
    let preview = || client.call("preview_merge", json!({"thread": one}))["version"].clone();
    let stale = preview();
    fs::write(desk.worktree("one").join("late.txt"), "").unwrap();
    for command in ["apply_thread", "merge_thread"] {
        let mut input = json!({"thread": one, "version": stale});
        input.as_object_mut().unwrap().extend((command == "merge_thread").then(|| ("squash".into(), json!(true))));
        assert_eq!(client.refusal(command, input), "stale");
    }
    let applied = client.call("apply_thread", json!({"thread": one, "version": preview()}));
    let status = " M a.txt\n D gone.txt\n D old.txt\n?? late.txt\n?? link\n?? new.txt\n?? run";
    assert_eq!(
        (desk.repo.git(&["status", "--short"]), desk.repo.read("link")),
        (status.into(), mine.replace("line 2\n", "one\n"))
    );
    assert!(desk.command("test").args(["-x", "run"]).status().unwrap().success());
    let place = json!({"workspace": client.project, "thread": null});
    let request = json!({"place": place, "target": {"type": "undo", "checkpoint": applied["checkpoint"]}, "files": true, "conversation": false});
    client.call("rewind", json!({"request": request, "version": null, "keep": [], "overwrite": []}));
    assert_eq!((desk.repo.git(&["status", "--short"]), desk.repo.read("a.txt")), (" M a.txt".into(), mine));
}

#[test]
fn work_on_top_of_copied_changes_is_no_conflict_with_them() {
    let desk = Desk::with_lines();
    desk.repo.write("a.txt", thirty_lines().replace("line 2\n", "draft\n"));
    desk.model.push([bash("sed -i s/draft/final/ a.txt")]);
    let one = desk.run("Go.", &[AUTO[0], AUTO[1], "--worktree", "one", "--with-changes"]).thread();
    assert_eq!(conflicts(&desk), json!([]));
    desk.treadle(&["apply", &one]).done();
    assert!(desk.repo.read("a.txt").contains("final"));
}

#[test]
fn a_conflict_with_no_markers_must_be_resolved_too() {
    let desk = Desk::with_lines();
    desk.repo.write("b.bin", "\0start").commit("Add it");
    let one = desk.change("one", "printf '\\0agent' > b.bin; echo more >> a.txt");
    desk.repo.write("b.bin", "\0user").git(&["rm", "-q", "a.txt"]);
    desk.repo.commit("Moved on");
    desk.treadle(&["update", &one]).failed(4, "b.bin");
    for file in ["a.txt", "b.bin"] {
        desk.treadle(&["merge", &one]).failed(1, &format!("{file} has a conflict that is not resolved"));
        desk.git_in("one", &["add", file]);
    }
    desk.treadle(&["merge", &one]).done();
    assert_eq!(desk.repo.read("b.bin"), "\0agent");
}

#[test]
fn a_second_apply_goes_by_what_the_checkout_has_kept_of_the_first() {
    let desk = Desk::with_lines();
    let one = desk.change("one", &format!("{}; touch debug.txt new.txt", rewrite(2, "one")));
    let own = |name: &str| desk.worktree("one").join(name);
    desk.treadle(&["apply", &one]).done();
    fs::remove_file(own("debug.txt")).unwrap();
    fs::write(own("a.txt"), thirty_lines().replace("line 9\n", "nine\n")).unwrap();
    fs::remove_file(desk.repo.path("new.txt")).unwrap();
    desk.treadle(&["apply", &one]).done();
    assert_eq!(desk.repo.git(&["status", "--short"]), " M a.txt\n?? new.txt");
    assert_eq!(desk.repo.read("a.txt"), thirty_lines().replace("line 9\n", "nine\n"));

    desk.repo.write("a.txt", thirty_lines().replace("line 9\n", "mine\n"));
    fs::write(own("more.txt"), "").unwrap();
    desk.treadle(&["apply", &one]).failed(4, "a.txt");
    assert!(!desk.repo.path("more.txt").exists());
}

#[test]
fn what_is_only_staged_outlives_the_merge() {
    let desk = Desk::with_lines();
    let kept = || desk.repo.git(&["for-each-ref", "--format=%(refname)", "refs/treadle/staged"]);
    let (plain, twice) = (desk.change("plain", "echo p > p.txt"), desk.change("twice", "echo first > t.txt"));
    for name in ["plain", "twice"] {
        desk.git_in(name, &["add", "-A"]);
    }
    fs::write(desk.worktree("twice").join("t.txt"), "second\n").unwrap();
    desk.treadle(&["merge", &plain]).done();
    assert_eq!(kept(), "");
    desk.treadle(&["merge", &twice]).done();
    assert_eq!(desk.repo.read("t.txt"), "second\n");
    assert_eq!(desk.repo.git(&["show", &format!("{}:t.txt", kept())]), "first");
}

#[test]
fn a_merge_does_not_land_unchecked_once_the_one_before_it_has_changed_the_checks() {
    let desk = Desk::with_lines();
    let settings = |checks: Value| json!({"checks": checks}).to_string();
    desk.repo.write(".treadle/settings.json", settings(json!({"sound": "sleep 2; test ! -e bad"}))).commit("Check");
    let (one, two) = (desk.change("one", "touch good"), desk.change("two", "touch bad"));
    let more = settings(json!({"sound": "sleep 2; test ! -e bad", "more": "true"}));
    fs::write(desk.worktree("one").join(".treadle/settings.json"), more).unwrap();
    desk.treadle(&["trust", "--yes"]).done();
    let client = Client::open(&desk);
    client.call("merge_thread", json!({"thread": one, "squash": true}));
    assert!(merge(&client, &two, "failed")["error"]["message"].as_str().unwrap().contains("until you trust"));
    assert!(desk.repo.path("good").exists() && !desk.repo.path("bad").exists());
}

#[test]
fn a_thread_that_works_on_during_its_merge_does_not_conflict_with_what_has_landed() {
    let desk = Desk::with_lines();
    let one = desk.change("one", &rewrite(2, "one"));
    let go = desk.repo.home().join("go");
    desk.write_settings(
        json!({"checks": {"held": "case $PWD in *merge-queue*) until [ -e ~/go ]; do sleep 0.05; done; esac"}}),
    );
    let client = Client::open(&desk);
    merge(&client, &one, "checking");
    desk.model.push([bash("sed -i s/^one$/again/ a.txt; sleep 5")]);
    let follow_up = desk.start("More.", &[AUTO[0], AUTO[1], "--resume", &one]);
    until("the edit", || fs::read_to_string(desk.worktree("one").join("a.txt")).is_ok_and(|it| it.contains("again")));
    fs::write(go, "").unwrap();
    Ran::from(follow_up.wait_with_output().unwrap()).ok();
    client.watch("watch_agents", Value::Null).latest(|board| board["queues"][0]["merges"][0]["state"] == "merged");
    assert_eq!(conflicts(&desk), json!([]));
    desk.treadle(&["merge", &one]).done();
    assert_eq!(desk.repo.read("a.txt"), thirty_lines().replace("line 2\n", "again\n"));
}
