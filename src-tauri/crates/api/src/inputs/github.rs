//! Issues and pull requests.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct StartFromIssue {
    pub project: ProjectId,
    /// Its number or its address.
    pub issue: String,
    /// As `provider/model`. Default: the one for new threads.
    pub model: Option<String>,
    pub effort: Option<Effort>,
    /// With `plan`, the agent makes a plan for it.
    pub mode: Mode,
    /// As for `start_thread`.
    #[serde(default)]
    pub confirmed: bool,
    pub worktree: Option<NewWorktree>,
}

#[input]
pub struct OpenPullRequest {
    pub thread: ThreadId,
    pub title: String,
    pub body: String,
    /// For a new one.
    pub draft: bool,
    /// Of the preview.
    pub version: Version,
}

#[input]
pub struct SendFromGitHub {
    pub thread: ThreadId,
    pub part: PullPart,
}

#[input]
pub enum PullPart {
    Log { job: u64 },
    Remark { remark: RemarkId },
}

#[input]
pub struct FindPullRequest {
    pub project: ProjectId,
    /// Its number or its address.
    pub pull: String,
}
