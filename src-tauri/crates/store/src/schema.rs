//! Opening the database, and bringing its format up to date.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

use crate::{Result, StoreError, open_private_file};

/// The format's version is the number of these that have run. A released one never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/001_threads.sql"),
    include_str!("../migrations/002_permissions.sql"),
    include_str!("../migrations/003_checkpoints.sql"),
    include_str!("../migrations/004_agents.sql"),
    include_str!("../migrations/005_jobs.sql"),
    include_str!("../migrations/006_reach.sql"),
];
const VERSION: u32 = MIGRATIONS.len() as u32;
const BUSY_TIMEOUT: Duration = Duration::from_secs(15);
const WAL_BYTES: u32 = 8 * 1024 * 1024;

pub(crate) fn open(path: &Path, locks: &Path) -> Result<Connection> {
    // Switching a new database to WAL does not wait for other processes, so they take turns here.
    let turn_path = locks.join("schema");
    let turn = open_private_file(&turn_path).map_err(StoreError::at(&turn_path))?;
    turn.lock().map_err(StoreError::at(&turn_path))?;
    // SQLite gives its side files this file's permissions. Closing a file drops the process's locks on it,
    // so one that exists is left to SQLite alone.
    if !path.exists() {
        open_private_file(path).map_err(StoreError::at(path))?;
    }
    // SQLite would take an empty file for a new database, and delete the log that holds all that is left.
    let size = |path: &Path| path.metadata().map_or(0, |metadata| metadata.len());
    if size(path) == 0 && size(&path.with_extension("db-wal")) > 0 {
        return Err(StoreError::Damaged);
    }
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    let version = refuse_newer(&connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    connection.pragma_update(None, "foreign_keys", true)?;
    connection.pragma_update(None, "journal_size_limit", WAL_BYTES)?;
    if version < VERSION {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        MIGRATIONS[version as usize..].iter().try_for_each(|sql| transaction.execute_batch(sql))?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.commit()?;
    }
    Ok(connection)
}

/// The format's version. It is checked on each write too, as a newer host may migrate while this one runs.
pub(crate) fn refuse_newer(connection: &Connection) -> Result<u32> {
    let found = connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))?;
    if found > VERSION { Err(StoreError::Newer { found, known: VERSION }) } else { Ok(found) }
}
