use treadle_api_macros::view;

use crate::{ApiError, CheckpointId, CommitId, Shown, TouchedFile, Version};

/// Each update replaces the last.
#[view]
pub enum GitState {
    Repository {
        /// None when no branch is checked out.
        branch: Option<Shown>,
        /// None on a branch with no commit yet.
        head: Option<CommitRow>,
        upstream: Option<Upstream>,
        has_remote: bool,
        /// Up to 500, the local ones first, then the most recently changed.
        branches: Vec<Branch>,
        /// Up to 100, the newest first.
        stashes: Vec<CommitRow>,
        /// What has stopped halfway.
        operation: Option<GitOperation>,
        /// The files that are not resolved yet, relative to the workspace.
        conflicts: Vec<Shown>,
    },
    NoRepository,
    Failed {
        error: ApiError,
    },
}

/// As of the last fetch.
#[view]
pub struct Upstream {
    pub name: Shown,
    pub ahead: u32,
    pub behind: u32,
}

#[view]
pub struct Branch {
    /// A remote one's starts with its remote.
    pub name: Shown,
    pub remote: bool,
    pub at: u64,
    pub subject: Shown,
}

#[view]
pub struct CommitRow {
    pub id: CommitId,
    pub subject: Shown,
    /// The rest of its message.
    pub body: Shown,
    pub author: Shown,
    pub at: u64,
}

#[view]
pub enum GitOperation {
    Rebase,
    CherryPick,
    Merge,
    Revert,
    Bisect,
}

/// A page of 100, the newest first.
#[view]
pub struct CommitPage {
    pub commits: Vec<CommitRow>,
    pub has_more: bool,
}

/// What an action would do. Each list has its first hundred.
#[view]
pub struct GitPreview {
    /// The command line that would run.
    pub command: Shown,
    /// Those that it would bring in, send, replay or search.
    pub commits: Vec<CommitRow>,
    /// Those that it would drop from a branch, the stash or the remote, and that nothing else has.
    pub lost: Vec<CommitRow>,
    /// The files that it would change here.
    pub files: Vec<TouchedFile>,
    pub more_files: u32,
    pub version: Version,
}

#[view]
pub struct GitOutcome {
    pub end: GitEnd,
    /// What Git and its hooks printed. The only escape sequences in it are SGR colours.
    pub output: Shown,
    /// Set if files changed. `undo` of it brings their content back.
    pub checkpoint: Option<CheckpointId>,
}

#[view]
pub enum GitEnd {
    Done,
    /// It has stopped at conflicts, which `watch_git` lists.
    Conflicts,
    Failed,
    /// A bisect has been handed to the thread, whose transcript shows each check and the result.
    Started,
}

/// A file with conflict markers, from top to bottom.
#[view]
pub struct Conflict {
    /// Empty for a binary file, or one that a side has deleted. Then only a whole side can be taken.
    pub parts: Vec<ConflictPart>,
    pub ours_exists: bool,
    pub theirs_exists: bool,
    pub version: Version,
}

#[view]
pub enum ConflictPart {
    /// Of a long one, only the first and last three lines, with `omitted` between them.
    Agreed { lines: Vec<Shown>, omitted: u32 },
    /// In a rebase, ours is the branch that is rebased onto, and theirs is the commit that is replayed.
    Disputed { ours_label: Shown, ours: Vec<Shown>, theirs_label: Shown, theirs: Vec<Shown> },
}
