//! One repository on GitHub or on an Enterprise Server. All that comes back is other people's text.

mod repository;
mod transport;

use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};
use treadle_net::Secret;

pub use self::repository::Repo;

const ISSUE_PAGES: usize = 3;
const ACTIONS: &str = "github-actions";
const PAGES: usize = 10;
const LOG_BYTES: usize = 1 << 20;

type Result<T> = std::result::Result<T, GitHubError>;

#[derive(Debug, thiserror::Error)]
pub enum GitHubError {
    #[error("GitHub could not be reached: {0}.")]
    Unreachable(String),
    #[error("GitHub does not take the token. It may have expired.")]
    Token,
    #[error("GitHub's rate limit is used up for {} more minutes.", .0.as_secs().div_ceil(60))]
    RateLimited(Duration),
    #[error("GitHub has no such thing, or does not show it to this token.")]
    NotFound,
    #[error("GitHub has refused: {0}")]
    Refused(String),
    #[error("The remote's host does not answer as GitHub does.")]
    Malformed,
}

pub struct GitHub {
    pub repo: Repo,
    /// A public repository can be read without one.
    pub token: Option<Secret>,
}

/// None for an account that has been deleted.
#[derive(Debug, Deserialize)]
pub struct User {
    pub login: String,
}

#[derive(Debug, Deserialize)]
pub struct Issue {
    pub number: u32,
    pub title: String,
    pub body: Option<String>,
    pub user: Option<User>,
    /// Each is a name, or an object with one.
    pub labels: Vec<Value>,
    pull_request: Option<Value>,
}

#[derive(Debug, Deserialize)]
pub struct Pull {
    pub number: u32,
    pub html_url: String,
    pub title: String,
    pub body: Option<String>,
    pub state: String,
    #[serde(default)]
    pub draft: bool,
    pub merged_at: Option<String>,
    pub head: Tip,
    pub base: Tip,
}

#[derive(Debug, Deserialize)]
pub struct Tip {
    #[serde(rename = "ref")]
    pub branch: String,
    pub sha: String,
}

/// A comment in the conversation, one on a file, or a review.
#[derive(Debug, Deserialize)]
pub struct Comment {
    pub id: u64,
    pub user: Option<User>,
    pub body: Option<String>,
    pub html_url: String,
    /// A review that has not been submitted has none.
    #[serde(alias = "submitted_at")]
    pub created_at: Option<String>,
    /// A review's.
    pub state: Option<String>,
    pub path: Option<String>,
    pub line: Option<u32>,
    pub diff_hunk: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct CheckRun {
    id: u64,
    pub name: String,
    /// None until it has ended.
    pub conclusion: Option<String>,
    pub html_url: Option<String>,
    app: Option<Value>,
}

impl CheckRun {
    /// Only GitHub Actions has jobs with logs.
    pub fn job(&self) -> Option<u64> {
        self.app.as_ref().filter(|app| app["slug"] == ACTIONS).map(|_| self.id)
    }
}

/// What an older kind of CI says of a commit.
#[derive(Debug, Deserialize)]
pub struct Status {
    pub context: String,
    pub state: String,
    pub target_url: Option<String>,
}

pub struct NewPull<'a> {
    pub title: &'a str,
    pub body: &'a str,
    /// As `owner:branch`.
    pub head: &'a str,
    pub base: &'a str,
    pub is_draft: bool,
}

impl GitHub {
    pub async fn default_branch(&self) -> Result<String> {
        let repository: Value = self.ask(Method::GET, "", None).await?;
        repository["default_branch"].as_str().map(String::from).ok_or(GitHubError::Malformed)
    }

    /// The open ones, newest first. GitHub lists pull requests among them, and those are left out.
    pub async fn issues(&self) -> Result<Vec<Issue>> {
        let all: Vec<Issue> = self.list("/issues", &[("state", "open")], "", ISSUE_PAGES).await?;
        Ok(all.into_iter().filter(|issue| issue.pull_request.is_none()).collect())
    }

    pub async fn issue(&self, number: u32) -> Result<Issue> {
        self.ask(Method::GET, &format!("/issues/{number}"), None).await
    }

    /// The conversation of an issue or a pull request.
    pub async fn comments(&self, number: u32) -> Result<Vec<Comment>> {
        self.list(&format!("/issues/{number}/comments"), &[], "", PAGES).await
    }

    pub async fn file_comments(&self, number: u32) -> Result<Vec<Comment>> {
        self.list(&format!("/pulls/{number}/comments"), &[], "", PAGES).await
    }

    pub async fn reviews(&self, number: u32) -> Result<Vec<Comment>> {
        self.list(&format!("/pulls/{number}/reviews"), &[], "", PAGES).await
    }

    pub async fn pull(&self, number: u32) -> Result<Pull> {
        self.ask(Method::GET, &format!("/pulls/{number}"), None).await
    }

    /// `head` is as `owner:branch`.
    pub async fn open_pull_of(&self, head: &str) -> Result<Option<Pull>> {
        Ok(self.list("/pulls", &[("head", head), ("state", "open")], "", 1).await?.into_iter().next())
    }

    pub async fn create_pull(&self, NewPull { title, body, head, base, is_draft }: NewPull<'_>) -> Result<Pull> {
        let new = json!({"title": title, "body": body, "head": head, "base": base, "draft": is_draft});
        self.ask(Method::POST, "/pulls", Some(&new)).await
    }

    pub async fn edit_pull(&self, number: u32, title: &str, body: &str) -> Result<Pull> {
        self.ask(Method::PATCH, &format!("/pulls/{number}"), Some(&json!({"title": title, "body": body}))).await
    }

    pub async fn checks(&self, Tip { sha, .. }: &Tip) -> Result<(Vec<CheckRun>, Vec<Status>)> {
        if !sha.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(GitHubError::Malformed);
        }
        let runs = match self.list(&format!("/commits/{sha}/check-runs"), &[], "/check_runs", PAGES).await {
            // A fine-grained token cannot be given the right to read checks.
            Err(GitHubError::Refused(_)) => self.jobs(sha).await?,
            runs => runs?,
        };
        Ok((runs, self.list(&format!("/commits/{sha}/status"), &[], "/statuses", PAGES).await?))
    }

    async fn jobs(&self, sha: &str) -> Result<Vec<CheckRun>> {
        let (runs, mut all): (Vec<Value>, _) =
            (self.list("/actions/runs", &[("head_sha", sha)], "/workflow_runs", 1).await?, Vec::new());
        for run in runs.iter().filter_map(|run| run["id"].as_u64()) {
            let jobs: Vec<CheckRun> = self.list(&format!("/actions/runs/{run}/jobs"), &[], "/jobs", PAGES).await?;
            all.extend(jobs.into_iter().map(|job| CheckRun { app: Some(json!({"slug": ACTIONS})), ..job }));
        }
        Ok(all)
    }

    /// Its last MiB.
    pub async fn job_log(&self, job: u64) -> Result<Vec<u8>> {
        self.tail(&format!("/actions/jobs/{job}/logs"), LOG_BYTES).await
    }
}
