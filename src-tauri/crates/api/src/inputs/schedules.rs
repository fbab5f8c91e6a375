//! Runs at a later time.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct SaveSchedule {
    /// None adds one.
    pub schedule: Option<ScheduleId>,
    pub project: ProjectId,
    /// The project's thread to wake. With none, each run has a new one.
    pub thread: Option<ThreadId>,
    pub text: String,
    /// Five cron fields, such as `0 9 * * MON-FRI`, or one local time, such as `2027-03-01 09:00`.
    pub when: String,
    /// As `provider/model`. Default: the thread's, or the one for new threads.
    pub model: Option<String>,
    /// `full` is refused.
    pub mode: Mode,
    pub budget: RunBudget,
    /// Each new thread gets a worktree.
    #[serde(default)]
    pub worktree: bool,
}

#[input]
pub struct OfSchedule {
    pub schedule: ScheduleId,
}

#[input]
pub struct PauseSchedule {
    pub schedule: ScheduleId,
    pub paused: bool,
}

#[input]
pub struct PreviewSchedule {
    /// As for `save_schedule`.
    pub when: String,
}
