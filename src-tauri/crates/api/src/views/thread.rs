use treadle_api_macros::view;

use crate::{Item, ItemId, MessageId, Request, Shown, ThreadRow, Todo};

/// A change to one open thread. A snapshot comes first, and may come again.
#[view]
pub enum ThreadUpdate {
    Snapshot {
        status: Box<ThreadStatus>,
        page: ItemPage,
        /// The item the user had scrolled to, or none for the bottom.
        position: Option<ItemId>,
    },
    Patch {
        /// Present when it changed.
        status: Option<Box<ThreadStatus>>,
        /// Live items that never reached the log. Apply these first.
        removed: Vec<ItemId>,
        /// Each replaces the item with its id, or else is added. Items sort by the two numbers in their ids.
        items: Vec<Item>,
        appends: Vec<Append>,
    },
}

/// More text for an `assistant` or `thinking` item, or more output for a command.
#[view]
pub struct Append {
    pub item: ItemId,
    pub text: Shown,
}

/// Consecutive items, oldest first.
#[view]
pub struct ItemPage {
    pub items: Vec<Item>,
    pub has_older: bool,
}

/// Everything about a thread but its transcript.
#[view]
pub struct ThreadStatus {
    pub row: ThreadRow,
    /// As `provider/model`.
    pub model: Shown,
    pub mode: Mode,
    pub request: Option<Request>,
    /// Messages the agent has not seen yet. A run takes them at its next step.
    pub queue: Vec<QueuedMessage>,
    pub todos: Vec<Todo>,
    pub retry: Option<RetryWait>,
    /// How full the model's context is, where its size is known.
    pub context_percent: Option<u32>,
    /// In millionths of a dollar, where prices are known.
    pub cost_micros: Option<u64>,
}

#[view]
pub struct QueuedMessage {
    pub id: MessageId,
    pub text: Shown,
}

/// A model call failed and will be made again.
#[view]
pub struct RetryWait {
    pub attempt: u32,
    pub max_attempts: u32,
    pub resumes_at: u64,
    pub reason: Shown,
}

/// What the agent may do without asking.
#[view]
#[derive(Default)]
pub enum Mode {
    /// Edits and commands ask.
    #[default]
    Ask,
    /// Edits in the workspace are allowed. Commands ask.
    AcceptEdits,
    /// Edits in the workspace and commands are allowed. Only the command line offers it.
    Auto,
    /// Nothing asks. Commands run with all of the user's rights.
    Full,
}
