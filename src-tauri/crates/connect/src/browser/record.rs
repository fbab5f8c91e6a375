//! What the browser has said unasked: tabs, requests, console messages and dialogs.

use std::collections::{HashMap, VecDeque};

use serde_json::{Value, json};
use treadle_exec::keep_ends;

use super::text;

const KEPT_ENTRIES: usize = 200;
const KEPT_ERRORS: usize = 20;
const ENTRY_BYTES: usize = 1000;
const OPEN_REQUESTS: usize = 1000;

#[derive(Default)]
pub struct Record {
    /// In the order in which they were opened.
    pub tabs: Vec<Tab>,
    pub console: VecDeque<Entry>,
    /// How many entries there have ever been.
    pub entries: usize,
    /// It goes up with each sign that a page is at work.
    pub activity: u64,
    /// How many documents tabs have loaded.
    pub loads: u64,
    /// The first errors since they were last forgotten. Other entries cannot push them out.
    pub errors: Vec<String>,
    /// Each is a method and an address.
    pub open_requests: HashMap<String, (String, String)>,
    /// Those of earlier actions. Nothing waits for them, but their failure counts.
    earlier_requests: HashMap<String, (String, String)>,
    /// These three are taken by each observation.
    pub requests: Vec<String>,
    pub failed_hosts: Vec<String>,
    pub dialogs: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Tab {
    pub id: String,
    pub url: String,
    pub title: String,
}

pub struct Entry {
    pub text: String,
    pub is_error: bool,
}

pub fn exception(details: &Value) -> String {
    let thrown = &details["exception"];
    thrown["description"].as_str().map_or_else(|| spelled(thrown), String::from)
}

/// A console argument, much as DevTools shows it.
fn spelled(object: &Value) -> String {
    let property = |it: &Value| format!("{}: {}", text(&it["name"]), text(&it["value"]));
    match (&object["value"], object["preview"]["properties"].as_array()) {
        (Value::String(text), _) => text.clone(),
        (Value::Null, Some(properties)) if object["subtype"] != "error" => {
            format!("{{{}}}", properties.iter().map(property).collect::<Vec<_>>().join(", "))
        }
        (Value::Null, _) => object["description"].as_str().or(object["subtype"].as_str()).unwrap_or("undefined").into(),
        (value, _) => value.to_string(),
    }
}

impl Record {
    /// Returns a command where the page cannot go on without one.
    pub fn hear(&mut self, event: &Value) -> Option<Value> {
        let about = &event["params"];
        match text(&event["method"]) {
            "Target.targetCreated" | "Target.targetInfoChanged" if about["targetInfo"]["type"] == "page" => {
                let [id, url, title] =
                    ["targetId", "url", "title"].map(|name| text(&about["targetInfo"][name]).to_owned());
                match self.tabs.iter_mut().find(|tab| tab.id == id) {
                    Some(tab) => *tab = Tab { id, url, title },
                    None => self.tabs.push(Tab { id, url, title }),
                }
            }
            "Target.targetDestroyed" => self.tabs.retain(|tab| tab.id != about["targetId"]),
            "Page.frameNavigated" if about["frame"]["parentId"].is_null() => {
                self.loads += 1;
                let url = text(&about["frame"]["url"]);
                if url.starts_with("http") {
                    self.enter(&format!("loaded: {url}"), false);
                }
            }
            "Page.javascriptDialogOpening" => {
                let message = keep_ends(text(&about["message"]), ENTRY_BYTES);
                self.dialogs.truncate(KEPT_ENTRIES);
                self.dialogs.push(format!("{} {}", text(&about["type"]), json!(message)));
                let accept = json!({"accept": true, "promptText": text(&about["defaultPrompt"])});
                return Some(
                    json!({"id": 0, "sessionId": event["sessionId"], "method": "Page.handleJavaScriptDialog", "params": accept}),
                );
            }
            "Runtime.consoleAPICalled" => {
                let words: Vec<_> = about["args"].as_array().into_iter().flatten().map(spelled).collect();
                let kind = text(&about["type"]);
                self.enter(&format!("{kind}: {}", words.join(" ")), ["error", "assert"].contains(&kind));
            }
            "Runtime.exceptionThrown" => {
                self.enter(&format!("uncaught: {}", exception(&about["exceptionDetails"])), true)
            }
            "Log.entryAdded" if about["entry"]["source"] != "network" && about["entry"]["level"] == "error" => {
                self.enter(&format!("error: {}", text(&about["entry"]["text"])), true);
            }
            "Inspector.targetCrashed" => self.enter("error: The page has crashed.", true),
            method => self.hear_network(method.strip_prefix("Network.")?, about),
        }
        None
    }

    fn hear_network(&mut self, method: &str, about: &Value) {
        let id = text(&about["requestId"]);
        match method {
            "requestWillBeSent" if self.open_requests.len() < OPEN_REQUESTS => {
                let [method, url] = ["method", "url"].map(|name| text(&about["request"][name]).to_owned());
                // Browsers ask for the icon by themselves.
                if url.starts_with("http") && !url.ends_with("/favicon.ico") {
                    self.open_requests.insert(id.into(), (method, url));
                }
            }
            "responseReceived" => {
                let status = about["response"]["status"].as_u64().unwrap_or(0);
                self.end_request(
                    id,
                    &status.to_string(),
                    status >= 400,
                    matches!(text(&about["type"]), "Fetch" | "XHR" | "Document"),
                );
            }
            "loadingFailed" => self.end_request(id, text(&about["errorText"]), about["canceled"] != true, false),
            "loadingFinished" => drop(self.open_requests.remove(id)),
            _ => return,
        }
        self.activity += 1;
    }

    fn end_request(&mut self, id: &str, outcome: &str, has_failed: bool, is_notable: bool) {
        let Some((method, url)) = self.open_requests.remove(id).or_else(|| self.earlier_requests.remove(id)) else {
            return;
        };
        let line = format!("{method} {} → {outcome}", keep_ends(&url, ENTRY_BYTES / 4));
        if has_failed {
            self.enter(&format!("failed request: {line}"), true);
            let host = url::Url::parse(&url).ok().and_then(|url| Some(url.host_str()?.to_owned()));
            self.failed_hosts.extend(
                host.filter(|host| !self.failed_hosts.contains(host) && self.failed_hosts.len() < KEPT_ENTRIES),
            );
        } else if is_notable && self.requests.len() < KEPT_ENTRIES {
            self.requests.push(line);
        }
    }

    fn enter(&mut self, text: &str, is_error: bool) {
        self.console.drain(..self.console.len().saturating_sub(KEPT_ENTRIES - 1));
        self.console.push_back(Entry { text: keep_ends(text, ENTRY_BYTES).into(), is_error });
        self.entries += 1;
        self.errors.extend((is_error && self.errors.len() < KEPT_ERRORS).then(|| keep_ends(text, ENTRY_BYTES).into()));
    }

    /// A request that is open now must not hold up the next action.
    pub fn begin_action(&mut self) {
        self.requests.clear();
        if self.earlier_requests.len() > OPEN_REQUESTS {
            self.earlier_requests.clear();
        }
        self.earlier_requests.extend(self.open_requests.drain());
    }

    /// The errors among the entries after the first `seen`.
    pub fn errors_since(&self, seen: usize) -> Vec<String> {
        let new = self.console.iter().skip(self.console.len().saturating_sub(self.entries - seen));
        new.filter(|entry| entry.is_error).map(|entry| entry.text.clone()).collect()
    }
}
