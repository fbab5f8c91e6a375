//! Uncommitted changes, kept live, and committing them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use tokio_util::sync::CancellationToken;
use treadle_api::*;
use treadle_workspace::git::{self, Change, ChangeKind, Repository};
use treadle_workspace::{ContentHash, Watch};

use super::messages::within_limit;
use crate::engine::open_workspace;
use crate::{Engine, Error, Result, lock, view};

/// How often a folder that cannot be watched, being missing or no repository, is looked at again.
const RECHECK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct ReviewState {
    /// The last listing, which gives file ids their meaning.
    listed: Option<(Repository, Arc<HashMap<FileId, Change>>)>,
    committing: Option<CancellationToken>,
}

struct Reviewer {
    engine: Engine,
    workspace: WorkspaceId,
    folder: PathBuf,
    watched: Option<(Repository, Watch)>,
    sent: Option<Review>,
    last_look: Duration,
}

pub async fn watch_review(engine: &Engine, OfWorkspace { workspace }: OfWorkspace) -> Result<Updates<Review>> {
    let folder = engine.workspace_folder(&workspace)?;
    let reviewer =
        Reviewer { engine: engine.clone(), workspace, folder, watched: None, sent: None, last_look: Duration::ZERO };
    Ok(stream::unfold(reviewer, |mut reviewer| async { Some((reviewer.next().await, reviewer)) }).boxed())
}

impl Reviewer {
    async fn next(&mut self) -> Review {
        loop {
            // Resting as long as the last look took keeps a busy build from using a whole core.
            tokio::time::sleep(self.last_look).await;
            match (&mut self.watched, &self.sent) {
                (Some((_, watch)), _) => watch.changed().await,
                (None, Some(_)) => tokio::time::sleep(RECHECK).await,
                (None, None) => {}
            }
            let (began, projection) = (Instant::now(), self.engine.projection(Some(&self.folder)));
            let review = self.look(&projection).await.unwrap_or_else(|error| {
                self.watched = None;
                Review::Failed { error: view::error(&error, &projection) }
            });
            self.last_look = began.elapsed();
            if self.sent.as_ref() != Some(&review) {
                return self.sent.insert(review).clone();
            }
        }
    }

    async fn look(&mut self, projection: &Projection) -> Result<Review> {
        let workspace = open_workspace(&self.folder)?;
        self.watched.take_if(|(repository, _)| !repository.exists());
        if self.watched.is_none()
            && let Some(repository) = Repository::find(&self.engine.processes, &workspace).await?
        {
            let watch = Watch::start(workspace.root(), repository.state_folders()).await;
            self.watched = Some((repository, watch));
        }
        let Some((repository, _)) = &self.watched else { return Ok(Review::NoRepository) };
        let changes = repository.changes().await?;
        let files = changes.files.iter().map(|change| changed_file(change, projection)).collect();
        let listed = Some((repository.clone(), Arc::new(by_id(changes.files))));
        lock(&self.engine.reviews).entry(self.workspace.clone()).or_default().listed = listed;
        Ok(Review::Changes {
            branch: changes.branch.map(|name| projection.text(&name)),
            files,
            omitted_files: changes.omitted as u32,
        })
    }
}

fn file_id(path: &Path) -> FileId {
    FileId::from_hash(ContentHash::of(path.as_os_str().as_encoded_bytes()).0)
}

fn by_id(changes: Vec<Change>) -> HashMap<FileId, Change> {
    changes.into_iter().map(|change| (file_id(&change.path), change)).collect()
}

fn changed_file(change: &Change, projection: &Projection) -> ChangedFile {
    ChangedFile {
        id: file_id(&change.path),
        version: Version::from_hash(change.version.0),
        path: projection.path(&change.path),
        renamed_from: change.renamed_from.as_deref().map(|path| projection.path(path)),
        change: match change.kind {
            ChangeKind::Added => FileChange::Added,
            ChangeKind::Modified => FileChange::Modified,
            ChangeKind::Deleted => FileChange::Deleted,
            ChangeKind::Renamed => FileChange::Renamed,
            ChangeKind::Conflicted => FileChange::Conflicted,
        },
        added: change.added,
        removed: change.removed,
    }
}

pub async fn file_diff(engine: &Engine, input: OfChangedFile) -> Result<FileDiff> {
    let gone = || Error::new(ErrorCode::Stale, "That file has no uncommitted changes any more.");
    let (repository, changes) =
        lock(&engine.reviews).get(&input.workspace).and_then(|state| state.listed.clone()).ok_or_else(gone)?;
    let projection = engine.projection(Some(&engine.workspace_folder(&input.workspace)?));
    let masker = engine.masker.clone();
    let mask = move |text: &str| masker.mask(text).into_owned();
    Ok(match repository.file_diff(changes.get(&input.file).ok_or_else(gone)?, mask).await? {
        git::FileDiff::Text(diff) => FileDiff::Text { diff: view::diff(&diff, &projection) },
        git::FileDiff::Binary => FileDiff::Binary,
        git::FileDiff::TooLarge(bytes) => FileDiff::TooLarge { bytes },
        git::FileDiff::Repository => FileDiff::Repository,
    })
}

pub async fn commit(engine: &Engine, input: Commit) -> Result<CommitOutcome> {
    let workspace = open_workspace(&engine.workspace_folder(&input.workspace)?)?;
    let projection = engine.projection(Some(workspace.root()));
    let message = projection.restore(within_limit(&input.message)?);
    if message.trim().is_empty() || input.files.is_empty() {
        return Err(Error::invalid("A commit needs a message and at least one file."));
    }
    let repository = Repository::find(&engine.processes, &workspace).await?;
    let repository = repository.ok_or_else(|| Error::new(ErrorCode::Git, "The folder is not in a Git repository."))?;
    let current = by_id(repository.changes().await?.files);
    let as_reviewed = |file: &ReviewedFile| {
        current.get(&file.id).filter(|change| Version::from_hash(change.version.0) == file.version)
    };
    let files: Vec<_> = input.files.iter().map(as_reviewed).collect::<Option<_>>().ok_or_else(|| {
        Error::new(ErrorCode::Stale, "A file changed just now, so nothing was committed.")
            .hint("Look at the changes, then commit again.")
    })?;

    let (cancel, _running) = (engine.quit.child_token(), engine.running.subscribe());
    match &mut lock(&engine.reviews).entry(input.workspace).or_default().committing {
        Some(other) if !other.is_cancelled() => {
            return Err(Error::new(ErrorCode::Busy, "Another commit is in progress."));
        }
        free => *free = Some(cancel.clone()),
    }
    let _frees_the_turn = cancel.drop_guard_ref();
    let committed = repository.commit(&files, &message, &cancel).await?;
    let output = view::output(&committed.output, &projection);
    Ok(match committed.short_hash {
        Some(hash) => CommitOutcome::Committed { short_hash: projection.text(&hash), output },
        None => CommitOutcome::Refused { output },
    })
}

pub async fn cancel_commit(engine: &Engine, input: OfWorkspace) -> Result<()> {
    lock(&engine.reviews)
        .get(&input.workspace)
        .and_then(|state| state.committing.as_ref())
        .inspect(|commit| commit.cancel());
    Ok(())
}
