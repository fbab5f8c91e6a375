//! Budgets, and the one way to call a model.

mod allowance;
mod backoff;
mod consult;

use treadle_api::{BudgetScope, BudgetStop, ErrorCode, Measure, ThreadId};
use treadle_config::Budgets;
use treadle_store::{Balance, Limit, Payer, StoreError};

pub use consult::{Consultation, Failure, Purpose};

use crate::models::Model;
use crate::{Engine, Error, Result};

/// Who pays for a call, and on what terms.
#[derive(Debug, Clone, Default)]
pub struct Wallet {
    pub payer: Payer,
    /// Those that a command line gave the run. They win over all others.
    pub run_limits: Vec<(Measure, u64)>,
}

impl Engine {
    /// Those in the settings, which the thread's project may lower.
    pub(crate) fn usual_budgets(&self, thread: Option<&ThreadId>) -> Result<Budgets> {
        let checkout = match thread.map(|thread| self.store.thread(thread)).transpose() {
            Err(StoreError::NotFound(_)) => None,
            thread => thread?.map(|thread| thread.checkout),
        };
        Ok(self.layers(checkout.as_deref())?.merged().budgets)
    }

    /// The limits in force. They are read for each call, so that a change holds at once.
    pub(crate) fn limits(&self, wallet: &Wallet) -> Result<Vec<Limit>> {
        let thread = wallet.payer.thread.as_ref();
        let (usual, own) = (self.usual_budgets(thread)?, self.store.own_limits(thread)?);
        let limit = |scope, measure| {
            let flag = wallet.run_limits.iter().find(|(given, _)| scope == BudgetScope::Run && *given == measure);
            let own = own.iter().find(|own| (own.scope, own.measure) == (scope, measure));
            let amount = flag.map(|flag| flag.1).or(own.map(|own| own.amount)).or(usual.limit(scope, measure))?;
            Some(Limit { scope, measure, amount })
        };
        let applies = |scope: &BudgetScope| match scope {
            BudgetScope::Run => wallet.payer.run.is_some(),
            BudgetScope::Thread => wallet.payer.thread.is_some(),
            BudgetScope::Day => true,
        };
        let scopes = BudgetScope::ALL.into_iter().filter(applies);
        Ok(scopes.flat_map(|scope| Measure::ALL.map(|measure| limit(scope, measure))).flatten().collect())
    }

    /// The budget of money or tokens that has been exceeded, if any.
    pub(crate) fn overspent(&self, wallet: &Wallet) -> Result<Option<BudgetStop>> {
        Ok(self.standings(wallet, &[Measure::Money, Measure::Tokens])?.into_iter().find(|stop| stop.used > stop.limit))
    }

    /// The budget of turns that allows no further step, if any.
    pub(crate) fn out_of_turns(&self, wallet: &Wallet) -> Result<Option<BudgetStop>> {
        Ok(self.standings(wallet, &[Measure::Turns])?.into_iter().find(|stop| stop.used >= stop.limit))
    }

    fn standings(&self, wallet: &Wallet, measures: &[Measure]) -> Result<Vec<BudgetStop>> {
        let (limits, balance) = (self.limits(wallet)?, self.store.balance(&wallet.payer)?);
        Ok(limits
            .iter()
            .filter(|limit| measures.contains(&limit.measure))
            .map(|limit| standing(limit, &balance))
            .collect())
    }

    /// The budget of time that will be reached first, if there is one.
    pub(crate) fn nearest_deadline(&self, wallet: &Wallet) -> Result<Option<BudgetStop>> {
        Ok(self
            .standings(wallet, &[Measure::Time])?
            .into_iter()
            .min_by_key(|stop| stop.limit.saturating_sub(stop.used)))
    }
}

/// A dollar budget cannot be kept without a price.
pub fn check_price(model: &Model, limits: &[Limit]) -> Result<()> {
    if model.cost_micros(&Default::default()).is_some() || limits.iter().all(|limit| limit.measure != Measure::Money) {
        return Ok(());
    }
    Err(Error::new(ErrorCode::NoPrice, format!("A dollar budget applies, and the price of {} is not known.", model.id))
        .hint("Enter its price under “models” in the settings, or use a budget of tokens instead."))
}

fn standing(&Limit { scope, measure, amount }: &Limit, balance: &Balance) -> BudgetStop {
    BudgetStop { scope, measure, limit: amount, used: balance.used(scope).of(measure), needed: 0 }
}

/// An amount as a person would write it.
pub fn spelled(measure: Measure, amount: u64) -> String {
    let decimal = |value: f64, least: usize, most: usize| {
        let text = format!("{value:.most$}");
        text[..text.trim_end_matches('0').len().max(text.len() - (most - least))].trim_end_matches('.').to_owned()
    };
    match measure {
        Measure::Money => format!("${}", decimal(amount as f64 / 1e6, 2, 4)),
        Measure::Tokens => format!("{amount} tokens"),
        Measure::Turns => format!("{amount} {}", if amount == 1 { "turn" } else { "turns" }),
        Measure::Time if amount < 60_000 => format!("{} s", decimal(amount as f64 / 1e3, 0, 1)),
        Measure::Time => format!("{} min", decimal(amount as f64 / 6e4, 0, 1)),
    }
}

impl From<BudgetStop> for Error {
    fn from(BudgetStop { scope, measure, limit, used, needed }: BudgetStop) -> Self {
        let whose = match scope {
            BudgetScope::Run => "The run's",
            BudgetScope::Thread => "The thread's",
            BudgetScope::Day => "Today's",
        };
        let [shown_limit, shown_used, needed] = [limit, used, needed].map(|amount| spelled(measure, amount));
        let message = match used < limit {
            true => format!(
                "{whose} budget is {shown_limit}, with {shown_used} used. The next request could take {needed}."
            ),
            false => format!("{whose} budget of {shown_limit} is used up ({shown_used})."),
        };
        Self::new(ErrorCode::OverBudget, message).hint("Raise it to go on.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_keep_their_cents_and_lose_other_zeros() {
        let amounts =
            [(Measure::Money, 10_000_000), (Measure::Money, 1_200), (Measure::Time, 600_000), (Measure::Time, 1500)];
        assert_eq!(amounts.map(|(measure, amount)| spelled(measure, amount)), ["$10.00", "$0.0012", "10 min", "1.5 s"]);
    }
}
