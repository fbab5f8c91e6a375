//! Stands where the window does: it calls the command list by name, and checks all that comes back.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use treadle_api::{Caller, Reply, dispatch};
use treadle_engine::{Alert, Engine, Native, Options};
use treadle_testkit::until;

use crate::support::*;

pub struct Client {
    pub project: Value,
    pub alerts: Alerts,
    engine: Engine,
    runtime: Runtime,
    /// What no reply may hold, in whole or in part.
    hidden: [String; 2],
}

/// All the updates of one subscription so far.
pub struct Feed(Arc<Mutex<Vec<Value>>>, [String; 2]);

/// A desktop whose window has the focus, and whose user chooses this in every folder dialog.
struct Picker(PathBuf, Alerts);

type Alerts = Arc<Mutex<Vec<Alert>>>;

impl Native for Picker {
    fn pick_folder(&self) -> Option<PathBuf> {
        Some(self.0.clone())
    }

    fn pick_image(&self) -> Option<PathBuf> {
        None
    }

    fn pick_archive(&self) -> Option<PathBuf> {
        Some(self.0.clone())
    }

    fn pick_destination(&self, _: &str) -> Option<PathBuf> {
        None
    }

    fn clipboard_text(&self) -> Option<String> {
        None
    }

    fn clipboard_image(&self) -> Option<(u32, u32, Vec<u8>)> {
        None
    }

    fn open_link(&self, _: &str) -> std::io::Result<()> {
        Ok(())
    }

    fn notify(&self, alert: Alert) {
        self.1.lock().unwrap().push(alert);
    }

    fn is_focused(&self) -> bool {
        true
    }

    fn zoom(&self, _: f64) {}

    fn probe_script(&self) -> Vec<u8> {
        b"// The probe".into()
    }

    fn capture(&self, area: treadle_api::Area) -> Option<Vec<u8>> {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(area.width, area.height).write_to(&mut png, image::ImageFormat::Png).ok()?;
        Some(png.into_inner())
    }

    fn serve(&self, engine: &Engine) -> Result<treadle_engine::Serving, treadle_engine::Error> {
        treadle_cli::server::start(engine, &engine.remote_settings()?, Arc::new(|_| None))
    }

    fn quit(&self) {}
}

impl Client {
    pub fn open(desk: &Desk) -> Self {
        Self::picking(desk, None)
    }

    /// With a user who chooses this in every folder dialog.
    pub fn picking(desk: &Desk, folder: Option<PathBuf>) -> Self {
        let (runtime, alerts) = (Runtime::new().unwrap(), Alerts::default());
        let options = Options {
            environment: desk.env.iter().cloned().collect(),
            launcher: TREADLE.into(),
            stays: true,
            native: folder.map(|folder| Arc::new(Picker(folder, alerts.clone())) as _),
            flags: Default::default(),
        };
        let engine = runtime.block_on(async { Engine::open(options) }).unwrap();
        assert!(
            runtime
                .block_on(dispatch(&engine, Caller::Cli, "launch_folder", json!({"path": desk.repo.root()})))
                .is_ok()
        );
        let mut client = Self {
            project: Value::Null,
            alerts,
            engine,
            runtime,
            hidden: [KEY[..14].into(), desk.location()[..11].into()],
        };
        client.project = client.watch("watch_overview", Value::Null).latest(|_| true)["launch"]["project"].clone();
        client
    }

    #[track_caller]
    pub fn try_call(&self, name: &str, input: Value) -> Result<Value, Value> {
        let reply = match self.runtime.block_on(dispatch(&self.engine, Caller::Window, name, input)) {
            Ok(Reply::Value(value)) => Ok(value),
            Ok(Reply::Updates(_)) => panic!("{name} is a subscription"),
            Err(error) => Err(json!(error)),
        };
        assert_hides(&format!("{reply:?}"), &self.hidden);
        reply
    }

    #[track_caller]
    pub fn call(&self, name: &str, input: Value) -> Value {
        self.try_call(name, input).unwrap()
    }

    /// The error's code.
    #[track_caller]
    pub fn refusal(&self, name: &str, input: Value) -> Value {
        self.try_call(name, input).unwrap_err()["code"].clone()
    }

    /// As the terminal's own view, which alone gets raw bytes.
    pub fn as_terminal(&self, name: &str, input: Value) -> Result<Value, Value> {
        match self.runtime.block_on(dispatch(&self.engine, Caller::Terminal, name, input)) {
            Ok(Reply::Value(value)) => Ok(value),
            Ok(Reply::Updates(_)) => panic!("{name} is a subscription"),
            Err(error) => Err(json!(error)),
        }
    }

