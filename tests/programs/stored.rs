//! What a release has stored opens whole. Each `tests/promises/store-N.tar.gz` is a user's folders in format N, with what
//! that release read from them. With `TREADLE_RECORD` set, one is written for a format that has none. None is ever changed.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::promises::losses;
use crate::support::*;

const PROMISES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises");

fn top(desk: &Desk) -> &Path {
    desk.repo.home().parent().unwrap()
}

fn database(desk: &Desk) -> rusqlite::Connection {
    rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap()
}

fn tar(desk: &Desk, mode: &str, archive: &Path, more: &[&str]) {
    assert!(Command::new("tar").arg(mode).arg(archive).args(more).current_dir(top(desk)).status().unwrap().success());
}

/// A little of all that Treadle stores.
fn work(desk: &Desk) -> Value {
    let run = |arguments: &[&str]| desk.treadle(arguments).done().to_owned();
    desk.repo.write("a.txt", thirty_lines()).write(".gitignore", "*.log\n").commit("Start");
    desk.repo.write("../kit/.claude-plugin/plugin.json", r#"{"name": "kit", "version": "1.0"}"#);
    desk.repo.write("../kit/skills/tidy/SKILL.md", "---\ndescription: Tidies\n---\nSweep the floor.");
    run(&["plugins", "install", "../kit", "--yes"]);
    run(&["checks", "add", "whole", "test -s a.txt"]);
    run(&["permissions", "add", "deny", "Bash(shred:*)"]);
    run(&["memory", "add", "Prices are in cents"]);
    run(&["schedules", "add", "0 9 1 1 *", "Look around.", "--model", MODEL, "--max-turns", "5"]);

    let landed = desk.change("landed", &rewrite(30, "landed"));
    run(&["merge", &landed]);
    let archived = desk.change("archived", "echo loose > loose.txt; echo ignored > run.log");
    run(&["threads", "archive", &archived]);
    let open = desk.change("open", &rewrite(20, "open"));
    desk.treadle_with_input(&["plan", "import", &open, "-"], plan_of(&[plan_item("wren", &[])]).to_string().as_bytes())
        .done();

    let todos = json!({"todos": [{"content": "Greet", "status": "completed"}]});
    let delegate = json!({"description": "Count", "prompt": "Count the lines", "subagent_type": "Explore"});
    desk.model.push([
        read("a.txt").thinking("The second line is the greeting."),
        edit("a.txt", "line 2\n", "你好\n"),
        bash("seq 20000"),
        call("Agent", delegate),
        say("Thirty."),
        call("TodoWrite", todos),
        say("It greets **in Chinese** now.").usage(9000, 300),
    ]);
    let edited = desk.run("Reword the greeting in @a.txt", &AUTO).thread();

    desk.model.push([bash("touch asked")]);
    let client = Client::open(desk);
    let (asking, feed) = client.start("Touch it", "ask");
    feed.request("command");
    client.send(&asking, "And then rest", json!({"delivery": "afterRun"}));
    client.call("save_draft", json!({"slot": {"type": "thread", "thread": edited}, "text": "Half a thought"}));
    client.call("save_preferences", json!({"theme": "dark", "thread": edited, "zoom": 125}));
    json!({"landed": landed, "archived": archived, "open": open, "edited": edited, "asking": asking})
}

/// All that can be read without changing anything.
fn readings(desk: &Desk, threads: &Value) -> Value {
    let lists = [
        "threads list",
        "threads search greeting",
        "memory list",
        "permissions list",
        "permissions ledger",
        "plugins list",
        "remote list",
    ];
    let mut commands: Vec<_> = lists.map(|list| format!("{list} --json")).into();
    for (name, thread) in threads.as_object().unwrap() {
        let thread = thread.as_str().unwrap();
        commands.push(format!("threads export {thread} --format json"));
        commands.extend((name != "archived").then(|| format!("checkpoints list {thread} --json")));
    }
    commands.push(format!("plan export {} --json", threads["open"].as_str().unwrap()));
    commands.push(format!("receipt {} --json", threads["edited"].as_str().unwrap()));
    let read = |command: String| {
        let printed = desk.treadle(&command.split(' ').collect::<Vec<_>>()).done().to_owned();
        (command, printed.parse().unwrap())
    };
    let mut all: Map<_, _> = commands.into_iter().map(read).collect();
    let client = Client::open(desk);
    all.insert("draft".into(), client.call("load_draft", json!({"type": "thread", "thread": threads["edited"]})));
    all.insert("preferences".into(), client.call("load_preferences", Value::Null));
    all.into()
}

fn record(archive: &Path) {
    let desk = Desk::new([]);
    let (threads, token) = (work(&desk), desk.token(&[]));
    let known = json!({"top": top(&desk), "token": token, "readings": readings(&desk, &threads), "threads": threads});
    std::fs::write(top(&desk).join("known.json"), format!("{known:#}")).unwrap();
    database(&desk).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let anonymous = ["--owner=0", "--group=0", "--numeric-owner", "--exclude=*.sample", "--exclude=data/logs"];
    tar(&desk, "-czf", archive, &[&anonymous[..], &["known.json", "data", "home"]].concat());
}

/// Unpacks it, and points what names its folders at their new place.
fn unpack(desk: &Desk, archive: &Path) -> Value {
    tar(desk, "-xzf", archive, &["--no-same-owner"]);
    let known = std::fs::read_to_string(top(desk).join("known.json")).unwrap();
    let (old, new) = (known.parse::<Value>().unwrap()["top"].as_str().unwrap().to_owned(), top(desk).to_str().unwrap());
    for (table, column) in [("projects", "path"), ("worktrees", "top"), ("worktrees", "path")] {
        let moved = format!("UPDATE {table} SET {column} = CAST(replace({column}, ?, ?) AS BLOB)");
        database(desk).execute(&moved, [old.as_str(), new]).unwrap();
    }
    for name in ["landed", "open", "merge-queue"] {
        desk.repo.git(&["worktree", "repair", desk.worktree(name).to_str().unwrap()]);
    }
    known.parse().unwrap()
}

fn opens_whole(archive: &Path) {
    let desk = Desk::new([]);
    let known = unpack(&desk, archive);
    let now = readings(&desk, &known["threads"])
        .to_string()
        .replace(top(&desk).to_str().unwrap(), known["top"].as_str().unwrap());
    assert_eq!(losses(&known["readings"], &now.parse().unwrap(), ""), [""; 0]);

    let (thread, run) = (|name: &str| known["threads"][name].as_str().unwrap(), |words: &[&str]| desk.treadle(words));
    run(&["threads", "restore", thread("archived")]).done();
    let restored =
        ["loose.txt", "run.log"].map(|file| std::fs::read_to_string(desk.worktree("archived").join(file)).unwrap());
    assert_eq!(restored, ["loose\n", "ignored\n"]);

    desk.model.push([call("Skill", json!({"skill": "kit:tidy"}))]);
    desk.run("Go on.", &["--resume", thread("edited")]).ok();
    let request = desk.model.requests().pop().unwrap().text();
    assert!(
        ["The second line is the greeting.", "in Chinese", "Sweep the floor."]
            .iter()
            .all(|part| request.contains(part))
    );

    let checkpoints = run(&["checkpoints", "list", thread("edited"), "--json"]).ok();
    let first = checkpoints[0]["id"].as_str().unwrap();
    run(&["checkpoints", "rewind", thread("edited"), first, "--what", "files", "--yes"]).done();
    run(&["merge", thread("open")]).done();
    assert_eq!(desk.repo.read("a.txt"), thirty_lines().replace("line 30", "landed").replace("line 20", "open"));

    // The app is what starts a message that was queued for after a run.
    let _app = Client::open(&desk);
    run(&["approve", desk.agent(thread("asking"), "needs_input")["requests"][0]["id"].as_str().unwrap()]).done();
    desk.agent(thread("asking"), "done");
    assert!(desk.repo.path("asked").exists());
    until("the queued message", || desk.model.requests().pop().unwrap().text().contains("And then rest"));
    assert_eq!(run(&["schedules", "list", "--json"]).ok().to_string().matches("Look around.").count(), 1);
    let bearer = format!("Bearer {}", known["token"].as_str().unwrap());
    assert_eq!(desk.serve(&[]).post("watch_overview", &[("authorization", &bearer)], &Value::Null).0, 200);
}

#[test]
fn a_store_of_every_format_opens_whole_and_its_work_goes_on() {
    let desk = Desk::new([]);
    desk.threads();
    let format: u32 = database(&desk).query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    let own = Path::new(PROMISES).join(format!("store-{format}.tar.gz"));
    if !own.exists() {
        assert!(
            std::env::var_os("TREADLE_RECORD").is_some(),
            "This format has no store. Run this with TREADLE_RECORD=1."
        );
        record(&own);
    }
    let all: Vec<PathBuf> = std::fs::read_dir(PROMISES).unwrap().map(|entry| entry.unwrap().path()).collect();
    all.iter().filter(|path| path.extension().is_some_and(|it| it == "gz")).for_each(|archive| opens_whole(archive));
}
