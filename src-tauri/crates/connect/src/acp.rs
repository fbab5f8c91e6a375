//! A client of the Agent Client Protocol, version 1. The agent uses its own files and terminals.

use std::path::Path;

use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc};
use treadle_exec::Piped;

use crate::rpc::{Framing, Incoming, Peer, taken};
use crate::{Log, RpcError};

const VERSION: u64 = 1;
const SIGN_IN_FIRST: i64 = -32000;

/// Dropping it ends the program.
pub struct Agent {
    peer: Peer,
    incoming: Mutex<mpsc::Receiver<Incoming>>,
    greeting: Value,
}

pub enum Happening {
    Text(String),
    Thought(String),
    /// A tool call or a change to it. Only the fields that have changed are there.
    Call(Value),
    /// Each entry has `content` and `status`.
    Plan(Vec<Value>),
    Permission(Permission),
}

pub struct Permission {
    pub call: Value,
    id: Value,
    options: Vec<Value>,
}

impl Agent {
    pub async fn start(piped: Piped, log: Log) -> Result<Self, RpcError> {
        let (peer, incoming) = Peer::start(piped, Framing::Lines, log);
        let own = json!({
            "protocolVersion": VERSION,
            "clientCapabilities": {"fs": {"readTextFile": false, "writeTextFile": false}, "terminal": false},
            "clientInfo": {"name": "treadle", "title": "Treadle", "version": env!("CARGO_PKG_VERSION")},
        });
        match peer.request("initialize", own).await? {
            greeting if greeting["protocolVersion"] == VERSION => {
                Ok(Self { peer, incoming: incoming.into(), greeting })
            }
            other => Err(RpcError::Refused {
                code: 0,
                message: format!("it speaks version {} of the protocol, not {VERSION}", other["protocolVersion"]),
            }),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.peer.is_alive()
    }

    pub fn takes_images(&self) -> bool {
        self.greeting["agentCapabilities"]["promptCapabilities"]["image"] == true
    }

    /// Takes up the `earlier` session if the agent can, and otherwise starts one.
    pub async fn session(&self, folder: &Path, earlier: Option<&str>) -> Result<String, RpcError> {
        if let Some(id) = earlier.filter(|_| self.greeting["agentCapabilities"]["loadSession"] == true)
            && self.quietly("session/load", json!({"sessionId": id, "cwd": folder, "mcpServers": []})).await.is_ok()
        {
            return Ok(id.into());
        }
        let session = self.quietly("session/new", json!({"cwd": folder, "mcpServers": []})).await.map_err(explained)?;
        session["sessionId"]
            .as_str()
            .map(String::from)
            .ok_or(RpcError::Refused { code: 0, message: "it gave no session".into() })
    }

    /// Passes over all that the agent says meanwhile, as it replays a session that is loaded.
    async fn quietly(&self, method: &str, params: Value) -> Result<Value, RpcError> {
        let mut reply = std::pin::pin!(self.peer.request(method, params));
        loop {
            tokio::select! {
                biased;
                Some(happening) = self.next() => if let Happening::Permission(asked) = happening { self.answer(asked, None).await },
                reply = &mut reply => return reply,
            }
        }
    }

    /// Gives the reason for which the turn ended. [`Self::next`] must be listened to meanwhile, and first.
    pub async fn prompt(&self, session: &str, blocks: Vec<Value>) -> Result<String, RpcError> {
        let reply = self
            .peer
            .request("session/prompt", json!({"sessionId": session, "prompt": blocks}))
            .await
            .map_err(explained)?;
        Ok(reply["stopReason"].as_str().unwrap_or("end_turn").into())
    }

    pub async fn cancel(&self, session: &str) {
        self.peer.notify("session/cancel", json!({"sessionId": session})).await;
    }

    /// None once the agent has ended.
    pub async fn next(&self) -> Option<Happening> {
        let mut incoming = self.incoming.lock().await;
        loop {
            let Incoming { id, method, mut params } = incoming.recv().await?;
            let (mut update, list) =
                (taken(&mut params, "update"), |value: &Value| value.as_array().cloned().unwrap_or_default());
            let text = update["content"]["text"].as_str().unwrap_or_default().to_owned();
            return Some(match (id, taken(&mut update, "sessionUpdate").as_str()) {
                (Some(id), _) if method == "session/request_permission" => Happening::Permission(Permission {
                    id,
                    call: taken(&mut params, "toolCall"),
                    options: list(&params["options"]),
                }),
                (Some(id), _) => {
                    self.peer.reply(id, None).await;
                    continue;
                }
                (_, Some("agent_message_chunk")) => Happening::Text(text),
                (_, Some("agent_thought_chunk")) => Happening::Thought(text),
                (_, Some("tool_call" | "tool_call_update")) => Happening::Call(update),
                (_, Some("plan")) => Happening::Plan(list(&update["entries"])),
                _ => continue,
            });
        }
    }

    /// With none, the turn is being cancelled. It never picks "allow always", which would keep later calls from being judged.
    pub async fn answer(&self, Permission { id, options, .. }: Permission, is_allowed: Option<bool>) {
        let kind = is_allowed.map(|is_allowed| if is_allowed { "allow_once" } else { "reject_once" });
        let outcome = match kind.and_then(|kind| options.iter().find(|option| option["kind"] == kind)) {
            Some(option) => json!({"outcome": "selected", "optionId": option["optionId"]}),
            None => json!({"outcome": "cancelled"}),
        };
        self.peer.reply(id, Some(json!({"outcome": outcome}))).await;
    }
}

fn explained(error: RpcError) -> RpcError {
    match error {
        RpcError::Refused { code: SIGN_IN_FIRST, message } => RpcError::Refused {
            code: SIGN_IN_FIRST,
            message: format!("{message}. Sign in with the agent's own program in a terminal"),
        },
        other => other,
    }
}
