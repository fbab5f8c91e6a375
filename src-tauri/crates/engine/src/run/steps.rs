//! The agent loop.

use std::sync::Arc;

use futures_util::future::join_all;
use treadle_api::{EndReason, ErrorCode};
use treadle_llm::{Block, Reply, Request, Retry, StopReason, Usage};

use super::{Live, Run, live};
use crate::log::{Event, OpenCall, call_items, text_of};
use crate::models::Model;
use crate::tools::{self, Effect};
use crate::{Error, Result, lock};

/// Far above real use. The user can go on from it.
const MAX_STEPS: u32 = 2000;
/// How often in a row the model is asked to finish a reply that was cut off or empty.
const MAX_NUDGES: u32 = 3;
const PARALLEL_READS: usize = 8;

impl Run {
    pub(super) async fn take_steps(self: Arc<Self>, mut model: Model) -> Result<EndReason> {
        let mut calls = self.journal.state().history.open_calls();
        let (mut nudges, mut unfinished) = (0, String::new());
        for _ in 0..MAX_STEPS {
            self.run_calls(&calls).await?;
            if self.cancel.is_cancelled() {
                return Ok(self.why_cancelled());
            }
            self.catch_up(&mut model).await?;
            let Some(reply) = self.ask(&model).await? else { return Ok(self.why_cancelled()) };
            calls = self.record(&model, &reply)?;
            let text = std::mem::take(&mut unfinished) + &text_of(&reply.blocks);
            lock(&self.report).answer = self.engine.masker.mask(&text).into();
            let nudge = match reply.stop {
                StopReason::Refusal => return Err(Error::new(ErrorCode::Provider, "The model declined to go on.")),
                _ if !calls.is_empty() => {
                    nudges = 0;
                    continue;
                }
                StopReason::ContextFull => return Err(Error::new(ErrorCode::Provider, "The model's context is full.")),
                StopReason::Length | StopReason::Paused => "Your reply was cut off. Go on from exactly where it ended.",
                _ if text.trim().is_empty() && nudges == 0 => "Your reply was empty. Go on, or give your final answer.",
                _ => return Ok(EndReason::Completed),
            };
            nudges += 1;
            if nudges > MAX_NUDGES {
                return Err(Error::new(ErrorCode::Provider, "The model's replies keep running into its output limit."));
            }
            unfinished = text;
            self.journal.record(&Event::Note { text: nudge.into() })?;
        }
        Err(Error::new(ErrorCode::Provider, format!("The run reached its limit of {MAX_STEPS} steps.")))
    }

    /// Neighbouring reads run together. Everything else runs in order, so a read sees the changes before it.
    async fn run_calls(self: &Arc<Self>, calls: &[OpenCall]) -> Result<()> {
        let is_read = |open: &OpenCall| tools::effect_of(&open.call) == Some(Effect::Read);
        let batches: Vec<_> =
            calls.chunk_by(|a, b| is_read(a) && is_read(b)).flat_map(|reads| reads.chunks(PARALLEL_READS)).collect();
        for batch in batches {
            join_all(batch.iter().map(|open| self.gate(open))).await.into_iter().collect::<Result<()>>()?;
        }
        Ok(())
    }

    /// Takes in what the user has done meanwhile: new messages, or another model.
    async fn catch_up(&self, model: &mut Model) -> Result<()> {
        let (store, thread) = (&self.engine.store, self.journal.thread());
        let chosen = store.thread(thread)?.model;
        if chosen != model.id {
            *model = self.engine.model(&chosen).await?;
        }
        if !store.queue(thread)?.is_empty() {
            self.journal.write(|entry| entry.take_queue())?;
        }
        Ok(())
    }

    /// None if the run was cancelled. What the user had seen of the reply by then is kept.
    async fn ask(&self, model: &Model) -> Result<Option<Reply>> {
        let (system, messages, seq) = {
            let history = &self.journal.state().history;
            (history.system.clone().unwrap_or_default(), history.messages.clone(), history.last_seq + 1)
        };
        self.live.send_replace(Live { seq, ..Live::default() });
        let request = Request {
            model: &model.name,
            origin: &model.id,
            system: &system,
            tools: &tools::DEFINITIONS,
            messages: &messages,
            max_output_tokens: None,
            reasoning: true,
            cache_key: Some(self.journal.thread().as_str()),
        };
        let mut on_progress = |progress: treadle_llm::Progress| self.live.send_modify(|live| live.advance(progress));
        let complete = treadle_llm::complete(&model.endpoint, request, Retry::default(), &mut on_progress);
        if let Some(reply) = self.cancel.run_until_cancelled(complete).await {
            return reply.map(Some).map_err(|error| model.explain(error));
        }
        let text = live::settled(&self.live.borrow().text, &self.engine.masker);
        if !text.trim().is_empty() {
            let blocks = vec![Block::Text { text }];
            self.journal.record(&Event::Reply {
                model: model.id.clone(),
                blocks,
                stop: None,
                usage: Usage::default(),
                cost_micros: None,
            })?;
        }
        Ok(None)
    }

    /// Logs the reply, and returns its calls as the model made them: the log has only their masked form.
    fn record(&self, model: &Model, reply: &Reply) -> Result<Vec<OpenCall>> {
        let (usage, cost_micros) = (reply.usage, model.cost_micros(&reply.usage));
        let event = Event::Reply {
            model: model.id.clone(),
            blocks: reply.blocks.clone(),
            stop: Some(reply.stop),
            usage,
            cost_micros,
        };
        let seq = self.journal.record(&event)?;
        let mut report = lock(&self.report);
        report.steps += 1;
        report.usage += usage;
        report.cost_micros = report.cost_micros.zip(cost_micros).map(|(so_far, cost)| so_far + cost);
        Ok(call_items(seq, &reply.blocks)
            .map(|(item, call)| OpenCall { item, call: call.clone(), is_started: false })
            .collect())
    }

    fn why_cancelled(&self) -> EndReason {
        if self.is_asked_to_stop() { EndReason::Stopped } else { EndReason::Interrupted }
    }
}
