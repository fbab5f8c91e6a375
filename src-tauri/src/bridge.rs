//! Carries the command list over Tauri's IPC. The capability has already refused any other name.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use futures_util::{FutureExt, StreamExt};
use serde_json::{Value, json};
use tauri::async_runtime::{self, JoinHandle};
use tauri::ipc::{Invoke, InvokeBody, JavaScriptChannelId};
use tauri::{Manager, Webview};
use treadle_api::{ApiError, Caller, ErrorCode, Reply, UNSUBSCRIBE, Updates};
use treadle_engine::Engine;

/// Far more than a window needs, and a bound on one that leaks them.
const MAX_SUBSCRIPTIONS: usize = 256;

#[derive(Default)]
pub struct Subscriptions(Mutex<Table>);

#[derive(Default)]
struct Table {
    last_id: u64,
    open: HashMap<u64, JoinHandle<()>>,
}

impl Subscriptions {
    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For when the page that held them has gone.
    pub fn end_all(&self) {
        self.table().open.drain().for_each(|(_, forwarding)| forwarding.abort());
    }
}

pub fn handle(invoke: Invoke) -> bool {
    let (name, webview) = (invoke.message.command().to_owned(), invoke.message.webview());
    let body = match invoke.message.payload() {
        InvokeBody::Json(body @ Value::Object(_)) => body.clone(),
        _ => Value::Null,
    };
    invoke.resolver.respond_async(async move {
        // A panic in a handler must still answer, or the page would wait for ever.
        let answer = async_runtime::spawn(async move { call(&webview, &name, body).await }).await;
        Ok(answer.unwrap_or_else(|_| Err(ApiError::fixed(ErrorCode::Internal, "Treadle hit a fault of its own.")))?)
    });
    true
}

async fn call(webview: &Webview, name: &str, mut body: Value) -> Result<Value, ApiError> {
    let input = body["input"].take();
    if name == UNSUBSCRIBE {
        input
            .as_u64()
            .and_then(|id| webview.state::<Subscriptions>().table().open.remove(&id))
            .inspect(|task| task.abort());
        return Ok(Value::Null);
    }
    match treadle_api::dispatch(webview.state::<Engine>().inner(), Caller::Window, name, input).await? {
        Reply::Value(value) => Ok(value),
        Reply::Updates(updates) => subscribe(webview, body["channel"].take(), updates),
    }
}

/// A first update that is ready goes with the answer. A large one would take two more trips through the channel.
fn subscribe(webview: &Webview, channel: Value, updates: Updates<Value>) -> Result<Value, ApiError> {
    let channel: JavaScriptChannelId = serde_json::from_value(channel)
        .map_err(|_| ApiError::fixed(ErrorCode::InvalidInput, "A subscription needs a channel."))?;
    let mut updates = updates.fuse();
    let first = updates.next().now_or_never().flatten();
    let subscriptions = webview.state::<Subscriptions>();
    let mut table = subscriptions.table();
    if table.open.len() >= MAX_SUBSCRIPTIONS {
        return Err(ApiError::fixed(ErrorCode::Busy, "The window has too many subscriptions open."));
    }
    let channel = channel.channel_on::<_, Value>(webview.clone());
    let forwarding = async_runtime::spawn(async move {
        while let Some(update) = updates.next().await {
            if let Err(error) = channel.send(update) {
                return tracing::info!(%error, "a subscription ended with its window");
            }
        }
    });
    table.last_id += 1;
    let id = table.last_id;
    table.open.insert(id, forwarding);
    let mut answer = json!({"id": id});
    answer["first"] = first.into();
    Ok(answer)
}
