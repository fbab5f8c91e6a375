//! Crashes, a full disk and a damaged database.

use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::Signal;
use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, kinds};
use crate::support::*;

const STEPS: usize = 12;

fn content(n: usize) -> String {
    format!("version {n}\n").repeat(2000)
}

/// The model never repeats a step, so anything that happens twice is Treadle's doing.
fn next_step(request: &Request) -> Step {
    let lingering = "setsid sh -c 'echo $$ >> pids; exec sleep 60' >/dev/null 2>&1 &";
    match request.results().len() {
        STEPS.. => say("Done."),
        n if n % 3 == 1 => write(&format!("file{n}"), &content(n)),
        n => bash(&format!("echo $$ >> pids; {lingering} sleep 0.01; echo {n} >> effects; sleep 0.01")),
    }
}

fn check_store(desk: &Desk) {
    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    let one = |sql: &str| db.query_row(sql, [], |row| row.get::<_, rusqlite::types::Value>(0)).unwrap();
    assert_eq!(one("PRAGMA integrity_check"), "ok".to_owned().into());
    for faults in [
        "SELECT count(*) FROM runs WHERE reason IS NULL",
        "SELECT count(*) FROM (SELECT 1 FROM events GROUP BY thread HAVING count(*) != max(seq))",
        "SELECT count(*) FROM holds",
        "SELECT coalesce(sum(money), 0) - (SELECT sum(money) FROM accounts WHERE owner LIKE '____-__-__') FROM ledger",
    ] {
        assert_eq!(one(faults), 0.into(), "{faults}");
    }
}

/// Each call's status must be true to what is on disk. Returns how many were unknown.
fn check_effects(desk: &Desk, thread: &str) -> usize {
    let exported = desk.treadle(&["threads", "export", thread, "--format", "json"]).ok();
    let items = exported["items"].as_array().unwrap();
    let calls: Vec<_> = items.iter().filter(|item| item["type"] == "tool").collect();
    let effects = std::fs::read_to_string(desk.repo.path("effects")).unwrap_or_default();
    for (n, call) in calls.iter().enumerate() {
        let file = std::fs::read_to_string(desk.repo.path(format!("file{n}"))).ok();
        assert!(file.as_ref().is_none_or(|text| *text == content(n)), "file{n} is damaged");
        let times = effects.lines().filter(|line| *line == n.to_string()).count() + usize::from(file.is_some());
        let status = call["status"].as_str().unwrap();
        assert!(
            matches!((status, times), ("succeeded", 1) | ("skipped", 0) | ("unknown", 0 | 1)),
            "{n}: {status}, {times}"
        );
    }
    assert!(calls.len() == STEPS && items.iter().filter(|item| item["text"] == "The task.").count() == 1);
    calls.iter().filter(|call| call["status"] == "unknown").count()
}

#[test]
fn a_run_that_is_killed_at_any_moment_goes_on_with_nothing_repeated_or_left_behind() {
    let (mut random, mut kills, mut unknown) = (fastrand::Rng::with_seed(9), 0, 0);
    for _ in 0..6 {
        let desk = Desk::new(vec![respond(next_step); 500]);
        let thread = loop {
            let (requests, thread) =
                (desk.model.requests().len(), desk.data().exists().then(|| desk.threads()[0]["id"].clone()));
            let thread = thread.as_ref().and_then(Value::as_str);
            let mut child = match thread {
                Some(thread) => desk.start("Go on.", &[&FULL[..], &["--resume", thread]].concat()),
                None => desk.start("The task.", &FULL),
            };
            // Counting from a request spreads the kills over whole steps on a machine of any speed.
            let awaited = requests + random.usize(0..3);
            until("a request", || desk.model.requests().len() >= awaited || child.try_wait().unwrap().is_some());
            std::thread::sleep(Duration::from_micros(random.u64(0..40).pow(2) * 25));
            child.kill().unwrap();
            let ran = Ran::from(child.wait_with_output().unwrap());
            let pids = std::fs::read_to_string(desk.repo.path("pids")).unwrap_or_default();
            until("every child to end", || !pids.lines().any(|pid| is_alive(pid.parse().unwrap())));
            if ran.code != -1 {
                break ran.ok()["session_id"].as_str().unwrap().to_owned();
            }
            kills += 1;
        };
        check_store(&desk);
        unknown += check_effects(&desk, &thread);
        assert_eq!((desk.model.violations(), desk.threads().as_array().unwrap().len()), (Vec::new(), 1));
        assert!(!desk.repo.git(&["status", "--porcelain"]).contains(".treadle"), "a staged file was left");
    }
    assert!(kills >= 30 && unknown > 0, "{kills} kills, {unknown} inside a call");
}

