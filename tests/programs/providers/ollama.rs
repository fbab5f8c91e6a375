//! Getting a model that calls tools.

use super::*;

fn layer(completed: u64) -> Value {
    json!({"status": "pulling 0a", "digest": "sha256:0a", "completed": completed, "total": 8_000_000})
}

#[test]
fn where_no_model_calls_tools_one_is_offered_and_then_comes_first() {
    with_own_keychain(|| {
        let desk = Desk::with(Repo::new(), ModelServer::start([]).with_models(&["chatty"]).with_toolless(&["chatty"]));
        set_up(&desk, json!({}));
        let client = Client::open(&desk);
        let offer = listed(&client, "ollama")["pullOffer"].as_str().unwrap().to_owned();
        desk.run("Go.", &["--model", "ollama/chatty"]).failed(1, &format!("treadle provider pull ollama/{offer}"));
        desk.treadle(&["provider", "pull"]).failed(0, "is ready");
        let ollama = listed(&client, "ollama");
        assert_eq!((&ollama["pullOffer"], &ollama["models"]), (&Value::Null, &json!([offer, "chatty"])));
    });
}

#[test]
fn progress_is_paced_and_ending_the_subscription_cancels_the_download() {
    let (desk, hold) = (Desk::new([]), Hold::new());
    desk.model.push_pull([events((1..=4000).map(|step| layer(step * 1000))).hang(&hold)]);
    let client = Client::open(&desk);
    let feed = client.watch("pull_model", json!({"model": "ollama/tiny"}));
    assert_eq!(feed.latest(|update| update["completedBytes"] == 4_000_000)["totalBytes"], 8_000_000);
    assert!(feed.updates().len() < 400 && !hold.client_left());
    drop(client);
    until("the download to be cancelled", || hold.client_left());
}

#[test]
fn the_command_shows_progress_and_names_a_failure() {
    let desk = Desk::new([]);
    desk.write_settings(json!({"providers": {"ollama": {"timeoutSeconds": 1}}}));
    let full = events([layer(1), json!({"error": "no space left on device"})]);
    desk.model.push_pull([events([layer(2_000_000)]).hang(&Hold::new()), full]);
    let stalled = desk.treadle(&["provider", "pull", "hf.co/someone/tiny"]);
    stalled.failed(1, "25% of 8 MB");
    stalled.failed(1, "sent nothing for 1s");
    desk.treadle(&["provider", "pull", "ollama/tiny"]).failed(1, "no space left");
    desk.treadle(&["provider", "pull", MODEL]).failed(2, "Only Ollama");
    assert_eq!(desk.model.pulled(), ["hf.co/someone/tiny", "tiny"]);
}
