use std::io::{BufRead, BufReader};

use super::*;

fn pair(url: &str, code: &str) -> (u16, Value) {
    answer(request(&format!("{url}/pair"), &[], Some(&json!({"code": code, "name": "A phone"}).to_string())))
}

#[test]
fn a_script_starts_a_thread_answers_its_request_and_sees_no_key_or_path() {
    let desk = Desk::new([bash(&format!("pwd; echo {KEY}; touch made")), say("Made.")]);
    let served = desk.serve(&[]);
    let thread = served.call("start_thread", served.task("Make it.", "ask"));
    let mut boards = sent_events(served.send("/v1/watch_agents", &[("accept", "text/event-stream")], Some("")));
    let request = boards.find_map(|board| board["update"]["inbox"].get(0).cloned()).unwrap()["request"]["id"].clone();
    served.call("answer_request", json!({"request": request, "answer": {"type": "allow"}}));
    served.log(&thread, &[]).find(|event| event["type"] == "run_ended").unwrap();
    let (_, page) = answer(served.send(&format!("/v1/threads/{}/events?after=2", thread.as_str().unwrap()), &[], None));
    let seen = format!("{page}{}", served.call("watch_thread", json!({"thread": thread})));
    assert!(page["events"][0]["seq"].as_u64() > Some(2) && page["hasMore"] == false && desk.repo.path("made").exists());
    assert!(
        seen.contains("\u{FDD0}") && seen.contains("Made.") && !seen.contains(KEY) && !seen.contains(&desk.location()),
        "{seen}"
    );
    assert!(!desk.has_stored(&served.token));
}

#[test]
fn each_token_has_its_own_rights_and_none_reaches_what_is_local() {
    let desk = Desk::new([bash("touch a")]);
    let (served, reader) = (desk.serve(&[]), format!("Bearer {}", desk.token(&[])));
    let status = |name, token: &str, input: &Value| served.post(name, &[("authorization", token)], input).0;
    let task = served.task("Go.", "ask");
    assert_eq!([status("list_threads", &reader, &Value::Null), status("start_thread", &reader, &task)], [200, 403]);
    assert_eq!(["", "Bearer trdl_0", &served.token].map(|token| status("list_threads", token, &Value::Null)), [401; 3]);

    let (thread, project) = (served.call("start_thread", task.clone()), &task["project"]);
    let request = desk.agent(thread.as_str().unwrap(), "needs_input")["requests"][0]["id"].clone();
    let local = [
        ("set_mode", json!({"thread": thread, "mode": "full", "confirmed": true})),
        ("set_mode", json!([thread, {"full": null}, true])),
        (
            "start_agents",
            json!({"project": project, "tasks": ["a"], "models": [MODEL], "mode": "full", "confirmed": true}),
        ),
        ("send_message", json!({"thread": thread, "text": "id", "kind": "shell"})),
        ("answer_request", json!({"request": request, "answer": {"type": "remember", "scope": "project"}})),
        ("set_model", json!({"thread": thread, "model": " agent/mine"})),
        ("edit_queued", json!({"thread": thread, "message": "a", "text": "id", "delivery": "steer", "kind": "shell"})),
        ("add_rule", json!({"kind": "allow", "text": "Bash"})),
        ("trust_project", json!({"project": project})),
        ("switch_extension", json!({"extension": "a", "on": true})),
        ("open_terminal", json!({"workspace": project})),
        ("read_terminal", json!({})),
        ("launch_folder", json!({"path": "/"})),
        ("new_pairing_code", Value::Null),
    ];
    for (name, input) in local {
        assert_eq!(served.post(name, &[], &input).1["code"], "forbidden", "{name}");
    }
    assert_eq!(served.post("none", &[], &Value::Null).0, 404);
    assert_eq!(served.send("/terminal.html", &[], None).status(), 404);
}

