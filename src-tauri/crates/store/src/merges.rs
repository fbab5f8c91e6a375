//! The merge queue, and how each merge has ended.

use rusqlite::{Params, Row, params};
use treadle_api::{MergeId, MergeState, ProjectId, ThreadId, WorkspaceId};

use crate::columns::{name_of, named, signed};
use crate::{Result, Signal, Store, StoreError, now};

const IS_OPEN: &str = "state IN ('waiting', 'building', 'checking', 'moving')";
/// How long a merge that has landed stays on the list, in milliseconds.
const SHOWN: u64 = 3_600_000;

#[derive(Debug, Clone, PartialEq)]
pub struct MergeRecord {
    pub id: MergeId,
    pub project: ProjectId,
    pub worktree: WorkspaceId,
    pub thread: ThreadId,
    pub state: MergeState,
    pub is_cleared: bool,
    /// The engine's JSON.
    pub body: String,
}

impl MergeRecord {
    pub fn is_open(&self) -> bool {
        matches!(self.state, MergeState::Waiting | MergeState::Building | MergeState::Checking | MergeState::Moving)
    }
}

impl Store {
    /// It takes the place of the worktree's earlier ones on the list. False, with nothing stored, if one has not ended.
    pub fn add_merge(&self, merge: &MergeRecord) -> Result<bool> {
        let (worktree, state) = (merge.worktree.as_str(), name_of(merge.state)?);
        let is_added = self.change(None, |db| {
            if db.prepare(&format!("SELECT 1 FROM merges WHERE worktree = ? AND {IS_OPEN}"))?.exists([worktree])? {
                return Ok(false);
            }
            db.execute("UPDATE merges SET cleared = 1 WHERE worktree = ?", [worktree])?;
            let values = params![
                merge.id.as_str(),
                merge.project.as_str(),
                worktree,
                merge.thread.as_str(),
                state,
                signed(now()),
                merge.body
            ];
            Ok(db.execute("INSERT INTO merges VALUES (?, ?, ?, ?, ?, 0, ?, ?)", values)? > 0)
        })?;
        self.tell_of(merge).map(|()| is_added)
    }

    /// Stores its state and body. False, with nothing stored, where it would go on though it has been cancelled.
    pub fn advance_merge(&self, merge: &MergeRecord) -> Result<bool> {
        let is_stored = self.change(None, |db| {
            let sql = "UPDATE merges SET state = ?, body = ?, at = ? WHERE id = ? AND NOT (cleared AND ?)";
            Ok(db.execute(
                sql,
                params![name_of(merge.state)?, merge.body, signed(now()), merge.id.as_str(), merge.is_open()],
            )? > 0)
        })?;
        self.tell_of(merge).map(|()| is_stored)
    }

    /// False if it is moving its target.
    pub fn clear_merge(&self, merge: &MergeRecord) -> Result<bool> {
        let sql = "UPDATE merges SET cleared = 1 WHERE id = ? AND state != 'moving'";
        let is_cleared = self.change(None, |db| Ok(db.execute(sql, [merge.id.as_str()])? > 0))?;
        self.tell_of(merge).map(|()| is_cleared)
    }

    fn tell_of(&self, merge: &MergeRecord) -> Result<()> {
        self.bus.send(Signal::Merges);
        self.tell_threads_in(&merge.worktree)
    }

    pub fn merge(&self, merge: &MergeId) -> Result<MergeRecord> {
        self.merges("WHERE id = ?", [merge.as_str()])?.pop().ok_or(StoreError::NotFound("merge"))
    }

    /// Those that have not ended, oldest first.
    pub fn open_merges(&self) -> Result<Vec<MergeRecord>> {
        self.merges(&format!("WHERE {IS_OPEN} ORDER BY rowid"), [])
    }

    /// Oldest first.
    pub fn listed_merges(&self) -> Result<Vec<MergeRecord>> {
        let rest = "WHERE NOT cleared AND (state != 'merged' OR at > ?) ORDER BY rowid";
        self.merges(rest, [signed(now().saturating_sub(SHOWN))])
    }

    pub fn latest_merge(&self, worktree: &WorkspaceId) -> Result<Option<MergeRecord>> {
        Ok(self.merges("WHERE worktree = ? ORDER BY rowid DESC LIMIT 1", [worktree.as_str()])?.pop())
    }

    fn merges(&self, rest: &str, values: impl Params) -> Result<Vec<MergeRecord>> {
        let record = |row: &Row| {
            Ok(MergeRecord {
                id: named(row, 0)?,
                project: named(row, 1)?,
                worktree: named(row, 2)?,
                thread: named(row, 3)?,
                state: named(row, 4)?,
                is_cleared: row.get(5)?,
                body: row.get(6)?,
            })
        };
        let db = self.connection();
        let mut query = db.prepare_cached(&format!(
            "SELECT id, project, worktree, thread, state, cleared, body FROM merges {rest}"
        ))?;
        Ok(query.query_map(values, record)?.collect::<rusqlite::Result<_>>()?)
    }
}
