//! The user's repository, through the `git` program, so that their hooks, filters and signing apply.

mod changes;
mod commit;
mod file_diff;
mod stakes;
mod verbs;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use treadle_exec::{Processes, search_path_without};

pub use changes::{Change, ChangeKind, Changes};
pub use commit::Committed;
pub use file_diff::FileDiff;
pub use stakes::Stake;

use crate::{Workspace, platform};

const QUERY_TIME: Duration = Duration::from_secs(60);
/// Looking inside a nested repository would run Git with that one's settings, which a command may have written.
const NO_DESCENT: &str = "--ignore-submodules=dirty";
const OUTPUT_BYTES: u64 = 64 * 1024 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("Git could not be started: {0}")]
    Unavailable(std::io::Error),
    #[error("Git failed: {0}")]
    Failed(String),
    #[error("Git took more than {} seconds.", QUERY_TIME.as_secs())]
    TimedOut,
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
        Ok(Some(Self { processes: processes.clone(), workspace: workspace.clone(), git_folder, prefix }))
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

    async fn query<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<Vec<u8>, GitError> {
        query(&self.processes, self.workspace.root(), arguments).await
    }
}

/// An empty `.git` folder only keeps a sandbox's commands from making one.
pub(crate) fn is_marker(path: &Path) -> bool {
    path.is_file() || path.join("HEAD").exists()
}

async fn query<S: AsRef<OsStr>>(
    processes: &Processes,
    folder: &Path,
    arguments: impl IntoIterator<Item = S>,
) -> Result<Vec<u8>, GitError> {
    let mut git = git(processes, folder).await;
    git.args(arguments);
    output(git).await
}

/// It takes no optional lock, so it never gets in the way of the user's own Git.
async fn git(processes: &Processes, folder: &Path) -> Command {
    let mut git = processes.command("git").await;
    // A repository's own settings could name any program as its monitor, and merely looking must run none.
    git.args(["--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit"]);
    // Even refreshing the index has a hook, and hooks may be files that the agent can edit.
    git.args(["-c", "core.hooksPath=/dev/null"]);
    git.env("PATH", search_path_without(&processes.variables().await, |path| path.starts_with(folder)));
    git.current_dir(folder).env("LC_ALL", "C").stdout(Stdio::piped()).stderr(Stdio::piped());
    git
}

async fn output(mut git: Command) -> Result<Vec<u8>, GitError> {
    let mut child = git.spawn().map_err(GitError::Unavailable)?;
    let stdout = child.stdout.take();
    let read = async {
        let mut bytes = Vec::new();
        if let Some(stdout) = stdout {
            stdout.take(OUTPUT_BYTES).read_to_end(&mut bytes).await?;
        }
        if bytes.len() as u64 == OUTPUT_BYTES { Err(GitError::TooMuch) } else { Ok(bytes) }
    };
    let both = async { tokio::try_join!(read, async { Ok(child.wait_with_output().await?) }) };
    let (bytes, rest) = tokio::time::timeout(QUERY_TIME, both).await.map_err(|_| GitError::TimedOut)??;
    if rest.status.success() {
        Ok(bytes)
    } else {
        Err(GitError::Failed(String::from_utf8_lossy(&rest.stderr).trim().into()))
    }
}
