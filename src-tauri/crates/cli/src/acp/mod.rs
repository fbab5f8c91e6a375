//! `treadle acp`: Treadle as an agent of the Agent Client Protocol, for editors. A session is a thread.

mod calls;
mod permissions;
mod prompt;
mod session;
mod transcript;
mod wire;

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::Mutex;
use treadle_api::ThreadId;
use treadle_engine::{Error, Flags};

use self::session::Session;
use self::wire::{Editor, NO_SUCH_METHOD, PARSE_ERROR, code_of};
use crate::{headless, stream};

const PROTOCOL_VERSION: u32 = 1;
const MAX_SESSIONS: usize = 64;

struct Agent {
    editor: Arc<Editor>,
    flags: Flags,
    sessions: Mutex<HashMap<ThreadId, Arc<Session>>>,
}

pub async fn run(flags: Flags) -> Result<(), Error> {
    let agent = Arc::new(Agent { editor: Arc::default(), flags, sessions: Mutex::default() });
    let listen = async {
        while let Some(line) = stream::next_line().await? {
            match line.parse::<Value>() {
                Ok(message) if message["method"].is_string() => drop(tokio::spawn(agent.clone().answer(message))),
                Ok(reply) => agent.editor.hear(&reply),
                Err(error) => agent.editor.reply(Value::Null, Err((PARSE_ERROR, error.to_string()))),
            }
        }
        Ok(())
    };
    let ended = headless::unless_signalled(listen).await;
    futures_util::future::join_all(agent.sessions.lock().await.values().map(|session| session.engine.shut_down()))
        .await;
    ended?.unwrap_or(Ok(()))
}

impl Agent {
    async fn answer(self: Arc<Self>, message: Value) {
        let result =
            match Box::pin(self.handle(message["method"].as_str().unwrap_or_default(), &message["params"])).await {
                Ok(result) => result.ok_or((NO_SUCH_METHOD, "Method not found".into())),
                Err(error) => Err((code_of(&error), error.to_string())),
            };
        if let Some(id) = message.get("id") {
            self.editor.reply(id.clone(), result);
        }
    }

    /// None for a method that it does not have.
    async fn handle(&self, method: &str, params: &Value) -> Result<Option<Value>, Error> {
        Ok(Some(match method {
            "initialize" => json!({
                "protocolVersion": PROTOCOL_VERSION,
                "agentInfo": {"name": "treadle", "title": "Treadle", "version": env!("CARGO_PKG_VERSION")},
                "agentCapabilities": {"loadSession": true, "promptCapabilities": {"embeddedContext": true}, "mcpCapabilities": {"http": true}},
                "authMethods": [],
            }),
            "session/new" => {
                let session = self.open(ThreadId::random(), params).await?;
                json!({"sessionId": session.thread, "modes": session.modes()})
            }
            "session/load" => {
                let session = self.open(id_in(params)?, params).await?;
                session.replay().await.map(|()| json!({"modes": session.modes()}))?
            }
            "session/set_mode" => self.session(params).await?.set_mode(&params["modeId"]).map(|()| json!({}))?,
            "session/prompt" => json!({"stopReason": self.session(params).await?.prompt(&params["prompt"]).await?}),
            "session/cancel" => {
                self.session(params).await?.cancel();
                json!({})
            }
            _ => return Ok(None),
        }))
    }

    async fn open(&self, thread: ThreadId, params: &Value) -> Result<Arc<Session>, Error> {
        let mut sessions = self.sessions.lock().await;
        if let Some(open) = sessions.get(&thread) {
            return Ok(open.clone());
        }
        if sessions.len() >= MAX_SESSIONS {
            return Err(Error::invalid(format!("{MAX_SESSIONS} sessions are open already.")).hint("Restart the agent."));
        }
        let session = Arc::new(Session::open(thread.clone(), self.editor.clone(), self.flags.clone(), params)?);
        sessions.insert(thread, session.clone());
        Ok(session)
    }

    async fn session(&self, params: &Value) -> Result<Arc<Session>, Error> {
        self.sessions
            .lock()
            .await
            .get(&id_in(params)?)
            .cloned()
            .ok_or_else(|| Error::invalid("That session is not open."))
    }
}

fn id_in(params: &Value) -> Result<ThreadId, Error> {
    params["sessionId"]
        .as_str()
        .and_then(|id| id.parse().ok())
        .ok_or_else(|| Error::invalid("That is no session's id."))
}
