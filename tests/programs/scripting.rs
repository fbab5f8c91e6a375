//! What scripts, editors and plain terminals use: streams of JSON, schemas, prompts of their own and the chat.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::pane::lines;
use crate::support::*;

const STREAM: [&str; 7] = ["-p", "--model", MODEL, "--output-format", "stream-json", "--input-format", "stream-json"];

fn records(text: &str) -> Value {
    text.lines().map(|line| line.parse::<Value>().unwrap()).collect()
}

fn sent(desk: &Desk) -> Request {
    desk.model.requests().pop().unwrap()
}

#[test]
fn each_streamed_message_gets_a_run_whose_results_name_their_calls() {
    let desk = Desk::new([together([bash(&format!("echo {KEY}")), read("none")]), say("First."), say("Second.")]);
    let input = [json!("One"), json!([{"type": "text", "text": "Two"}])]
        .map(|it| format!("{}\r\n\n", json!({"type": "user", "message": {"content": it}})));
    let ran = desk.treadle_with_input(&STREAM, input.concat().as_bytes());
    let all = records(ran.done());
    assert_eq!(
        lines(&all, "type"),
        ["system", "assistant", "user", "user", "assistant", "result", "system", "assistant", "result"]
    );
    let (calls, result) = (&all[1]["message"]["content"], |nth: usize| all[nth]["message"]["content"][0].clone());
    assert_eq!([&result(2)["tool_use_id"], &result(3)["tool_use_id"]], [&calls[0]["id"], &calls[1]["id"]]);
    assert!(
        result(3)["is_error"] == true
            && all[8]["result"] == "Second."
            && all[8]["session_id"] == all[0]["session_id"]
            && !ran.out.contains(KEY)
    );

    let image = json!({"type": "user", "message": {"content": [{"type": "image"}]}}).to_string();
    for (input, words) in [("{", "no JSON"), (&image, "no message of text"), ("", "has no message")] {
        let ran = desk.treadle_with_input(&STREAM, input.as_bytes());
        ran.failed(2, words);
        assert_eq!(ran.json()["subtype"], "error_usage");
    }
}

#[test]
fn an_answer_is_repaired_until_it_fits_the_schema_and_only_so_often() {
    let desk = Desk::new([
        say("Hello."),
        say("Three."),
        hand_in(json!({"count": "3"})),
        hand_in(json!({"count": 3, "note": null})),
    ]);
    let schema = json!({"type": "object", "required": ["count", "note"], "properties": {"count": {"type": "integer"}}})
        .to_string();
    let flags = ["--continue", "--json-schema", &schema];
    desk.run("Hello.", &[]).ok();
    assert_eq!(desk.run("Count.", &flags).ok()["structured_output"], json!({"count": 3, "note": null}));
    assert!(
        sent(&desk).results()[0].contains("At /count") && sent(&desk).tool_names().contains(&"StructuredOutput".into())
    );
    assert!(
        desk.run("Again.", &["--continue"]).ok().get("structured_output").is_none()
            && !sent(&desk).tool_names().contains(&"StructuredOutput".into())
    );

    desk.run("Count.", &flags).failed(1, "in the form that was asked for");
    desk.model.push((0..4).map(|nth| hand_in(json!({"other": nth}))));
    desk.run("Count.", &flags).failed(1, "not valid 4 times");
    for schema in [
        "{",
        r#"{"type": "array"}"#,
        r#"{"type": "object", "required": 1}"#,
        r#"{"type": "object", "$ref": "file:///a"}"#,
    ] {
        desk.run("Count.", &["--json-schema", schema]).failed(2, "error_usage");
    }
}

#[test]
fn the_system_prompt_can_be_replaced_or_added_to_and_a_later_run_only_extends_it() {
    let desk = Desk::new([]);
    desk.repo.write("AGENTS.md", "Use tabs.").write("../more", "Speak French.");
    desk.run("Go.", &["--system-prompt", "You are a heron.", "--append-system-prompt-file", "../more"]).ok();
    let system = sent(&desk).system();
    assert!(
        system.starts_with("You are a heron.")
            && system.contains("Use tabs.")
            && system.trim().ends_with("Speak French.")
            && !system.contains("How to work")
    );
    desk.run("Go.", &["--continue", "--append-system-prompt", "Be brief."]).ok();
    assert!(sent(&desk).system() == system && sent(&desk).user_texts().concat().contains("Be brief."));
    desk.run("Go.", &["--system-prompt-file", "none"]).failed(2, "none");
}