#[test]
fn another_site_too_large_a_body_and_too_many_requests_are_refused() {
    let desk = Desk::new([]);
    let served = desk.serve(&["--host", "build.example"]);
    let status = |headers: &[(&str, &str)]| served.post("list_threads", headers, &Value::Null).0;
    let own = [("host", "build.example:9"), ("origin", "https://build.example:9")];
    assert_eq!([status(&own), status(&[("host", "localhost:1")]), status(&[("origin", &served.url)])], [200; 3]);
    let foreign = [("host", "rebound.example"), ("origin", "http://localhost:3000"), ("origin", "null")];
    assert_eq!(foreign.map(|header| status(&[header])), [403; 3]);
    assert_eq!(served.post("search", &[], &json!({"query": "a".repeat(4 << 20)})).0, 413);
    assert_eq!(answer(served.send("/v1/search", &[], Some("{"))).1["code"], "invalidInput");

    let flood = || (0..2000).any(|_| served.send("/v1/setup", &[], Some("")).status() == 429);
    assert!(
        std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(flood)).map(|it| it.join().unwrap())).contains(&true)
    );
    assert_eq!(status(&[("authorization", &format!("Bearer {}", desk.token(&[])))]), 200);
}

#[test]
fn a_change_with_a_key_happens_once_also_across_a_restart() {
    let desk = Desk::new([]);
    let (served, key) = (desk.serve(&[]), [("idempotency-key", "one")]);
    let (task, token) = (served.task("Go.", "ask"), served.token.clone());
    assert_eq!(served.post("start_thread", &key, &served.task(" ", "ask")).0, 400);
    let first = served.post("start_thread", &key, &task);
    assert_eq!(served.post("start_thread", &key, &served.task("Another.", "ask")).1["code"], "conflict");
    drop(served);
    let served = Served { token, ..desk.serve(&[]) };
    assert_eq!((first.0, served.post("start_thread", &key, &task), list(&desk.threads()).len()), (200, first, 1));
}

#[test]
fn any_address_but_loopback_needs_tls() {
    let desk = Desk::new([]);
    desk.treadle(&["serve", "--listen", "0.0.0.0:0"]).failed(2, "any address but loopback needs it");
    let make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
    Ran::from(desk.command("openssl").args(make.split(' ')).output().unwrap()).done();
    desk.treadle(&["serve", "--tls-cert", "cert.pem", "--tls-key", "cert.pem"]).failed(2, "cannot be used for TLS");
    let served = desk.serve(&["--tls-cert", "cert.pem", "--tls-key", "key.pem"]);
    let mut curl = desk.command("curl");
    curl.args([
        "-sS",
        "--cacert",
        "cert.pem",
        "-d",
        "",
        "--oauth2-bearer",
        &served.token,
        &format!("{}/v1/list_threads", served.url),
    ]);
    assert_eq!((Ran::from(curl.output().unwrap()).ok(), &served.url[..6]), (json!([]), "https:"));
}

#[test]
fn the_app_serves_when_told_and_a_code_pairs_once_until_it_is_revoked() {
    let desk = Desk::new([]);
    desk.write_settings(json!({"remote": {"listen": "127.0.0.1:0"}}));
    let client = Client::picking(&desk, Some(desk.repo.root().into()));
    let (remote, new_code) = (client.watch("watch_remote", Value::Null), || {
        client.call("new_pairing_code", Value::Null)["code"].as_str().unwrap().to_owned()
    });
    client.call("set_remote", json!({"on": true}));
    let url = remote.latest(|it| it["address"].is_string())["address"].as_str().unwrap().to_owned();

    let guessed = new_code();
    assert_eq!(["a", "b", "c", "d", "e", &guessed].map(|code| pair(&url, code).0), [403; 6]);
    let code = new_code();
    let bearer = format!("Bearer {}", pair(&url, &code.to_lowercase().replace('-', " ")).1["token"].as_str().unwrap());
    assert_eq!(pair(&url, &code).0, 403);
    let watch = || {
        request(
            &format!("{url}/v1/watch_overview"),
            &[("authorization", &bearer), ("accept", "text/event-stream")],
            Some(""),
        )
    };
    let mut updates = sent_events(watch());
    assert_eq!(updates.next().unwrap()["update"]["projects"][0]["id"], client.project);

    let device = remote.latest(|it| it["devices"][0]["name"] == "A phone" && it["codeExpiresAt"].is_null())["devices"]
        [0]["id"]
        .clone();
    desk.treadle(&["remote", "revoke", device.as_str().unwrap()]).done();
    assert_eq!((updates.next(), watch().status().as_u16()), (None, 401));
    client.call("set_remote", json!({"on": false}));
    assert!(std::net::TcpStream::connect(&url["http://".len()..]).is_err());
}

