//! When a run may call its model: under the limit on runs, and not while its provider has asked for patience.

use rusqlite::{OptionalExtension, params};
use treadle_api::ThreadId;

use crate::columns::{signed, unsigned};
use crate::{Result, Signal, Store};

impl Store {
    /// Gives the thread's run a place if one is free for it, and else puts it in line. The oldest run goes first.
    pub fn admit(&self, thread: &ThreadId, limit: u32) -> Result<bool> {
        let (was_waiting, is_admitted) = self.change(None, |db| {
            let mut look = db.prepare_cached(
                "SELECT own.admitted IS 0, ? > (
                     SELECT count(*) FROM runs INDEXED BY one_open_run WHERE ended_at IS NULL AND rowid != own.rowid
                     AND (admitted = 1 OR (admitted = 0 AND rowid < own.rowid))) OR own.admitted IS 1
                 FROM runs own WHERE thread = ? AND ended_at IS NULL",
            )?;
            let found: (bool, bool) =
                look.query_row(params![limit, thread.as_str()], |row| Ok((row.get(0)?, row.get(1)?)))?;
            db.prepare_cached(
                "UPDATE runs SET admitted = ?1 WHERE thread = ?2 AND ended_at IS NULL AND admitted IS NOT ?1",
            )?
            .execute(params![found.1, thread.as_str()])?;
            Ok(found)
        })?;
        if was_waiting == is_admitted {
            self.bus.send(Signal::Thread(thread.clone()));
        }
        Ok(is_admitted)
    }

    /// A later time that is set already stays.
    pub fn back_off(&self, provider: &str, until: u64) -> Result<()> {
        self.change(None, |db| {
            let sql = "INSERT INTO backoffs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET until = max(until, ?2)";
            Ok(db.execute(sql, params![provider, signed(until)]).map(drop)?)
        })
    }

    /// It is 0, or in the past, if the provider takes requests.
    pub fn backoff(&self, provider: &str) -> Result<u64> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT until FROM backoffs WHERE provider = ?")?;
        Ok(query.query_row([provider], |row| unsigned(row, 0)).optional()?.unwrap_or(0))
    }
}
