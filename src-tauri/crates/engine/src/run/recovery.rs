//! Gives an end to calls and runs that did not get one.

use std::time::Duration;

use treadle_api::{CallStatus, EndReason, ThreadId};
use treadle_store::Signal;

use crate::log::{Entry, Event, Journal, OpenCall, Outcome};
use crate::{Engine, Result};

/// A dying host's socket can close a moment before its leases are free.
const SECOND_LOOK: Duration = Duration::from_millis(300);
const WRITE_AGAIN: Duration = Duration::from_secs(2);

/// What becomes of a request that is still open, and of the calls behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pending {
    Keep,
    Drop,
}

/// The ends that a journal's open calls are due.
pub struct Closings(Option<Vec<Event>>);

pub fn closings(engine: &Engine, journal: &Journal, pending: Pending) -> Result<Closings> {
    let open = journal.state().history.open_calls();
    let request = engine.store.request_of(journal.thread())?;
    let is_asked_about = |call: &OpenCall| request.as_ref().is_some_and(|request| request.item == call.item);
    // No run could go on with a subagent's request, or a merge's.
    let can_wait = pending == Pending::Keep && !engine.store.thread(journal.thread())?.placement.is_hidden;
    if can_wait && open.iter().all(|call| !call.is_started) && open.iter().any(is_asked_about) {
        return Ok(Closings(None));
    }
    let close = |call: OpenCall| {
        let outcome = match call.is_started {
            true => Outcome::new(
                CallStatus::Unknown,
                "Treadle ended during this call, so its effect is unknown. Check before you repeat it.",
            ),
            false => Outcome::not_run(),
        };
        Event::CallEnded { item: call.item, outcome }
    };
    Ok(Closings(Some(open.into_iter().map(close).collect())))
}

impl Closings {
    pub fn write(&self, entry: &mut Entry) -> treadle_store::Result<()> {
        let Some(events) = &self.0 else { return Ok(()) };
        entry.writer.close_request()?;
        events.iter().try_for_each(|event| entry.add(event).map(drop))
    }
}

/// Ends whatever an earlier holder of the lease left open. Nothing that had started is run again.
pub fn settle(engine: &Engine, journal: &Journal, pending: Pending) -> Result<()> {
    let thread = engine.store.thread(journal.thread())?;
    let unended = thread.last_run.filter(|run| run.reason.is_none());
    let closings = closings(
        engine,
        journal,
        if unended.as_ref().is_some_and(|run| run.is_stopping) { Pending::Drop } else { pending },
    )?;
    // A plan's request has no open call.
    let is_request_dropped = pending == Pending::Drop && engine.store.request_of(journal.thread())?.is_some();
    if unended.is_none() && closings.0.as_ref().is_none_or(Vec::is_empty) && !is_request_dropped {
        return Ok(());
    }
    journal.write(|entry| {
        closings.write(entry)?;
        let Some(run) = &unended else { return Ok(()) };
        let duration_ms = thread.updated_at.saturating_sub(run.started_at);
        entry.add(&Event::RunEnded { reason: EndReason::Interrupted, error: None, budget: None, duration_ms })?;
        entry.writer.end_run(EndReason::Interrupted)
    })
}

impl Engine {
    pub(crate) fn recover_now_and_when_hosts_die(&self) {
        let (engine, mut listener) = (self.clone(), self.store.bus().listen());
        self.recover();
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            loop {
                if matches!(listener.next().await, Signal::HostGone | Signal::Everything) {
                    engine.recover();
                    tokio::time::sleep(SECOND_LOOK).await;
                    engine.recover();
                    // What was missed meanwhile has just been looked at.
                    listener = engine.store.bus().listen();
                }
            }
        }));
    }

    fn recover(&self) {
        if let Err(error) = self.finish_abandoned_changes() {
            tracing::warn!(%error, "changes that were left half done could not be listed");
        }
        self.end_abandoned_merges();
        for thread in self.store.threads_with_jobs().unwrap_or_default() {
            if let Err(error) = self.end_abandoned_jobs(&thread) {
                tracing::warn!(%thread, %error, "a dead host's jobs could not be ended");
            }
        }
        if let Err(error) = self.store.settle_abandoned() {
            tracing::warn!(%error, "a dead host's calls could not be entered in the ledger");
        }
        let threads = self
            .store
            .threads_with_open_runs()
            .inspect_err(|error| tracing::warn!(%error, "open runs could not be listed"));
        // One thread that cannot be read must not keep the others from opening.
        for thread in threads.unwrap_or_default() {
            if let Err(error) = self.settle_if_free(&thread.id, Pending::Keep) {
                tracing::warn!(thread = %thread.id, %error, "a run could not be ended");
            }
        }
    }

    /// Ends a run whose own end could not be written, as soon as the store takes it.
    pub(super) fn recover_when_possible(&self, thread: ThreadId) {
        let engine = self.clone();
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            tokio::time::sleep(SECOND_LOOK).await;
            while engine.settle_if_free(&thread, Pending::Keep).is_err() {
                tokio::time::sleep(WRITE_AGAIN).await;
            }
        }));
    }

    /// Asks the thread's run to stop. With no live run, it drops whatever was left waiting.
    pub fn stop(&self, thread: &ThreadId) -> Result<()> {
        self.store.request_stop(thread)?;
        self.settle_if_free(thread, Pending::Drop)
    }

    fn settle_if_free(&self, thread: &ThreadId, pending: Pending) -> Result<()> {
        self.store.lease(thread)?.map_or(Ok(()), |lease| settle(self, &Journal::open(self, lease)?, pending))
    }
}
