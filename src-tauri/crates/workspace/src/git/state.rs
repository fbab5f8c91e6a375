//! Branches, commits, stashes and what has stopped halfway.

use std::path::PathBuf;

use treadle_api::GitOperation;

use super::{GitError, Repository, names};

const MAX_BRANCHES: usize = 500;
const FORMAT: &str = "--format=%H%x1f%an%x1f%ct%x1f%B";
/// What each leaves in Git's folder while it waits.
const TRACES: [(&str, GitOperation); 6] = [
    ("rebase-merge", GitOperation::Rebase),
    ("rebase-apply/onto", GitOperation::Rebase),
    ("CHERRY_PICK_HEAD", GitOperation::CherryPick),
    ("REVERT_HEAD", GitOperation::Revert),
    ("MERGE_HEAD", GitOperation::Merge),
    ("BISECT_LOG", GitOperation::Bisect),
];

pub struct State {
    pub branch: Option<String>,
    pub head: Option<CommitRecord>,
    /// Its name, and how far the branch is ahead of it and behind it.
    pub upstream: Option<(String, u32, u32)>,
    pub remotes: Vec<String>,
    pub branches: Vec<BranchRecord>,
    pub stashes: Vec<CommitRecord>,
    pub operation: Option<GitOperation>,
    pub conflicts: Vec<PathBuf>,
}

pub struct BranchRecord {
    pub name: String,
    pub is_remote: bool,
    /// In milliseconds.
    pub at: u64,
    pub subject: String,
    /// Its short name and its remote.
    pub(super) upstream: Option<(String, String)>,
}

/// The log stores this as it is serialized.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CommitRecord {
    pub id: String,
    pub author: String,
    /// In milliseconds.
    pub at: u64,
    pub message: String,
}

impl BranchRecord {
    pub(super) fn reference(&self) -> String {
        format!("refs/{}/{}", if self.is_remote { "remotes" } else { "heads" }, self.name)
    }
}

impl State {
    pub(super) fn current(&self) -> Option<&BranchRecord> {
        self.branches.iter().find(|branch| !branch.is_remote && Some(&branch.name) == self.branch.as_ref())
    }
}

impl Repository {
    pub async fn state(&self) -> Result<State, GitError> {
        let mut conflicts: Vec<_> =
            names(&self.query(["ls-files", "--unmerged", "-z"]).await?).filter_map(after_tab).collect();
        conflicts.dedup();
        let mut state = State {
            branch: self.branch().await?,
            head: self.log(&["HEAD"], 0, 1).await?.pop(),
            upstream: None,
            remotes: self.line(["remote"]).await?.lines().map(String::from).collect(),
            branches: self.branches().await?,
            stashes: commits(
                &self.query(["stash", "list", "-z", "--max-count=100", "--no-show-signature", FORMAT]).await?,
            ),
            operation: self.operation(),
            conflicts,
        };
        let upstream = state.current().and_then(|branch| branch.upstream.clone());
        // One that has been deleted on the remote is as none.
        if let Some((name, _)) = upstream
            && self.commit_named(&name).await?.is_some()
        {
            let counts = self.line(["rev-list", "--left-right", "--count", "HEAD...@{upstream}", "--"]).await?;
            let (ahead, behind) = counts.split_once('\t').unwrap_or_default();
            state.upstream = Some((name, ahead.parse().unwrap_or(0), behind.parse().unwrap_or(0)));
        }
        Ok(state)
    }

    pub fn operation(&self) -> Option<GitOperation> {
        TRACES.into_iter().find(|(trace, _)| self.git_folder.join(trace).exists()).map(|(_, operation)| operation)
    }

    pub async fn branch(&self) -> Result<Option<String>, GitError> {
        Ok(self
            .answer(["symbolic-ref", "--quiet", "HEAD"])
            .await?
            .map(|name| name.trim_start_matches("refs/heads/").into()))
    }

    /// Newest first. A revision that does not exist, such as an unborn branch, has no commits.
    pub async fn log(&self, revisions: &[&str], skip: u32, count: u32) -> Result<Vec<CommitRecord>, GitError> {
        let (skip, count) = (format!("--skip={skip}"), format!("--max-count={count}"));
        let options =
            ["log", "-z", "--ignore-missing", "--no-show-signature", "--encoding=UTF-8", FORMAT, &skip, &count];
        Ok(commits(&self.query([&options[..], revisions, &["--"]].concat()).await?))
    }

    async fn branches(&self) -> Result<Vec<BranchRecord>, GitError> {
        let format = "--format=%(refname)%00%(symref)%00%(committerdate:unix)%00%(upstream:short)%00%(upstream:remotename)%00%(subject)";
        let listed = self.line(["for-each-ref", "--sort=-committerdate", format, "refs/heads", "refs/remotes"]).await?;
        let branch = |line: &str| {
            let [reference, "", at, upstream, remote, subject] = line.split('\0').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (kind, name) = reference.strip_prefix("refs/")?.split_once('/')?;
            let upstream = (!upstream.is_empty()).then(|| (upstream.into(), remote.into()));
            Some(BranchRecord {
                name: name.into(),
                is_remote: kind == "remotes",
                at: millis(at),
                subject: subject.into(),
                upstream,
            })
        };
        let mut branches: Vec<_> = listed.lines().filter_map(branch).collect();
        branches.sort_by_key(|branch| branch.is_remote);
        branches.truncate(MAX_BRANCHES);
        Ok(branches)
    }
}

fn after_tab(record: PathBuf) -> Option<PathBuf> {
    let bytes = record.as_os_str().as_encoded_bytes();
    Some(crate::platform::path_from_bytes(&bytes[memchr::memchr(b'\t', bytes)? + 1..]))
}

fn millis(seconds: &str) -> u64 {
    seconds.parse::<u64>().unwrap_or(0).saturating_mul(1000)
}

fn commits(listed: &[u8]) -> Vec<CommitRecord> {
    let commit = |record: &str| {
        let [id, author, at, message] = record.splitn(4, '\x1f').collect::<Vec<_>>()[..] else { return None };
        Some(CommitRecord { id: id.into(), author: author.into(), at: millis(at), message: message.trim().into() })
    };
    String::from_utf8_lossy(listed).split('\0').filter_map(commit).collect()
}
