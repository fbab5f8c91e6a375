//! What Git would do without a word, and must not.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{GitError, Repository, folders_of, is_marker, names};
use crate::platform::path_from_bytes;

impl Repository {
    /// Git looks into each repository that the index names, and runs what that one's settings and hooks say.
    pub(super) async fn refuse_embedded_repositories(&self) -> Result<(), GitError> {
        self.submodules().await?.iter().try_for_each(|name| self.refuse_embedded(name))
    }

    /// The repositories that the index names.
    pub(super) async fn submodules(&self) -> Result<Vec<PathBuf>, GitError> {
        let listed = self.query(["ls-files", "--stage", "-z"]).await?;
        let entries = listed.split(|&byte| byte == 0).filter(|entry| entry.starts_with(b"160000"));
        Ok(entries.filter_map(|entry| entry.splitn(2, |&byte| byte == b'\t').nth(1)).map(path_from_bytes).collect())
    }

    /// A real submodule's settings are inside this repository's own folder, which no sandboxed command can write.
    pub(super) fn refuse_embedded(&self, name: &Path) -> Result<(), GitError> {
        let (top, safe) = (self.workspace.root().join(name), self.common_folder().canonicalize()?);
        let is_safe = |folder: &PathBuf| folder.canonicalize().is_ok_and(|real| real.starts_with(&safe));
        if !is_marker(&top.join(".git")) || folders_of(&top).iter().all(is_safe) {
            return Ok(());
        }
        Err(GitError::Refused(format!(
            "{} has a Git folder of its own, whose settings an agent may have written and Git would obey. If it is yours, \
            make it a submodule and run `git submodule absorbgitdirs`.",
            name.display()
        )))
    }

    /// Git replaces an ignored file with a commit's file of that name, and no checkpoint has ignored files.
    pub(super) async fn refuse_replacing_ignored(&self, commits: &[&str]) -> Result<(), GitError> {
        let log = ["log", "--format=", "--name-only", "-z", "-m", "--no-renames", "--relative", "--no-show-signature"];
        let listed = self.query(log.iter().chain(commits).chain(&["--"])).await?;
        let mut touched: BTreeSet<_> = names(&listed).collect();
        touched.retain(|name| self.workspace.root().join(name).symlink_metadata().is_ok_and(|found| !found.is_dir()));
        match self.ignored(touched.iter()).await?.first() {
            Some(name) => Err(GitError::Refused(format!(
                "Git would replace {}, which is ignored now. Move it aside first.",
                name.display()
            ))),
            None => Ok(()),
        }
    }
}
