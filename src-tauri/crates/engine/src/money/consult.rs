//! Every model call passes here: it is allowed by the budgets first, and entered in the ledger however it ends.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use treadle_api::{BudgetStop, ThreadId};
use treadle_llm::{Memo, Progress, Reply, Retry, Usage};
use treadle_store::{Charge, Hold, Payer, Quote};

use super::allowance::{Allowance, allowance};
use super::{Wallet, check_price};
use crate::context::size;
use crate::models::{Model, Prompt};
use crate::{Engine, Error, Result};

/// What a reply is taken to reach where the model's own limit is not known.
const ASSUMED_OUTPUT: u32 = 32_768;
/// How often a call that waits for others looks again.
const WAIT: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Step,
    Compaction,
    Aside,
    Title,
    Test,
}

pub struct Consultation<'a> {
    pub model: &'a Model,
    pub prompt: Prompt<'a>,
    /// An estimate.
    pub prompt_tokens: u64,
    pub purpose: Purpose,
    pub wallet: &'a Wallet,
    pub retry: Retry,
}

#[derive(Debug)]
pub enum Failure {
    Model(treadle_llm::Error),
    Budget(BudgetStop),
    Other(Error),
}

/// What a call has cost so far. Dropping it settles the hold, so a call that is stopped is paid for too.
struct Bill<'a> {
    engine: &'a Engine,
    model: &'a Model,
    payer: &'a Payer,
    hold: Option<Hold>,
    prompt_tokens: u64,
    charge: Charge,
    /// The bytes that the attempt in progress has streamed. None if it has surely cost nothing.
    streamed: Option<usize>,
}

impl Purpose {
    /// As the ledger stores it.
    fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Compaction => "compaction",
            Self::Aside => "aside",
            Self::Title => "title",
            Self::Test => "test",
        }
    }
}

impl<'a> Consultation<'a> {
    /// For a prompt whose size no provider has counted.
    pub fn new(model: &'a Model, prompt: Prompt<'a>, purpose: Purpose, wallet: &'a Wallet) -> Self {
        let prompt_tokens = size::of_prefix(prompt.system, prompt.tools) + size::of_messages(prompt.messages);
        Self { model, prompt, prompt_tokens, purpose, wallet, retry: Retry::default() }
    }

