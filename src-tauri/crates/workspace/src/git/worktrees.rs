//! Making worktrees and filling them. These are for a repository that is seen from its top.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use tokio_util::sync::CancellationToken;

use super::{GitError, Repository, is_marker, names};
use crate::{Text, platform};

const INCLUDE_FILE: &str = ".worktreeinclude";
const MAX_INCLUDED: usize = 200_000;
const MAX_INCLUDED_BYTES: u64 = 4 << 30;

/// Git takes no lock around its list of worktrees, so callers take turns at the functions of this block.
impl Repository {
    /// The name, or the first of `name-2`, `name-3` and so on that no branch has.
    pub async fn free_branch(&self, name: &str) -> Result<String, GitError> {
        if self.query(["check-ref-format", &format!("refs/heads/{name}")]).await.is_err() {
            return Err(GitError::Refused(
                "That cannot be a branch's name. It has no spaces and none of ~ ^ : ? * [ \\.".into(),
            ));
        }
        let listed = self.line(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]).await?.to_lowercase();
        // A branch's name cannot also be the folder of others.
        let is_inside = |taken: &str| name.to_lowercase().starts_with(&format!("{taken}/"));
        let name = if listed.lines().any(is_inside) { name.replace('/', "-") } else { name.into() };
        let is_free = |name: &String| listed.lines().all(|taken| !Path::new(taken).starts_with(name.to_lowercase()));
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        Ok([name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default())
    }

    /// It has no files yet. A branch that exists must be at `commit`. With none, nothing is checked out by name.
    pub async fn add_worktree(&self, top: &Path, branch: Option<&str>, commit: &str) -> Result<(), GitError> {
        let (flags, start) = match branch {
            Some(branch) if self.branch_tip(branch).await.is_ok() => (vec![], branch),
            Some(branch) => (vec!["--no-track", "-b", branch], commit),
            None => (vec!["--detach"], commit),
        };
        let words = ["worktree", "add", "--quiet", "--no-checkout"].into_iter().chain(flags).map(OsStr::new);
        self.query(words.chain([OsStr::new("--"), top.as_os_str(), start.as_ref()])).await.map(drop)
    }

    /// Takes a worktree whose folder has gone off Git's list. The user's own stay there, missing or not.
    pub async fn forget_worktree(&self, top: &Path) -> Result<(), GitError> {
        if top.exists() || self.checkouts().await?.iter().all(|(folder, _)| folder != top) {
            return Ok(());
        }
        self.query(["worktree".as_ref(), "remove".as_ref(), "--force".as_ref(), top.as_os_str()]).await.map(drop)
    }

    /// The top of the worktree that has the branch checked out.
    pub async fn checkout_of(&self, branch: &str) -> Result<Option<PathBuf>, GitError> {
        let wanted = format!("refs/heads/{branch}");
        Ok(self.checkouts().await?.into_iter().find(|(_, its)| *its == wanted).map(|(folder, _)| folder))
    }

    async fn checkouts(&self) -> Result<Vec<(PathBuf, String)>, GitError> {
        let mut found: Vec<(PathBuf, String)> = Vec::new();
        for field in self.query(["worktree", "list", "--porcelain", "-z"]).await?.split(|&byte| byte == 0) {
            found.extend(
                field.strip_prefix(b"worktree ").map(|folder| (platform::path_from_bytes(folder), String::new())),
            );
            if let Some((branch, last)) = field.strip_prefix(b"branch ").zip(found.last_mut()) {
                last.1 = String::from_utf8_lossy(branch).into();
            }
        }
        Ok(found)
    }

    /// Deletes the branch if `target` has all of its commits.
    pub async fn drop_merged_branch(&self, branch: &str, target: &str) -> Result<(), GitError> {
        let (tip, target) = (self.branch_tip(branch).await?, self.branch_tip(target).await?);
        if self.is_ancestor(&tip, &target).await? && self.checkout_of(branch).await?.is_none() {
            self.query(["update-ref", "-d", &format!("refs/heads/{branch}"), &tip]).await?;
        }
        Ok(())
    }

    /// Enters the submodules in the settings that all worktrees share.
    ///
    /// It refuses a list that no `trusted` commit has, since Git would fetch from wherever an agent has pointed it.
    pub async fn register_submodules(&self, trusted: &[&str]) -> Result<(), GitError> {
        let (own, mut known) = (self.line(["hash-object", ".gitmodules"]).await?, Vec::new());
        for commit in trusted {
            known.extend(self.answer(["rev-parse", "--verify", "--quiet", &format!("{commit}:.gitmodules")]).await?);
        }
        if !known.contains(&own) {
            return Err(GitError::Refused(
                "The list of submodules differs from the target's, so none was fetched. Commit that .gitmodules to the target first.".into(),
            ));
        }
        self.refuse_embedded_repositories().await?;
        self.query(["submodule", "--quiet", "init"]).await.map(drop)
    }
}

impl Repository {
    pub fn has_submodules(&self) -> bool {
        self.folder().join(".gitmodules").is_file()
    }

