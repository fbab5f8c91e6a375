//! The user's repository, through the `git` program, so that their hooks, filters and signing apply.

mod actions;
mod changes;
mod commit;
mod conflict;
mod content;
mod disposable;
mod guards;
mod landing;
mod layout;
mod outgoing;
mod program;
mod ranges;
mod shelving;
mod stakes;
mod state;
mod trees;
mod verbs;
mod worktrees;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::process::Command;
use treadle_exec::Processes;

pub use actions::{Bisection, Plan};
pub use changes::{Blob, Change, Changes};
pub use commit::{Committed, Contents};
pub use conflict::{Disputes, Part};
pub use disposable::Installed;
pub(crate) use layout::is_marker;
pub use layout::{folders_of, head_of};
pub use outgoing::Outgoing;
pub(crate) use program::tracked_though_ignored;
use program::{OUTPUT_BYTES, QUERY_TIME, TRACKED_THOUGH_IGNORED, finish, git, if_succeeded, names, output, query};
pub use stakes::Stake;
pub use state::{BranchRecord, CommitRecord, State};
pub use trees::{Merged, Work};

use crate::{Workspace, platform};

/// For writing a whole tree, which may wait on LFS.
const CHECKOUT_TIME: Duration = Duration::from_secs(30 * 60);
/// Looking inside a nested repository would run Git with that one's settings, which a command may have written.
const NO_DESCENT: &str = "--ignore-submodules=dirty";

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("Git could not be started: {0}")]
    Unavailable(std::io::Error),
    #[error("Git failed: {0}")]
    Failed(String),
    /// A sentence on why it cannot be done now.
    #[error("{0}")]
    Refused(String),
    #[error("Uncommitted changes in the checkout are in the way: {0}.")]
    Dirty(String),
    #[error("Git took more than {} seconds.", .0.as_secs())]
    TimedOut(Duration),
    #[error("Git printed more than {} MiB.", OUTPUT_BYTES >> 20)]
    TooMuch,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Diff(#[from] crate::diff::DiffError),
}

/// The repository that holds a workspace, which may be a folder deep inside it.
#[derive(Debug, Clone)]
pub struct Repository {
    processes: Processes,
    workspace: Workspace,
    git_folder: PathBuf,
    /// The workspace's place in the repository.
    prefix: PathBuf,
    /// Where new objects go, in place of the repository's own folder.
    objects: Option<PathBuf>,
}

impl Repository {
    /// None if the workspace is in no repository.
    pub async fn find(processes: &Processes, workspace: &Workspace) -> Result<Option<Self>, GitError> {
        if Self::marker(workspace).is_none() {
            return Ok(None);
        }
        let arguments = ["rev-parse", "--absolute-git-dir", "--show-prefix"];
        let output = match query(processes, workspace.root(), arguments).await {
            Err(GitError::Failed(message)) if message.contains("not a git repository") => return Ok(None),
            output => output?,
        };
        let mut lines = output.split(|&byte| byte == b'\n').map(platform::path_from_bytes);
        let (git_folder, prefix) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        Ok(Some(Self { processes: processes.clone(), workspace: workspace.clone(), git_folder, prefix, objects: None }))
    }

    /// The `.git` folder or file at or above the workspace. It starts no process.
    pub fn marker(workspace: &Workspace) -> Option<PathBuf> {
        workspace.root().ancestors().map(|folder| folder.join(".git")).find(|marker| is_marker(marker))
    }

    pub fn exists(&self) -> bool {
        self.git_folder.join("HEAD").exists()
    }

    /// The folders where staging, committing or switching branch leaves a trace.
    pub fn state_folders(&self) -> Vec<PathBuf> {
        ["", "logs", "reftable"].map(|name| self.git_folder.join(name)).into()
    }

    /// Those, and the folders of the files that are tracked though a watch would pass over them as ignored.
    pub async fn hidden_folders(&self) -> Vec<PathBuf> {
        let listed = self.query(TRACKED_THOUGH_IGNORED).await.unwrap_or_default();
        let folders: BTreeSet<_> =
            names(&listed).filter_map(|name| Some(self.workspace.root().join(name.parent()?))).collect();
        self.state_folders().into_iter().chain(folders).collect()
    }

    /// The folder under which branches are made, moved and deleted.
    pub fn references_folder(&self) -> PathBuf {
        self.common_folder().join("refs")
    }

    /// The folder that all of the repository's worktrees share.
    pub fn common_folder(&self) -> PathBuf {
        let common = std::fs::read_to_string(self.git_folder.join("commondir")).unwrap_or_default();
        self.git_folder.join(common.trim())
    }

    pub fn folder(&self) -> &Path {
        self.workspace.root()
    }

    /// The same repository seen from its top, and the workspace's place in it.
    pub fn at_top(&self) -> Result<(Self, PathBuf), GitError> {
        let top = self.folder().ancestors().nth(self.prefix.iter().count()).unwrap_or(self.folder());
        let top = Self { workspace: Workspace::open(top)?, prefix: PathBuf::new(), ..self.clone() };
        Ok((top, self.prefix.iter().collect()))
    }

    /// Another worktree, or a submodule, by its top.
    pub async fn beside(&self, top: &Path) -> Result<Self, GitError> {
        let found = Self::find(&self.processes, &Workspace::open(top)?).await?;
        let found = found.filter(|found| found.prefix.as_os_str().is_empty());
        let found = found.ok_or_else(|| GitError::Refused("Git no longer knows the worktree.".into()))?;
        Ok(Self { objects: self.objects.clone(), ..found })
    }

    async fn command(&self) -> Command {
        let mut git = git(&self.processes, self.workspace.root()).await;
        git.envs(self.objects.iter().map(|folder| ("GIT_OBJECT_DIRECTORY", folder)));
        git
    }

    /// Its output as one trimmed text.
    async fn line<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.query(arguments).await?).trim().into())
    }

    /// As `line`, for a quiet query that fails where there is no answer.
    async fn answer<const N: usize>(&self, arguments: [&str; N]) -> Result<Option<String>, GitError> {
        match self.line(arguments).await {
            Err(GitError::Failed(message)) if message.is_empty() => Ok(None),
            line => line.map(Some),
        }
    }

    /// The commit's full id. None if the name stands for none.
    pub async fn commit_named(&self, name: &str) -> Result<Option<String>, GitError> {
        self.answer(["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")]).await
    }

    async fn query<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<Vec<u8>, GitError> {
        let mut git = self.command().await;
        git.args(arguments);
        output(git).await
    }
}
