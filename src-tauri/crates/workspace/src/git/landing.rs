//! Moving work between a worktree and its target. These are for a repository that is seen from its top.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::Stdio;

use super::{GitError, Repository, Work, names};

impl Repository {
    /// As `work`, but it refuses where a commit of that would be half done or leave something out.
    pub async fn whole_work(&self, target: &str) -> Result<Work, GitError> {
        let refusal = |why: String| Err(GitError::Refused(why));
        if self.operation().is_some_and(|operation| operation != treadle_api::GitOperation::Merge) {
            return refusal(
                "A rebase or the like has stopped halfway in the worktree. Continue or abort it first.".into(),
            );
        }
        let others = self.query(["ls-files", "-z", "--others", "--exclude-standard"]).await?;
        if let Some(name) = names(&others).find(|name| name.as_os_str().as_encoded_bytes().ends_with(b"/")) {
            return refusal(format!(
                "{} is a repository of its own. Have Git ignore it, or remove its .git.",
                name.display()
            ));
        }
        if let Some(name) = self.submodule_with_work(target, None).await? {
            return refusal(format!("The submodule {} has work that is not committed and pushed.", name.display()));
        }
        let work = self.work().await?;
        let Some(other) = &work.merging else { return Ok(work) };
        let merged = self.merge(&work.head, other).await?;
        let has_markers = |name: &&PathBuf| {
            let bytes = self.workspace.listed(name).read().unwrap_or_default();
            bytes
                .split(|&byte| byte == b'\n')
                .any(|line| line.starts_with(b"<<<<<<< ") || line.starts_with(b">>>>>>> "))
        };
        if let Some(name) = merged.conflicts.iter().find(has_markers) {
            return refusal(format!("{} still has conflict markers.", name.display()));
        }
        // A binary file gets no markers, and neither does one that a side has deleted.
        let (touched, unmerged) = (self.between(&merged.tree, &work.tree).await?, self.state().await?.conflicts);
        let is_touched = |name: &PathBuf| {
            touched.iter().any(|file| file.renamed_from.iter().chain([&file.path]).any(|path| path == name))
        };
        match unmerged.iter().find(|name| !is_touched(name)) {
            Some(name) => refusal(format!(
                "{} has a conflict that is not resolved. Change it, or stage it to keep it as it is.",
                name.display()
            )),
            None => Ok(work),
        }
    }

    /// Moves a branch that is checked out nowhere, unless it has left `from`.
    pub async fn move_branch(&self, branch: &str, from: &str, to: &str) -> Result<(), GitError> {
        if self.operation().is_some() && self.branch().await?.is_none() {
            return Err(GitError::Refused(
                "A rebase or a bisect is under way in the checkout. Finish that first.".into(),
            ));
        }
        self.query(["update-ref", "-m", "treadle: merge", &format!("refs/heads/{branch}"), to, from]).await.map(drop)
    }

    /// Moves the branch that is checked out, and its files. It changes nothing if any that is not committed is in the way.
    ///
    /// Git gets a process group of its own and no pipe, so it finishes even if Treadle is killed, and holds `lock` until then.
    pub async fn fast_forward(&self, to: &str, lock: File) -> Result<(), GitError> {
        self.refuse_embedded_repositories().await?;
        let (mut git, mut printed) = (self.command().await, tempfile::tempfile()?);
        git.args([
            "-c",
            "maintenance.auto=false",
            "-c",
            "gc.auto=0",
            "-c",
            "submodule.recurse=false",
            "-c",
            "core.quotePath=false",
        ]);
        git.args(["merge", "--quiet", "--ff-only", "--no-squash", "--no-overwrite-ignore", "--no-autostash", to]);
        git.stdin(lock).stdout(Stdio::null()).stderr(printed.try_clone()?).kill_on_drop(false);
        treadle_exec::programs::set_apart(git.as_std_mut());
        if git.status().await.map_err(GitError::Unavailable)?.success() {
            return Ok(());
        }
        let mut bytes = Vec::new();
        printed.rewind().and_then(|()| printed.take(8192).read_to_end(&mut bytes))?;
        let said = String::from_utf8_lossy(&bytes);
        let files: Vec<_> = said.lines().filter_map(|line| line.strip_prefix('\t')).collect();
        Err(if files.is_empty() { GitError::Failed(said.trim().into()) } else { GitError::Dirty(files.join(", ")) })
    }