#[test]
fn a_run_that_stores_nothing_keeps_its_rules_and_counts_its_spending_even_after_a_crash_nothing_stays() {
    let (desk, hold) = (Desk::with_lines(), Hold::new());
    desk.repo.write(".treadle/settings.json", json!({"permissions": {"allow": ["Edit"]}}).to_string());
    desk.treadle(&["trust", "--yes"]).done();
    desk.model.push([write("b.txt", "heron-content"), say("heron-answer"), say("heron-unfinished").hang(&hold)]);
    desk.run("heron-task", &["--no-session-persistence"]).ok();
    assert!(
        desk.repo.read("b.txt") == "heron-content"
            && !desk.has_stored("heron-")
            && !desk.data().join("checkpoints").exists()
    );
    assert_eq!(desk.treadle(&["usage", "--json"]).ok()["day"]["turns"]["used"], 2);
    desk.write_settings(json!({"budgets": {"day": {"turns": 2}}}));
    desk.run("Go.", &["--no-session-persistence"]).failed(3, "error_max_turns");
    desk.write_settings("{}");

    let mut killed = desk.start("heron-task", &["--no-session-persistence"]);
    until("the reply", || hold.is_reached());
    assert!(desk.threads() == json!([]) && desk.has_stored("heron-task"));
    killed.kill().and_then(|()| killed.wait()).unwrap();
    until("the next host to sweep up", || desk.threads() == json!([]) && !desk.has_stored("heron-"));
    desk.run("Go.", &["--no-session-persistence", "--continue"]).failed(2, "cannot be used with");
}

#[test]
fn the_log_is_printed_from_any_event_on_and_can_be_followed() {
    let desk = Desk::new([bash("echo heron"), say("Done.")]);
    let thread = desk.run("Go.", &[]).thread();
    let all = records(desk.treadle(&["events", &thread]).done());
    assert_eq!(lines(&all, "type"), ["run_started", "user", "assistant", "result", "assistant", "run_ended"]);
    assert!(all[3]["item"] == all[2]["content"][0]["item"] && all[3]["text"].as_str().unwrap().contains("heron"));

    let mut following = desk
        .command(TREADLE)
        .args(["events", &thread, "--follow", "--after", &all[4]["seq"].to_string()])
        .spawn()
        .unwrap();
    let mut printed =
        BufReader::new(following.stdout.take().unwrap()).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
    assert_eq!(printed.next().unwrap(), all[5]);
    desk.run("Again.", &["--continue"]).ok();
    assert_eq!(lines(&printed.take(4).collect(), "type"), ["run_started", "user", "assistant", "run_ended"]);
    following.kill().and_then(|()| following.wait()).unwrap();
    desk.treadle(&["events", "none"]).failed(2, "thread");
}

#[test]
fn the_chat_is_plain_lines_with_approvals() {
    let desk = Desk::new([write("b.txt", "heron"), say("Written."), say("Again.")]);
    let mut chat = desk.command(TREADLE).args(["chat", "--model", MODEL]).stdin(Stdio::piped()).spawn().unwrap();
    let (mut input, mut said) =
        (chat.stdin.take().unwrap(), BufReader::new(chat.stderr.take().unwrap()).lines().map(Result::unwrap));
    for (awaited, typed) in
        [("Your message", "Write it."), ("Type y", "y"), ("Your message", "More."), ("Your message", "/exit")]
    {
        assert!(said.any(|line| {
            assert!(!line.contains('\x1b'));
            line.contains(awaited)
        }));
        writeln!(input, "{typed}").unwrap();
    }
    assert_eq!(Ran::from(chat.wait_with_output().unwrap()).done(), "Written.\nAgain.\n");
    assert!(desk.repo.read("b.txt") == "heron" && desk.threads().as_array().unwrap().len() == 1);
}

#[test]
fn an_editors_selection_goes_to_the_last_thread() {
    let desk = Desk::with_lines();
    desk.repo.write("my b.txt", thirty_lines()).write(".env", "A=1");
    let thread = desk.run("Go.", &[]).thread();
    let send = |file: &str| desk.treadle(&["send", "last", "Explain.", "--file", file]);
    send(&format!("{}#L5-6", desk.repo.path("my b.txt").display())).done();
    until("the message", || desk.model.requests().len() == 2);
    assert!(sent(&desk).text().contains("line 6") && !sent(&desk).text().contains("line 7"));
    desk.agent(&thread, "done");
    ["none", ".env", "../.gitconfig"].iter().for_each(|file| send(file).failed(2, "no file of that thread"));
    send("a.txt#L6-5").failed(2, "Lines are written");
}

#[test]
fn shells_get_completions_and_man_gets_every_command() {
    let mut desk = Desk::new([]);
    desk.repo.write("../completions", desk.treadle(&["completions", "bash"]).done());
    let complete = "source ../completions; COMP_WORDS=(treadle rev); COMP_CWORD=1; _treadle treadle rev treadle; echo ${COMPREPLY[@]}";
    assert_eq!(Ran::from(desk.command("bash").args(["-c", complete]).output().unwrap()).done(), "review\n");
    let page = desk.treadle(&["manual"]);
    assert!(
        [".TH treadle 1", "treadle plan approve <THREAD>", "\\-\\-fail\\-on"]
            .iter()
            .all(|text| page.done().contains(text))
            && !desk.data().exists()
    );
    desk.set("CLICOLOR_FORCE", "1");
    assert!(
        desk.treadle(&["--help"]).out.contains('\x1b')
            && !desk.set("NO_COLOR", "1").treadle(&["--help"]).out.contains('\x1b')
    );
}
