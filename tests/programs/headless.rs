//! `treadle -p` doing its job.

use rustix::process::Signal;
use serde_json::json;
use treadle_testkit::*;

use crate::support::*;

#[test]
fn a_bug_is_reproduced_fixed_and_checked_over_each_protocol() {
    for (model, protocol) in [
        (MODEL, Protocol::Anthropic),
        ("openai/gpt-5", Protocol::Responses),
        ("compatible/org/local", Protocol::Chat),
        ("ollama/local", Protocol::Ollama),
    ] {
        let check = || bash("test $(sh sum.sh) = 3");
        let desk = Desk::new([check(), read("sum.sh"), edit("sum.sh", "2 - 1", "2 + 1"), check(), say("Behoben ✓")]);
        desk.repo.write("sum.sh", "echo $((2 - 1))\n").write("AGENTS.md", "Keep it POSIX.").commit("Start");
        let result = desk.run("Fix the sum.", &["--model", model, "--allowedTools", "Edit,Bash"]).ok();
        assert_eq!(
            (&result["result"], &result["num_turns"], &result["subtype"]),
            (&json!("Behoben ✓"), &json!(5), &json!("success"))
        );
        let last = desk.model.requests().pop().unwrap();
        assert!(last.protocol == protocol && last.system().contains("Keep it POSIX."));
        assert_eq!(
            last.results(),
            ["[Exit code 1]", "1\techo $((2 - 1))\n", "Changed sum.sh (+1 -1).", "[Exit code 0]"]
        );
        assert_eq!(desk.repo.git(&["status", "--porcelain"]), " M sum.sh");
    }
}

#[test]
fn text_output_is_the_answer_alone_and_progress_goes_to_standard_error() {
    let desk = Desk::new([bash("echo noise; exit 3"), say("The answer.")]);
    let ran = desk.treadle_with_input(&["-p", "-", "--allowedTools", "Bash"], "- a list\n".as_bytes());
    assert_eq!(
        (ran.code, ran.out.as_str(), ran.err.as_str()),
        (0, "The answer.\n", "Run echo noise; exit 3 (exit 3)\n")
    );
    assert_eq!(desk.model.requests()[0].user_texts(), ["- a list\n"]);
}

#[test]
fn usage_and_cost_add_up_and_an_unknown_price_is_not_zero() {
    let desk = Desk::new([bash("true").usage(1000, 100), say("Done.").usage(2000, 100)]);
    let result = desk.run("Go.", &[]).ok();
    assert_eq!((&result["usage"]["input_tokens"], &result["total_cost_usd"]), (&json!(3000), &json!(0.012)));
    assert!(desk.run("Go.", &["--model", "compatible/local"]).ok()["total_cost_usd"].is_null());
}

#[test]
fn each_mode_allows_what_it_says_and_no_more() {
    let cases: [(&[&str], [bool; 2]); 7] = [
        (&[], [false, false]),
        (&["--permission-mode", "dontAsk"], [false, false]),
        (&["--permission-mode", "acceptEdits"], [true, false]),
        (&["--permission-mode", "auto"], [true, true]),
        (&["--permission-mode", "bypassPermissions"], [true, true]),
        (&["--allowedTools", "Bash"], [false, true]),
        (&["--permission-mode", "default", "--allowedTools", "Read Write"], [true, false]),
    ];
    for (flags, expected) in cases {
        let desk = Desk::new([write("written", "x"), bash("touch ran")]);
        let result = desk.run("Go.", flags).ok();
        assert_eq!(["written", "ran"].map(|name| desk.repo.path(name).exists()), expected, "{flags:?}");
        assert_eq!(
            result["permission_denials"].as_array().unwrap().len(),
            expected.iter().filter(|done| !**done).count()
        );
    }
}