    /// The tracked files that differ from the last commit.
    pub async fn altered(&self) -> Result<Vec<PathBuf>, GitError> {
        let files = self.changes().await?.files.into_iter();
        Ok(files.filter(|file| !file.is_untracked).map(|file| file.path).collect())
    }

    /// Changes the files from those of the work to those of `tree`, and puts the branch and the index at `commit`.
    ///
    /// It changes nothing if a file that would change is no longer as the work has it.
    pub async fn shift(&self, work: &Work, tree: &str, commit: &str) -> Result<(), GitError> {
        if self.existing("HEAD").await? != work.head {
            return Err(GitError::Refused("The worktree has had a commit meanwhile.".into()));
        }
        let replaced = self
            .between(&work.tree, tree)
            .await?
            .into_iter()
            .filter(|file| file.old.is_none() || file.renamed_from.is_some());
        let mut replaced = replaced.map(|file| file.path);
        if let Some(name) =
            replaced.find(|name| self.folder().join(name).symlink_metadata().is_ok_and(|found| !found.is_dir()))
        {
            return Err(GitError::Refused(format!(
                "Git would replace {}, which it does not track. Move it aside first.",
                name.display()
            )));
        }
        let scratch = tempfile::tempdir()?;
        let index = scratch.path().join("index");
        self.copy_index(&index)?;
        self.plainly(Some(&index), &["read-tree", "--reset", &work.tree]).await?;
        self.plainly(Some(&index), &["update-index", "-q", "--ignore-submodules", "--refresh"]).await?;
        self.plainly(Some(&index), &["read-tree", "-m", "-u", &work.tree, tree]).await?;
        self.plainly(None, &["reset", "--quiet", commit, "--"]).await.map(drop)
    }

    /// Brings the branch `target` in, and returns the files that conflict.
    ///
    /// Uncommitted work stays so where it can. Otherwise it is committed with `message`, and the target is merged.
    pub async fn catch_up(&self, target: &str, message: &str) -> Result<Vec<PathBuf>, GitError> {
        self.refuse_embedded_repositories().await?;
        let tip = self.branch_tip(target).await?;
        let mut work = self.whole_work(&tip).await?;
        let own = self.tip(&work).await?;
        if self.is_ancestor(&tip, &own).await? {
            return Ok(Vec::new());
        }
        // What is staged and no longer on disk exists nowhere else.
        let (staged, committed) = (self.staged_tree().await.ok(), self.tree_of(&work.head).await?);
        let staged = staged.filter(|tree| work.merging.is_none() && ![&work.tree, &committed].contains(&tree));
        let merged = self.merge(&own, &tip).await?;
        if merged.conflicts.is_empty()
            && staged.is_none()
            && work.merging.is_none()
            && self.is_ancestor(&work.head, &tip).await?
        {
            return self.shift(&work, &merged.tree, &tip).await.map(|()| Vec::new());
        }
        self.refuse_replacing_ignored(&[&format!("{own}..{tip}")]).await?;
        if let Some(tree) = &staged {
            work.head = self.commit_tree(tree, &[&work.head], message).await?;
        }
        if !work.is_clean || staged.is_some() {
            let commit = self.commit_tree(&work.tree, &work.parents(), message).await?;
            self.plainly(None, &["reset", "--quiet", &commit, "--"]).await?;
        }
        let (subject, reference) = (format!("Merge {target}"), format!("refs/heads/{target}"));
        let words =
            ["merge", "--quiet", "--ff", "--commit", "--no-squash", "--no-autostash", "-m", &subject, &reference];
        match (self.plainly(None, &words).await, self.state().await?.conflicts) {
            (Err(error), conflicts) if conflicts.is_empty() => Err(error),
            (_, conflicts) => Ok(conflicts),
        }
    }
}
