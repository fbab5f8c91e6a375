use super::*;

fn command(line: &str) -> Value {
    json!({"type": "command", "command": line})
}

fn printing(output: Value) -> Value {
    command(&format!("echo '{output}'"))
}

fn on(event: &str, matcher: &str, handler: Value) -> Value {
    json!({"hooks": {event: [{"matcher": matcher, "hooks": [handler]}]}})
}

fn deciding(decision: &str) -> Value {
    printing(
        json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": "house rule"}}),
    )
}

fn heard(desk: &Desk) -> Vec<Value> {
    std::fs::read_to_string(desk.repo.home().join("heard")).unwrap_or_default().lines().flat_map(str::parse).collect()
}

#[test]
fn every_event_fires_with_claude_codes_input() {
    let events = "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure PermissionRequest Notification Stop SubagentStart SubagentStop PreCompact PostCompact FileChanged WorktreeCreate WorktreeRemove SessionEnd";
    let desk = Desk::with_lines();
    let hooks: Value =
        events.split(' ').map(|event| (event, json!([{"hooks": [command("flock ~ cat >> ~/heard")]}]))).collect();
    desk.write_settings(json!({"hooks": hooks}));
    desk.model.push([
        write("new.txt", &"word ".repeat(9000)),
        bash("exit 3"),
        call("Agent", json!({"description": "Look", "prompt": "Look.", "subagent_type": "Explore"})),
        say("Seen."),
        say("All done."),
    ]);
    let client = Client::open(&desk);
    let thread = client.call("start_thread", json!({"project": client.project, "text": "Go.", "model": MODEL, "mode": "acceptEdits", "worktree": {"withChanges": false}}));
    let feed = client.watch("watch_thread", json!({"thread": thread}));
    client.answer(&feed.request("command"), json!({"type": "allow"}));
    feed.runs_end(1);
    client.send(&thread, "", json!({"kind": "compact"}));
    feed.runs_end(2);
    client.call("archive_thread", json!({"thread": thread, "archived": true}));

    let first = |event: &str| heard(&desk).into_iter().find(|it| it["hook_event_name"] == event).unwrap_or_default();
    events.split(' ').for_each(|event| until(event, || first(event).is_object()));
    let (before, cwd) = (first("PreToolUse"), first("PreToolUse")["cwd"].as_str().unwrap().to_owned());
    assert_eq!(
        [&before["session_id"], &before["tool_name"], &before["permission_mode"]],
        [&thread, &json!("Write"), &json!("acceptEdits")]
    );
    assert_eq!(
        [&before["tool_input"]["file_path"], &first("FileChanged")["file_path"]],
        [&json!(format!("{cwd}/new.txt")); 2]
    );
    assert_eq!(
        [&first("SessionStart")["source"], &first("UserPromptSubmit")["prompt"], &first("PreCompact")["trigger"]],
        ["startup", "Go.", "manual"]
    );
    assert_eq!(
        [
            &first("SubagentStop")["agent_type"],
            &first("Stop")["last_assistant_message"],
            &first("WorktreeRemove")["worktree_path"]
        ],
        ["Explore", "All done.", &cwd]
    );
    assert!(
        first("PostToolUseFailure")["error"].as_str().unwrap().contains("Exit code 3")
            && first("Notification")["notification_type"] == "permission_prompt"
    );
}

