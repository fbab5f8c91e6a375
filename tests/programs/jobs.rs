//! Commands that outlive their step.

use rustix::process::Signal;
use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;
use crate::web::Web;

fn output(arguments: Value) -> Step {
    call("JobOutput", arguments)
}

fn type_in(job: u32, text: &str) -> Step {
    call("JobInput", json!({"job": job, "text": text}))
}

#[test]
fn output_is_read_once_or_from_a_cursor_and_a_wait_says_what_came_of_it() {
    let desk = Desk::new([
        job("echo one; until [ -e go ]; do sleep 0.05; done; echo two; until [ -e end ]; do sleep 0.05; done; exit 3"),
        output(json!({"job": 1, "wait_for": "^one$"})),
        output(json!({"job": 1, "wait_for": "two", "timeout": 100})),
        bash("touch go"),
        output(json!({"job": 1, "wait_for": "tw."})),
        output(json!({"job": 1, "cursor": 0})),
        bash("touch end"),
        output(json!({"job": 1, "wait_for": "three"})),
        call("JobList", json!({})),
    ]);
    assert_each_says(
        &desk.results_of(&AUTO),
        &[
            "It ends when you finish your answer",
            "This line matches: one",
            "There is no new output.]\n[What you waited for did not come in 100ms.]",
            "Exit code 0",
            "two\n[Job 1 is running. Read up to cursor 8.]",
            "one\ntwo\n",
            "Exit code 0",
            "has exited with code 3. There is no new output.]\n[It ended, and no line matched.]",
            "exit 3\", has exited with code 3.",
        ],
    );
}

#[test]
fn bad_calls_are_refused_in_words() {
    let desk = Desk::new([
        output(json!({"job": 7})),
        output(json!({})),
        output(json!({"terminal": 1})),
        job("echo no >&2; exit 2"),
        output(json!({"job": 1, "wait_for": "("})),
        output(json!({"job": 1, "wait_for_exit": true, "cursor": 99999})),
        type_in(1, "hello"),
        call("JobStop", json!({"monitor": 1})),
        call("Monitor", json!({"job": 1})),
    ]);
    assert_each_says(
        &desk.results_of(&AUTO),
        &[
            "no job 7",
            "either job or terminal",
            "not lent to you",
            "Job 1 ",
            "no regular expression",
            "exited with code 2",
            "Job 1 has ended",
            "no monitor 1",
            "Wait with JobOutput",
        ],
    );
}

#[test]
fn a_flood_is_kept_within_bounds_and_can_be_paged() {
    let desk = Desk::new([
        job("until [ -e go ]; do sleep 0.05; done; seq 400000"),
        bash("touch go"),
        output(json!({"job": 1, "wait_for_exit": true})),
        output(json!({"job": 1, "cursor": 0})),
    ]);
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &results[2..],
        &["399999\n400000\n[Job 1 has exited with code 0", "earlier bytes are no longer kept"],
    );
    assert!(results[2].contains("earlier bytes are left out") && results[3].contains("More follows from cursor"));
    assert!(results.iter().all(|result| result.len() < 30_000));
}

#[test]
fn a_job_with_a_terminal_takes_input_and_control_keys() {
    let script = "test -t 0 && echo is a terminal; read -p 'Name? ' name; echo \"Hello, $name\"; sleep 60";
    let desk = Desk::new([
        call("Bash", json!({"command": script, "run_in_background": true, "pty": true})),
        wait_for(1, "Name\\? $"),
        type_in(1, "鷺"),
        wait_for(1, "Hello, 鷺"),
        call("JobInput", json!({"job": 1, "text": "\u{3}", "enter": false})),
        output(json!({"job": 1, "wait_for_exit": true})),
        job("test -t 0 || tr a-z A-Z < <(head -1)"),
        type_in(2, "otter"),
        wait_for(2, "OTTER"),
    ]);
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &[1, 3, 5, 8].map(|at| results[at].clone()),
        &["is a terminal\nName?", "matches: Hello, 鷺", "signal 2", "matches: OTTER"],
    );
}

#[test]
fn input_passes_the_gate_however_harmless_it_would_be_as_a_command() {
    let desk = Desk::new([job("cat > heard"), type_in(1, "ls"), type_in(1, "rm -rf src")]);
    desk.write_settings(json!({"permissions": {"allow": ["Bash(cat > heard)", "Bash(ls)"], "deny": ["Bash(rm:*)"]}}));
    assert_each_says(
        &desk.results_of(&[]),
        &["Job 1 is running", "needs the user's approval", "The rule Bash(rm:*) denies it"],
    );
    assert_eq!(desk.repo.read("heard"), "");
}

