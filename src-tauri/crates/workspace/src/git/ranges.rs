//! What differs in the index, in one commit, or since a branch left its base.

use std::path::Path;

use treadle_api::FileChange;

use super::changes::{MAX_FILES, parse_counts};
use super::{Blob, Change, Changes, GitError, NO_DESCENT, Repository};
use crate::ContentHash;
use crate::platform::{self, path_from_bytes};

const USUAL_BASES: [&str; 5] = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

impl Repository {
    pub async fn staged_changes(&self) -> Result<Changes, GitError> {
        let files = self.differences(&["diff-index", "--cached"], &[&self.tree_or_empty("HEAD").await?]).await?;
        self.listed(files.into_iter().map(|file| Change { staged: Some(String::new()), ..file }).collect()).await
    }

    /// Against its first parent. A stash has its new files too.
    pub async fn commit_changes(&self, commit: &str) -> Result<Changes, GitError> {
        let commit = self.existing(commit).await?;
        let mut files = self.between(&self.tree_or_empty(&format!("{commit}^")).await?, &commit).await?;
        if let Some(new_files) = self.commit_named(&format!("{commit}^3")).await?
            && self.commit_named(&format!("{new_files}^")).await?.is_none()
        {
            files.extend(self.between(&self.empty_tree().await?, &new_files).await?);
        }
        self.listed(files).await
    }

    /// Up to the files on disk. It also gives the base's name.
    pub async fn branch_changes(&self, base: Option<&str>) -> Result<(String, Changes), GitError> {
        let base = match base {
            Some(base) => self.existing(base).await.map(|_| base.into())?,
            None => self.usual_base().await?,
        };
        self.existing("HEAD").await?;
        let fork = self.answer(["merge-base", "--end-of-options", &base, "HEAD"]).await?;
        let fork =
            fork.ok_or_else(|| GitError::Refused(format!("This branch has no commit in common with {base}.")))?;
        let mut files = self.differences(&["diff-index"], &[&fork]).await?;
        for file in &mut files {
            let stamp = self.workspace.root().join(&file.path).symlink_metadata().ok().as_ref().map(platform::stamp);
            (file.new, file.version) =
                (None, ContentHash::of(format!("{:?}", (&file.old, &file.renamed_from, stamp)).as_bytes()));
        }
        let new_files: Vec<_> =
            self.changes().await?.files.into_iter().filter(|new| new.is_untracked && new.old.is_none()).collect();
        files.retain(|file| file.kind != FileChange::Deleted || new_files.iter().all(|new| new.path != file.path));
        Ok((base, self.listed([files, new_files].concat()).await?))
    }

    async fn usual_base(&self) -> Result<String, GitError> {
        for base in USUAL_BASES {
            if self.commit_named(base).await?.is_some() {
                return self.line(["rev-parse", "--abbrev-ref", base]).await;
            }
        }
        Err(GitError::Refused("There is no main branch to compare with. Choose a base.".into()))
    }

    pub async fn existing(&self, name: &str) -> Result<String, GitError> {
        let missing = || {
            if name == "HEAD" {
                "This branch has no commit yet.".into()
            } else {
                format!("There is no branch or commit {name}.")
            }
        };
        self.commit_named(name).await?.ok_or_else(|| GitError::Refused(missing()))
    }

    pub async fn between(&self, from: &str, to: &str) -> Result<Vec<Change>, GitError> {
        self.differences(&["diff-tree", "-r"], &[from, to]).await
    }

    async fn tree_or_empty(&self, name: &str) -> Result<String, GitError> {
        match self.commit_named(name).await? {
            Some(commit) => Ok(commit),
            None => self.empty_tree().await,
        }
    }

    pub(super) async fn empty_tree(&self) -> Result<String, GitError> {
        self.line(["hash-object", "-t", "tree", "--stdin"]).await
    }

    async fn listed(&self, mut files: Vec<Change>) -> Result<Changes, GitError> {
        let omitted = files.split_off(files.len().min(MAX_FILES)).len();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Changes { branch: self.branch().await?, files, omitted })
    }

    async fn differences(&self, command: &[&str], trees: &[&str]) -> Result<Vec<Change>, GitError> {
        let options = ["--raw", "--numstat", "-z", "-M", "--relative", NO_DESCENT];
        Ok(parse(&self.query([command, &options, trees, &["--"]].concat()).await?))
    }
}

/// Reads all the raw records, and then the counts.
fn parse(mut output: &[u8]) -> Vec<Change> {
    let mut next = |is_head: bool| {
        let end = memchr::memchr(0, output).filter(|_| !is_head || output.starts_with(b":"))?;
        let record;
        (record, output) = (&output[..end], &output[end + 1..]);
        Some(record)
    };
    let mut files = Vec::new();
    while let Some(head) = next(true).map(String::from_utf8_lossy) {
        let [old_mode, mode, old_id, id, status] = head.split(' ').collect::<Vec<_>>()[..] else { break };
        let kind = match &status[..1] {
            "A" => FileChange::Added,
            "D" => FileChange::Deleted,
            "R" => FileChange::Renamed,
            "U" => FileChange::Conflicted,
            _ => FileChange::Modified,
        };
        let renamed_from = (kind == FileChange::Renamed).then(|| next(false)).flatten().map(path_from_bytes);
        files.push(Change {
            path: next(false).map(path_from_bytes).unwrap_or_default(),
            version: ContentHash::of(head.as_bytes()),
            old: Blob::parse(old_mode, old_id),
            new: Blob::parse(mode, id),
            mode: u32::from_str_radix(mode, 8).unwrap_or(0),
            is_repository: [old_mode, mode].iter().any(|mode| mode.ends_with("160000")),
            renamed_from,
            kind,
            added: 0,
            removed: 0,
            staged: None,
            is_unstaged: false,
            is_untracked: false,
        });
    }
    let counts = parse_counts(output);
    // One with no count has only a new timestamp.
    files.retain_mut(|file| {
        counts.get::<Path>(&file.path).map(|&counted| (file.added, file.removed) = counted).is_some()
            || file.kind != FileChange::Modified
    });
    files
}
