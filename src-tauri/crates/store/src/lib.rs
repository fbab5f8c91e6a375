//! The SQLite store that every host shares: threads, their event logs, leases and notifications.
//!
//! It stores text as it is given. The engine masks secrets first.

mod admission;
mod approvals;
mod blobs;
mod borrowing;
mod bus;
mod checkpoints;
mod columns;
mod error;
mod grants;
mod jobs;
mod lease;
mod ledger;
mod limits;
mod lists;
mod locks;
mod log;
mod merges;
mod platform;
mod projects;
mod queue;
mod receipts;
mod replies;
mod requests;
mod reserve;
mod rewinds;
mod schema;
mod search;
mod threads;
mod trust;
mod usage;
mod values;
mod worktrees;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use approvals::ApprovalRecord;
pub use bus::{Bus, Listener, Signal};
pub use checkpoints::CheckpointRecord;
pub use error::StoreError;
pub use grants::Grant;
pub use jobs::JobRecord;
pub use lease::Lease;
pub use ledger::{Account, Balance, Charge, Hold, Payer, Quote};
pub use limits::Limit;
pub use lists::List;
pub use locks::FileLock;
pub use log::{StoredEvent, Writer};
pub use merges::MergeRecord;
pub use platform::{create_private_folder, open_private_file};
pub use projects::ProjectRecord;
pub use queue::{NewMessage, QueuedRecord};
pub use receipts::ReceiptRecord;
pub use replies::Earlier;
pub use requests::RequestRecord;
pub use search::{Found, Query, is_unspaced};
pub use threads::{NewThread, Placement, RunRecord, ThreadRecord};
pub use usage::UsageRecord;
pub use worktrees::{Stage, Worktree, WorktreeRecord};

pub type Result<T> = std::result::Result<T, StoreError>;

pub struct Store {
    connection: Mutex<Connection>,
    locks: PathBuf,
    reserve: reserve::Reserve,
    bus: Bus,
}

impl Store {
    /// Opens or creates the store in `folder`, and joins the other hosts. It needs a Tokio runtime.
    pub fn open(folder: &Path) -> Result<Self> {
        let (locks, hosts) = (folder.join("locks"), folder.join("hosts"));
        for folder in [folder, &locks, &hosts] {
            create_private_folder(folder).map_err(StoreError::at(folder))?;
        }
        let reserve = reserve::Reserve(folder.join("reserve"));
        let connection = Mutex::new(reserve.backing(|| schema::open(&folder.join("treadle.db"), &locks))?);
        Ok(Self { connection, locks, reserve, bus: Bus::join(&hosts) })
    }

    pub fn bus(&self) -> &Bus {
        &self.bus
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `change` in one transaction, then tells every host. After a full disk it may run a second time.
    fn change<T>(&self, signal: Option<Signal>, mut change: impl FnMut(&Transaction) -> Result<T>) -> Result<T> {
        let mut connection = self.connection();
        let value = self.reserve.backing(|| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            schema::refuse_newer(&transaction)?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })?;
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
