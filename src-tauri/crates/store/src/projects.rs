use std::path::{Path, PathBuf};

use rusqlite::{OptionalExtension, Row, params};
use treadle_api::ProjectId;

use crate::columns::named;
use crate::platform::{path_from_bytes, path_to_bytes};
use crate::{Result, Signal, Store, StoreError};

#[derive(Debug, Clone, PartialEq)]
pub struct ProjectRecord {
    pub id: ProjectId,
    pub path: PathBuf,
}

fn record(row: &Row) -> rusqlite::Result<ProjectRecord> {
    Ok(ProjectRecord { id: named(row, 0)?, path: path_from_bytes(row.get(1)?) })
}

impl Store {
    /// The project at a canonical path, created or reopened as needed.
    pub fn open_project(&self, path: &Path) -> Result<ProjectRecord> {
        self.change(Some(Signal::Projects), |db| {
            let sql = "INSERT INTO projects (id, path) VALUES (?, ?) ON CONFLICT (path) DO UPDATE SET closed = 0 RETURNING id, path";
            Ok(db.query_row(sql, params![ProjectId::random().as_str(), path_to_bytes(path)], record)?)
        })
    }

    /// The project at a canonical path. If it has to be created, it is closed.
    pub fn note_project(&self, path: &Path) -> Result<ProjectId> {
        self.change(None, |db| {
            let sql = "INSERT INTO projects (id, path, closed) VALUES (?, ?, 1) ON CONFLICT (path) DO UPDATE SET closed = closed RETURNING id";
            Ok(db.query_row(sql, params![ProjectId::random().as_str(), path_to_bytes(path)], |row| named(row, 0))?)
        })
    }

    pub fn close_project(&self, project: &ProjectId) -> Result<()> {
        self.change(Some(Signal::Projects), |db| {
            db.execute("UPDATE projects SET closed = 1 WHERE id = ?", [project.as_str()])?;
            Ok(())
        })
    }

    pub fn project(&self, project: &ProjectId) -> Result<ProjectRecord> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT id, path FROM projects WHERE id = ?")?;
        query.query_row([project.as_str()], record).optional()?.ok_or(StoreError::NotFound("project"))
    }

    /// The open projects, newest first.
    pub fn projects(&self) -> Result<Vec<ProjectRecord>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT id, path FROM projects WHERE NOT closed ORDER BY rowid DESC")?;
        Ok(query.query_map([], record)?.collect::<rusqlite::Result<_>>()?)
    }
}
