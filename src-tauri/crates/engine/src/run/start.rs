//! Starting a run, keeping it company, and giving it an end whatever happens.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::task::JoinHandle;
use treadle_api::{BudgetScope, BudgetStop, EndReason, ErrorCode, MessageKind, RunId, ThreadId};
use treadle_store::{Lease, Listener, Payer, Signal};

use super::clock::Clock;
use super::opening::Opening;
use super::recovery::{self, Pending};
use super::{Halt, Live, Report, Run, Terms, queue};
use crate::engine::open_workspace;
use crate::log::{Event, Journal};
use crate::models::Model;
use crate::money::Wallet;
use crate::{Engine, Error, Result, lock, secrets};

/// A lease is held for a moment beyond its run, and while a stopped run winds down.
const HANDOVER: Duration = Duration::from_secs(3);

impl Engine {
    /// Takes the thread's lease. None if a run holds it and will go on to see what was queued or answered.
    pub(crate) async fn lease_unless_running(&self, thread: &ThreadId) -> Result<Option<Lease>> {
        let began = Instant::now();
        loop {
            let lease = self.store.lease(thread)?;
            let is_running = || {
                Ok::<_, Error>(
                    self.store.thread(thread)?.last_run.is_some_and(|run| run.reason.is_none() && !run.is_stopping),
                )
            };
            if lease.is_some() || is_running()? {
                return Ok(lease);
            }
            if began.elapsed() > HANDOVER {
                return Err(Error::new(ErrorCode::Busy, "The thread is still stopping.").hint("Try again in a moment."));
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// Of a thread that has just been made.
    pub(crate) fn first_lease(&self, thread: &ThreadId) -> Result<Lease> {
        self.store.lease(thread)?.ok_or_else(|| Error::new(ErrorCode::Busy, "The new thread is in use."))
    }

    /// Starts a run that takes whatever is due in the queue. Once this returns, the run is in the log.
    ///
    /// `model` is the thread's, if the caller has looked it up already.
    pub(crate) fn start_run(&self, lease: Lease, model: Option<Model>, terms: Terms) -> Result<JoinHandle<Report>> {
        let (listener, running) = (self.store.bus().listen(), self.running.subscribe());
        let thread = self.store.thread(lease.thread())?;
        let workspace = open_workspace(&thread.workspace)?;
        secrets::learn_env_files(&self.masker, &workspace);
        let journal = Journal::open(self, lease)?;
        // A new message overtakes a request that was left open, unless that has been answered.
        let has_message = !self.store.queue(&thread.id)?.is_empty();
        let is_overtaken =
            has_message && self.store.request_of(&thread.id)?.is_some_and(|request| request.answer.is_none());
        recovery::settle(self, &journal, if is_overtaken { Pending::Drop } else { Pending::Keep })?;
        let id = RunId::random();
        let prefers_patches = model.as_ref().is_some_and(Model::prefers_patches);
        let opening = Opening {
            engine: self,
            run: &id,
            thread: &thread,
            workspace: &workspace,
            terms: &terms,
            prefers_patches,
            has_queue: has_message,
        };
        let mut is_reply_owed = opening.write(&journal)?;
        tracing::info!(thread = %thread.id, model = thread.model, "a run started");
        let parent = terms.parent.as_ref().and_then(|parent| parent.run.upgrade());
        let cancel = parent.as_ref().map_or(&self.quit, |parent| &parent.brood).child_token();
        let own = Wallet {
            payer: Payer { thread: Some(thread.id), run: Some(id.clone()) },
            run_limits: terms.limits.clone(),
        };
        let run = Arc::new(Run {
            id,
            engine: self.clone(),
            station: self.open_station(journal.thread(), &workspace),
            workspace,
            brood: cancel.child_token(),
            cancel,
            live: watch::Sender::new(Live::default()),
            network: Default::default(),
            searches: Default::default(),
            listing: Default::default(),
            guards: Default::default(),
            asking: Default::default(),
            watched_at: watch::Sender::new(None),
            journal,
            wallet: parent.map(|parent| parent.wallet.clone()).or(terms.batch.clone()).unwrap_or(own),
            is_unchecked: terms.batch.is_some().into(),
            terms,
            handing: Mutex::default(),
            clock: Mutex::new(Clock::start()),
            report: Mutex::new(Report::default()),
            is_admitted: Default::default(),
            subagents: Mutex::default(),
            leftovers: Mutex::default(),
        });
        run.station.attach(&run);
        // A watcher then sees the message in the transcript from the start. After an error, the run's loop reports it.
        let has_open_calls = !run.journal.state().history.open_calls().is_empty();
        if let (false, Ok(Some(queued))) = (has_open_calls, run.next_due())
            && queued.message.kind == MessageKind::Prompt
            && run.is_plain(&queued)
        {
            is_reply_owed |= matches!(run.take(&queued, Vec::new()), Ok(Some(_)));
        }
        Ok(tokio::spawn(async move {
            let _running = running;
            tokio::select! {
                report = run.see_through(model, is_reply_owed) => report,
                never = run.keep_company(listener) => match never {},
            }
        }))
    }
}

/// How a run ended.
pub(super) type Ending = (EndReason, Option<Error>, Option<BudgetStop>);

impl Run {
    async fn see_through(self: &Arc<Self>, mut model: Option<Model>, mut is_reply_owed: bool) -> Report {
        let began = Instant::now();
        let (reason, error, budget) = loop {
            // In a task of its own, even a panic comes back as a reason.
            let steps = tokio::spawn(self.clone().take_steps(model.take(), std::mem::take(&mut is_reply_owed)));
            let ending = self.ending(steps.await.unwrap_or_else(|fault| Err(fault.into())).err());
            tokio::join!(self.end_subagents(), self.end_leftovers());
            if let Err(error) = self.note_skipped_checks(ending.0).await {
                tracing::warn!(%error, "it is not recorded why the checks were skipped");
            }
            if let Err(error) = self.note_goals_end(&ending) {
                tracing::warn!(%error, "it is not recorded why the goal was given up");
            }
            match self.end(&ending, began.elapsed()) {
                Ok(true) => break ending,
                Ok(false) => continue,
                Err(unrecorded) => {
                    self.engine.recover_when_possible(self.journal.thread().clone());
                    break (EndReason::Failed, ending.1.or(Some(unrecorded)), None);
                }
            }
        };
        tracing::info!(thread = %self.journal.thread(), ?reason, error = error.as_ref().map(Error::to_string), "a run ended");
        self.announce_idle(reason);
        let error = error.map(|error| Error { message: self.engine.masker.mask(&error.message).into(), ..error });
        let account = self.engine.store.balance(&self.wallet.payer).map(|balance| *balance.used(BudgetScope::Run));
        let cost_micros = account.ok().filter(|account| !account.is_unpriced).map(|account| account.money);
        Report { reason, error, budget, cost_micros, ..lock(&self.report).clone() }
    }

    fn ending(&self, halt: Option<Halt>) -> Ending {
        let ran_out = lock(&self.clock).ran_out;
        match (halt, ran_out) {
            (None, _) => (EndReason::Completed, None, None),
            (Some(Halt::Cancelled), _) if self.is_asked_to_stop() => (EndReason::Stopped, None, None),
            (Some(Halt::Budget(stop)), _) | (Some(Halt::Cancelled), Some(stop)) => {
                (EndReason::OverBudget, None, Some(stop))
            }
            (Some(Halt::Cancelled), None) if self.terms.parent.is_some() && !self.engine.quit.is_cancelled() => {
                (EndReason::Stopped, None, None)
            }
            (Some(Halt::Cancelled), None) => (EndReason::Interrupted, None, None),
            (Some(Halt::NoProgress), _) => (EndReason::NoProgress, None, None),
            (Some(Halt::ChecksFailed(error)), _) => (EndReason::ChecksFailed, Some(error), None),
            (Some(Halt::Blocked(error)), _) => (EndReason::Blocked, Some(error), None),
            (Some(Halt::Failed(error)), _) => (EndReason::Failed, Some(error), None),
        }
    }

    /// Says whether it ended. A message sent at the last moment keeps it going, or nobody would take it.
    fn end(&self, &(reason, ref error, budget): &Ending, duration: Duration) -> Result<bool> {
        self.enter_time()?;
        let pending = if reason == EndReason::Interrupted { Pending::Keep } else { Pending::Drop };
        let closings = recovery::closings(&self.engine, &self.journal, pending)?;
        let request = self.plans_request()?.filter(|_| reason == EndReason::Completed);
        let (has_ended, is_more_queued) = self.journal.write(|entry| {
            let queue = if matches!(reason, EndReason::Completed | EndReason::ChecksFailed) {
                entry.writer.queue()?
            } else {
                Vec::new()
            };
            let is_more_queued = reason == EndReason::Completed && queue.iter().any(|queued| !queued.is_parked);
            if queue::due(queue).is_some() {
                return Ok((false, false));
            }
            closings.write(entry)?;
            request.iter().try_for_each(|(item, body)| entry.writer.open_request(item, body, None))?;
            let duration_ms = duration.as_millis() as u64;
            entry.add(&Event::RunEnded { reason, error: error.clone(), budget, duration_ms })?;
            entry.writer.end_run(reason).map(|()| (true, is_more_queued))
        })?;
        if is_more_queued {
            self.engine.store.bus().send(Signal::QueueDue(self.journal.thread().clone()));
        }
        Ok(has_ended)
    }

    /// Publishes what streams, and hears when any host asks for a stop.
    async fn keep_company(&self, mut listener: Listener) -> std::convert::Infallible {
        let thread = self.journal.thread();
        let listen = async {
            loop {
                let signal = listener.next().await;
                if matches!(&signal, Signal::Watched(watched) if watched == thread) {
                    self.watched_at.send_replace(Some(Instant::now()));
                    self.live.send_modify(|_| {});
                } else if signal.concerns(thread) && self.is_asked_to_stop() {
                    self.cancel.cancel();
                }
            }
        };
        tokio::join!(listen, self.publish_live(), self.keep_time()).0
    }

    fn is_asked_to_stop(&self) -> bool {
        // If the store cannot be read, the run's next write reports it.
        self.engine
            .store
            .thread(self.journal.thread())
            .is_ok_and(|thread| thread.last_run.is_some_and(|run| run.is_stopping))
    }
}
