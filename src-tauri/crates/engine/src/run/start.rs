//! Starting a run, keeping it company, and giving it an end whatever happens.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use tokio::sync::watch;
use tokio::task::JoinHandle;
use treadle_api::{EndReason, ErrorCode, RunId, ThreadId};
use treadle_llm::Message;
use treadle_store::{Lease, Listener, Signal};
use treadle_workspace::Workspace;

use super::recovery::{self, Pending};
use super::{Live, Report, Run, Terms};
use crate::engine::open_workspace;
use crate::log::{Event, Journal};
use crate::models::Model;
use crate::{Engine, Error, Result, lock, prompt};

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

    /// Starts a run that takes whatever is queued. Once this returns, the run is in the log.
    pub(crate) fn start_run(&self, lease: Lease, model: Model, terms: Terms) -> Result<JoinHandle<Report>> {
        let (listener, running) = (self.store.bus().listen(), self.running.subscribe());
        let thread = self.store.thread(lease.thread())?;
        let workspace = open_workspace(&thread.workspace)?;
        let journal = Journal::open(self, lease)?;
        // A new message overtakes a request that was left open, unless that has been answered.
        let has_message = !self.store.queue(&thread.id)?.is_empty();
        let is_overtaken =
            has_message && self.store.request_of(&thread.id)?.is_some_and(|request| request.answer.is_none());
        recovery::settle(self, &journal, if is_overtaken { Pending::Drop } else { Pending::Keep })?;
        let was_stopped = thread.last_run.is_some_and(|run| run.reason == Some(EndReason::Stopped));
        open_run(&journal, &workspace, &terms, was_stopped)?;
        tracing::info!(thread = %thread.id, model = model.id, "a run started");
        let run = Arc::new(Run {
            engine: self.clone(),
            workspace,
            cancel: self.quit.child_token(),
            live: watch::Sender::new(Live::default()),
            journal,
            terms,
            report: Mutex::new(Report::default()),
            leftovers: Mutex::default(),
        });
        Ok(tokio::spawn(async move {
            let _running = running;
            tokio::select! {
                report = run.see_through(model) => report,
                never = run.keep_company(listener) => match never {},
            }
        }))
    }
}

fn open_run(journal: &Journal, workspace: &Workspace, terms: &Terms, was_stopped: bool) -> Result<()> {
    let (is_new, has_open_calls, has_spoken) = {
        let history = &journal.state().history;
        let has_spoken = matches!(history.messages.last(), Some(Message::Assistant { .. }));
        (history.system.is_none(), !history.open_calls().is_empty(), has_spoken)
    };
    let opened = is_new.then(|| Event::Opened { system: prompt::system(workspace, SystemTime::now()) });
    journal.write(|entry| {
        let run = RunId::random();
        entry.writer.start_run(&run)?;
        opened.iter().try_for_each(|opened| entry.add(opened).map(drop))?;
        entry.add(&Event::RunStarted { run, mode: terms.mode })?;
        if !has_open_calls && !entry.take_queue()? && (has_spoken || was_stopped) {
            entry.add(&Event::Note { text: "The user asks you to continue.".into() })?;
        }
        Ok(())
    })
}

impl Run {
    async fn see_through(self: &Arc<Self>, model: Model) -> Report {
        let began = Instant::now();
        let (reason, error) = loop {
            // In a task of its own, even a panic comes back as a reason.
            let result =
                tokio::spawn(self.clone().take_steps(model.clone())).await.unwrap_or_else(|fault| Err(fault.into()));
            self.end_leftovers().await;
            let (reason, error) = match result {
                Ok(reason) => (reason, None),
                Err(error) => (EndReason::Failed, Some(error)),
            };
            match self.end(reason, error.clone(), began.elapsed()) {
                Ok(true) => break (reason, error),
                Ok(false) => continue,
                // The run stays open in the store, and the next host to look ends it as interrupted.
                Err(unrecorded) => break (EndReason::Failed, error.or(Some(unrecorded))),
            }
        };
        tracing::info!(thread = %self.journal.thread(), ?reason, error = error.as_ref().map(Error::to_string), "a run ended");
        let error = error.map(|error| Error { message: self.engine.masker.mask(&error.message).into(), ..error });
        Report { reason, error, ..lock(&self.report).clone() }
    }

    /// Says whether it ended. A message queued at the last moment keeps it going, or nobody would take it.
    fn end(&self, reason: EndReason, error: Option<Error>, duration: Duration) -> Result<bool> {
        let pending = if reason == EndReason::Interrupted { Pending::Keep } else { Pending::Drop };
        let closings = recovery::closings(&self.engine, &self.journal, pending)?;
        self.journal.write(|entry| {
            if reason == EndReason::Completed && entry.writer.has_queue()? {
                return Ok(false);
            }
            closings.write(entry)?;
            entry.add(&Event::RunEnded { reason, error, duration_ms: duration.as_millis() as u64 })?;
            entry.writer.end_run(reason).map(|()| true)
        })
    }

    /// Publishes what streams, and hears when any host asks for a stop.
    async fn keep_company(&self, mut listener: Listener) -> std::convert::Infallible {
        let thread = self.journal.thread();
        let listen = async {
            loop {
                let signal = listener.next().await;
                if matches!(&signal, Signal::Watched(watched) if watched == thread) {
                    self.live.send_modify(|_| {});
                } else if signal.concerns(thread) && self.is_asked_to_stop() {
                    self.cancel.cancel();
                }
            }
        };
        tokio::join!(listen, self.publish_live()).0
    }

    pub(super) fn is_asked_to_stop(&self) -> bool {
        // If the store cannot be read, the run's next write reports it.
        self.engine
            .store
            .thread(self.journal.thread())
            .is_ok_and(|thread| thread.last_run.is_some_and(|run| run.is_stopping))
    }
}