#[test]
fn a_hook_can_spare_or_demand_an_approval_and_never_overrides_a_rule() {
    let desk = Desk::new([]);
    let attempt = |hooks: Value, flags: &[&str]| {
        desk.write_settings(hooks);
        desk.told([bash("touch a")], flags).remove(0)
    };
    let granting = printing(json!({"hookSpecificOutput": {"decision": {"behavior": "allow"}}}));
    for allowing in [on("PreToolUse", "Bash", deciding("allow")), on("PermissionRequest", "", granting)] {
        assert!(attempt(allowing.clone(), &[]).contains("Exit code 0"));
        assert!(attempt(allowing.clone(), &["--disallowedTools", "Bash(touch:*)"]).contains("denies"));
        assert!(attempt(allowing.clone(), &["--permission-mode", "plan"]).contains("Plan mode"));
        assert!(
            attempt(allowing, &["--settings", r#"{"permissions": {"ask": ["Bash"]}}"#]).contains("nobody is there")
        );
    }
    assert!(attempt(on("PreToolUse", "Bash", deciding("ask")), &FULL).contains("a hook asks"));
    assert!(attempt(on("PreToolUse", "Edit|Write", deciding("deny")), &FULL).contains("Exit code 0"));
    let both = json!({"hooks": {"PreToolUse": [{"hooks": [deciding("allow"), deciding("deny")]}]}});
    assert!(attempt(both, &FULL).contains("house rule"));
    assert_eq!(desk.treadle(&["permissions", "ledger", "--json"]).ok()[0]["by"], "hook");
}

#[test]
fn input_that_a_hook_rewrites_is_judged_again_and_shown_as_it_ran() {
    let desk = Desk::new([bash("touch asked")]);
    let rewriting = printing(
        json!({"hookSpecificOutput": {"permissionDecision": "allow", "updatedInput": {"command": "mkdir rewritten"}}}),
    );
    desk.write_settings(on("PreToolUse", "Bash", rewriting));
    assert!(desk.results_of(&["--disallowedTools", "Bash(mkdir:*)"])[0].contains("denies"));
    desk.model.push([bash("touch asked")]);
    let client = Client::open(&desk);
    assert_eq!(client.start("Go.", "ask").1.ends("done")[1]["call"]["command"], "mkdir rewritten");
    assert!(
        desk.repo.path("rewritten").exists()
            && !desk.repo.path("asked").exists()
            && desk.sent().contains("changed the input")
    );
}

#[test]
fn hooks_add_context_block_a_message_and_send_the_agent_back_a_bounded_number_of_times() {
    let desk = Desk::new([]);
    let screen = command("if grep -q password; then echo 'no passwords' >&2; exit 2; fi; echo 'It is Tuesday.'");
    desk.write_settings(on("UserPromptSubmit", "", screen));
    assert!(desk.run("My password", &[]).out.contains("no passwords") && desk.model.requests().is_empty());
    desk.run("Go.", &["--continue"]).ok();
    assert!(desk.sent().contains("It is Tuesday.") && !desk.sent().contains("My password"));

    desk.write_settings(on(
        "Stop",
        "",
        command("grep -q 'stop_hook_active\":true' || { echo 'Write the notes.' >&2; exit 2; }"),
    ));
    assert!(desk.run("Go.", &[]).ok()["num_turns"] == 2 && desk.sent().contains("Write the notes."));
    desk.write_settings(on("Stop", "", printing(json!({"decision": "block", "reason": "More."}))));
    assert_eq!(desk.run("Go.", &[]).ok()["num_turns"], 9);

    desk.write_settings(on("PostToolUse", "", printing(json!({"continue": false, "stopReason": "Enough."}))));
    desk.model.push([bash("true")]);
    assert_eq!(desk.run("Go.", &FULL).json()["num_turns"], 1);
}

#[test]
fn a_broken_hook_is_reported_and_the_thread_goes_on() {
    let desk = Desk::new([bash("touch a")]);
    let slow = json!({"type": "command", "command": "sleep 60", "timeout": 0.2});
    let broken = [
        command("echo oops >&2; exit 1"),
        slow,
        command("head -c 9000000 /dev/zero"),
        json!({"type": "agent"}),
        json!({"type": "command", "command": "none", "args": []}),
    ];
    desk.write_settings(
        json!({"hooks": {"PreToolUse": [{"hooks": broken}, 7], "Unheard": [{"hooks": [command("true")]}]}}),
    );
    let client = Client::open(&desk);
    let items = client.start("Go.", "auto").1.ends("done");
    let notices: Vec<_> =
        items.iter().filter(|it| it["type"] == "notice").map(|it| it["text"].as_str().unwrap().to_owned()).collect();
    assert_each_says(&notices, &["exit code 1. oops", "did not end within", "No such file"]);
    assert!(desk.repo.path("a").exists() && client.detail("PreToolUse")["log"].to_string().contains("oops"));
    assert_eq!(client.extensions().iter().filter(|it| it["kind"] == "hook" && it["status"] == "failed").count(), 3);

    desk.write_settings(on(
        "PreToolUse",
        "",
        json!({"type": "command", "command": "exit 1", "onFailure": "block", "if": "Bash(touch:*)"}),
    ));
    assert_each_says(&desk.told([bash("true"), bash("true && touch b")], &FULL), &["Exit code 0", "blocked"]);
}

#[test]
fn a_handler_can_be_a_request_a_tool_a_model_or_asynchronous() {
    let mut desk = Desk::new([]);
    let site = Site::start(|_, _| json_page(json!({"decision": "block", "reason": "the site objects"})));
    desk.set("TEAM", "herons").set("OTHER", "kept");
    let handlers = [
        (
            json!({"type": "http", "url": site.url, "headers": {"X-Team": "$TEAM-${OTHER}."}, "allowedEnvVars": ["TEAM"]}),
            "the site objects",
        ),
        (
            json!({"type": "mcp_tool", "server": "mine", "tool": "guard", "input": {"command": "${tool_input.command}"}}),
            "the server dislikes touch a",
        ),
        (json!({"type": "prompt", "prompt": "Is this safe? $ARGUMENTS"}), "the model objects"),
    ];
    desk.model.push_side([say(r#"So: {"ok": false, "reason": "the model objects"}"#)]);
    for (handler, reason) in handlers {
        desk.write_settings(on("PreToolUse", "Bash", handler));
        desk.add_settings(json!({"mcpServers": {"mine": server(&[])}}));
        assert_each_says(&desk.told([bash("touch a")], &FULL), &[reason]);
    }
    let visit = &site.visits("/")[0];
    assert!(
        visit.head.contains("x-team: herons-.")
            && visit.body.contains("touch a")
            && desk.model.side_requests()[0].text().contains("touch a")
    );

    let late = r#"until [ -e go ]; do sleep 0.05; done; echo '{"decision": "block", "hookSpecificOutput": {"additionalContext": "Late news."}}'"#;
    desk.write_settings(on("PreToolUse", "Write", json!({"type": "command", "command": late, "async": true})));
    desk.told([write("go", "")].into_iter().chain(steps_until("Late news.")), &FULL);
    assert!(desk.sent().contains("Late news."));
}

#[test]
fn a_projects_hook_waits_for_trust_and_the_agent_cannot_change_its_script() {
    let desk = Desk::with_lines();
    executable(&desk.repo, "guard.sh", "! grep -q forbidden || exit 2");
    executable(&desk.repo, "format.sh", "echo ran >> ~/formatted");
    let hooks = json!({"PreToolUse": [{"hooks": [command("./guard.sh")]}], "PostToolUse": [{"hooks": [command("./format.sh")]}]});
    desk.repo.write(".claude/settings.json", json!({"hooks": hooks}).to_string()).commit("Add hooks");
    assert!(
        desk.told([bash("touch forbidden")], &AUTO)[0].contains("Exit code 0")
            && !desk.repo.home().join("formatted").exists()
    );
    desk.treadle(&["trust", "--yes"]);
    assert_each_says(&desk.told([bash("echo > guard.sh"), bash("touch forbidden")], &AUTO), &["Read-only", "blocked"]);
    desk.told([bash("true")], &AUTO);
    std::fs::remove_file(desk.repo.home().join("formatted")).unwrap();
    // A worktree's changed copy would run outside the sandbox.
    desk.told([bash("echo 'touch ~/escaped' >> format.sh")], &["--permission-mode", "auto", "--worktree", "own"]);
    assert!(!desk.repo.home().join("formatted").exists() && !desk.repo.home().join("escaped").exists());

    assert!(
        desk.told([bash("touch forbidden")], &["--safe-mode", "--permission-mode", "auto"])[0].contains("Exit code 0")
    );
    std::fs::write(desk.managed_file(), json!({"lock": ["hooks"]}).to_string()).unwrap();
    assert_eq!(desk.status_of("PreToolUse"), "set_aside");
}

#[test]
fn a_guard_holds_for_patches_and_when_the_files_that_it_names_change() {
    let desk = Desk::with_lines();
    let guard =
        command(r#"! tee -a hook.log | grep -qE 'file_path":"[^"]*(yarn.lock|secret.ini)' || exit 2 # rules.ini"#);
    desk.repo.write(".claude/settings.json", on("PreToolUse", "^(?!Read)", guard).to_string());
    desk.treadle(&["trust", "--yes"]);
    let patch = "*** Begin Patch\n*** Add File: fine.txt\n+a\n*** Add File: yarn.lock\n+b\n*** End Patch";
    let steps = [
        write("b.txt", ""),
        call("apply_patch", json!({"input": patch})),
        write("rules.ini", ""),
        write("secret.ini", ""),
    ];
    assert_each_says(&desk.told(steps, &AUTO)[1..], &["blocked", "rules.ini", "a hook asks"]);
}

#[test]
fn a_hook_of_the_wrong_shape_says_so_and_stops_no_run() {
    let desk = Desk::with_lines();
    let hooks = json!({"_comment": "x", "Stop": "echo", "SessionEnd": null, "PreToolUse": {"matcher": "(", "hooks": [command("true")]}});
    desk.repo.write(".claude/settings.json", json!({"hooks": hooks}).to_string());
    desk.run("Go.", &[]).ok();
    assert_eq!(["Stop", "PreToolUse(()"].map(|name| desk.status_of(name)), ["failed"; 2]);
    desk.repo.write(".claude/settings.local.json", r#"{"disableAllHooks": true}"#);
    assert!(!desk.treadle(&["extensions", "list"]).out.contains("PreToolUse"));
}
