//! Getting the next reply, through a full context and an overloaded model.

use treadle_api::Effort;
use treadle_llm::{Block, ErrorKind, Memo, Reply, Retry, Usage};

use super::compact::Cause;
use super::{Halt, Live, Run, Step, live};
use crate::Result;
use crate::log::Event;
use crate::models::{Model, Prompt};
use crate::money::{Consultation, Failure, Purpose};

/// The share of the window, in percent, from which the context is compacted before a request.
const NEAR_LIMIT: u64 = 80;
/// Each takes off a quarter at least, so this many reach any size that can be reached.
const MAX_COMPACTIONS: u32 = 8;
/// How many overloads are sat out while a fallback is at hand.
const OVERLOADS_BEFORE_FALLBACK: u32 = 3;

/// The model at work, and what is known of it.
pub(super) struct Agent {
    pub model: Model,
    pub window: Option<u32>,
    pub memo: Memo,
    effort: Option<Effort>,
    /// The size at which compacting was last found to gain nothing.
    futile_at: u64,
}

impl Agent {
    async fn new(model: Model, effort: Option<Effort>) -> Self {
        Self { window: model.context_window().await, model, memo: Memo::default(), effort, futile_at: 0 }
    }
}

impl Run {
    /// The agent for the model and effort that the thread has now. `ready` is a model that was looked up already.
    pub(super) async fn agent<'a>(
        &self,
        last: &'a mut Option<Agent>,
        ready: &mut Option<Model>,
    ) -> Step<&'a mut Agent> {
        let thread = self.engine.store.thread(self.journal.thread())?;
        let change = async {
            let model = match ready.take().filter(|model| model.id == thread.model) {
                Some(model) => model,
                None => self.engine.model(&thread.model).await?,
            };
            Result::Ok(Agent::new(model, None).await)
        };
        let agent = match last.take().filter(|agent| agent.model.id == thread.model) {
            Some(agent) => agent,
            None => self.unless_cancelled(change).await??,
        };
        Ok(last.insert(Agent { effort: thread.effort, ..agent }))
    }

    pub(super) async fn ask(&self, agent: &mut Agent) -> Step<Reply> {
        if self.is_near_limit(agent) {
            self.compact_early(agent).await?;
        }
        let (mut compactions, mut is_patient) = (0, false);
        loop {
            let retry = self.retry(agent, is_patient)?;
            match self.request_reply(agent, retry).await? {
                Ok(reply) => return Ok(reply),
                Err(error) if error.kind == ErrorKind::ContextFull && compactions < MAX_COMPACTIONS => {
                    compactions += 1;
                    if !self.compact(agent, Cause::Refused).await? {
                        return Err(agent.model.explain(error).into());
                    }
                }
                Err(error) if error.kind == ErrorKind::Overloaded && retry != Retry::default() => {
                    is_patient = !self.fall_back(agent).await?;
                }
                Err(error) => return Err(agent.model.explain(error).into()),
            }
        }
    }

    /// The request still fits, so a compaction that fails is put off, and the step goes ahead.
    async fn compact_early(&self, agent: &mut Agent) -> Step<()> {
        self.engine.out_of_turns(&self.wallet)?.map_or(Ok(()), |stop| Err(Halt::Budget(stop)))?;
        match self.compact(agent, Cause::Near).await {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(Halt::Failed(error)) => tracing::warn!(%error, "a compaction is put off"),
            Err(halt) => return Err(halt),
        }
        agent.futile_at = self.journal.state().history.tokens;
        Ok(())
    }

    fn is_near_limit(&self, agent: &Agent) -> bool {
        let history = &self.journal.state().history;
        agent.window.map(u64::from).is_some_and(|window| {
            // Where what must be kept is itself near the limit, compacting at each step would only cost money.
            let has_grown = history.tokens > history.compacted_tokens.max(agent.futile_at) + window / 20;
            history.tokens >= window * NEAR_LIMIT / 100 && has_grown
        })
    }

    /// The inner error is the model's. If the run is cancelled, what the user had seen of the reply is kept.
    async fn request_reply(
        &self,
        agent: &mut Agent,
        retry: Retry,
    ) -> Step<std::result::Result<Reply, treadle_llm::Error>> {
        let (system, tools, messages, prompt_tokens, seq) = {
            let history = &self.journal.state().history;
            let system = history.system.clone().unwrap_or_default();
            (system, history.tools.clone(), history.messages.clone(), history.tokens, history.last_seq + 1)
        };
        self.live.send_replace(Live { seq, ..Live::default() });
        let prompt = Prompt {
            system: &system,
            tools: &tools,
            messages: &messages,
            max_output_tokens: None,
            reasoning: true,
            effort: agent.effort,
            cache_key: Some(self.journal.thread().as_str()),
        };
        let call = Consultation {
            model: &agent.model,
            prompt,
            prompt_tokens,
            purpose: Purpose::Step,
            wallet: &self.wallet,
            retry,
        };
        let replied = self.consult(call, &mut agent.memo).await;
        let text = live::settled(&self.live.borrow().text, &self.engine.masker);
        if matches!(replied, Err(Halt::Cancelled)) && !text.trim().is_empty() {
            self.journal.record(&Event::Reply {
                model: agent.model.id.clone(),
                blocks: vec![Block::Text { text }],
                stop: None,
                usage: Usage::default(),
                cost_micros: None,
                context_window: None,
            })?;
        }
        replied
    }

    /// A model call of this run. Only a step's words are shown as they come, but any retry is.
    pub(super) async fn consult(
        &self,
        call: Consultation<'_>,
        memo: &mut Memo,
    ) -> Step<std::result::Result<Reply, treadle_llm::Error>> {
        let is_shown = call.purpose == Purpose::Step;
        let mut on_progress = |progress: treadle_llm::Progress| match progress {
            treadle_llm::Progress::Retrying { .. } => self.live.send_modify(|live| live.advance(progress)),
            _ if is_shown && !matches!(progress, treadle_llm::Progress::Arguments(_)) => {
                self.live.send_modify(|live| live.advance(progress))
            }
            _ => drop(self.live.send_if_modified(|live| live.retry.take().is_some())),
        };
        match self.unless_cancelled(self.engine.consult(call, memo, &mut on_progress)).await? {
            Ok(reply) => Ok(Ok(reply)),
            Err(Failure::Model(error)) => Ok(Err(error)),
            Err(Failure::Budget(stop)) => Err(Halt::Budget(stop)),
            Err(Failure::Other(error)) => Err(error.into()),
        }
    }

    /// A call that a tool makes, at the run's cost.
    pub async fn consult_aside(&self, model: &Model, prompt: Prompt<'_>, purpose: Purpose) -> Result<Reply> {
        let call = Consultation { retry: Retry::NONE, ..Consultation::new(model, prompt, purpose, &self.wallet) };
        let reply = self
            .engine
            .consult(call, &mut Memo::default(), &mut |_| {})
            .await
            .map_err(|failure| failure.explained(model))?;
        crate::lock(&self.report).usage += reply.usage;
        Ok(reply)
    }

    pub(super) async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Step<T> {
        self.cancel.run_until_cancelled(work).await.ok_or(Halt::Cancelled)
    }

    pub(super) fn retry(&self, agent: &Agent, is_patient: bool) -> Result<Retry> {
        Ok(match is_patient || self.fallbacks(agent)?.is_empty() {
            true => Retry::default(),
            false => Retry { max_overloads: OVERLOADS_BEFORE_FALLBACK, ..Retry::default() },
        })
    }

    /// The chain only leads on: from a model that is in it, to those after it.
    fn fallbacks(&self, agent: &Agent) -> Result<Vec<String>> {
        let mut chain = match &self.terms.fallback_models {
            Some(models) => models.clone(),
            None => self.engine.settings()?.fallback_models,
        };
        Ok(chain.split_off(chain.iter().rposition(|model| *model == agent.model.id).map_or(0, |at| at + 1)))
    }

    /// Moves the thread to the next model that can be used, and says whether there was one.
    pub(super) async fn fall_back(&self, agent: &mut Agent) -> Step<bool> {
        let limits = self.engine.limits(&self.wallet)?;
        for id in self.fallbacks(agent)? {
            let found = self.unless_cancelled(self.engine.model(&id)).await?;
            match found.and_then(|model| crate::money::check_price(&model, &limits).map(|()| model)) {
                Ok(model) => {
                    self.engine.store.set_model(self.journal.thread(), &model.id)?;
                    self.journal.record(&Event::FellBack { from: agent.model.id.clone(), to: model.id.clone() })?;
                    *agent = self.unless_cancelled(Agent::new(model, agent.effort)).await?;
                    return Ok(true);
                }
                Err(error) => tracing::warn!(model = id, %error, "a fallback cannot be used"),
            }
        }
        Ok(false)
    }
}
