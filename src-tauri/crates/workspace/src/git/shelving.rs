//! Saving all that a worktree holds, so that its folder can go.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::disposable::holds_dependencies;
use super::{GitError, Installed, Repository, Work, names};
use crate::platform::path_from_bytes;

impl Repository {
    /// Points the reference at a commit of the files, whose parents are the last commit and one of the index.
    ///
    /// It refuses where that and `set_aside` would not hold everything. `target` has submodules' commits that are safe.
    pub async fn shelve(&self, reference: &str, target: &str, installed: Installed) -> Result<(), GitError> {
        if self.git_folder.join("locked").exists() {
            return Err(GitError::Refused("It is locked with git worktree lock.".into()));
        }
        if self.operation().is_some() {
            return Err(GitError::Refused("A merge, a rebase or the like has stopped halfway in it.".into()));
        }
        if let Some(name) = self.submodule_with_work(target, Some(installed)).await? {
            return Err(GitError::Refused(format!("Its submodule {} has work that is nowhere else.", name.display())));
        }
        let work = self.work().await?;
        let staged = self.stand_in(&self.staged_tree().await?, &[&work.head]).await?;
        self.keep(reference, Some(&self.stand_in(&work.tree, &[&work.head, &staged]).await?)).await
    }

    /// Points the reference at a commit of the index, if a file is staged as neither the work nor its last commit has it.
    pub async fn keep_staged(&self, reference: &str, work: &Work) -> Result<(), GitError> {
        // An index with a conflict in it is no tree.
        if !self.state().await?.conflicts.is_empty() {
            return Ok(());
        }
        let staged = self.staged_tree().await?;
        let (new, replaced) = (self.between(&work.head, &staged).await?, self.between(&work.tree, &staged).await?);
        let replaced: HashSet<_> = replaced.iter().filter(|file| file.mode != 0).map(|file| &file.path).collect();
        if new.iter().any(|file| replaced.contains(&file.path)) {
            self.keep(reference, Some(&self.stand_in(&staged, &[&work.head]).await?)).await?;
        }
        Ok(())
    }

    /// A reference of Treadle's own, which keeps Git from collecting the commit. With none it is deleted.
    pub async fn keep(&self, reference: &str, commit: Option<&str>) -> Result<(), GitError> {
        let words = commit.map_or(["-d", reference], |commit| [reference, commit]);
        self.query(["-c", "core.fsync=all", "update-ref"].iter().chain(&words)).await.map(drop)
    }

    /// The untracked and the ignored files and folders, caches aside.
    pub(super) async fn loose_files(&self, installed: Installed) -> Result<Vec<PathBuf>, GitError> {
        let listed = self.query(["ls-files", "-z", "--others", "--directory"]).await?;
        // Without its last slash, a name stands for a link itself.
        let mut all: Vec<_> = names(&listed).map(|name| name.iter().collect::<PathBuf>()).collect();
        let top = self.folder().to_owned();
        let sift = move || {
            all.retain(|name| !installed.is_disposable(&top.join(name)));
            all
        };
        Ok(tokio::task::spawn_blocking(sift).await.map_err(std::io::Error::other)?)
    }

    /// Whether a folder of dependencies is no longer as the setup left it.
    pub async fn has_altered_dependencies(&self, installed: Installed) -> Result<bool, GitError> {
        Ok(self.loose_files(installed).await?.iter().any(|name| holds_dependencies(&self.folder().join(name))))
    }

    /// Moves every file that a checkout would not bring back byte for byte into `folder`.
    pub async fn set_aside(&self, folder: &Path, installed: Installed) -> Result<(), GitError> {
        let listed = self.query(["ls-files", "-z", "-v", "--cached", "--modified"]).await?;
        // Any other tag is a changed file's, or that of one whose changes Git has been told to overlook.
        let tracked =
            listed.split(|&byte| byte == 0).filter(|entry| !entry.starts_with(b"H")).filter_map(|entry| entry.get(2..));
        let is_file = |name: &PathBuf| self.folder().join(name).symlink_metadata().is_ok_and(|found| !found.is_dir());
        let tracked: Vec<_> = tracked.map(path_from_bytes).filter(is_file).collect();
        // Git lists nothing of a folder that has taken a tracked file's name.
        let replaced = self.query(["ls-files", "-z", "--killed", "--directory"]).await?;
        for name in names(&replaced).chain(self.loose_files(installed).await?).chain(tracked) {
            let name: PathBuf = name.iter().collect();
            let (source, target) = (self.folder().join(&name), folder.join(&name));
            if self.workspace.listed(&name).is_in_place() && source.symlink_metadata().is_ok() {
                target.parent().map(fs::create_dir_all).transpose()?;
                fs::rename(source, target)?;
            }
        }
        Ok(())
    }
}
