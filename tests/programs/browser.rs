//! The agent drives a real Chromium.

use serde_json::json;
use treadle_testkit::*;

use crate::client::Client;
use crate::support::*;
use crate::web::Web;

fn open(url: &str) -> Step {
    browse(json!({"action": "open", "url": url}))
}

/// An action on the element whose line in the latest snapshot holds `line`.
fn by_reference(line: &'static str, action: serde_json::Value) -> Step {
    respond(move |request| {
        let snapshots = request.results().join("\n");
        let found = snapshots
            .lines()
            .rfind(|own| own.contains(line) && own.ends_with(']'))
            .unwrap_or_else(|| panic!("{snapshots}"));
        let mut action = action.clone();
        action["ref"] = found.trim_end_matches(']').rsplit('[').next().into();
        browse(action)
    })
}

#[test]
fn the_agent_fills_in_a_form_and_is_told_what_each_action_changed() {
    let desk = Desk::with_shop(open_shop().into_iter().chain([
        browse(json!({"action": "snapshot"})),
        open("http://localhost:3000/"),
        by_reference("button \"Do nothing\"", json!({"action": "click"})),
        by_reference("textbox \"Name\"", json!({"action": "type", "text": "heron"})),
        browse(json!({"action": "select", "role": "combobox", "name": "Plan", "option": "Team"})),
        by_reference("button \"Sign in\"", json!({"action": "click"})),
        browse(json!({"action": "wait", "text": "Welcome, heron-Team"})),
        browse(json!({"action": "wait", "text": "Goodbye", "timeout": 200})),
        by_reference("button \"Sign in\"", json!({"action": "click"})),
        open("http://localhost:3000/missing"),
        browse(json!({"action": "console"})),
        browse(json!({"action": "screenshot"})),
        browse(json!({"action": "close"})),
        open("http://localhost:3000/home"),
        browse(json!({"action": "click", "role": "link", "name": "Help"})),
        browse(json!({"action": "tabs", "tab": 2})),
    ]));
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &results[2..],
        &[
            "No page is open",
            "heading \"Sign in\"",
            "Nothing",
            "heron",
            "Team",
            "Welcome, heron-Team",
            "Seen:",
            "is not there",
            "snapshot",
            "404",
            "Signed in as heron-Team",
            "This is http://localhost:3000/missing",
            "is closed",
            "heading \"Sign in\"",
            "tab",
            "Help from",
        ],
    );
    assert!(results[12].contains("404"), "{}", results[12]);
    assert!(desk.model.requests().pop().unwrap().text().contains("image/png"));
    assert_eq!(desk.processes(), Vec::<String>::new());
    assert!(!desk.has_stored("Cookies"));
}

#[test]
fn a_page_that_our_allowlist_has_blanked_names_the_host_and_nothing_else_is_reached() {
    let outside = ModelServer::start([]);
    let mut desk = Desk::with_shop(open_shop().into_iter().chain([
        open("http://localhost:3000/blank.html"),
        open("http://other.test/"),
        open(&format!("{}/api/tags", outside.url())),
        open("file:///etc/hostname"),
        open("http://allowed.test/page"),
    ]));
    desk.repo.write("blank.html", "<script src=http://cdn.test/app.js></script>");
    let web = Web::around(&mut desk);
    ["cdn.test/app.js", "allowed.test/page"].iter().for_each(|address| web.put(address, "heron"));
    desk.write_settings(json!({"sandbox": {"network": {"allowedDomains": ["allowed.test"]}}}));
    assert_each_says(
        &desk.results_of(&AUTO)[2..],
        &[
            "cdn.test is not an allowed host",
            "other.test is not in sandbox.network.allowedDomains",
            "no job of this thread listens",
            "must start with http",
            "heron",
        ],
    );
    assert!(web.requests().iter().all(|request| request.starts_with("allowed.test/")) && outside.routes().is_empty());
}

#[test]
fn a_script_and_a_new_host_need_approval_and_screenshots_are_in_the_transcript() {
    let mut desk = Desk::with_shop(open_shop().into_iter().chain([
        open("http://localhost:3000/"),
        call("BrowserEvaluate", json!({"script": "({title: document.title})"})),
        browse(json!({"action": "screenshot"})),
        open("http://other.test/page"),
    ]));
    let web = Web::around(&mut desk);
    web.put("other.test/page", "heron");
    let client = Client::open(&desk);
    let (thread, feed) = client.start("Look.", "auto");
    let request = feed.request("use");
    assert_eq!(request["body"]["arguments"], json!([{"name": "script", "value": "({title: document.title})"}]));
    client.answer(&request, json!({"type": "allow"}));
    let request = feed.request("network");
    assert_eq!(request["body"]["host"], "other.test");
    client.answer(&request, json!({"type": "deny"}));
    let items = feed.ends("done");
    let results = desk.model.requests().pop().unwrap().results();
    assert_each_says(
        &results[3..],
        &["Its value: {\"title\":\"Shop\"}", "This is", "other.test was denied by the user"],
    );
    let shot = items.iter().map(|item| &item["call"]["screenshot"]).find(|shot| shot.is_object()).unwrap();
    assert_eq!(shot["width"], 1280);

    assert!(desk.processes().iter().any(|line| line.contains("--headless")));
    client.call("archive_thread", json!({"thread": thread, "archived": true}));
    assert_eq!(desk.processes(), Vec::<String>::new());
}

#[test]
fn with_no_browser_the_agent_is_told_how_to_get_one_and_plan_mode_has_none() {
    let desk = Desk::new([open("http://localhost:3000/")]);
    desk.write_settings(json!({"browser": "no-such-browser"}));
    assert_each_says(&desk.results_of(&AUTO), &["no-such-browser"]);
    desk.model.push([open("http://localhost:3000/")]);
    assert_each_says(&desk.results_of(&["--permission-mode", "plan"]), &["Plan mode"]);
}

#[test]
fn a_wait_does_not_pass_for_what_it_has_not_looked_at() {
    let wait = |mut condition: serde_json::Value| {
        (condition["action"], condition["timeout"]) = ("wait".into(), 100.into());
        browse(condition)
    };
    let desk = Desk::with_shop(open_shop().into_iter().chain([
        open("http://localhost:3000/list.html"),
        wait(json!({"no_errors": true})),
        wait(json!({"selector": "li", "text": "Milk", "absent": true})),
        wait(json!({"url": "/list", "absent": true})),
        wait(json!({"url": "/login", "absent": true})),
        open("http://localhost:3000/"),
        wait(json!({"no_errors": true})),
        open("http://localhost:3001/"),
    ]));
    let noise = "console.error('Broken'); for (let n = 0; n < 300; n++) console.log(n)";
    let (rows, long) = ("<li>Tea".repeat(20), "x ".repeat(140));
    desk.repo.write("list.html", format!("<ul>{rows}<li>Milk</ul><p>{long}{KEY}</p><script>{noise}</script>"));
    let results = desk.results_of(&AUTO);
    assert_each_says(
        &results[3..],
        &["There are errors", "is there", "The address is", "Seen: no", "Sign in", "Seen: no errors", "the error 502"],
    );
    assert!(!results.concat().contains(&KEY[..14]), "{}", results[2]);
}
