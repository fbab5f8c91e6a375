//! Trees and commits that are made and merged without touching a file, the index or a branch.
//!
//! These are for a repository that is seen from its top.

use std::path::{Path, PathBuf};

use super::commit::path_list;
use super::{CHECKOUT_TIME, GitError, QUERY_TIME, Repository, finish, if_succeeded, names};

/// Git would otherwise follow the user's settings into submodules, or leave a shared index behind.
const PLAINLY: [&str; 4] = ["-c", "submodule.recurse=false", "-c", "core.splitIndex=false"];

/// What a commit of everything on disk would hold.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Work {
    pub tree: String,
    pub head: String,
    /// The other side of a merge that has not been committed.
    pub merging: Option<String>,
    /// Nothing is uncommitted.
    pub is_clean: bool,
}

pub struct Merged {
    /// Where there are conflicts, it has their markers.
    pub tree: String,
    pub conflicts: Vec<PathBuf>,
}

impl Work {
    pub fn parents(&self) -> Vec<&str> {
        [&self.head].into_iter().chain(&self.merging).map(String::as_str).collect()
    }
}

impl Repository {
    /// From here on it writes its objects to `folder`, and only reads the repository's.
    pub fn writing_to(self, folder: &Path) -> Result<Self, GitError> {
        std::fs::create_dir_all(folder.join("info"))?;
        let own = self.common_folder().join("objects").canonicalize()?;
        std::fs::write(folder.join("info/alternates"), [own.as_os_str().as_encoded_bytes(), b"\n"].concat())?;
        Ok(Self { objects: Some(folder.into()), ..self })
    }

