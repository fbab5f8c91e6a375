//! A key that a command prints.

use super::*;

fn runs(desk: &Desk) -> usize {
    std::fs::read_to_string(desk.repo.home().join("runs")).unwrap().lines().count()
}

#[test]
fn it_runs_once_in_the_home_folder_and_its_key_is_masked() {
    let steps = [read("notes"), read("notes")];
    let desk = Desk::with(Repo::new(), ModelServer::start(steps).require_key("printed-key-0123456789"));
    desk.repo.write("notes", "printed-key-0123456789");
    let command = "echo >> runs; echo 'a warning' >&2; printf 'printed-key-%s\\r\\n' 0123456789";
    set_up_mine(&desk, json!({"keyCommand": command}));
    desk.run("Go.", &MINE).ok();
    assert!(runs(&desk) == 1 && desk.model.last_result().contains("[secret:") && !desk.has_stored("key-0123456789"));
}

#[test]
fn it_runs_again_after_a_refusal_but_not_for_ever() {
    let expired = || fail(401, "authentication_error", "expired");
    let desk = Desk::new([bash("true"), expired(), bash("true"), expired(), expired()]);
    set_up_mine(&desk, json!({"keyCommand": "echo >> runs; echo token-$(grep -c '' runs)"}));
    desk.run_freely("Go.", &MINE).failed(1, "providers.mine.keyCommand");
    let sent: Vec<_> = desk.model.requests().iter().map(|request| request.headers["authorization"].clone()).collect();
    assert_eq!(sent, [1, 1, 2, 2, 3].map(|number| format!("Bearer token-{number}")));
}

#[test]
fn each_way_of_failing_is_named_and_what_was_printed_is_not() {
    let desk = Desk::new([]);
    for (command, words) in [
        ("echo heron; echo 'vault is locked' >&2; exit 3", "failed (exit status: 3): vault is locked"),
        ("no-such-program", "not found"),
        ("true", "printed nothing"),
        ("echo heron; echo heron", "more than one word"),
        ("yes heron", "more than 16 KiB"),
        ("read answer && echo heron", "failed"),
    ] {
        set_up_mine(&desk, json!({"keyCommand": command}));
        let ran = desk.run("Go.", &MINE);
        ran.failed(2, words);
        assert!(!ran.out.contains("heron"));
    }
    assert!(desk.model.routes().is_empty() && desk.threads() == json!([]));
}

#[test]
fn one_that_hangs_is_ended_with_its_children() {
    let desk = Desk::new([]);
    set_up_mine(&desk, json!({"keyCommand": "sleep 60 & echo $! > pid; wait", "timeoutSeconds": 2}));
    desk.run("Go.", &MINE).failed(2, "did not end within 2 s");
    let child = std::fs::read_to_string(desk.repo.home().join("pid")).unwrap().trim().parse().unwrap();
    until("the child to end", || !is_alive(child));
}

#[test]
fn an_agent_that_it_leaves_behind_is_neither_awaited_nor_ended() {
    let desk = Desk::new([]);
    set_up_mine(&desk, json!({"keyCommand": "sleep 60 & echo $! > pid; echo key"}));
    desk.run("Go.", &MINE).ok();
    let agent = std::fs::read_to_string(desk.repo.home().join("pid")).unwrap().trim().parse().unwrap();
    assert!(is_alive(agent));
    signal(agent, rustix::process::Signal::KILL);
}

#[test]
fn one_that_hangs_does_not_outlive_a_killed_treadle() {
    let desk = Desk::new([]);
    set_up_mine(&desk, json!({"keyCommand": "sleep 600 & echo $! > new; mv new pid; wait"}));
    let (mut run, pid) = (desk.start("Go.", &MINE), desk.repo.home().join("pid"));
    until("the command", || pid.exists());
    run.kill().unwrap();
    run.wait().unwrap();
    until("the child to end", || !is_alive(std::fs::read_to_string(&pid).unwrap().trim().parse().unwrap()));
}

#[test]
fn a_variable_that_is_named_as_a_key_reaches_no_command() {
    let mut desk = Desk::new([bash("echo \"[$MINE]\"")]);
    set_up_mine(desk.set("MINE", "another-made-up-key"), json!({"keyVariable": "MINE"}));
    assert_eq!(desk.results(), ["[]\n[Exit code 0]"]);
}
