use treadle_api_macros::view;

use crate::{CommitRow, KeySource, RemarkId, Shown, Version};

/// It makes no request.
#[view]
pub struct GitHubAccount {
    pub host: Shown,
    /// As `owner/name`.
    pub repository: Shown,
    /// `command` stands for `gh`.
    pub token: KeySource,
}

#[view]
pub struct IssueRow {
    pub number: u32,
    pub title: Shown,
    pub author: Shown,
    pub labels: Vec<Shown>,
}

/// All that opening a pull request would send.
#[view]
pub struct PullDraft {
    /// As `host/owner/name`.
    pub repository: Shown,
    pub head: Shown,
    pub base: Shown,
    /// The branch has this one open already, and its text would be replaced.
    pub existing: Option<u32>,
    pub title: Shown,
    /// Markdown, for the user to edit.
    pub body: Shown,
    /// Markdown. The engine adds it below the body, and it cannot be edited.
    pub receipt: Shown,
    /// The first hundred that would be pushed.
    pub commits: Vec<CommitRow>,
    /// The places in them that hold a secret. With any, nothing is sent.
    pub secrets: Vec<Shown>,
    pub version: Version,
}

#[view]
pub struct PullRequest {
    pub number: u32,
    pub url: Shown,
    pub title: Shown,
    pub state: PullState,
    /// For its latest commit.
    pub checks: Vec<PullCheck>,
    /// Reviews and comments, oldest first. They are other people's text.
    pub remarks: Vec<Remark>,
}

#[view]
pub enum PullState {
    Draft,
    Open,
    Merged,
    Closed,
}

#[view]
pub struct PullCheck {
    pub name: Shown,
    pub state: PullCheckState,
    pub url: Option<Shown>,
    /// Set for a job of GitHub Actions, whose log can be sent to the agent.
    pub job: Option<u64>,
}

#[view]
pub enum PullCheckState {
    Pending,
    Passed,
    Failed,
    /// It was skipped, or its result is neutral.
    Skipped,
}

#[view]
pub struct Remark {
    pub id: RemarkId,
    pub author: Shown,
    /// Markdown. It can be empty for a review with a verdict.
    pub body: Shown,
    pub verdict: Option<ReviewVerdict>,
    /// Set for a comment on a file.
    pub path: Option<Shown>,
    /// None once the line is no longer part of the change.
    pub line: Option<u32>,
    pub url: Shown,
}

#[view]
pub enum ReviewVerdict {
    Approved,
    ChangesRequested,
}
