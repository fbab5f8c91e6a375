use super::*;

fn desk() -> Desk {
    let mut desk = Desk::with_lines();
    desk.set("TZ", "Asia/Tokyo").set("TREADLE_MODEL", MODEL);
    desk
}

/// On the desk's own clock.
fn soon(desk: &Desk) -> String {
    Ran::from(desk.command("date").args(["-d", "4 seconds", "+%F %T"]).output().unwrap()).done().trim().into()
}

fn add(desk: &Desk, when: &str, flags: &[&str]) -> Ran {
    desk.treadle(&[&["schedules", "add", when, "Look around."], flags].concat())
}

fn all(desk: &Desk) -> Value {
    desk.treadle(&["schedules", "list", "--json"]).ok()
}

/// Waits until the first has started a run, and gives its thread.
fn fired(desk: &Desk) -> String {
    until("the schedule to fire", || all(desk)[0]["last"]["thread"].is_string());
    all(desk)[0]["last"]["thread"].as_str().unwrap().into()
}

/// As if no host had looked at them for three years.
fn neglect(desk: &Desk) {
    let since = "CAST(json_set(CAST(value AS TEXT), '$[0].after', (unixepoch() - 3 * 366 * 86400) * 1000) AS BLOB)";
    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    assert_eq!(
        db.execute(
            &format!("UPDATE lists SET value = {since} WHERE list = 'host' AND CAST(key AS TEXT) = 'schedules'"),
            []
        )
        .unwrap(),
        1
    );
}

#[test]
fn one_of_three_hosts_fires_it_in_local_time_with_its_mode_and_budget() {
    let desk = desk();
    desk.model.push([bash("touch one"), bash("touch two"), bash("touch three")]);
    let _hosts = [(); 3].map(|()| desk.serve(&[]));
    add(&desk, &soon(&desk), &["--permission-mode", "auto", "--max-turns", "2"]).done();
    desk.agent(&fired(&desk), "stopped");
    assert_eq!(
        (list(&desk.threads()).len(), desk.model.requests().len(), &all(&desk)[0]["next_at"]),
        (1, 2, &Value::Null)
    );
    assert!(desk.repo.path("two").exists() && !desk.repo.path("three").exists());
}

#[test]
fn missed_times_are_caught_up_once_and_not_after_a_pause() {
    let desk = desk();
    let thread = desk.run("Hello.", &[]).thread();
    let id = add(&desk, "0 3 29 2 *", &["--thread", &thread, "--max-tokens", "900000"]).done().trim().to_owned();
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
    let is_due = || all(&desk)[0]["next_at"].as_u64().unwrap() < now();
    let yearly = json!({"schedule": id, "thread": thread, "text": "Look around.", "when": "0 3 1 6 *", "mode": "ask", "budget": {"measure": "turns", "limit": 5}});
    {
        let (client, mut input) = (Client::open(&desk), yearly);
        input["project"] = client.project.clone();
        assert_eq!(client.call("save_schedule", input), id);
    }
    desk.treadle(&["schedules", "pause", &id]).done();
    neglect(&desk);
    desk.treadle(&["schedules", "resume", &id]).done();
    assert!(!is_due());

    neglect(&desk);
    assert!(is_due());
    let _hosts = [(); 2].map(|()| desk.serve(&[]));
    assert_eq!(fired(&desk), thread);
    until("its run", || desk.model.requests().len() == 2);
    desk.agent(&thread, "done");
    assert!(!is_due() && desk.model.requests().pop().unwrap().text().matches("Look around.").count() == 1);
    desk.treadle(&["schedules", "remove", &id]).done();
    desk.treadle(&["schedules", "remove", &id]).failed(2, "no such schedule");
}

#[test]
fn it_waits_for_a_thread_that_is_at_work_and_says_why_a_run_did_not_start() {
    let (mut desk, hold) = (desk(), Hold::new());
    desk.model.push([say("First.").hang(&hold)]);
    let served = desk.serve(&[]);
    let thread = served.call("start_thread", served.task("Go.", "ask"));
    add(&desk, &soon(&desk), &["--thread", thread.as_str().unwrap(), "--max-turns", "1"]).done();
    until("its time to pass", || {
        all(&desk)[0]["next_at"].as_u64().unwrap() + 1500 < std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64
    });
    assert_eq!(all(&desk)[0]["last"], Value::Null);
    hold.release();
    assert_eq!(fired(&desk), thread);

    drop(served);
    add(&desk, &soon(&desk), &["--max-turns", "1"]).done();
    let _keyless = desk.unset("ANTHROPIC_API_KEY").serve(&[]);
    until("the failure", || all(&desk)[1]["last"]["error"] == "There is no key for anthropic.");
}

#[test]
fn one_that_could_not_run_is_refused() {
    let (desk, turns) = (desk(), ["--max-turns", "1"]);
    add(&desk, "2020-01-01 09:00", &turns).failed(2, "has passed");
    add(&desk, "every day", &turns).failed(2, "That is no time");
    add(&desk, "@daily", &[]).failed(2, "--max-turns");
    add(&desk, "@daily", &["--max-turns", "0"]).failed(2, "above zero");
    add(&desk, "@daily", &["--max-turns", "1", "--permission-mode", "full"]).failed(2, "Full mode");
    add(&desk, "@daily", &["--max-budget-usd", "1", "--model", "compatible/unpriced"]).failed(2, "price");
    assert_eq!(all(&desk), json!([]));
}

#[test]
fn the_agent_changes_a_schedule_only_with_approval_whatever_the_mode() {
    let desk = desk();
    let wish = || {
        call(
            "Schedule",
            json!({"action": "add", "when": "0 9 * * MON", "message": "Update the dependencies.", "mode": "auto"}),
        )
    };
    let allow = json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}});
    desk.write_settings(
        json!({"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": format!("echo '{allow}'")}]}]}}),
    );
    desk.model.push([wish()]);
    assert_each_says(
        &desk.results_of(&[FULL[0], FULL[1], "--allowedTools", "Schedule"]),
        &["needs the user's approval"],
    );
    assert_eq!(all(&desk), json!([]));

    desk.model.push([wish(), call("Schedule", json!({"action": "list"}))]);
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Each week.", "auto");
    let request = feed.request("use");
    assert!(
        lines(&request["body"]["arguments"], "name value").ends_with(&["mode auto".into(), "budget 30 turns".into()])
            && request["rules"] == json!([])
    );
    client.answer(&request, json!({"type": "allow"}));
    feed.ends("done");
    assert!(all(&desk)[0]["thread"] == thread && desk.model.last_result().contains("Update the dependencies."));
}
