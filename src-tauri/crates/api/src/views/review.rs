use treadle_api_macros::view;

use crate::{ApiError, CheckpointId, CommentId, DataUrl, Diff, FileId, HunkId, ItemId, Prompt, Shown, Version};

/// The changes in one scope. Each update replaces the last.
#[view]
pub enum Review {
    Changes {
        /// None when no branch is checked out, and where there is no repository.
        branch: Option<Shown>,
        /// What the scope `branch` is compared with.
        base: Option<Shown>,
        in_repository: bool,
        /// By path.
        files: Vec<ChangedFile>,
        /// Changed files past the limit of the list.
        omitted_files: u32,
        /// Of the whole list.
        version: Version,
        /// All of the thread's that have not been sent, also on files outside this scope.
        comments: Vec<Comment>,
    },
    /// The scope needs Git, and the folder is not in a repository.
    NoRepository,
    Failed {
        error: ApiError,
    },
}

#[view]
pub struct ChangedFile {
    pub id: FileId,
    /// It changes whenever `file_diff` would give something else.
    pub version: Version,
    pub path: Shown,
    pub renamed_from: Option<Shown>,
    pub change: FileChange,
    pub added: u32,
    pub removed: u32,
    /// Set where a file that stays has changed its kind.
    pub mode: Option<ModeChange>,
    /// It is a test that was changed or deleted.
    pub test: bool,
    /// It is a lock file, and starts collapsed.
    pub lock_file: bool,
    /// In a thread's scope: others' changes could not be told from the thread's, so they show too.
    pub mixed: bool,
    pub viewed: bool,
    /// How much of it is in Git's index. None in the scopes other than `uncommitted` and `staged`.
    pub staged: Option<Share>,
    /// How much of it the user has kept. None outside the three scopes of a thread.
    pub kept: Option<Share>,
}

#[view]
pub enum Share {
    None,
    Part,
    All,
}

#[view]
pub struct ModeChange {
    pub from: FileMode,
    pub to: FileMode,
}

#[view]
pub enum FileMode {
    Plain,
    Executable,
    Link,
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
    /// With no hunks, only the name, the mode or white space changed, or the file is empty.
    Text {
        diff: Diff,
        /// One for each of the diff's hunks.
        facts: Vec<HunkFacts>,
        /// How many lines the new side has, for `diff_lines`.
        new_lines: u32,
    },
    /// A side that does not exist is none.
    Image {
        old: Option<DiffImage>,
        new: Option<DiffImage>,
    },
    Binary {
        old_bytes: Option<u64>,
        new_bytes: Option<u64>,
    },
    TooLarge {
        bytes: u64,
    },
    /// A submodule or a nested repository.
    Repository,
}

#[view]
pub struct DiffImage {
    pub url: DataUrl,
    pub bytes: u64,
}

#[view]
pub struct HunkFacts {
    /// None where only the whole file can be acted on.
    pub id: Option<HunkId>,
    /// As the file's.
    pub staged: Option<Share>,
    pub kept: Option<Share>,
    /// The open thread's steps that made it, the newest first, and at most three.
    pub steps: Vec<StepLink>,
}

#[view]
pub struct StepLink {
    pub checkpoint: CheckpointId,
    /// The call in the transcript.
    pub item: ItemId,
    pub prompt: Option<Prompt>,
}

#[view]
pub struct Comment {
    pub id: CommentId,
    pub file: FileId,
    pub path: Shown,
    pub text: Shown,
    /// The lines that it was made on.
    pub quote: Vec<Shown>,
}

/// Where a comment's lines are now.
#[view]
pub struct CommentPlace {
    pub comment: CommentId,
    /// None if they are on neither side any more.
    pub lines: Option<LineRange>,
}

/// Counted from 1, both ends included.
#[view]
pub struct LineRange {
    pub side: DiffSide,
    pub first: u32,
    pub last: u32,
}

#[view]
pub enum DiffSide {
    Old,
    New,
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
