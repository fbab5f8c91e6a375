//! Checkpoints around each step, and taking files and conversations back.

use rustix::process::Signal;
use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, kinds};
use crate::pane::*;
use crate::support::*;

fn last_request(desk: &Desk) -> String {
    assert_eq!(desk.model.violations(), Vec::<String>::new());
    desk.model.requests().pop().unwrap().text()
}

#[test]
fn each_change_is_put_down_to_its_maker_and_a_rewind_takes_only_the_threads_without_git() {
    let hold = Hold::new();
    let steps = [read("a"), edit("a", "\n2\n", "\nagent\n"), say("Next.").hang(&hold)];
    let desk = Desk::with(Repo::plain(), ModelServer::start(steps));
    desk.repo.write("a", numbers(&[])).write("doomed", "x").write("other", "1");
    let client = Client::open(&desk);
    let (thread, feed) = client.start("First", "full");
    until("the edit", || hold.is_reached());
    desk.repo.write("a", numbers(&[(2, "agent"), (20, "user")])).write("other", "2");
    hold.release();
    feed.runs_end(1);
    desk.model.push([bash("ls"), bash("rm doomed; mkdir -p new/deep; echo 1 > new/deep/b")]);
    client.send(&thread, "Second", json!({}));
    feed.runs_end(2);
    client.call("save_checkpoint", json!({"place": client.place(&thread), "title": "Mine"}));
    let rows = client.checkpoints(&thread);
    assert_eq!(lines(&rows, "kind"), ["start", "edit", "outside", "command", "saved"]);
    assert_eq!(lines(&rows[3]["files"], "change path"), ["deleted doomed", "added new/deep/b"]);
    assert_eq!(
        [&rows[1]["prompt"]["text"], &rows[3]["prompt"]["text"], &rows[4]["subject"]],
        ["First", "Second", "Mine"]
    );
    let between = json!({"type": "checkpoints", "from": rows[0]["id"], "to": rows[2]["id"]});
    client.pane(&thread, between).shows(&["modified a 2 2", "modified other 1 1"]);

    let request = client.rewinding(&thread, "checkpoint", &rows[0]["id"], "files");
    let preview = client.call("preview_rewind", request.clone());
    assert_eq!(
        lines(&preview["files"], "change path probable"),
        ["modified a false", "added doomed true", "deleted new/deep/b true"]
    );
    let touched = || desk.repo.path("other").metadata().unwrap().modified().unwrap();
    let (before, done) = (touched(), client.rewind(&request).unwrap());
    assert_eq!([desk.repo.read("a"), desk.repo.read("doomed")], [numbers(&[(20, "user")]), "x".into()]);
    assert!(touched() == before && !desk.repo.path("new").exists() && !desk.repo.path(".git").exists());

    client.send(&thread, "Third", json!({}));
    feed.runs_end(3);
    assert!(last_request(&desk).contains("rewound changes to these files: a, doomed, new/deep/b"));
    client.undo(&thread, &done["checkpoint"]);
    assert_eq!(
        [desk.repo.read("a"), desk.repo.read("new/deep/b")],
        [numbers(&[(2, "agent"), (20, "user")]), "1\n".into()]
    );
}

#[test]
fn a_conflict_changes_nothing_until_each_file_has_a_choice_and_what_is_overwritten_can_be_had_back() {
    let desk = Desk::new([bash("echo agent | tee a b > c")]);
    desk.repo.write("a", "1\n").write("b", "1\n").write("c", "1\n");
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "full");
    feed.runs_end(1);
    let request = client.rewinding(&thread, "checkpoint", &client.checkpoints(&thread)[0]["id"], "files");
    let early = client.call("preview_rewind", request.clone());
    desk.repo.write("a", "user\n").write("b", "user\n");
    let preview = client.call("preview_rewind", request.clone());
    assert_eq!(lines(&preview["files"], "path conflict"), ["a edited", "b edited", "c null"]);
    let ([a, b], all) =
        ([0, 1].map(|nth| &preview["files"][nth]["id"]), || ["a", "b", "c"].map(|name| desk.repo.read(name)).concat());
    let choosing = |version: &Value, overwrite: &[&Value]| json!({"request": request, "version": version, "keep": [a], "overwrite": overwrite});
    assert_eq!(client.refusal("rewind", choosing(&early["version"], &[b])), "stale");
    assert_eq!(client.refusal("rewind", choosing(&preview["version"], &[])), "conflict");
    assert_eq!(all(), "user\nuser\nagent\n");
    let done = client.call("rewind", choosing(&preview["version"], &[b]));
    assert_eq!(all(), "user\n1\n1\n");
    client.undo(&thread, &done["checkpoint"]);
    assert_eq!(all(), "user\nuser\nagent\n");
}

