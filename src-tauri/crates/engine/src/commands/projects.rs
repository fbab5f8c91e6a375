//! Opening and closing folders.

use std::path::Path;

use treadle_api::*;
use treadle_store::{ProjectRecord, Signal};

use crate::engine::open_workspace;
use crate::{Engine, Error, Result, lock};

const LINK_BYTES: usize = 2000;

impl Engine {
    pub fn open_project(&self, folder: &Path) -> Result<ProjectRecord> {
        Ok(self.store.open_project(open_workspace(folder)?.root())?)
    }

    /// The folder's project. One that is not on the list stays off it.
    pub fn project_at(&self, folder: &Path) -> Result<ProjectId> {
        Ok(self.store.note_project(open_workspace(folder)?.root())?)
    }

    /// Has the window open the thread, as for a click on its notification.
    pub fn show_thread(&self, thread: ThreadId) {
        self.relaunch(None, Some(thread), None);
    }

    fn relaunch(&self, project: Option<ProjectId>, thread: Option<ThreadId>, error: Option<ApiError>) {
        let mut launch = lock(&self.launch);
        *launch = Some(Launch { serial: launch.as_ref().map_or(1, |last| last.serial + 1), project, thread, error });
        self.store.bus().send(Signal::Projects);
    }

    /// For when the window has closed: the next one must not act on what this one was told.
    pub fn forget_window(&self) {
        *lock(&self.launch) = None;
        *lock(&self.in_view) = InView { thread: None, inbox: false };
    }
}

pub async fn launch_folder(engine: &Engine, input: HostFolder) -> Result<()> {
    let (project, error) = match engine.open_project(&input.path) {
        Ok(project) => {
            engine.prepare_checkpoints(project.id.clone().into());
            (Some(project.id), None)
        }
        Err(error) => (None, Some(engine.report(&error))),
    };
    engine.relaunch(project, None, error);
    Ok(())
}

pub async fn pick_folder(engine: &Engine, (): ()) -> Result<Option<ProjectId>> {
    let folder = engine.natively(|native| native.pick_folder()).await?;
    let project = folder.map(|folder| engine.open_project(&folder)).transpose()?.map(|project| project.id);
    Ok(project.inspect(|project| engine.prepare_checkpoints(project.clone().into())))
}

pub async fn close_project(engine: &Engine, input: OfProject) -> Result<()> {
    if engine.store.threads_with_open_runs()?.iter().any(|thread| thread.project == input.project) {
        return Err(Error::new(ErrorCode::Busy, "A thread in this project is still working.").hint("Stop it first."));
    }
    let is_own = |place: &treadle_api::Place| engine.project_of(place).is_ok_and(|project| project == input.project);
    engine.check_terminals_are_idle(is_own)?;
    for thread in engine.store.threads()?.iter().filter(|thread| thread.project == input.project) {
        if thread.jobs > 0 || engine.station(&thread.id).is_some() {
            engine.stop_jobs(&thread.id, None).await?;
        }
    }
    engine.close_terminals(is_own).await;
    Ok(engine.store.close_project(&input.project)?)
}

pub async fn open_link(engine: &Engine, input: OpenLink) -> Result<()> {
    let url = url::Url::parse(&input.url)
        .ok()
        .filter(|url| ["http", "https"].contains(&url.scheme()) && input.url.len() <= LINK_BYTES);
    let url = url.ok_or_else(|| Error::invalid("Only web addresses of up to 2,000 characters can be opened."))?;
    let opened = engine.natively(move |native| native.open_link(url.as_str())).await?;
    opened.map_err(|error| Error::new(ErrorCode::Internal, format!("The browser could not be started: {error}.")))
}
