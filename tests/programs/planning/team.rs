use super::*;

fn dispatch(kind: &str, prompt: &str, files: &[&str]) -> Step {
    call("Dispatch", json!({"kind": kind, "description": prompt, "prompt": prompt, "files": files}))
}

#[test]
fn each_role_has_its_own_tools_and_only_a_lead_dispatches() {
    let desk = Desk::with_lines();
    let wrong_role =
        call("Dispatch", json!({"kind": "research", "role": "implementer", "description": "a", "prompt": "a"}));
    let two = together([dispatch("design", "a", &[]), dispatch("review", "b", &[])]);
    desk.cast([
        (
            "/team",
            vec![
                write("b.txt", ""),
                bash("true"),
                wrong_role,
                two,
                dispatch("research", "Find", &[]),
                dispatch("test", "c", &[]),
            ],
        ),
        ("Find", vec![dispatch("design", "d", &[]), write("b.txt", ""), read("a.txt"), hand_off("done", "a.txt")]),
        ("Alone", vec![dispatch("design", "e", &[])]),
    ]);
    desk.run("/team Build it.", &FULL).ok();
    let (lead, researcher) = (desk.requests_of("/team").pop().unwrap(), desk.requests_of("Find").pop().unwrap());
    let plan = "need an approved plan";
    assert_each_says(
        &lead.results(),
        &["not among", "not among", "researcher", plan, plan, r#""status":"done""#, plan],
    );
    assert_each_says(&researcher.results(), &["cannot start", "not among", "line 1"]);
    let has = |request: &Request, tool: &str| request.tool_names().contains(&tool.into());
    assert!(
        has(&lead, "WebSearch")
            && has(&researcher, "WebFetch")
            && !has(&lead, "Browser")
            && !has(&researcher, "Dispatch")
    );
    desk.run("Alone", &FULL).ok();
    assert!(desk.model.last_result().contains("Only a team"));
}

#[test]
fn teammates_work_at_once_in_their_own_files_and_hand_off_real_evidence() {
    let (desk, holds) = (Desk::with_lines(), [Hold::new(), Hold::new()]);
    let board = |input| call("TeamBoard", input);
    let all = together([
        dispatch("feature", "Heron", &["heron.txt"]),
        dispatch("test", "Crane", &["tests"]),
        dispatch("test", "Crane", &["./tests/"]),
    ]);
    desk.cast([
        ("/team", vec![submit(&two_items()), board(json!({"name": "design", "text": "# First"})), all]),
        (
            "Heron",
            vec![
                write("heron.txt", "a").hang(&holds[0]),
                write("crane.txt", "b"),
                bash("echo b >> heron.txt; echo mine > a.txt; touch stray"),
                hand_off("done", "npm test"),
                hand_off("done", "crane.txt"),
                bash("grep -c . heron.txt"),
                hand_off("done", "grep -c . heron.txt"),
            ],
        ),
        (
            "Crane",
            vec![
                board(json!({"name": "design", "text": "# Blind"})).hang(&holds[1]),
                board(json!({"name": "design", "text": "# Second", "version": 1})),
                say("I am done."),
                bash("false"),
                hand_off("partial", "false"),
            ],
        ),
    ]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("/team Build it.", "auto");
    feed.request("plan");
    client.approve(&thread, 1, "auto", "agent");
    let team = client.watch("watch_team", json!({"thread": thread}));
    until("both to work", || holds.iter().all(Hold::is_reached));
    let working = team.latest(|team| list(&team["assignments"]).len() == 2);
    let mut roles = lines(&working["assignments"], "role files handOff");
    roles.sort();
    assert_eq!(roles, [r#"implementer ["heron.txt"] null"#, r#"tester ["tests"] null"#]);
    holds.iter().for_each(Hold::release);
    feed.runs_end(2);

    let [heron, crane, lead] = ["Heron", "Crane", "/team"].map(|task| desk.requests_of(task).pop().unwrap());
    assert_each_says(
        &heron.results(),
        &["Created", "not among the files", "Read-only", "no call with", "has run", "1"],
    );
    assert!(lead.text().contains("not among its own files") && lead.results().concat().contains("owns"));
    assert_eq!([desk.repo.read("heron.txt"), desk.repo.read("a.txt")], ["ab\n".into(), thirty_lines()]);
    assert!(
        last(&feed.thread().1, "notice")["text"].as_str().unwrap().ends_with("\"stray\"")
            && !desk.repo.path("crane.txt").exists()
    );
    let (tools, has) =
        ([heron.tool_names(), crane.tool_names()], |tools: &[String], tool: &str| tools.contains(&tool.into()));
    assert!(has(&tools[1], "Browser") && !has(&tools[0], "Browser") && !has(&tools.concat(), "WebFetch"));
    assert_each_says(&crane.results(), &["at version 1", "version 2", "code 1"]);

    let done = team.latest(|team| list(&team["assignments"]).iter().all(|it| it["handOff"].is_object()));
    let tester = list(&done["assignments"]).into_iter().find(|it| it["role"] == "tester").unwrap();
    let proof = &tester["handOff"]["evidence"][0];
    let theirs = client.watch("watch_thread", json!({"thread": proof["thread"]}));
    theirs.ends("done");
    assert!(proof["status"] == "failed" && theirs.ids("tool").contains(&proof["item"]));
    assert_eq!(lines(&done["deliverables"], "version author"), ["1 lead", "2 tester"]);
    assert_eq!(client.call("read_deliverable", json!({"thread": thread, "name": "design", "version": 1})), "# First");

    client.send(&thread, "/team off", json!({}));
    feed.runs_end(3);
    client.send(&thread, "Go.", json!({}));
    feed.runs_end(4);
    assert!(has(&last_request(&desk).tool_names(), "Edit"));
}
