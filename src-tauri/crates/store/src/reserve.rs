//! Room on the disk that is kept back, so that work in progress can still be recorded once the disk is full.

use std::fs;
use std::path::PathBuf;

use crate::{Result, Store, StoreError, open_private_file, platform};

const BYTES: u64 = 8 * 1024 * 1024;

pub(crate) struct Reserve(pub PathBuf);

impl Reserve {
    /// Tries `write` again with the reserve's room if the disk is full.
    pub fn backing<T>(&self, mut write: impl FnMut() -> Result<T>) -> Result<T> {
        match write() {
            Err(StoreError::Full) if fs::remove_file(&self.0).is_ok() => write(),
            result => result,
        }
    }
}

impl Store {
    /// Fails unless the reserve is there or can be made. Call it before anything whose result must be recorded.
    pub fn check_room(&self) -> Result<()> {
        let path = &self.reserve.0;
        if path.metadata().is_ok_and(|metadata| metadata.len() >= BYTES) {
            return Ok(());
        }
        match open_private_file(path).and_then(|file| platform::allocate(&file, BYTES)).map_err(StoreError::at(path)) {
            Err(StoreError::Full) => {
                // Part of it may have been made, and the end of the run needs that room. Another host may be first.
                fs::remove_file(path).ok();
                Err(StoreError::Full)
            }
            Err(error) => {
                tracing::debug!(%error, "this file system keeps no reserve");
                Ok(())
            }
            Ok(()) => Ok(()),
        }
    }
}
