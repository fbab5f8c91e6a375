//! The right to write one thread's log.

use rusqlite::OptionalExtension;
use treadle_api::ThreadId;

use crate::columns::named;
use crate::{FileLock, Result, Store, StoreError};

/// Held through an OS file lock, so it passes on the moment its holder dies.
///
/// The epoch covers what the lock cannot, such as a lock file that was deleted: only the newest lease can write.
#[derive(Debug)]
pub struct Lease {
    pub(crate) thread: ThreadId,
    pub(crate) parent: Option<ThreadId>,
    pub(crate) epoch: i64,
    _lock: FileLock,
}

impl Lease {
    pub fn thread(&self) -> &ThreadId {
        &self.thread
    }
}

impl Store {
    /// Takes the thread's lease, unless a live host holds it.
    pub fn lease(&self, thread: &ThreadId) -> Result<Option<Lease>> {
        let Some(lock) = self.try_lock(thread.as_str())? else { return Ok(None) };
        let (epoch, parent) = self.change(None, |db| {
            let mut raise =
                db.prepare_cached("UPDATE threads SET epoch = epoch + 1 WHERE id = ? RETURNING epoch, parent")?;
            let raised = raise.query_row([thread.as_str()], |row| Ok((row.get(0)?, named(row, 1)?)));
            raised.optional()?.ok_or(StoreError::NotFound("thread"))
        })?;
        Ok(Some(Lease { thread: thread.clone(), parent, epoch, _lock: lock }))
    }
}
