//! The agent loop.

use std::sync::Arc;

use futures_util::future::join_all;
use treadle_api::ErrorCode;
use treadle_llm::{Reply, StopReason};

use super::ask::Agent;
use super::checks::Verification;
use super::compact::Cause;
use super::goal::Pursuit;
use super::progress::{NUDGE, Progress, Verdict};
use super::queue::Taken;
use super::{Halt, Run, Step};
use crate::extensions::agent_in;
use crate::log::{Event, OpenCall, call_items, text_of};
use crate::models::Model;
use crate::tools;
use crate::{Error, Result, lock};

/// Far above real use. The user can go on from it.
const MAX_STEPS: u32 = 2000;
/// How often in a row the model is asked to finish a reply that was cut off or empty.
const MAX_NUDGES: u32 = 3;
pub(super) const PARALLEL_CALLS: usize = super::delegate::MAX_SUBAGENTS;

/// How the work on the user's latest message stands.
#[derive(Default)]
struct Work {
    progress: Progress,
    nudges: u32,
    /// The start of an answer that was cut off.
    unfinished: String,
}

impl Run {
    /// `is_reply_owed` is false where the run only has the user's own command to run, or a compaction.
    pub(super) async fn take_steps(self: Arc<Self>, mut model: Option<Model>, is_reply_owed: bool) -> Step<()> {
        let (mut agent, mut work) = (None, is_reply_owed.then(Work::default));
        let (mut verification, mut turns) = (Verification::default(), 0);
        let (mut sent_back, mut pursuit) = (0, Pursuit::default());
        if is_reply_owed {
            self.await_place().await?;
        }
        self.run_open_calls().await?;
        self.set_up().await?;
        if is_reply_owed {
            self.begin_session().await?;
        }
        for _ in 0..MAX_STEPS {
            while let Some(queued) = self.next_due()? {
                match self.admit(&queued).await? {
                    Some(Taken::Prompt) => (work, verification) = (Some(Work::default()), Verification::default()),
                    Some(Taken::Check { name }) => self.check_on_demand(&name, &mut verification).await?,
                    Some(Taken::Bisect { check }) => self.bisect(&check).await?,
                    Some(Taken::Command(command)) => Box::pin(self.obey(command)).await?,
                    Some(Taken::Shell) => self.run_open_calls().await?,
                    Some(Taken::Compact { focus }) => {
                        let agent = self.agent(&mut agent, &mut model).await?;
                        if !self.compact(agent, Cause::Asked(&focus)).await? && work.is_none() {
                            return Err(Error::invalid("There is too little in this thread to compact.").into());
                        }
                    }
                    None => {}
                }
            }
            if work.is_none() && turns > 0 {
                work = self.await_news().await?.then(Work::default);
                if work.is_none() && self.next_due()?.is_some() {
                    continue;
                }
            }
            if work.is_none() {
                let goes_on = match self.pursued_goal()?.filter(|_| turns > 0) {
                    Some(goal) => {
                        Box::pin(self.pursue(&goal, self.agent(&mut agent, &mut model).await?, &mut pursuit)).await?
                    }
                    None => self.verify(&mut verification).await?,
                };
                work = goes_on.then(Work::default);
            }
            if work.is_none() && turns > 0 {
                Box::pin(self.verify_fixes()).await?;
            }
            if work.is_none() && turns > 0 && self.is_sent_back(&mut sent_back).await? {
                work = Some(Work::default());
            }
            let Some(current) = &mut work else { return Ok(()) };
            if self.terms.parent.as_ref().and_then(|parent| parent.max_turns) == Some(turns) {
                return Err(Error::new(
                    ErrorCode::OverBudget,
                    format!("Its profile allows no more than {turns} turns."),
                )
                .into());
            }
            turns += 1;
            self.await_place().await?;
            if let Some(other) = agent_in(&self.engine.store.thread(self.thread())?.model) {
                Box::pin(self.hand_to(other)).await?;
                work = None;
            } else if !self.step(self.agent(&mut agent, &mut model).await?, current).await? {
                work = None;
            }
        }
        Err(Error::new(ErrorCode::Provider, format!("The run reached its limit of {MAX_STEPS} steps.")).into())
    }

