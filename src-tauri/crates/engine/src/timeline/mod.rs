//! A project's checkpoints: taking turns at changing its files, recording each change, and taking changes back.

mod conversation;
mod git;
mod record;
mod rewind;
mod storage;
mod turn;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use treadle_api::{ErrorCode, Place, ProjectId, ThreadId, WorkspaceId};
use treadle_exec::Variables;
use treadle_workspace::checkpoint::{Caps, Checkpoints, Look, Snapshot, own_folder};
use treadle_workspace::{ContentHash, Workspace};

pub use self::record::{Intent, Mark, Row, change_of};
pub use self::rewind::named;
pub use self::turn::Turn;
use crate::site::Site;
use crate::{Engine, Error, Result, lock};

/// Each holds a picture of its tree, and a watch on each of its folders.
const MAX_SCANNERS: usize = 24;

/// The most recently used last.
#[derive(Default)]
pub struct Scanners(Mutex<Vec<(WorkspaceId, Arc<Checkpoints>)>>);

/// The functions that are not `async` may block.
#[derive(Clone)]
pub struct Timeline {
    pub engine: Engine,
    pub project: ProjectId,
    pub site: WorkspaceId,
    /// With none, what is recorded is the project's own.
    pub thread: Option<ThreadId>,
    pub workspace: Workspace,
    pub checkpoints: Arc<Checkpoints>,
    /// The folder for what is this workspace's alone.
    own: PathBuf,
    variables: Arc<Variables>,
}

impl Engine {
    pub(crate) async fn timeline(&self, place: &Place) -> Result<Timeline> {
        let site = self.site_of(place)?;
        let (workspace, checkpoints) = (site.open()?, self.checkpoints_of(&site)?);
        // Rows with no thread are the checkout's, so a worktree's go to its first.
        let thread = match (&place.thread, &site.worktree) {
            (None, Some(worktree)) => self.store.threads_in(&worktree.id)?.into_iter().next().map(|first| first.id),
            (thread, _) => thread.clone(),
        };
        let (own, variables) = (self.own_checkpoint_folder(&site), self.processes.variables().await.into());
        Ok(Timeline {
            engine: self.clone(),
            project: site.project.id,
            site: site.id,
            thread,
            workspace,
            checkpoints,
            own,
            variables,
        })
    }

    pub(crate) fn checkpoint_folder(&self, project: &ProjectId) -> PathBuf {
        self.data_folder().join("checkpoints").join(project.as_str())
    }

    fn own_checkpoint_folder(&self, site: &Site) -> PathBuf {
        let folder = self.checkpoint_folder(&site.project.id);
        if site.worktree.is_some() { own_folder(&folder, site.id.as_str()) } else { folder }
    }

    fn checkpoints_of(&self, site: &Site) -> Result<Arc<Checkpoints>> {
        let (own, mut scanners) = (self.own_checkpoint_folder(site), lock(&self.scanners.0));
        treadle_store::create_private_folder(&own).map_err(unusable)?;
        let checkpoints = match scanners.iter().position(|(known, _)| *known == site.id) {
            Some(nth) => scanners.remove(nth).1,
            None => {
                let data = self.data_folder().canonicalize().into_iter().filter(|_| site.worktree.is_none()).collect();
                Arc::new(Checkpoints::new(self.checkpoint_folder(&site.project.id), own, site.folder().into(), data))
            }
        };
        let surplus = (scanners.len() + 1).saturating_sub(MAX_SCANNERS);
        scanners.splice(..surplus, []);
        scanners.push((site.id.clone(), checkpoints.clone()));
        Ok(checkpoints)
    }

    /// For a worktree whose folder has gone. Its checkpoints stay.
    pub(crate) fn forget_scans(&self, site: &Site) -> Result<()> {
        lock(&self.scanners.0).retain(|(known, _)| *known != site.id);
        treadle_workspace::folders::remove(&own_folder(&self.checkpoint_folder(&site.project.id), site.id.as_str()))
            .map_err(unusable)
    }

    /// Takes the first snapshot in the background, so that the first change need not wait for it.
    pub(crate) fn prepare_checkpoints(&self, workspace: WorkspaceId) {
        if lock(&self.scanners.0).iter().any(|(known, _)| *known == workspace) {
            return;
        }
        let (engine, place) = (self.clone(), Place { workspace, thread: None });
        tokio::spawn(async move {
            let prepare = async {
                engine
                    .timeline(&place)
                    .await?
                    .work(|it| it.snapshot(&[], false).and_then(|_| it.keep_within_cap()))
                    .await
            };
            if let Err(error) = prepare.await {
                tracing::warn!(%error, "the first checkpoint could not be prepared");
            }
        });
    }
}

impl Timeline {
    pub async fn work<T: Send + 'static>(&self, work: impl FnOnce(&Self) -> Result<T> + Send + 'static) -> Result<T> {
        let timeline = self.clone();
        tokio::task::spawn_blocking(move || work(&timeline)).await?
    }

    /// `extras` are covered even if they are ignored. No `Objects` may be open, as it can lead to a clean-up.
    pub fn snapshot(&self, extras: &[PathBuf], is_thorough: bool) -> Result<Snapshot> {
        let caps = self.engine.settings()?.checkpoints;
        let project_bytes = u64::from(caps.project_mb()) << 20;
        let caps = Caps { file_bytes: u64::from(caps.file_mb()) << 20, total_bytes: project_bytes / 2 };
        let snapshot = self.checkpoints.snapshot(&Look { caps, variables: &self.variables, extras, is_thorough })?;
        if self.checkpoints.has_grown_by(project_bytes / 20) {
            self.keep_within_cap().unwrap_or_else(|error| tracing::warn!(%error, "checkpoints stay over their cap"));
        }
        Ok(snapshot)
    }

    /// The hash that a receipt holds for.
    pub async fn content(&self, is_thorough: bool) -> Result<Option<ContentHash>> {
        self.work(move |it| it.snapshot(&[], is_thorough).map(|now| (!now.is_partial).then_some(now.content))).await
    }
}

fn unusable(error: std::io::Error) -> Error {
    Error::new(ErrorCode::Storage, format!("The folder for checkpoints cannot be used: {error}."))
}
