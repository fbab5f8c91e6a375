//! What the window may change about a provider.

use super::*;

fn input(id: &str, url: &str, more: Value) -> Value {
    let mut input = json!({"provider": id, "url": url, "protocol": "chat", "allowsHttp": false});
    input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    input
}

fn header(name: &str, value: &str) -> Value {
    json!({"headers": [{"name": name, "value": value}]})
}

#[test]
fn a_provider_is_added_changed_and_removed() {
    with_own_keychain(|| {
        let mut desk = Desk::new([]);
        set_up(desk.set("DBUS_SESSION_BUS_ADDRESS", std::env::var_os("DBUS_SESSION_BUS_ADDRESS").unwrap()), json!({}));
        let (client, url) = (Client::open(&desk), desk.model.url());
        let mut more = header("X-Team", "herons");
        (more["protocol"], more["timeoutSeconds"], more["keyCommand"]) =
            ("gemini".into(), 45.into(), "echo key".into());
        client.call("save_provider", input("mine", &url, more));
        let options = json!({
            "protocol": "gemini", "timeoutSeconds": 45, "headerNames": ["X-Team"], "keyCommand": "echo key", "allowsHttp": false,
        });
        assert_eq!(listed(&client, "mine")["options"], options);
        desk.run("Go.", &MINE).ok();

        client.call("save_provider", input("mine", &format!("{url}/v1"), json!({"allowsHttp": true})));
        desk.run("Go.", &MINE).ok();
        let request = desk.model.requests().pop().unwrap();
        assert!(request.headers["x-team"] == "herons" && !request.headers.contains_key("authorization"));
        assert!(
            settings(&desk).contains(r#""allowHttpTo": "127.0.0.1""#) && !settings(&desk).contains("timeoutSeconds")
        );

        assert_eq!(client.refusal("remove_provider", json!({"provider": "groq"})), "invalidInput");
        desk.treadle_with_input(&["auth", "login", "mine"], KEY.as_bytes()).failed(0, "is saved");
        assert_eq!(listed(&client, "mine")["key"], "keychain");
        client.call("remove_provider", json!({"provider": "mine"}));
        assert!(listed(&client, "mine").is_null() && !session::saved_secrets(&desk).contains(KEY));
    });
}

#[test]
fn what_the_window_cannot_see_survives_a_save() {
    with_own_keychain(|| {
        let desk = Desk::new([]);
        let (url, command) = (format!("{}/v1?team=herons", desk.model.url()), format!("echo {KEY}"));
        set_up_mine(&desk, json!({"baseUrl": url, "keyCommand": command}));
        let client = Client::open(&desk);
        let mine = listed(&client, "mine");
        let mut more = json!({"keyCommand": mine["options"]["keyCommand"], "timeoutSeconds": 9});
        client.call("save_provider", input("mine", mine["address"].as_str().unwrap(), more.clone()));
        more["keyCommand"] = format!("{} | cat", more["keyCommand"].as_str().unwrap()).into();
        assert_eq!(client.refusal("save_provider", input("mine", &url, more)), "invalidInput");
        assert!(settings(&desk).contains(&url) && settings(&desk).contains(&command));
    });
}

#[test]
fn no_key_can_be_sent_to_a_new_address() {
    let (mut desk, elsewhere) = (Desk::new([]), ModelServer::start([]));
    desk.set("AZURE_OPENAI_API_KEY", KEY).set("PASS", KEY);
    let (here, there) = (desk.model.base_url(Protocol::Chat), elsewhere.base_url(Protocol::Chat));
    set_up(
        &desk,
        json!({"keyed": {"baseUrl": here, "keyVariable": "PASS"}, "signed": {"baseUrl": here, "headers": {"A": "b"}}}),
    );
    let (client, before) = (Client::open(&desk), settings(&desk));
    for id in ["anthropic", "google", "groq", "ollama", "azure", "compatible", "keyed", "signed"] {
        assert_eq!(client.refusal("save_provider", input(id, &there, json!({}))), "invalidInput", "{id}");
    }
    for variable in ["${ANTHROPIC_API_KEY}", "Bearer ${GROQ_API_KEY}", "${PASS}"] {
        assert_eq!(client.refusal("save_provider", input("new", &there, header("X-A", variable))), "invalidInput");
    }
    assert!(settings(&desk) == before && elsewhere.routes().is_empty());
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let desk = Desk::new([]);
    set_up(&desk, json!({}));
    let (client, url, before) = (Client::open(&desk), desk.model.url(), settings(&desk));
    for bad in [
        input("Mine", &url, json!({})),
        input("mine", "", json!({})),
        input("mine", &url.replace("//", "//me:pass@"), json!({})),
        input("mine", &url, json!({"timeoutSeconds": 0})),
        input("mine", &url, json!({"keyCommand": format!("echo {KEY}")})),
        input("mine", &url, header("X-A", KEY)),
        input("mine", &url, header("Authorization", "Basic aGVyb24=")),
        input("mine", &url, header("X A", "b")),
        input("mine", &url, header("X-A", "b\r\nX-C: d")),
    ] {
        assert_eq!(client.refusal("save_provider", bad.clone()), "invalidInput", "{bad}");
    }
    assert_eq!(settings(&desk), before);
}

#[test]
fn a_key_can_be_saved_for_any_provider_and_stays_with_its_address() {
    let (mut desk, elsewhere) =
        (Desk::with(Repo::new(), ModelServer::start([]).require_key(KEY)), ModelServer::start([]));
    let _bus = session::bus(&mut desk);
    let _keychain = session::keychain(&desk);
    set_up_mine(&desk, json!({}));
    for id in ["mine", "mistral", "google"] {
        desk.treadle_with_input(&["auth", "login", id], KEY.as_bytes()).failed(0, "is saved");
        desk.run("Go.", &["--model", &format!("{id}/model")]).ok();
    }
    desk.treadle_with_input(&["auth", "login", "lmstudio"], KEY.as_bytes()).failed(2, "takes no key");
    set_up_mine(&desk, json!({"baseUrl": elsewhere.base_url(Protocol::Chat)}));
    desk.run("Go.", &MINE).ok();
    assert!(!elsewhere.requests()[0].headers.contains_key("authorization"));
    set_up_mine(&desk, json!({}));
    for id in ["mine", "mistral", "google"] {
        assert_eq!(desk.treadle(&["auth", "logout", id]).code, 0);
    }
    assert!(!session::saved_secrets(&desk).contains(KEY));
}

#[test]
fn fallbacks_are_checked_saved_and_shown() {
    let desk = Desk::new([]);
    set_up_mine(&desk, json!({}));
    let client = Client::open(&desk);
    client.call("set_fallbacks", json!({"models": ["mine/a", MODEL, "mine/a"]}));
    assert_eq!(client.refusal("set_fallbacks", json!({"models": [MODEL, "nobody/a"]})), "noModel");
    assert_eq!(client.call("setup", Value::Null)["fallbackModels"], json!(["mine/a", MODEL]));
    client.call("set_fallbacks", json!({"models": []}));
    assert!(!settings(&desk).contains("fallbackModels"));
}
