use treadle_api_macros::view;

use crate::{ApiError, CheckpointId, MergeId, ProjectId, Shown, ThreadId, TouchedFile, Version};

/// What a project's new worktree could start from.
#[view]
pub struct WorktreeBases {
    /// Local ones, the most recently changed first. With none, as outside Git, no worktree can be made.
    pub branches: Vec<Shown>,
    /// The one that is checked out.
    pub current: Option<Shown>,
    /// How many files have uncommitted changes in the checkout.
    pub changed_files: u32,
}

#[view]
pub struct WorktreeStatus {
    pub branch: Shown,
    /// The branch that it started from, and is merged into.
    pub target: Shown,
    /// It has work that the target lacks. None until that is known.
    pub changes: Option<Tally>,
    /// The target's commits that it lacks. `update_worktree` brings them in.
    pub behind: u32,
    pub conflicts: Vec<MergeConflict>,
    /// Why its changes and conflicts could not be worked out.
    pub error: Option<ApiError>,
    /// Its latest merge, if that is not cleared or has landed. With `merged` and no changed files, all its work has landed.
    pub merge: Option<MergeState>,
}

#[view]
#[derive(Copy, Default)]
pub struct Tally {
    pub files: u32,
    pub added: u32,
    pub removed: u32,
}

/// Changes that Git could not merge. Sharing a file is not enough.
#[view]
pub struct MergeConflict {
    pub with: Rival,
    /// The first fifty.
    pub files: Vec<Shown>,
}

#[view]
pub enum Rival {
    /// The commits of the target branch.
    Target,
    /// Uncommitted changes in the checkout that no thread has made.
    Checkout,
    Thread {
        thread: ThreadId,
        title: Shown,
    },
}

/// A worktree's work as it is now, uncommitted changes included.
#[view]
pub struct MergePreview {
    pub target: Shown,
    pub changes: Tally,
    /// The first 200.
    pub files: Vec<TouchedFile>,
    /// The branch's own.
    pub commits: u32,
    /// The files that conflict with the target.
    pub conflicts: Vec<Shown>,
    /// The names of the checks that must pass on the combined tree.
    pub checks: Vec<Shown>,
    pub version: Version,
}

#[view]
pub struct Applied {
    /// The project's own, with no thread. `undo` of it takes the changes back.
    pub checkpoint: CheckpointId,
    pub files: u32,
}

#[view]
pub struct WorktreeUpdate {
    /// These now have conflict markers, and the agent is told. The Git tab shows them too.
    pub conflicts: Vec<Shown>,
}

#[view]
pub struct MergeQueue {
    pub project: ProjectId,
    pub target: Shown,
    /// In the order in which they land.
    pub merges: Vec<Merge>,
}

#[view]
pub struct Merge {
    pub id: MergeId,
    pub thread: ThreadId,
    pub title: Shown,
    pub state: MergeState,
    /// Why it did not land.
    pub error: Option<ApiError>,
    /// The hidden thread whose transcript has the setup and the checks. None if none ran, as where there are no checks.
    pub log: Option<ThreadId>,
    /// The short hash that the target moved to.
    pub commit: Option<Shown>,
}

#[view]
pub enum MergeState {
    Waiting,
    /// The combined tree is being built.
    Building,
    Checking,
    /// The target is being moved, which cannot be cancelled.
    Moving,
    Merged,
    /// From here on nothing was changed. This one and the next can be sent back.
    Conflict,
    ChecksFailed,
    /// Something else was in the way, such as uncommitted changes, or it was cancelled or interrupted.
    Failed,
}

/// The disk that one worktree takes.
#[view]
pub struct WorktreeUse {
    pub project: ProjectId,
    /// None for the merge queue's own.
    pub thread: Option<ThreadId>,
    pub title: Shown,
    pub branch: Shown,
    pub bytes: u64,
    /// Its thread is archived.
    pub archived: bool,
    /// Why it is still whole on disk, though its thread is archived.
    pub kept: Option<Shown>,
}
