use treadle_api_macros::view;

use crate::{ApiError, Diff, ItemId, Shown};

/// One thing in a transcript.
#[view]
pub struct Item {
    pub id: ItemId,
    pub body: ItemBody,
}

#[view]
pub enum ItemBody {
    User {
        text: Shown,
    },
    /// Markdown.
    Assistant {
        text: Shown,
        streaming: bool,
    },
    Thinking {
        text: Shown,
        streaming: bool,
    },
    Tool {
        call: ToolCall,
        status: CallStatus,
        /// Why the call failed, or the reason given for denying it.
        problem: Option<Shown>,
    },
    RunEnded {
        reason: EndReason,
        error: Option<ApiError>,
        duration_ms: u64,
    },
}

#[view]
pub enum ToolCall {
    /// `lines` is how many were read.
    Read {
        path: Shown,
        lines: Option<u32>,
    },
    /// `matches` counts files or lines.
    Search {
        kind: SearchKind,
        pattern: Shown,
        matches: Option<u32>,
    },
    /// `diff` is what was really written.
    Edit {
        path: Shown,
        created: bool,
        diff: Option<Diff>,
    },
    Command {
        command: Shown,
        description: Option<Shown>,
        /// Its start and end. The only escape sequences left in it are SGR colours.
        output: Shown,
        end: Option<CommandEnd>,
        duration_ms: Option<u64>,
    },
    Todos {
        todos: Vec<Todo>,
    },
    /// `answer` is empty until the user has given one.
    Questions {
        asked: Vec<AskedQuestion>,
    },
    /// A tool that does not exist, or arguments that make no sense.
    Other {
        name: Shown,
    },
}

#[view]
pub enum SearchKind {
    Names,
    Content,
}

#[view]
pub enum CallStatus {
    /// Not started: it waits for its turn or for the user.
    Waiting,
    Running,
    Succeeded,
    Failed,
    Denied,
    /// The run ended before it started.
    Skipped,
    Stopped,
    /// It started, and the process died before it was seen to end.
    Unknown,
}

#[view]
pub enum CommandEnd {
    Exited { code: i32 },
    Signalled { signal: i32 },
    TimedOut,
    Stopped,
}

#[view]
pub struct Todo {
    pub text: Shown,
    pub status: TodoStatus,
}

#[view]
pub enum TodoStatus {
    Pending,
    InProgress,
    Completed,
}

#[view]
pub struct AskedQuestion {
    pub question: Shown,
    pub answer: Vec<Shown>,
}

/// Why a run ended.
#[view]
pub enum EndReason {
    Completed,
    /// The user stopped it.
    Stopped,
    /// The process that ran it quit or died.
    Interrupted,
    Failed,
}
