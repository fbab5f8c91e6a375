//! The events as they are stored. Users keep these for ever: add to them, and never change a meaning.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use treadle_api::{CallStatus, CommandEnd, EndReason, ItemId, Mode, RunId, ThreadId};
use treadle_llm::{Block, Call, StopReason, Usage};
use treadle_store::Store;
use treadle_workspace::diff::Diff;

use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Fixes the system prompt, so that each request extends the one before.
    Opened {
        system: String,
    },
    /// `mode` is set when the run has one of its own, in place of the thread's.
    RunStarted {
        run: RunId,
        mode: Option<Mode>,
    },
    User {
        text: String,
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
        duration_ms: u64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allowance {
    /// The call changes nothing.
    Harmless,
    Mode,
    /// `--allowedTools` names the tool.
    Flag,
    User,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub status: CallStatus,
    /// What the model is told.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Detail>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<ImageRef>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seen: Vec<Seen>,
}

/// What the transcript shows of a call's result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Detail {
    Read {
        lines: u32,
    },
    Search {
        matches: u32,
    },
    Edit {
        created: bool,
        diff: Diff,
    },
    Command {
        output: String,
        end: Option<CommandEnd>,
        duration_ms: u64,
    },
    /// One list for each question.
    Answers {
        answers: Vec<Vec<String>>,
    },
    Denied {
        reason: Option<String>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ImageRef {
    pub media_type: String,
    pub blob: String,
}

/// The content that the model now knows a file to have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub path: String,
    pub hash: String,
    /// The lines that it was not shown whole, counted from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unseen: Vec<Range<usize>>,
}

impl Seen {
    /// Adds an earlier look at the same content.
    pub fn after(self, earlier: Option<&Self>) -> Self {
        let Some(earlier) = earlier.filter(|earlier| earlier.hash == self.hash) else { return self };
        let pairs =
            self.unseen.iter().flat_map(|a| earlier.unseen.iter().map(|b| a.start.max(b.start)..a.end.min(b.end)));
        Self { unseen: pairs.filter(|lines| !lines.is_empty()).collect(), ..self }
    }
}

impl Outcome {
    pub fn new(status: CallStatus, text: impl Into<String>) -> Self {
        Self { status, text: text.into(), detail: None, image: None, seen: Vec::new() }
    }

    pub fn succeeded(text: impl Into<String>) -> Self {
        Self::new(CallStatus::Succeeded, text)
    }

    pub fn with(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }
}

impl Event {
    pub fn starts_item(&self) -> bool {
        // A call can outlive its run, so the end of a run is no place to start reading.
        matches!(self, Self::User { .. } | Self::Reply { .. })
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
