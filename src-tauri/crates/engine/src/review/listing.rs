//! The files that differ in a scope.

use std::collections::HashMap;
use std::path::PathBuf;

use treadle_api::{ChangedFile, ErrorCode, FileChange, FileMode, ModeChange, Projection, ReviewScope, Share, Tally};
use treadle_store::List;
use treadle_workspace::ContentHash;
use treadle_workspace::checkpoint::Id;
use treadle_workspace::git::{Change, Repository};

use super::{File, LINK, Listing, Reader, Side, file_id, flags};
use crate::timeline::Timeline;
use crate::{Error, Result};

const HASHED_BYTES: u64 = 32 * 1024 * 1024;

impl Listing {
    pub(super) async fn of(timeline: &Timeline, scope: &ReviewScope) -> Result<Self> {
        let found = Repository::find(&timeline.engine.processes, &timeline.workspace).await;
        let is_stored = matches!(
            scope,
            ReviewScope::LastRun | ReviewScope::SinceReview | ReviewScope::Thread | ReviewScope::Checkpoints { .. }
        );
        // What is in the checkpoints can be read whatever is wrong with Git.
        let repository = if is_stored { found.ok().flatten() } else { found? };
        if is_stored {
            let own = scope.clone();
            let listing = timeline.work(move |timeline| timeline.mending(|| Self::stored(timeline, &own)));
            let branch =
                async { if let Some(repository) = &repository { repository.branch().await } else { Ok(None) } };
            let (listing, branch) = tokio::join!(listing, branch);
            return Ok(Self { repository, branch: branch?, ..listing? });
        }
        let Some(git) = &repository else {
            return Err(Error::no_repository());
        };
        let changes = async {
            Ok::<_, Error>(match scope {
                ReviewScope::Staged => (None, git.staged_changes().await?),
                ReviewScope::Commit { commit } => (None, git.commit_changes(commit.as_str()).await?),
                ReviewScope::Branch { base } => {
                    let target = timeline.engine.store.worktree(&timeline.site)?.map(|worktree| worktree.body.target);
                    git.branch_changes(base.as_deref().or(target.as_deref()))
                        .await
                        .map(|(name, changes)| (Some(name), changes))?
                }
                _ => (None, git.changes().await?),
            })
        };
        let traced = async {
            match scope {
                ReviewScope::Uncommitted | ReviewScope::Branch { .. } => {
                    timeline.work(|timeline| timeline.mending(|| Self::traced(timeline))).await
                }
                _ => Ok(Self::default()),
            }
        };
        let ((base, changes), traced) = tokio::try_join!(changes, traced)?;
        let files = changes.files.into_iter().map(|change| File::in_git(change, scope)).collect();
        Ok(Self { repository, files, omitted: changes.omitted, branch: changes.branch, base, ..traced })
    }

    /// What the thread's own changes add up to. It may block.
    pub fn tally(timeline: &Timeline) -> Result<Tally> {
        let files = timeline.mending(|| Self::stored(timeline, &ReviewScope::Thread))?.files;
        Ok(tally(files.iter().map(|file| file.counts)))
    }
}

/// From each file's added and removed lines.
pub fn tally(files: impl Iterator<Item = (u32, u32)>) -> Tally {
    files.fold(Tally::default(), |sum, (added, removed)| Tally {
        files: sum.files + 1,
        added: sum.added.saturating_add(added),
        removed: sum.removed.saturating_add(removed),
    })
}

impl File {
    fn in_git(change: Change, scope: &ReviewScope) -> Self {
        let staged = match (scope, &change.staged) {
            (ReviewScope::Uncommitted, None) => Some(Share::None),
            (ReviewScope::Uncommitted, _) if change.is_unstaged => Some(Share::Part),
            (ReviewScope::Uncommitted | ReviewScope::Staged, _) => Some(Share::All),
            _ => None,
        };
        let new = match &change.new {
            _ if change.kind == FileChange::Deleted => Side::Absent,
            Some(blob) => Side::Git(blob.clone()),
            None => Side::Disk(change.mode),
        };
        Self {
            id: file_id(&change.path),
            path: change.path.clone(),
            renamed_from: change.renamed_from.clone(),
            kind: change.kind,
            counts: (change.added, change.removed),
            sides: change.version,
            old: change.old.clone().map_or(Side::Absent, Side::Git),
            new,
            staged,
            kept: None,
            is_mixed: false,
            baselines: [None; 2],
            change: Some(change),
        }
    }
}

impl Reader {
    /// What "viewed" holds for: the file's new content alone. It may block.
    pub fn content_key(&self, file: &File) -> String {
        let on_disk =
            || Some(Id::of(&self.timeline.workspace.listed(&file.path).content(HASHED_BYTES).ok()?).ok()?.to_string());
        match &file.new {
            Side::Absent => None,
            Side::Stored(node) => node.blob().map(|id| id.to_string()),
            Side::Git(blob) => Some(blob.id.clone()),
            Side::Disk(_) => on_disk(),
        }
        .unwrap_or_else(|| file.sides.to_string())
    }

    /// It may block.
    pub fn views(&self, projection: &Projection) -> Result<Vec<ChangedFile>> {
        let viewed: HashMap<_, _> =
            self.timeline.engine.store.list(List::Viewed(&self.timeline.site))?.into_iter().collect();
        let view = |file: &File| {
            let steps = self.listing.histories.files.get(&file.path).map_or(0, Vec::len);
            let shown = (steps, file.baselines, file.change.as_ref().map(|change| &change.staged));
            let version = format!("{}-{:08x}", file.sides, ContentHash::of(format!("{shown:?}").as_bytes()).0 as u32);
            let mode =
                file.old.mode().zip(file.new.mode()).map(|(from, to)| ModeChange { from: mode(from), to: mode(to) });
            Ok(ChangedFile {
                id: file.id.clone(),
                version: version.parse().map_err(|_| Error::new(ErrorCode::Internal, "A version is malformed."))?,
                path: projection.path(&file.path),
                renamed_from: file.renamed_from.as_ref().map(|path: &PathBuf| projection.path(path)),
                change: file.kind,
                added: file.counts.0,
                removed: file.counts.1,
                mode: mode.filter(|mode| mode.from != mode.to),
                test: file.kind != FileChange::Added && flags::is_test(file.old_path()),
                lock_file: flags::is_lock_file(&file.path),
                viewed: viewed
                    .get(file.path.as_os_str().as_encoded_bytes())
                    .is_some_and(|key| *key == self.content_key(file).as_bytes()),
                staged: file.staged,
                kept: file.kept,
                mixed: file.is_mixed,
            })
        };
        self.listing.files.iter().map(view).collect()
    }
}

fn mode(mode: u32) -> FileMode {
    match mode {
        LINK => FileMode::Link,
        0o100_755 => FileMode::Executable,
        _ => FileMode::Plain,
    }
}