    /// One reply and its calls. Says whether the agent has more to do.
    async fn step(self: &Arc<Self>, agent: &mut Agent, work: &mut Work) -> Step<bool> {
        let scene = self.scene(self.rules()?.into());
        self.notice_changed_files(&scene, &[]).await?;
        self.brief(&scene.access, agent.model.prefers_patches())?;
        let reply = self.ask(agent).await?;
        let calls = self.record(agent, &reply)?;
        let text = std::mem::take(&mut work.unfinished) + &text_of(&reply.blocks);
        lock(&self.report).answer = self.engine.masker.mask(&text).into();
        let failure = |message| Err(Error::new(ErrorCode::Provider, message).into());
        let nudge = match reply.stop {
            StopReason::Refusal => return failure("The model declined to go on."),
            _ if !calls.is_empty() => None,
            StopReason::Length | StopReason::Paused | StopReason::ContextFull => {
                Some("Your reply was cut off. Go on from exactly where it ended.")
            }
            _ if text.trim().is_empty() && work.nudges == 0 => {
                Some("Your reply was empty. Go on, or give your final answer.")
            }
            _ if self.misses_answer() => Some("Give your final answer by calling StructuredOutput."),
            _ => return Ok(false),
        };
        if let Some(stop) = self.engine.overspent(&self.wallet)? {
            return Err(Halt::Budget(stop));
        }
        work.nudges = if nudge.is_some() { work.nudges + 1 } else { 0 };
        match nudge {
            None => self.act(&calls, &mut work.progress).await?,
            Some(_) if work.nudges > MAX_NUDGES && reply.stop == StopReason::Finished => {
                return failure("The model has not given its answer in the form that was asked for.");
            }
            Some(_) if work.nudges > MAX_NUDGES => {
                return failure("The model's replies keep running into its output limit.");
            }
            Some(nudge) => {
                work.unfinished = text;
                self.journal.record(&Event::Note { text: nudge.into() })?;
            }
        }
        if reply.stop == StopReason::ContextFull {
            self.compact(agent, Cause::Refused).await?;
        }
        Ok(!self.has_handed_in()?)
    }

    async fn act(self: &Arc<Self>, calls: &[OpenCall], progress: &mut Progress) -> Step<()> {
        self.run_calls(calls).await?;
        let verdict = progress.judge(self.journal.state().history.last_step());
        Box::pin(self.check_claims()).await?;
        match verdict {
            Verdict::Fine => Ok(()),
            Verdict::Nudge => Ok(self.journal.record(&Event::Nudged { text: NUDGE.into() }).map(drop)?),
            // What the user has just said may be the way out.
            Verdict::Stop if self.next_due()?.is_some() => Ok(()),
            Verdict::Stop => Err(Halt::NoProgress),
        }
    }

    async fn run_open_calls(self: &Arc<Self>) -> Step<()> {
        let calls = self.journal.state().history.open_calls();
        // The read that was asked about goes before its neighbours, whose requests would take the place of its own.
        let asked = self.engine.store.request_of(self.thread())?.map(|request| request.item);
        let (first, rest): (Vec<_>, _) = calls.into_iter().partition(|open| Some(&open.item) == asked.as_ref());
        self.run_calls(&first).await?;
        self.run_calls(&rest).await
    }

    /// Neighbouring reads run together, and so do subagents. Everything else runs in order, so a read sees the changes before it.
    async fn run_calls(self: &Arc<Self>, calls: &[OpenCall]) -> Step<()> {
        let shared = |open: &OpenCall| tools::effect_of(&open.call).filter(|effect| effect.runs_beside_its_kind());
        let alike = calls.chunk_by(|a, b| shared(a).is_some() && shared(a) == shared(b));
        let batches: Vec<_> = alike.flat_map(|calls| calls.chunks(PARALLEL_CALLS)).collect();
        for batch in batches {
            self.engine.store.check_room()?;
            join_all(batch.iter().map(|open| self.gate(open))).await.into_iter().collect::<Result<()>>()?;
        }
        if self.cancel.is_cancelled() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// Logs the reply, and returns its calls as the model made them: the log has only their masked form.
    fn record(&self, agent: &Agent, reply: &Reply) -> Result<Vec<OpenCall>> {
        let seq = self.journal.record(&Event::Reply {
            model: agent.model.id.clone(),
            blocks: reply.blocks.clone(),
            stop: Some(reply.stop),
            usage: reply.usage,
            cost_micros: agent.model.cost_micros(&reply.usage),
            context_window: agent.window,
        })?;
        let mut report = lock(&self.report);
        report.steps += 1;
        report.usage += reply.usage;
        Ok(call_items(seq, &reply.blocks).map(OpenCall::of_model).collect())
    }
}
