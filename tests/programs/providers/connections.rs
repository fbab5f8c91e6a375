//! Where keys travel, and through what. `models.invalid` is only ever reached through a test's own proxy.

use super::*;

fn proxied(desk: &mut Desk) -> Relay {
    let proxy = Relay::proxy(&desk.model);
    let url = format!("http://{}", proxy.address());
    desk.set("HTTP_PROXY", &url).set("HTTPS_PROXY", &url);
    proxy
}

fn trust(desk: &mut Desk, relay: &Relay) {
    let file = desk.repo.write("../company.pem", relay.authority()).path("../company.pem");
    desk.set("SSL_CERT_FILE", file);
}

#[test]
fn keys_and_headers_go_over_plain_http_only_to_the_host_that_was_allowed() {
    for mut saved in [json!({"keyVariable": "OPENAI_API_KEY"}), json!({"headers": {"X-Team": "a"}})] {
        let mut desk = Desk::new([]);
        let proxy = proxied(&mut desk);
        saved["baseUrl"] = "http://models.invalid/v1".into();
        for allowed in [Value::Null, "other.invalid".into(), "invalid".into()] {
            saved["allowHttpTo"] = allowed;
            set_up_mine(&desk, saved.clone());
            desk.run("Go.", &MINE).failed(2, "only over HTTPS");
            desk.treadle(&["provider", "list"]).failed(0, "only over HTTPS");
        }
        assert!(proxy.targets().is_empty());
        saved["allowHttpTo"] = "Models.invalid".into();
        set_up_mine(&desk, saved);
        desk.run("Go.", &MINE).ok();
        assert_eq!(proxy.targets(), ["http://models.invalid/v1/chat/completions"]);
    }
}

#[test]
fn no_redirect_is_followed() {
    let elsewhere = ModelServer::start([]);
    for status in [301, 302, 307, 308] {
        let target = format!("{}/v1/chat/completions", elsewhere.url());
        let desk = Desk::new([fail(status, "moved", "").header("location", &target)]);
        set_up_mine(&desk, json!({"keyVariable": "OPENAI_API_KEY", "headers": {"X-Team": "a"}}));
        desk.run("Go.", &MINE).failed(2, "address or protocol");
    }
    assert!(elsewhere.routes().is_empty());
}

#[test]
fn a_company_certificate_is_refused_until_the_system_trusts_it() {
    let mut desk = Desk::with(Repo::new(), ModelServer::start([]).require_key(KEY));
    let (https, stranger) = (Relay::https(&desk.model), Relay::https(&desk.model));
    desk.set("ANTHROPIC_BASE_URL", format!("https://{}", https.address()));
    trust(&mut desk, &stranger);
    desk.run("Go.", &[]).failed(1, "Could not trust the certificate");
    assert_eq!(desk.treadle(&["provider", "test", MODEL, "--json"]).json()["cause"], "certificate");
    assert!(desk.model.routes().is_empty());
    trust(&mut desk, &https);
    desk.run("Go.", &[]).ok();
}

#[test]
fn https_goes_through_the_proxy_and_loopback_does_not() {
    let mut desk = Desk::new([]);
    let proxy = proxied(&mut desk);
    trust(&mut desk, &proxy);
    desk.run("Go.", &[]).ok();
    assert!(proxy.targets().is_empty());
    desk.set("ANTHROPIC_BASE_URL", "https://models.invalid").run("Go.", &[]).ok();
    assert_eq!(proxy.targets(), ["models.invalid:443", "/v1/messages"]);
}

#[test]
fn a_host_in_no_proxy_goes_direct() {
    // It takes a name for this machine that does not say so.
    let hosts = std::fs::read_to_string("/etc/hosts").unwrap_or_default();
    let names = hosts
        .lines()
        .map(str::split_whitespace)
        .filter_map(|mut words| (words.next()? == "127.0.0.1").then_some(words));
    let mut names = names.flat_map(|words| words.take_while(|word| !word.starts_with('#')));
    let Some(name) = names.find(|name| *name != "localhost") else {
        return eprintln!("skipped: /etc/hosts has no second name for 127.0.0.1");
    };
    let mut desk = Desk::new([]);
    let proxy = proxied(&mut desk);
    set_up_mine(&desk, json!({"baseUrl": desk.model.base_url(Protocol::Chat).replace("127.0.0.1", name)}));
    desk.run("Go.", &MINE).ok();
    desk.set("NO_PROXY", format!("other.invalid, {name}")).run("Go.", &MINE).ok();
    assert_eq!((proxy.targets().len(), desk.model.requests().len()), (1, 2));
}

#[test]
fn a_stream_of_keep_alives_is_given_up_after_the_providers_timeout() {
    let hold = Hold::new();
    let desk = Desk::new([say("half").hang(&hold), say("Whole.")]);
    set_up_mine(&desk, json!({"timeoutSeconds": 1}));
    assert!(desk.run("Go.", &MINE).ok()["result"] == "Whole." && hold.client_left());
}
