//! How a failure crosses the wire.

use treadle_api_macros::view;

use crate::Shown;

/// What went wrong, and what to do about it.
#[view]
pub struct ApiError {
    pub code: ErrorCode,
    pub message: Shown,
    pub hint: Option<Shown>,
}

#[view]
pub enum ErrorCode {
    /// The input is empty, too large or malformed.
    InvalidInput,
    /// This caller may not use the command.
    Forbidden,
    NotFound,
    /// Another run holds the thread.
    Busy,
    /// What the user was looking at has changed since.
    Stale,
    /// A rewind or a merge meets changes that are not the thread's, and has changed nothing.
    Conflict,
    FolderMissing,
    /// The settings file cannot be used.
    Settings,
    NoModel,
    MissingKey,
    WrongKey,
    NoKeychain,
    /// A dollar budget applies, and the model's price is not known.
    NoPrice,
    /// A budget does not allow another model call.
    OverBudget,
    /// The model answers, but does not call tools.
    NoToolCalls,
    /// The model's server could not be reached.
    Unreachable,
    /// The model's server answered with an error.
    Provider,
    /// The project's checks fail.
    ChecksFailed,
    /// A worktree's setup failed. Resuming the thread tries it again, and `skip_setup` goes on without it.
    Setup,
    NoRepository,
    /// The project has no remote on GitHub, or GitHub has refused.
    GitHub,
    /// The client has no token, or its token has been revoked.
    Unauthorized,
    RateLimited,
    /// The first request with this idempotency key is still running, or its host died in it.
    InProgress,
    Git,
    Storage,
    Internal,
}

impl ApiError {
    /// An error whose text is a literal, and so needs no projection.
    pub fn fixed(code: ErrorCode, message: &'static str) -> Self {
        Self { code, message: Shown::literal(message), hint: None }
    }
}
