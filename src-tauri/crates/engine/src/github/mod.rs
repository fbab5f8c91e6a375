//! A project's repository on GitHub, and the token for its host.

mod draft;
mod status;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use treadle_api::{ErrorCode, KeySource, ProjectId, WorkspaceId};
use treadle_connect::github::{GitHub, GitHubError, Repo, User};
use treadle_net::{Secret, keychain};
use treadle_workspace::git::Repository;

pub use self::status::{log_excerpt, remark_text, remarks};
use crate::models::in_keychain;
use crate::work::Record;
use crate::{Engine, Error, Result};

const GH_DEADLINE: Duration = Duration::from_secs(20);
const TOKEN_BYTES: std::ops::RangeInclusive<usize> = 20..=1000;
const HOW_TO_SIGN_IN: &str = "Run gh auth login or treadle github login, or paste a token in Settings.";

/// What a thread has to do with GitHub. It is stored as it is serialized.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Links {
    pub issue: Option<u32>,
    pub pull: Option<u32>,
    /// The pull request's, as an address.
    pub repository: Option<String>,
}

impl Record for Links {
    const KEY: &str = "github";
}

pub struct Remotes {
    pub git: Repository,
    /// The remote that is pushed to, and what it stands for.
    pub remote: String,
    pub own: Repo,
    /// Where issues and pull requests are. For a fork, that is the remote called `upstream`.
    pub shared: Repo,
}

impl From<GitHubError> for Error {
    fn from(error: GitHubError) -> Self {
        let failure = |code| Self::new(code, error.to_string());
        match error {
            GitHubError::Token => failure(ErrorCode::WrongKey)
                .hint(format!("{HOW_TO_SIGN_IN} One that is saved wins over that of gh, until treadle github logout.")),
            GitHubError::RateLimited(_) => {
                failure(ErrorCode::RateLimited).hint("Try again then. With a token, the limit is higher.")
            }
            GitHubError::NotFound => {
                failure(ErrorCode::NotFound).hint(format!("A private repository needs a token. {HOW_TO_SIGN_IN}"))
            }
            GitHubError::Unreachable(_) => failure(ErrorCode::Unreachable),
            GitHubError::Refused(_) | GitHubError::Malformed => failure(ErrorCode::GitHub),
        }
    }
}

pub fn address_of(repo: &Repo) -> String {
    format!("{}{}", repo.site, repo.full_name())
}

pub fn author(user: Option<&User>) -> &str {
    user.map_or("ghost", |user| &user.login)
}

pub fn number_in(repo: &Repo, text: &str) -> Result<u32> {
    repo.number_in(text)
        .ok_or_else(|| Error::invalid(format!("That is no number, and no address in {}.", repo.full_name())))
}

pub fn no_token(repo: &Repo) -> Error {
    Error::new(ErrorCode::MissingKey, format!("There is no token for {}.", repo.host())).hint(HOW_TO_SIGN_IN)
}

fn account(repo: &Repo) -> String {
    format!("github at {}", repo.host())
}

impl Engine {
    pub(crate) async fn remotes(&self, workspace: &WorkspaceId) -> Result<Remotes> {
        let none = || {
            Error::new(ErrorCode::GitHub, "This project has no remote on GitHub.").hint("Add one with git remote add.")
        };
        let git =
            Repository::find(&self.processes, &self.site(workspace)?.open()?).await?.ok_or_else(none)?.at_top()?.0;
        let state = git.state().await?;
        let remote = state.push_remote().ok_or_else(none)?.to_owned();
        let own = Repo::of_remote(&git.remote_url(&remote).await?).ok_or_else(none)?;
        let upstream = git.remote_url("upstream").await.ok().and_then(|url| Repo::of_remote(&url));
        let shared = upstream.filter(|it| it.site == own.site).unwrap_or_else(|| own.clone());
        Ok(Remotes { git, remote, own, shared })
    }

    /// It is read each time, so one that has been renewed holds at once.
    pub(crate) async fn github(&self, repo: Repo) -> (GitHub, KeySource) {
        let account = account(&repo);
        // With no keychain, `gh` may still have one.
        let (token, source) = match in_keychain(move || keychain::get(&account)).await.ok().flatten() {
            Some(token) => (Some(token), KeySource::Keychain),
            None => self.token_of_gh(&repo).await.map_or((None, KeySource::None), |it| (Some(it), KeySource::Command)),
        };
        token.iter().for_each(|token| self.masker.learn(token));
        (GitHub { repo, token }, source)
    }

    async fn token_of_gh(&self, repo: &Repo) -> Option<Secret> {
        let (mut gh, variables) = (self.processes.command("gh").await, self.processes.variables().await);
        // It would give these for any host, and a project's remote can name any.
        if variables.get(std::ffi::OsStr::new("GH_HOST")).is_none_or(|host| host != repo.host()) {
            gh.env_remove("GH_ENTERPRISE_TOKEN").env_remove("GITHUB_ENTERPRISE_TOKEN");
            if repo.host() != "github.com" {
                gh.env_remove("GH_TOKEN").env_remove("GITHUB_TOKEN");
            }
        }
        gh.args(["auth", "token", "--hostname", repo.host()]).current_dir("/");
        gh.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null());
        let ended = tokio::time::timeout(GH_DEADLINE, gh.output()).await.ok()?.ok().filter(|it| it.status.success())?;
        accept_token(&String::from_utf8_lossy(&ended.stdout)).ok()
    }

    /// For the host of the project's remote. With no token, it removes the saved one.
    pub async fn set_github_token(&self, project: &ProjectId, token: Option<&str>) -> Result<()> {
        let (account, token) =
            (account(&self.remotes(&project.clone().into()).await?.shared), token.map(accept_token).transpose()?);
        token.iter().for_each(|token| self.masker.learn(token));
        let saved =
            in_keychain(move || token.map_or_else(|| keychain::delete(&account), |it| keychain::set(&account, &it)));
        saved.await.map_err(|error| {
            Error::new(ErrorCode::NoKeychain, format!("The token is not changed: {error}."))
                .hint("Run gh auth login instead.")
        })
    }
}

/// A clipboard can hold anything, such as a password.
fn accept_token(text: &str) -> Result<Secret> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    let is_old_kind = text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_known =
        is_old_kind || ["ghp_", "gho_", "ghu_", "ghs_", "github_pat_"].iter().any(|start| text.starts_with(start));
    match is_plain && is_known && TOKEN_BYTES.contains(&text.len()) {
        true => Ok(Secret::new(text)),
        false => {
            Err(Error::invalid("That does not look like a GitHub token.")
                .hint("Copy the whole token and nothing else."))
        }
    }
}
