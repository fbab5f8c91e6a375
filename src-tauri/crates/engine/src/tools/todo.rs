use serde::{Deserialize, Serialize};
use serde_json::json;
use treadle_api::{Projection, Todo, TodoStatus, ToolCall};

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

const MAX_ENTRIES: usize = 100;
const ENTRY_BYTES: usize = 2000;

pub const SPEC: Spec = Spec {
    name: "TodoWrite",
    effect: Effect::Thread,
    offer: Offer::Always,
    description: "Replaces your to-do list, which the user sees. Use it for work of three or more steps. Keep one entry \
        in_progress, and mark each completed as soon as it really is.",
    schema: || {
        json!({"type": "object", "required": ["todos"], "properties": {"todos": {"type": "array", "items": {
            "type": "object", "required": ["content", "status"], "properties": {
                "content": {"type": "string"},
                "status": {"type": "string", "enum": ["pending", "in_progress", "completed"]},
            },
        }}}})
    },
    parse: parser::<TodoWrite>,
};

#[derive(Deserialize)]
struct TodoWrite {
    todos: Vec<TodoEntry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TodoEntry {
    pub content: String,
    pub status: Stage,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Pending,
    InProgress,
    Completed,
}

impl TodoEntry {
    pub fn is_done(&self) -> bool {
        self.status == Stage::Completed
    }

    pub fn view(&self, projection: &Projection) -> Todo {
        let status = match self.status {
            Stage::Pending => TodoStatus::Pending,
            Stage::InProgress => TodoStatus::InProgress,
            Stage::Completed => TodoStatus::Completed,
        };
        Todo { text: projection.text(&self.content), status }
    }
}

impl Tool for TodoWrite {
    fn prepare(self: Box<Self>, Context { run, .. }: Context) -> Result<Prepared, Refusal> {
        let is_unfit = |todo: &TodoEntry| todo.content.trim().is_empty() || todo.content.len() > ENTRY_BYTES;
        if self.todos.len() > MAX_ENTRIES || self.todos.iter().any(is_unfit) {
            return Err(Refusal(format!("The list holds at most {MAX_ENTRIES} entries, each a short line of text.")));
        }
        Ok(Prepared::blocking(None, move || {
            Ok(match run.claim_items(&self.todos)? {
                Some((todos, text)) => Outcome::succeeded(text).with(Detail::Listed { todos }),
                None => Outcome::succeeded(format!(
                    "{} of {} done.",
                    self.todos.iter().filter(|it| it.is_done()).count(),
                    self.todos.len()
                )),
            })
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let todos = if let Some(Detail::Listed { todos }) = detail { todos } else { &self.todos };
        ToolCall::Todos { todos: todos.iter().map(|todo| todo.view(projection)).collect() }
    }

    fn todos(&self) -> Option<Vec<TodoEntry>> {
        Some(self.todos.clone())
    }
}
