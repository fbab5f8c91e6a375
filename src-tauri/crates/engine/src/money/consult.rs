//! Every model call passes here: it is allowed by the budgets first, and entered in the ledger however it ends.

use std::time::Duration;

use tokio_util::sync::CancellationToken;
use treadle_api::{BudgetStop, Measure, ThreadId};
use treadle_llm::{ErrorKind, Memo, Progress, Reply, Retry, Usage};
use treadle_store::{Charge, Hold, Payer, Quote};

use super::allowance::{Allowance, allowance};
use super::{Wallet, check_price};
use crate::context::size;
use crate::models::{Model, Prompt};
use crate::{Engine, Error, Result};

/// What a reply is held to under a budget where the model's own limit is not known.
const ASSUMED_OUTPUT: u32 = 16_384;
/// A shorter reply could do nothing useful.
const LEAST_OUTPUT: u32 = 256;
/// A call that waits for others looks again this often, and is shown as retrying after each round of looks.
const LOOK: Duration = Duration::from_millis(200);
const LOOKS_IN_ROUND: u32 = 50;
const ROUNDS: u32 = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Step,
    Compaction,
    Aside,
    Title,
    CommitMessage,
    Test,
    Hook,
    Search,
    Goal,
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
            Self::CommitMessage => "commit",
            Self::Test => "test",
            Self::Hook => "hook",
            Self::Search => "search",
            Self::Goal => "goal",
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
            ..Charge::default()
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
        let (mut retry, mut made) = (call.retry, 0);
        loop {
            if call.retry != Retry::NONE {
                self.await_backoff(call.model, on_progress).await?;
            }
            let (hold, limit) = self.reserve(&call, on_progress).await?;
            let mut bill = Bill::open(self, &call, hold);
            // Under a budget each attempt is allowed anew: the last may have cost money, and a wait should hold none.
            // After a rate limit it is too, since another run may have been told to wait longer.
            let (broke_off, mut next) = (CancellationToken::new(), (Duration::ZERO, retry, 0));
            let mut watch = |progress: Progress<'_>| {
                bill.hear(progress);
                let Progress::Retrying { wait, attempt, max_attempts, error } = progress else {
                    return on_progress(progress);
                };
                if error.kind == ErrorKind::RateLimit {
                    self.back_off(call.model, wait);
                } else if limit.is_none() && made == 0 {
                    return on_progress(progress);
                }
                let max_overloads = retry.max_overloads - u32::from(error.kind == ErrorKind::Overloaded);
                next = (
                    wait,
                    Retry {
                        max_attempts: max_attempts - (attempt - 1),
                        max_overloads,
                        first_wait: retry.first_wait * 2,
                        ..retry
                    },
                    attempt - 1,
                );
                broke_off.cancel();
                on_progress(Progress::Retrying {
                    wait,
                    attempt: made + attempt,
                    max_attempts: made + max_attempts,
                    error,
                });
            };
            let max_output_tokens = limit.or(call.prompt.max_output_tokens);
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
            (retry, made) = (next.1, made + next.2);
            tokio::time::sleep(next.0).await;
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

    /// The hold, and the limit on output if a budget of money or tokens applies.
    async fn reserve(
        &self,
        call: &Consultation<'_>,
        on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> std::result::Result<(Hold, Option<u32>), Failure> {
        let ceiling = call.prompt.max_output_tokens.or(call.model.max_output_tokens()).unwrap_or(ASSUMED_OUTPUT);
        // Half a summary is worse than none.
        let least = if call.purpose == Purpose::Compaction { ceiling } else { LEAST_OUTPUT.min(ceiling) };
        let mut looks = 0;
        loop {
            self.store.check_room()?;
            let limits = self.limits(call.wallet)?;
            check_price(call.model, &limits)?;
            let held = self.store.hold(&call.wallet.payer, |balance| {
                match allowance(&limits, balance, least..=ceiling, |output| call.worst(output)) {
                    Allowance::Output(output) => {
                        let (least, most) = (call.worst(0), call.worst(output));
                        let quote = Quote { purpose: call.purpose.name(), model: &call.model.id, least, most };
                        (Some(quote), Allowance::Output(output))
                    }
                    other => (None, other),
                }
            })?;
            let is_capped = limits.iter().any(|limit| matches!(limit.measure, Measure::Money | Measure::Tokens));
            match held {
                (Some(hold), Allowance::Output(output)) => return Ok((hold, is_capped.then_some(output))),
                (_, Allowance::Stop(stop)) => return Err(Failure::Budget(stop)),
                (_, Allowance::Wait(stop)) if looks >= ROUNDS * LOOKS_IN_ROUND => return Err(Failure::Budget(stop)),
                _ => tokio::time::sleep(LOOK).await,
            }
            looks += 1;
            // A wait of a moment is not worth a word.
            if looks % LOOKS_IN_ROUND == 5 {
                let error =
                    &treadle_llm::Error::new(ErrorKind::RateLimit, "Other requests hold what is left of the budget.");
                let (attempt, wait) = (looks / LOOKS_IN_ROUND + 1, LOOK * LOOKS_IN_ROUND);
                on_progress(Progress::Retrying { attempt, max_attempts: ROUNDS, wait, error });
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
            charge: Charge { money: Some(0), ..Charge::default() },
            streamed: Some(0),
        }
    }

    fn hear(&mut self, progress: Progress<'_>) {
        match progress {
            Progress::Text(text)
            | Progress::Reasoning(text)
            | Progress::Calling { name: text }
            | Progress::Arguments(text) => {
                *self.streamed.get_or_insert(0) += text.len().max(1);
            }
            Progress::Retrying { .. } => self.end_attempt(),
        }
    }

    /// A failed attempt is billed if its reply had begun.
    fn end_attempt(&mut self) {
        self.streamed.take().filter(|&bytes| bytes > 0).inspect(|&bytes| self.add_estimate(size::of_bytes(bytes)));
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
        self.charge.prompt = self.charge.prompt.saturating_add(usage.prompt_tokens());
        self.charge.cached = self.charge.cached.saturating_add(usage.cache_read_tokens);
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
