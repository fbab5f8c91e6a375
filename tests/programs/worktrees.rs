//! Making worktrees, keeping threads in them, and archiving them.

use std::fs;

use serde_json::{Value, json};
use treadle_testkit::{Repo, say};

use crate::client::Client;
use crate::support::*;

fn in_worktree<'a>(name: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    [&AUTO, &["--worktree", name][..], flags].concat()
}

#[test]
fn a_worktree_starts_from_its_base_with_or_without_uncommitted_changes() {
    let desk = Desk::with_lines();
    desk.repo.git(&["branch", "old"]);
    desk.repo.write("b.txt", "newer").commit("More").write("a.txt", "edited").write("new.txt", "loose");
    for (name, flags) in [("plain", &[][..]), ("copy", &["--with-changes"]), ("older", &["--base", "old"])] {
        desk.run("Go.", &in_worktree(name, flags)).ok();
    }
    assert_eq!(desk.git_in("plain", &["status", "--short", "--branch"]), "## treadle/plain");
    assert_eq!(desk.git_in("copy", &["status", "--short"]), " M a.txt\n?? new.txt");
    assert!(!desk.worktree("older").join("b.txt").exists());
    assert_eq!(desk.repo.git(&["status", "--short"]), " M a.txt\n?? new.txt");
    assert!(desk.model.requests()[2].text().contains(r#"merges it into \"old\""#));
}

#[test]
fn a_worktree_that_cannot_be_made_is_refused_and_leaves_nothing() {
    let desk = Desk::with_lines();
    desk.repo.git(&["branch", "old"]);
    desk.run("Go.", &in_worktree("two words", &[])).failed(2, "cannot be a branch's name");
    desk.run("Go.", &in_worktree("../up", &[])).failed(2, "cannot be a branch's name");
    desk.run("Go.", &in_worktree("a", &["--base", "none"])).failed(1, "There is no branch none");
    desk.run("Go.", &in_worktree("a", &["--base", "old", "--with-changes"]))
        .failed(2, "only with the branch that is checked out");
    assert_eq!((desk.threads(), desk.repo.git(&["branch", "--list", "treadle/*"])), (json!([]), String::new()));
    Desk::with(Repo::plain(), treadle_testkit::ModelServer::start([]))
        .run("Go.", &in_worktree("a", &[]))
        .failed(2, "Git repository");
    Desk::new([]).run("Go.", &in_worktree("a", &[])).failed(1, "no commit yet");
}

#[test]
fn only_the_ignored_files_that_worktreeinclude_names_are_copied() {
    let desk = Desk::with_lines();
    desk.repo
        .write(".gitignore", "*.cfg\nsecrets/\n")
        .write(".worktreeinclude", "\u{FEFF}# mine\r\nlocal.cfg\r\nsecrets/\r\nloose.txt")
        .commit("Ignore");
    desk.repo.write("local.cfg", "1").write("other.cfg", "2").write("secrets/deep/key", "3").write("loose.txt", "4");
    desk.run("Go.", &in_worktree("one", &[])).ok();
    let has = |name| desk.worktree("one").join(name).exists();
    assert_eq!(["local.cfg", "secrets/deep/key", "other.cfg", "loose.txt"].map(has), [true, true, false, false]);
}

#[test]
fn a_path_into_the_checkout_is_refused_with_the_worktrees_own() {
    let desk = Desk::with_lines();
    let there = desk.repo.path("a.txt").to_str().unwrap().to_owned();
    let hidden = format!(
        "cat \"$(printf %s '{}' | base64 -d)\"",
        base64::Engine::encode(&base64::prelude::BASE64_STANDARD, &there)
    );
    desk.model.push([
        write(&there, "x"),
        read(&there),
        bash(&format!("echo x > '{there}'")),
        bash(&hidden),
        bash("git status -sb; git log --oneline"),
    ]);
    let results = desk.results_of(&in_worktree("one", &[]));
    let own = desk.worktree("one").join("a.txt").to_str().unwrap().to_owned();
    assert_each_says(&results, &[&own, &own, &own, "Exit code 1", "## treadle/one"]);
    assert!(results[4].contains("Start") && desk.repo.read("a.txt") == thirty_lines());
}

#[test]
fn a_project_below_its_repositorys_top_works_in_the_same_place() {
    let desk = Desk::with_lines();
    desk.repo.write("app/b.txt", "b\n").commit("App");
    desk.model.push([bash("cat ../a.txt b.txt > c.txt")]);
    let start = ["-p", "Go.", "--model", MODEL, "--output-format", "json"];
    let ran: Ran = desk
        .command(TREADLE)
        .current_dir(desk.repo.path("app"))
        .args(start)
        .args(in_worktree("one", &[]))
        .output()
        .unwrap()
        .into();
    desk.treadle(&["merge", &ran.thread()]).done();
    assert_eq!(desk.repo.read("app/c.txt"), thirty_lines() + "b\n");
}

#[test]
fn the_git_tool_commits_on_the_worktrees_branch() {
    let desk = Desk::with_lines();
    desk.model.push([
        write("b.txt", "b"),
        treadle_testkit::call("Git", json!({"action": "commit", "message": "Add b", "paths": ["b.txt"]})),
    ]);
    desk.run("Go.", &in_worktree("one", &["--allowedTools", "Git"])).ok();
    assert_eq!(desk.repo.git(&["log", "--format=%s", "treadle/one"]), "Add b\nStart", "{}", desk.model.last_result());
    assert_eq!(desk.repo.git(&["log", "--format=%s"]), "Start");
}

/// The project gets `lib` as a submodule, from a repository beside it.
fn with_submodule(desk: &Desk) -> Repo {
    let library = Repo::new();
    library.write("lib.txt", "library\n").commit("Library");
    desk.repo.git(&["config", "--global", "protocol.file.allow", "always"]);
    desk.repo.git(&["submodule", "--quiet", "add", library.root().to_str().unwrap(), "lib"]);
    desk.repo.commit("Use the library");
    library
}

#[test]
fn submodules_are_there_and_their_own_work_is_never_deleted() {
    let desk = Desk::with_lines();
    let _library = with_submodule(&desk);
    let (clean, used) =
        (desk.change("clean", "grep library lib/lib.txt"), desk.change("used", "echo more >> lib/lib.txt"));
    let folder = desk.worktree("clean");
    desk.treadle(&["threads", "archive", &clean]).done();
    assert!(!folder.exists());
    let tagged = desk.change("tagged", "true");
    desk.git_in("tagged", &["-C", "lib", "commit", "-q", "--allow-empty", "-m", "Mine"]);
    desk.git_in("tagged", &["-C", "lib", "tag", "v2"]);
    desk.git_in("tagged", &["commit", "-qam", "Bump"]);
    desk.treadle(&["threads", "archive", &tagged]).failed(0, "submodule lib has work that is nowhere else");
    desk.treadle(&["merge", &used]).failed(1, "submodule lib has work");
    desk.treadle(&["threads", "archive", &used]).failed(0, "submodule lib has work that is nowhere else");
    assert_eq!(fs::read_to_string(desk.worktree("used").join("lib/lib.txt")).unwrap(), "library\nmore\n");
}

#[test]
fn the_setup_runs_in_the_transcript_and_can_be_retried_or_skipped() {
    let desk = Desk::with_lines();
    let client = Client::open(&desk);
    let set = |command: &str| client.call("set_worktree_setup", json!({"project": client.project, "command": command}));
    let start = |task| {
        let thread = client.call("start_thread", json!({"project": client.project, "text": task, "model": MODEL, "mode": "ask", "worktree": {"withChanges": false}}));
        let feed = client.watch("watch_thread", json!({"thread": thread}));
        let items = feed.ends("failed");
        assert_eq!(
            (&items[1]["setup"], &items[1]["call"]["output"], &items[2]["error"]["code"]),
            (&json!(true), &json!("no tools\n"), &json!("setup"))
        );
        (json!({"thread": thread}), feed)
    };
    set("echo no tools; false");
    let ((first, retried), (second, skipped)) = (start("First"), start("Second"));
    assert!(desk.model.requests().is_empty());
    set("echo once >> set-up");
    client.call("resume_thread", first.clone());
    client.call("skip_setup", second);
    [&retried, &skipped].into_iter().for_each(|feed| drop(feed.ends("done")));
    client.send(&first["thread"], "More.", json!({}));
    retried.runs_end(3);
    assert_eq!(fs::read_to_string(desk.worktree("first").join("set-up")).unwrap(), "once\n");
    assert!(!desk.worktree("second").join("set-up").exists());
}

#[test]
fn a_projects_own_setup_waits_for_trust() {
    let desk = Desk::with_lines();
    desk.repo.write(".treadle/settings.json", r#"{"worktreeSetup": "touch set-up"}"#);
    desk.run("Go.", &in_worktree("one", &[])).ok();
    desk.run("Go.", &in_worktree("two", &["--trust"])).ok();
    assert_eq!(["one", "two"].map(|name| desk.worktree(name).join("set-up").exists()), [false, true]);
}

#[test]
fn sixteen_processes_make_worktrees_of_one_name_at_once() {
    let desk = Desk::with_lines();
    let children: Vec<_> = (0..16).map(|_| desk.start("Go.", &in_worktree("same", &[]))).collect();
    children.into_iter().for_each(|child| drop(Ran::from(child.wait_with_output().unwrap()).ok()));
    assert_eq!(desk.repo.git(&["branch", "--list", "treadle/same*"]).lines().count(), 16);
    assert_eq!(desk.treadle(&["worktrees", "--json"]).ok().as_array().unwrap().len(), 16);
}

#[test]
fn a_thread_forks_from_a_checkpoint_into_a_worktree_of_its_own() {
    let desk = Desk::with_lines();
    desk.model.push([bash("echo one > b.txt; rm a.txt"), bash("echo two > b.txt; touch c.txt"), say("Finished.")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Count up", "auto");
    feed.ends("done");
    desk.repo.commit("Later");
    let checkpoint = &desk.treadle(&["checkpoints", "list", thread.as_str().unwrap(), "--json"]).ok()[1]["id"];
    let fork = client.call("fork_checkpoint", json!({"thread": thread, "checkpoint": checkpoint}));
    assert_eq!(desk.git_in("count-up", &["status", "--short"]), " D a.txt\n?? b.txt");
    assert_eq!(fs::read_to_string(desk.worktree("count-up").join("b.txt")).unwrap(), "one\n");
    client.send(&fork, "Go on.", json!({}));
    client.watch("watch_thread", json!({"thread": fork})).ends("done");
    let sent = desk.model.requests().pop().unwrap().text();
    assert!(sent.contains("echo one") && !sent.contains("echo two") && sent.contains("is a Git worktree at"));
    assert_eq!((desk.repo.read("b.txt").as_str(), desk.model.violations()), ("two\n", vec![]));
}

/// Every file, link and mode in the worktree, and what Git says of them.
fn picture(desk: &Desk, name: &str) -> String {
    let script = "git status --short --branch; git log --format=%H; git diff --cached; find . ! -name .git \
        -printf '%p %y %m %l\n' | sort; find . -type f ! -name .git -exec cksum {} + | sort";
    Ran::from(desk.command("sh").args(["-c", script]).current_dir(desk.worktree(name)).output().unwrap()).done().into()
}

#[test]
fn archiving_saves_every_kind_of_work_and_restoring_brings_it_back() {
    let desk = Desk::with_lines();
    desk.repo
        .write(".gitignore", "*.log\nnode_modules\n")
        .write(".gitattributes", "*.txt text\n")
        .write("gone.txt", "g")
        .commit("Ignore");
    let outside = desk.repo.home().join("precious");
    fs::create_dir(&outside).and_then(|()| fs::write(outside.join("file"), "keep")).unwrap();
    let thread =
        desk.change("one", "echo c > committed.txt; mkdir node_modules; touch node_modules/dep; echo l > run.log");
    let folder = desk.worktree("one");
    desk.git_in("one", &["add", "-A"]);
    desk.git_in("one", &["commit", "-qm", "Unpushed"]);
    fs::write(folder.join("a.txt"), "staged\n").unwrap();
    desk.git_in("one", &["add", "a.txt"]);
    fs::write(folder.join("a.txt"), "windows\r\n").and_then(|()| fs::remove_file(folder.join("gone.txt"))).unwrap();
    std::os::unix::fs::symlink(&outside, folder.join("link")).unwrap();
    desk.git_in("one", &["init", "-q", "nested"]);
    let before = picture(&desk, "one");

    desk.treadle(&["threads", "archive", &thread]).done();
    desk.repo.git(&["gc", "--quiet", "--prune=now"]);
    assert!(
        !folder.exists() && outside.join("file").exists() && desk.repo.git(&["worktree", "list"]).lines().count() == 1
    );
    assert_eq!(desk.treadle(&["worktrees", "--json"]).ok()[0]["archived"], true);
    desk.treadle(&["merge", &thread]).failed(2, "Restore its thread");

    desk.treadle(&["threads", "restore", &thread]).done();
    assert_eq!(picture(&desk, "one"), before);
    assert_eq!(desk.repo.git(&["for-each-ref", "refs/treadle"]), "");
}

#[test]
fn archiving_deletes_dependencies_only_while_they_are_as_the_setup_left_them() {
    let desk = Desk::with_lines();
    desk.repo.write(".gitignore", "node_modules\nenv\n").commit("Ignore");
    let setup =
        "mkdir -p node_modules/dep env && sleep 0.1 && touch env/pyvenv.cfg && echo stock > node_modules/dep/index.js";
    desk.write_settings(json!({"worktreeSetup": setup}));
    let patch = "sleep 0.1; touch -r node_modules/dep/index.js /tmp/then; echo fixed > node_modules/dep/index.js; \
        touch -r /tmp/then node_modules/dep/index.js";
    let after_archiving = |name: &str, command: &str| {
        let thread = desk.change(name, command);
        desk.treadle(&["threads", "archive", &thread]).done();
        desk.treadle(&["threads", "restore", &thread]).done();
        let content = || fs::read_to_string(desk.worktree(name).join("node_modules/dep/index.js")).unwrap_or_default();
        let restored = content();
        assert_eq!(desk.worktree(name).join("env").exists(), !restored.is_empty());
        desk.run("Go on.", &[AUTO[0], AUTO[1], "--resume", &thread]).ok();
        [restored, content()]
    };
    assert_eq!(after_archiving("stock", "mkdir node_modules/.vite; echo c > node_modules/.vite/c"), ["", "stock\n"]);
    assert_eq!(after_archiving("patched", patch), ["fixed\n"; 2]);
}

#[test]
fn a_message_restores_a_worktree_even_if_its_branch_has_been_taken_over() {
    let desk = Desk::with_lines();
    let thread = desk.change("one", "echo mine > b.txt");
    desk.treadle(&["threads", "archive", &thread]).done();
    assert_eq!(desk.repo.git(&["branch", "--list", "treadle/*"]), "");
    desk.repo.git(&["switch", "-qc", "treadle/one"]);
    desk.model.push([bash("cat b.txt; git branch --show-current")]);
    assert_each_says(&desk.results_of(&[AUTO[0], AUTO[1], "--resume", &thread])[1..], &["mine\ntreadle/one-2"]);
}

#[test]
fn a_worktree_stays_while_a_fork_uses_it_and_comes_back_if_it_is_deleted() {
    let desk = Desk::with_lines();
    let thread = desk.change("one", "touch b.txt");
    let fork = desk.run("Go on.", &["--resume", &thread, "--fork-session"]).thread();
    desk.treadle(&["threads", "archive", &thread]).done();
    let folder = desk.worktree("one");
    assert!(folder.join("b.txt").exists());
    fs::remove_dir_all(&folder).unwrap();
    desk.run("Go on.", &["--resume", &fork]).ok();
    assert!(folder.join("a.txt").exists());
}

#[test]
fn receipts_reviews_and_rewinds_are_of_the_threads_own_worktree() {
    let desk = Desk::with_lines();
    desk.write_settings(json!({"checks": {"test": "test -e b.txt"}}));
    let thread = desk.change("one", "touch b.txt");
    let status = || desk.treadle(&["receipt", &thread, "--json"]).ok()["status"].clone();
    assert_eq!(status(), "passed");
    let client = Client::open(&desk);
    let workspace = client
        .watch("watch_thread", json!({"thread": thread}))
        .until("a status", |status, _| !status.is_null())
        .0["row"]["workspace"]
        .clone();
    let review =
        json!({"place": {"workspace": workspace, "thread": thread}, "scope": {"type": "branch", "base": Value::Null}});
    assert_eq!(client.watch("watch_review", review).latest(|_| true)["files"][0]["path"], "b.txt");
    let first = desk.treadle(&["checkpoints", "list", &thread, "--json"]).ok()[0]["id"].as_str().unwrap().to_owned();
    desk.treadle(&["checkpoints", "rewind", &thread, &first, "--yes"]).done();
    assert!(status() == "stale" && !desk.worktree("one").join("b.txt").exists());
}

#[test]
fn a_folder_that_only_looks_like_a_cache_is_kept_and_so_is_a_locked_worktree() {
    let desk = Desk::with_lines();
    desk.repo.write(".gitignore", "lab\nenv\ntool\n").commit("Ignore");
    let one = desk
        .change("one", "mkdir -p lab env/lib tool; touch {lab,env}/pyvenv.cfg {lab,tool}/notes.py tool/CACHEDIR.TAG");
    let top = desk.worktree("one");
    desk.repo.git(&["worktree", "lock", top.to_str().unwrap()]);
    let refused = desk.treadle(&["threads", "archive", &one]);
    assert!((refused.out + &refused.err).contains("locked") && top.join("env").exists());
    desk.repo.git(&["worktree", "unlock", top.to_str().unwrap()]);
    desk.treadle(&["threads", "archive", &one]).done();
    desk.treadle(&["threads", "restore", &one]).done();
    // No setup would make the environment again.
    assert_eq!(["lab/notes.py", "tool/notes.py", "env/pyvenv.cfg"].map(|name| top.join(name).exists()), [true; 3]);
}

#[test]
fn a_branch_in_the_way_of_the_names_folder_is_gone_round() {
    let desk = Desk::with_lines();
    desk.repo.git(&["branch", "treadle"]);
    desk.change("one", "true");
    assert_eq!(desk.git_in("one", &["branch", "--show-current"]), "treadle-one");
}

#[test]
fn a_request_leaves_the_inbox_with_its_archived_thread_and_can_be_answered_after_a_restore() {
    let desk = Desk::new([bash("touch asked")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    let request = feed.request("command");
    drop(client);
    let client = Client::open(&desk);
    for (archived, waiting) in [(true, 0), (false, 1)] {
        client.call("archive_thread", json!({"thread": thread, "archived": archived}));
        assert_eq!(
            client.watch("watch_agents", Value::Null).latest(|_| true)["inbox"].as_array().unwrap().len(),
            waiting
        );
    }
    client.answer(&request, json!({"type": "allow"}));
    client.watch("watch_thread", json!({"thread": thread})).ends("done");
    assert!(desk.repo.path("asked").exists());
}
