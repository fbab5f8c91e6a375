//! The user's repository, through the `git` program, so that their hooks, filters and signing apply.

mod actions;
mod changes;
mod commit;
mod conflict;
mod content;
mod guards;
mod ranges;
mod stakes;
mod state;
mod verbs;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use treadle_exec::{Processes, Variables, search_path_without};

pub use actions::{Bisection, Plan};
pub use changes::{Blob, Change, Changes};
pub use commit::{Committed, Contents};
pub use conflict::{Disputes, Part};
pub use stakes::Stake;
pub use state::{BranchRecord, CommitRecord, State};

use crate::{Workspace, platform};

const QUERY_TIME: Duration = Duration::from_secs(60);
/// Looking inside a nested repository would run Git with that one's settings, which a command may have written.
const NO_DESCENT: &str = "--ignore-submodules=dirty";
/// It takes no optional lock, so it never gets in the way of the user's own Git. A repository's settings could name any
/// program as its monitor, and even refreshing the index has a hook, which may be a file that the agent can edit.
const HARMLESSLY: [&str; 7] = [
    "--no-optional-locks",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "safe.bareRepository=explicit",
    "-c",
    "core.hooksPath=/dev/null",
];
const TRACKED_THOUGH_IGNORED: [&str; 5] = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
/// A checkpoint waits for it.
const LISTING_TIME: Duration = Duration::from_secs(10);
const OUTPUT_BYTES: u64 = 64 * 1024 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("Git could not be started: {0}")]
    Unavailable(std::io::Error),
    #[error("Git failed: {0}")]
    Failed(String),
    /// A sentence on why it cannot be done now.
    #[error("{0}")]
    Refused(String),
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

    /// Those, and the folders of the files that are tracked though a watch would pass over them as ignored.
    pub async fn hidden_folders(&self) -> Vec<PathBuf> {
        let listed = self.query(TRACKED_THOUGH_IGNORED).await.unwrap_or_default();
        let folders: BTreeSet<_> =
            names(&listed).filter_map(|name| Some(self.workspace.root().join(name.parent()?))).collect();
        self.state_folders().into_iter().chain(folders).collect()
    }

    /// The folder under which branches are made, moved and deleted.
    pub fn references_folder(&self) -> PathBuf {
        let common = std::fs::read_to_string(self.git_folder.join("commondir")).unwrap_or_default();
        self.git_folder.join(common.trim()).join("refs")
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
        query(&self.processes, self.workspace.root(), arguments).await
    }
}

/// An empty `.git` folder only keeps a sandbox's commands from making one.
pub(crate) fn is_marker(path: &Path) -> bool {
    path.is_file() || path.join("HEAD").exists()
}

/// The repository's own folder, and the one that it shares with its other worktrees. It starts no process.
pub(crate) fn folders_of(top: &Path) -> [PathBuf; 2] {
    let line = |file: PathBuf| String::from_utf8(crate::files::read(&file, 4096).ok()?).ok();
    let own = line(top.join(".git"))
        .and_then(|text| Some(top.join(text.strip_prefix("gitdir:")?.trim())))
        .unwrap_or(top.join(".git"));
    let common = own.join(line(own.join("commondir")).unwrap_or_default().trim());
    [own, common]
}

/// Under `folder`, as absolute paths. It may block. Where Git cannot answer, nothing counts as tracked.
///
/// A command may have written this repository, so Git is given no way to fetch, and only so much time.
pub(crate) fn tracked_though_ignored(variables: &Variables, workspace: &Path, folder: &Path) -> BTreeSet<PathBuf> {
    let ask = || {
        let (mut git, mut listed) = (std::process::Command::new("git"), tempfile::tempfile()?);
        git.env_clear().envs(variables).env("PATH", search_path_without(variables, |path| path.starts_with(workspace)));
        git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").args(HARMLESSLY).args(TRACKED_THOUGH_IGNORED);
        git.current_dir(folder).stdin(Stdio::null()).stdout(listed.try_clone()?).stderr(Stdio::null());
        let (mut child, began) = (git.spawn()?, Instant::now());
        while child.try_wait()?.is_none() {
            if began.elapsed() > LISTING_TIME {
                child.kill()?;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        let mut bytes = Vec::new();
        listed.rewind()?;
        listed.take(OUTPUT_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    };
    let listed = ask().inspect_err(|error| tracing::debug!(%error, "Git could not be asked what it tracks"));
    names(&listed.unwrap_or_default()).map(|name| folder.join(name)).collect()
}

/// Reads a list that Git has printed with `-z`.
fn names(listed: &[u8]) -> impl Iterator<Item = PathBuf> {
    listed.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(platform::path_from_bytes)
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

async fn git(processes: &Processes, folder: &Path) -> Command {
    let mut git = processes.command("git").await;
    git.args(HARMLESSLY);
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
