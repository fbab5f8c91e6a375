//! Committing chosen files.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::NamedTempFile;
use tokio_util::sync::CancellationToken;
use treadle_exec::{End, Invocation};

use super::{Change, ChangeKind, GitError, Repository};

/// Hooks may run a whole test suite.
const COMMIT_TIME: Duration = Duration::from_secs(30 * 60);

#[derive(Debug, PartialEq)]
pub struct Committed {
    /// None if nothing was committed.
    pub short_hash: Option<String>,
    /// What Git and the hooks printed.
    pub output: String,
}

impl Repository {
    /// Commits these files as they are on disk. Whatever else is staged stays staged and uncommitted.
    pub async fn commit(
        &self,
        files: &[&Change],
        message: &str,
        cancel: &CancellationToken,
    ) -> Result<Committed, GitError> {
        if files.iter().any(|file| file.kind == ChangeKind::Conflicted) {
            let output =
                "Some files have unresolved conflicts. Resolve them and mark them with `git add` first.".into();
            return Ok(Committed { short_hash: None, output });
        }
        let before = self.head().await?;
        let message = file_holding(message.as_bytes())?;
        let all = path_list(files.iter().flat_map(|file| file.renamed_from.iter().chain([&file.path])))?;
        // Git commits only files that it knows of.
        let untracked: Vec<_> = files.iter().filter(|file| file.is_untracked).map(|file| &file.path).collect();
        let new = if untracked.is_empty() { None } else { Some(path_list(untracked.into_iter())?) };
        if let Some(new) = &new {
            self.query(with_paths(&["add", "--intent-to-add"], new)).await?;
        }
        let mut argv = with_paths(&["git", "commit", "--only", "--cleanup=whitespace"], &all);
        argv.extend(["--file".into(), message.path().into()]);
        let invocation = Invocation { argv, folder: self.workspace.root(), deadline: COMMIT_TIME };
        let finished = self.processes.run(invocation, cancel, |_| {}).await?;
        if let Some(leftovers) = finished.leftovers {
            leftovers.release().await;
        }
        // Only a new commit counts: Git may have been stopped in a hook that runs after committing.
        let short_hash = self.head().await?.filter(|after| Some(after) != before.as_ref());
        let short_hash = short_hash.filter(|_| !matches!(finished.end, End::Exited(1..)));
        if let (None, Some(new)) = (&short_hash, &new) {
            self.query(with_paths(&["rm", "--cached", "--quiet", "--force", "--ignore-unmatch"], new)).await?;
        }
        let note = match finished.end {
            End::TimedOut => "\nGit was ended after 30 minutes.",
            End::Stopped => "\nGit was stopped.",
            _ => "",
        };
        Ok(Committed { short_hash, output: (finished.output.text() + note).trim().into() })
    }

    async fn head(&self) -> Result<Option<String>, GitError> {
        match self.query(["rev-parse", "--verify", "--quiet", "--short", "HEAD"]).await {
            Err(GitError::Failed(message)) if message.is_empty() => Ok(None),
            output => Ok(Some(String::from_utf8_lossy(&output?).trim().into())),
        }
    }
}

fn with_paths(arguments: &[&str], list: &NamedTempFile) -> Vec<OsString> {
    let arguments = arguments.iter().chain(&["--pathspec-file-nul", "--pathspec-from-file"]);
    arguments.map(OsString::from).chain([list.path().into()]).collect()
}

/// Each path is marked literal by itself. The global switch would reach the hooks and break their globs.
fn path_list<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> std::io::Result<NamedTempFile> {
    file_holding(
        &paths
            .flat_map(|path| [b":(literal)", path.as_os_str().as_encoded_bytes(), b"\0"].concat())
            .collect::<Vec<_>>(),
    )
}

fn file_holding(bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    file.write_all(bytes)?;
    Ok(file)
}
