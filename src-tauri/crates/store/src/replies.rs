//! The replies to requests that a client may send again.

use rusqlite::{OptionalExtension, params};

use crate::columns::signed;
use crate::{Result, Store, now};

const KEPT_MS: u64 = 24 * 60 * 60 * 1000;

/// What is known of a key.
#[derive(Debug, PartialEq)]
pub enum Earlier {
    /// It is now marked as begun.
    Nothing,
    /// It was used for another request.
    Different,
    Begun,
    Replied(String),
}

impl Store {
    pub fn begin_reply(&self, key: &str, fingerprint: &str) -> Result<Earlier> {
        self.change(None, |db| {
            db.execute("DELETE FROM replies WHERE at < ?", [signed(now().saturating_sub(KEPT_MS))])?;
            let mut find = db.prepare_cached("SELECT fingerprint = ?, body FROM replies WHERE key = ?")?;
            Ok(match find.query_row([fingerprint, key], |row| Ok((row.get(0)?, row.get(1)?))).optional()? {
                Some((false, _)) => Earlier::Different,
                Some((true, body)) => Option::map_or(body, Earlier::Begun, Earlier::Replied),
                None => {
                    db.execute("INSERT INTO replies VALUES (?, ?, ?, NULL)", params![key, fingerprint, signed(now())])?;
                    Earlier::Nothing
                }
            })
        })
    }

    /// With no body, the key is free again.
    pub fn end_reply(&self, key: &str, body: Option<&str>) -> Result<()> {
        self.change(None, |db| {
            match body {
                Some(body) => db.execute("UPDATE replies SET body = ? WHERE key = ?", [body, key])?,
                None => db.execute("DELETE FROM replies WHERE key = ?", [key])?,
            };
            Ok(())
        })
    }
}
