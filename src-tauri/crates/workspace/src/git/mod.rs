//! The user's repository, through the `git` program, so that their hooks, filters and signing apply.

mod actions;
mod changes;
mod commit;
mod conflict;
mod content;
mod disposable;
mod guards;
mod landing;
mod outgoing;
mod ranges;
mod shelving;
mod stakes;
mod state;
mod trees;
mod verbs;
mod worktrees;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::time::{Duration, Instant};

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use treadle_exec::{Processes, Variables, search_path_without};

pub use actions::{Bisection, Plan};
pub use changes::{Blob, Change, Changes};
pub use commit::{Committed, Contents};
pub use conflict::{Disputes, Part};
pub use disposable::Installed;
pub use outgoing::Outgoing;
pub use stakes::Stake;
pub use state::{BranchRecord, CommitRecord, State};
pub use trees::{Merged, Work};

use crate::{Workspace, platform};

const QUERY_TIME: Duration = Duration::from_secs(60);
/// For writing a whole tree, which may wait on LFS.
const CHECKOUT_TIME: Duration = Duration::from_secs(30 * 60);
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

/// An empty `.git` folder only keeps a sandbox's commands from making one.
pub(crate) fn is_marker(path: &Path) -> bool {
    path.is_file() || path.join("HEAD").exists()
}

/// The repository's own folder, and the one that it shares with its other worktrees. It starts no process.
pub fn folders_of(top: &Path) -> [PathBuf; 2] {
    let line = |file: PathBuf| String::from_utf8(crate::files::read(&file, 4096).ok()?).ok();
    let own = line(top.join(".git"))
        .and_then(|text| Some(top.join(text.strip_prefix("gitdir:")?.trim())))
        .unwrap_or(top.join(".git"));
    let common = own.join(line(own.join("commondir")).unwrap_or_default().trim());
    [own, common]
}

/// The commit that is checked out. It starts no process, and gives none where Git keeps its references in a table.
pub fn head_of(workspace: &Path) -> Option<String> {
    let [own, common] = folders_of(workspace.ancestors().find(|folder| is_marker(&folder.join(".git")))?);
    let text = |file: PathBuf| String::from_utf8(crate::files::read(&file, OUTPUT_BYTES).ok()?).ok();
    let head = text(own.join("HEAD"))?;
    let id = match head.trim().strip_prefix("ref: ") {
        None => head,
        Some(name) => text(common.join(name)).or_else(|| {
            let packed = text(common.join("packed-refs"))?;
            packed.lines().find_map(|line| Some(line.strip_suffix(name)?.strip_suffix(' ')?.into()))
        })?,
    };
    Some(id.trim().to_owned()).filter(|id| id.len() >= 40 && id.bytes().all(|digit| digit.is_ascii_hexdigit()))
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
        treadle_exec::programs::hide_console(&mut git);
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

async fn output(git: Command) -> Result<Vec<u8>, GitError> {
    finish(git, QUERY_TIME).await.and_then(if_succeeded)
}

fn if_succeeded(ended: Output) -> Result<Vec<u8>, GitError> {
    match ended.status.success() {
        true => Ok(ended.stdout),
        false => Err(GitError::Failed(String::from_utf8_lossy(&ended.stderr).trim().into())),
    }
}

async fn finish(mut git: Command, patience: Duration) -> Result<Output, GitError> {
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
    let (stdout, rest) = tokio::time::timeout(patience, both).await.map_err(|_| GitError::TimedOut(patience))??;
    Ok(Output { stdout, ..rest })
}
