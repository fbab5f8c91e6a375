//! The first entries of a run, and what it is to do.

use std::time::SystemTime;

use treadle_api::{EndReason, MessageKind, RunId};
use treadle_llm::Message;
use treadle_store::{NewMessage, ThreadRecord};
use treadle_workspace::Workspace;

use super::{Terms, queue};
use crate::access::Access;
use crate::extensions::{instructions, skills};
use crate::log::{Errand, Event, Journal};
use crate::{Engine, Error, Result, SystemPrompt, prompt};

pub(super) struct Opening<'a> {
    pub engine: &'a Engine,
    pub run: &'a RunId,
    pub thread: &'a ThreadRecord,
    pub workspace: &'a Workspace,
    pub terms: &'a Terms,
    pub prefers_patches: bool,
    pub has_queue: bool,
}

/// What a run does that has no message to take.
enum Resumption {
    /// The conversation ends in something that the model has not answered.
    Silently,
    WithNote,
    /// This is queued anew.
    Again(MessageKind, String),
}

impl Opening<'_> {
    /// Says whether the model owes a reply already, whatever is in the queue.
    pub fn write(&self, journal: &Journal) -> Result<bool> {
        let (is_new, has_open_calls, has_words) = {
            let history = &journal.state().history;
            (history.system.is_none(), !history.open_calls().is_empty(), history.kept.has_words())
        };
        let resumption = self.resumption(journal)?;
        let opened = is_new.then(|| self.opened()).transpose()?;
        journal.write(|entry| {
            entry.writer.start_run(self.run)?;
            if !has_open_calls {
                entry.writer.close_request()?;
            }
            opened.iter().try_for_each(|opened| entry.add(opened).map(drop))?;
            entry.add(&Event::RunStarted { run: self.run.clone(), mode: self.terms.mode })?;
            // A crash can leave a thread's very task in its queue, and nothing makes sense without that.
            entry.writer.park_before(self.terms.only_from.as_ref().filter(|_| has_words))?;
            let queue = entry.writer.queue()?;
            let first = queue.iter().find(|queued| !queued.is_parked).cloned();
            match (has_open_calls, queue::due(queue), first, &resumption) {
                (false, Some(_), ..) => Ok(false),
                (false, None, Some(first), _) => entry.writer.promote(&first.id).map(|()| false),
                (true, ..) | (.., Resumption::Silently) => Ok(true),
                (.., Resumption::WithNote) => {
                    entry.add(&Event::Note { text: "The user asks you to continue.".into() }).map(|_| true)
                }
                (.., Resumption::Again(kind, text)) => {
                    entry.writer.enqueue(&NewMessage::new(*kind, text.clone())).map(|_| false)
                }
            }
        })
    }

    fn opened(&self) -> Result<Event> {
        let access = Access::load(self.engine, &self.thread.id, self.workspace, self.terms)?;
        let project = prompt::Project { workspace: self.workspace, may_read: &|path| access.is_open(path) };
        let tools = self.terms.offered(self.prefers_patches, &[]);
        let role = match &self.terms.parent {
            Some(parent) => prompt::role(&parent.role),
            None => self.engine.describe_profiles(&access),
        };
        let SystemPrompt { guide, appended } = &self.terms.system;
        let appended = appended.as_ref().map(|text| format!("\n{text}\n")).unwrap_or_default();
        let (own, instructions) = instructions::general(&access);
        let system = prompt::system(guide.as_deref(), &project, SystemTime::now())
            + &own
            + &skills::listing(&access)
            + &role
            + &appended;
        Ok(Event::Opened { system, tools, instructions })
    }

    fn resumption(&self, journal: &Journal) -> Result<Resumption> {
        let history = &journal.state().history;
        let reason = self.thread.last_run.as_ref().and_then(|run| run.reason);
        let was_cut_short = matches!(reason, None | Some(EndReason::Interrupted | EndReason::Failed));
        match &history.errand {
            _ if self.terms.is_woken => Ok(Resumption::Silently),
            Errand::Compaction(focus) => Ok(Resumption::Again(MessageKind::Compact, focus.clone())),
            Errand::Command(text) => Ok(Resumption::Again(MessageKind::Prompt, text.clone())),
            Errand::UsersCommand if !self.has_queue && (history.kept.is_finished || !history.kept.has_words()) => {
                Err(Error::invalid("The agent has nothing to go on with.").hint("Send it a message."))
            }
            _ if was_cut_short && !matches!(history.messages.last(), Some(Message::Assistant { .. })) => {
                Ok(Resumption::Silently)
            }
            _ => Ok(Resumption::WithNote),
        }
    }
}
