//! The user's Git operations, each previewed and then run, against real repositories.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::pane::*;
use crate::support::*;

struct Git<'a>(&'a Client, Value);

impl<'a> Git<'a> {
    fn of(client: &'a Client) -> Self {
        Self(client, client.place(&Value::Null))
    }

    fn preview(&self, action: &Value) -> Result<Value, Value> {
        self.0.try_call("preview_git", json!({"place": self.1, "action": action}))
    }

    fn confirm(&self, action: &Value, preview: &Value) -> Result<Value, Value> {
        self.0.try_call("run_git", json!({"place": self.1, "action": action, "version": preview["version"]}))
    }

    /// It returns the preview and the outcome.
    #[track_caller]
    fn ends(&self, end: &str, action: Value) -> (Value, Value) {
        let preview = self.preview(&action).unwrap();
        let outcome = self.confirm(&action, &preview).unwrap();
        assert_eq!(outcome["end"], end, "{outcome}");
        (preview, outcome)
    }

    fn state(&self) -> Value {
        self.0.watch("watch_git", json!({"workspace": self.0.project})).latest(|_| true)
    }

    fn log(&self, branch: Option<&str>) -> Value {
        self.0.call("git_log", json!({"workspace": self.0.project, "branch": branch, "skip": 0}))["commits"].take()
    }
}

fn shell(desk: &Desk, script: &str) {
    let ran = Ran::from(desk.command("sh").args(["-ec", script]).output().unwrap());
    assert_eq!(ran.code, 0, "{}", ran.err);
}

/// `main` and `topic` have each changed line 2 of `a`, and `topic` is checked out.
fn diverged() -> Desk {
    let desk = Desk::new([]);
    desk.repo.write("a", numbers(&[])).commit("Start").git(&["branch", "topic"]);
    desk.repo.write("a", numbers(&[(2, "main")])).commit("Main").git(&["switch", "--quiet", "topic"]);
    desk.repo.write("a", numbers(&[(2, "topic")])).commit("Topic").write("b", "1\n").commit("More");
    desk
}

#[test]
fn branches_and_stashes_say_what_would_be_lost_and_names_stay_text() {
    let desk = diverged();
    let client = Client::open(&desk);
    let git = Git::of(&client);
    for name in ["--force", "a b", "main", ""] {
        assert!(git.preview(&json!({"type": "createBranch", "name": name})).is_err(), "{name}");
    }
    desk.repo.write("b", "mine\n").write("new", "x");
    assert_eq!(git.ends("failed", json!({"type": "switchBranch", "name": "main"})).1["checkpoint"], Value::Null);
    let (preview, stashed) = git.ends("done", json!({"type": "stash", "message": "--all $(x)"}));
    assert!(lines(&preview["files"], "path") == ["b", "new"] && !desk.repo.path("new").exists());
    git.ends("done", json!({"type": "applyStash", "stash": git.state()["stashes"][0]["id"], "pop": true}));
    assert!(desk.repo.read("b") == "mine\n" && git.state()["stashes"] == json!([]));
    git.ends("done", json!({"type": "stash", "message": ""}));
    git.ends("done", json!({"type": "dropStash", "stash": git.state()["stashes"][0]["id"]}));
    client.undo(&Value::Null, &stashed["checkpoint"]);
    assert_eq!([desk.repo.read("b"), desk.repo.read("new")], ["mine\n", "x"]);
    git.ends("done", json!({"type": "createBranch", "name": "$(x)"}));
    assert_eq!(
        lines(&git.ends("done", json!({"type": "deleteBranch", "name": "main"})).0["lost"], "subject"),
        ["Main"]
    );
    assert_eq!(git.state()["branch"], "$(x)");
}

#[test]
fn a_rebase_stops_at_a_conflict_which_is_shown_resolved_and_continued() {
    let desk = diverged();
    let client = Client::open(&desk);
    let git = Git::of(&client);
    assert_eq!(
        lines(&git.ends("conflicts", json!({"type": "rebase", "onto": "main"})).0["commits"], "subject"),
        ["More", "Topic"]
    );
    assert_eq!([&git.state()["operation"], &git.state()["conflicts"][0]], ["rebase", "a"]);
    assert!(git.preview(&json!({"type": "continue"})).is_err());
    let file = json!({"workspace": client.project, "path": "a"});
    let conflict = client.call("read_conflict", file.clone());
    assert_eq!([&conflict["parts"][1]["ours"][0], &conflict["parts"][1]["theirs"][0]], ["main", "topic"]);
    let resolving = |choices: &[&str]| json!({"place": git.1, "file": file, "version": conflict["version"], "resolution": {"type": "parts", "choices": choices}});
    assert_eq!(client.refusal("resolve_conflict", resolving(&[])), "invalidInput");
    client.call("resolve_conflict", resolving(&["both"]));
    git.ends("done", json!({"type": "continue"}));
    assert_eq!(lines(&git.log(None), "subject"), ["More", "Topic", "Main", "Start"]);
    assert_eq!(desk.repo.read("a"), numbers(&[(2, "main\ntopic")]));
}

