//! Each mistake gets a message that says what to do, and an exit code that a script can tell apart.

use serde_json::json;
use treadle_testkit::*;

use crate::support::*;

#[test]
fn mistakes_in_the_call_are_usage_errors_and_store_nothing() {
    let desk = Desk::new([]);
    for (task, flags, words) in [
        (" \n", &[][..], "empty"),
        ("Go.", &["--model", "sonnet"], "provider/model"),
        ("Go.", &["--model", "acme/x"], "anthropic, openai"),
        ("Go.", &["--allowedTools", "Bash(rm:*"], "must end with )"),
        ("Go.", &["--disallowedTools", "bash"], "names no tool"),
        ("Go.", &["--permission-mode", "yolo"], "acceptEdits"),
        ("Go.", &["--resume", "no-such-thread"], "no such thread"),
        ("Go.", &["--resume", "../x"], "letters, digits"),
        ("Go.", &["--continue"], "no thread to continue"),
        ("--bogus", &[], "--bogus"),
    ] {
        let ran = desk.run(task, flags);
        ran.failed(2, words);
        assert_eq!((&ran.json()["subtype"], &ran.json()["is_error"]), (&json!("error_usage"), &json!(true)));
    }
    desk.treadle_with_input(&["-p", "-"], &vec![b'a'; 2 << 20]).failed(2, "longer than");
    desk.treadle(&["no such folder"]).failed(2, "is not a folder");
    assert_eq!(desk.threads(), json!([]));
}

#[test]
fn a_missing_key_and_a_missing_model_name_their_variables() {
    let mut desk = Desk::new([]);
    desk.unset("ANTHROPIC_API_KEY").unset("OPENAI_API_KEY");
    desk.run("Go.", &[]).failed(2, "Set ANTHROPIC_API_KEY");
    desk.treadle(&["-p", "Go."]).failed(2, "TREADLE_MODEL");
}

#[test]
fn a_wrong_key_fails_once_and_the_task_survives_for_the_next_try() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).require_key("the-right-key-0123456789"));
    desk.run("Paint the fence.", &[]).failed(1, "The key comes from ANTHROPIC_API_KEY");
    assert_eq!(desk.threads()[0]["state"], "failed");
    desk.set("ANTHROPIC_API_KEY", "the-right-key-0123456789").run("Again.", &["--continue"]).ok();
    assert!(desk.model.requests().pop().unwrap().text().contains("Paint the fence."));
}

#[test]
fn an_unreachable_server_is_named() {
    let mut desk = Desk::new([]);
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let ran = desk.set("ANTHROPIC_BASE_URL", format!("http://{closed}")).run("Go.", &[]);
    ran.failed(1, &closed.to_string());
    ran.failed(1, "Check that the server is running");
}

#[test]
fn a_folder_without_git_simply_works_and_a_missing_one_is_named() {
    let desk = Desk::with(Repo::plain(), ModelServer::start([write("a.txt", "x")]));
    let thread = desk.run("Go.", &["--permission-mode", "acceptEdits"]).ok()["session_id"].clone();
    assert_eq!(desk.repo.read("a.txt"), "x");
    std::fs::remove_dir_all(desk.repo.root()).unwrap();
    let resumed = desk
        .command(TREADLE)
        .current_dir(desk.repo.home())
        .args(["-p", "More.", "--resume", thread.as_str().unwrap()])
        .output();
    Ran::from(resumed.unwrap()).failed(2, "“my project” does not exist");
}

#[test]
fn broken_settings_name_their_file_and_line() {
    let desk = Desk::new([]);
    desk.write_settings("{\n  \"model\": \"a/b\"\n  \"providers\": {}\n}");
    desk.run("Go.", &[]).failed(2, "settings.json:");
    desk.write_settings("{\n  // mine\n  \"model\": \"compatible/mine\",\n}");
    assert_eq!(desk.treadle(&["-p", "Go."]).code, 0);
    assert_eq!(desk.model.requests()[0].body["model"], "mine");
}

#[test]
fn a_mistake_in_a_provider_or_a_model_names_its_line_and_quotes_no_key() {
    let desk = Desk::new([]);
    for (section, entry, words) in [
        ("providers", r#""My Box": {}"#, "lower-case"),
        ("providers", r#""box": {"protocol": "openai"}"#, "`responses`"),
        ("providers", r#""box": {"timeoutSeconds": "30s"}"#, "whole number"),
        ("providers", r#""box": {"apiKey": "heron-1"}"#, "`keyVariable`"),
        ("providers", r#""box": {"keyVariable": "heron-1"}"#, "name of an environment variable"),
        ("providers", r#""box": {"headers": "Authorization: heron-1"}"#, "object of strings"),
        ("providers", r#""box": {}, "box": {}"#, "twice"),
        ("models", r#""gpt-5": {}"#, "provider/model"),
        ("models", r#""box/a": {"contextWindow": "128k"}"#, "whole number"),
        ("models", r#""box/a": {"prices": {"input": -1, "output": 1}}"#, "dollars"),
        ("models", r#""box/a": {"prices": {"input": 1}}"#, "`output`"),
    ] {
        desk.write_settings(format!("{{\n\"{section}\": {{\n{entry}\n}}\n}}"));
        let ran = desk.run("Go.", &[]);
        ran.failed(2, words);
        ran.failed(2, "settings.json:3");
        assert!(!ran.out.contains("heron"));
    }
}

#[test]
fn an_image_that_is_rejected_inside_a_stream_becomes_a_note() {
    let rejection =
        json!({"error": {"code": 400, "type": "invalid_request_error", "message": "Could not process image"}});
    let choosy = respond(
        move |request| if request.text().contains("image/png") { events([rejection.clone()]) } else { say("Fine.") },
    );
    let desk = Desk::new(vec![choosy; 5]);
    desk.repo.write("a.png", include_bytes!("../../icons/32x32.png"));
    assert_eq!(desk.run("See @a.png", &["--model", "compatible/mine"]).ok()["result"], "Fine.");
}

#[test]
fn a_character_that_a_server_splits_in_two_is_not_written_as_garbage() {
    let part = |arguments| {
        format!(
            r#"data: {{"choices":[{{"delta":{{"tool_calls":[{{"index":0,"id":"a","function":{{"name":"Write","arguments":"{arguments}"}}}}]}}}}]}}"#
        )
    };
    let end = r#"data: {"choices":[{"delta":{},"finish_reason":"tool_calls"}]}"#.to_owned();
    let events =
        [part(r#"{\"file_path\":\"a\",\"content\":\"\ud83d"#), part(r#"\ude00\"}"#), end, "data: [DONE]\n\n".into()];
    let desk = Desk::new([raw(events.join("\n\n"))]);
    desk.run_freely("Go.", &["--model", "compatible/mine"]).ok();
    assert!(desk.model.last_result().contains("not run") && !desk.repo.path("a").exists());
}
