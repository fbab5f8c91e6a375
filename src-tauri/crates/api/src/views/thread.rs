use treadle_api_macros::view;

use crate::{
    ApiError, Attachment, FolderId, Goal, Item, ItemId, MessageId, Request, Shown, Subagent, ThreadRow, Todo,
    WorktreeStatus,
};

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
    /// None for the model's usual one.
    pub effort: Option<Effort>,
    pub mode: Mode,
    /// Those that the user has added to the workspace.
    pub folders: Vec<AddedFolder>,
    pub worktree: Option<WorktreeStatus>,
    /// The newest hundred.
    pub subagents: Vec<Subagent>,
    /// Its own, or else one of its subagents'.
    pub request: Option<Request>,
    /// Messages the agent has not seen yet, in order. After a stop or a failure they wait for `resume_thread`.
    pub queue: Vec<QueuedMessage>,
    /// With an approved plan, its items come first.
    pub todos: Vec<Todo>,
    pub goal: Option<Goal>,
    pub retry: Option<RetryWait>,
    /// The size of the model's context, in tokens. It is 0 until the first reply.
    pub context_tokens: u64,
    /// How full that is, where the model's window is known.
    pub context_percent: Option<u32>,
    /// The share of the thread's prompt tokens that came from the provider's cache. None before the first reply.
    pub cache_percent: Option<u32>,
    /// What the thread has cost, where every price is known.
    pub cost_micros: Option<u64>,
}

#[view]
pub struct AddedFolder {
    pub id: FolderId,
    /// The last part of its path.
    pub name: Shown,
}

#[view]
pub struct QueuedMessage {
    pub id: MessageId,
    pub kind: MessageKind,
    pub delivery: Delivery,
    pub text: Shown,
    pub images: Vec<Attachment>,
}

#[view]
#[derive(Default)]
pub enum MessageKind {
    /// Words for the agent. `@path` and `@path#L5-10` in them attach files. `/verify` at their start asks for UI evidence.
    #[default]
    Prompt,
    /// A command that the user runs, without the `!`. The agent sees its result, and is not called for it.
    Shell,
    /// `/compact`. The text, which may be empty, says what the summary should keep.
    Compact,
    /// Runs the project's checks. The text is one check's name, or empty for all. The agent is not called for it.
    Check,
    /// A bisect with the check that the text names. Only `run_git` queues one.
    Bisect,
    /// Starts the command as a job in the thread's sandbox, in place of the last such job. The agent is not called for it.
    Launch,
    /// What the user wants changed in a plan. Only `ask_for_changes` queues one.
    Feedback,
}

/// When a message that is sent during a run reaches the agent.
#[view]
#[derive(Default)]
pub enum Delivery {
    /// At its next step.
    #[default]
    Steer,
    /// Once it has finished. Each such message gets a run of its own.
    AfterRun,
}

/// A side answer so far. Each update replaces the last, and nothing follows one that is done.
#[view]
pub struct Aside {
    /// Markdown.
    pub text: Shown,
    pub done: bool,
    pub error: Option<ApiError>,
}

/// How hard a model thinks. One that lacks a level takes its nearest.
#[view]
pub enum Effort {
    Low,
    Medium,
    High,
    Max,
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
    /// Only reading and read-only commands. The rest is refused.
    Plan,
    /// Edits and commands ask, and commands run in the sandbox.
    #[default]
    Ask,
    /// Edits in the workspace are allowed. Commands ask, and run in the sandbox.
    AcceptEdits,
    /// Edits in the workspace and sandboxed commands are allowed.
    Auto,
    /// Commands run unasked, with all of the user's rights. It lapses when Treadle quits.
    Full,
}
