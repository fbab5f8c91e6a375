//! `treadle provider test`.

use super::*;

#[track_caller]
fn verdict(desk: &Desk, target: &str) -> (i32, Value) {
    let ran = desk.treadle(&["provider", "test", target, "--json"]);
    (ran.code, ran.json()["cause"].clone())
}

#[test]
fn it_takes_a_call_and_its_result_on_every_protocol_and_is_in_the_ledger() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]));
    set_up(desk.set("GEMINI_API_KEY", KEY), json!({}));
    desk.model.pass_connection_tests();
    for (provider, protocol) in ["anthropic", "openai", "compatible", "google", "ollama"].into_iter().zip(Protocol::ALL)
    {
        let passed = desk.treadle(&["provider", "test", provider, "--json"]).ok();
        let last = desk.model.side_requests().pop().unwrap();
        assert_eq!((&passed["model"], last.protocol), (&json!(format!("{provider}/{}", last.model())), protocol));
        assert!(last.results().len() == 1 && last.text().len() < 1000, "{}", last.text());
    }
    assert_eq!(desk.treadle(&["usage", "--json"]).ok()["day"]["tokens"]["used"], 5 * 2 * 120);
    desk.set("TREADLE_MODEL", "lmstudio/chosen").treadle(&["provider", "test"]).failed(0, "lmstudio/chosen works");
    assert!(desk.model.violations().is_empty() && desk.threads() == json!([]));
}

#[test]
fn what_the_server_answers_is_named_with_an_exit_code() {
    let asks = || call("get_word", json!({}));
    for (steps, code, cause) in [
        (vec![fail(401, "authentication_error", "no")], 1, "wrong_key"),
        (vec![fail(429, "insufficient_quota", "pay")], 1, "quota"),
        (vec![fail(429, "rate_limit_error", "slow")], 1, "rate_limit"),
        (vec![fail(404, "not_found_error", "model: nope")], 2, "unknown_model"),
        (vec![raw("<html>Sign in</html>")], 2, "wrong_address"),
        (vec![say("I cannot.")], 1, "no_tool_calls"),
        (vec![call("other", json!({}))], 1, "no_tool_calls"),
        (vec![asks(), say("Something else.")], 1, "no_tool_calls"),
        (vec![asks(), fail(400, "invalid_request_error", "unknown role")], 1, "other"),
    ] {
        assert_eq!(verdict(&Desk::new(steps), MODEL), (code, json!(cause)));
    }
}

#[test]
fn what_is_wrong_with_the_setup_is_named_with_an_exit_code() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).require_key("another-key-0123456789"));
    let (open, closed) = (ModelServer::start([]), std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr());
    set_up(
        desk.set("GEMINI_API_KEY", KEY),
        json!({
            "gone": {"baseUrl": format!("http://{}", closed.unwrap())},
            "short": {"baseUrl": open.url()},
            "mixed": {"baseUrl": open.base_url(Protocol::Chat), "protocol": "gemini"},
            "blank": {},
        }),
    );
    for (target, code, cause) in [
        ("groq", 2, "no_key"),
        ("compatible", 2, "no_key"),
        ("google", 1, "wrong_key"),
        ("gone/a", 1, "unreachable"),
        ("short/a", 2, "wrong_address"),
        ("mixed", 2, "wrong_address"),
        ("blank/a", 2, "settings"),
        ("nobody", 2, "unknown_model"),
    ] {
        assert_eq!(verdict(&desk, target), (code, json!(cause)), "{target}");
    }
    desk.treadle(&["provider", "test", "short/a"]).failed(2, "usually ends in /v1");
}
