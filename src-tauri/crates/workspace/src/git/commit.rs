//! Committing for the user.

use std::ffi::{OsStr, OsString};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use treadle_api::FileChange;
use treadle_exec::{End, Invocation, search_path_without};

use super::{Change, GitError, Repository};

/// Hooks may run a whole test suite.
const COMMIT_TIME: Duration = Duration::from_secs(30 * 60);
/// While one of these exists, the next commit concludes that operation.
const OPERATIONS: [&str; 3] = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

#[derive(Debug, PartialEq)]
pub struct Committed {
    /// None if nothing was committed.
    pub short_hash: Option<String>,
    /// What Git and the hooks printed.
    pub output: String,
}

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// As they are on disk. Whatever else is staged stays staged and uncommitted.
    Files(&'a [&'a Change]),
    Staged,
}

impl Repository {
    /// With `amends`, the commit takes the place of the last one.
    ///
    /// It is put together in an index of its own, so a refused one leaves the user's as it was.
    pub async fn commit(
        &self,
        contents: Contents<'_>,
        message: &str,
        amends: bool,
        cancel: &CancellationToken,
    ) -> Result<Committed, GitError> {
        self.refuse_embedded_repositories().await?;
        let is_concluding = OPERATIONS.iter().any(|name| self.git_folder.join(name).exists());
        let before = self.commit_named("HEAD").await?;
        let scratch = tempfile::tempdir()?;
        let (index, message_file) = (scratch.path().join("index"), scratch.path().join("message"));
        std::fs::write(&message_file, message)?;
        self.copy_index(&index)?;
        if let Contents::Files(files) = contents {
            files.iter().filter(|file| file.is_repository).try_for_each(|file| self.refuse_embedded(&file.path))?;
            if let Some(objection) = self.objection(files, is_concluding).await? {
                return Ok(Committed { short_hash: None, output: objection.into() });
            }
            if !is_concluding {
                let start: &[_] =
                    if before.is_some() { &["read-tree", "--reset", "HEAD"] } else { &["read-tree", "--empty"] };
                self.on_index(Some(&index), start, &[]).await?;
            }
            self.stage(&index, files).await?;
        }

        let variable = OsString::from_iter(["GIT_INDEX_FILE=".as_ref(), index.as_os_str()]);
        let git =
            ["git", "commit"].into_iter().chain(amends.then_some("--amend")).chain(["--cleanup=whitespace", "--file"]);
        let argv = [variable].into_iter().chain(git.map(OsString::from)).chain([message_file.into()]).collect();
        let (end, mut output) = self.run_as_user(argv, cancel).await?;

        // Only a new commit counts: Git may have been stopped in a hook that runs after committing.
        let after =
            self.commit_named("HEAD").await?.filter(|after| Some(after) != before.as_ref() || end == End::Exited(0));
        let Some(after) = after.filter(|_| !matches!(end, End::Exited(1..))) else {
            return Ok(Committed { short_hash: None, output });
        };
        if let Err(error) = self.bring_index_up_to_date(before, &after).await {
            output += &format!("\nThe commit was made, but the index is behind it. Run `git reset`. {error}");
        }
        Ok(Committed { short_hash: Some(self.line(["rev-parse", "--short", &after]).await?), output })
    }

    /// With the user's hooks, signing and credential helpers, and with no program from inside the workspace on the `PATH`.
    /// `argv` may start with variables. It gives all that was printed.
    pub(super) async fn run_as_user(
        &self,
        argv: Vec<OsString>,
        cancel: &CancellationToken,
    ) -> Result<(End, String), GitError> {
        let path =
            search_path_without(&self.processes.variables().await, |path| path.starts_with(self.workspace.root()));
        let argv =
            ["/usr/bin/env".into(), OsString::from_iter(["PATH=".into(), path])].into_iter().chain(argv).collect();
        let finished =
            self.processes.run(Invocation::new(argv, self.workspace.root(), COMMIT_TIME), cancel, |_| {}).await?;
        if let Some(leftovers) = finished.leftovers {
            leftovers.release().await;
        }
        let remark = match finished.end {
            End::TimedOut => "\nGit was ended after 30 minutes.",
            End::Stopped => "\nGit was stopped.",
            _ => "",
        };
        Ok((finished.end, (finished.output.text() + remark).trim().into()))
    }

