use treadle_api_macros::input;

use super::Place;
use crate::LineRange;
use crate::ids::*;

#[input]
pub struct OfReview {
    pub place: Place,
    pub scope: ReviewScope,
}

/// The first three need a thread, work without Git, and leave out what the thread did not change.
#[input]
pub enum ReviewScope {
    /// The latest run that changed files.
    LastRun,
    /// What the user has not kept yet.
    SinceReview,
    Thread,
    Uncommitted,
    Staged,
    /// From where the branch left its base to the files on disk. The default base is the remote's main branch.
    Branch {
        base: Option<String>,
    },
    /// With no `from`, what `to` itself changed. It can only be read.
    Checkpoints {
        from: Option<CheckpointId>,
        to: CheckpointId,
    },
    /// What one commit or stash changed. It can only be read.
    Commit {
        commit: CommitId,
    },
}

/// A file that a running `watch_review` has listed.
#[input]
pub struct OfChangedFile {
    pub review: OfReview,
    pub file: FileId,
    #[serde(default)]
    pub ignore_whitespace: bool,
}

/// Up to 2,000 lines of the new side, counted from 1.
#[input]
pub struct DiffLines {
    pub file: OfChangedFile,
    pub first: u32,
    pub count: u32,
}

#[input]
pub struct ActOnReview {
    pub review: OfReview,
    pub action: ReviewAction,
    pub target: ReviewTarget,
}

#[input]
pub enum ReviewAction {
    /// In a thread's scopes. It leaves `sinceReview`.
    Keep,
    /// In every scope that ends at the files on disk.
    Revert,
    /// In every scope that ends at the files on disk, in a repository.
    Stage,
    /// In `uncommitted` and `staged`.
    Unstage,
}

/// It is refused as `stale` if it is not as the user saw it.
#[input]
pub enum ReviewTarget {
    Hunk { file: FileId, hunk: HunkId, ignore_whitespace: bool },
    File { file: FileId, version: Version },
    All { version: Version },
}

#[input]
pub struct SetViewed {
    pub review: OfReview,
    pub file: ReviewedFile,
    pub viewed: bool,
}

/// It needs a thread.
#[input]
pub struct AddComment {
    pub review: OfReview,
    pub file: ReviewedFile,
    /// Up to 500 lines.
    pub lines: LineRange,
    pub text: String,
}

#[input]
pub struct EditComment {
    pub thread: ThreadId,
    pub comment: CommentId,
    /// None deletes it.
    pub text: Option<String>,
}

#[input]
pub struct SendComments {
    pub thread: ThreadId,
    /// Words to go before them. It may be empty.
    pub text: String,
}

#[input]
pub struct OfFile {
    pub workspace: WorkspaceId,
    /// Relative to the workspace.
    pub path: String,
}

#[input]
pub struct SaveFile {
    pub place: Place,
    pub path: String,
    /// From `read_file`. If the file has changed since, it is refused as `stale`.
    pub version: Version,
    /// Its lines, joined by line feeds. The file keeps its encoding, line endings and final line ending.
    pub text: String,
}

#[input]
pub struct OpenInEditor {
    pub file: OfFile,
    pub line: Option<u32>,
}

#[input]
pub struct Commit {
    pub workspace: WorkspaceId,
    /// Its timeline gets the checkpoint, should a hook change files.
    #[serde(default)]
    pub thread: Option<ThreadId>,
    pub message: String,
    /// From the scope `uncommitted`, as they are on disk. It may be empty for an amend, and must be with `staged`.
    pub files: Vec<ReviewedFile>,
    /// Commits what is staged. It is the version of the scope `staged`.
    #[serde(default)]
    pub staged: Option<Version>,
    /// The last commit, which this one takes the place of.
    #[serde(default)]
    pub amend: Option<CommitId>,
}

#[input]
pub struct SuggestCommitMessage {
    pub place: Place,
    /// From the scope `uncommitted`. With none, what is staged.
    pub files: Vec<FileId>,
}

/// A file as the user saw it. If it has changed since, the command is refused.
#[input]
pub struct ReviewedFile {
    pub id: FileId,
    pub version: Version,
}