    /// Checks out the registered submodules, with the user's credential helpers.
    pub async fn fetch_submodules(&self, cancel: &CancellationToken) -> Result<(), GitError> {
        let words =
            ["-c", "core.hooksPath=/dev/null", "submodule", "--quiet", "update", "--init", "--recursive", "--checkout"];
        let mut printed = String::new();
        let is_done = self.perform(&[words.map(String::from).into()], &mut printed, cancel).await?;
        if is_done { Ok(()) } else { Err(GitError::Failed(printed)) }
    }

    /// The first submodule with changes, or with commits that neither its remotes nor `since` have.
    ///
    /// With `installed`, ignored files are changes too, but for those that are disposable.
    pub(super) async fn submodule_with_work(
        &self,
        since: &str,
        installed: Option<super::Installed>,
    ) -> Result<Option<PathBuf>, GitError> {
        for name in self.submodules().await? {
            let top = self.folder().join(&name);
            if !is_marker(&top.join(".git")) {
                // What is in the place of one that was never fetched is in no repository at all.
                match top.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
                    true => return Ok(Some(name)),
                    false => continue,
                }
            }
            self.refuse_embedded(&name)?;
            let inner = Self { objects: None, ..self.beside(&top).await? };
            let pinned =
                self.answer(["rev-parse", "--verify", "--quiet", &format!("{since}:{}", name.display())]).await?;
            // A clone packs its tags, so a loose one has been made here.
            let made = inner.git_folder.join("refs/tags").read_dir().is_ok_and(|mut tags| tags.next().is_some());
            let fetched = (!made).then_some("--exclude=refs/tags/*");
            let own: Vec<_> =
                fetched.into_iter().chain(["--all", "--not", "--remotes"]).chain(pinned.as_deref()).collect();
            let has_loose_files = match installed {
                Some(installed) => !inner.loose_files(installed).await?.is_empty(),
                None => false,
            };
            if !inner.changes().await?.files.is_empty()
                || !inner.log(&own, 0, 1).await?.is_empty()
                || has_loose_files
                || Box::pin(inner.submodule_with_work("HEAD", installed)).await?.is_some()
            {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Makes the files those of `tree`, and the index that of `staged`, whatever they were.
    pub async fn fill(&self, tree: &str, staged: &str) -> Result<(), GitError> {
        self.plainly(None, &["read-tree", "--reset", "-u", tree]).await?;
        if staged != tree {
            self.plainly(None, &["read-tree", "--reset", staged]).await?;
        }
        Ok(())
    }

    /// Checks out the commit, and removes all else but ignored files.
    pub async fn start_over_at(&self, commit: &str) -> Result<(), GitError> {
        self.plainly(None, &["update-ref", "--no-deref", "HEAD", commit]).await?;
        self.fill(commit, commit).await?;
        self.plainly(None, &["clean", "-ffdq"]).await.map(drop)
    }

    /// Copies the ignored files of `source` that its `.worktreeinclude` names.
    ///
    /// One that is not ignored here too is left out, or it would be merged with the work.
    pub async fn include_from(&self, source: &Self) -> Result<(), GitError> {
        let Some(bytes) = source.workspace.resolve(INCLUDE_FILE).ok().and_then(|file| file.read().ok()) else {
            return Ok(());
        };
        let text = Text::decode(&bytes).map_err(|error| GitError::Refused(format!("{INCLUDE_FILE} {error}.")))?;
        let patterns = tempfile::NamedTempFile::new()?;
        fs::write(&patterns, text.as_str().replace('\r', "\n"))?;
        let words = ["ls-files", "-z", "--others", "--ignored", "--exclude-from"].map(OsStr::new);
        let listed = source.query(words.into_iter().chain([patterns.path().as_os_str()])).await?;
        let named: Vec<_> = names(&listed).filter(|name| self.workspace.listed(name).is_in_place()).collect();
        let wanted = self.ignored(source.ignored(named.iter()).await?.iter()).await?;
        let (from, to) = (source.folder().to_owned(), self.folder().to_owned());
        tokio::task::spawn_blocking(move || copy(&wanted, &from, &to)).await.map_err(std::io::Error::from)?
    }
}

fn copy(names: &BTreeSet<PathBuf>, from: &Path, to: &Path) -> Result<(), GitError> {
    let found = names.iter().filter_map(|name| Some((name, from.join(name).symlink_metadata().ok()?)));
    let (links, files): (Vec<_>, Vec<_>) =
        found.filter(|(_, found)| !found.is_dir()).partition(|(_, found)| found.is_symlink());
    if names.len() > MAX_INCLUDED || files.iter().map(|(_, found)| found.len()).sum::<u64>() > MAX_INCLUDED_BYTES {
        return Err(GitError::Refused(format!("{INCLUDE_FILE} names more than 200,000 files or 4 GiB.")));
    }
    for (name, found) in files.into_iter().chain(links) {
        let (source, target) = (from.join(name), to.join(name));
        target.parent().map(fs::create_dir_all).transpose()?;
        // Writing to a link would follow it.
        target.symlink_metadata().ok().map(|_| fs::remove_file(&target)).transpose()?;
        match found.is_symlink() {
            true => platform::link(&source.read_link()?, &target)?,
            false => drop(fs::copy(source, target)?),
        }
    }
    Ok(())
}
