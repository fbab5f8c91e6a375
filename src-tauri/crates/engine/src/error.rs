use serde::{Deserialize, Serialize};
use treadle_api::ErrorCode;
use treadle_config::{NoHome, SettingsError};
use treadle_store::StoreError;
use treadle_workspace::checkpoint::CheckpointError;
use treadle_workspace::diff::DiffError;
use treadle_workspace::git::GitError;

/// What went wrong and what to do about it, before the projection. The log stores this as it is serialized.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}{}", hint.as_ref().map(|hint| format!("{} {hint}", full_stop(message))).unwrap_or_default())]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    pub hint: Option<String>,
}

/// A provider's own words, at the end of a message, may lack one.
fn full_stop(message: &str) -> &'static str {
    if message.ends_with(char::is_alphanumeric) { "." } else { "" }
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, message)
    }

    pub(crate) fn stale(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Stale, message)
    }

    pub(crate) fn still_working() -> Self {
        Self::new(ErrorCode::Busy, "The thread is still working.").hint("Stop it first.")
    }

    pub(crate) fn no_repository() -> Self {
        Self::new(ErrorCode::NoRepository, "The folder is not in a Git repository.")
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        let failure = |code| Self::new(code, error.to_string());
        match error {
            StoreError::NotFound(_) => failure(ErrorCode::NotFound),
            StoreError::LeaseLost => failure(ErrorCode::Busy),
            StoreError::Newer { .. } => failure(ErrorCode::Storage).hint("Update Treadle. Nothing has been changed."),
            StoreError::Full => failure(ErrorCode::Storage).hint("Free some space and try again."),
            StoreError::Damaged => failure(ErrorCode::Storage)
                .hint("Restore treadle.db in the data folder from a backup, or move it aside to start afresh."),
            _ => failure(ErrorCode::Storage),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        StoreError::from(error).into()
    }
}

impl From<SettingsError> for Error {
    fn from(error: SettingsError) -> Self {
        Self::new(ErrorCode::Settings, format!("{error}.")).hint("Correct the file and try again.")
    }
}

impl From<NoHome> for Error {
    fn from(error: NoHome) -> Self {
        Self::new(ErrorCode::Settings, error.to_string())
    }
}

impl From<GitError> for Error {
    fn from(error: GitError) -> Self {
        let failure = Self::new(ErrorCode::Git, error.to_string());
        match error {
            GitError::Unavailable(_) => failure.hint("Install Git to review and commit."),
            GitError::Dirty(_) => {
                Self { code: ErrorCode::Conflict, ..failure }.hint("Commit or stash them, and try again.")
            }
            _ => failure,
        }
    }
}

impl From<CheckpointError> for Error {
    fn from(error: CheckpointError) -> Self {
        Self::new(
            if matches!(error, CheckpointError::Busy) { ErrorCode::Busy } else { ErrorCode::Storage },
            error.to_string(),
        )
    }
}

impl From<DiffError> for Error {
    fn from(error: DiffError) -> Self {
        Self::new(ErrorCode::Internal, error.to_string())
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::new(ErrorCode::Internal, format!("Treadle hit a fault of its own: {error}."))
    }
}