#[test]
fn an_aborted_cherry_pick_keeps_the_half_done_resolution_in_a_checkpoint_and_a_commit_can_be_skipped() {
    let desk = diverged();
    let client = Client::open(&desk);
    let git = Git::of(&client);
    git.ends("conflicts", json!({"type": "cherryPick", "commit": git.log(Some("main"))[0]["id"]}));
    desk.repo.write("a", "half done\n");
    let aborted = git.ends("done", json!({"type": "abort"})).1;
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "");
    client.undo(&Value::Null, &aborted["checkpoint"]);
    assert_eq!(desk.repo.read("a"), "half done\n");
    desk.repo.git(&["restore", "a"]);
    git.ends("conflicts", json!({"type": "rebase", "onto": "main"}));
    assert_eq!(lines(&git.ends("done", json!({"type": "skip"})).0["lost"], "subject"), ["Topic"]);
    assert_eq!(lines(&git.log(None), "subject"), ["More", "Main", "Start"]);
}

#[test]
fn a_pull_only_fast_forwards_and_a_forced_push_holds_a_lease() {
    let desk = Desk::new([]);
    shell(&desk, "git init -q --bare ../remote; git remote add origin ../remote; git commit -q --allow-empty -m Start");
    let theirs = |subject: &str| {
        shell(
            &desk,
            &format!(
                "test -e ../other || git clone -q ../remote ../other; cd ../other; touch {subject}; git add .; git commit -qm {subject}; git push -q"
            ),
        )
    };
    let client = Client::open(&desk);
    let (git, [push, force]) = (Git::of(&client), [false, true].map(|force| json!({"type": "push", "force": force})));
    git.ends("done", push.clone());
    theirs("one");
    git.ends("done", json!({"type": "fetch"}));
    assert_eq!(git.state()["upstream"], json!({"name": "origin/main", "ahead": 0, "behind": 1}));
    assert_eq!(lines(&git.ends("done", json!({"type": "pull"})).0["files"], "path"), ["one"]);
    client.call(
        "commit",
        json!({"workspace": client.project, "message": "Amended", "files": [], "amend": git.log(None)[0]["id"]}),
    );
    git.ends("failed", json!({"type": "pull"}));
    assert!(git.preview(&push).is_err());
    theirs("unseen");
    let (preview, outcome) = git.ends("failed", force.clone());
    assert!(outcome["output"].as_str().unwrap().contains("stale info"));
    git.ends("done", json!({"type": "fetch"}));
    assert_eq!(git.confirm(&force, &preview).unwrap_err()["code"], "stale");
    assert_eq!(lines(&git.ends("done", force).0["lost"], "subject"), ["unseen", "one"]);
    assert_eq!(desk.repo.git(&["-C", "../remote", "log", "--format=%s"]), "Amended\nStart");
}

#[test]
fn git_is_kept_from_replacing_an_ignored_file_and_from_obeying_an_embedded_repository() {
    let desk = diverged();
    shell(
        &desk,
        "echo old > .env; git add .; git commit -qm Oops; git rm -q .env; echo .env > .gitignore; git add .; git commit -qm Ignore; echo mine > .env",
    );
    desk.write_settings(json!({"checks": {"test": "false"}}));
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Hello", "auto");
    feed.runs_end(1);
    let git = Git(&client, client.place(&thread));
    let (log, refusal) = (git.log(None), |action: Value| git.preview(&action).unwrap_err()["message"].to_string());
    for action in [
        json!({"type": "rebase", "onto": "main"}),
        json!({"type": "cherryPick", "commit": log[1]["id"]}),
        json!({"type": "bisect", "good": log[4]["id"], "check": "test"}),
    ] {
        assert!(refusal(action).contains("would replace .env"));
    }
    shell(&desk, "git init -q inner; git -C inner commit -q --allow-empty -m Inner; git add inner");
    assert!(refusal(json!({"type": "stash", "message": ""})).contains("inner has a Git folder of its own"));
}

#[test]
fn no_agent_forces_a_push_even_in_full_mode() {
    let desk = Desk::new(
        ["git push --force", "git push origin +main", "git -C . push --force-with-lease", "git push -uf origin main"]
            .map(bash),
    );
    assert_each_says(&desk.results(), &["Only the user"; 4]);
}

