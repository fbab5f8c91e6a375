//! The timeline's rows, and the change that is to become the next.

use rusqlite::{OptionalExtension, Row, params};
use treadle_api::{ProjectId, ThreadId, WorkspaceId};

use crate::columns::{named, signed, unsigned};
use crate::{Result, Signal, Store, now};

#[derive(Debug, Clone, PartialEq)]
pub struct CheckpointRecord {
    /// The store gives it this, and its time.
    pub id: u64,
    pub at: u64,
    pub thread: Option<ThreadId>,
    pub seq: u64,
    pub base: String,
    pub tree: String,
    pub content: String,
    pub is_expired: bool,
    pub body: String,
}

const SELECT: &str = "SELECT id, at, thread, seq, base, tree, content, expired, body FROM checkpoints";

fn record(row: &Row) -> rusqlite::Result<CheckpointRecord> {
    Ok(CheckpointRecord {
        id: unsigned(row, 0)?,
        at: unsigned(row, 1)?,
        thread: named(row, 2)?,
        seq: unsigned(row, 3)?,
        base: row.get(4)?,
        tree: row.get(5)?,
        content: row.get(6)?,
        is_expired: row.get(7)?,
        body: row.get(8)?,
    })
}

impl Store {
    /// The newest `count`, oldest first.
    pub fn checkpoints(
        &self,
        project: &ProjectId,
        thread: Option<&ThreadId>,
        count: u64,
    ) -> Result<Vec<CheckpointRecord>> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!(
            "SELECT * FROM ({SELECT} WHERE project = ? AND thread IS ? ORDER BY id DESC LIMIT ?) ORDER BY id"
        ))?;
        Ok(query
            .query_map(params![project.as_str(), thread.map(ThreadId::as_str), signed(count)], record)?
            .collect::<rusqlite::Result<_>>()?)
    }

    /// Of all the project's threads, oldest first.
    pub fn live_checkpoints(&self, project: &ProjectId) -> Result<Vec<CheckpointRecord>> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!("{SELECT} WHERE project = ? AND NOT expired ORDER BY id"))?;
        Ok(query.query_map([project.as_str()], record)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn expire_checkpoints(&self, ids: &[u64]) -> Result<()> {
        self.change(Some(Signal::Projects), |db| {
            let mut expire = db.prepare_cached("UPDATE checkpoints SET expired = 1 WHERE id = ?")?;
            Ok(ids.iter().try_for_each(|&id| expire.execute([signed(id)]).map(drop))?)
        })
    }

    pub fn intent(&self, workspace: &WorkspaceId) -> Result<Option<String>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT body FROM intents WHERE workspace = ?")?;
        Ok(query.query_row([workspace.as_str()], |row| row.get(0)).optional()?)
    }

    pub fn workspaces_with_intents(&self) -> Result<Vec<WorkspaceId>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT workspace FROM intents")?;
        Ok(query.query_map([], |row| named(row, 0))?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn set_intent(&self, workspace: &WorkspaceId, body: &str) -> Result<()> {
        self.change(None, |db| {
            Ok(db
                .prepare_cached("REPLACE INTO intents VALUES (?, ?)")?
                .execute([workspace.as_str(), body])
                .map(drop)?)
        })
    }

    /// Puts these in place of the workspace's intent, and returns the id of the last.
    pub fn conclude_intent(
        &self,
        project: &ProjectId,
        workspace: &WorkspaceId,
        records: &[CheckpointRecord],
    ) -> Result<Option<u64>> {
        let signal = records.first().map(|record| record.thread.clone().map_or(Signal::Projects, Signal::Thread));
        self.change(signal, |db| {
            db.prepare_cached("DELETE FROM intents WHERE workspace = ?")?.execute([workspace.as_str()])?;
            let mut insert = db.prepare_cached("INSERT INTO checkpoints (project, thread, at, seq, base, tree, content, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
            let mut last = None;
            for CheckpointRecord { thread, seq, base, tree, content, body, .. } in records {
                let thread = thread.as_ref().map(ThreadId::as_str);
                last = Some(insert.insert(params![project.as_str(), thread, signed(now()), signed(*seq), base, tree, content, body])? as u64);
            }
            Ok(last)
        })
    }
}
