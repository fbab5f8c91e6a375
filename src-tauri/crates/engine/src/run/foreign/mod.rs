//! One turn of another agent, written into the log as a model's would be.

mod calls;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value, json};
use treadle_api::{ErrorCode, ItemId};
use treadle_connect::acp::Happening;
use treadle_llm::{Block, Message, StopReason, Usage};

use super::{Halt, Live, Run, Step};
use crate::context::Written;
use crate::extensions::{AGENT_PROVIDER, Foreign};
use crate::log::Event;
use crate::prompt::{delimited, note};
use crate::timeline::{self, Intent, Timeline};
use crate::{Error, Result, lock};

/// How much of the conversation a new session is told.
const EARLIER_BYTES: usize = 100_000;
const TEXT_BYTES: usize = 1 << 20;
/// An agent that has not ended its turn this long after a stop is ended.
const STOP_TIME: Duration = Duration::from_secs(2);
const SESSION_TIME: Duration = Duration::from_secs(120);

struct Turn<'a> {
    run: &'a Arc<Run>,
    name: &'a str,
    foreign: &'a Foreign,
    /// By the agent's own ids.
    calls: HashMap<String, calls::Tracked>,
    /// The agent does not wait for a checkpoint, so one is always under way while it works.
    change: Option<(Timeline, timeline::Turn, Intent)>,
}

fn failure(name: &str, error: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Provider, format!("The agent {name} failed: {}.", error.to_string().trim_end_matches('.')))
        .hint("Its log is under Other agents in Settings.")
}

impl Run {
    pub(super) async fn hand_to(self: &Arc<Self>, name: &str) -> Step<()> {
        self.pass_on_notices()?;
        self.pass_on_news()?;
        let (engine, agent) = (&self.engine, self.engine.agent_named(name).await?);
        let started = self.unless_cancelled(engine.start_agent(agent, self.rules()?.into(), self.thread())).await?;
        let foreign = started.map_err(|error| Error {
            message: format!("The agent {name} cannot be used. {}", error.message),
            ..error
        })?;
        let mut turn = Turn { run: self, name, foreign: &foreign, calls: HashMap::new(), change: None };
        let ended = turn.take().await;
        if !matches!(ended, Ok(Some(_))) {
            engine.services.agents.release(Some(self.thread()));
        }
        let closed = turn.close().await;
        match (ended?.as_deref(), closed?) {
            _ if self.cancel.is_cancelled() => Err(Halt::Cancelled),
            (Some("refusal"), ()) => Err(failure(name, "it declined to go on").into()),
            (Some("max_tokens" | "max_turn_requests"), ()) => {
                Err(failure(name, "it reached a limit of its own").into())
            }
            _ => Ok(()),
        }
    }
}

