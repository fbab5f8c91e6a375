//! Providers and models in Settings.

use serde_json::json;
use treadle_testkit::*;

use crate::driver::*;
use crate::support::*;

#[test]
fn a_provider_is_added_priced_and_used() {
    let mut desk = Desk::new([say("Through the gateway.").usage(1_000_000, 0)]);
    desk.model.pass_connection_tests();
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("Settings");
    window.press("Providers");
    window.press("More providers");
    window.press("Add a provider");
    window.type_into("Provider name", "gateway");
    window.type_into("Server URL", &desk.model.base_url(Protocol::Chat));
    window.press("Advanced");
    window.type_into("Key command", "echo from-a-command-0123456789");
    window.press("Add header");
    window.type_into("Name of header 1", "X-Team");
    window.type_into("Value of header 1", "shop");
    window.inspect("add-provider");
    window.press("Save provider");
    window.replace("Model name", "mine");
    window.press("Test connection");
    window.shows("called a tool and answered");
    window.inspect("providers");
    window.press("Models");
    window.inspect("models");
    window.press("Close");

    window.press(&format!("Model: {MODEL}"));
    window.press("Another model…");
    window.replace("Provider and model", &format!("gateway/mine{ENTER}"));
    window.press("Model: gateway/mine");
    window.press("Model details…");
    window.type_into("Input price", "2");
    window.type_into("Output price", "8");
    window.inspect("model-details");
    window.press("Save details");
    window.shows("Saved.");
    window.press("Close");
    window.press("Effort: Default");
    window.press("High");
    window.send("Go.");
    window.shows("Through the gateway.");
    window.shows("$2.00");
    let request = &desk.model.requests()[0];
    assert_eq!((request.headers["x-team"].as_str(), &request.body["reasoning_effort"]), ("shop", &json!("high")));
    assert_eq!(request.headers["authorization"], "Bearer from-a-command-0123456789");
}

#[test]
fn an_ollama_without_a_model_that_calls_tools_offers_to_download_one() {
    let hold = Hold::new();
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).with_models(&["chatty"]).with_toolless(&["chatty"]));
    let layer = json!({"status": "pulling 0a", "digest": "sha256:0a", "completed": 1_000_000_000u64, "total": 2_500_000_000u64});
    desk.model.push_pull([events([layer]).hang(&hold)]);
    let _screen = Screen::start(&mut desk);
    let window = Window::open(&desk, Some(desk.repo.root()));
    window.press("Ollama");
    window.press("Download");
    window.shows("of 2.3 GB");
    window.inspect("pull");
    window.press("Cancel download");
    window.waiting("the download to end", || hold.client_left());
    window.press("Download");
    window.shows("Downloaded qwen3");
}
