use super::*;

/// Its exit code, and its probes by name.
fn doctor(desk: &Desk, flags: &[&str]) -> (i32, Value) {
    let ran = desk.treadle(&[&["doctor", "--json"], flags].concat());
    assert!(list(&ran.json()).iter().all(|it| (it["state"] == "failed") == it["fix"].is_string()), "{}", ran.out);
    (ran.code, list(&ran.json()).into_iter().map(|it| (it["name"].as_str().unwrap().to_owned(), it)).collect())
}

fn states(probes: &Value, names: &str) -> Vec<String> {
    lines(&names.split(',').map(|name| probes[name].clone()).collect(), "state")
}

#[test]
fn the_doctor_says_what_works_what_does_not_and_what_it_has_not_tried() {
    let mut desk = Desk::new([]);
    desk.keep_providers_home();
    desk.add_settings(json!({"model": MODEL, "mcpServers": {"good": server(&[]), "bad": {"command": "false"}}}));
    let (code, probes) = doctor(&desk, &[]);
    assert_eq!(
        (code, states(&probes, "Settings,Git,Sandbox,Browser,Keychain")),
        (1, ["passed", "passed", "passed", "passed", "failed"].map(String::from).into())
    );
    assert_eq!(states(&probes, "Default model,Anthropic,good,bad"), ["not_probed"; 4]);
    assert!(desk.model.requests().is_empty());

    desk.model.pass_connection_tests();
    assert_eq!(states(&doctor(&desk, &["--thorough"]).1, "Default model,good,bad"), ["passed", "passed", "failed"]);

    executable(&desk.repo, "../bin/git", "echo git version 2.9.5");
    desk.set("PATH", format!("{}/bin:{}", desk.repo.home().display(), std::env::var("PATH").unwrap()))
        .unset("ANTHROPIC_API_KEY");
    desk.add_settings(json!({"browser": "none-such"}));
    desk.repo.write(".treadle/settings.json", "{\n\"modle\": 1}");
    let (_, probes) = doctor(&desk, &[]);
    assert_eq!(
        states(&probes, "Settings,Git,Browser,Default model,Extensions"),
        ["failed", "failed", "failed", "failed", "not_probed"]
    );
    assert!(probes["Settings"]["detail"].as_str().unwrap().contains("settings.json:2"));
}

#[test]
fn the_doctor_speaks_to_the_user_of_a_missing_browser() {
    let mut desk = Desk::new([]);
    desk.set("PATH", desk.repo.home().join("bin"));
    assert_eq!(doctor(&desk, &[]).1["Browser"]["detail"], "No Chrome or Chromium is installed.");
}

#[test]
fn a_support_bundle_holds_no_prompt_code_name_or_secret() {
    let desk = Desk::new([
        write("heron.py", &format!("heron = '{KEY}'")),
        fail(400, "invalid_request_error", "heron is not allowed"),
    ]);
    desk.keep_providers_home();
    desk.add_settings(json!({"mcpServers": {"heron": {"command": "heron"}}}));
    desk.run_freely("A heron's task.", &[]).failed(1, "heron is not allowed");
    desk.treadle(&["doctor", "--bundle", "bundle.json"]).done();
    let bundle = desk.repo.read("bundle.json");
    assert!(
        bundle.contains("a run ended") && bundle.contains(r#""failed": 1"#) && bundle.contains("git version"),
        "{bundle}"
    );
    assert!(["heron", KEY, &desk.location()].iter().all(|text| !bundle.contains(text)), "{bundle}");
}

#[test]
fn usage_adds_up_by_day_project_and_model() {
    let cached = json!({"input_tokens": 100, "cache_read_input_tokens": 300, "output_tokens": 1});
    let reply = events([
        json!({"type": "message_start", "message": {"role": "assistant", "content": [], "usage": cached}}),
        json!({"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": "Done."}}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 20}}),
        json!({"type": "message_stop"}),
    ]);
    let desk = Desk::new([bash("seq 100000").usage(1000, 10), reply, say("Hi.").usage(50, 5)]);
    let cost = desk.run_freely("Count.", &[]).ok()["total_cost_usd"].clone();
    desk.run("Hello.", &["--model", "compatible/unpriced"]).ok();
    let by = |grouping| desk.treadle(&["usage", "--by", grouping, "--json"]);
    let models = by("model").ok();
    assert_eq!(
        lines(&models, "name tokens prompt_tokens cached_tokens"),
        [&format!("{MODEL} 1430 1400 300"), "compatible/unpriced 55 50 0"]
    );
    assert!(
        models[0]["usd"] == cost && (100_000..200_000).contains(&models[0]["spared_tokens"].as_u64().unwrap()),
        "{models}"
    );
    assert!(lines(&by("project").ok(), "tokens") == ["1485"] && by("day").err.contains("no known price"));

    let db = rusqlite::Connection::open(desk.data().join("treadle.db")).unwrap();
    db.execute("UPDATE ledger SET at = at - 3 * 86400000 WHERE money IS NULL", []).unwrap();
    assert_eq!(lines(&by("day").ok(), "tokens"), ["55", "1430"]);
    assert_eq!(lines(&desk.treadle(&["usage", "--by", "day", "--days", "2", "--json"]).ok(), "tokens"), ["1430"]);
    desk.treadle(&["usage", "--by", "day", "--days", "0"]).failed(2, "1 to 366");
}