impl Turn<'_> {
    /// Why it ended. None if the agent did not heed a stop.
    async fn take(&mut self) -> Step<Option<String>> {
        let (run, name, agent) = (self.run, self.name, &self.foreign.agent);
        let (session, blocks) = run.unless_cancelled(self.open()).await??;
        self.begin_change().await?;
        self.flush()?;
        let (mut prompt, mut is_stopping) = (std::pin::pin!(agent.prompt(&session, blocks)), false);
        let mut too_late = std::pin::pin!(async {
            run.cancel.cancelled().await;
            tokio::time::sleep(STOP_TIME).await;
        });
        let reason = loop {
            tokio::select! {
                biased;
                () = &mut too_late => return Ok(None),
                () = run.cancel.cancelled(), if !is_stopping => {
                    is_stopping = true;
                    agent.cancel(&session).await;
                }
                Some(happening) = agent.next() => self.hear(happening).await?,
                reason = &mut prompt => break reason,
            }
        };
        self.flush()?;
        let reason = reason.or_else(|error| if is_stopping { Ok(String::new()) } else { Err(failure(name, error)) })?;
        run.journal.record(&Event::Handed { agent: name.into(), session: session.clone() })?;
        Ok(Some(reason))
    }

    /// The session, and what it has yet to be told.
    async fn open(&self) -> Result<(String, Vec<Value>)> {
        let (handed, messages) = {
            let history = &self.run.journal.state().history;
            (history.handed.clone().filter(|handed| handed.agent == self.name), history.messages.clone())
        };
        let (live, earlier) =
            (lock(&self.foreign.session).clone(), handed.as_ref().map(|handed| handed.session.as_str()));
        let session = match live.filter(|live| Some(live.as_str()) == earlier) {
            Some(live) => live,
            None => {
                let opened =
                    tokio::time::timeout(SESSION_TIME, self.foreign.agent.session(self.run.workspace.root(), earlier))
                        .await;
                opened
                    .map_err(|_| failure(self.name, "it opened no session"))?
                    .map_err(|error| failure(self.name, error))?
            }
        };
        *lock(&self.foreign.session) = Some(session.clone());
        let (text, mut blocks) = (|text: &str| json!({"type": "text", "text": text}), Vec::new());
        let unanswered =
            messages.iter().rposition(|message| !matches!(message, Message::User { .. })).map_or(0, |at| at + 1);
        if unanswered > 0 && handed.as_ref().is_none_or(|handed| handed.session != session) {
            let earlier = Written::ending(&Written::pruned(&messages[..unanswered]).0, EARLIER_BYTES);
            blocks.push(text(&format!(
                "{}\n{}",
                note("This is the conversation so far."),
                delimited("conversation", &earlier)
            )));
        }
        let (from, told) = (
            handed.filter(|handed| handed.session == session).map_or(unanswered, |handed| handed.messages),
            blocks.len(),
        );
        for message in &messages[from..] {
            let Message::User { text: words, images } = message else { continue };
            let images = images.iter().filter(|_| self.foreign.agent.takes_images());
            blocks.extend(
                [text(words)]
                    .into_iter()
                    .chain(images.map(|it| json!({"type": "image", "mimeType": it.media_type, "data": it.base64}))),
            );
        }
        blocks.extend((blocks.len() == told).then(|| text("Go on.")));
        Ok((session, blocks))
    }

    async fn hear(&mut self, happening: Happening) -> Step<()> {
        let live = &self.run.live;
        match happening {
            Happening::Text(text) => live.send_modify(|live| live.text += &text),
            Happening::Thought(text) => live.send_modify(|live| live.thinking += &text),
            Happening::Call(update) => self.track(update).await.map(drop)?,
            Happening::Plan(entries) => self.note_plan(&entries)?,
            Happening::Permission(asked) => self.decide(asked).await?,
        }
        let is_long = live.borrow().text.len().max(live.borrow().thinking.len()) > TEXT_BYTES;
        if is_long {
            self.flush()?;
        }
        Ok(())
    }

    /// Logs what has been said. It comes before anything else is logged, and after.
    fn flush(&self) -> Result<()> {
        let (run, Live { thinking, text, .. }) = (self.run, self.run.live.borrow().clone());
        if !text.trim().is_empty() {
            lock(&run.report).answer = run.engine.masker.mask(text.trim()).into();
        }
        if !(text.trim().is_empty() && thinking.trim().is_empty()) {
            let (model, blocks) = (
                format!("{AGENT_PROVIDER}/{}", self.name),
                vec![Block::Reasoning { text: thinking, opaque: None }, Block::Text { text }],
            );
            run.journal.record(&Event::Reply {
                model,
                blocks,
                stop: Some(StopReason::Finished),
                usage: Usage::default(),
                cost_micros: None,
                context_window: None,
            })?;
            lock(&run.report).steps += 1;
        }
        run.live.send_replace(Live { seq: run.journal.state().history.last_seq + 1, ..Live::default() });
        Ok(())
    }

    fn record(&self, event: &Event) -> Result<u64> {
        self.flush()?;
        self.run.journal.record(event).and_then(|seq| self.flush().map(|()| seq))
    }

    async fn begin_change(&mut self) -> Step<()> {
        let begin = self.run.begin_change(None, self.run.command_mark(self.name), Vec::new());
        self.change = Some(self.run.unless_cancelled(begin).await??);
        Ok(())
    }

    /// Puts all that has changed down to the thread, and to `call` where one has just ended.
    async fn end_change(&mut self, call: Option<(ItemId, &str)>) -> Result<()> {
        let Some((timeline, _turn, mut intent)) = self.change.take() else { return Ok(()) };
        if let Some((item, title)) = call {
            (intent.mark.item, intent.mark.subject) = (Some(item), self.run.command_mark(title).subject);
        }
        intent.ended = Some(timeline.last_seq()?);
        let made = timeline.work(move |timeline| timeline.conclude(&intent, timeline.take(&intent, None)?)).await?;
        self.run.is_unchecked.fetch_or(made.is_some(), Ordering::Relaxed);
        Ok(())
    }

    async fn close(&mut self) -> Result<()> {
        self.flush()?;
        self.end_open_calls().await?;
        self.end_change(None).await
    }
}
