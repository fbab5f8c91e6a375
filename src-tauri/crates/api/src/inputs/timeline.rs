use treadle_api_macros::input;

use super::Place;
use crate::ids::*;

#[input]
pub struct SaveCheckpoint {
    pub place: Place,
    pub title: String,
}

#[input]
pub struct RewindRequest {
    pub place: Place,
    pub target: RewindTarget,
    /// At least one of these two.
    pub files: bool,
    pub conversation: bool,
}

#[input]
pub enum RewindTarget {
    /// Takes back all that the thread has done since. It may be later than an earlier rewind's target.
    Checkpoint { checkpoint: CheckpointId },
    /// To just before one of the user's messages.
    Message { item: ItemId },
    /// Takes back this one checkpoint's changes, and leaves later ones. It moves the conversation only for a `rewind`.
    Undo { checkpoint: CheckpointId },
}

#[input]
pub struct Rewind {
    pub request: RewindRequest,
    /// Of the preview. With none, it goes ahead unless something conflicts.
    pub version: Option<Version>,
    /// Files to leave as they are now.
    #[serde(default)]
    pub keep: Vec<FileId>,
    /// Conflicting files that are to be as the checkpoint has them. What they hold now is in the rewind's checkpoint.
    #[serde(default)]
    pub overwrite: Vec<FileId>,
}

#[input]
pub struct ForkThread {
    pub thread: ThreadId,
    /// The user's message goes into the new thread's draft. Any other item is the last that it has. None takes all.
    pub item: Option<ItemId>,
}

#[input]
pub struct CleanCheckpoints {
    pub project: ProjectId,
    /// Otherwise all of the project's.
    pub only_archived: bool,
}

#[input]
pub struct SetCheckpointCaps {
    pub max_file_mb: u32,
    pub max_project_mb: u32,
}

#[input]
pub struct SaveCheck {
    pub workspace: WorkspaceId,
    /// Up to 40 characters. It takes the place of a saved check of that name.
    pub name: String,
    pub command: String,
}

#[input]
pub struct OfCheck {
    pub workspace: WorkspaceId,
    pub name: String,
}
