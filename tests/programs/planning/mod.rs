//! Plans, goals, teams, batches, scripts, deep reviews and memory.

mod batch;
mod documents;
mod goals;
mod memory;
mod plans;
mod reviews;
mod scripts;
mod team;

use serde_json::{Value, json};
use treadle_testkit::*;

use crate::client::{Client, Feed};
use crate::pane::{lines, list};
use crate::support::*;

const PLAN: [&str; 2] = ["--permission-mode", "plan"];

fn submit(items: &[Value]) -> Step {
    call("SubmitPlan", plan_of(items))
}

fn two_items() -> [Value; 2] {
    [plan_item("heron", &[]), plan_item("crane", &["heron"])]
}

fn completing(ids: &[&str]) -> Step {
    let todos: Value = ids.iter().map(|id| json!({"content": format!("{id}: it"), "status": "completed"})).collect();
    call("TodoWrite", json!({"todos": todos}))
}

/// The body of the latest item of this kind.
fn last(items: &[Value], kind: &str) -> Value {
    items.iter().rfind(|item| item["type"] == kind).unwrap().clone()
}

impl Client {
    /// A thread whose agent has submitted a plan, and the feeds of both.
    fn planned(&self) -> (Value, Feed, Feed) {
        let (thread, feed) = self.start("Go.", "plan");
        feed.request("plan");
        (thread.clone(), feed, self.watch("watch_plans", json!({"thread": thread})))
    }

    #[track_caller]
    fn approve(&self, thread: &Value, revision: u32, mode: &str, crew: &str) {
        self.call(
            "approve_plan",
            json!({"thread": thread, "revision": revision, "direction": 0, "mode": mode, "crew": crew}),
        );
    }
}

impl Feed {
    /// Waits until the approved plan's items are in these states.
    #[track_caller]
    fn items_are(&self, states: &[&str]) -> Value {
        let items = |plans: &Value| plans["approval"]["items"].clone();
        items(&self.latest(|plans| items(plans).is_array() && lines(&items(plans), "state") == states))
    }
}

fn last_request(desk: &Desk) -> Request {
    desk.model.requests().pop().unwrap()
}
