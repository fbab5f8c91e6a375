use treadle_api_macros::view;

use crate::{ProjectId, Shown, ThreadId, WorkspaceId};

/// Every project and thread, each newest first. Activity never changes the order. Hidden threads are left out.
#[view]
pub struct Overview {
    pub projects: Vec<Project>,
    pub threads: Vec<ThreadRow>,
    /// `threads` has only the rows that have changed. The others, and the order, are as they were.
    pub partial: bool,
    /// The latest folder named on a command line. The window starts a new thread there, once per `serial`.
    pub launch: Option<Launch>,
}

#[view]
pub struct Launch {
    pub serial: u32,
    pub project: Option<ProjectId>,
    /// Set where a notification was clicked. The window opens this thread, and starts none.
    pub thread: Option<ThreadId>,
    /// Why there is no project.
    pub error: Option<crate::ApiError>,
}

#[view]
pub struct Project {
    pub id: ProjectId,
    /// The project's own checkout.
    pub workspace: WorkspaceId,
    pub name: Shown,
    /// The folder has been moved or deleted.
    pub missing: bool,
}

#[view]
pub struct ThreadRow {
    pub id: ThreadId,
    pub project: ProjectId,
    pub workspace: WorkspaceId,
    pub title: Shown,
    pub state: ThreadState,
    /// Set while the thread is working or needs input.
    pub activity: Option<Activity>,
    pub archived: bool,
    /// Set if it works in a worktree.
    pub branch: Option<Shown>,
    /// How many of its subagents are at work.
    pub subagents: u32,
    /// How many of its jobs are running.
    pub jobs: u32,
    /// A subagent, or the thread of a merge's checks. It can be watched and stopped, and takes no messages.
    pub hidden: bool,
    pub run_started_at: u64,
    pub updated_at: u64,
}

#[view]
pub enum ThreadState {
    Working,
    NeedsInput,
    Done,
    Failed,
    /// The user, a budget or a lack of progress stopped it.
    Stopped,
    /// The process that ran it quit or died.
    Interrupted,
}

#[view]
pub struct Activity {
    pub kind: ActivityKind,
    /// The file or command concerned.
    pub subject: Option<Shown>,
}

#[view]
pub enum ActivityKind {
    /// It waits for its turn under the limit on runs.
    Queued,
    SettingUp,
    /// It waits for its subagents.
    Delegating,
    /// The subject is the check's name.
    Checking,
    Thinking,
    Compacting,
    Reading,
    Searching,
    Editing,
    Running,
    Browsing,
    /// The subject is the tool's name.
    Using,
    WantsToEdit,
    WantsToRun,
    WantsToRead,
    WantsToConnect,
    /// The subject is the tool's name.
    WantsToUse,
    HasQuestion,
    /// The subject is the plan's title.
    HasPlan,
    WantsToPlan,
    /// A separate model call judges the goal.
    Judging,
}
