//! The right to write one thread's log.

use std::fs::{File, TryLockError};

use rusqlite::OptionalExtension;
use treadle_api::ThreadId;

use crate::{Result, Store, StoreError, open_private_file};

/// Held through an OS file lock, so it passes on the moment its holder dies.
///
/// The epoch covers what the lock cannot, such as a lock file that was deleted: only the newest lease can write.
#[derive(Debug)]
pub struct Lease {
    pub(crate) thread: ThreadId,
    pub(crate) epoch: i64,
    lock: File,
}

impl Lease {
    pub fn thread(&self) -> &ThreadId {
        &self.thread
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // Closing is not enough: a child being started at this moment shares the file until it executes.
        if let Err(error) = self.lock.unlock() {
            tracing::warn!(%error, "a lease could not be released early");
        }
    }
}

impl Store {
    /// Takes the thread's lease, unless a live host holds it.
    pub fn lease(&self, thread: &ThreadId) -> Result<Option<Lease>> {
        let path = self.locks.join(format!("{thread}.lock"));
        let lock = open_private_file(&path).map_err(StoreError::at(&path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(StoreError::at(&path)(error)),
        }
        let epoch = self.change(None, |db| {
            let mut raise = db.prepare_cached("UPDATE threads SET epoch = epoch + 1 WHERE id = ? RETURNING epoch")?;
            raise.query_row([thread.as_str()], |row| row.get(0)).optional()?.ok_or(StoreError::NotFound("thread"))
        })?;
        Ok(Some(Lease { thread: thread.clone(), epoch, lock }))
    }
}