#[test]
fn a_fetch_asks_the_users_own_credential_helper() {
    use std::io::{BufRead, BufReader, Write};
    let (desk, server) = (Desk::new([]), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    desk.repo.git(&["remote", "add", "origin", &format!("http://{}/a", server.local_addr().unwrap())]);
    desk.repo.git(&["config", "--global", "credential.helper", "!f() { echo username=me; echo password=word; }; f"]);
    let serve = std::thread::spawn(move || {
        server.incoming().flatten().find_map(|mut socket| {
            let head: Vec<_> = BufReader::new(&socket).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            socket.write_all(b"HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm=\"a\"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").unwrap();
            head.into_iter().find(|line| line.starts_with("Authorization"))
        })
    });
    let (_, outcome) = Git::of(&Client::open(&desk)).ends("failed", json!({"type": "fetch"}));
    assert!(outcome["output"].as_str().unwrap().contains("Authentication failed"), "{outcome}");
    assert_eq!(serve.join().unwrap().unwrap(), "Authorization: Basic bWU6d29yZA==");
}

#[test]
fn a_bisect_finds_the_commit_that_broke_a_check_and_returns_to_the_branch() {
    let desk = Desk::new([]);
    (0..12).for_each(|n| _ = desk.repo.write("a", n.to_string()).commit(&format!("Make it {n}")));
    desk.write_settings(json!({"checks": {"test": "test $(cat a) -lt 7"}}));
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Hello", "auto");
    feed.runs_end(1);
    let git = Git(&client, client.place(&thread));
    git.ends("started", json!({"type": "bisect", "good": git.log(None)[11]["id"], "check": "test"}));
    let found = feed.runs_end(2).into_iter().find(|item| item["type"] == "bisected").unwrap();
    assert_eq!([&found["commit"]["subject"], &git.state()["branch"]], ["Make it 7", "main"]);
    assert_eq!(desk.model.requests().len(), 1);
}

#[test]
fn an_lfs_file_is_reverted_stashed_and_committed_through_its_filter() {
    let desk = Desk::new([]);
    shell(
        &desk,
        "git lfs install; git lfs track '*.bin'; printf 'one\\0' > a.bin; git add .; git commit -qm Start; printf 'two\\0' > a.bin",
    );
    let client = Client::open(&desk);
    let (git, pane) = (Git::of(&client), client.pane(&Value::Null, "uncommitted"));
    let file = &pane.lists("path", &["a.bin"])[0];
    assert_eq!(pane.diff(file), json!({"type": "binary", "oldBytes": 4, "newBytes": 4}));
    let reverted = pane.act("revert", pane.whole(file)).unwrap();
    assert_eq!(desk.repo.read("a.bin"), "one\0");
    client.undo(&Value::Null, &reverted);
    git.ends("done", json!({"type": "stash", "message": ""}));
    git.ends("done", json!({"type": "applyStash", "stash": git.state()["stashes"][0]["id"], "pop": true}));
    let fresh = client.pane(&Value::Null, "uncommitted");
    fresh.commit("Two", &fresh.lists("path", &["a.bin"])).unwrap();
    assert!(
        desk.repo.git(&["show", "HEAD:a.bin"]).starts_with("version https://git-lfs")
            && desk.repo.read("a.bin") == "two\0"
    );
}

#[test]
fn a_submodules_files_are_reviewed_and_rewound_and_its_new_commit_is_committed() {
    let desk = Desk::new([read("sub/a"), write("sub/a", "agent\n")]);
    shell(
        &desk,
        "git init -q ../lib; cd ../lib; echo 1 > a; git add .; git commit -qm Lib; cd -; git -c protocol.file.allow=always submodule add -q ../lib sub; git commit -qm Start",
    );
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "auto");
    feed.runs_end(1);
    let own = client.pane(&thread, "thread");
    own.act("revert", own.whole(&own.shows(&["modified sub/a 1 1"])[0])).unwrap();
    assert_eq!(desk.repo.git(&["status", "--porcelain"]), "");
    shell(&desk, "cd sub; echo 2 > a; git commit -qam Two");
    let pane = client.pane(&thread, "uncommitted");
    let files = pane.lists("path", &["sub"]);
    assert!(pane.diff(&files[0])["type"] == "repository" && pane.act("revert", pane.whole(&files[0])).is_err());
    pane.commit("Move on", &files).unwrap();
    assert_eq!(desk.repo.git(&["rev-parse", "HEAD:sub"]), desk.repo.git(&["-C", "sub", "rev-parse", "HEAD"]));
}

#[test]
fn an_unborn_branch_has_a_state_clear_refusals_and_a_suggested_first_message_that_saw_nothing_private() {
    let mut desk = Desk::new([]);
    desk.set("TREADLE_MODEL", MODEL).write_settings(json!({"permissions": {"deny": ["Read(private)"]}}));
    desk.repo.write("a", format!("hello {KEY}\n")).write("private", "dear diary\n");
    desk.model.push_side([say("```\nSay hello\n```")]);
    let client = Client::open(&desk);
    let git = Git::of(&client);
    assert!(git.state()["branch"] == "main" && git.state()["head"].is_null() && git.log(None) == json!([]));
    for action in [
        json!({"type": "push", "force": false}),
        json!({"type": "pull"}),
        json!({"type": "stash", "message": ""}),
        json!({"type": "abort"}),
    ] {
        assert!(
            git.preview(&action).unwrap_err()["message"].as_str().is_some_and(|words| !words.contains("fatal")),
            "{action}"
        );
    }
    git.ends("done", json!({"type": "createBranch", "name": "topic"}));
    let files = lines(&json!(client.pane(&Value::Null, "uncommitted").lists("path", &["a", "private"])), "id");
    assert_eq!(client.call("suggest_commit_message", json!({"place": git.1, "files": files})), "Say hello");
    let asked = desk.model.side_requests().pop().unwrap().text();
    assert!(asked.contains("hello") && !asked.contains(KEY) && !asked.contains("diary"), "{asked}");
}
