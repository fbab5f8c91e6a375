//! Locks that hold across all hosts, and pass on the moment their holder dies.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::{Result, Store, StoreError, open_private_file};

const POLL: Duration = Duration::from_millis(15);

#[derive(Debug)]
pub struct FileLock(File);

impl FileLock {
    /// None if someone else has it.
    pub fn try_at(path: &Path) -> io::Result<Option<Self>> {
        let file = open_private_file(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// A child process that has this open keeps the lock if the host dies first.
    pub fn share(&self) -> io::Result<File> {
        self.0.try_clone()
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing is not enough: a child being started at this moment shares the file until it executes.
        if let Err(error) = self.0.unlock() {
            tracing::warn!(%error, "a lock could not be released early");
        }
    }
}

impl Store {
    /// `name` is fit for a file's.
    pub fn try_lock(&self, name: &str) -> Result<Option<FileLock>> {
        let path = self.locks.join(format!("{name}.lock"));
        FileLock::try_at(&path).map_err(StoreError::at(&path))
    }

    pub async fn lock(&self, name: &str) -> Result<FileLock> {
        loop {
            match self.try_lock(name)? {
                Some(lock) => return Ok(lock),
                None => tokio::time::sleep(POLL).await,
            }
        }
    }
}
