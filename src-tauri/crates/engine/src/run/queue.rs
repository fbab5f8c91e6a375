//! Moving what the user has sent into the log.

use serde_json::{Value, json};
use treadle_api::{Delivery, EndReason, ErrorCode, LoadedKind, MessageId, MessageKind, RunId, ThreadId};
use treadle_llm::Call;
use treadle_store::{Lease, QueuedRecord, Signal};

use super::{Run, Terms};
use crate::log::Event;
use crate::{Engine, Error, Result, mentions};

/// The user is watching and can press Stop, so their command or check gets the longest deadline.
const LONGEST_DEADLINE_MS: u64 = 30 * 60 * 1000;

pub(super) enum Taken {
    Prompt,
    /// Its call is open.
    Shell,
    Command(super::commands::Command),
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

const HANDOVER_TRIES: u32 = 50;
const HANDOVER_PAUSE: std::time::Duration = std::time::Duration::from_millis(100);
const VERIFY: &str = "The user asks for UI evidence of the behaviour described above. Get the Verify tool's schema from \
ToolSearch. Work out how the application is started and what a user would do and see, and call Verify with steps whose \
assertions would fail without that behaviour. Change no code for it. If it fails, tell a wrong step from a real fault: \
mend the first, and report the second.";

/// A call that no model has made.
pub(super) fn own_call(name: &str, arguments: Value) -> Call {
    Call { id: RunId::random().to_string(), name: name.into(), arguments: arguments.to_string(), cut: false }
}

pub(super) fn own_command(command: &str) -> Call {
    own_call("Bash", json!({"command": command, "timeout": LONGEST_DEADLINE_MS}))
}

/// The first message that is for the run in progress.
pub(super) fn due(queue: Vec<QueuedRecord>) -> Option<QueuedRecord> {
    queue.into_iter().find(|queued| !queued.is_parked && queued.message.delivery == Delivery::Steer)
}

impl Run {
    pub(super) fn next_due(&self) -> Result<Option<QueuedRecord>> {
        Ok(due(self.engine.store.queue(self.journal.thread())?))
    }

    /// None if the message has been edited or withdrawn since it was read. `added` follows it into the log.
    pub(super) fn take(&self, queued: &QueuedRecord, added: Vec<Event>) -> Result<Option<Taken>> {
        let text = queued.message.text.clone();
        let (event, taken) = match queued.message.kind {
            kind @ (MessageKind::Prompt | MessageKind::Feedback) => {
                let images = serde_json::from_str(&queued.message.images)?;
                let expansions = added.iter().filter_map(|it| {
                    if let Event::Loaded { kind: LoadedKind::Skill, text, .. } = it { Some(text) } else { None }
                });
                let whole = expansions.fold(text.clone(), |whole, more| format!("{whole}\n{more}"));
                let quoted_as = match text.split_whitespace().next() {
                    _ if kind == MessageKind::Feedback => Some("feedback".into()),
                    Some("/plan" | "/treadle:plan") => Some("task".into()),
                    _ => None,
                };
                let mentions = mentions::read(&whole, &self.workspace, &self.rules()?, &self.engine);
                (Some(Event::User { text, images, mentions, quoted_as }), Taken::Prompt)
            }
            MessageKind::Shell => (Some(Event::UserCall { call: own_command(&text) }), Taken::Shell),
            MessageKind::Launch => {
                let call = own_call("Bash", json!({"command": text, "run_in_background": true, "pty": true}));
                (Some(Event::LaunchCall { call }), Taken::Shell)
            }
            MessageKind::Compact => {
                (Some(Event::CompactionStarted { asked: Some(text.clone()) }), Taken::Compact { focus: text })
            }
            MessageKind::Check => (None, Taken::Check { name: text }),
            MessageKind::Bisect => (None, Taken::Bisect { check: text }),
        };
        let asks_for_evidence =
            matches!(&event, Some(Event::User { text, .. }) if text.split_whitespace().next() == Some("/verify"));
        let events: Vec<_> = event
            .into_iter()
            .chain(asks_for_evidence.then(|| Event::Note { text: VERIFY.into() }))
            .chain(added)
            .collect();
        Ok(self.take_as(queued, &events)?.then_some(taken))
    }

    /// Puts these in the message's place, unless it has been edited or withdrawn.
    pub(super) fn take_as(&self, queued: &QueuedRecord, events: &[Event]) -> Result<bool> {
        self.journal.write(|entry| {
            Ok(entry.writer.take(queued)?
                && events.iter().try_for_each(|event| entry.add(event).map(drop)).map(|()| true)?)
        })
    }
}

impl Engine {
    /// Starts the runs of messages that were queued for after another, whichever host had that one. A script's process
    /// never does, so such a message does not get the script's freedom.
    pub(crate) fn start_queued_runs_when_due(&self) {
        let (engine, mut listener) = (self.clone(), self.store.bus().listen());
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            loop {
                let (engine, signal) = (engine.clone(), listener.next().await);
                if matches!(signal, Signal::QueueDue(_) | Signal::RunDue { .. }) {
                    tokio::spawn(async move {
                        if let Err(error) = engine.start_due_run(signal).await {
                            tracing::warn!(%error, "a run that was due has not started");
                        }
                    });
                }
            }
        }));
    }

    fn last_run_of(&self, thread: &ThreadId) -> Result<Option<RunId>> {
        Ok(self.store.thread(thread)?.last_run.map(|run| run.id))
    }

    /// Has the app start the thread's next run, and waits until it has. A signal can be lost, so it asks again.
    pub(crate) async fn hand_over(&self, lease: Lease, only_from: Option<MessageId>) -> Result<()> {
        let (thread, after) = (lease.thread().clone(), self.last_run_of(lease.thread())?);
        drop(lease);
        for _ in 0..HANDOVER_TRIES {
            self.store.bus().send(Signal::RunDue {
                thread: thread.clone(),
                after: after.clone(),
                only_from: only_from.clone(),
            });
            tokio::time::sleep(HANDOVER_PAUSE).await;
            if self.last_run_of(&thread)? != after {
                return Ok(());
            }
        }
        Err(Error::new(ErrorCode::Busy, "The app runs jobs of this thread, and has not started the run.")
            .hint("Go on in the window."))
    }

    async fn start_due_run(&self, signal: Signal) -> Result<()> {
        match signal {
            Signal::QueueDue(thread) => self.start_queued_run(&thread).await,
            Signal::RunDue { thread, after, only_from } => match self.lease_unless_running(&thread).await? {
                Some(lease) if self.last_run_of(&thread)? == after => {
                    self.start_run(lease, None, Terms { only_from, ..Terms::default() }).map(drop)
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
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
