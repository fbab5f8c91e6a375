//! JSON-RPC in lines, on standard input and output.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use tokio::sync::oneshot;
use treadle_api::ErrorCode;
use treadle_engine::Error;

use crate::terminal;

pub const PARSE_ERROR: i32 = -32700;
pub const NO_SUCH_METHOD: i32 = -32601;

#[derive(Default)]
pub struct Editor {
    count: AtomicU64,
    waiting: Mutex<HashMap<u64, oneshot::Sender<Value>>>,
}

pub fn code_of(error: &Error) -> i32 {
    match error.code {
        ErrorCode::InvalidInput | ErrorCode::FolderMissing => -32602,
        ErrorCode::NotFound => -32002,
        _ => -32603,
    }
}

fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    // If the editor has gone, the end of input says so.
    terminal::print(&message.to_string()).ok();
}

impl Editor {
    fn waiting(&self) -> MutexGuard<'_, HashMap<u64, oneshot::Sender<Value>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn notify(&self, method: &str, params: Value) {
        send(json!({"method": method, "params": params}));
    }

    pub fn reply(&self, id: Value, result: Result<Value, (i32, String)>) {
        send(match result {
            Ok(result) => json!({"id": id, "result": result}),
            Err((code, message)) => json!({"id": id, "error": {"code": code, "message": message}}),
        });
    }

    /// Null if the editor answers with an error.
    pub async fn request(&self, method: &str, params: Value) -> Value {
        let (id, (sender, reply)) = (self.count.fetch_add(1, Ordering::Relaxed), oneshot::channel());
        self.waiting().retain(|_, sender| !sender.is_closed());
        self.waiting().insert(id, sender);
        send(json!({"id": id, "method": method, "params": params}));
        reply.await.unwrap_or_default()
    }

    pub fn hear(&self, reply: &Value) {
        if let Some(sender) = reply["id"].as_u64().and_then(|id| self.waiting().remove(&id)) {
            // The request may have been answered elsewhere.
            sender.send(reply["result"].clone()).ok();
        }
    }
}