    /// A repository inside it that is no submodule is left out.
    pub async fn work(&self) -> Result<Work, GitError> {
        let (head, scratch) = (self.existing("HEAD").await?, tempfile::tempdir()?);
        let (index, base) = (scratch.path().join("index"), self.tree_of(&head).await?);
        self.copy_index(&index)?;
        let listed =
            self.fed(Some(&index), &["ls-files", "-z", "--modified", "--others", "--exclude-standard"], &[]).await?;
        let files: Vec<_> =
            names(&listed).filter(|name| !name.as_os_str().as_encoded_bytes().ends_with(b"/")).collect();
        // Git refuses to look at a name whose folder has become a link.
        let (present, gone): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|name| self.workspace.listed(name).is_in_place());
        for (flags, paths) in [(&["--force-remove"][..], gone), (&["--add", "--remove", "--replace"], present)] {
            if !paths.is_empty() {
                let arguments = [&PLAINLY[..], &["update-index"], flags, &["-z", "--stdin"]].concat();
                self.on_index(Some(&index), &arguments, &path_list(paths.iter())).await?;
            }
        }
        let tree = trimmed(&self.plainly(Some(&index), &["write-tree"]).await?);
        let is_merging = self.git_folder.join("MERGE_HEAD").exists();
        let merging = if is_merging { self.commit_named("MERGE_HEAD").await? } else { None };
        Ok(Work { is_clean: tree == base && merging.is_none(), tree, head, merging })
    }

    pub async fn tree_of(&self, commit: &str) -> Result<String, GitError> {
        self.line(["rev-parse", "--verify", "--end-of-options", &format!("{commit}^{{tree}}")]).await
    }

    /// A commit that stands for the work. The same work always gives the same one.
    pub async fn tip(&self, work: &Work) -> Result<String, GitError> {
        if work.is_clean { Ok(work.head.clone()) } else { self.stand_in(&work.tree, &work.parents()).await }
    }

    /// A commit for Treadle's own use, which needs no identity and no signature.
    pub async fn stand_in(&self, tree: &str, parents: &[&str]) -> Result<String, GitError> {
        const NOBODY: &str = "Treadle <treadle@invalid> 4000000000 +0000";
        let parents: String = parents.iter().map(|parent| format!("parent {parent}\n")).collect();
        let text = format!("tree {tree}\n{parents}author {NOBODY}\ncommitter {NOBODY}\n\nUncommitted work\n");
        Ok(trimmed(&self.fed(None, &["hash-object", "-t", "commit", "-w", "--stdin"], text.as_bytes()).await?))
    }

    /// A commit in the user's name, signed if they sign theirs. No hook runs.
    pub async fn commit_tree(&self, tree: &str, parents: &[&str], message: &str) -> Result<String, GitError> {
        let signs =
            self.answer(["config", "--type=bool", "commit.gpgsign"]).await?.is_some_and(|value| value == "true");
        let parents = parents.iter().flat_map(|parent| ["-p", parent]);
        let arguments: Vec<_> = ["commit-tree", tree].into_iter().chain(parents).chain(signs.then_some("-S")).collect();
        Ok(trimmed(&self.fed(None, &arguments, format!("{}\n", message.trim()).as_bytes()).await?))
    }

    /// As `git merge` would, with the same rules for renames and the same drivers.
    pub async fn merge(&self, ours: &str, theirs: &str) -> Result<Merged, GitError> {
        let mut git = self.command().await;
        git.args(["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs]);
        let ended = finish(git, QUERY_TIME).await?;
        let (listed, is_clean) = match ended.status.code() {
            Some(1) if !ended.stdout.is_empty() => (ended.stdout, false),
            Some(129) => return Err(GitError::Refused("Merging needs Git 2.38 or newer.".into())),
            _ => (if_succeeded(ended)?, true),
        };
        let mut conflicts: Vec<_> = names(&listed).skip(1).collect();
        // A folder that one side has split in two conflicts with no file in particular.
        conflicts.extend((!is_clean && conflicts.is_empty()).then(|| ".".into()));
        Ok(Merged { tree: trimmed(listed.split(|&byte| byte == 0).next().unwrap_or_default()), conflicts })
    }

    /// As `merge`, for two trees that both come from the commit `base`.
    pub async fn merge_trees(&self, [ours, theirs]: [&str; 2], base: &str) -> Result<Merged, GitError> {
        self.merge(&self.stand_in(ours, &[base]).await?, &self.stand_in(theirs, &[base]).await?).await
    }

    /// `tree`, but with these files as `source` has or lacks them.
    pub async fn with_files_of(&self, tree: &str, source: &str, paths: &[PathBuf]) -> Result<String, GitError> {
        let scratch = tempfile::tempdir()?;
        let index = scratch.path().join("index");
        self.plainly(Some(&index), &["read-tree", tree]).await?;
        if !paths.is_empty() {
            let words = [
                "--literal-pathspecs",
                "reset",
                "--quiet",
                "--no-refresh",
                "--pathspec-from-file=-",
                "--pathspec-file-nul",
                source,
            ];
            self.fed(Some(&index), &[&PLAINLY[..], &words].concat(), &path_list(paths.iter())).await?;
        }
        Ok(trimmed(&self.plainly(Some(&index), &["write-tree"]).await?))
    }

    pub async fn is_ancestor(&self, older: &str, newer: &str) -> Result<bool, GitError> {
        Ok(self.answer(["merge-base", "--is-ancestor", older, newer]).await?.is_some())
    }

    pub async fn fork_point(&self, one: &str, other: &str) -> Result<String, GitError> {
        let found = self.answer(["merge-base", one, other]).await?;
        found.ok_or_else(|| GitError::Refused("The branches have no commit in common.".into()))
    }

    /// How many commits `to` has that `from` lacks.
    pub async fn count_commits(&self, from: &str, to: &str) -> Result<u32, GitError> {
        Ok(self.line(["rev-list", "--count", &format!("{from}..{to}"), "--"]).await?.parse().unwrap_or(0))
    }

    pub async fn branch_tip(&self, name: &str) -> Result<String, GitError> {
        let found = self.answer(["show-ref", "--verify", "--quiet", &format!("refs/heads/{name}")]).await?;
        found.ok_or_else(|| GitError::Refused(format!("There is no branch {name}.")))?;
        self.existing(&format!("refs/heads/{name}")).await
    }

    /// Writes these files of the tree into `folder`, through their filters.
    pub async fn export(&self, tree: &str, paths: &[PathBuf], folder: &Path) -> Result<(), GitError> {
        let scratch = tempfile::tempdir()?;
        let index = scratch.path().join("index");
        self.plainly(Some(&index), &["read-tree", tree]).await?;
        let prefix = std::ffi::OsString::from_iter(["--prefix=".as_ref(), folder.as_os_str(), "/".as_ref()]);
        let arguments = ["checkout-index".into(), prefix, "-z".into(), "--stdin".into()];
        self.fed(Some(&index), &arguments, &path_list(paths.iter())).await.map(drop)
    }

    /// For what may write many files. With no `index` it uses the repository's.
    pub(super) async fn plainly(&self, index: Option<&Path>, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
        let mut git = self.command().await;
        let settings = if index.is_some() { &PLAINLY[..] } else { &PLAINLY[..2] };
        git.args(settings).args(arguments).envs(index.map(|index| ("GIT_INDEX_FILE", index)));
        finish(git, CHECKOUT_TIME).await.and_then(if_succeeded)
    }
}

fn trimmed(output: &[u8]) -> String {
    String::from_utf8_lossy(output).trim().into()
}
