//! For remote control, schedules, GitHub, the doctor and usage.

use treadle_api_macros::input;

use super::NewWorktree;
use crate::ids::*;
use crate::views::{Effort, Mode, RunBudget};

#[input]
pub struct OfEvents {
    pub thread: ThreadId,
    /// The `seq` of the last event that the client has.
    #[serde(default)]
    pub after: u64,
}

#[input]
pub struct SetRemote {
    pub on: bool,
}

#[input]
pub struct OfDevice {
    pub device: DeviceId,
}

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

#[input]
pub struct StartFromIssue {
    pub project: ProjectId,
    /// Its number or its address.
    pub issue: String,
    /// As `provider/model`. Default: the one for new threads.
    pub model: Option<String>,
    pub effort: Option<Effort>,
    /// With `plan`, the agent makes a plan for it.
    pub mode: Mode,
    /// As for `start_thread`.
    #[serde(default)]
    pub confirmed: bool,
    pub worktree: Option<NewWorktree>,
}

#[input]
pub struct OpenPullRequest {
    pub thread: ThreadId,
    pub title: String,
    pub body: String,
    /// For a new one.
    pub draft: bool,
    /// Of the preview.
    pub version: Version,
}

#[input]
pub struct SendFromGitHub {
    pub thread: ThreadId,
    pub part: PullPart,
}

#[input]
pub enum PullPart {
    Log { job: u64 },
    Remark { remark: RemarkId },
}

#[input]
pub struct FindPullRequest {
    pub project: ProjectId,
    /// Its number or its address.
    pub pull: String,
}

#[input]
pub struct Diagnose {
    /// With none, only what holds everywhere.
    pub project: Option<ProjectId>,
    /// Also calls the default model, which costs a little, and starts each MCP server and agent.
    pub thorough: bool,
}

#[input]
pub struct OfUsage {
    /// From 1 to 366, today included.
    pub days: u32,
}
