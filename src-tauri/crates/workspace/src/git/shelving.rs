//! Saving all that a worktree holds, so that its folder can go.

use std::fs;
use std::path::{Path, PathBuf};

use super::{GitError, Repository, names};
use crate::platform::path_from_bytes;

/// Installers and compilers make these again.
const CACHES: [&str; 2] = ["node_modules", "__pycache__"];
/// All that is at the top of a Python environment which holds nothing else.
const ENVIRONMENT: [&str; 10] =
    [".gitignore", ".lock", "CACHEDIR.TAG", "bin", "etc", "include", "lib", "lib64", "pyvenv.cfg", "share"];

fn is_cache(path: &Path) -> bool {
    let is_tagged = || {
        fs::read(path.join("CACHEDIR.TAG"))
            .is_ok_and(|tag| tag.starts_with(b"Signature: 8a477f597d28d172789f06886806bc55"))
    };
    let is_bare = |mut entries: fs::ReadDir| {
        entries.all(|entry| entry.is_ok_and(|entry| ENVIRONMENT.iter().any(|name| entry.file_name() == *name)))
    };
    match path {
        _ if path.is_symlink() || !path.is_dir() || path.join(".git").exists() => false,
        _ if path.join("pyvenv.cfg").is_file() => path.read_dir().is_ok_and(is_bare),
        _ => CACHES.iter().any(|name| path.ends_with(name)) || (path.join("CACHEDIR.TAG").is_file() && is_tagged()),
    }
}

impl Repository {
    /// Points the reference at a commit of the files, whose parents are the last commit and one of the index.
    ///
    /// It refuses where that and `set_aside` would not hold everything. `target` has submodules' commits that are safe.
    pub async fn shelve(&self, reference: &str, target: &str) -> Result<(), GitError> {
        if self.git_folder.join("locked").exists() {
            return Err(GitError::Refused("It is locked with git worktree lock.".into()));
        }
        if self.operation().is_some() {
            return Err(GitError::Refused("A merge, a rebase or the like has stopped halfway in it.".into()));
        }
        if let Some(name) = self.submodule_with_work(target, true).await? {
            return Err(GitError::Refused(format!("Its submodule {} has work that is nowhere else.", name.display())));
        }
        let work = self.work().await?;
        let staged = self.stand_in(&self.staged_tree().await?, &[&work.head]).await?;
        self.keep(reference, Some(&self.stand_in(&work.tree, &[&work.head, &staged]).await?)).await
    }

    /// A reference of Treadle's own, which keeps Git from collecting the commit. With none it is deleted.
    pub async fn keep(&self, reference: &str, commit: Option<&str>) -> Result<(), GitError> {
        let words = commit.map_or(["-d", reference], |commit| [reference, commit]);
        self.query(["-c", "core.fsync=all", "update-ref"].iter().chain(&words)).await.map(drop)
    }

    /// The untracked and the ignored files and folders, caches aside.
    pub(super) async fn loose_files(&self) -> Result<Vec<PathBuf>, GitError> {
        let listed = self.query(["ls-files", "-z", "--others", "--directory"]).await?;
        // Without its last slash, a name stands for a link itself.
        let all = names(&listed).map(|name| name.iter().collect::<PathBuf>());
        Ok(all.filter(|name| !is_cache(&self.folder().join(name))).collect())
    }

    /// Moves every file that a checkout would not bring back byte for byte into `folder`.
    pub async fn set_aside(&self, folder: &Path) -> Result<(), GitError> {
        let listed = self.query(["ls-files", "-z", "-v", "--cached", "--modified"]).await?;
        // Any other tag is a changed file's, or that of one whose changes Git has been told to overlook.
        let tracked =
            listed.split(|&byte| byte == 0).filter(|entry| !entry.starts_with(b"H")).filter_map(|entry| entry.get(2..));
        let is_file = |name: &PathBuf| self.folder().join(name).symlink_metadata().is_ok_and(|found| !found.is_dir());
        let tracked: Vec<_> = tracked.map(path_from_bytes).filter(is_file).collect();
        // Git lists nothing of a folder that has taken a tracked file's name.
        let replaced = self.query(["ls-files", "-z", "--killed", "--directory"]).await?;
        for name in names(&replaced).chain(self.loose_files().await?).chain(tracked) {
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
