//! The worktrees that Treadle has made.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, Params, params};
use serde::{Deserialize, Serialize};
use treadle_api::{ProjectId, WorkspaceId};

use crate::columns::named;
use crate::platform::{path_from_bytes, path_to_bytes};
use crate::{Result, Signal, Store, StoreError};

#[derive(Debug, Clone, PartialEq)]
pub struct WorktreeRecord {
    pub id: WorkspaceId,
    pub project: ProjectId,
    pub top: PathBuf,
    /// The workspace: the project's place in it.
    pub path: PathBuf,
    pub body: Worktree,
    /// The engine's JSON.
    pub outlook: String,
}

/// It is stored as it is serialized. Add to it, and never change a meaning.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Worktree {
    /// None for the merge queue's own.
    pub branch: Option<String>,
    /// The branch that it is merged into.
    pub target: String,
    pub stage: Stage,
    pub needs_setup: bool,
    /// When the setup that last succeeded began and ended.
    pub installed: Option<[u64; 2]>,
    /// Its dependencies were archived with it, so the setup command is not run after the restore.
    pub keeps_installed: bool,
    /// A commit with the uncommitted changes that it was made with.
    pub shared: Option<String>,
    /// A commit of the work that was last applied to the checkout.
    pub applied: Option<String>,
    /// Why it is still on disk, though its threads are archived.
    pub kept: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    #[default]
    Ready,
    /// Its folder counts, and some of its files may be set aside.
    Moving,
    /// Its work is saved, and whatever is left of its folder counts for nothing.
    Archived,
}

fn select(db: &Connection, rest: &str, values: impl Params) -> Result<Vec<WorktreeRecord>> {
    let mut query =
        db.prepare_cached(&format!("SELECT id, project, top, path, body, outlook FROM worktrees {rest}"))?;
    let record = |row: &rusqlite::Row| {
        Ok(WorktreeRecord {
            id: named(row, 0)?,
            project: named(row, 1)?,
            top: path_from_bytes(row.get(2)?),
            path: path_from_bytes(row.get(3)?),
            body: serde_json::from_str(&row.get::<_, String>(4)?)?,
            outlook: row.get(5)?,
        })
    };
    query.query_and_then(values, record)?.collect()
}

impl Store {
    pub fn add_worktree(&self, WorktreeRecord { id, project, top, path, body, .. }: &WorktreeRecord) -> Result<()> {
        let body = serde_json::to_string(body)?;
        self.change(None, |db| {
            let values = params![id.as_str(), project.as_str(), path_to_bytes(top), path_to_bytes(path), body];
            Ok(db
                .execute("INSERT INTO worktrees (id, project, top, path, body) VALUES (?, ?, ?, ?, ?)", values)
                .map(drop)?)
        })
    }

    /// None for a project's checkout.
    pub fn worktree(&self, workspace: &WorkspaceId) -> Result<Option<WorktreeRecord>> {
        Ok(select(&self.connection(), "WHERE id = ?", [workspace.as_str()])?.pop())
    }

    pub fn worktree_at(&self, workspace: &Path) -> Result<Option<WorktreeRecord>> {
        Ok(select(&self.connection(), "WHERE path = ?", [path_to_bytes(workspace)])?.pop())
    }

    /// Oldest first. With no project, those of all.
    pub fn worktrees(&self, project: Option<&ProjectId>) -> Result<Vec<WorktreeRecord>> {
        match project {
            Some(project) => select(&self.connection(), "WHERE project = ? ORDER BY rowid", [project.as_str()]),
            None => select(&self.connection(), "ORDER BY rowid", []),
        }
    }

    pub fn edit_worktree(&self, worktree: &WorkspaceId, edit: impl Fn(&mut Worktree)) -> Result<()> {
        self.change(None, |db| {
            let found = select(db, "WHERE id = ?", [worktree.as_str()])?.pop();
            let mut body = found.ok_or(StoreError::NotFound("worktree"))?.body;
            edit(&mut body);
            let values = [&serde_json::to_string(&body)?, worktree.as_str()];
            Ok(db.execute("UPDATE worktrees SET body = ? WHERE id = ?", values).map(drop)?)
        })?;
        self.tell_threads_in(worktree)
    }

    pub fn set_outlook(&self, worktree: &WorkspaceId, outlook: &str) -> Result<()> {
        self.change(None, |db| {
            Ok(db.execute("UPDATE worktrees SET outlook = ? WHERE id = ?", [outlook, worktree.as_str()])?)
        })?;
        self.tell_threads_in(worktree)
    }

    pub(crate) fn tell_threads_in(&self, worktree: &WorkspaceId) -> Result<()> {
        let threads = self.threads_in(worktree)?.into_iter().filter(|thread| !thread.archived);
        threads.for_each(|thread| self.bus.send(Signal::Thread(thread.id)));
        Ok(())
    }
}
