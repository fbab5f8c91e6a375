//! Remote control, schedules, GitHub, the doctor and usage, in the real window.

use serde_json::{Value, json};
use treadle_testkit::{say, until};

use crate::driver::*;
use crate::support::*;

#[test]
fn the_app_pairs_a_browser_keeps_a_schedule_and_shows_its_health_and_usage() {
    let mut desk = Desk::new([bash("seq 100000").usage(9000, 100), say("Counted.").usage(20_000, 400)]);
    let _screen = Screen::start(&mut desk);
    desk.add_settings(json!({"remote": {"listen": "127.0.0.1:0"}}));
    desk.run_freely("Count.", &[]).ok();
    let window = Window::on_project(&mut desk);
    window.press("Settings");
    window.press("Remote control");
    window.click("//*[@role='switch'][not(ancestor::*[@hidden])]");
    window.shows("http://127.0.0.1:");
    window.press("Pair a device");
    window.has("output[aria-label='Pairing code']");
    window.inspect("remote-control");
    let code = window.script("return document.querySelector('output[aria-label=\"Pairing code\"]').textContent");
    let url = window.script("return document.body.innerText.match(/http:..127.0.0.1:\\d+/)[0]");
    let url = url.as_str().unwrap();
    assert!(request(url, &[], None).body_mut().read_to_string().unwrap().contains("<title>Treadle</title>"));
    let (_, paired) =
        answer(request(&format!("{url}/pair"), &[], Some(&json!({"code": code, "name": "A phone"}).to_string())));
    let bearer = format!("Bearer {}", paired["token"].as_str().unwrap());
    let threads = || answer(request(&format!("{url}/v1/list_threads"), &[("authorization", &bearer)], Some("")));
    assert_eq!(threads().1[0]["title"], "Count.");
    window.press("Revoke A phone");
    until("the pairing to end", || threads().0 == 401);

    window.press("Doctor");
    window.shows("git version");
    window.shows("Start a Secret Service");
    window.inspect("doctor");
    window.press("Usage");
    window.press("Model");
    window.shows("claude-sonnet-4-5");
    window.inspect("usage-by-model");
    for section in ["General", "Sandbox", "GitHub"] {
        window.press(section);
        window.has("[role=dialog] [role=tabpanel]:not([hidden], :has(.loading)) section");
        window.inspect(&format!("settings-{}", section.to_lowercase()));
    }
    window.press("Close");

    window.press("Agents");
    window.press("Schedules");
    window.press("New schedule");
    window.type_into("Scheduled message", "Update the dependencies.");
    window.replace("Cron expression", "0 3 29 2 *");
    window.replace("Budget per run", "2");
    window.inspect("schedule-form");
    window.press("Save schedule");
    window.press("Pause schedule: Update the dependencies.");
    let saved = || desk.treadle(&["schedules", "list", "--json"]).ok()[0].clone();
    until("the pause", || saved()["paused"] == true);
    window.inspect("schedules");
    assert_eq!((&saved()["when"], &saved()["next_at"]), (&json!("0 3 29 2 *"), &Value::Null));
}

#[test]
fn an_issue_goes_to_a_pull_request_whose_failed_job_goes_back_to_the_agent() {
    let mut desk = Desk::with_lines();
    let hub = Hub::start(&mut desk);
    desk.repo.git(&["switch", "-qc", "total"]);
    desk.model.push([say("The total is right now."), say("I have read the log.")]);
    let _screen = Screen::start(&mut desk);
    let window = Window::on_project(&mut desk);
    window.press("From a GitHub issue");
    window.shows("Bug 129");
    window.inspect("issues");
    window.type_into("Issue", "7");
    window.press("Start thread");
    window.shows("Finished in");
    desk.repo.write("a.txt", "two").commit("Mend the total");
    window.press("Thread actions");
    window.press("Pull request…");
    window.shows("No checks ran on");
    window.replace("Title", "Mend the total");
    window.inspect("pull-draft");
    assert_eq!(hub.state(json!({}))["pulls"], json!([]));
    window.press("Push and open pull request");
    window.press("Show pull request #200");
    window.shows("Round it first.");
    window.inspect("pull-status");
    window.press("Send log to agent");
    window.shows("I have read the log.");
    assert!(desk.model.requests()[1].text().contains("FAILED test_total"));
    assert_eq!(hub.state(json!({}))["pulls"][0]["title"], "Mend the total");

    window.press("Close");
    window.press("New thread");
    window.type_into("Message", &format!("{CONTROL}k"));
    window.click("//*[@role='option'][contains(., 'Find the thread of a pull request')]");
    window.type_into("Pull request", "200");
    window.inspect("pull-find");
    window.press("Find thread");
    window.shows("I have read the log.");
}
