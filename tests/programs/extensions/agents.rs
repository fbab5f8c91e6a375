use super::*;

const SCRIPTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/acp_agent.py");

fn with_agents() -> Desk {
    let (desk, scripted) = (Desk::with_lines(), |quirk| json!({"command": "python3", "args": [SCRIPTED, quirk]}));
    desk.write_settings(json!({"agents": {"example": node(EXAMPLE_AGENT, &[]), "shell": scripted(""), "loads": scripted("loads"), "out": scripted("signed-out"), "gone": {"command": "none"}}}));
    desk
}

fn start(client: &Client, agent: &str, text: &str, worktree: Value) -> (Value, crate::client::Feed) {
    let thread = client.call("start_thread", json!({"project": client.project, "text": text, "model": format!("agent/{agent}"), "mode": "ask", "worktree": worktree}));
    (thread.clone(), client.watch("watch_thread", json!({"thread": thread})))
}

#[test]
fn the_example_agent_drives_a_thread_asks_in_the_inbox_and_stops() {
    let desk = with_agents();
    let client = Client::open(&desk);
    client.call("test_model", json!({"model": "agent/example"}));
    let (thread, feed) = start(&client, "example", "Go.", Value::Null);
    let request = feed.request("use");
    client.watch("watch_agents", Value::Null).latest(|board| list(&board["inbox"]).len() == 1);
    client.answer(&request, json!({"type": "allow"}));
    let items = feed.runs_end(1);
    assert_eq!(
        crate::client::kinds(&items),
        ["user", "assistant", "tool", "assistant", "tool", "assistant", "runEnded"]
    );
    assert!(
        items[2]["call"]["type"] == "read"
            && items[4]["status"] == "succeeded"
            && items[5]["text"].as_str().unwrap().contains("Perfect!")
    );

    client.send(&thread, "Again.", json!({}));
    feed.request("use");
    client.call("stop_thread", json!({"thread": thread}));
    let items = feed.ends("stopped");
    assert!(items[items.len() - 2]["status"] == "skipped" && desk.model.requests().is_empty());
    client.call("archive_thread", json!({"thread": thread, "archived": true}));
    until("the agent to end", || desk.processes().is_empty());
}

#[test]
fn another_agents_work_gets_checkpoints_checks_and_the_merge_queue() {
    let desk = with_agents();
    desk.add_settings(json!({"checks": {"test": "test -s new.txt"}}));
    let client = Client::open(&desk);
    let (thread, feed) = start(&client, "shell", "echo heron | tee new.txt", json!({"withChanges": false}));
    let request = feed.request("command");
    assert_eq!(
        [&request["body"]["confinement"], &request["reason"]["type"], &feed.thread().0["todos"][0]["text"]],
        ["unsandboxed", "mode", "Run it"]
    );
    client.answer(&request, json!({"type": "allow"}));
    let (items, thread) = (feed.ends("done"), thread.as_str().unwrap());
    assert!(
        items.iter().any(|item| item["call"]["output"] == "heron\n")
            && items.iter().any(|item| item["check"] == "test" && item["status"] == "succeeded")
    );
    assert!(desk.treadle(&["checkpoints", "list", thread, "--json"]).out.contains("new.txt"));
    assert_eq!(desk.treadle(&["receipt", thread, "--json"]).ok()["status"], "passed");
    desk.treadle(&["merge", thread]).failed(0, "");
    assert_eq!(desk.repo.read("new.txt"), "heron\n");
}

#[test]
fn what_it_asks_about_is_judged_and_a_new_process_gets_the_conversation() {
    let desk = with_agents();
    let run = |agent: &str, task: &str, flags: &[&str]| {
        desk.run(task, &[&["--model", &format!("agent/{agent}")], flags].concat())
    };
    let answer = |agent, task, flags: &[&str]| run(agent, task, flags).ok()["result"].as_str().unwrap().to_owned();
    for flags in [
        &AUTO[..],
        &["--permission-mode", "plan"],
        &["--permission-mode", "full", "--disallowedTools", "Bash(touch:*)"],
    ] {
        assert_eq!(answer("shell", "touch a", flags), "reject_once, after []");
    }
    assert!(!desk.repo.path("a").exists() && answer("shell", "touch a", &FULL) == "allow_once, after []");
    assert!(answer("shell", "true", &["--continue"]).contains("<user>\\ntouch a"));
    answer("loads", "true", &[]);
    assert_eq!(answer("loads", "true", &["--continue"]), "reject_once, after []");
    desk.run("Go on.", &["--continue"]).ok();
    assert!(desk.sent().contains("reject_once"));

    run("out", "Go.", &[]).failed(1, "Sign in with the agent's own program");
    run("gone", "Go.", &[]).failed(1, "No such file");
    run("unknown", "Go.", &[]).failed(2, "is not set up");
    run("shell", "Go.", &["--max-budget-usd", "1"]).failed(2, "cannot count");
}

#[test]
fn installed_agents_are_offered_as_presets() {
    let mut desk = Desk::new([]);
    ["gemini", "claude", "npx"].iter().for_each(|name| executable(&desk.repo, &format!("../bin/{name}"), "exit 1"));
    desk.set("PATH", desk.repo.home().join("bin"));
    let all = list(&desk.treadle(&["extensions", "list", "--json"]).ok());
    let agents: Vec<_> =
        all.iter().filter(|it| it["kind"] == "agent").map(|it| format!("{} {}", it["status"], it["summary"])).collect();
    assert_eq!(
        agents,
        [
            r#""ready" "npx --yes @agentclientprotocol/claude-agent-acp""#,
            r#""missing" """#,
            r#""ready" "gemini --acp""#
        ]
    );
}
