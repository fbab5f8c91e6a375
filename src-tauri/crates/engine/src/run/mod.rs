//! A run: from a user's message until the agent stops.

mod admission;
mod ask;
mod batch;
mod bisect;
mod brief;
mod changes;
mod checks;
mod clock;
mod commands;
mod compact;
mod deep_review;
mod delegate;
mod foreign;
mod gate;
mod goal;
mod handing;
mod hooks;
mod inner;
mod items;
mod live;
mod news;
mod opening;
mod progress;
mod prompts;
mod queue;
mod recovery;
mod report;
mod requests;
mod scripts;
mod setup;
mod start;
mod steps;
mod title;
mod verdict;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use treadle_api::{BudgetStop, ItemId, Measure, MessageId, Mode, ThreadId};
use treadle_config::{Rule, Schema};
use treadle_exec::Leftovers;
use treadle_workspace::Workspace;

pub use clock::Wait;
pub use commands::COMMANDS;
pub use compact::is_worth_compacting;
pub use deep_review::NOTHING_TO_REVIEW;
pub use delegate::Delegation;
pub use live::{INTEREST, Live, settled};
pub use recovery::{Pending, settle};
pub use report::{Denial, Report};
pub use requests::Asking;
pub use title::from_message as title_from_message;

use crate::access::Access;
use crate::log::{Caller, Journal};
use crate::money::Wallet;
use crate::sandbox::{Network, Running};
use crate::station::Station;
use crate::{Engine, Error, lock};

/// How one run differs from its thread.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// In place of the thread's mode, for this run alone.
    pub mode: Option<Mode>,
    /// Beside those in the settings.
    pub rules: Vec<Rule>,
    /// The only tools that exist for this run.
    pub tools: Option<Vec<String>>,
    /// Nobody is there to ask, so a call that needs approval is denied.
    pub is_unattended: bool,
    /// The message that the run is for. Those left over from before it keep waiting for the user.
    pub only_from: Option<MessageId>,
    /// In place of those in the settings.
    pub fallback_models: Option<Vec<String>>,
    /// The run's own budgets.
    pub limits: Vec<(Measure, u64)>,
    /// A script or a schedule has set its mode and budgets, which a run that a monitor starts would not have.
    pub is_scripted: bool,
    /// A monitor has started it, and left word in the mail.
    pub is_woken: bool,
    /// Set for a subagent.
    pub parent: Option<delegate::Parent>,
    pub system: crate::SystemPrompt,
    /// The answer must come in this form.
    pub form: Option<Arc<Schema>>,
    /// The only files and folders that it may change, from the workspace's root.
    pub owned: Option<Vec<std::path::PathBuf>>,
    /// Set for a batch's agent, which spends the budgets of the batch's own run.
    pub batch: Option<Wallet>,
}

impl Terms {
    /// The thread whose mode and saved approvals hold, where that is not the run's own.
    pub fn owner(&self) -> Option<&ThreadId> {
        self.parent.as_ref().map(|parent| &parent.thread)
    }
}

/// Why a run ends before the agent has finished.
enum Halt {
    Cancelled,
    Budget(BudgetStop),
    NoProgress,
    ChecksFailed(Error),
    Blocked(Error),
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
    pub id: treadle_api::RunId,
    pub engine: Engine,
    pub workspace: Workspace,
    pub cancel: CancellationToken,
    pub live: watch::Sender<Live>,
    pub network: Network,
    pub station: Arc<Station>,
    pub searches: Mutex<treadle_connect::web::Repeats>,
    /// A thread has one request at a time. This is held from its opening to its closing.
    pub asking: tokio::sync::Mutex<()>,
    /// When someone last said that they watch.
    watched_at: watch::Sender<Option<std::time::Instant>>,
    journal: Journal,
    /// What the model is told of skills and servers. It is looked up once.
    listing: std::sync::OnceLock<String>,
    /// The hooks that have been there to judge its calls.
    guards: Mutex<std::collections::HashSet<treadle_api::ExtensionId>>,
    terms: Terms,
    handing: Mutex<handing::Handing>,
    wallet: Wallet,
    clock: Mutex<clock::Clock>,
    report: Mutex<Report>,
    /// The agent has changed files since the checks last ran.
    is_unchecked: AtomicBool,
    is_admitted: AtomicBool,
    /// Stops all of its subagents.
    brood: CancellationToken,
    /// Each is cancelled once its subagent has ended.
    subagents: Mutex<Vec<CancellationToken>>,
    /// Each keeps its sandbox running.
    leftovers: Mutex<Vec<(Leftovers, Option<Arc<Running>>)>>,
}

impl Run {
    pub fn thread(&self) -> &ThreadId {
        self.journal.thread()
    }

    /// The thread that an approval is saved for.
    pub fn owner(&self) -> &ThreadId {
        self.terms.owner().unwrap_or(self.thread())
    }

    pub fn is_unattended(&self) -> bool {
        self.terms.is_unattended
    }

    /// Whether jobs and monitors go on after the run. Only the app stays to host them, and only for a thread that the
    /// user can come back to.
    pub fn keeps_jobs(&self) -> bool {
        self.engine.stays
            && !self.terms.is_scripted
            && self.engine.store.thread(self.thread()).is_ok_and(|thread| !thread.placement.is_hidden)
    }

    pub fn caller(&self, item: &ItemId) -> Option<Caller> {
        self.journal.state().history.caller(item).cloned()
    }

    /// What the run may do right now.
    pub fn rules(&self) -> crate::Result<Access> {
        let terms = lock(&self.handing).is_planning.then(|| Terms { mode: Some(Mode::Plan), ..self.terms.clone() });
        Access::load(&self.engine, self.thread(), &self.workspace, terms.as_ref().unwrap_or(&self.terms))
    }

    /// Keeps a command's background processes alive until the run ends.
    pub fn adopt(&self, leftovers: Leftovers, sandbox: Option<Arc<Running>>) {
        lock(&self.leftovers).push((leftovers, sandbox));
    }

    pub fn forget_ended_leftovers(&self) {
        lock(&self.leftovers).retain(|(leftovers, _)| leftovers.is_running());
    }

    async fn end_leftovers(&self) {
        let (trees, sandboxes): (Vec<_>, Vec<_>) = std::mem::take(&mut *lock(&self.leftovers)).into_iter().unzip();
        if futures_util::future::join_all(trees.into_iter().map(Leftovers::end)).await.contains(&false) {
            tracing::warn!("a background process was not seen to end");
        }
        drop(sandboxes);
        if !self.keeps_jobs() {
            self.station.end_all().await;
        }
        self.station.sandboxes.lock().await.end_unused().await;
    }
}
