use treadle_api_macros::view;

use crate::{
    ApiError, CheckStatus, ContestId, EndReason, ItemId, MergeQueue, Request, Shown, Tally, ThreadId, ThreadRow,
    WorktreeStatus,
};

/// The agents of all open projects. Each update replaces the last.
#[view]
pub struct Board {
    /// The newest 200 that are not archived, newest first. A subagent is here only if it has a worktree of its own.
    pub agents: Vec<Agent>,
    /// Every open request, oldest first.
    pub inbox: Vec<InboxEntry>,
    /// One for each target branch with a merge that has not been cleared.
    pub queues: Vec<MergeQueue>,
}

#[view]
pub struct Agent {
    pub row: ThreadRow,
    /// As `provider/model`.
    pub model: Shown,
    /// Why its latest run ended.
    pub ended: Option<EndReason>,
    /// None if it keeps no to-do list.
    pub plan: Option<PlanProgress>,
    /// None until that is known.
    pub changes: Option<Tally>,
    /// For its workspace as it is now. None if the project has no checks, or until that is known.
    pub checks: Option<CheckStatus>,
    pub worktree: Option<WorktreeStatus>,
    /// With its subagents', where every price is known.
    pub cost_micros: Option<u64>,
    pub contest: Option<ContestId>,
}

#[view]
pub struct PlanProgress {
    pub done: u32,
    pub total: u32,
}

#[view]
pub struct InboxEntry {
    /// The thread that waits. For a subagent's request it is the parent, and a merge's checks have a hidden one.
    pub row: ThreadRow,
    pub request: Request,
    pub since: u64,
}

/// A child of a thread. `watch_thread` and `stop_thread` take its id, and it takes no messages.
#[view]
pub struct Subagent {
    /// The parent's call that started it.
    pub item: ItemId,
    pub row: ThreadRow,
}

#[view]
pub struct StartedAgents {
    pub threads: Vec<ThreadId>,
    pub failures: Vec<FailedStart>,
}

#[view]
pub struct FailedStart {
    /// Its index among the tasks.
    pub task: u32,
    pub model: Shown,
    pub error: ApiError,
}

#[view]
pub struct AgentSettings {
    /// How many runs may work at once, in all of Treadle's processes.
    pub max_runs: u32,
    /// The project's command for a new worktree.
    pub setup: Option<Shown>,
    /// It comes from a settings file, so `set_worktree_setup` is refused.
    pub setup_in_file: bool,
    pub profiles: Vec<Profile>,
}

/// A kind of subagent.
#[view]
pub struct Profile {
    pub name: Shown,
    pub description: Shown,
    /// None for one that is built in.
    pub file: Option<Shown>,
    /// Why it cannot be used.
    pub problem: Option<Shown>,
}
