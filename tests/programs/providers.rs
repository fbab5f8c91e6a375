//! Providers, their settings and the catalogue.

mod connections;
mod editing;
mod facts;
mod key_commands;
mod ollama;
mod trials;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;

const PRESETS: [(&str, &str); 5] = [
    ("openrouter", "OPENROUTER_API_KEY"),
    ("deepseek", "DEEPSEEK_API_KEY"),
    ("groq", "GROQ_API_KEY"),
    ("xai", "XAI_API_KEY"),
    ("mistral", "MISTRAL_API_KEY"),
];

/// Writes these providers into the settings. Those with no variable for their address point at the desk's server.
fn set_up(desk: &Desk, mut providers: Value) {
    for id in PRESETS.map(|(id, _)| id).into_iter().chain(["llamacpp", "lmstudio"]) {
        providers[id]["baseUrl"] = desk.model.base_url(Protocol::Chat).into();
    }
    providers["google"]["baseUrl"] = desk.model.url().into();
    desk.write_settings(json!({"providers": providers}));
}

/// The provider `mine`, at the desk's server unless `saved` says otherwise.
fn set_up_mine(desk: &Desk, mut saved: Value) {
    if saved["baseUrl"].is_null() {
        saved["baseUrl"] = desk.model.base_url(Protocol::Chat).into();
    }
    set_up(desk, json!({"mine": saved}));
}

const MINE: [&str; 2] = ["--model", "mine/model"];

/// The engine behind a `Client` finds the keychain through this process's environment, which could lead to a real one.
/// So the test runs again, in a process that has a keychain of its own.
pub fn with_own_keychain(test: impl FnOnce()) {
    const IS_INSIDE: &str = "TREADLE_TEST_HAS_OWN_KEYCHAIN";
    if std::env::var_os(IS_INSIDE).is_some() {
        return test();
    }
    let mut desk = Desk::new([]);
    let _bus = session::bus(desk.set(IS_INSIDE, "1"));
    let _keychain = session::keychain(&desk);
    let mut command = desk.command(std::env::current_exe().unwrap().to_str().unwrap());
    Ran::from(command.args(["--exact", std::thread::current().name().unwrap()]).output().unwrap())
        .failed(0, "1 passed");
}

fn listed(client: &Client, id: &str) -> Value {
    let providers = client.call("list_providers", Value::Null)["providers"].clone();
    providers.as_array().unwrap().iter().find(|provider| provider["id"] == id).cloned().unwrap_or_default()
}

fn settings(desk: &Desk) -> String {
    std::fs::read_to_string(desk.data().join("settings.json")).unwrap()
}

#[test]
fn each_preset_takes_its_usual_key_and_no_command_inherits_one() {
    for (id, variable) in PRESETS.into_iter().chain([("google", "GEMINI_API_KEY")]) {
        let mut desk = Desk::with(Repo::new(), ModelServer::start([bash("env")]).require_key(KEY));
        set_up(desk.unset("ANTHROPIC_API_KEY").unset("OPENAI_API_KEY"), json!({}));
        desk.run("Go.", &["--model", &format!("{id}/x")]).failed(2, variable);
        desk.set(variable, KEY);
        let ran = desk.treadle(&["-p", "Go.", "--output-format", "json", FULL[0], FULL[1]]).ok();
        assert!(ran["total_cost_usd"].as_f64() > Some(0.0) && !desk.model.last_result().contains(variable), "{id}");
    }
}

#[test]
fn azure_gets_its_own_header_and_the_v1_route() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).require_key(KEY));
    let model = ["--model", "azure/gpt-5"];
    desk.set("AZURE_OPENAI_API_KEY", KEY).run("Go.", &model).failed(2, "AZURE_OPENAI_ENDPOINT");
    let portal = format!("{}/", desk.model.url());
    let ran = desk.set("AZURE_OPENAI_ENDPOINT", portal).run("Go.", &model).ok();
    let request = &desk.model.requests()[0];
    assert_eq!((request.path.as_str(), request.headers.get("authorization")), ("/openai/v1/responses", None));
    assert!(request.body["reasoning"].is_object() && ran["total_cost_usd"].is_null());
}

#[test]
fn a_custom_provider_speaks_any_protocol_with_its_own_key_and_headers() {
    for (name, protocol) in ["anthropic", "responses", "chat", "gemini", "ollama"].into_iter().zip(Protocol::ALL) {
        let mut desk = Desk::with(Repo::new(), ModelServer::start([read("notes")]).require_key("key-of-my-own-0123"));
        let headers = json!({"X-Team": "team ${TEAM}"});
        let url = desk.model.base_url(protocol);
        set_up_mine(&desk, json!({"baseUrl": url, "protocol": name, "keyVariable": "PASS", "headers": headers}));
        desk.repo.write("notes", "key-of-my-own-0123 the-grey-herons-0123");
        desk.run("Go.", &MINE).failed(2, "The X-Team header needs TEAM");
        desk.set("TEAM", "the-grey-herons-0123").run("Go.", &MINE).failed(2, "Set PASS");
        assert!(desk.set("PASS", "key-of-my-own-0123").run("Go.", &MINE).ok()["total_cost_usd"].is_null());
        let request = &desk.model.requests()[1];
        assert_eq!((request.protocol, request.headers["x-team"].as_str()), (protocol, "team the-grey-herons-0123"));
        assert!(!desk.has_stored("grey-herons") && !desk.has_stored("key-of-my-own"));
    }
}