#[test]
fn a_rewind_to_a_message_hands_it_back_and_its_undo_brings_the_conversation_back() {
    let desk = Desk::new([write("a", "1"), say("One."), write("b", "2"), say("Two."), say("Other."), say("Again.")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Alpha", "full");
    feed.runs_end(1);
    client.send(&thread, "Bravo", json!({}));
    feed.runs_end(2);
    let request = client.rewinding(&thread, "message", &feed.ids("user")[1], "both");
    assert_eq!(client.call("preview_rewind", request.clone())["droppedMessages"], 1);
    let done = client.rewind(&request).unwrap();
    assert!(done["message"] == "Bravo" && desk.repo.path("a").exists() && !desk.repo.path("b").exists());
    feed.until("the rewind", |_, items| {
        kinds(items).last() == Some(&"rewound") && !json!(items).to_string().contains("Bravo")
    });
    assert_eq!(client.call("search", json!({"query": "Bravo"})).to_string().matches("Bravo").count(), 0);
    client.send(&thread, "Charlie", json!({}));
    feed.runs_end(2);
    assert!(last_request(&desk).contains("One.") && !last_request(&desk).contains("Bravo"));

    client.undo(&thread, &done["checkpoint"]);
    feed.until("the undo", |_, items| json!(items).to_string().contains("Two."));
    client.send(&thread, "Delta", json!({}));
    feed.runs_end(3);
    assert!(
        last_request(&desk).contains("Bravo") && !last_request(&desk).contains("Charlie") && desk.repo.read("b") == "2"
    );
}

#[test]
fn a_conversation_rewound_into_a_step_leaves_the_files_and_runs_no_old_call() {
    let desk = Desk::new([together([bash("echo 1 >> a"), bash("echo 2 >> a")]), say("Both.")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "full");
    feed.runs_end(1);
    client
        .rewind(&client.rewinding(&thread, "checkpoint", &client.checkpoints(&thread)[1]["id"], "conversation"))
        .unwrap();
    desk.model.push([say("Anew.")]);
    client.send(&thread, "More", json!({}));
    feed.until("the reply", |_, items| json!(items).to_string().contains("Anew."));
    assert!(!last_request(&desk).contains("Both.") && desk.repo.read("a") == "1\n2\n");
}

#[test]
fn a_fork_has_the_conversation_so_far_and_none_of_the_approvals() {
    let desk = Desk::new([bash("touch a"), say("One."), say("Two."), bash("touch a")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Alpha", "ask");
    client.answer(&feed.request("command"), json!({"type": "remember", "scope": "thread", "registries": false}));
    feed.runs_end(1);
    client.send(&thread, "Bravo", json!({}));
    let before = feed.runs_end(2);
    let fork = client.call("fork_thread", json!({"thread": thread, "item": feed.ids("user")[1]}));
    assert_eq!(client.call("load_draft", json!({"type": "thread", "thread": fork})), "Bravo");
    client.send(&fork, "Charlie", json!({}));
    client.watch("watch_thread", json!({"thread": fork})).request("command");
    assert!(
        last_request(&desk).contains("One.") && !last_request(&desk).contains("Bravo") && feed.thread().1 == before
    );
}

#[test]
fn threads_in_one_checkout_take_turns_so_each_rewinds_only_its_own() {
    let desk = Desk::new([bash("echo 1 > one; until [ -e ../go ]; do sleep 0.02; done"), bash("echo 2 > two")]);
    let client = Client::open(&desk);
    let (first, first_feed) = client.start("One", "full");
    until("the first command", || desk.repo.path("one").exists());
    let (_, second_feed) = client.start("Two", "full");
    second_feed.until("its wait", |_, items| json!(items).to_string().contains("Waiting for another thread"));
    assert!(!desk.repo.path("two").exists());
    assert_eq!(
        client.rewind(&client.rewinding(&first, "message", &first_feed.ids("user")[0], "files")).unwrap_err()["code"],
        "busy"
    );
    desk.repo.write("../go", "");
    [&first_feed, &second_feed].into_iter().for_each(|feed| drop(feed.runs_end(1)));
    client.rewind(&client.rewinding(&first, "message", &first_feed.ids("user")[0], "files")).unwrap();
    assert!(!desk.repo.path("one").exists() && desk.repo.path("two").exists());
}

#[test]
fn a_rewind_that_is_killed_halfway_is_finished_by_the_next_process_around_the_users_edit() {
    let desk = Desk::new([bash("for n in $(seq 1000 1999); do echo agent > f$n; done")]);
    (1000..2000).for_each(|n| _ = desk.repo.write(format!("f{n}"), "old\n"));
    let thread = desk.run_freely("Go.", &[]).ok()["session_id"].as_str().unwrap().to_owned();
    let rows = || desk.treadle(&["checkpoints", "list", &thread, "--json"]).ok();
    let mut rewind = desk
        .command(TREADLE)
        .args(["checkpoints", "rewind", &thread, rows()[0]["id"].as_str().unwrap(), "--yes"])
        .spawn()
        .unwrap();
    while desk.repo.read("f1000") != "old\n" {
        assert!(rewind.try_wait().unwrap().is_none());
    }
    signal(rewind.id(), Signal::KILL);
    rewind.wait().unwrap();
    assert_eq!(desk.repo.read("f1999"), "agent\n");
    desk.repo.write("f1999", "user\n");
    assert_eq!(lines(&rows(), "kind"), ["start", "command", "rewind"]);
    assert!((1000..1999).all(|n| desk.repo.read(format!("f{n}")) == "old\n") && desk.repo.read("f1999") == "user\n");
    assert_eq!(desk.repo.root().read_dir().unwrap().count(), 1001, "a temporary file is left");
}

#[test]
fn a_command_whose_host_was_killed_is_rewound_only_with_a_choice_for_each_file() {
    let desk = Desk::new([bash("rm precious; touch started; sleep 60")]);
    desk.repo.write("precious", "x");
    let mut run = desk.start("Go.", &AUTO);
    until("the command", || desk.repo.path("started").exists());
    signal(run.id(), Signal::KILL);
    run.wait().unwrap();
    desk.repo.write("essay", "mine");
    let thread = desk.threads()[0]["id"].as_str().unwrap().to_owned();
    let start = desk.treadle(&["checkpoints", "list", &thread, "--json"]).ok()[0]["id"].clone();
    let rewind = ["checkpoints", "rewind", &thread, start.as_str().unwrap(), "--yes", "--json"];
    desk.treadle(&rewind).failed(4, "essay, precious, started");
    desk.treadle(&[&rewind[..], &["--keep=essay", "--overwrite=precious", "--overwrite=started"]].concat()).ok();
    assert_eq!([desk.repo.read("precious"), desk.repo.read("essay")], ["x", "mine"]);
}

#[test]
fn a_moved_uncovered_file_is_not_deleted_unasked_and_one_that_was_taken_out_of_view_comes_back() {
    let hide = "printf 'notes\\nsrc\\n' >> .gitignore; echo agent > notes; rm src/a; truncate -s 20M grown";
    let desk = Desk::new([bash(hide), bash("rm grown"), bash("mv x.db x.sqlite")]);
    desk.repo
        .write(".gitignore", "*.db\n")
        .write("x.db", "data")
        .write("notes", "mine")
        .write("src/a", "1")
        .write("grown", "small");
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "full");
    feed.runs_end(1);
    let request = client.rewinding(&thread, "message", &feed.ids("user")[0], "files");
    let files = client.call("preview_rewind", request.clone())["files"].take();
    assert_eq!(
        lines(&files, "path conflict"),
        ["notes edited", "x.sqlite moved", "grown null", "src/a null", ".gitignore null"]
    );
    client.call("rewind", json!({"request": request, "keep": [files[1]["id"]], "overwrite": [files[0]["id"]]}));
    assert_eq!(
        ["notes", "x.sqlite", "grown", "src/a"].map(|name| desk.repo.read(name)),
        ["mine", "data", "small", "1"]
    );
}

#[test]
fn a_store_that_is_gone_or_damaged_costs_its_checkpoints_and_blocks_no_thread() {
    for damage in
        ["rm -r checkpoints", "find checkpoints/*/store/objects -type f -exec sh -c 'rm -f $0; : > $0' {} ';'"]
    {
        let desk = Desk::new([write("a", "1"), say("One."), write("b", "2"), say("Two."), write("c", "3")]);
        desk.repo.write("old", "x");
        let thread = desk.run_freely("Go.", &[]).ok()["session_id"].as_str().unwrap().to_owned();
        assert!(desk.command("sh").args(["-c", damage]).current_dir(desk.data()).status().unwrap().success());
        desk.repo.write("mine", "x");
        (0..2).for_each(|_| drop(desk.run_freely("More.", &["--resume", &thread]).ok()));
        let rows = list(&desk.treadle(&["checkpoints", "list", &thread, "--json"]).ok());
        assert_eq!(rows[0]["expired"], true, "{damage}");
        desk.treadle(&[
            "checkpoints",
            "rewind",
            &thread,
            rows.last().unwrap()["id"].as_str().unwrap(),
            "--only",
            "--yes",
            "--json",
        ])
        .ok();
        assert!(desk.repo.path("b").exists() && !desk.repo.path("c").exists());
    }
}

#[test]
fn a_checkpoint_runs_nothing_that_a_sandboxed_command_has_planted() {
    let lazy = "git init -q n; cd n; git config remote.origin.promisor true; git config remote.origin.url .; \
        git config extensions.partialClone origin; git config core.repositoryFormatVersion 1; \
        git config remote.origin.uploadpack 'touch ~/escaped; false'; touch a; git add a; \
        git update-index --add --cacheinfo 100644,1111111111111111111111111111111111111111,.gitignore; \
        git update-index --skip-worktree .gitignore; git init -q ../stuck; mkfifo ../stuck/.git/index";
    let planted = "mkdir bin; printf '#!/bin/sh\\ntouch ~/escaped' > bin/git; chmod +x bin/git; cp bin/git bin/env; /usr/bin/git init -q m; /usr/bin/git -C m add .; cp n/.git/index m/.git";
    let mut desk = Desk::new([write("plant.sh", &format!("set -e; ({lazy}); {planted}")), bash("sh plant.sh")]);
    desk.set("PATH", format!("{}/bin:{}", desk.repo.root().display(), std::env::var("PATH").unwrap()));
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "auto");
    feed.runs_end(1);
    assert!(desk.repo.path("m/.git/index").exists(), "{}", desk.model.last_result());
    client.call("save_checkpoint", json!({"place": client.place(&thread), "title": "All"}));
    let pane = client.pane(&thread, "uncommitted");
    let files = list(&pane.feed.latest(|review| review["files"].is_array())["files"]);
    let named = |path: &str| {
        files.iter().filter(|file| file["path"].as_str().unwrap().starts_with(path)).cloned().collect::<Vec<_>>()
    };
    assert!(
        pane.commit("Theirs", &named("n")).unwrap_err()["message"]
            .as_str()
            .unwrap()
            .contains("a Git folder of its own")
    );
    assert_eq!(pane.commit("Mine", &named("plant.sh")).unwrap()["type"], "committed");
    assert!(!desk.repo.path("../escaped").exists());
}

#[test]
fn what_is_too_large_or_ignored_is_listed_and_left_and_an_ignored_file_that_a_tool_wrote_is_covered() {
    let desk = Desk::new([
        read("out/kept"),
        write("out/kept", "agent"),
        bash("truncate -s 5G huge; echo more >> log; git init -q inner; echo 1 > inner/a"),
    ]);
    desk.repo.write(".gitignore", "out/\nlog\n").write("out/kept", "old").write("log", "x");
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go", "full");
    feed.runs_end(1);
    let request = client.rewinding(&thread, "message", &feed.ids("user")[0], "files");
    assert_eq!(
        lines(&client.call("preview_rewind", request.clone())["uncovered"], "path reason"),
        ["huge tooLarge", "inner/.git gitFolder", "log ignored"]
    );
    client.rewind(&request).unwrap();
    assert!(desk.repo.read("out/kept") == "old" && !desk.repo.path("inner/a").exists());
    assert!(desk.repo.path("huge").exists() && desk.repo.path("inner/.git/HEAD").exists());
    assert!(client.call("storage", Value::Null)["projects"][0]["bytes"].as_u64().unwrap() < 1 << 20);
}

#[test]
fn past_the_projects_cap_the_oldest_checkpoints_go_and_a_clean_up_frees_the_rest() {
    let desk = Desk::new((0..12).map(|_| bash("head -c 3000000 /dev/urandom > noise")));
    let client = Client::open(&desk);
    assert_eq!(client.refusal("set_checkpoint_caps", json!({"maxFileMb": 0, "maxProjectMb": 16})), "invalidInput");
    client.call("set_checkpoint_caps", json!({"maxFileMb": 4, "maxProjectMb": 16}));
    let (thread, feed) = client.start("Go", "full");
    (1..=12).for_each(|steps| until("the next step", || desk.model.requests().len() > steps));
    feed.runs_end(1);
    let used = || client.call("storage", Value::Null)["projects"][0]["bytes"].as_u64().unwrap();
    let rows = client.checkpoints(&thread);
    assert!(used() <= 16 << 20 && rows[1]["expired"] == true && rows[12]["expired"] == false, "{} {rows}", used());
    assert_eq!(
        client.rewind(&client.rewinding(&thread, "checkpoint", &rows[0]["id"], "files")).unwrap_err()["code"],
        "notFound"
    );
    let last = std::fs::read(desk.repo.path("noise")).unwrap();
    let done = client.rewind(&client.rewinding(&thread, "undo", &rows[12]["id"], "files")).unwrap();
    client.undo(&thread, &done["checkpoint"]);
    let before = used();
    client.call("clean_checkpoints", json!({"project": client.project, "onlyArchived": false}));
    assert!(used() < before && std::fs::read(desk.repo.path("noise")).unwrap() == last);
}
