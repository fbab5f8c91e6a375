//! Waiting for a place under the limit on runs, which holds across all hosts.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Run, Step, Wait};

const PACE: Duration = Duration::from_millis(200);
/// Nothing signals that the limit has been raised in a file.
const RECHECK: Duration = Duration::from_secs(5);

impl Run {
    /// A subagent works in its parent's place.
    pub(super) async fn await_place(&self) -> Step<()> {
        if self.terms.parent.is_some() || self.is_admitted.swap(true, Ordering::Relaxed) {
            return Ok(());
        }
        let mut listener = self.engine.store.bus().listen();
        while !self.engine.store.admit(self.thread(), self.engine.settings()?.run_limit())? {
            let change = self.unless_cancelled(tokio::time::timeout(RECHECK, listener.any_change(PACE)));
            self.waiting(Wait::ForPerson, change).await?.ok();
        }
        Ok(())
    }
}
