//! The DevTools protocol over Chrome's pipes: JSON, with a NUL after each message. Unlike its port, no other program can reach them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::oneshot;
use treadle_exec::{Invocation, Processes, Spawned, Wiring};

use super::{BrowserError, Result, text};
use crate::lock;

const PATIENCE: Duration = Duration::from_secs(30);
/// A longer message is dropped.
const MESSAGE_BYTES: usize = 64 * 1024 * 1024;

type Waiting = Arc<Mutex<HashMap<u64, oneshot::Sender<Value>>>>;

pub struct Pipe {
    pub process: Arc<Spawned>,
    waiting: Waiting,
    last_id: AtomicU64,
}

impl Pipe {
    /// What `on_event` returns is sent as a command, and its reply is not awaited.
    pub async fn open(
        processes: &Processes,
        invocation: Invocation<'_>,
        mut on_event: impl FnMut(&Value) -> Option<Value> + Send + 'static,
    ) -> std::io::Result<Self> {
        let (waiting, own) = (Waiting::default(), Arc::new(std::sync::OnceLock::<std::sync::Weak<Spawned>>::new()));
        let (callers, writer, mut partial) = (waiting.clone(), own.clone(), Vec::new());
        let on_output = move |bytes: &[u8]| {
            for piece in bytes.split_inclusive(|&byte| byte == 0) {
                if partial.len() < MESSAGE_BYTES {
                    partial.extend_from_slice(piece.strip_suffix(&[0]).unwrap_or(piece));
                }
                let Some(message) = piece.ends_with(&[0]).then(|| parse(&std::mem::take(&mut partial))) else {
                    continue;
                };
                match message["id"].as_u64() {
                    Some(id) => drop(lock(&callers).remove(&id).map(|caller| caller.send(message))),
                    None => {
                        let answer = on_event(&message).zip(writer.get().and_then(std::sync::Weak::upgrade));
                        // A browser that has gone needs no answer.
                        answer.and_then(|(command, process)| process.write(format!("{command}\0").into()).ok());
                    }
                }
            }
        };
        let process = Arc::new(processes.spawn(invocation, Wiring::Pipes, on_output).await?);
        own.get_or_init(|| Arc::downgrade(&process));
        Ok(Self { process, waiting, last_id: AtomicU64::new(0) })
    }

    pub async fn call(&self, session: Option<&str>, method: &str, parameters: Value) -> Result<Value> {
        let (id, (caller, reply)) = (self.last_id.fetch_add(1, Ordering::Relaxed) + 1, oneshot::channel());
        let mut command = json!({"id": id, "method": method, "params": parameters});
        session.into_iter().for_each(|session| command["sessionId"] = session.into());
        lock(&self.waiting).retain(|_, caller| !caller.is_closed());
        lock(&self.waiting).insert(id, caller);
        self.process.write(format!("{command}\0").into()).map_err(|_| BrowserError::Gone)?;
        let mut reply = tokio::select! {
            biased;
            reply = reply => reply.map_err(|_| BrowserError::Gone)?,
            _ = self.process.ended() => return Err(BrowserError::Gone),
            () = tokio::time::sleep(PATIENCE) => return Err(BrowserError::Stuck),
        };
        match reply.get("error") {
            Some(error) => Err(BrowserError::Failed(format!("The browser says: {}.", text(&error["message"])))),
            None => Ok(reply["result"].take()),
        }
    }
}

/// A page's text can hold half of a surrogate pair, which Chrome passes on and no Rust string can hold.
fn parse(json: &[u8]) -> Value {
    serde_json::from_slice(json).unwrap_or_else(|_| {
        let mut mended = String::from_utf8_lossy(json).into_owned();
        let halves: Vec<_> = mended.match_indices("\\ud").map(|(at, _)| at + 2..at + 6).collect();
        for half in halves {
            if mended
                .get(half.clone())
                .is_some_and(|code| u16::from_str_radix(code, 16).is_ok_and(|code| code >= 0xD800))
            {
                mended.replace_range(half, "fffd");
            }
        }
        serde_json::from_str(&mended).unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_a_surrogate_pair_loses_no_message() {
        assert_eq!(super::parse(br#"{"text": "a\ud83d \ud55c"}"#)["text"], "a\u{FFFD} 한");
    }
}
