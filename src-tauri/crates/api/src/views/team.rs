use treadle_api_macros::view;

use crate::{CallStatus, ItemId, Shown, ThreadId, ThreadRow};

/// Who does what for a thread's lead. Each update replaces the last.
#[view]
pub struct Team {
    /// `/team` has made the thread's agent a lead, and `/team off` has not ended that.
    pub is_on: bool,
    pub routes: Vec<Route>,
    /// Oldest first.
    pub assignments: Vec<Assignment>,
    /// Every version, oldest first.
    pub deliverables: Vec<Deliverable>,
}

#[view]
pub enum Role {
    Lead,
    Architect,
    Implementer,
    Reviewer,
    Tester,
    Researcher,
}

/// The roles that a kind of task can go to, the usual one first.
#[view]
pub struct Route {
    pub kind: Shown,
    pub roles: Vec<Role>,
}

#[view]
pub struct Assignment {
    pub role: Role,
    pub kind: Shown,
    /// The files and folders that it alone may change.
    pub files: Vec<Shown>,
    /// The teammate's hidden thread, with its title, state and activity.
    pub row: ThreadRow,
    pub hand_off: Option<HandOff>,
}

#[view]
pub struct HandOff {
    pub status: HandOffStatus,
    /// In its own words.
    pub changes: Vec<Shown>,
    pub findings: Vec<Shown>,
    pub evidence: Vec<Proof>,
    pub next_step: Shown,
}

#[view]
pub enum HandOffStatus {
    Done,
    Partial,
    Blocked,
}

/// A call that was really made.
#[view]
pub struct Proof {
    pub thread: ThreadId,
    pub item: ItemId,
    /// Its command, path, pattern or address.
    pub call: Shown,
    /// As the engine saw it.
    pub status: CallStatus,
    /// What the agent says that it shows.
    pub shows: Shown,
}

/// One version of a long text on the team's board.
#[view]
pub struct Deliverable {
    pub name: Shown,
    /// Counted from 1.
    pub version: u32,
    pub author: Role,
    pub at: u64,
    pub bytes: u64,
}
