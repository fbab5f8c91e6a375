use treadle_api_macros::input;

use crate::ids::*;
use crate::views::{FindingState, Mode, NoteScope};

#[input]
pub struct OfRevision {
    pub thread: ThreadId,
    pub revision: u32,
}

#[input]
pub struct ComparePlans {
    pub thread: ThreadId,
    pub from: u32,
    pub to: u32,
}

#[input]
pub struct SavePlan {
    pub thread: ThreadId,
    /// The revision that was edited. With none, it is an import.
    pub edited: Option<u32>,
    /// JSON or YAML, up to 1 MiB.
    pub text: String,
}

#[input]
pub struct ExportPlan {
    pub thread: ThreadId,
    pub revision: u32,
    pub format: PlanFormat,
}

#[input]
pub enum PlanFormat {
    Json,
    Yaml,
}

#[input]
pub struct AskForChanges {
    pub thread: ThreadId,
    pub revision: u32,
    pub feedback: String,
}

#[input]
pub struct OfCards {
    pub thread: ThreadId,
    pub cards: Vec<CardId>,
}

#[input]
pub struct ApprovePlan {
    pub thread: ThreadId,
    pub revision: u32,
    /// Counted from 0.
    pub direction: u32,
    /// What the thread goes on in. It cannot be `plan`.
    pub mode: Mode,
    /// As for `start_thread`.
    #[serde(default)]
    pub confirmed: bool,
    pub crew: Crew,
}

/// Who carries a plan out.
#[input]
pub enum Crew {
    /// The thread's agent, which stays a team's lead if it is one.
    Agent,
    /// As `/team`.
    Team,
    /// As `/batch`.
    Batch,
}

#[input]
pub struct OfDeliverable {
    pub thread: ThreadId,
    pub name: String,
    pub version: u32,
}

#[input]
pub struct JudgeFinding {
    pub thread: ThreadId,
    pub finding: FindingId,
    pub state: FindingState,
    /// It may be empty.
    pub reason: String,
}

#[input]
pub struct FixFindings {
    pub thread: ThreadId,
    pub findings: Vec<FindingId>,
}

/// The user's notes, with the project's and the thread's where those are named. A thread implies its project.
#[input]
pub struct OfMemory {
    pub project: Option<ProjectId>,
    pub thread: Option<ThreadId>,
}

#[input]
pub struct SaveNote {
    pub place: OfMemory,
    pub scope: NoteScope,
    /// The one to change, which must be in that scope. Saving a proposed one keeps it.
    pub note: Option<NoteId>,
    /// Up to 1,000 characters.
    pub text: String,
}

#[input]
pub struct OfNote {
    pub place: OfMemory,
    pub note: NoteId,
}