    async fn objection(&self, files: &[&Change], is_concluding: bool) -> Result<Option<&'static str>, GitError> {
        let is_left_out =
            |change: &Change| change.staged.is_some() && files.iter().all(|file| file.path != change.path);
        Ok(if files.iter().any(|file| file.kind == FileChange::Conflicted) {
            Some("Some files have unresolved conflicts. Resolve them in the Git tab first.")
        } else if is_concluding && self.changes().await?.files.iter().any(is_left_out) {
            Some("This commit concludes a merge, a cherry-pick or a revert, so it needs every staged file.")
        } else {
            None
        })
    }

    /// The copy keeps what Git knows of unchanged files, and which ones a sparse checkout leaves out.
    pub(super) fn copy_index(&self, copy: &Path) -> std::io::Result<()> {
        let original = self.git_folder.join("index");
        if original.exists() {
            std::fs::copy(&original, copy)?;
            // Git distrusts the entries that are no older than the index.
            crate::platform::open_own(copy)?.set_modified(original.metadata()?.modified()?)?;
        }
        Ok(())
    }

    async fn stage(&self, index: &Path, files: &[&Change]) -> Result<(), GitError> {
        let (deleted, present): (Vec<&Change>, Vec<_>) =
            files.iter().partition(|file| file.kind == FileChange::Deleted);
        let gone = deleted.iter().map(|file| &file.path).chain(files.iter().flat_map(|file| &file.renamed_from));
        self.on_index(Some(index), &["update-index", "--force-remove", "-z", "--stdin"], &path_list(gone)).await?;
        // Without `--replace`, a folder cannot take the place of a file whose deletion was not chosen.
        let present = path_list(present.iter().map(|file| &file.path));
        self.on_index(Some(index), &["update-index", "--add", "-z", "--stdin"], &present).await
    }

    /// Gives the user's index what the new commit changed, a hook's changes included, and nothing else.
    async fn bring_index_up_to_date(&self, before: Option<String>, after: &str) -> Result<(), GitError> {
        let before = before.unwrap_or(self.empty_tree().await?);
        let raw =
            self.query(["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", &before, after]).await?;
        self.on_index(None, &["update-index", "-z", "--index-info"], &index_entries(&raw)).await?;
        self.on_index(None, &["update-index", "-q", "--unmerged", "--refresh"], &[]).await
    }

    pub(super) async fn on_index(
        &self,
        index: Option<&Path>,
        arguments: &[&str],
        input: &[u8],
    ) -> Result<(), GitError> {
        self.fed(index, arguments, input).await.map(drop)
    }

    pub(super) async fn fed(
        &self,
        index: Option<&Path>,
        arguments: &[impl AsRef<OsStr>],
        input: &[u8],
    ) -> Result<Vec<u8>, GitError> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        let mut git = self.command().await;
        git.args(arguments).envs(index.map(|index| ("GIT_INDEX_FILE", index))).stdin(file);
        super::output(git).await
    }
}

/// The new side of a raw diff, as `update-index --index-info` takes it.
pub(super) fn index_entries(raw: &[u8]) -> Vec<u8> {
    let records: Vec<_> = raw.split(|&byte| byte == 0).collect();
    let entry = |record: &[&[u8]]| match record[0].split(|&byte| byte == b' ').collect::<Vec<_>>()[..] {
        [_, mode, _, id, _] => [mode, b" ", id, b"\t", record[1], b"\0"].concat(),
        _ => Vec::new(),
    };
    records.chunks_exact(2).flat_map(entry).collect()
}

pub(super) fn path_list<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Vec<u8> {
    paths.flat_map(|path| [path.as_os_str().as_encoded_bytes(), b"\0"].concat()).collect()
}
