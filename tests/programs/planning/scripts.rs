use super::*;

fn script(code: &str) -> Step {
    call("Script", json!({"code": code}))
}

#[test]
fn thirty_look_ups_cost_one_round_and_only_the_result_reaches_the_model() {
    let desk = Desk::with_lines();
    let code = "const one = (_, n) => tools.Read({file_path: 'a.txt', offset: n + 1, limit: 1});
        return (await Promise.all(Array.from({length: 30}, one))).filter((text, n) => text.includes(`line ${n + 1}`)).length";
    desk.model.push([together([script(code), bash("echo after")])]);
    assert_each_says(&desk.results_of(&[]), &["<script-result>\n30\n", "after"]);
    assert!(desk.model.requests().len() == 2 && !last_request(&desk).text().contains("line 17"));
}

#[test]
fn a_scripts_calls_pass_the_gate_and_it_has_no_access_of_its_own() {
    let desk = Desk::with_lines();
    let guard = json!([{"matcher": "Bash", "hooks": [{"type": "command", "command": "echo house rule >&2; exit 2"}]}]);
    desk.write_settings(json!({"permissions": {"deny": ["Read(a.txt)"]}, "hooks": {"PreToolUse": guard}}));
    desk.model.push([
        script("await tools.Read({file_path: 'a.txt'})"),
        script("await tools.Bash({command: 'true'})"),
        script("return await tools.Write({file_path: 'b.txt', content: 'b'}).catch((error) => error.message)"),
        script("await tools.UseTool({name: 'Script', input: {code: ''}})"),
        script("return [typeof require, typeof process, typeof fetch, typeof std, typeof os].join()"),
        script("await import('os')"),
    ]);
    let none = ["undefined"; 5].join(",");
    assert_each_says(
        &desk.results_of(&[]),
        &["denies it", "house rule", "approval", "cannot call Script", &none, "could not load"],
    );

    desk.model.push([script("await tools.Write({file_path: 'b.txt', content: 'b'}); return 'written'")]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Go.", "ask");
    client.answer(&feed.request("edit"), json!({"type": "allow"}));
    assert_eq!(feed.ends("done")[1]["call"]["result"], "written");
    assert!(desk.treadle(&["checkpoints", "list", thread.as_str().unwrap(), "--json"]).out.contains("b.txt"));
}

#[test]
fn an_endless_or_greedy_script_is_ended_and_the_run_goes_on() {
    let desk = Desk::with_lines();
    desk.model.push([
        script("for (;;) try { for (;;); } catch {}"),
        script("for (;;) await null"),
        script("const a = []; a[4e9] = 1; a.reverse()"),
        script("const all = []; for (;;) all.push('x'.repeat(1e6) + all.length, new Uint8Array(1e6))"),
        script("const f = () => f() + 1; f()"),
        script("for (;;) tools.Glob({pattern: 'x'}).catch(() => {})"),
        script("await new Promise(() => {})"),
        script("1;\nnull.a"),
    ]);
    let time = "more than 5 seconds";
    assert_each_says(
        &desk.results_of(&[]),
        &[time, time, time, "64 MiB", "stack", "more than 200 calls", "never come", "at line 2"],
    );
}

const WORKFLOW: &str = "await tools.Bash({command: 'echo once >> log'});
    const schema = {type: 'object', required: ['size'], properties: {size: {type: 'integer'}}};
    const sizes = await Promise.all(args.split(' ').map((bird) => agent(`Weigh ${bird}`, {type: 'Explore', schema})));
    return sizes.map((it) => it.size)";

#[test]
fn a_workflow_goes_on_from_its_finished_calls_after_a_crash() {
    let (desk, hold) = (Desk::with_lines(), Hold::new());
    desk.repo.write(".treadle/workflows/weigh.js", WORKFLOW);
    desk.cast([
        (
            "Weigh heron",
            vec![hand_in(json!({"size": "large"})), hand_in(json!({"size": 2})), hand_in(json!({"size": 3}))],
        ),
        ("Weigh crane", vec![say("Hm").hang(&hold), hand_in(json!({"size": 5})), hand_in(json!({"size": 7}))]),
    ]);
    let mut first = desk.start("/workflow weigh heron crane", &AUTO);
    until("one agent to work", || hold.is_reached());
    let thread = desk.threads()[0]["id"].as_str().unwrap().to_owned();
    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    until("the other to be kept", || {
        db.query_row("SELECT count(*) FROM lists WHERE list = 'finished'", [], |row| row.get(0)) == Ok(2)
    });
    first.kill().and_then(|()| first.wait()).unwrap();

    let client = Client::open(&desk);
    let feed = client.watch("watch_thread", json!({"thread": thread}));
    client.call("resume_thread", json!({"thread": thread}));
    assert_eq!(last(&feed.ends("done"), "concluded")["text"], "[2,5]");
    assert!(desk.repo.read("log") == "once\n" && desk.requests_of("Weigh heron").len() == 2);
    assert_eq!(
        desk.run("/workflow weigh heron crane", &["--continue", "--permission-mode", "auto"]).ok()["result"],
        "[3,7]"
    );
    desk.run("/workflow other", &[]).failed(1, r#"These exist: [\"weigh\"]"#);
}

#[test]
fn a_workflows_command_that_a_crash_cut_short_is_not_repeated_by_itself() {
    let desk = Desk::with_lines();
    desk.repo
        .write(".treadle/workflows/ship.js", "await tools.Bash({command: 'echo a >> log; test -e go || sleep 60'})");
    let mut first = desk.start("/workflow ship", &AUTO);
    until("the command", || desk.repo.path("log").exists());
    first.kill().and_then(|()| first.wait()).unwrap();
    desk.repo.write("go", "");
    let again = || desk.run("/workflow ship", &["--continue", "--permission-mode", "auto"]);
    again().failed(1, "its effect is unknown");
    assert_eq!(desk.repo.read("log"), "a\n");
    again().ok();
    assert_eq!(desk.repo.read("log"), "a\na\n");
}

#[test]
fn a_workflow_has_at_most_eight_agents_at_work() {
    let (desk, holds) = (Desk::with_lines(), [(); 10].map(|()| Hold::new()));
    desk.repo.write(
        ".treadle/workflows/all.js",
        "return (await Promise.all(Array.from({length: 10}, (_, n) => agent(`Task ${n}`)))).length",
    );
    desk.model.push(holds.iter().map(|hold| say("Done.").hang(hold)));
    let run = desk.start("/workflow all", &[]);
    until("eight to work", || holds[..8].iter().all(Hold::is_reached));
    holds[0].release();
    until("the ninth", || holds[8].is_reached());
    assert_eq!(desk.model.requests().len(), 9);
    holds.iter().for_each(Hold::release);
    assert_eq!(Ran::from(run.wait_with_output().unwrap()).ok()["result"], "10");
}

#[test]
fn a_workflow_that_has_failed_looks_anew_and_repeats_no_change() {
    let desk = Desk::with_lines();
    let code = "await tools.Bash({command: 'echo a >> log'}); if (!(await tools.Read({file_path: 'a.txt'})).includes('ready')) throw 'too early'";
    desk.repo.write(".treadle/workflows/go.js", code);
    desk.run("/workflow go", &AUTO).failed(1, "too early");
    desk.repo.write("a.txt", "ready");
    desk.run("/workflow go", &["--continue", "--permission-mode", "auto"]).ok();
    assert_eq!(desk.repo.read("log"), "a\n");
}
