//! Bytes that events refer to, such as images, stored once by their hash.

use rusqlite::{OptionalExtension, params};
use sha2::{Digest, Sha256};

use crate::{Result, Store};

impl Store {
    pub fn put_blob(&self, bytes: &[u8]) -> Result<String> {
        // It is short enough to be an id.
        let hash = format!("{:.40x}", Sha256::digest(bytes));
        self.change(None, |db| Ok(db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", params![hash, bytes])?))?;
        Ok(hash)
    }

    pub fn blob(&self, hash: &str) -> Result<Option<Vec<u8>>> {
        Ok(self
            .connection()
            .query_row("SELECT bytes FROM blobs WHERE hash = ?", [hash], |row| row.get(0))
            .optional()?)
    }
}