#[test]
fn a_secret_that_a_job_prints_in_parts_is_never_shown() {
    let (start, rest) = KEY.split_at(16);
    let desk = Desk::new([
        job("cat start; until [ -e go ]; do sleep 0.05; done; cat rest; echo; echo done"),
        output(json!({"job": 1})),
        bash("touch go"),
        wait_for(1, "done"),
    ]);
    desk.repo.write("start", start).write("rest", rest);
    let results = desk.results_of(&AUTO);
    assert!(
        results[3].contains("matches: done") && results.iter().all(|result| !result.contains(&start[..12])),
        "{results:#?}"
    );
    assert!(!desk.has_stored(KEY));
}

#[test]
fn a_private_key_that_a_job_prints_line_by_line_is_masked() {
    let (label, line) = ("RSA PRIVATE KEY", "MIIEowIBAAKCAQEAq7BFUpkGp3XQqAE0mGkV0kTe8Xy1c3pQ9rWm4LhZs2dNvB6u");
    let desk = Desk::new([
        job("while read -r line; do echo \"$line\"; sleep 0.2; done < key"),
        output(json!({"job": 1, "wait_for_exit": true})),
    ]);
    desk.repo
        .write("key", format!("-----BEGIN {label}-----\n{line}\n{line}\n-----END {label}-----\n"))
        .write(".gitignore", "key");
    let results = desk.results_of(&AUTO);
    assert!(
        results[1].contains("-----END") && !results.concat().contains(line) && !desk.has_stored(line),
        "{results:#?}"
    );
}

#[test]
fn stopped_means_that_the_whole_tree_is_gone() {
    for mode in [AUTO, FULL] {
        let hold = Hold::new();
        let steps = [
            job(STUBBORN),
            bash("until [ -e go ]; do sleep 0.05; done"),
            call("JobStop", json!({"job": 1})),
            say("Done.").hang(&hold),
        ];
        let desk = Desk::new(steps);
        let mut run = desk.start("Go.", &mode);
        let child = stubborn_child(&desk.repo);
        desk.repo.write("go", "");
        until("the stop", || hold.is_reached());
        assert!(!is_alive(child) && desk.model.last_result().contains("all of its processes are gone"));
        hold.release();
        assert!(run.wait().unwrap().success());
    }
}

