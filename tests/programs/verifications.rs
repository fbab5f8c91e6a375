//! UI evidence: made by the agent, and replayed without it.

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::jobs::shop_in;
use crate::support::*;

fn passes(evidence: &Value) -> Vec<Value> {
    evidence["steps"].as_array().unwrap().iter().map(|step| step["passed"].clone()).collect()
}

#[test]
fn a_verification_is_a_receipt_for_the_content_and_is_replayed_with_no_model() {
    let desk = Desk::with_shop([]);
    let client = Client::open(&desk);
    let (thread, feed) = shop_in(&client, &desk);
    let receipts = client.watch("watch_receipts", json!({"workspace": client.project}));
    assert_eq!(client.refusal("send_message", json!({"thread": thread, "text": " /verify "})), "invalidInput");
    desk.model.push([verify_sign_in("Welcome")]);
    client.send(&thread, "/verify signing in greets the user", json!({}));
    feed.runs_end(2);
    assert!(desk.model.requests().pop().unwrap().text().contains("asks for UI evidence"));
    assert!(desk.model.last_result().contains("The receipt is stored"), "{}", desk.model.last_result());

    let shown = receipts.latest(|it| it["verifications"][0]["status"] == "passed");
    let evidence = &shown["verifications"][0]["receipt"]["evidence"];
    assert_eq!((passes(evidence), &shown["status"]), (vec![json!(true); 5], &json!("notRun")));
    assert!(
        evidence["steps"][4]["screenshot"].is_object()
            && evidence["console"].to_string().contains("Signed in as heron")
    );
    // The thread's own server had the same port, heard nothing of it, and is all that is left.
    let output = client.watch("watch_job_output", json!({"thread": thread, "job": 1})).latest(|_| true);
    assert_eq!(output, "The shop is open\n");
    let left = desk.processes();
    assert!(desk.shops() == 1 && !left.join(" ").contains("--headless"), "{left:#?}");

    desk.repo.write("greeting.txt", "Go away");
    receipts.latest(|it| it["verifications"][0]["status"] == "stale");
    let requests = desk.model.requests().len();
    client.send(&thread, "Signing in", json!({"kind": "check"}));
    feed.runs_end(3);
    let failed = receipts.latest(|it| it["verifications"][0]["status"] == "failed");
    let last = &failed["verifications"][0]["receipt"]["evidence"]["steps"][4];
    assert!(
        last["passed"] == false
            && last["observed"].as_str().unwrap().contains("Go away, heron")
            && last["screenshot"].is_object()
    );
    assert_eq!(desk.model.requests().len(), requests);
}

#[test]
fn a_kept_verification_holds_the_agent_to_it_and_cannot_be_weakened() {
    let desk = Desk::with_shop([verify_sign_in("Welcome")]);
    let thread = desk.run("Verify.", &AUTO).thread();
    assert!(desk.treadle(&["checks", "list"]).done().contains("not kept as checks:\npassed   Signing in"));
    desk.treadle(&["checks", "keep", "Signing out"]).failed(2, "no verification");
    desk.treadle(&["checks", "keep", "Signing in"]).done();
    assert_eq!(desk.treadle(&["receipt", &thread, "--json"]).ok()["status"], "passed");

    desk.model.push([write("greeting.txt", "Hello"), say("Done."), verify_sign_in("Hello"), bash("rm greeting.txt")]);
    desk.run("Change it.", &AUTO).ok();
    let last = desk.model.requests().pop().unwrap();
    assert!(
        last.text().contains("FAILED: expect") && last.results()[1].contains("Choose another name"),
        "{:#?}",
        last.results()
    );
    desk.treadle(&["checks", "remove", "Signing in"]).done();
    assert!(!desk.treadle(&["checks", "list"]).done().contains("Signing in"));
    assert_eq!(desk.processes(), Vec::<String>::new());
}

#[test]
fn steps_that_would_show_nothing_are_refused_and_an_application_that_dies_fails() {
    let verify =
        |command: &str, steps: Value| call("Verify", json!({"name": "Shop", "command": command, "steps": steps}));
    let (open, expect) = (json!({"action": "open", "url": "/"}), json!({"action": "expect", "text": "Sign in"}));
    let desk = Desk::with_shop([
        verify(SHOP, json!([])),
        verify(SHOP, json!([open])),
        verify(SHOP, json!([expect, open])),
        verify(SHOP, json!([open, {"action": "click", "ref": "e1"}, expect])),
        verify(SHOP, json!([open, {"action": "type", "name": "Name", "text": KEY}, expect])),
        verify(SHOP, json!([open, {"action": "expect"}])),
        verify("echo no such module; exit 1", json!([open, expect])),
    ]);
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &results,
        &[
            "show nothing",
            "show nothing",
            "must open",
            "cannot be replayed",
            "secret",
            "FAILED: expect",
            "exited with code 1 before it listened",
        ],
    );
    assert!(
        results[6].contains("not reached: open /") && results[6].contains("printed:\nno such module"),
        "{}",
        results[6]
    );
}

#[test]
fn with_no_browser_there_is_no_receipt() {
    let desk = Desk::with_shop([verify_sign_in("Welcome")]);
    desk.write_settings(json!({"browser": "no-such-browser"}));
    assert_each_says(&desk.results_of(&AUTO), &["no-such-browser"]);
    assert!(!desk.treadle(&["checks", "list"]).done().contains("Signing in") && desk.processes().is_empty());
}
