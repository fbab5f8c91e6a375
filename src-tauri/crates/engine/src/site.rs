//! What a workspace's id stands for: a project's checkout, or one of its worktrees.

use std::path::{Path, PathBuf};

use treadle_api::{ErrorCode, Place, ProjectId, ThreadId, WorkspaceId};
use treadle_store::{ProjectRecord, Stage, WorktreeRecord};
use treadle_workspace::Workspace;

use crate::engine::open_workspace;
use crate::{Engine, Error, Result};

pub struct Site {
    pub id: WorkspaceId,
    /// Its checkout has the settings for all of its worktrees too.
    pub project: ProjectRecord,
    pub worktree: Option<WorktreeRecord>,
}

impl Site {
    pub fn folder(&self) -> &Path {
        self.worktree.as_ref().map_or(&self.project.path, |worktree| &worktree.path)
    }

    pub fn open(&self) -> Result<Workspace> {
        match &self.worktree {
            Some(worktree) if worktree.body.stage != Stage::Ready => {
                Err(Error::new(ErrorCode::FolderMissing, "The worktree is archived.").hint("Restore its thread first."))
            }
            _ => open_workspace(self.folder()),
        }
    }
}

impl Engine {
    pub(crate) fn site(&self, id: &WorkspaceId) -> Result<Site> {
        let worktree = self.store.worktree(id)?;
        let project = match &worktree {
            Some(worktree) => worktree.project.clone(),
            None => id.as_str().parse().map_err(|_| Error::invalid("That is no workspace."))?,
        };
        Ok(Site { id: id.clone(), project: self.store.project(&project)?, worktree })
    }

    pub(crate) fn site_of(&self, Place { workspace, thread }: &Place) -> Result<Site> {
        match thread.as_ref().map(|thread| self.store.thread(thread)).transpose()? {
            Some(thread) if thread.workspace_id() != *workspace => {
                Err(Error::invalid("That thread is in another workspace."))
            }
            _ => self.site(workspace),
        }
    }

    pub(crate) fn project_of(&self, place: &Place) -> Result<ProjectId> {
        Ok(self.site_of(place)?.project.id)
    }

    pub(crate) fn workspace_folder(&self, workspace: &WorkspaceId) -> Result<PathBuf> {
        Ok(self.site(workspace)?.folder().into())
    }

    /// Where the thread's changes are recorded. A subagent's are its parent's, unless it has a worktree of its own.
    pub fn place_of(&self, thread: &ThreadId) -> Result<Place> {
        let own = self.store.thread(thread)?;
        let parent = own.placement.parent.as_ref().map(|(parent, _)| self.store.thread(parent)).transpose()?;
        let keeper = parent.filter(|parent| parent.workspace == own.workspace).unwrap_or(own);
        Ok(Place { workspace: keeper.workspace_id(), thread: Some(keeper.id) })
    }
}
