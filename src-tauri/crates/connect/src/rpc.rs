//! JSON-RPC with a program, as language servers and agents speak it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};
use treadle_exec::{Leftovers, Piped};

use crate::lines::{self, Log, MESSAGE_BYTES};
use crate::lock;

const BACKLOG: usize = 256;
pub(crate) const NO_SUCH_METHOD: i64 = -32601;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    Lines,
    /// Each message follows a `Content-Length`.
    Headers,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum RpcError {
    #[error("{message}")]
    Refused { code: i64, message: String },
    #[error("it has ended")]
    Ended,
}

/// A notification, or with an id a request.
pub(crate) struct Incoming {
    pub id: Option<Value>,
    pub method: String,
    pub params: Value,
}

type Waiting = Arc<Mutex<Option<HashMap<u64, oneshot::Sender<Result<Value, RpcError>>>>>>;

/// Dropping it ends the program.
pub(crate) struct Peer {
    outgoing: mpsc::Sender<Value>,
    /// None once the program has ended.
    waiting: Waiting,
    count: AtomicU64,
    _tree: Leftovers,
}

impl Peer {
    /// All that came before a reply is in the channel by the time that the reply is given.
    pub fn start(
        Piped { mut input, output, errors, tree }: Piped,
        framing: Framing,
        log: Log,
    ) -> (Self, mpsc::Receiver<Incoming>) {
        let ((outgoing, mut unsent), (heard, incoming)) = (mpsc::channel::<Value>(BACKLOG), mpsc::channel(BACKLOG));
        let waiting: Waiting = Arc::new(Mutex::new(Some(HashMap::new())));
        tokio::spawn(async move {
            while let Some(message) = unsent.recv().await {
                let body = message.to_string();
                let framed = if framing == Framing::Lines {
                    body + "\n"
                } else {
                    format!("Content-Length: {}\r\n\r\n{body}", body.len())
                };
                if input.write_all(framed.as_bytes()).await.is_err() {
                    return;
                }
            }
        });
        let (relay, replies) = (lines::relay(errors, log.clone()), waiting.clone());
        tokio::spawn(async move {
            let mut output = BufReader::new(output);
            while let Some(bytes) = read(&mut output, framing, &log).await {
                match serde_json::from_slice::<Value>(&bytes) {
                    Ok(mut message) if message["method"].is_string() => {
                        let (id, method) =
                            (message.get("id").cloned(), message["method"].as_str().unwrap_or_default().into());
                        // With nobody listening, the program is being ended.
                        heard.send(Incoming { id, method, params: message["params"].take() }).await.ok();
                    }
                    Ok(message) if message["id"].is_u64() => deliver(&replies, message),
                    _ => lines::note(&log, &bytes),
                }
            }
            lines::last_words(relay).await;
            lock(&replies).take();
        });
        (Self { outgoing, waiting, count: AtomicU64::new(0), _tree: tree }, incoming)
    }

    pub fn is_alive(&self) -> bool {
        lock(&self.waiting).is_some()
    }

    pub async fn request(&self, method: &str, params: Value) -> Result<Value, RpcError> {
        let (id, (sender, reply)) = (self.count.fetch_add(1, Ordering::Relaxed), oneshot::channel());
        {
            let mut waiting = lock(&self.waiting);
            let waiting = waiting.as_mut().ok_or(RpcError::Ended)?;
            waiting.retain(|_, sender| !sender.is_closed());
            waiting.insert(id, sender);
        }
        self.send(json!({"id": id, "method": method, "params": params})).await;
        reply.await.unwrap_or(Err(RpcError::Ended))
    }

    pub async fn notify(&self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params})).await;
    }

    /// None says that there is no such method.
    pub async fn reply(&self, id: Value, result: Option<Value>) {
        self.send(match result {
            Some(result) => json!({"id": id, "result": result}),
            None => json!({"id": id, "error": {"code": NO_SUCH_METHOD, "message": "Method not found"}}),
        })
        .await;
    }

    async fn send(&self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        // If the program has gone, its reader tells whoever waits.
        self.outgoing.send(message).await.ok();
    }
}

fn deliver(waiting: &Waiting, mut message: Value) {
    let sender = message["id"].as_u64().and_then(|id| lock(waiting).as_mut()?.remove(&id));
    let reply = match message["error"].take() {
        Value::Null => Ok(message["result"].take()),
        error => {
            let said = [&error["message"], &error["data"], &error["data"]["details"], &error["data"]["message"]]
                .map(Value::as_str);
            Err(RpcError::Refused {
                code: error["code"].as_i64().unwrap_or(0),
                message: said.into_iter().flatten().collect::<Vec<_>>().join(": "),
            })
        }
    };
    // Whoever asked may have given up.
    sender.into_iter().zip([reply]).for_each(|(sender, reply)| drop(sender.send(reply)));
}

async fn read(output: &mut BufReader<impl AsyncRead + Unpin>, framing: Framing, log: &Log) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let line = lines::next(output, MESSAGE_BYTES).await?;
        if framing == Framing::Lines {
            return Some(line);
        }
        let header = String::from_utf8_lossy(&line).to_lowercase();
        match (header.trim().strip_prefix("content-length:"), length) {
            (Some(number), _) => length = Some(number.trim().parse().ok().filter(|&length| length <= MESSAGE_BYTES)?),
            (None, Some(length)) if header.trim().is_empty() => {
                let mut body = vec![0; length];
                return output.read_exact(&mut body).await.ok().map(|_| body);
            }
            (None, Some(_)) => {}
            (None, None) => lines::note(log, &line),
        }
    }
}

/// A field of a message, which may have any shape.
pub(crate) fn taken(message: &mut Value, key: &str) -> Value {
    message.get_mut(key).map(Value::take).unwrap_or_default()
}
