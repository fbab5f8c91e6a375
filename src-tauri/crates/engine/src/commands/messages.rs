//! What the user says to a thread. All that can fail is checked before anything is stored.

use std::path::Path;

use treadle_api::*;
use treadle_store::{NewMessage, Payer, ThreadRecord};

use super::{drafts, images};
use crate::engine::open_workspace;
use crate::log::History;
use crate::models::{Driver, Model};
use crate::money::{Wallet, check_price};
use crate::run::{Terms, is_worth_compacting};
use crate::{Engine, Error, Result};

pub(crate) fn within_limit(text: &str) -> Result<&str> {
    match text.len() <= limits::MESSAGE_BYTES {
        true => Ok(text),
        false => Err(Error::invalid("The text is longer than 1 MiB.")
            .hint("Put it in a file in the project, and name the file.")),
    }
}

impl Engine {
    /// A message's text as it is stored.
    pub(crate) fn accept_text(&self, text: &str, kind: MessageKind, has_images: bool) -> Result<String> {
        match (within_limit(text)?.trim(), kind) {
            (_, MessageKind::Bisect) => Err(Error::invalid("A bisect is started from Git's log.")),
            (_, MessageKind::Feedback) => Err(Error::invalid("Changes to a plan are asked for in the Plan tab.")),
            ("", MessageKind::Shell | MessageKind::Launch) => Err(Error::invalid("The command is empty.")),
            ("", MessageKind::Prompt) if !has_images => {
                Err(Error::invalid("The message is empty.").hint("Describe what you want done."))
            }
            ("/verify", MessageKind::Prompt) => {
                Err(Error::invalid("Say what to verify.").hint("As in: /verify signing in shows the dashboard"))
            }
            _ => Ok(self.masker.mask(text).into()),
        }
    }

    pub(super) fn accept_message(
        &self,
        slot: &DraftSlot,
        text: &str,
        kind: MessageKind,
        ids: &[ImageId],
    ) -> Result<NewMessage> {
        if kind != MessageKind::Prompt && !ids.is_empty() {
            return Err(Error::invalid("Images go only with a message to the agent."));
        }
        let text = self.accept_text(&drafts::restore(self, slot, text)?, kind, !ids.is_empty())?;
        Ok(NewMessage { images: images::chosen(self, slot, ids)?, ..NewMessage::new(kind, text) })
    }

    /// Refuses what would end a run before its first request: a full disk, a bad rule, or a dollar budget without a price.
    pub(crate) fn check_startable(
        &self,
        driver: &Driver,
        folder: &Path,
        thread: Option<&ThreadRecord>,
        limits: &[(Measure, u64)],
    ) -> Result<()> {
        self.store.check_room()?;
        self.layers(Some(folder))?;
        let thread = thread.map_or_else(ThreadId::random, |thread| thread.id.clone());
        let payer = Payer { thread: Some(thread), run: Some(RunId::random()) };
        match driver {
            Driver::Model(model) => check_price(model, &self.limits(&Wallet { payer, run_limits: limits.into() })?),
            Driver::Agent(_) if limits.iter().all(|(measure, _)| *measure == Measure::Time) => Ok(()),
            Driver::Agent(_) => Err(Error::invalid("Treadle cannot count another agent's money, tokens or turns.")
                .hint("Limit its time instead.")),
        }
    }

    /// Refuses a compaction or a check that would have nothing to do.
    pub(crate) fn check_errand(
        &self,
        thread: &ThreadRecord,
        &NewMessage { kind, ref text, .. }: &NewMessage,
    ) -> Result<()> {
        if kind == MessageKind::Check {
            self.checks_named(&self.store.project(&thread.project)?, text)?;
        }
        if kind == MessageKind::Compact && !is_worth_compacting(&History::read(&self.store, &thread.id)?) {
            return Err(Error::invalid("There is too little in this thread to compact."));
        }
        Ok(())
    }

    /// A thread that takes the user's messages.
    pub(crate) fn users_thread(&self, thread: &ThreadId) -> Result<ThreadRecord> {
        let refusal = || Error::invalid("That is a subagent or a merge's log. It can only be watched and stopped.");
        Some(self.store.thread(thread)?).filter(|thread| !thread.placement.is_hidden).ok_or_else(refusal)
    }

    /// Checks that a run could start. Another agent's thread has no model.
    pub(super) async fn model_of(&self, thread: &ThreadRecord) -> Result<Option<Model>> {
        let model = self.driver(&thread.model).await?;
        self.restore(thread).await?;
        open_workspace(&thread.workspace)?;
        self.check_startable(&model, &thread.checkout, Some(thread), &[]).map(|()| model.model())
    }

    /// Makes sure that some run sees what has just been stored, unless one has dealt with it already.
    pub(super) async fn wake(
        &self,
        thread: &ThreadId,
        model: Option<Model>,
        only_from: Option<MessageId>,
        is_needed: impl FnOnce() -> Result<bool>,
    ) -> Result<()> {
        self.restore(&self.users_thread(thread)?).await?;
        match self.lease_unless_running(thread).await? {
            Some(_) if !is_needed()? => Ok(()),
            Some(lease) if self.has_jobs_elsewhere(thread)? => self.hand_over(lease, only_from).await,
            Some(lease) => self.start_run(lease, model, Terms { only_from, ..Terms::default() }).map(drop),
            None => Ok(()),
        }
    }
}

pub async fn send_message(engine: &Engine, input: SendMessage) -> Result<()> {
    let (thread, slot) = (engine.users_thread(&input.thread)?, DraftSlot::Thread { thread: input.thread });
    let message = || {
        let message = engine.accept_message(&slot, &input.text, input.kind, &input.images)?;
        Ok(NewMessage { delivery: input.delivery, ..message })
    };
    deliver(engine, &thread, input.kind, message).await?;
    images::detach_sent(engine, &slot, &input.images);
    Ok(())
}

/// Queues a message and has a run take it. It is made, and so masked, once the model's key is known.
pub(super) async fn deliver(
    engine: &Engine,
    thread: &ThreadRecord,
    kind: MessageKind,
    message: impl FnOnce() -> Result<NewMessage>,
) -> Result<()> {
    // A live run has its key, which may be in another host's environment alone.
    let model = if matches!(kind, MessageKind::Shell | MessageKind::Launch | MessageKind::Check) || thread.is_running()
    {
        None
    } else {
        engine.model_of(thread).await?
    };
    let message = message()?;
    engine.check_errand(thread, &message)?;
    if engine.store.queue(&thread.id)?.len() >= limits::QUEUED_MESSAGES {
        return Err(Error::invalid(format!("{} messages are queued already.", limits::QUEUED_MESSAGES)));
    }
    let id = engine.store.enqueue(&thread.id, &message)?;
    let is_queued = || Ok(engine.store.queue(&thread.id)?.iter().any(|queued| queued.id == id));
    // A command or a compaction does not set the agent to work on what was left in the queue.
    let only_from = Some(id.clone()).filter(|_| !matches!(kind, MessageKind::Prompt | MessageKind::Feedback));
    match engine.wake(&thread.id, model, only_from, is_queued).await {
        // The composer keeps the text after an error, so the queue must not.
        Err(error) if engine.store.unqueue(&thread.id, &id)? => Err(error),
        _ => Ok(()),
    }
}

pub async fn resume_thread(engine: &Engine, input: OfThread) -> Result<()> {
    let model = engine.model_of(&engine.users_thread(&input.thread)?).await?;
    engine.wake(&input.thread, model, None, || Ok(true)).await
}
