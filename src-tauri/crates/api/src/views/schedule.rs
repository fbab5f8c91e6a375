use treadle_api_macros::view;

use crate::{ApiError, Measure, Mode, ProjectId, ScheduleId, Shown, ThreadId};

/// Each update replaces the last.
#[view]
pub struct Schedules {
    /// Oldest first.
    pub schedules: Vec<Schedule>,
    /// The host's time zone, in which all times are read.
    pub zone: Shown,
}

#[view]
pub struct Schedule {
    pub id: ScheduleId,
    pub project: ProjectId,
    /// The thread that it wakes. With none, each run has a new one.
    pub thread: Option<ThreadId>,
    pub text: Shown,
    /// As `save_schedule` takes it.
    pub when: Shown,
    pub repeats: bool,
    /// None for the thread's, or the default.
    pub model: Option<Shown>,
    pub mode: Mode,
    pub budget: RunBudget,
    /// Each new thread gets a worktree.
    pub worktree: bool,
    pub paused: bool,
    /// None if it is paused, or has no time left. One in the past waits for its last run to end.
    pub next_at: Option<u64>,
    pub last: Option<Firing>,
}

/// The most that one run may use.
#[view]
#[derive(Copy)]
pub struct RunBudget {
    pub measure: Measure,
    pub limit: u64,
}

#[view]
pub struct Firing {
    pub at: u64,
    /// None with no error means that it is starting, or that its host died just then.
    pub thread: Option<ThreadId>,
    /// Why no run started.
    pub error: Option<ApiError>,
}
