//! Drives a headless Chrome or Chromium, and says only what it has observed.

mod action;
mod input;
mod launch;
mod observe;
mod outline;
mod perform;
mod pipe;
mod record;
mod tabs;
mod target;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

pub use self::action::{Action, Target};
pub use self::launch::{Launch, find_program};
pub use self::perform::Observation;
use self::pipe::Pipe;
use self::record::Record;

/// Each message is for the model.
#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    #[error(
        "No Chrome or Chromium is installed. Tell the user to install one, such as with `sudo apt install chromium`, or to \
         name its program as `browser` in their settings."
    )]
    NotInstalled,
    #[error("The browser did not start: {0}")]
    Start(String),
    #[error("The browser has exited.")]
    Gone,
    #[error("The page did not answer in time. If it is stuck, close the browser.")]
    Stuck,
    #[error("{0}")]
    Failed(String),
}

type Result<T> = std::result::Result<T, BrowserError>;

fn failed<T>(message: impl Into<String>) -> Result<T> {
    Err(BrowserError::Failed(message.into()))
}

/// Hides secrets. What a page says passes it before it is shortened, since a part of a secret cannot be recognised.
pub type Mask = Arc<dyn Fn(&str) -> String + Send + Sync>;

fn masked(value: &Value, mask: &Mask) -> Value {
    match value {
        Value::String(text) => mask(text).into(),
        Value::Array(items) => items.iter().map(|item| masked(item, mask)).collect(),
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.clone(), masked(value, mask))).collect(),
        other => other.clone(),
    }
}

/// Dropping it ends its processes.
pub struct Browser {
    pipe: Pipe,
    record: Arc<Mutex<Record>>,
    /// The session of each tab that has been attached to.
    sessions: HashMap<String, String>,
    /// The tab that actions go to.
    tab: String,
    refs: outline::Refs,
    mask: Mask,
    profile: tempfile::TempDir,
}

impl Browser {
    /// A command for the current tab.
    async fn ask(&self, method: &str, parameters: Value) -> Result<Value> {
        self.pipe.call(self.sessions.get(&self.tab).map(String::as_str), method, parameters).await
    }

    async fn evaluate(&self, expression: &str) -> Result<Value> {
        let parameters = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        value_of(self.ask("Runtime.evaluate", parameters).await?)
    }

    pub fn is_running(&self) -> bool {
        self.pipe.process.end().is_none()
    }

    /// The console's messages and the failed requests of all tabs, oldest first.
    pub fn console(&self) -> Vec<String> {
        crate::lock(&self.record).console.iter().map(|entry| entry.text.clone()).collect()
    }

    /// From here on, a wait for no errors goes by the new ones alone.
    pub fn forget_errors(&self) {
        crate::lock(&self.record).errors.clear();
    }

    /// Removes its profile too. Says whether its processes were seen to be gone.
    pub async fn close(self) -> bool {
        // A browser that is killed leaves files in the system's temporary folder.
        let leave = async { tokio::join!(self.pipe.call(None, "Browser.close", json!({})), self.pipe.process.ended()) };
        tokio::time::timeout(std::time::Duration::from_secs(1), leave).await.ok();
        let end = self.pipe.process.stop().await;
        drop(self.profile);
        end != treadle_exec::End::Unknown
    }
}

/// What a script returned, or what it threw.
fn value_of(mut reply: Value) -> Result<Value> {
    match reply.get("exceptionDetails") {
        Some(details) => failed(format!("The script threw {}", record::exception(details))),
        None => Ok(reply["result"]["value"].take()),
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