    pub fn watch(&self, name: &str, input: Value) -> Feed {
        let Ok(Reply::Updates(mut updates)) =
            self.runtime.block_on(dispatch(&self.engine, Caller::Window, name, input))
        else {
            panic!("{name} gave no subscription");
        };
        let feed = Arc::new(Mutex::new(Vec::new()));
        let shared = feed.clone();
        self.runtime.spawn(async move {
            while let Some(message) = updates.next().await {
                shared.lock().unwrap().push(message);
            }
        });
        Feed(feed, self.hidden.clone())
    }

    pub fn start(&self, text: &str, mode: &str) -> (Value, Feed) {
        let thread = self.call(
            "start_thread",
            json!({"project": self.project, "text": text, "model": MODEL, "mode": mode, "confirmed": true}),
        );
        (thread.clone(), self.watch("watch_thread", json!({"thread": thread})))
    }

    pub fn send(&self, thread: &Value, text: &str, more: Value) {
        let mut input = json!({"thread": thread, "text": text});
        input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.call("send_message", input);
    }

    pub fn answer(&self, request: &Value, answer: Value) {
        self.call("answer_request", json!({"request": request["id"], "answer": answer}));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.runtime.block_on(self.engine.shut_down());
    }
}

#[track_caller]
fn assert_hides(reply: &str, hidden: &[String]) {
    assert!(hidden.iter().all(|text| !reply.contains(text)), "a key or a host path is in {reply}");
}

impl Feed {
    pub fn updates(&self) -> Vec<Value> {
        let messages = self.0.lock().unwrap().clone();
        assert_hides(&json!(messages).to_string(), &self.1);
        assert!(messages.iter().enumerate().all(|(seq, message)| message["seq"] == seq));
        messages.iter().map(|message| message["update"].clone()).collect()
    }

    /// Waits until the newest update is as wanted.
    #[track_caller]
    pub fn latest(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut found = None;
        until("an update", || {
            found = self.updates().pop().filter(&wanted);
            found.is_some()
        });
        found.unwrap()
    }

    /// A thread's status and the bodies of its items, put together as a window would.
    pub fn thread(&self) -> (Value, Vec<Value>) {
        let (status, items) = self.items();
        (status, items.iter().map(|item| item["body"].clone()).collect())
    }

    /// The ids of the items of this kind.
    pub fn ids(&self, kind: &str) -> Vec<Value> {
        self.items().1.iter().filter(|item| item["body"]["type"] == kind).map(|item| item["id"].clone()).collect()
    }

    fn items(&self) -> (Value, Vec<Value>) {
        let (mut status, mut items) = (Value::Null, Vec::<Value>::new());
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        for update in self.updates() {
            status = Some(update["status"].clone()).filter(|status| !status.is_null()).unwrap_or(status);
            items.retain(|item| update["page"].is_null() && !list(&update["removed"]).contains(&item["id"]));
            for item in [list(&update["page"]["items"]), list(&update["items"])].concat() {
                match items.iter_mut().find(|old| old["id"] == item["id"]) {
                    Some(old) => *old = item,
                    None => items.push(item),
                }
            }
            for append in list(&update["appends"]) {
                let body = &mut items.iter_mut().find(|item| item["id"] == append["item"]).unwrap()["body"];
                let text = if body["type"] == "tool" { &mut body["call"]["output"] } else { &mut body["text"] };
                *text = format!("{}{}", text.as_str().unwrap(), append["text"].as_str().unwrap()).into();
            }
        }
        (status, items)
    }

    #[track_caller]
    pub fn until(&self, what: &str, wanted: impl Fn(&Value, &[Value]) -> bool) -> (Value, Vec<Value>) {
        let mut thread = self.thread();
        until(what, || {
            thread = self.thread();
            wanted(&thread.0, &thread.1)
        });
        thread
    }

    /// Waits for the end of a run that leaves the thread in `state`.
    #[track_caller]
    pub fn ends(&self, state: &str) -> Vec<Value> {
        self.until(state, |status, items| {
            status["row"]["state"] == state && items.last().is_some_and(|item| item["type"] == "runEnded")
        })
        .1
    }

    /// Waits until this many runs have ended.
    #[track_caller]
    pub fn runs_end(&self, count: usize) -> Vec<Value> {
        self.until("the runs to end", |status, items| {
            status["row"]["state"] != "working"
                && items.iter().filter(|item| item["type"] == "runEnded").count() == count
        })
        .1
    }

    /// Waits for a request of this kind.
    #[track_caller]
    pub fn request(&self, kind: &str) -> Value {
        self.until(kind, |status, _| status["request"]["body"]["type"] == kind).0["request"].clone()
    }
}

pub fn kinds(items: &[Value]) -> Vec<&str> {
    items.iter().map(|item| item["type"].as_str().unwrap()).collect()
}
