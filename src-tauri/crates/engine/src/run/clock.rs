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
    /// The budget that cancelled the run.
    pub ran_out: Option<BudgetStop>,
}

impl Clock {
    pub fn start() -> Self {
        Self { since: Some(Instant::now()), unentered: Duration::ZERO, ran_out: None }
    }

    pub fn set_running(&mut self, is_running: bool) {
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
    pub(super) fn enter_time(&self) -> Result<()> {
        match lock(&self.clock).take() {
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
