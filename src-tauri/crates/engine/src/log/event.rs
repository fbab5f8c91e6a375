//! The events as they are stored. Users keep these for ever: add to them, and never change a meaning.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use treadle_api::{ActivityKind, BudgetStop, EndReason, GoalState, ItemId, LoadedKind, Mode, RunId, ThreadId};
use treadle_llm::{Block, Call, StopReason, Tool, Usage};
use treadle_store::Store;
use treadle_workspace::git::CommitRecord;

use super::{ImageRef, Outcome};
use crate::tools::TodoEntry;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Fixes the system prompt and the tools, so that each request extends the one before, also after an update.
    Opened {
        system: String,
        #[serde(default)]
        tools: Vec<Tool>,
        /// The files of instructions in it, with their tokens.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        instructions: Vec<(String, u64)>,
    },
    /// What an extension adds to the context. It grants nothing.
    Loaded {
        kind: LoadedKind,
        name: String,
        text: String,
    },
    /// For the user. The model hears nothing of it.
    Notice {
        text: String,
    },
    /// The call as it is really made, where a hook has changed it or another agent has said more of it.
    Rewritten {
        item: ItemId,
        call: Call,
    },
    /// A call that another agent makes by itself. It starts and ends as a model's does, and several can be open.
    AgentCall {
        call: Call,
    },
    /// That agent's session knows the conversation up to here.
    Handed {
        agent: String,
        session: String,
    },
    /// `tools` take the place of those offered so far, as the rules now withhold others than before.
    Offered {
        withheld: Vec<String>,
        tools: Vec<Tool>,
    },
    /// As a note, on what the agent may do. It holds until the next one, also past a compaction.
    Briefed {
        text: String,
    },
    /// `mode` is set when the run has one of its own, in place of the thread's.
    RunStarted {
        run: RunId,
        mode: Option<Mode>,
    },
    User {
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        images: Vec<ImageRef>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        mentions: Vec<Mentioned>,
        /// The model gets it as data between such tags. What a plan is made from is often someone else's text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        quoted_as: Option<String>,
    },
    /// A message of the user's that the engine carries out by itself, such as `/batch`.
    Commanded {
        text: String,
    },
    /// What that has come to.
    Concluded {
        text: String,
    },
    /// A call that a script or a review makes. It is judged as the model's own, but the model hears nothing of it.
    InnerCall {
        call: Call,
    },
    /// The to-do list, as an approved plan and its checks have it.
    Listed {
        todos: Vec<TodoEntry>,
    },
    Judged {
        state: GoalState,
        reason: String,
    },
    /// A command that the user runs with `!`. It starts and ends as a model's call does.
    UserCall {
        call: Call,
    },
    /// One of the project's checks. It starts and ends as a model's call does. The model hears nothing of a quiet one.
    CheckCall {
        name: String,
        call: Call,
        is_quiet: bool,
    },
    /// The command that sets up the thread's worktree. It is as a quiet check.
    SetupCall {
        call: Call,
    },
    /// The user starts the application with Run. It starts and ends as a model's call does.
    LaunchCall {
        call: Call,
    },
    /// What a monitor has seen. It is outside text.
    Monitored {
        source: String,
        text: String,
    },
    /// What the run is busy with, where no call or reply says so.
    Doing {
        activity: ActivityKind,
    },
    /// Another thread's message, or a subagent's result. It is outside text.
    Received {
        from: ThreadId,
        title: String,
        text: String,
        is_subagent: bool,
    },
    /// With no commit, `problem` says why.
    Bisected {
        check: String,
        commit: Option<CommitRecord>,
        problem: Option<String>,
    },
    /// The events after `through` are no longer part of the conversation, and the store leaves them out.
    Rewound {
        through: u64,
    },
    /// The events so far are copies of that thread's.
    Forked {
        from: ThreadId,
    },
    /// From Treadle to the model. The transcript does not show it.
    Note {
        text: String,
    },
    Reply {
        /// As `provider/model`.
        model: String,
        blocks: Vec<Block>,
        /// None if the run was stopped in the middle of it.
        stop: Option<StopReason>,
        usage: Usage,
        cost_micros: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        context_window: Option<u32>,
    },
    /// As a note, but the transcript says that it happened.
    Nudged {
        text: String,
    },
    FellBack {
        from: String,
        to: String,
    },
    /// Nothing has changed until `Compacted` follows. `asked` is the text after `/compact`, if the user asked.
    CompactionStarted {
        asked: Option<String>,
    },
    /// `text` and `images` take the place of every message so far.
    Compacted {
        summary: String,
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        images: Vec<ImageRef>,
        tokens_before: u64,
        tokens_after: u64,
    },
    /// Recorded before the call has any effect.
    CallStarted {
        item: ItemId,
        allowed_by: Allowance,
    },
    CallEnded {
        item: ItemId,
        outcome: Outcome,
    },
    RunEnded {
        reason: EndReason,
        error: Option<Error>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        budget: Option<BudgetStop>,
        duration_ms: u64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allowance {
    /// The call changes nothing.
    Harmless,
    Mode,
    /// An allow rule covers it.
    #[serde(alias = "flag")]
    Rule,
    User,
}

/// A file or folder that a message named with `@`, as it was when the message reached the agent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mentioned {
    pub path: String,
    /// The first and the last, counted from 1.
    pub lines: Option<(u32, u32)>,
    pub outcome: Outcome,
}

