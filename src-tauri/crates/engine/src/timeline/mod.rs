//! A project's checkpoints: taking turns at changing its files, recording each change, and taking changes back.

mod conversation;
mod git;
mod record;
mod rewind;
mod storage;
mod turn;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use treadle_api::{ErrorCode, Place, ProjectId, ThreadId};
use treadle_exec::Variables;
use treadle_workspace::checkpoint::{Caps, Checkpoints, Look, Snapshot};
use treadle_workspace::{ContentHash, Workspace};

pub use self::record::{Intent, Mark, Row, Taken, change_of};
pub use self::rewind::named;
pub use self::turn::Turn;
use crate::engine::open_workspace;
use crate::{Engine, Error, Result, lock};

/// Each holds a picture of its tree, and a watch on each of its folders.
const MAX_SCANNERS: usize = 4;

/// The most recently used last.
#[derive(Default)]
pub struct Scanners(Mutex<Vec<(ProjectId, Arc<Checkpoints>)>>);

/// The functions that are not `async` may block.
#[derive(Clone)]
pub struct Timeline {
    pub engine: Engine,
    pub project: ProjectId,
    /// With none, what is recorded is the project's own.
    pub thread: Option<ThreadId>,
    pub workspace: Workspace,
    pub checkpoints: Arc<Checkpoints>,
    variables: Arc<Variables>,
}

impl Engine {
    pub(crate) fn project_of(&self, Place { workspace, thread }: &Place) -> Result<ProjectId> {
        let project: ProjectId = workspace.as_str().parse().map_err(|_| Error::invalid("That is no workspace."))?;
        match thread.as_ref().map(|thread| self.store.thread(thread)).transpose()? {
            Some(thread) if thread.project != project => Err(Error::invalid("That thread is in another workspace.")),
            _ => Ok(project),
        }
    }

    pub fn place_of(&self, thread: &ThreadId) -> Result<Place> {
        Ok(Place { workspace: self.store.thread(thread)?.project.into(), thread: Some(thread.clone()) })
    }

    pub(crate) async fn timeline(&self, place: &Place) -> Result<Timeline> {
        let project = self.project_of(place)?;
        let workspace = open_workspace(&self.store.project(&project)?.path)?;
        let (checkpoints, variables) = (self.checkpoints_of(&project)?, self.processes.variables().await.into());
        Ok(Timeline { engine: self.clone(), project, thread: place.thread.clone(), workspace, checkpoints, variables })
    }

    pub(crate) fn checkpoint_folder(&self, project: &ProjectId) -> PathBuf {
        self.data_folder().join("checkpoints").join(project.as_str())
    }

    fn checkpoints_of(&self, project: &ProjectId) -> Result<Arc<Checkpoints>> {
        let (folder, mut scanners) = (self.checkpoint_folder(project), lock(&self.scanners.0));
        treadle_store::create_private_folder(&folder).map_err(unusable)?;
        let checkpoints = match scanners.iter().position(|(known, _)| known == project) {
            Some(nth) => scanners.remove(nth).1,
            None => {
                let own = self.data_folder().canonicalize().into_iter().collect();
                Arc::new(Checkpoints::new(folder, self.store.project(project)?.path, own))
            }
        };
        let surplus = (scanners.len() + 1).saturating_sub(MAX_SCANNERS);
        scanners.splice(..surplus, []);
        scanners.push((project.clone(), checkpoints.clone()));
        Ok(checkpoints)
    }

    /// Takes the first snapshot in the background, so that the first change need not wait for it.
    pub(crate) fn prepare_checkpoints(&self, project: &ProjectId) {
        if lock(&self.scanners.0).iter().any(|(known, _)| known == project) {
            return;
        }
        let (engine, place) = (self.clone(), Place { workspace: project.clone().into(), thread: None });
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