#[test]
fn a_thread_is_listed_resumed_and_continued_without_its_earlier_freedom() {
    let desk = Desk::new([say("Noted: heron."), say("Other."), bash("touch ran")]);
    let first = desk.run("Remember heron.", &["--permission-mode", "full"]).ok()["session_id"].clone();
    let second = desk.run("Something else.", &[]).ok()["session_id"].clone();
    assert_eq!(desk.run("Which word?", &["--resume", first.as_str().unwrap()]).ok()["session_id"], first);
    assert!(desk.model.requests()[2].text().contains("Noted: heron.") && !desk.repo.path("ran").exists());
    assert_eq!(desk.run("Again.", &["--continue"]).ok()["session_id"], first);
    let rows = json!([{"id": second, "title": "Something else.", "state": "done"}, {"id": first, "title": "Remember heron.", "state": "done"}]);
    assert_eq!(desk.threads(), rows);
}

#[test]
fn a_running_thread_cannot_be_resumed_by_a_second_process() {
    let hold = Hold::new();
    let desk = Desk::new([say("Thinking").hang(&hold)]);
    let first = desk.start("First.", &[]);
    until("the request", || hold.is_reached());
    desk.run("Second.", &["--continue"]).failed(4, "error_conflict");
    assert_eq!(desk.threads()[0]["state"], "working");
    hold.release();
    Ran::from(first.wait_with_output().unwrap()).ok();
    assert!(desk.model.requests().iter().all(|request| !request.text().contains("Second.")));
}

#[test]
fn an_interrupt_ends_the_model_call() {
    let hold = Hold::new();
    let desk = Desk::new([say("Half a thought. ").hang(&hold)]);
    let child = desk.start("Go.", &[]);
    until("the request", || hold.is_reached());
    signal(child.id(), Signal::INT);
    Ran::from(child.wait_with_output().unwrap()).failed(130, "error_interrupted");
    until("the connection to close", || hold.client_left());
    assert_eq!(desk.threads()[0]["state"], "stopped");
}

#[test]
fn no_process_outlives_an_interrupt_a_termination_or_a_crash_and_none_runs_twice() {
    for (sent, state, told) in [
        (Signal::INT, "stopped", "Stopped"),
        (Signal::TERM, "interrupted", "Stopped"),
        (Signal::KILL, "interrupted", "unknown"),
    ] {
        let desk = Desk::new([together([bash(&format!("echo ran >> count; {STUBBORN}")), write("later", "x")])]);
        let mut child = desk.start("Paint the fence.", &["--permission-mode", "full"]);
        let stubborn = stubborn_child(&desk.repo);
        signal(child.id(), sent);
        child.wait().unwrap();
        assert!(sent == Signal::KILL || !is_alive(stubborn), "reported as stopped too early");
        until("the tree to end", || !is_alive(stubborn));
        assert_eq!(desk.threads()[0]["state"], state);
        desk.run("Go on.", &["--continue", "--permission-mode", "full"]).ok();
        let results = desk.model.requests().pop().unwrap().results();
        assert!(results[0].contains(told) && results[1].contains("not run"), "{results:?}");
        assert!(desk.repo.read("count") == "ran\n" && !desk.repo.path("later").exists());
    }
}

#[test]
fn a_reply_that_is_cut_off_or_empty_is_asked_for_again() {
    let desk =
        Desk::new([write("half", "a long text that is cut off").length(), say(""), say("One, ").length(), say("two.")]);
    assert_eq!(desk.run("Go.", &["--permission-mode", "full"]).ok()["result"], "One, two.");
    assert!(!desk.repo.path("half").exists() && desk.model.last_result().contains("smaller parts"));
}

#[test]
fn five_processes_can_start_on_a_new_data_folder() {
    let desk = Desk::new([]);
    let children: Vec<_> = (0..5).map(|n| desk.start(&format!("Task {n}"), &[])).collect();
    children.into_iter().for_each(|child| drop(Ran::from(child.wait_with_output().unwrap()).ok()));
    assert_eq!(desk.threads().as_array().unwrap().len(), 5);
    assert_eq!(
        std::fs::read_to_string(desk.data().join("logs/treadle.log")).unwrap().matches("a run ended").count(),
        5
    );
}

#[test]
fn the_command_line_links_no_gui_library() {
    let libraries = std::process::Command::new("ldd").arg(TREADLE).output().unwrap().stdout;
    let libraries = String::from_utf8(libraries).unwrap();
    assert!(libraries.contains("libc.") && !libraries.contains("gtk"), "{libraries}");
}
