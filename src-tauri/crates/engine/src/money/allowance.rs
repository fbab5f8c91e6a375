//! How long a reply the budgets can pay for.

use std::ops::RangeInclusive;

use treadle_api::{BudgetStop, Measure};
use treadle_store::{Balance, Charge, Limit};

use super::standing;

/// A call waits for others to settle sooner than be held below this.
const AMPLE_OUTPUT: u32 = 8192;

pub enum Allowance {
    Output(u32),
    /// Calls in flight keep back what this one needs, and will probably not use it all.
    Wait(BudgetStop),
    Stop(BudgetStop),
}

/// `charge` is the most that the call can cost with so many tokens of output. It never falls as they grow.
pub fn allowance(
    limits: &[Limit],
    balance: &Balance,
    wanted: RangeInclusive<u32>,
    charge: impl Fn(u32) -> Charge,
) -> Allowance {
    let (least, ceiling) = wanted.into_inner();
    let exceeded = |output: u32, counts_held: bool| {
        let charge = charge(output);
        limits.iter().find_map(|limit| {
            let needed = match limit.measure {
                Measure::Money => charge.money.unwrap_or(0),
                Measure::Tokens => charge.tokens,
                // Neither limits a call that is no step, such as a side question.
                Measure::Turns | Measure::Time => charge.turns,
            };
            let stop = BudgetStop { needed, ..standing(limit, balance) };
            let held = if counts_held { balance.held(limit.scope).of(limit.measure) } else { 0 };
            (needed > 0 && stop.used.saturating_add(held).saturating_add(needed) > stop.limit).then_some(stop)
        })
    };
    let most = |counts_held| {
        let (mut fits, mut too_much) = (0, u64::from(ceiling) + 1);
        while too_much - fits > 1 {
            let middle = (fits + too_much) / 2;
            *(if exceeded(middle as u32, counts_held).is_none() { &mut fits } else { &mut too_much }) = middle;
        }
        fits as u32
    };
    if let Some(stop) = exceeded(least, false) {
        return Allowance::Stop(stop);
    }
    exceeded(most(false).min(AMPLE_OUTPUT).max(least), true)
        .map_or_else(|| Allowance::Output(most(true)), Allowance::Wait)
}
