//! The approval ledger.

use rusqlite::{Row, params};
use treadle_api::{ProjectId, ThreadId};

use crate::columns::{named, signed, unsigned};
use crate::{Result, Store, Writer, now};

pub struct ApprovalRecord {
    pub id: u64,
    pub at: u64,
    pub thread: ThreadId,
    pub body: String,
}

impl Store {
    /// Newest first. A thread is narrower than a project.
    pub fn approvals(
        &self,
        project: Option<&ProjectId>,
        thread: Option<&ThreadId>,
        before: u64,
        count: u32,
    ) -> Result<Vec<ApprovalRecord>> {
        let (filter, id) = match (thread, project) {
            (Some(thread), _) => ("thread = ?", Some(thread.as_str())),
            (None, Some(project)) => ("project = ?", Some(project.as_str())),
            (None, None) => ("? IS NULL", None),
        };
        let db = self.connection();
        let sql =
            format!("SELECT id, at, thread, body FROM approvals WHERE {filter} AND id < ? ORDER BY id DESC LIMIT ?");
        let record = |row: &Row| {
            Ok(ApprovalRecord {
                id: unsigned(row, 0)?,
                at: unsigned(row, 1)?,
                thread: named(row, 2)?,
                body: row.get(3)?,
            })
        };
        let mut query = db.prepare_cached(&sql)?;
        Ok(query.query_map(params![id, signed(before), count], record)?.collect::<rusqlite::Result<_>>()?)
    }
}

impl Writer<'_> {
    pub fn add_approval(&self, body: &str) -> Result<()> {
        let sql =
            "INSERT INTO approvals (at, project, thread, body) SELECT ?, project, id, ? FROM threads WHERE id = ?";
        Ok(self.db.prepare_cached(sql)?.execute(params![signed(now()), body, self.thread.as_str()]).map(drop)?)
    }
}
