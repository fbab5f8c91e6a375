//! A run: from a user's message until the agent stops.

mod ask;
mod clock;
mod compact;
mod gate;
mod live;
mod opening;
mod progress;
mod queue;
mod recovery;
mod report;
mod requests;
mod start;
mod steps;
mod title;

use std::sync::Mutex;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use treadle_api::{BudgetStop, Measure, MessageId, Mode};
use treadle_exec::Leftovers;
use treadle_workspace::Workspace;

pub use compact::is_worth_compacting;
pub use live::{Live, settled};
pub use report::{Denial, Report};
pub use title::from_message as title_from_message;

use crate::log::Journal;
use crate::money::Wallet;
use crate::{Engine, Error, lock};

/// How one run differs from its thread.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// In place of the thread's mode, for this run alone.
    pub mode: Option<Mode>,
    /// Tools that need no approval.
    pub allowed_tools: Vec<String>,
    /// Nobody is there to ask, so a call that needs approval is denied.
    pub is_unattended: bool,
    /// The message that the run is for. Those left over from before it keep waiting for the user.
    pub only_from: Option<MessageId>,
    /// In place of those in the settings.
    pub fallback_models: Option<Vec<String>>,
    /// The run's own budgets.
    pub limits: Vec<(Measure, u64)>,
}

/// Why a run ends before the agent has finished.
enum Halt {
    Cancelled,
    Budget(BudgetStop),
    NoProgress,
    Failed(Error),
}

/// Something that a run does, and that may end it.
type Step<T> = Result<T, Halt>;

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// What a run's steps and tools share.
pub struct Run {
    pub engine: Engine,
    pub workspace: Workspace,
    pub cancel: CancellationToken,
    pub live: watch::Sender<Live>,
    journal: Journal,
    terms: Terms,
    wallet: Wallet,
    clock: Mutex<clock::Clock>,
    report: Mutex<Report>,
    leftovers: Mutex<Vec<Leftovers>>,
}

impl Run {
    /// Keeps a command's background processes alive until the run ends.
    pub fn adopt(&self, leftovers: Option<Leftovers>) {
        lock(&self.leftovers).extend(leftovers);
    }

    async fn end_leftovers(&self) {
        let leftovers = std::mem::take(&mut *lock(&self.leftovers));
        if futures_util::future::join_all(leftovers.into_iter().map(Leftovers::end)).await.contains(&false) {
            tracing::warn!("a background process was not seen to end");
        }
    }
}
