//! Running `git` so that a repository's own settings can start nothing, within limits of time and output.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::time::{Duration, Instant};

use tokio::io::AsyncReadExt;
use tokio::process::Command;
use treadle_exec::{Processes, Variables, search_path_without};

use super::GitError;
use crate::platform;

pub(super) const QUERY_TIME: Duration = Duration::from_secs(60);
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
pub(super) const TRACKED_THOUGH_IGNORED: [&str; 5] = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
/// A checkpoint waits for it.
const LISTING_TIME: Duration = Duration::from_secs(10);
pub(super) const OUTPUT_BYTES: u64 = 64 * 1024 * 1024;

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
pub(super) fn names(listed: &[u8]) -> impl Iterator<Item = PathBuf> {
    listed.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(platform::path_from_bytes)
}

pub(super) async fn query<S: AsRef<OsStr>>(
    processes: &Processes,
    folder: &Path,
    arguments: impl IntoIterator<Item = S>,
) -> Result<Vec<u8>, GitError> {
    let mut git = git(processes, folder).await;
    git.args(arguments);
    output(git).await
}

pub(super) async fn git(processes: &Processes, folder: &Path) -> Command {
    let mut git = processes.command("git").await;
    git.args(HARMLESSLY);
    git.env("PATH", search_path_without(&processes.variables().await, |path| path.starts_with(folder)));
    git.current_dir(folder).env("LC_ALL", "C").stdout(Stdio::piped()).stderr(Stdio::piped());
    git
}

pub(super) async fn output(git: Command) -> Result<Vec<u8>, GitError> {
    finish(git, QUERY_TIME).await.and_then(if_succeeded)
}

pub(super) fn if_succeeded(ended: Output) -> Result<Vec<u8>, GitError> {
    match ended.status.success() {
        true => Ok(ended.stdout),
        false => Err(GitError::Failed(String::from_utf8_lossy(&ended.stderr).trim().into())),
    }
}

pub(super) async fn finish(mut git: Command, patience: Duration) -> Result<Output, GitError> {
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
