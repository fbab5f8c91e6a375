//! All of one page's subscriptions on a WebSocket, since a browser opens only six connections to a host.
//!
//! It is for Treadle's own page, and no part of the API.

use std::collections::HashMap;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::stream::{AbortHandle, BoxStream, SelectAll, abortable, iter};
use serde_json::{Value, json};
use treadle_api::{ApiError, ErrorCode, Reply};
use treadle_engine::Admitted;

use super::guard::Failure;
use super::{Server, Shared};

const MESSAGE_BYTES: usize = 64 * 1024;
const GREETING_TIME: Duration = Duration::from_secs(5);
/// It keeps tunnels open, and finds a phone that has gone.
const PING: Duration = Duration::from_secs(25);
const MAX_SUBSCRIPTIONS: usize = 64;
const NOT_PAIRED: u16 = 4401;

pub async fn open(State(server): State<Shared>, upgrade: WebSocketUpgrade) -> Result<Response, Failure> {
    let full = |_| ApiError::fixed(ErrorCode::RateLimited, "Too many pages are open.");
    let place = server.sockets.clone().try_acquire_owned().map_err(full)?;
    Ok(upgrade.max_message_size(MESSAGE_BYTES).on_upgrade(async move |mut socket| {
        let _place = place;
        if server.stopped.run_until_cancelled(converse(&server, &mut socket)).await
            == Some(Some(ErrorCode::Unauthorized))
        {
            // If this is lost, its next call tells the page.
            socket.send(Message::Close(Some(CloseFrame { code: NOT_PAIRED, reason: "".into() }))).await.ok();
        }
    }))
}

/// None once it has closed, or has sent what is no JSON.
async fn receive(socket: &mut WebSocket) -> Option<Value> {
    loop {
        if let Message::Text(text) = socket.recv().await?.ok()? {
            return text.parse().ok();
        }
    }
}

/// It gives the reason where Treadle is the one to end it.
async fn converse(server: &Server, socket: &mut WebSocket) -> Option<ErrorCode> {
    let greeting = tokio::time::timeout(GREETING_TIME, receive(socket)).await.ok()??;
    let client = match server.admit(greeting["token"].as_str().unwrap_or_default()) {
        Ok(client) => client,
        Err(error) => return Some(error.code),
    };
    let mut revoked = std::pin::pin!(server.engine.clone().until_revoked(client.device.clone()));
    let (mut streams, mut open) = (SelectAll::new(), HashMap::<u64, AbortHandle>::new());
    let mut pings = tokio::time::interval(PING);
    loop {
        tokio::select! {
            () = &mut revoked => return Some(ErrorCode::Unauthorized),
            _ = pings.tick() => socket.send(Message::Ping(Default::default())).await.ok()?,
            Some(message) = streams.next() => socket.send(Message::text(Value::to_string(&message))).await.ok()?,
            request = receive(socket) => {
                let request = request?;
                let id = request["id"].as_u64()?;
                open.remove(&id).inspect(|earlier| earlier.abort());
                let Some(name) = request["name"].as_str() else { continue };
                match subscribe(server, &client, open.len(), name, request["input"].clone()).await {
                    Ok(updates) => {
                        let (messages, end) = abortable(updates.map(move |message| json!({"id": id, "message": message})));
                        streams.push(messages.boxed());
                        open.insert(id, end);
                    }
                    Err(error) => streams.push(iter([json!({"id": id, "error": error})]).boxed()),
                }
            }
        }
    }
}

async fn subscribe(
    server: &Server,
    client: &Admitted,
    count: usize,
    name: &str,
    input: Value,
) -> Result<BoxStream<'static, Value>, ApiError> {
    let refusal = || ApiError::fixed(ErrorCode::Forbidden, "That command is not available here.");
    server.rates.count(Some(&client.device))?;
    if count >= MAX_SUBSCRIPTIONS {
        return Err(ApiError::fixed(ErrorCode::Busy, "The page has too many subscriptions open."));
    }
    match server
        .call(client, None, Some(name).filter(|name| name.starts_with("watch_")).ok_or_else(refusal)?, input)
        .await?
    {
        Reply::Updates(updates) => Ok(updates),
        Reply::Value(_) => Err(refusal()),
    }
}
