//! What other agents have for this one: its subagents' results, and other threads' messages.

use futures_util::future::select_all;
use treadle_api::{ActivityKind, MessageId, ThreadId};
use treadle_store::{List, ThreadRecord};

use super::{Halt, Run, Step, Wait};
use crate::log::Event;
use crate::secrets::masked_json;
use crate::{Engine, Error, Result};

/// How many messages can wait for one thread.
const MAX_MAIL: usize = 20;

impl Engine {
    /// The thread's agent gets it at its next step.
    pub(crate) fn post(&self, to: &ThreadId, event: &Event) -> Result<()> {
        self.post_as(&MessageId::random(), to, event)
    }

    /// Takes it back, unless the agent has it already.
    pub(crate) fn unpost(&self, id: &MessageId, to: &ThreadId) -> Result<()> {
        Ok(self.store.edit_list(List::Mail(to), &[(id.as_str().into(), None)])?)
    }

    pub(crate) fn post_as(&self, id: &MessageId, to: &ThreadId, event: &Event) -> Result<()> {
        if self.store.list(List::Mail(to))?.len() >= MAX_MAIL {
            return Err(Error::invalid(format!("That thread has {MAX_MAIL} messages that it has yet to read.")));
        }
        let entry = (id.as_str().into(), Some(masked_json(&self.masker, event)?.into()));
        Ok(self.store.edit_list(List::Mail(to), &[entry])?)
    }
}

impl Run {
    pub fn send_mail(&self, to: &ThreadId, text: &str) -> Result<()> {
        let from = self.thread().clone();
        self.engine.post(
            to,
            &Event::Received {
                title: self.engine.store.thread(&from)?.title,
                from,
                text: text.into(),
                is_subagent: false,
            },
        )
    }

    /// Oldest first.
    fn unread_results(&self) -> Result<Vec<ThreadRecord>> {
        let has_ended = |child: &ThreadRecord| child.last_run.is_some() && !child.is_running();
        let all = self.engine.store.subagents(self.thread())?.into_iter().rev();
        Ok(all.filter(|child| child.placement.is_unread && has_ended(child)).collect())
    }

    /// Each is marked as read in the transaction that logs it.
    pub(super) fn pass_on_news(&self) -> Result<()> {
        for child in self.unread_results()? {
            let text = self.engine.result_of(&child)?.0;
            let result = Event::Received { from: child.id.clone(), title: child.title, text, is_subagent: true };
            self.journal.write(|entry| entry.add(&result).and_then(|_| entry.writer.mark_read(&child.id)))?;
        }
        let list = List::Mail(self.thread());
        self.engine.store.list(list)?.iter().try_for_each(|(key, event)| {
            let message: Event = serde_json::from_slice(event)?;
            self.journal.write(|entry| entry.add(&message).and_then(|_| entry.writer.remove_from(list, key)))
        })
    }

    /// For when the agent has finished. It waits for its subagents, and says whether there is more for it to read.
    pub(super) async fn await_news(&self) -> Step<bool> {
        let (store, mut is_waiting) = (&self.engine.store, false);
        let mut listener = store.bus().listen();
        loop {
            // They are listed first, so one that ends meanwhile is either awaited or found unread.
            let working = self.working_subagents();
            if !self.unread_results()?.is_empty() || !store.list(List::Mail(self.thread()))?.is_empty() {
                return Ok(true);
            }
            if working.is_empty() || self.next_due()?.is_some() {
                return Ok(false);
            }
            if !std::mem::replace(&mut is_waiting, true) {
                self.journal.record(&Event::Doing { activity: ActivityKind::Delegating })?;
            }
            let change = async {
                tokio::select! {
                    () = self.cancel.cancelled() => {}
                    () = listener.change_to(self.thread()) => {}
                    _ = select_all(working.iter().map(|ended| Box::pin(ended.cancelled()))) => {}
                }
            };
            self.waiting(Wait::ForSubagents, change).await;
            if self.cancel.is_cancelled() {
                return Err(Halt::Cancelled);
            }
        }
    }
}
