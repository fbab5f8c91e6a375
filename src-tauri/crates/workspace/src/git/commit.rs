//! Committing chosen files.

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use treadle_exec::{End, Invocation};

use super::{Change, ChangeKind, GitError, Repository};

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

impl Repository {
    /// Commits these files as they are on disk. Whatever else is staged stays staged and uncommitted.
    ///
    /// The commit is put together in an index of its own, so a refused one leaves the user's as it was.
    pub async fn commit(
        &self,
        files: &[&Change],
        message: &str,
        cancel: &CancellationToken,
    ) -> Result<Committed, GitError> {
        let is_concluding = OPERATIONS.iter().any(|name| self.git_folder.join(name).exists());
        if let Some(objection) = self.objection(files, is_concluding).await? {
            return Ok(Committed { short_hash: None, output: objection.into() });
        }
        let before = self.head().await?;
        let scratch = tempfile::tempdir()?;
        let (index, message_file) = (scratch.path().join("index"), scratch.path().join("message"));
        std::fs::write(&message_file, message)?;
        self.copy_index(&index)?;
        if !is_concluding {
            let start: &[_] =
                if before.is_some() { &["read-tree", "--reset", "HEAD"] } else { &["read-tree", "--empty"] };
            self.on_index(Some(&index), start, &[]).await?;
        }
        self.stage(&index, files).await?;

        let mut variable = OsString::from("GIT_INDEX_FILE=");
        variable.push(&index);
        let git = ["git", "commit", "--cleanup=whitespace", "--file"].map(OsString::from);
        let argv = ["env".into(), variable].into_iter().chain(git).chain([message_file.into()]).collect();
        let invocation = Invocation::new(argv, self.workspace.root(), COMMIT_TIME);
        let finished = self.processes.run(invocation, cancel, |_| {}).await?;
        if let Some(leftovers) = finished.leftovers {
            leftovers.release().await;
        }

        // Only a new commit counts: Git may have been stopped in a hook that runs after committing.
        let short_hash = self.head().await?.filter(|after| Some(after) != before.as_ref());
        let short_hash = short_hash.filter(|_| !matches!(finished.end, End::Exited(1..)));
        let mut output = finished.output.text()
            + match finished.end {
                End::TimedOut => "\nGit was ended after 30 minutes.",
                End::Stopped => "\nGit was stopped.",
                _ => "",
            };
        if short_hash.is_some()
            && let Err(error) = self.bring_index_up_to_date().await
        {
            output += &format!("\nThe commit was made, but the index is behind it. Run `git reset`. {error}");
        }
        Ok(Committed { short_hash, output: output.trim().into() })
    }

    async fn objection(&self, files: &[&Change], is_concluding: bool) -> Result<Option<&'static str>, GitError> {
        let is_left_out = |change: &Change| change.is_staged && files.iter().all(|file| file.path != change.path);
        Ok(if files.iter().any(|file| file.kind == ChangeKind::Conflicted) {
            Some("Some files have unresolved conflicts. Resolve them and mark them with `git add` first.")
        } else if is_concluding && self.changes().await?.files.iter().any(is_left_out) {
            Some("This commit concludes a merge, a cherry-pick or a revert, so it needs every staged file.")
        } else {
            None
        })
    }

    /// The copy keeps what Git knows of unchanged files, and which ones a sparse checkout leaves out.
    fn copy_index(&self, copy: &Path) -> std::io::Result<()> {
        let original = self.git_folder.join("index");
        if original.exists() {
            std::fs::copy(&original, copy)?;
            // Git distrusts the entries that are no older than the index.
            std::fs::File::open(copy)?.set_modified(original.metadata()?.modified()?)?;
        }
        Ok(())
    }

    async fn stage(&self, index: &Path, files: &[&Change]) -> Result<(), GitError> {
        let (deleted, present): (Vec<&Change>, Vec<_>) =
            files.iter().partition(|file| file.kind == ChangeKind::Deleted);
        let gone = deleted.iter().map(|file| &file.path).chain(files.iter().flat_map(|file| &file.renamed_from));
        self.on_index(Some(index), &["update-index", "--force-remove", "-z", "--stdin"], &path_list(gone)).await?;
        // Without `--replace`, a folder cannot take the place of a file whose deletion was not chosen.
        let present = path_list(present.iter().map(|file| &file.path));
        self.on_index(Some(index), &["update-index", "--add", "-z", "--stdin"], &present).await
    }

    /// Gives the user's index what the new commit changed, a hook's changes included, and nothing else.
    async fn bring_index_up_to_date(&self) -> Result<(), GitError> {
        let arguments = ["log", "-1", "--first-parent", "-m", "--root", "--raw", "-z", "--format=", "--no-abbrev"];
        let plainly = ["--no-renames", "--no-relative", "--no-show-signature", "--ignore-submodules=none"];
        let raw = self.query(arguments.iter().chain(&plainly)).await?;
        self.on_index(None, &["update-index", "-z", "--index-info"], &index_entries(&raw)).await?;
        self.on_index(None, &["update-index", "-q", "--unmerged", "--refresh"], &[]).await
    }

    pub(super) async fn on_index(
        &self,
        index: Option<&Path>,
        arguments: &[&str],
        input: &[u8],
    ) -> Result<(), GitError> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        let mut git = super::git(&self.processes, self.workspace.root()).await;
        git.args(arguments).envs(index.map(|index| ("GIT_INDEX_FILE", index))).stdin(file);
        super::output(git).await.map(drop)
    }

    async fn head(&self) -> Result<Option<String>, GitError> {
        match self.query(["rev-parse", "--verify", "--quiet", "--short", "HEAD"]).await {
            Err(GitError::Failed(message)) if message.is_empty() => Ok(None),
            output => Ok(Some(String::from_utf8_lossy(&output?).trim().into())),
        }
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
