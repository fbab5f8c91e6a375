//! The SQLite store that every host shares: threads, their event logs, leases and notifications.
//!
//! It stores text as it is given. The engine masks secrets first.

mod blobs;
mod bus;
mod columns;
mod error;
mod lease;
mod log;
mod platform;
mod projects;
mod queue;
mod requests;
mod schema;
mod threads;
mod values;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use bus::{Bus, Listener, Signal};
pub use error::StoreError;
pub use lease::Lease;
pub use log::{StoredEvent, Writer};
pub use platform::{create_private_folder, open_private_file};
pub use projects::ProjectRecord;
pub use queue::QueuedRecord;
pub use requests::RequestRecord;
pub use threads::{NewThread, RunRecord, ThreadRecord};

pub type Result<T> = std::result::Result<T, StoreError>;

pub struct Store {
    connection: Mutex<Connection>,
    locks: PathBuf,
    bus: Bus,
}

impl Store {
    /// Opens or creates the store in `folder`, and joins the other hosts. It needs a Tokio runtime.
    pub fn open(folder: &Path) -> Result<Self> {
        let (locks, hosts) = (folder.join("locks"), folder.join("hosts"));
        for folder in [folder, &locks, &hosts] {
            create_private_folder(folder).map_err(StoreError::at(folder))?;
        }
        let connection = Mutex::new(schema::open(&folder.join("treadle.db"), &locks)?);
        Ok(Self { connection, locks, bus: Bus::join(&hosts) })
    }

    pub fn bus(&self) -> &Bus {
        &self.bus
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `change` in one transaction, then tells every host.
    fn change<T>(&self, signal: Option<Signal>, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        schema::refuse_newer(&transaction)?;
        let value = change(&transaction)?;
        transaction.commit()?;
        signal.into_iter().for_each(|signal| self.bus.send(signal));
        Ok(value)
    }
}

/// Milliseconds since the Unix epoch.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as u64)
}

#[cfg(test)]
mod tests;
