use treadle_api_macros::view;

use crate::{NoteId, Shown};

/// Each update replaces the last.
#[view]
pub struct Memory {
    /// The thread's, the project's and then the user's, each newest first.
    pub notes: Vec<Note>,
    /// An estimate of those that are in the prompt.
    pub tokens: u64,
    pub budget_tokens: u64,
}

#[view]
pub struct Note {
    pub id: NoteId,
    pub scope: NoteScope,
    pub text: Shown,
    /// The agent has proposed it, and it does nothing until the user keeps it.
    pub is_proposed: bool,
    /// False also for one that the budget has no room for.
    pub is_in_prompt: bool,
    pub at: u64,
}

#[view]
pub enum NoteScope {
    Thread,
    Project,
    User,
}
