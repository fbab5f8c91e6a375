//! Each thread's jobs: those that run, and the last few that have ended.

use rusqlite::params;
use treadle_api::ThreadId;

use crate::columns::{named, signed, unsigned};
use crate::{Result, Signal, Store};

/// How many ended jobs a thread keeps.
const KEPT: u32 = 20;

#[derive(Debug, Clone, PartialEq)]
pub struct JobRecord {
    pub number: u32,
    pub is_running: bool,
    /// How far the agent has read its output.
    pub cursor: u64,
    /// The engine's JSON.
    pub body: String,
}

impl Store {
    /// Returns its number, which the thread never gives out again.
    pub fn add_job(&self, thread: &ThreadId, body: &str) -> Result<u32> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            let add = "INSERT INTO jobs (thread, number, body)
                SELECT ?1, coalesce(max(number), 0) + 1, ?2 FROM jobs WHERE thread = ?1 RETURNING number";
            let number = db.query_row(add, [thread.as_str(), body], |row| row.get(0))?;
            let trim = "DELETE FROM jobs WHERE rowid IN
                (SELECT rowid FROM jobs WHERE thread = ? AND NOT running ORDER BY number DESC LIMIT -1 OFFSET ?)";
            db.execute(trim, params![thread.as_str(), KEPT])?;
            Ok(number)
        })
    }

    /// With its `output`, it has ended.
    pub fn update_job(&self, thread: &ThreadId, number: u32, body: &str, output: Option<&str>) -> Result<()> {
        let update = "UPDATE jobs SET body = ?3, running = ?4 IS NULL, output = coalesce(?4, '') WHERE thread = ?1 AND number = ?2";
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            Ok(db.execute(update, params![thread.as_str(), number, body, output]).map(drop)?)
        })
    }

    pub fn set_job_cursor(&self, thread: &ThreadId, number: u32, cursor: u64) -> Result<()> {
        let update = "UPDATE jobs SET cursor = ? WHERE thread = ? AND number = ?";
        self.change(None, |db| Ok(db.execute(update, params![signed(cursor), thread.as_str(), number]).map(drop)?))
    }

    /// The newest first.
    pub fn jobs(&self, thread: &ThreadId) -> Result<Vec<JobRecord>> {
        let db = self.connection();
        let mut query =
            db.prepare_cached("SELECT number, running, cursor, body FROM jobs WHERE thread = ? ORDER BY number DESC")?;
        let rows = query.query_map([thread.as_str()], |row| {
            Ok(JobRecord { number: row.get(0)?, is_running: row.get(1)?, cursor: unsigned(row, 2)?, body: row.get(3)? })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// Of one that has ended.
    pub fn job_output(&self, thread: &ThreadId, number: u32) -> Result<String> {
        let select = "SELECT output FROM jobs WHERE thread = ? AND number = ?";
        Ok(self.connection().query_row(select, params![thread.as_str(), number], |row| row.get(0))?)
    }

    pub fn threads_with_jobs(&self) -> Result<Vec<ThreadId>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT DISTINCT thread FROM jobs WHERE running")?;
        Ok(query.query_map([], |row| named(row, 0))?.collect::<rusqlite::Result<_>>()?)
    }
}
