//! Opaque ids. Each is a short token that is safe in a file name and cannot hold a path.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_LEN: usize = 64;

/// Text that is not in the form of an id.
#[derive(Debug, thiserror::Error)]
#[error("an id is 1 to {MAX_LEN} letters, digits and hyphens")]
pub struct InvalidId;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ts_rs::TS, schemars::JsonSchema)]
        #[serde(try_from = "String")]
        #[schemars(extend("pattern" = "^[A-Za-z0-9-]{1,64}$"))]
        pub struct $name(String);

        impl $name {
            pub fn random() -> Self {
                Self(uuid::Uuid::new_v4().to_string())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = InvalidId;

            fn try_from(text: String) -> Result<Self, InvalidId> {
                let is_token = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
                if is_token && (1..=MAX_LEN).contains(&text.len()) { Ok(Self(text)) } else { Err(InvalidId) }
            }
        }

        impl FromStr for $name {
            type Err = InvalidId;

            fn from_str(text: &str) -> Result<Self, InvalidId> {
                text.to_owned().try_into()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl crate::View for $name {}
    )*};
}

ids! {
    ProjectId,
    /// The folder a thread works in.
    WorkspaceId,
    ThreadId,
    RunId,
    /// Unique within a thread. An item keeps its id from its first live text on.
    ItemId,
    RequestId,
    /// A queued message.
    MessageId,
    /// A changed file in a review. It stays the same for as long as the file's name does.
    FileId,
    /// Changes whenever the thing it describes does.
    Version,
    /// The part of a model's name before the slash.
    ProviderId,
    /// A stored image. It follows from the content.
    ImageId,
    /// A call's long output. It follows from the content.
    ArtifactId,
    /// A rule in a file, or a saved approval.
    RuleId,
    /// A folder that was added to a thread.
    FolderId,
    CheckpointId,
    /// It follows from the hunk's lines, so it names nothing once they have changed.
    HunkId,
    CommentId,
    /// The hash of a commit, or of a stash.
    CommitId,
    /// One thread's turn in the merge queue.
    MergeId,
    /// Threads that attempt the same task.
    ContestId,
    TerminalId,
    /// It follows from the kind, the name and the source.
    ExtensionId,
    ImportId,
    /// A plugin that waits to be installed.
    PreviewId,
    /// An edit card of a plan.
    CardId,
    FindingId,
    NoteId,
    DeviceId,
    ScheduleId,
    /// A review or a comment on a pull request.
    RemarkId,
}

impl ItemId {
    /// The `part`th item made from the event numbered `seq`.
    pub fn of(seq: u64, part: usize) -> Self {
        Self(format!("{seq}-{part}"))
    }

    /// The number of the event that made this item.
    pub fn seq(&self) -> Option<u64> {
        self.0.split_once('-')?.0.parse().ok()
    }
}

macro_rules! hashed {
    ($($name:ident),*) => {$(
        impl $name {
            pub fn from_hash(hash: u128) -> Self {
                Self(format!("{hash:032x}"))
            }
        }
    )*};
}

hashed!(ExtensionId, FileId, HunkId, ImportId, RuleId, Version);

/// A project's own checkout shares the project's id.
impl From<ProjectId> for WorkspaceId {
    fn from(project: ProjectId) -> Self {
        Self(project.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_cannot_hold_a_path() {
        for text in ["", "../x", "/etc", "a.lock", &"a".repeat(65)] {
            assert!(serde_json::from_value::<ThreadId>(text.into()).is_err(), "{text}");
        }
        let id = ThreadId::random();
        assert_eq!(id.as_str().parse::<ThreadId>().unwrap(), id);
    }
}