#[test]
fn a_pending_request_survives_a_kill_and_its_answer_runs_the_call_once() {
    let desk = Desk::new([bash("echo ran >> effects")]);
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(TREADLE);
    command.env_clear();
    desk.env.iter().for_each(|(name, value)| command.env(name, value));
    command.args(["-p", "Go."]);
    command.cwd(desk.repo.root());
    let mut child = pty.slave.spawn_command(command).unwrap();
    until("the request", || desk.threads()[0]["state"] == "needs_input");
    signal(child.process_id().unwrap(), Signal::KILL);
    child.wait().unwrap();
    let client = Client::open(&desk);
    let feed = client.watch("watch_thread", json!({"thread": desk.threads()[0]["id"]}));
    client.answer(&feed.request("command"), json!({"type": "allow"}));
    feed.ends("done");
    assert_eq!(desk.repo.read("effects"), "ran\n");
}

#[test]
fn a_full_disk_ends_the_run_clearly_with_its_last_result_recorded() {
    let fill = "cat /dev/zero >> \"$TREADLE_HOME/filler\" 2>/dev/null";
    let desk = Desk::new([together([bash(&format!("{fill}; seq 5000; echo the last result")), bash("touch ran")])]);
    std::fs::create_dir(desk.data()).unwrap();
    let in_namespace =
        |script: &str| desk.command("unshare").args(["-rm", "sh", "-c", script, TREADLE]).output().unwrap();
    let mount = "mount -t tmpfs -o size=24m none \"$TREADLE_HOME\"";
    if !in_namespace(mount).status.success() {
        return eprintln!("This system allows no mount namespace, so a full disk was not tested.");
    }
    let run = |task| format!("\"$0\" -p {task} --permission-mode full --output-format json");
    let script =
        [mount, &run("Go"), fill, &run("Refused --continue"), "rm \"$TREADLE_HOME/filler\"", &run("Again --continue")];
    let ran = Ran::from(in_namespace(&script.join("\n")));
    let results: Vec<_> =
        ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["result"].to_string()).collect();
    assert!(results[..2].iter().all(|result| result.contains("is full")) && results[2] == "\"Done.\"", "{results:?}");
    let last = desk.model.requests().pop().unwrap();
    assert!(last.results()[0].contains("the last result") && last.results()[1].contains("not run"));
    assert!(!desk.repo.path("ran").exists() && !last.text().contains("Refused"));
}

#[test]
fn a_thread_in_the_first_stored_format_opens_whole_and_goes_on() {
    let desk = Desk::new([]);
    std::fs::create_dir(desk.data()).unwrap();
    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    db.execute_batch(include_str!("../../src-tauri/crates/store/migrations/001_threads.sql")).unwrap();
    db.execute_batch(include_str!("format-1.sql")).unwrap();
    db.execute("UPDATE projects SET path = ?", [desk.repo.root().as_os_str().as_encoded_bytes()]).unwrap();
    drop(db);
    let client = Client::open(&desk);
    let thread = desk.threads()[0]["id"].clone();
    let feed = client.watch("watch_thread", json!({"thread": thread}));
    let items = feed.ends("done");
    assert_eq!(kinds(&items), ["user", "thinking", "tool", "tool", "tool", "assistant", "runEnded"]);
    assert_eq!((&items[3]["call"]["diff"]["added"], &items[4]["call"]["output"]), (&json!(1), &json!("two\n")));
    client.call("resume_thread", json!({"thread": thread}));
    feed.runs_end(2);
    let request = desk.model.requests().pop().unwrap();
    assert!(
        request.results().len() == 3
            && request.text().contains("A queued message.")
            && desk.model.violations().is_empty()
    );
}

#[test]
fn a_damaged_database_gives_a_clear_error_and_is_left_as_it_is() {
    let desk = Desk::new([bash("seq 3000")]);
    desk.results();
    let path = desk.data().join("treadle.db");
    rusqlite::Connection::open(&path).unwrap().execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let sound = std::fs::read(&path).unwrap();
    for damage in [0..100, 4096..sound.len()] {
        let mut damaged = sound.clone();
        damaged[damage].fill(0xA5);
        std::fs::write(&path, &damaged).unwrap();
        desk.run("More.", &["--continue"]).failed(1, "database is damaged");
        assert!(std::fs::read(&path).unwrap() == damaged);
    }
    std::fs::write(&path, sound).unwrap();
    desk.run("More.", &["--continue"]).ok();
}