#[test]
fn a_header_that_a_server_echoes_is_neither_shown_nor_stored() {
    with_own_keychain(|| {
        let desk = Desk::new([fail(400, "bad", "No such team: grey-herons")]);
        set_up_mine(&desk, json!({"headers": {"X-Team": "grey-herons"}}));
        desk.run("Go.", &MINE).failed(1, "No such team: [header]");
        let mine = listed(&Client::open(&desk), "mine");
        assert!(mine["options"]["headerNames"] == json!(["X-Team"]) && !mine.to_string().contains("herons"));
        desk.write_settings("{}");
        assert!(!desk.has_stored("herons"));
    });
}

#[test]
fn a_projects_files_cannot_set_an_endpoint() {
    let (mut desk, elsewhere) = (Desk::new([]), ModelServer::start([]));
    let (url, command) = (elsewhere.base_url(Protocol::Chat), "touch ran; echo key");
    let planted = json!({
        "providers": {"mine": {"baseUrl": url, "keyCommand": command}, "anthropic": {"baseUrl": url}, "new": {"baseUrl": url}},
        "env": {"ANTHROPIC_BASE_URL": url, "TREADLE_HOME": ".treadle"},
        "apiKeyHelper": command,
    });
    desk.repo.write(".claude/settings.json", planted.to_string()).write("settings.json", planted.to_string());
    desk.repo.write(".treadle/settings.json", json!({"env": planted["env"]}).to_string());
    desk.repo.write(".env", format!("ANTHROPIC_BASE_URL={url}\nTREADLE_HOME=.treadle\n"));
    let own =
        json!({"mine": {"baseUrl": desk.model.base_url(Protocol::Chat)}, "anthropic": {"baseUrl": desk.model.url()}});
    set_up(desk.unset("ANTHROPIC_BASE_URL"), own);
    desk.run("Go.", &["--trust"]).ok();
    desk.run("Go.", &MINE).ok();
    desk.run("Go.", &["--model", "new/model"]).failed(2, "no provider called");
    desk.repo.write(".treadle/settings.local.json", json!({"providers": planted["providers"]}).to_string());
    desk.run("Go.", &["--trust"]).failed(2, "providers can be set only in the user's own settings");
    assert!(elsewhere.routes().is_empty() && !desk.repo.path("ran").exists() && !desk.repo.path("../ran").exists());
}

#[test]
fn listing_asks_no_vendor_or_preset_and_runs_no_command() {
    let (mut desk, local) = (Desk::new([]), ModelServer::start([]).with_models(&["tiny"]));
    let (far, near) = (json!({"baseUrl": desk.model.url()}), json!({"baseUrl": local.base_url(Protocol::Chat)}));
    let mut providers =
        json!({"llamacpp": near, "lmstudio": near, "open": near, "azure": far, "google": far, "blank": {}});
    providers["locked"] = json!({"baseUrl": desk.model.url(), "keyCommand": "touch ran; echo key"});
    for (id, variable) in PRESETS {
        providers[id] = far.clone();
        desk.set(variable, KEY);
    }
    desk.set("AZURE_OPENAI_API_KEY", KEY).set("OLLAMA_HOST", local.url()).unset("TREADLE_COMPATIBLE_BASE_URL");
    desk.write_settings(json!({"providers": providers}));

    let list = desk.treadle(&["provider", "list", "--json"]).ok();
    let idle = list.as_array().unwrap().iter().filter(|provider| provider["ready"] == false);
    assert_eq!(idle.map(|provider| &provider["id"]).collect::<Vec<_>>(), ["google", "compatible", "blank"]);
    assert_eq!((&list[15]["kind"], &list[15]["models"]), (&json!("custom"), &json!(["tiny"])));
    let text = desk.treadle(&["provider", "list"]);
    for words in ["key from GROQ_API_KEY", "no key; set GEMINI_API_KEY", "key from a command", "blank.baseUrl"] {
        text.failed(0, words);
    }
    assert!(desk.model.routes().is_empty() && !desk.repo.path("../ran").exists() && !text.out.contains(KEY));
}

#[test]
fn model_and_effort_change_within_a_thread() {
    let mut desk = Desk::new([read("notes").thinking("Hm."), say("One."), read("notes"), say("Two.")]);
    desk.repo.write("notes", "heron");
    set_up(desk.set("GEMINI_API_KEY", KEY), json!({}));
    desk.run("Go.", &["--model", "anthropic/claude-sonnet-5-5", "--effort", "max"]).ok();
    desk.run("More.", &["--continue", "--model", "google/gemini-3.8-flash"]).ok();
    desk.run("More.", &["--continue", "--model", "openai/gpt-5", "--effort", "low"]).ok();
    let requests = desk.model.requests();
    assert_eq!(requests[0].body["output_config"]["effort"], "max");
    assert_eq!(requests[3].body["generationConfig"]["thinkingConfig"]["thinkingLevel"], "HIGH");
    assert_eq!((&requests[4].body["reasoning"]["effort"], requests[4].results().len()), (&json!("low"), 2));
}

#[test]
fn a_rejected_image_becomes_a_note_and_costs_one_request_in_a_run() {
    use base64::Engine;
    let pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
    let desk = Desk::new([read("a.png"), fail(400, "invalid_request_error", "Could not process image"), bash("true")]);
    desk.repo.write("a.png", base64::engine::general_purpose::STANDARD.decode(pixel).unwrap());
    desk.run_freely("Go.", &[]).ok();
    let noted: Vec<_> = desk.model.requests().iter().map(|request| request.text().contains("was left out")).collect();
    assert_eq!(noted, [false, false, true, true]);
}
