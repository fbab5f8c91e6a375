//! What each check came to, by the content that it ran on.

use rusqlite::{OptionalExtension, Row, params};
use treadle_api::{ProjectId, WorkspaceId};

use crate::{Result, Signal, Store};

/// For one project. Past it the oldest go; the threads' logs still have their output.
const KEPT: u32 = 5000;

#[derive(Debug, Clone, PartialEq)]
pub struct ReceiptRecord {
    pub content: String,
    /// None if it was skipped.
    pub passed: Option<bool>,
    pub body: String,
}

fn record(row: &Row) -> rusqlite::Result<ReceiptRecord> {
    Ok(ReceiptRecord { content: row.get(0)?, passed: row.get(1)?, body: row.get(2)? })
}

impl Store {
    pub fn add_receipt(
        &self,
        project: &ProjectId,
        workspace: &WorkspaceId,
        command: &str,
        receipt: &ReceiptRecord,
    ) -> Result<()> {
        self.change(Some(Signal::Projects), |db| {
            let insert =
                "INSERT INTO receipts (project, workspace, command, content, passed, body) VALUES (?, ?, ?, ?, ?, ?)";
            db.execute(
                insert,
                params![project.as_str(), workspace.as_str(), command, receipt.content, receipt.passed, receipt.body],
            )?;
            let oldest = "SELECT id FROM receipts WHERE project = ? ORDER BY id DESC LIMIT -1 OFFSET ?";
            Ok(db
                .execute(&format!("DELETE FROM receipts WHERE id IN ({oldest})"), params![project.as_str(), KEPT])
                .map(drop)?)
        })
    }

    /// The latest result on this content, or else its latest skip.
    pub fn receipt_on(&self, project: &ProjectId, command: &str, content: &str) -> Result<Option<ReceiptRecord>> {
        let db = self.connection();
        let sql = "SELECT content, passed, body FROM receipts WHERE project = ? AND command = ? AND content = ? ORDER BY passed IS NULL, id DESC";
        Ok(db.prepare_cached(sql)?.query_row([project.as_str(), command, content], record).optional()?)
    }

    /// On any content.
    pub fn latest_receipt(&self, workspace: &WorkspaceId, command: &str) -> Result<Option<ReceiptRecord>> {
        let db = self.connection();
        let sql = "SELECT content, passed, body FROM receipts WHERE workspace = ? AND command = ? AND passed IS NOT NULL ORDER BY id DESC";
        Ok(db.prepare_cached(sql)?.query_row([workspace.as_str(), command], record).optional()?)
    }

    /// The commands that have run on this content, and whether each passed the last time.
    pub fn verdicts_on(&self, project: &ProjectId, content: &str) -> Result<Vec<(String, bool)>> {
        let db = self.connection();
        let sql = "SELECT command, passed, max(id) FROM receipts WHERE project = ? AND content = ? AND passed IS NOT NULL GROUP BY command";
        let mut query = db.prepare_cached(sql)?;
        Ok(query
            .query_map([project.as_str(), content], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<rusqlite::Result<_>>()?)
    }
}
