//! What the user says to a thread. All that can fail is checked before anything is stored.

use treadle_api::*;
use treadle_store::{NewThread, ThreadRecord};

use super::drafts;
use crate::engine::open_workspace;
use crate::models::Model;
use crate::run::{Terms, title_from_message};
use crate::secrets::masked_json;
use crate::tools::Proposal;
use crate::{Engine, Error, Result};

pub(crate) fn within_limit(text: &str) -> Result<&str> {
    match text.len() <= limits::MESSAGE_BYTES {
        true => Ok(text),
        false => Err(Error::invalid("The text is longer than 1 MiB.")
            .hint("Put it in a file in the project, and name the file.")),
    }
}

impl Engine {
    /// The message as it is stored.
    pub(crate) fn accept_message(&self, text: &str) -> Result<String> {
        match within_limit(text)?.trim() {
            "" => Err(Error::invalid("The message is empty.").hint("Describe what you want done.")),
            _ => Ok(self.masker.mask(text).into()),
        }
    }

    /// Checks that a run could start.
    async fn model_of(&self, thread: &ThreadRecord) -> Result<Model> {
        open_workspace(&thread.workspace)?;
        self.model(&thread.model).await
    }

    /// Makes sure that some run sees what has just been stored.
    async fn wake(&self, thread: &ThreadId, model: Model) -> Result<()> {
        match self.lease_unless_running(thread).await? {
            Some(lease) => self.start_run(lease, model, Terms::default()).map(drop),
            None => Ok(()),
        }
    }
}

pub async fn start_thread(engine: &Engine, input: StartThread) -> Result<ThreadId> {
    open_workspace(&engine.store.project(&input.project)?.path)?;
    // The model comes first, so that its key is known by the time the message is masked.
    let model = engine.model(&engine.projection(None).restore(&input.model)).await?;
    let slot = DraftSlot::NewThread { project: input.project.clone() };
    let message = engine.accept_message(&drafts::restore(engine, &slot, &input.text)?)?;
    let new = NewThread {
        project: &input.project,
        title: &title_from_message(&message),
        model: &model.id,
        mode: input.mode,
        message: &message,
    };
    let thread = engine.store.create_thread(&new)?;
    engine.wake(&thread, model.clone()).await?;
    engine.improve_title(thread.clone(), &message, model);
    Ok(thread)
}

pub async fn send_message(engine: &Engine, input: SendMessage) -> Result<()> {
    let thread = engine.store.thread(&input.thread)?;
    let model = engine.model_of(&thread).await?;
    let message =
        engine.accept_message(&drafts::restore(engine, &DraftSlot::Thread { thread: input.thread }, &input.text)?)?;
    if engine.store.queue(&thread.id)?.len() >= limits::QUEUED_MESSAGES {
        return Err(Error::invalid(format!("{} messages are queued already.", limits::QUEUED_MESSAGES)));
    }
    let queued = engine.store.enqueue(&thread.id, &message)?;
    match engine.wake(&thread.id, model).await {
        // The composer keeps the text after an error, so the queue must not.
        Err(error) if engine.store.unqueue(&thread.id, &queued)? => Err(error),
        _ => Ok(()),
    }
}

pub async fn resume_thread(engine: &Engine, input: OfThread) -> Result<()> {
    engine.wake(&input.thread, engine.model_of(&engine.store.thread(&input.thread)?).await?).await
}

pub async fn unqueue_message(engine: &Engine, input: OfQueuedMessage) -> Result<()> {
    match engine.store.unqueue(&input.thread, &input.message)? {
        true => Ok(()),
        false => Err(Error::new(ErrorCode::Stale, "The agent already has that message.")),
    }
}

pub async fn answer_request(engine: &Engine, input: AnswerRequest) -> Result<()> {
    let stale = || Error::new(ErrorCode::Stale, "That request is not open any more.");
    let request = engine.store.request(&input.request)?.ok_or_else(stale)?;
    let thread = engine.store.thread(&request.thread)?;
    let projection = engine.projection(Some(&thread.workspace));
    let answer = fitted(input.answer, &serde_json::from_str(&request.body)?, &projection)?;
    // A live run needs only the answer, even if its key is in another host's environment.
    let is_running = thread.last_run.as_ref().is_some_and(|run| run.reason.is_none());
    let model = if is_running { None } else { Some(engine.model_of(&thread).await?) };
    if !engine.store.answer(&request, within_limit(&masked_json(&engine.masker, &answer)?)?)? {
        return Err(stale());
    }
    match model {
        Some(model) => engine.wake(&thread.id, model).await,
        None => Ok(()),
    }
}

/// The answer with its text restored, if it is the kind that the request takes.
fn fitted(answer: Answer, proposal: &Proposal, projection: &Projection) -> Result<Answer> {
    let restore =
        |text: Option<String>| text.map(|text| projection.restore(text.trim())).filter(|text| !text.is_empty());
    match (answer, proposal) {
        (Answer::Deny { reason }, _) => Ok(Answer::Deny { reason: restore(reason) }),
        (Answer::Allow, Proposal::Edit { .. } | Proposal::Command { .. }) => Ok(Answer::Allow),
        (Answer::Choices { choices }, Proposal::Questions { questions })
            if choices.len() == questions.len()
                && questions.iter().zip(&choices).all(|(asked, choice)| asked.answer(choice).is_some()) =>
        {
            Ok(Answer::Choices {
                choices: choices.into_iter().map(|choice| Choice { text: restore(choice.text), ..choice }).collect(),
            })
        }
        (_, Proposal::Questions { .. }) => Err(Error::invalid("Each question needs an option or some text.")),
        _ => Err(Error::invalid("This request can only be allowed or denied.")),
    }
}
