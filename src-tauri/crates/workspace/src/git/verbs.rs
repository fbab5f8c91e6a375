//! What an agent may do to the repository. None of it runs a hook.

use std::path::{Path, PathBuf};

use treadle_exec::Processes;

use super::commit::index_entries;
use super::{GitError, Repository};
use crate::Workspace;

impl Repository {
    pub async fn init(processes: &Processes, workspace: &Workspace) -> Result<(), GitError> {
        super::query(processes, workspace.root(), ["init", "--quiet"]).await.map(drop)
    }

    /// Stages the changed and new files under `paths`, and returns those staged and those left out.
    ///
    /// A nested repository is always left out, as Git would then run with its settings.
    pub async fn stage_under(
        &self,
        paths: &[PathBuf],
        skips: impl Fn(&Path) -> bool,
    ) -> Result<[Vec<PathBuf>; 2], GitError> {
        let listing = ["--literal-pathspecs", "ls-files", "-z", "--modified", "--others", "--exclude-standard", "--"];
        let listed = self.query(listing.iter().map(Path::new).chain(paths.iter().map(PathBuf::as_path))).await?;
        let mut names: Vec<_> = super::names(&listed).collect();
        names.dedup();
        let (left_out, staged): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| {
            let path = self.workspace.root().join(name);
            skips(&path) || path.join(".git").exists()
        });
        self.stage_files(&staged).await?;
        Ok([staged, left_out])
    }

    pub async fn has_staged(&self) -> Result<bool, GitError> {
        Ok(!self.query(["diff", "--cached", "--name-only", "--no-ext-diff"]).await?.is_empty())
    }

    pub async fn staged_tree(&self) -> Result<String, GitError> {
        self.line(["write-tree"]).await
    }

    /// Stages what a hook has changed in a copy of the index. Only `before` is trusted, and no submodule is added.
    pub async fn adopt_staged(&self, before: &str, after: &str, pack: &[u8]) -> Result<(), GitError> {
        if !after.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(GitError::Failed("a hook left no tree".into()));
        }
        self.on_index(None, &["unpack-objects", "-q", "--strict"], pack).await?;
        let raw = self.query(["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules", before, after]).await?;
        self.on_index(None, &["update-index", "-z", "--index-info"], &index_entries(&raw)).await
    }

    /// Commits what is staged, and returns Git's summary of it.
    pub async fn commit_staged(&self, message: &[u8]) -> Result<String, GitError> {
        let commit = ["-c", "diff.ignoreSubmodules=dirty", "commit", "--cleanup=whitespace", "--file=-"];
        Ok(String::from_utf8_lossy(&self.fed(None, &commit, message).await?).into())
    }

    /// Makes a branch at the current commit and moves to it. No file changes.
    pub async fn start_branch(&self, name: &str) -> Result<(), GitError> {
        self.query(["switch", "--quiet", "--no-track", &format!("--create={name}")]).await.map(drop)
    }
}
