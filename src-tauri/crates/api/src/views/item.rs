use treadle_api_macros::view;

use crate::{
    ApiError, ArtifactId, Attachment, BudgetStop, CallStatus, CommitRow, GoalState, ItemId, Shown, ThreadId, ToolCall,
};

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
        images: Vec<Attachment>,
        /// The `@` mentions whose content went to the model with the message.
        mentions: Vec<Mention>,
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
        /// The output was too long to show or to tell the model. `read_artifact` gives all that was kept.
        artifact: Option<Artifact>,
        /// The user ran it with `!`.
        by_user: bool,
        /// The engine ran it as the check of this name.
        check: Option<Shown>,
        /// The engine ran it to set up the worktree.
        setup: bool,
    },
    /// Another thread's message, or the result of a subagent that ran in the background. It is not the user's.
    Received {
        from: ThreadId,
        title: Shown,
        /// Markdown.
        text: Shown,
        subagent: bool,
    },
    /// What a monitor has seen. `source` is the job's command or the WebSocket's address.
    Monitored {
        source: Shown,
        text: Shown,
    },
    /// From here on the model has this summary, the user's words and the plan in place of what came before.
    Compacted {
        /// Markdown.
        summary: Shown,
        /// Both are estimates.
        tokens_before: u64,
        tokens_after: u64,
    },
    /// The thread's model was overloaded, so it moved to a fallback and stays there.
    FellBack {
        from: Shown,
        to: Shown,
    },
    /// The conversation was rewound, and goes on from what is above.
    Rewound,
    /// The end of a bisect. With no commit, `problem` says why.
    Bisected {
        check: Shown,
        commit: Option<CommitRow>,
        problem: Option<Shown>,
    },
    /// An extension has put this text into the agent's context.
    Loaded {
        kind: LoadedKind,
        /// A file, a skill's name or a hook's event.
        name: Shown,
        text: Shown,
    },
    /// For the user alone: what a hook says, or why an extension did not work.
    Notice {
        text: Shown,
    },
    /// A verdict on the thread's goal. With `unmet`, the agent was sent back to work.
    Judged {
        state: GoalState,
        reason: Shown,
    },
    /// What `/batch`, `/review`, `/workflow`, `/remember` or the like has come to. These are the engine's own words.
    Concluded {
        /// Markdown.
        text: Shown,
    },
    /// The agent was told that it is repeating itself.
    Nudged,
    RunEnded {
        reason: EndReason,
        error: Option<ApiError>,
        /// Set when the reason is `overBudget`.
        budget: Option<BudgetStop>,
        duration_ms: u64,
    },
}

#[view]
pub enum LoadedKind {
    Instructions,
    /// A slash command, as it was expanded.
    Skill,
    Hook,
    /// What a language server has found after an edit.
    Diagnostics,
    /// An issue, a job's log or a comment. It is other people's text.
    GitHub,
}

#[view]
pub struct Mention {
    /// A folder's ends in a slash.
    pub path: Shown,
    /// Counted from 1. Both are set where only some lines were named.
    pub first_line: Option<u32>,
    pub last_line: Option<u32>,
}

#[view]
pub struct Artifact {
    pub id: ArtifactId,
    /// The size of the whole output.
    pub bytes: u64,
}

/// Whole lines of an artifact. The only escape sequences in it are SGR colours.
#[view]
pub struct ArtifactPage {
    pub text: Shown,
    /// The offset of the next page. None at the end.
    pub next: Option<u64>,
    /// The size of what was kept. Any offset below it can be asked for.
    pub kept_bytes: u64,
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
    OverBudget,
    /// The agent kept repeating itself, also after a nudge.
    NoProgress,
    /// The agent finished, and the checks fail.
    ChecksFailed,
    /// The goal or the batch cannot go on without the user. The error says why.
    Blocked,
}
