//! Rules, trust and the sandbox.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct OfAccess {
    /// With none, only what holds everywhere.
    pub project: Option<ProjectId>,
}

#[input]
pub struct AddRule {
    /// It is saved for this project, in Treadle's own data. With none, it goes into the user's settings.
    pub project: Option<ProjectId>,
    pub kind: RuleKind,
    pub text: String,
}

#[input]
pub struct RevokeRule {
    /// As it was passed to `access`.
    pub project: Option<ProjectId>,
    pub rule: RuleId,
}

#[input]
pub struct TrustProject {
    pub project: ProjectId,
    /// Of what the user was shown. None withdraws the trust.
    pub version: Option<Version>,
}

/// One value of the user's settings.
#[input]
pub enum SetSafety {
    Sandbox { on: bool },
    UnsandboxedCommands { on: bool },
    RequestTimeout { seconds: Option<u32> },
    MemoryLimit { mb: Option<u32> },
}

#[input]
pub struct ListApprovals {
    /// With none, all projects.
    pub project: Option<ProjectId>,
    pub thread: Option<ThreadId>,
    pub before: Option<u64>,
}

#[input]
pub struct RemoveFolder {
    pub thread: ThreadId,
    pub folder: FolderId,
}
