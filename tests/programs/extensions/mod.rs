//! Instructions, skills, hooks, MCP, plugins, language servers, the web and other agents.

mod agents;
mod conformance;
mod hooks;
mod import;
mod instructions;
mod languages;
mod login;
mod plugins;
mod servers;
mod skills;
mod web;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::Client;
use crate::pane::{lines, list};
use crate::support::*;

impl Client {
    fn extensions(&self) -> Vec<Value> {
        list(&self.watch("watch_extensions", json!({"project": self.project})).latest(|_| true))
    }

    #[track_caller]
    fn extension(&self, name: &str) -> Value {
        self.extensions().into_iter().find(|it| it["name"] == name).unwrap()
    }

    /// Calls a command about the extension, with these other fields.
    #[track_caller]
    fn about(&self, name: &str, command: &str, mut input: Value) -> Result<Value, Value> {
        (input["project"], input["extension"]) = (self.project.clone(), self.extension(name)["id"].clone());
        self.try_call(command, input)
    }

    #[track_caller]
    fn detail(&self, name: &str) -> Value {
        self.about(name, "extension_detail", json!({})).unwrap()
    }
}

impl Desk {
    /// What the model is told of each of these calls, in a new thread.
    #[track_caller]
    fn told(&self, steps: impl IntoIterator<Item = Step>, flags: &[&str]) -> Vec<String> {
        self.model.push(steps);
        self.results_of(flags)
    }

    fn last(&self) -> Request {
        self.model.requests().pop().unwrap()
    }

    /// The whole of the model's last request.
    fn sent(&self) -> String {
        self.last().text()
    }

    #[track_caller]
    fn status_of(&self, name: &str) -> Value {
        list(&self.treadle(&["extensions", "list", "--json"]).ok()).into_iter().find(|it| it["name"] == name).unwrap()["status"].clone()
    }
}

/// Runs the test anew where there is no network but its own loopback, for servers that listen on every interface.
fn in_own_network(test: impl FnOnce()) {
    const IS_INSIDE: &str = "TREADLE_TEST_HAS_OWN_NETWORK";
    if std::env::var_os(IS_INSIDE).is_some() {
        return test();
    }
    let mut command = std::process::Command::new("bwrap");
    command
        .args(["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"])
        .arg(std::env::current_exe().unwrap())
        .env(IS_INSIDE, "1");
    Ran::from(
        command
            .args(["--include-ignored", "--nocapture", "--exact", std::thread::current().name().unwrap()])
            .output()
            .unwrap(),
    )
    .failed(0, "1 passed");
}

/// An agent that keeps busy until it is sent these words.
fn steps_until(words: &'static str) -> impl Iterator<Item = Step> {
    (0..60).map(move |nth| {
        respond(
            move |request| {
                if request.text().contains(words) { say("Done.") } else { bash(&format!("sleep 0.5; echo {nth}")) }
            },
        )
    })
}