    /// The cache may have lapsed, so the whole prompt is priced at the dearer of its two fresh rates.
    fn worst(&self, output_tokens: u32) -> Charge {
        let (prompt, output_tokens) = (self.prompt_tokens, u64::from(output_tokens));
        let fresh = Usage { input_tokens: prompt, output_tokens, ..Usage::default() };
        let written = Usage { cache_write_tokens: prompt, output_tokens, ..Usage::default() };
        Charge {
            money: self.model.cost_micros(&fresh).max(self.model.cost_micros(&written)),
            tokens: prompt.saturating_add(output_tokens),
            turns: u64::from(self.purpose == Purpose::Step),
        }
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl Failure {
    pub fn explained(self, model: &Model) -> Error {
        match self {
            Self::Model(error) => model.explain(error),
            Self::Budget(stop) => stop.into(),
            Self::Other(error) => error,
        }
    }
}

impl Engine {
    pub(crate) async fn consult(
        &self,
        call: Consultation<'_>,
        memo: &mut Memo,
        on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> std::result::Result<Reply, Failure> {
        let mut retry = call.retry;
        loop {
            let (hold, max_output_tokens, is_limited) = self.reserve(&call).await?;
            let mut bill = Bill::open(self, &call, hold);
            // An attempt that broke off has cost money, so under a budget the next one must be allowed anew.
            let (broke_off, mut resumes) = (CancellationToken::new(), (Duration::ZERO, 0));
            let mut watch = |progress: Progress<'_>| {
                if let (true, Progress::Retrying { wait, attempt, max_attempts, .. }) = (bill.hear(progress), progress)
                    && is_limited
                {
                    resumes = (wait, max_attempts + 1 - attempt);
                    broke_off.cancel();
                }
                on_progress(progress);
            };
            let prompt = Prompt { max_output_tokens, ..call.prompt };
            match broke_off.run_until_cancelled(call.model.complete(prompt, memo, retry, &mut watch)).await {
                Some(Ok(reply)) => {
                    bill.pay_for(&reply, call.purpose);
                    return Ok(reply);
                }
                Some(Err(error)) => {
                    bill.end_attempt();
                    return Err(Failure::Model(error));
                }
                None => drop(bill),
            }
            retry.max_attempts = resumes.1;
            tokio::time::sleep(resumes.0).await;
        }
    }

    /// One attempt at a reply that belongs to no run.
    pub(crate) async fn consult_once(
        &self,
        model: &Model,
        prompt: Prompt<'_>,
        purpose: Purpose,
        thread: Option<&ThreadId>,
    ) -> Result<Reply> {
        let wallet = Wallet { payer: Payer { thread: thread.cloned(), run: None }, ..Wallet::default() };
        let call = Consultation { retry: Retry::NONE, ..Consultation::new(model, prompt, purpose, &wallet) };
        self.consult(call, &mut Memo::default(), &mut |_| {}).await.map_err(|failure| failure.explained(model))
    }

    /// The hold, the limit on output to send, and whether any budget applies.
    async fn reserve(&self, call: &Consultation<'_>) -> std::result::Result<(Hold, Option<u32>, bool), Failure> {
        let asked = call.prompt.max_output_tokens;
        let ceiling = asked.or(call.model.max_output_tokens()).unwrap_or(ASSUMED_OUTPUT);
        loop {
            self.store.check_room()?;
            let limits = self.limits(call.wallet)?;
            check_price(call.model, &limits)?;
            let held = self.store.hold(&call.wallet.payer, |balance| {
                match allowance(&limits, balance, ceiling, |output| call.worst(output)) {
                    Allowance::Output(output) => {
                        let (least, most) = (call.worst(0), call.worst(output));
                        let quote = Quote { purpose: call.purpose.name(), model: &call.model.id, least, most };
                        (Some(quote), Allowance::Output(output))
                    }
                    other => (None, other),
                }
            })?;
            match held {
                (Some(hold), Allowance::Output(output)) => {
                    return Ok((hold, Some(output).filter(|&output| output < ceiling).or(asked), !limits.is_empty()));
                }
                (_, Allowance::Stop(stop)) => return Err(Failure::Budget(stop)),
                _ => tokio::time::sleep(WAIT).await,
            }
        }
    }
}

impl<'a> Bill<'a> {
    fn open(engine: &'a Engine, call: &Consultation<'a>, hold: Hold) -> Self {
        Self {
            engine,
            model: call.model,
            payer: &call.wallet.payer,
            hold: Some(hold),
            prompt_tokens: call.prompt_tokens,
            charge: Charge { money: Some(0), tokens: 0, turns: 0 },
            streamed: Some(0),
        }
    }

    /// Says whether an attempt has just failed at a cost.
    fn hear(&mut self, progress: Progress<'_>) -> bool {
        match progress {
            Progress::Text(text) | Progress::Reasoning(text) | Progress::Calling { name: text } => {
                *self.streamed.get_or_insert(0) += text.len().max(1);
                false
            }
            Progress::Retrying { .. } => self.end_attempt(),
        }
    }

    /// A failed attempt is billed if its reply had begun. Says whether it had.
    fn end_attempt(&mut self) -> bool {
        self.streamed
            .take()
            .filter(|&bytes| bytes > 0)
            .inspect(|&bytes| self.add_estimate(size::of_bytes(bytes)))
            .is_some()
    }

    fn pay_for(&mut self, reply: &Reply, purpose: Purpose) {
        self.streamed = None;
        self.charge.turns = u64::from(purpose == Purpose::Step);
        if reply.usage == Usage::default() {
            // A server that counts nothing must not slip past a budget.
            let message = treadle_llm::Message::Assistant { origin: String::new(), blocks: reply.blocks.clone() };
            self.add_estimate(size::of_message(&message));
        } else {
            self.add(&reply.usage);
        }
    }

    fn add_estimate(&mut self, output_tokens: u64) {
        self.add(&Usage { input_tokens: self.prompt_tokens, output_tokens, ..Usage::default() });
    }

    fn add(&mut self, usage: &Usage) {
        let cost = self.model.cost_micros(usage);
        self.charge.money = self.charge.money.zip(cost).map(|(so_far, cost)| so_far.saturating_add(cost));
        self.charge.tokens =
            self.charge.tokens.saturating_add(usage.prompt_tokens()).saturating_add(usage.output_tokens);
    }
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        self.streamed.take().inspect(|&bytes| self.add_estimate(size::of_bytes(bytes)));
        if let Some(Err(error)) = self.hold.take().map(|hold| self.engine.store.settle(hold, self.payer, self.charge)) {
            // The hold is then settled as a dead host's is.
            tracing::warn!(%error, "a model call could not be entered in the ledger");
        }
    }
}
