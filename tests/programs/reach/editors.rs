use super::*;

fn peer_sees(desk: &mut Desk, file: &str, argument: &str) -> Value {
    desk.set("TREADLE_MODEL", MODEL);
    let ran = Ran::from(desk.command("node").args([&script(file), TREADLE, argument]).output().unwrap());
    // The clients check each message against the protocol's schema, and complain here.
    assert_eq!((ran.err.as_str(), desk.model.violations()), ("", vec![]));
    ran.ok()
}

#[test]
fn an_editor_on_the_official_acp_client_completes_a_task_and_comes_back_to_it() {
    let mut desk = Desk::with_lines();
    let todos = call("TodoWrite", json!({"todos": [{"content": "Edit", "status": "in_progress"}]}));
    let search = call("ToolSearch", json!({"query": "own"}));
    desk.model.push([
        todos,
        question("Which?"),
        read("a.txt"),
        edit("a.txt", "line 2\n", "two\n"),
        search,
        say("It is changed now.").in_tokens(),
        bash("sleep 50"),
    ]);
    let seen = peer_sees(&mut desk, "editor.mjs", SERVER);
    let of = |updates: &Value, kind: &str| {
        list(updates).into_iter().filter(|it| it["sessionUpdate"] == kind).collect::<Vec<_>>()
    };
    let said = |updates: &Value| {
        of(updates, "agent_message_chunk")
            .iter()
            .map(|it| it["content"]["text"].as_str().unwrap().to_owned())
            .collect::<String>()
    };
    assert_eq!(
        (said(&seen["updates"]), said(&seen["replayed"])),
        ("It is changed now.".into(), "It is changed now.".into())
    );
    assert_eq!(lines(&json!([seen["done"], seen["cancelled"]]), "stopReason"), ["end_turn", "cancelled"]);
    assert_eq!(
        (&seen["refusal"], &seen["exit"], &desk.threads()[0]["id"]),
        (&json!(-32602), &json!(0), &seen["sessionId"])
    );
    assert_eq!(of(&seen["updates"], "plan")[0]["entries"][0]["status"], "in_progress");
    assert_eq!(
        lines(&json!(of(&seen["replayed"], "tool_call")), "kind status")[2..4],
        ["read completed", "edit completed"]
    );

    let diff = &seen["asked"][1]["toolCall"]["content"][1];
    assert!(
        diff["path"] == json!(desk.repo.path("a.txt"))
            && diff["newText"].as_str().unwrap().starts_with("line 1\ntwo\n"),
        "{diff}"
    );
    let (requests, file) = (desk.model.requests(), desk.repo.read("a.txt"));
    assert!(requests[0].text().contains("line 3") && !requests[0].text().contains("line 4") && file.contains("two"));
    assert_each_says(&requests[5].results(), &["", "Blue", "line 30", "a.txt", "mcp__own__"]);
}

#[test]
fn another_agent_on_the_official_mcp_client_has_a_task_done_and_approves_nothing() {
    let mut desk = Desk::with_lines();
    desk.repo.write("../other/readme", "");
    let foreign = Ran::from(
        desk.command(TREADLE)
            .args(["-p", "Hi.", "--output-format", "json"])
            .current_dir(desk.repo.path("../other"))
            .output()
            .unwrap(),
    )
    .thread();
    desk.cast([("--Write b.", vec![write("b.txt", "b"), say("It is written.")]), ("Run it.", vec![bash("touch ran")])]);
    let seen = peer_sees(&mut desk, "delegator.mjs", &foreign);
    assert_eq!(seen["tools"], json!(["list_threads", "start_thread", "read_thread"]));
    assert!(seen["done"]["transcript"].as_str().unwrap().contains("It is written.") && desk.repo.read("b.txt") == "b");
    assert_eq!(lines(&seen["threads"], "state"), ["needs_input", "done"]);
    let refusals: Vec<_> = list(&seen["refusals"]).iter().map(Value::to_string).collect();
    assert_each_says(&refusals, &["is empty", "unknown field `mode`", "no such thread", "outside the sandbox"]);

    let waiting = seen["threads"][0]["id"].as_str().unwrap();
    assert!(!desk.repo.path("ran").exists());
    desk.treadle(&["approve", desk.agent(waiting, "needs_input")["requests"][0]["id"].as_str().unwrap()]).done();
    desk.agent(waiting, "done");
    assert!(desk.repo.path("ran").exists());
}
