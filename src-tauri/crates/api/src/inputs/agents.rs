use treadle_api_macros::input;

use crate::ids::*;
use crate::views::{Effort, Mode};

#[input]
#[derive(Default)]
pub struct NewWorktree {
    /// Its branch is `treadle/NAME`, with a number if that is taken. Default: the task's first words.
    pub name: Option<String>,
    /// The local branch that it starts from and is merged into. Default: the one that is checked out.
    pub base: Option<String>,
    /// It gets a copy of the checkout's uncommitted changes. The base must then be what is checked out.
    pub with_changes: bool,
}

/// Starts a thread for each task with each model, up to 32 in all.
#[input]
pub struct StartAgents {
    pub project: ProjectId,
    pub tasks: Vec<String>,
    /// Each as `provider/model`. With several, a task's threads are attempts of one contest, and need `worktree`.
    pub models: Vec<String>,
    pub effort: Option<Effort>,
    pub mode: Mode,
    /// As for `start_thread`.
    #[serde(default)]
    pub confirmed: bool,
    /// Each thread gets one of its own.
    pub worktree: Option<NewWorktree>,
}

#[input]
pub struct ForkCheckpoint {
    pub thread: ThreadId,
    pub checkpoint: CheckpointId,
}

#[input]
pub struct MergeThread {
    pub thread: ThreadId,
    /// One commit in place of the branch's own.
    pub squash: bool,
    /// For the squashed commit, or else for the one that holds the uncommitted work. Default: the thread's title.
    pub message: Option<String>,
    /// Of the preview. With none, the work is taken as it is now.
    pub version: Option<Version>,
}

#[input]
pub struct ApplyThread {
    pub thread: ThreadId,
    /// Of the preview. With none, the work is taken as it is now.
    pub version: Option<Version>,
}

#[input]
pub struct OfMerge {
    pub merge: MergeId,
}

#[input]
pub struct SetMaxRuns {
    /// From 1 to 256.
    pub limit: u32,
}

#[input]
pub struct SetWorktreeSetup {
    pub project: ProjectId,
    /// Empty for none.
    pub command: String,
}

#[input]
pub struct InView {
    /// The thread whose transcript the window shows.
    pub thread: Option<ThreadId>,
    /// The window shows the inbox.
    pub inbox: bool,
}
