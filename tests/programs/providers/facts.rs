//! The catalogue, and the user's corrections to it.

use super::*;

#[test]
fn the_users_facts_reach_the_wire_and_the_bill() {
    let desk = Desk::new([say("One.").usage(1000, 100)]);
    let facts = json!({"contextWindow": 50_000, "maxOutputTokens": 700, "prices": {"input": 2, "output": 0.5}});
    desk.write_settings(json!({"models": {"ollama/big": facts, "compatible/big": facts}}));
    let ran = desk.run("Go.", &["--model", "compatible/big", "--max-budget-usd", "1"]).ok();
    assert_eq!((ran["total_cost_usd"].as_f64(), desk.model.requests()[0].output_limit()), (Some(0.00205), Some(700)));
    desk.run("Go.", &["--model", "ollama/big"]).ok();
    assert_eq!(desk.model.requests()[1].body["options"], json!({"num_ctx": 50_000, "num_predict": 700}));
}

#[test]
fn a_local_model_is_free_so_a_dollar_budget_lets_it_run() {
    let desk = Desk::new([]);
    set_up(&desk, json!({}));
    for model in ["ollama/a", "llamacpp/a", "lmstudio/a"] {
        assert_eq!(desk.run("Go.", &["--model", model, "--max-budget-usd", "0.01"]).ok()["total_cost_usd"], 0.0);
    }
}

#[test]
fn only_what_differs_from_the_catalogue_is_saved_and_it_can_be_taken_back() {
    let desk = Desk::new([]);
    desk.write_settings("// mine\n{}\n");
    let client = Client::open(&desk);
    let info = || client.call("model_info", json!({"model": MODEL}));
    let listed = info();
    assert!(listed["facts"]["prices"]["outputMicros"] == 15_000_000 && listed["takesEffort"] == true, "{listed}");
    let mut facts = listed["facts"].clone();
    (facts["images"], facts["prices"]["cacheReadMicros"]) = (false.into(), 70_001.into());
    client.call("save_model_facts", json!({"model": MODEL, "facts": facts}));
    assert_eq!(info(), json!({"facts": facts, "takesEffort": true, "overridden": true}));
    assert!(settings(&desk).contains("0.070001") && !settings(&desk).contains("contextWindow"));

    facts["contextWindow"] = 0.into();
    assert_eq!(client.refusal("save_model_facts", json!({"model": MODEL, "facts": facts})), "invalidInput");
    client.call("save_model_facts", json!({"model": MODEL, "facts": null}));
    assert!(info() == listed && settings(&desk).starts_with("// mine") && desk.model.routes().is_empty());
    assert_eq!(client.call("model_info", json!({"model": "openai/gpt-4o"}))["takesEffort"], false);
    assert_eq!(client.call("model_info", json!({"model": "compatible/a"}))["facts"]["prices"], Value::Null);
}
