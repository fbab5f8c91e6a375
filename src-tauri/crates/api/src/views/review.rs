use treadle_api_macros::view;

use crate::{ApiError, Diff, FileId, Shown, Version};

/// A workspace's uncommitted changes. Each update replaces the last.
#[view]
pub enum Review {
    Changes {
        /// None when no branch is checked out.
        branch: Option<Shown>,
        files: Vec<ChangedFile>,
        /// Changed files past the limit of the list.
        omitted_files: u32,
    },
    /// The folder is not in a Git repository.
    NoRepository,
    Failed {
        error: ApiError,
    },
}

#[view]
pub struct ChangedFile {
    pub id: FileId,
    pub version: Version,
    pub path: Shown,
    pub renamed_from: Option<Shown>,
    pub change: FileChange,
    pub added: u32,
    pub removed: u32,
}

#[view]
pub enum FileChange {
    Added,
    Modified,
    Deleted,
    Renamed,
    Conflicted,
}

#[view]
pub enum FileDiff {
    /// With no hunks, only the name or the mode changed, or the file is empty.
    Text {
        diff: Diff,
    },
    Binary,
    TooLarge {
        bytes: u64,
    },
    /// A submodule or a nested repository.
    Repository,
}

/// `output` is what Git and its hooks printed.
#[view]
pub enum CommitOutcome {
    Committed {
        short_hash: Shown,
        output: Shown,
    },
    /// A hook, signing or Git itself refused. Nothing was committed.
    Refused {
        output: Shown,
    },
}

/// Part of a text file in a workspace.
#[view]
pub struct FileText {
    pub lines: Vec<Shown>,
    pub omitted_lines: u32,
}
