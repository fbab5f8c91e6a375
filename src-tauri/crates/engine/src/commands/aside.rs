//! `/btw` and `/recap`. They read the log and never write to it, so they need no lease and work during a run.

use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use tokio::sync::watch;
use treadle_api::*;
use treadle_llm::{ErrorKind, Memo, Message, Progress};
use treadle_store::{Payer, ThreadRecord};

use crate::context::{Written, size};
use crate::log::{History, text_of};
use crate::models::{Model, Prompt};
use crate::money::{Consultation, Failure, Purpose, Wallet};
use crate::prompt::{delimited, note};
use crate::run::settled;
use crate::{Engine, Error, Result, view};

const PACE: Duration = Duration::from_millis(33);
const ASIDE: &str = "This is a side question from the user. Answer it briefly from what you know already. Call no tool \
    and don't go on with the task. A call without a result may still be running.";
const RECAP: &str = "Sum up this thread for me in a few lines: what I asked for, what has been done and checked, and \
    what is left or waits for me.";
/// How much of a conversation is read where the whole is too large, unless the window is smaller.
const ENDING_BYTES: usize = 60_000;

struct Asker {
    engine: Engine,
    thread: ThreadRecord,
    model: Model,
    question: Message,
    so_far: watch::Sender<String>,
}

pub async fn ask_aside(engine: &Engine, input: AskAside) -> Result<Updates<Aside>> {
    let thread = engine.store.thread(&input.thread)?;
    let (model, projection) = (engine.model(&thread.model).await?, engine.projection(Some(&thread.workspace)));
    let question = input.question.map_or_else(|| RECAP.into(), |question| projection.restore(&question));
    let text = format!("{}\n{}", note(ASIDE), engine.accept_text(&question, MessageKind::Prompt, false)?);
    let (so_far, heard) = watch::channel(String::new());
    let question = Message::User { text, images: Vec::new() };
    // Dropping the stream drops this, which ends the call.
    let answer = Asker { engine: engine.clone(), thread, model, question, so_far }.answer().boxed();
    let (masker, state) = (engine.masker.clone(), Some((answer, heard)));
    let updates = stream::unfold(state, move |state| {
        let (masker, projection) = (masker.clone(), projection.clone());
        async move {
            let (mut answer, mut heard) = state?;
            let more = async {
                tokio::time::sleep(PACE).await;
                heard.changed().await
            };
            let (text, error) = tokio::select! {
                biased;
                answer = &mut answer => match answer {
                    Ok(text) => (projection.text(&text), None),
                    Err(error) => (Shown::default(), Some(view::error(&error, &projection))),
                },
                Ok(()) = more => {
                    let text = projection.unfinished_text(&settled(&heard.borrow(), &masker));
                    return Some((Aside { text, done: false, error: None }, Some((answer, heard))));
                }
            };
            Some((Aside { text, done: true, error }, None))
        }
    });
    Ok(updates.boxed())
}

impl Asker {
    /// It first extends the thread's own request, which the provider has cached. If that is too large, or the model
    /// only calls tools, it reads the end of the conversation as text.
    async fn answer(self) -> Result<String> {
        let history = History::read(&self.engine.store, &self.thread.id)?;
        let whole = Prompt {
            system: history.system.as_deref().unwrap_or_default(),
            tools: &history.tools,
            messages: &[&history.messages[..], std::slice::from_ref(&self.question)].concat(),
            max_output_tokens: None,
            reasoning: true,
            effort: self.thread.effort,
            cache_key: Some(self.thread.id.as_str()),
        };
        match self.ask(whole).await {
            Ok(text) if !text.trim().is_empty() => return Ok(text),
            Ok(_) => {}
            Err(Failure::Model(error)) if error.kind == ErrorKind::ContextFull => {}
            Err(failure) => return Err(failure.explained(&self.model)),
        }
        let half_window = self.model.context_window().await.map(|window| window as usize * size::BYTES_PER_TOKEN / 2);
        let ending =
            Written::ending(&Written::pruned(&history.messages).0, half_window.unwrap_or(usize::MAX).min(ENDING_BYTES));
        let conversation = Message::User { text: delimited("conversation", &ending), images: Vec::new() };
        let plain = Prompt { messages: &[conversation, self.question.clone()], ..Prompt::default() };
        let text = self.ask(plain).await.map_err(|failure| failure.explained(&self.model))?;
        Some(text)
            .filter(|text| !text.trim().is_empty())
            .ok_or_else(|| Error::new(ErrorCode::Provider, "The model gave no answer."))
    }

    async fn ask(&self, prompt: Prompt<'_>) -> std::result::Result<String, Failure> {
        let wallet = Wallet { payer: Payer { thread: Some(self.thread.id.clone()), run: None }, ..Wallet::default() };
        let mut on_progress = |progress: Progress<'_>| match progress {
            Progress::Text(text) => self.so_far.send_modify(|so_far| *so_far += text),
            Progress::Retrying { .. } => self.so_far.send_modify(String::clear),
            _ => {}
        };
        let call = Consultation::new(&self.model, prompt, Purpose::Aside, &wallet);
        Ok(text_of(&self.engine.consult(call, &mut Memo::default(), &mut on_progress).await?.blocks))
    }
}
