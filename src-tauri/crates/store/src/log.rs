//! Each thread's append-only events, and its runs.

use std::ops::Range;

use rusqlite::{Connection, OptionalExtension, params};
use treadle_api::{EndReason, RunId, ThreadId};

use crate::columns::{name_of, signed, unsigned};
use crate::rewinds::IS_SHOWN;
use crate::{Lease, Result, Signal, Store, StoreError, now};

#[derive(Debug, Clone, PartialEq)]
pub struct StoredEvent {
    /// Counts from 1 within the thread.
    pub seq: u64,
    pub at: u64,
    pub body: String,
}

/// One transaction of a lease's holder.
pub struct Writer<'a> {
    pub(crate) db: &'a Connection,
    pub(crate) thread: &'a ThreadId,
}

impl Store {
    /// Writes all of `write` or none of it.
    pub fn write<T>(&self, lease: &Lease, mut write: impl FnMut(&Writer) -> Result<T>) -> Result<T> {
        let value = self.change(Some(Signal::Thread(lease.thread.clone())), |db| {
            let mut touch = db.prepare_cached("UPDATE threads SET updated_at = ? WHERE id = ? AND epoch = ?")?;
            if touch.execute(params![signed(now()), lease.thread.as_str(), lease.epoch])? == 0 {
                return Err(StoreError::LeaseLost);
            }
            write(&Writer { db, thread: &lease.thread })
        })?;
        // A thread's status has its subagents'.
        lease.parent.iter().for_each(|parent| self.bus.send(Signal::Thread(parent.clone())));
        Ok(value)
    }

    /// Without those that a rewind has left out.
    pub fn events(&self, thread: &ThreadId, seqs: Range<u64>) -> Result<Vec<StoredEvent>> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!(
            "SELECT seq, at, body FROM events WHERE thread = ? AND seq >= ? AND seq < ? AND {IS_SHOWN} ORDER BY seq"
        ))?;
        let rows = query.query_map(params![thread.as_str(), signed(seqs.start), signed(seqs.end)], |row| {
            Ok(StoredEvent { seq: unsigned(row, 0)?, at: unsigned(row, 1)?, body: row.get(2)? })
        })?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    /// The `nth` event before `before` that starts an item, counting back from 1.
    pub fn item_start(&self, thread: &ThreadId, before: u64, nth: u32) -> Result<Option<u64>> {
        let db = self.connection();
        let mut query = db.prepare_cached(
            &format!("SELECT seq FROM events WHERE thread = ? AND seq < ? AND starts_item AND {IS_SHOWN} ORDER BY seq DESC LIMIT 1 OFFSET ?"),
        )?;
        let values = params![thread.as_str(), signed(before), nth.saturating_sub(1)];
        Ok(query.query_row(values, |row| unsigned(row, 0)).optional()?)
    }
}

impl Writer<'_> {
    /// Adds an event, and returns its number.
    pub fn append(&self, body: &str, starts_item: bool) -> Result<u64> {
        let mut insert = self.db.prepare_cached(
            "INSERT INTO events (thread, seq, at, starts_item, body)
             VALUES (?1, (SELECT coalesce(max(seq), 0) + 1 FROM events WHERE thread = ?1), ?2, ?3, ?4) RETURNING seq",
        )?;
        Ok(insert.query_row(params![self.thread.as_str(), signed(now()), starts_item, body], |row| unsigned(row, 0))?)
    }

    pub fn set_summary(&self, summary: &str) -> Result<()> {
        self.db
            .prepare_cached("UPDATE threads SET summary = ? WHERE id = ?")?
            .execute([summary, self.thread.as_str()])?;
        Ok(())
    }

    /// Starts a run, which also brings the thread and its project back into view.
    pub fn start_run(&self, run: &RunId) -> Result<()> {
        let thread = self.thread.as_str();
        let mut insert = self.db.prepare_cached("INSERT INTO runs (id, thread, started_at) VALUES (?, ?, ?)")?;
        insert.execute(params![run.as_str(), thread, signed(now())])?;
        self.db.execute("UPDATE threads SET archived = 0 WHERE id = ?", [thread])?;
        self.db.execute(
            "UPDATE projects SET closed = 0 WHERE id = (SELECT project FROM threads WHERE id = ?)",
            [thread],
        )?;
        Ok(())
    }

    pub fn end_run(&self, reason: EndReason) -> Result<()> {
        let mut end =
            self.db.prepare_cached("UPDATE runs SET ended_at = ?, reason = ? WHERE thread = ? AND ended_at IS NULL")?;
        end.execute(params![signed(now()), name_of(reason)?, self.thread.as_str()])?;
        Ok(())
    }
}
