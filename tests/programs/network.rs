//! The way out of the sandbox.

use serde_json::json;
use treadle_testkit::*;

use crate::support::*;
use crate::terminal::Terminal;
use crate::web::Web;

#[test]
fn only_allowed_hosts_are_reached_and_through_the_users_own_proxy() {
    let mut desk = Desk::new([together([
        bash("curl -sS http://a.example.test/page"),
        bash("curl -sS --proxytunnel http://b.example.test/page"),
        bash("curl -fsS http://other.test/page"),
        bash("curl -fsS http://bad.example.test/page"),
    ])]);
    let web = Web::around(&mut desk);
    ["a.example", "b.example", "other", "bad.example"]
        .iter()
        .for_each(|host| web.put(&format!("{host}.test/page"), "heron"));
    let denied = json!({"deny": ["WebFetch(domain:bad.example.test)"]});
    desk.write_settings(json!({"permissions": denied, "sandbox": {"network": {"allowedDomains": ["*.example.test"]}}}));
    assert_each_says(
        &desk.results_of(&AUTO),
        &["heron", "heron", "other.test is not in sandbox.network.allowedDomains", "denied by the rule"],
    );
    assert_eq!(web.requests(), ["a.example.test/page", "b.example.test/page"]);
}

#[test]
fn the_proxy_does_not_lead_to_this_machine_even_if_every_host_is_allowed() {
    let own = ModelServer::start([]);
    let desk = Desk::new([bash(&format!("curl -fsS --noproxy '' {}/api/tags", own.url()))]);
    desk.write_settings(json!({"sandbox": {"network": {"allowedDomains": ["*"]}}}));
    assert_each_says(&desk.results_of(&AUTO), &["has a private address"]);
    assert!(own.routes().is_empty());
}

#[test]
fn a_new_host_raises_one_request_while_the_command_waits_and_registries_come_as_a_preset() {
    let both = "curl -s http://pypi.org/a & curl -s http://pypi.org/a; wait";
    let mut desk =
        Desk::new([bash(both), bash("curl -s http://registry.npmjs.org/a"), bash("curl -fs http://other.test/a")]);
    let web = Web::around(&mut desk);
    ["pypi.org/a", "registry.npmjs.org/a"].iter().for_each(|address| web.put(address, "heron"));
    // Its names are looked up by the run's own process, which has the desk's resolver settings.
    let mut terminal = Terminal::run(&desk, &AUTO);
    terminal.answer("reach pypi.org", "r");
    terminal.answer("reach other.test", "not that one");
    terminal.finish();
    assert_each_says(
        &desk.model.requests().pop().unwrap().results(),
        &["heronheron", "heron", "who said: not that one"],
    );
    assert!(desk.treadle(&["permissions", "list"]).out.contains("static.crates.io  (saved)"));
}
