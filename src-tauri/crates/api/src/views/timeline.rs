use treadle_api_macros::view;

use crate::{ApiError, CheckStatus, CheckpointId, FileChange, FileId, ItemId, ProjectId, Shown, Version};

/// Each update replaces the last.
#[view]
pub struct Timeline {
    /// The newest 500, oldest first.
    pub checkpoints: Vec<Checkpoint>,
    pub omitted: u32,
    pub error: Option<ApiError>,
}

/// The workspace at one moment, and what had changed since the checkpoint before.
#[view]
pub struct Checkpoint {
    pub id: CheckpointId,
    pub at: u64,
    pub kind: CheckpointKind,
    /// The command, the user's title, or a few words on what was done. None for `start`, `outside` and `edit`.
    pub subject: Option<Shown>,
    /// The call that made it.
    pub item: Option<ItemId>,
    pub prompt: Option<Prompt>,
    /// The first twenty.
    pub files: Vec<TouchedFile>,
    pub more_files: u32,
    /// What the checks said of exactly this content. None if none ran on it.
    pub checks: Option<CheckStatus>,
    /// Its content has been cleaned up, so it can be neither compared nor rewound to.
    pub expired: bool,
}

#[view]
pub enum CheckpointKind {
    /// Before the thread's first change.
    Start,
    /// Changes that the thread did not make: the user's, another thread's or a background process's.
    Outside,
    /// A file tool's changes.
    Edit,
    /// What changed while one of the thread's commands or checks ran, which is probably its work.
    Command,
    /// Saved on demand.
    Saved,
    /// A rewind, or the undoing of one checkpoint.
    Rewind,
    /// The user reverted something in the review.
    Revert,
    /// The user ran a Git operation, or merged, applied or updated a worktree.
    Git,
}

/// The user's message that a step was working on.
#[view]
pub struct Prompt {
    pub item: ItemId,
    /// Its start.
    pub text: Shown,
}

#[view]
pub struct TouchedFile {
    pub path: Shown,
    pub change: FileChange,
}

/// What a rewind would do.
#[view]
pub struct RewindPreview {
    /// The first 2,000, conflicts first.
    pub files: Vec<RewindFile>,
    pub omitted_files: u32,
    /// What changed and cannot be taken back. It is left as it is. The first 200.
    pub uncovered: Vec<Uncovered>,
    /// How many of the user's messages would leave the conversation. None if it would stay as it is.
    pub dropped_messages: Option<u32>,
    pub version: Version,
}

#[view]
pub struct RewindFile {
    pub id: FileId,
    pub path: Shown,
    /// What the rewind would do to it. Never `renamed` or `conflicted`.
    pub change: FileChange,
    /// It changed during a command, so someone else may have done it.
    pub probable: bool,
    pub conflict: Option<RewindConflict>,
}

#[view]
pub enum RewindConflict {
    /// Someone else has changed the same lines or the same file since. It needs a choice.
    Edited,
    /// Something else is in its way, such as a folder. It can only be kept.
    Blocked,
    /// It may be a file that no checkpoint covers, moved here. It needs a choice.
    Moved,
    /// It changed between a step's start and Treadle's next start, so anyone may have done it. It needs a choice.
    Interrupted,
}

#[view]
pub struct Uncovered {
    pub path: Shown,
    pub reason: UncoveredReason,
}

#[view]
pub enum UncoveredReason {
    Ignored,
    /// Over the cap for one file.
    TooLarge,
    /// Past the cap for one checkpoint.
    OverCap,
    Unreadable,
    /// A repository's own folder.
    GitFolder,
    /// The step's checkpoint has been cleaned up.
    Expired,
}

#[view]
pub struct Rewound {
    /// The rewind's own checkpoint. `undo` of it takes the rewind back, the conversation included.
    pub checkpoint: CheckpointId,
    pub files: u32,
    /// For a rewind to a message: its text, for the composer. Its images are attached to the thread's draft again.
    pub message: Option<Shown>,
}

/// The disk that checkpoints take.
#[view]
pub struct Storage {
    /// Those with any checkpoints, the largest first.
    pub projects: Vec<ProjectStorage>,
    /// From 1 to 32. A larger file is not covered.
    pub max_file_mb: u32,
    /// At least 16. Past it, a project's oldest checkpoints are cleaned up.
    pub max_project_mb: u32,
}

#[view]
pub struct ProjectStorage {
    pub project: ProjectId,
    pub name: Shown,
    pub bytes: u64,
    pub checkpoints: u32,
    /// How many of them belong to archived threads.
    pub archived: u32,
}