#[test]
fn schemathesis_finds_no_fault_against_the_document() {
    let desk = Desk::with_lines();
    desk.keep_providers_home();
    let served = desk.serve(&[]);
    let (task, mut document) = (served.task("Go.", "auto"), answer(served.send("/v1/openapi.json", &[], None)).1);
    assert_eq!(document, desk.treadle(&["remote", "openapi"]).ok());
    desk.model.push([bash(&rewrite(2, "two"))]);
    let thread = served.call("start_thread", task.clone());
    desk.agent(thread.as_str().unwrap(), "done");
    // With made-up ids, nearly every call would end at the first look-up.
    for (name, id) in [("ThreadId", &thread), ("ProjectId", &task["project"]), ("WorkspaceId", &task["project"])] {
        let schema = &mut document["components"]["schemas"][name];
        *schema = json!({"anyOf": [{"const": id}, schema]});
    }
    desk.repo.write("../openapi.json", document.to_string());
    let checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
    let mut run = desk.command(concat!(env!("CARGO_MANIFEST_DIR"), "/.tools/python/bin/schemathesis"));
    run.current_dir(desk.repo.home()).args([
        "run",
        "openapi.json",
        "--url",
        &served.url,
        "--checks",
        checks,
        "--phases",
        "fuzzing",
        "--mode",
        "all",
    ]);
    run.args([
        "--max-examples",
        "15",
        "--seed",
        "1",
        "--rate-limit",
        "45/s",
        "--suppress-health-check",
        "all",
        "--request-timeout",
        "60",
    ]);
    let ran = Ran::from(run.args(["--header", &format!("Authorization: Bearer {}", served.token)]).output().unwrap());
    assert!(ran.done().contains(&format!("Tested: {}", document["paths"].as_object().unwrap().len())), "{}", ran.out);
}

#[test]
fn a_phone_pairs_answers_an_approval_and_reads_the_diff() {
    let mut desk = Desk::new([read("cart.py"), edit("cart.py", "return 1", "return 2"), say("The cart is fixed.")]);
    desk.repo.write("cart.py", "def total():\n    return 1\n").commit("Start");
    desk.keep_providers_home();
    let served = desk.serve(&[]);
    let thread = served.call("start_thread", served.task("Fix the cart", "ask"));
    served.call("rename_thread", json!({"thread": thread, "title": "Fix the cart"}));
    desk.agent(thread.as_str().unwrap(), "needs_input");
    std::env::var_os("TREADLE_SCREENSHOTS").map(|folder| desk.set("TREADLE_SCREENSHOTS", folder));
    let code = desk.treadle(&["remote", "pair"]).done().trim().to_owned();
    let mut phone =
        Service::start(desk.command("node").args([&script("phone.mjs"), &served.url, &code]).stderr(Stdio::inherit()));
    assert_eq!(
        BufReader::new(phone.0.stdout.as_mut().unwrap()).lines().next().transpose().unwrap().as_deref(),
        Some("paired")
    );
    assert_eq!(desk.repo.read("cart.py"), "def total():\n    return 2\n");
    desk.treadle(&["remote", "revoke", desk.treadle(&["remote", "list", "--json"]).ok()[1]["id"].as_str().unwrap()])
        .done();
    assert!(phone.0.wait().unwrap().success());
}