#[test]
fn between_runs_a_job_reaches_only_allowed_hosts() {
    let fetch = "echo a; yes '' | head -30; until [ -e go ]; do sleep 0.05; done; curl -fsS http://other.test/a; curl -fsS http://allowed.test/a";
    let mut desk = Desk::new([]);
    let web = Web::around(&mut desk);
    ["other.test/a", "allowed.test/a"].iter().for_each(|address| web.put(address, "heron"));
    desk.write_settings(json!({"sandbox": {"network": {"allowedDomains": ["allowed.test"]}}}));
    desk.model.push([job(fetch), say("Done.")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "auto");
    feed.ends("done");
    desk.repo.write("go", "");
    client
        .watch("watch_job_output", json!({"thread": thread, "job": 1}))
        .latest(|text| text.as_str().unwrap().ends_with("heron"));
    client.watch("watch_job_output", json!({"thread": thread, "job": 1})).latest(|text| {
        text.as_str().unwrap().contains("[Treadle: other.test is not an allowed host.]")
            && text.as_str().unwrap().lines().count() < 10
    });
    assert_eq!(web.requests(), ["allowed.test/a"]);
}

/// A thread in the app whose run has ended, and whose shop is open.
pub fn shop_in(client: &Client, desk: &Desk) -> (Value, crate::client::Feed) {
    desk.model.push(open_shop().into_iter().chain([say("It runs.")]));
    let (thread, feed) = client.start("Open the shop.", "auto");
    feed.ends("done");
    (thread, feed)
}

#[test]
fn in_the_app_a_job_outlives_its_run_and_the_next_run_reaches_it() {
    let desk = Desk::with_shop([]);
    let client = Client::open(&desk);
    let (thread, feed) = shop_in(&client, &desk);
    let jobs = client.watch("watch_jobs", json!({"thread": thread}));
    let job = jobs.latest(|jobs| jobs["jobs"][0]["ports"] == json!([3000]))["jobs"][0].clone();
    assert_eq!(
        (&job["state"]["type"], &job["confinement"], &feed.thread().0["row"]["jobs"]),
        (&json!("running"), &json!("sandboxed"), &json!(1))
    );

    desk.model.push([bash("curl -s localhost:3000/help"), say("Seen.")]);
    client.send(&thread, "Look.", json!({}));
    feed.runs_end(2);
    assert!(desk.model.last_result().contains("Help from"), "{}", desk.model.last_result());

    client.call("stop_job", json!({"thread": thread, "job": 1}));
    assert_eq!(desk.processes(), Vec::<String>::new());
    jobs.latest(|jobs| jobs["jobs"][0]["state"]["end"]["type"] == "stopped" && jobs["jobs"][0]["ports"] == json!([]));
    client
        .watch("watch_job_output", json!({"thread": thread, "job": 1}))
        .latest(|text| text.as_str().unwrap().contains("GET /help"));
    client.send(&thread, "And now?", json!({}));
    feed.runs_end(3);
    assert!(desk.model.requests().pop().unwrap().text().contains("Job 1 was stopped"));
    assert_eq!(client.refusal("stop_job", json!({"thread": thread, "job": 2})), "notFound");
}

#[test]
fn nothing_outlives_archiving_closing_the_project_or_quitting() {
    for ending in ["archive", "archive from outside", "close", "quit"] {
        let desk = Desk::with_shop([]);
        let client = Client::open(&desk);
        let (thread, _) = shop_in(&client, &desk);
        client.call("open_terminal", json!({"workspace": client.project, "thread": thread}));
        assert_eq!(desk.shops(), 1);
        match ending {
            "archive" => drop(client.call("archive_thread", json!({"thread": thread, "archived": true}))),
            "archive from outside" => {
                desk.treadle(&["threads", "archive", thread.as_str().unwrap()]).done();
                until("the terminal to close", || desk.processes().is_empty());
            }
            "close" => drop(client.call("close_project", json!({"project": client.project}))),
            _ => drop(client),
        }
        assert_eq!(desk.processes(), Vec::<String>::new(), "{ending}");
    }
}

#[test]
fn the_command_line_lists_and_stops_the_apps_jobs_and_leaves_their_runs_to_it() {
    let desk = Desk::with_shop([]);
    let client = Client::open(&desk);
    let (thread, feed) = shop_in(&client, &desk);
    let thread = thread.as_str().unwrap();
    let listed = json!([{"job": 1, "command": SHOP, "state": "running", "exit_code": null, "ports": [3000]}]);
    assert_eq!(desk.treadle(&["jobs", "list", thread, "--json"]).ok(), listed);
    desk.treadle(&["jobs", "output", thread, "1"]).failed(2, "still running");
    desk.run("Go on.", &["--resume", thread]).failed(4, "could not reach");

    desk.model.push([bash("curl -s localhost:3000/help"), say("Seen.")]);
    desk.treadle(&["send", thread, "Look."]).done();
    feed.runs_end(2);
    assert!(desk.model.last_result().contains("Help from"), "{}", desk.model.last_result());

    desk.treadle(&["jobs", "stop", thread, "1"]).done();
    assert!(desk.treadle(&["jobs", "list", thread]).done().contains("1  stopped     python3 shop.py 3000"));
    assert!(desk.treadle(&["jobs", "output", thread, "1"]).done().starts_with("The shop is open\n"));
}

#[test]
fn the_jobs_of_a_host_that_is_killed_go_with_it_and_are_not_said_to_run() {
    let hold = Hold::new();
    let desk = Desk::new([job(STUBBORN), say("Done.").hang(&hold)]);
    let mut run = desk.start("Go.", &AUTO);
    let child = stubborn_child(&desk.repo);
    until("the reply", || hold.is_reached());
    signal(run.id(), Signal::KILL);
    run.wait().unwrap();
    until("the job to go", || !is_alive(child));
    let thread = desk.threads()[0]["id"].as_str().unwrap().to_owned();
    assert_eq!(desk.treadle(&["jobs", "list", &thread, "--json"]).ok()[0]["state"], "unknown");
    desk.run("Go on.", &["--resume", &thread]).ok();
    assert!(desk.model.requests().pop().unwrap().text().contains("Job 1 ended when Treadle did"));
}

#[test]
fn a_thread_has_a_limit_on_running_jobs() {
    let desk = Desk::new([together((0..17).map(|number| job(&format!("sleep 60 # {number}"))))]);
    assert_each_says(&desk.results_of(&AUTO)[15..], &["Job 16 is running", "16 jobs are running already"]);
    assert_eq!(desk.processes(), Vec::<String>::new());
}
