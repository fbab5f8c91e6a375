//! Moving what the user has sent into the log.

use serde_json::json;
use treadle_api::{Delivery, EndReason, MessageKind, RunId, ThreadId};
use treadle_llm::Call;
use treadle_store::{QueuedRecord, Signal};

use super::{Run, Terms};
use crate::log::Event;
use crate::{Engine, Result, mentions};

/// The user is watching and can press Stop, so their command or check gets the longest deadline.
const LONGEST_DEADLINE_MS: u64 = 30 * 60 * 1000;

pub(super) enum Taken {
    Prompt,
    /// Its call is open.
    Shell,
    Compact {
        focus: String,
    },
    Check {
        name: String,
    },
    Bisect {
        check: String,
    },
}

/// A call of `Bash` that no model has made.
pub(super) fn own_command(command: &str) -> Call {
    let arguments = json!({"command": command, "timeout": LONGEST_DEADLINE_MS}).to_string();
    Call { id: RunId::random().to_string(), name: "Bash".into(), arguments, cut: false }
}

/// The first message that is for the run in progress.
pub(super) fn due(queue: Vec<QueuedRecord>) -> Option<QueuedRecord> {
    queue.into_iter().find(|queued| !queued.is_parked && queued.message.delivery == Delivery::Steer)
}

impl Run {
    pub(super) fn next_due(&self) -> Result<Option<QueuedRecord>> {
        Ok(due(self.engine.store.queue(self.journal.thread())?))
    }

    /// None if the message has been edited or withdrawn since it was read.
    pub(super) fn take(&self, queued: &QueuedRecord) -> Result<Option<Taken>> {
        let text = queued.message.text.clone();
        let (event, taken) = match queued.message.kind {
            MessageKind::Prompt => {
                let images = serde_json::from_str(&queued.message.images)?;
                let mentions = mentions::read(&text, &self.workspace, &self.rules()?, &self.engine);
                (Some(Event::User { text, images, mentions }), Taken::Prompt)
            }
            MessageKind::Shell => (Some(Event::UserCall { call: own_command(&text) }), Taken::Shell),
            MessageKind::Compact => {
                (Some(Event::CompactionStarted { asked: Some(text.clone()) }), Taken::Compact { focus: text })
            }
            MessageKind::Check => (None, Taken::Check { name: text }),
            MessageKind::Bisect => (None, Taken::Bisect { check: text }),
        };
        let is_taken = self.journal.write(|entry| {
            Ok(entry.writer.take(queued)? && event.as_ref().map(|event| entry.add(event)).transpose().map(|_| true)?)
        })?;
        Ok(is_taken.then_some(taken))
    }
}

impl Engine {
    /// Starts the runs of messages that were queued for after another, whichever host had that one. A script's process
    /// never does, so such a message does not get the script's freedom.
    pub(crate) fn start_queued_runs_when_due(&self) {
        let (engine, mut listener) = (self.clone(), self.store.bus().listen());
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            loop {
                if let Signal::QueueDue(thread) = listener.next().await {
                    let engine = engine.clone();
                    tokio::spawn(async move {
                        if let Err(error) = engine.start_queued_run(&thread).await {
                            tracing::warn!(%thread, %error, "a queued message stays in its queue");
                        }
                    });
                }
            }
        }));
    }

    async fn start_queued_run(&self, thread: &ThreadId) -> Result<()> {
        let Some(lease) = self.lease_unless_running(thread).await? else { return Ok(()) };
        let has_finished =
            self.store.thread(thread)?.last_run.is_some_and(|run| run.reason == Some(EndReason::Completed));
        if has_finished && self.store.queue(thread)?.iter().any(|queued| !queued.is_parked) {
            self.start_run(lease, None, Terms::default())?;
        }
        Ok(())
    }
}
