//! A thread's items as a session's updates.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use treadle_api::{BudgetStop, EndReason, Item, ItemBody, ItemId, Shown, ThreadUpdate, Todo, TodoStatus};
use treadle_engine::Error;

use super::calls;
use crate::{progress, spelled_out};

pub type Ending = (EndReason, Option<BudgetStop>, Option<Error>);

pub struct Transcript {
    /// With none, the editor has no item yet, not even the user's own.
    after: Option<u64>,
    root: PathBuf,
    /// What the editor has of each item, and as which kind of chunk.
    sent: HashMap<ItemId, (&'static str, String)>,
    todos: Vec<Todo>,
    pub ending: Option<Ending>,
}

pub fn chunk(kind: &str, text: &str) -> Value {
    json!({"sessionUpdate": format!("{kind}_chunk"), "content": {"type": "text", "text": text}})
}

impl Transcript {
    pub fn whole(root: PathBuf) -> Self {
        Self { after: None, root, sent: HashMap::new(), todos: Vec::new(), ending: None }
    }

    /// For the run that follows the event numbered `seq`.
    pub fn after(seq: u64, root: PathBuf) -> Self {
        Self { after: Some(seq), ..Self::whole(root) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn apply(&mut self, update: &ThreadUpdate) -> Vec<Value> {
        let (status, items, appends) = match update {
            ThreadUpdate::Snapshot { status, page, .. } => (Some(status), &page.items, &[][..]),
            ThreadUpdate::Patch { status, items, appends, .. } => (status.as_ref(), items, &appends[..]),
        };
        let mut updates: Vec<_> = items.iter().filter_map(|item| self.item(item)).collect();
        for append in appends {
            if let Some((kind, sent)) = self.sent.get_mut(&append.item).filter(|(kind, _)| !kind.is_empty()) {
                *sent += &append.text.spelled_out();
                updates.push(chunk(kind, &append.text.spelled_out()));
            }
        }
        if let Some(status) = status.filter(|status| status.todos != self.todos) {
            let entry = |todo: &Todo| {
                let status =
                    if todo.status == TodoStatus::InProgress { json!("in_progress") } else { json!(todo.status) };
                json!({"content": todo.text.spelled_out(), "priority": "medium", "status": status})
            };
            self.todos = status.todos.clone();
            updates.push(json!({"sessionUpdate": "plan", "entries": self.todos.iter().map(entry).collect::<Value>()}));
        }
        updates
    }

    pub fn item(&mut self, item: &Item) -> Option<Value> {
        if item.id.seq() <= self.after {
            return None;
        }
        let (kind, text) = match &item.body {
            ItemBody::User { text, .. } => {
                ("user_message", Some(text).filter(|_| self.after.is_none()).map(Shown::spelled_out)?)
            }
            ItemBody::Assistant { text, .. } | ItemBody::Concluded { text } => ("agent_message", text.spelled_out()),
            ItemBody::Thinking { text, .. } => ("agent_thought", text.spelled_out()),
            ItemBody::Tool { call, status, problem, .. } => {
                let mut update = calls::call(&item.id, call, *status, problem.as_ref(), &self.root);
                let is_known = self.sent.insert(item.id.clone(), Default::default()).is_some();
                update["sessionUpdate"] = if is_known { "tool_call_update" } else { "tool_call" }.into();
                return Some(update);
            }
            ItemBody::RunEnded { reason, error, budget, .. } => {
                self.ending = Some((*reason, *budget, error.clone().map(spelled_out)));
                return None;
            }
            _ => ("agent_message", format!("\n\n{}\n\n", progress::line(item)?)),
        };
        let sent = self.sent.insert(item.id.clone(), (kind, text.clone())).unwrap_or_default().1;
        // What has been sent cannot be taken back, so after a retry the new text follows it.
        let added = text.strip_prefix(&sent).map_or_else(|| format!("\n\n{text}"), String::from);
        (!added.is_empty()).then(|| chunk(kind, &added))
    }
}
