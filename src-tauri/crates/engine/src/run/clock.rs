//! The time that a run has worked, and its budget of time.

use std::time::{Duration, Instant};

use treadle_api::BudgetStop;

use super::Run;
use crate::{Result, lock};

/// How often the time is entered in the ledger. Runs that share a day's budget can each overrun it by this much.
const TICK: Duration = Duration::from_secs(5);

pub(super) struct Clock {
    /// None while the run waits for a person.
    since: Option<Instant>,
    unentered: Duration,
    /// How many of each kind of wait are under way.
    waits: [usize; 3],
    /// The budget that cancelled the run.
    pub ran_out: Option<BudgetStop>,
}

#[derive(Clone, Copy)]
pub enum Wait {
    /// Or for a place under the limit on runs.
    ForPerson,
    ForSubagents,
    /// One of its subagents waits for a person.
    Below,
}

impl Clock {
    pub fn start() -> Self {
        Self { since: Some(Instant::now()), unentered: Duration::ZERO, waits: [0; 3], ran_out: None }
    }

    fn set_running(&mut self, is_running: bool) {
        let now = Instant::now();
        self.unentered += self.since.map_or(Duration::ZERO, |since| now - since);
        self.since = is_running.then_some(now);
    }

    fn take(&mut self) -> u64 {
        self.set_running(self.since.is_some());
        let millis = self.unentered.as_millis() as u64;
        self.unentered -= Duration::from_millis(millis);
        millis
    }
}

impl Run {
    /// The clock stands while the run waits for a person, or for subagents that all do.
    pub async fn waiting<T>(&self, wait: Wait, until: impl Future<Output = T>) -> T {
        let parent = self.parent().filter(|_| matches!(wait, Wait::ForPerson));
        let count = |step: isize| {
            for (run, wait) in [(self, wait)].into_iter().chain(parent.as_deref().map(|parent| (parent, Wait::Below))) {
                let mut clock = lock(&run.clock);
                clock.waits[wait as usize] = clock.waits[wait as usize].saturating_add_signed(step);
                drop(clock);
                run.set_clock();
            }
        };
        count(1);
        let outcome = until.await;
        count(-1);
        outcome
    }

    pub(super) fn set_clock(&self) {
        let (working, mut clock) = (self.working_subagents().len(), lock(&self.clock));
        let [for_person, for_subagents, below] = clock.waits;
        clock.set_running(for_person == 0 && (for_subagents == 0 || below < working.max(1)));
    }

    pub(super) fn enter_time(&self) -> Result<()> {
        match lock(&self.clock).take() {
            // A subagent's time is part of its parent's.
            _ if self.terms.parent.is_some() || self.terms.batch.is_some() => Ok(()),
            0 => Ok(()),
            millis => Ok(self.engine.store.add_time(&self.wallet.payer, millis)?),
        }
    }

    /// Cancels the run, in the middle of a reply or a command too, once its time is up.
    pub(super) async fn keep_time(&self) {
        loop {
            // If the store or the settings cannot be read, the run's next step reports it.
            let deadline = self.enter_time().and_then(|()| self.engine.nearest_deadline(&self.wallet)).ok().flatten();
            let left = deadline.map_or(TICK, |stop| Duration::from_millis(stop.limit.saturating_sub(stop.used)));
            let is_running = lock(&self.clock).since.is_some();
            if left.is_zero() && is_running {
                lock(&self.clock).ran_out = deadline;
                return self.cancel.cancel();
            }
            tokio::time::sleep(left.clamp(TICK / 100, TICK)).await;
        }
    }
}
