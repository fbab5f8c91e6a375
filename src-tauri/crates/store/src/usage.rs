//! What the ledger adds up to by day, project and model.

use rusqlite::{Row, params};
use treadle_api::ProjectId;

use crate::columns::{named, signed, unsigned};
use crate::{Result, Store, Writer, now};

#[derive(Debug, Clone, PartialEq)]
pub struct UsageRecord {
    /// The local date.
    pub day: String,
    pub project: Option<ProjectId>,
    pub model: String,
    pub money: u64,
    pub is_unpriced: bool,
    pub tokens: u64,
    pub prompt: u64,
    pub cached: u64,
    pub spared: u64,
}

const DAYS: &str = "
    WITH RECURSIVE ago(days) AS (SELECT ? - 1 UNION ALL SELECT days - 1 FROM ago WHERE days > 0)
    SELECT date('now', 'localtime', -days || ' days') FROM ago";
const SUMS: &str = "
    SELECT date(at / 1000, 'unixepoch', 'localtime') AS day, project, l.model, ifnull(sum(money), 0), max(money IS NULL),
           sum(tokens), sum(prompt), sum(cached), sum(spared)
    FROM ledger l LEFT JOIN threads t ON t.id = thread WHERE at >= unixepoch(?, 'utc') * 1000
    GROUP BY day, project, l.model ORDER BY day, project, l.model";

impl Store {
    /// The last `days` local dates, oldest first, and what was used on them.
    pub fn usage(&self, days: u32) -> Result<(Vec<String>, Vec<UsageRecord>)> {
        let db = self.connection();
        let days: Vec<String> =
            db.prepare(DAYS)?.query_map([days], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
        let record = |row: &Row| {
            Ok(UsageRecord {
                day: row.get(0)?,
                project: named(row, 1)?,
                model: row.get(2)?,
                money: unsigned(row, 3)?,
                is_unpriced: row.get(4)?,
                tokens: unsigned(row, 5)?,
                prompt: unsigned(row, 6)?,
                cached: unsigned(row, 7)?,
                spared: unsigned(row, 8)?,
            })
        };
        let records = db.prepare(SUMS)?.query_map([days.first()], record)?.collect::<rusqlite::Result<_>>()?;
        Ok((days, records))
    }
}

impl Writer<'_> {
    /// Enters tokens that were kept out of the thread's context.
    pub fn spare(&self, tokens: u64) -> Result<()> {
        let mut enter = self.db.prepare_cached(
            "INSERT INTO ledger (at, thread, purpose, model, money, tokens, spared)
             SELECT ?, id, 'spared', model, 0, 0, ? FROM threads WHERE id = ?",
        )?;
        Ok(enter.execute(params![signed(now()), signed(tokens), self.thread.as_str()]).map(drop)?)
    }
}