impl Event {
    /// An estimate of what it keeps out of the context.
    pub fn spared_tokens(&self) -> Option<u64> {
        match self {
            Self::Compacted { tokens_before, tokens_after, .. } => tokens_before.checked_sub(*tokens_after),
            Self::CallEnded { outcome: Outcome { text, artifact: Some(whole), .. }, .. } => {
                (whole.bytes as usize).checked_sub(text.len()).map(crate::context::size::of_bytes)
            }
            _ => None,
        }
    }

    pub fn starts_item(&self) -> bool {
        // A call can outlive its run, so the end of a run is no place to start reading.
        matches!(
            self,
            Self::User { .. }
                | Self::Commanded { .. }
                | Self::UserCall { .. }
                | Self::CheckCall { .. }
                | Self::SetupCall { .. }
                | Self::LaunchCall { .. }
                | Self::Monitored { .. }
                | Self::Received { .. }
                | Self::Reply { .. }
                | Self::AgentCall { .. }
        )
    }
}

pub struct Logged {
    pub seq: u64,
    pub event: Event,
}

impl Logged {
    pub fn read(store: &Store, thread: &ThreadId, seqs: Range<u64>) -> Result<Vec<Self>> {
        let parse = |stored: treadle_store::StoredEvent| {
            Ok(Self { seq: stored.seq, event: serde_json::from_str(&stored.body)? })
        };
        store.events(thread, seqs)?.into_iter().map(parse).collect()
    }
}

/// The calls in the reply numbered `seq`, with their items' ids.
pub fn call_items(seq: u64, blocks: &[Block]) -> impl Iterator<Item = (ItemId, &Call)> {
    let calls = blocks.iter().filter_map(|block| if let Block::Call(call) = block { Some(call) } else { None });
    calls.enumerate().map(move |(nth, call)| (ItemId::of(seq, super::FIRST_CALL_PART + nth), call))
}

/// The item of the `AgentCall` or `InnerCall` numbered `seq`.
pub fn agents_item(seq: u64) -> ItemId {
    ItemId::of(seq, super::FIRST_CALL_PART)
}

pub fn text_of(blocks: &[Block]) -> String {
    blocks
        .iter()
        .filter_map(|block| if let Block::Text { text } = block { Some(text.as_str()) } else { None })
        .collect()
}

pub fn reasoning_of(blocks: &[Block]) -> String {
    let texts = blocks
        .iter()
        .filter_map(|block| if let Block::Reasoning { text, .. } = block { Some(text.trim()) } else { None });
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}
