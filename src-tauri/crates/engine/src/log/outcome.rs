//! What a tool call came to. It is part of the stored events: add to it, and never change a meaning.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use treadle_api::{ArtifactId, CallStatus, CommandEnd, Confinement, FileChange};
use treadle_workspace::diff::Diff;

use super::ImageRef;
use crate::checks::Evidence;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub artifact: Option<ArtifactRef>,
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
    Patch {
        files: Vec<PatchedFile>,
    },
    Command {
        output: String,
        end: Option<CommandEnd>,
        duration_ms: u64,
        #[serde(default)]
        confinement: Option<Confinement>,
        /// It was started as the job of this number.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        job: Option<u32>,
    },
    /// What was seen of a job, a terminal or a page.
    Observed {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        screenshot: Option<ImageRef>,
    },
    /// `url` is where the last redirect led.
    Fetched {
        title: String,
        url: String,
    },
    /// `output` is the application's.
    Verified {
        evidence: Evidence,
        output: String,
        duration_ms: u64,
        confinement: Confinement,
    },
    /// One list for each question.
    Answers {
        answers: Vec<Vec<String>>,
    },
    Denied {
        reason: Option<String>,
    },
    /// What a subagent in the foreground came to.
    Delegated {
        result: String,
    },
    /// The to-do list, where an approved plan has the last word on it.
    Listed {
        todos: Vec<crate::tools::TodoEntry>,
    },
    /// An answer in a fixed form, with its evidence looked up.
    Answered {
        value: serde_json::Value,
    },
    Noted {
        note: treadle_api::NoteId,
    },
    /// The title of the thread that a message went to.
    Sent {
        to: String,
    },
}

/// One file of a patch.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PatchedFile {
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub renamed_from: Option<String>,
    pub change: FileChange,
    pub diff: Diff,
}

/// Output that was too long to tell the model whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ArtifactRef {
    pub id: ArtifactId,
    /// The size of the whole output.
    pub bytes: u64,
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
        Self { status, text: text.into(), detail: None, image: None, seen: Vec::new(), artifact: None }
    }

    pub fn not_run() -> Self {
        Self::new(CallStatus::Skipped, "This call was not run: the run ended first.")
    }

    pub fn succeeded(text: impl Into<String>) -> Self {
        Self::new(CallStatus::Succeeded, text)
    }

    pub fn with(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }
}
