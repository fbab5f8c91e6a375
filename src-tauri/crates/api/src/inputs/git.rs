use treadle_api_macros::input;

use super::{OfFile, Place};
use crate::ids::*;

#[input]
pub struct GitLog {
    pub workspace: WorkspaceId,
    /// None for what is checked out.
    pub branch: Option<String>,
    pub skip: u32,
}

#[input]
pub struct OfGitAction {
    pub place: Place,
    pub action: GitAction,
}

#[input]
pub struct RunGit {
    pub place: Place,
    pub action: GitAction,
    /// Of the preview. If that would be different now, the action is refused as `stale`.
    pub version: Version,
}

#[input]
pub enum GitAction {
    /// Makes it at the current commit, and moves to it.
    CreateBranch {
        name: String,
    },
    /// A remote branch gets a local one that tracks it.
    SwitchBranch {
        name: String,
    },
    DeleteBranch {
        name: String,
    },
    /// Stashes all changes, new files included.
    Stash {
        message: String,
    },
    ApplyStash {
        stash: CommitId,
        pop: bool,
    },
    DropStash {
        stash: CommitId,
    },
    Fetch,
    /// Fetches, and only ever fast-forwards.
    Pull,
    /// A branch without an upstream gets one. A forced push has a lease on what the preview showed.
    Push {
        force: bool,
    },
    Rebase {
        onto: String,
    },
    CherryPick {
        commit: CommitId,
    },
    /// These three are for the operation that has stopped halfway. A merge cannot skip, and a bisect can only abort.
    Continue,
    Skip,
    Abort,
    /// Finds the first commit after `good` on which the check fails. It needs a thread, and no uncommitted changes.
    Bisect {
        good: CommitId,
        check: String,
    },
}

/// Writes the file, and marks it resolved.
#[input]
pub struct ResolveConflict {
    pub place: Place,
    pub file: OfFile,
    pub version: Version,
    pub resolution: Resolution,
}

#[input]
pub enum Resolution {
    /// One for each disputed part, in order. With no such part left, the file is taken as it is.
    Parts {
        choices: Vec<ConflictChoice>,
    },
    /// The whole file as one side has it, or its deletion.
    Ours,
    Theirs,
}

#[input]
pub enum ConflictChoice {
    Ours,
    Theirs,
    /// Ours, then theirs.
    Both,
}
