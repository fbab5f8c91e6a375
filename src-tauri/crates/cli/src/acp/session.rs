//! One session. It has an engine of its own, since the editor names each one's MCP servers.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::sync::watch;
use treadle_api::{BudgetStop, Commands, EndReason, Measure, Mode, OfThread, ThreadId, ThreadUpdate};
use treadle_engine::{Engine, Error, Flags, Report, Started, Target, Task};

use super::permissions::Asking;
use super::transcript::Transcript;
use super::wire::Editor;
use crate::{follow, open_engine, spelled_out, system_error};

const MODES: [(Mode, &str, &str); 4] = [
    (Mode::Plan, "Plan", "Only reads, and makes a plan"),
    (Mode::Ask, "Ask", "Asks before edits and commands"),
    (Mode::AcceptEdits, "Accept edits", "Edits freely, and asks before commands"),
    (Mode::Auto, "Auto", "Edits and runs sandboxed commands freely"),
];
/// A run whose end could not be stored has none to wait for.
const LAST_ITEMS: Duration = Duration::from_secs(10);

pub struct Session {
    pub engine: Engine,
    pub thread: ThreadId,
    pub editor: Arc<Editor>,
    folder: PathBuf,
    mode: watch::Sender<Mode>,
    cancelled: watch::Sender<()>,
}

/// The editor's servers, in the form of `.mcp.json`.
fn servers(listed: &Value) -> Option<String> {
    let named = |list: &'_ Value, value: &dyn Fn(&Value) -> Value| -> Value {
        list.as_array().into_iter().flatten().filter_map(|it| Some((it["name"].as_str()?, value(it)))).collect()
    };
    let pairs = |list: &Value| named(list, &|pair| pair["value"].clone());
    let server = |it: &Value| match it["url"].is_string() {
        true => json!({"type": it["type"], "url": it["url"], "headers": pairs(&it["headers"])}),
        false => {
            json!({"command": it["command"], "args": it["args"].as_array().cloned().unwrap_or_default(), "env": pairs(&it["env"])})
        }
    };
    listed.get(0).map(|_| json!({"mcpServers": named(listed, &server)}).to_string())
}

impl Session {
    pub fn open(thread: ThreadId, editor: Arc<Editor>, mut flags: Flags, params: &Value) -> Result<Self, Error> {
        let folder = params["cwd"].as_str().map(PathBuf::from).filter(|folder| folder.is_absolute());
        let folder = folder.ok_or_else(|| Error::invalid("cwd must be an absolute path."))?;
        flags.servers.extend(servers(&params["mcpServers"]));
        let engine = open_engine(flags, false)?;
        engine.project_at(&folder)?;
        Ok(Self {
            engine,
            thread,
            editor,
            folder,
            mode: watch::Sender::new(Mode::Ask),
            cancelled: watch::Sender::new(()),
        })
    }

    pub fn modes(&self) -> Value {
        let modes = MODES.map(|(id, name, description)| json!({"id": id, "name": name, "description": description}));
        json!({"currentModeId": *self.mode.borrow(), "availableModes": modes})
    }

    /// It holds from the next prompt on.
    pub fn set_mode(&self, id: &Value) -> Result<(), Error> {
        let (mode, ..) = MODES
            .iter()
            .find(|(mode, ..)| json!(mode) == *id)
            .ok_or_else(|| Error::invalid("There is no such mode."))?;
        self.mode.send_replace(*mode);
        Ok(())
    }

    pub fn cancel(&self) {
        self.cancelled.send_replace(());
    }

    pub fn update(&self, update: Value) {
        self.editor.notify("session/update", json!({"sessionId": self.thread, "update": update}));
    }

    pub async fn replay(&self) -> Result<(), Error> {
        let (_, _, items) = follow::open(&self.engine, &self.thread, true).await?;
        let mut transcript = Transcript::whole(self.engine.workspace_of(&self.thread)?);
        items.iter().filter_map(|item| transcript.item(item)).for_each(|update| self.update(update));
        Ok(())
    }

    /// It gives the reason why the turn has ended.
    pub async fn prompt(self: &Arc<Self>, blocks: &Value) -> Result<&'static str, Error> {
        let (mut cancelled, thread, mode) = (self.cancelled.subscribe(), self.thread.clone(), *self.mode.borrow());
        let known = self.engine.workspace_of(&thread).ok();
        let text = super::prompt::text(blocks, &self.folder)?;
        let target = if known.is_some() { Target::Thread(thread.clone()) } else { Target::NewAs(thread.clone()) };
        let task = Task { folder: self.folder.clone(), text, target, mode, ..Task::default() };
        let Started { after, report, .. } = self.engine.start_task(task).await?;
        let mut updates = self.engine.watch_thread(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?;
        let (mut transcript, mut asking) =
            (Transcript::after(after, known.unwrap_or(self.folder.clone())), Asking::default());
        let mut report = std::pin::pin!(async {
            let report = report.await;
            tokio::time::sleep(LAST_ITEMS).await;
            report
        });
        let ending = loop {
            let update = tokio::select! {
                Some(update) = updates.next() => update,
                Ok(()) = cancelled.changed() => {
                    self.engine.stop_thread(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?;
                    continue;
                }
                report = &mut report => break report.map(|Report { reason, budget, error, .. }| (reason, budget, error)).map_err(system_error)?,
            };
            transcript.apply(&update).into_iter().for_each(|update| self.update(update));
            if let ThreadUpdate::Snapshot { status, .. } | ThreadUpdate::Patch { status: Some(status), .. } = &update {
                asking.show(self, status.request.as_ref(), transcript.root());
            }
            if let Some(ending) = transcript.ending.take() {
                break ending;
            }
        };
        self.stop_reason(ending)
    }

    fn stop_reason(&self, (reason, budget, error): super::transcript::Ending) -> Result<&'static str, Error> {
        let error = error.or(budget.map(Error::from));
        if reason == EndReason::Failed {
            return Err(error.unwrap_or_else(|| system_error("The run has failed")));
        }
        let remark = error
            .map(|error| error.to_string())
            .or((reason == EndReason::NoProgress).then(|| "The agent kept repeating itself.".into()));
        remark.iter().for_each(|text| self.update(super::transcript::chunk("agent_message", &format!("\n\n{text}"))));
        Ok(match (reason, budget) {
            (EndReason::Stopped | EndReason::Interrupted, _) => "cancelled",
            (_, Some(BudgetStop { measure: Measure::Turns, .. })) => "max_turn_requests",
            (_, Some(_)) => "max_tokens",
            _ => "end_turn",
        })
    }
}
