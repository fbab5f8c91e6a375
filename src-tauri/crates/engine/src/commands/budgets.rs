//! What has been spent, and the limits on it.

use treadle_api::*;
use treadle_config::Budgets;
use treadle_store::Payer;

use crate::{Engine, Error, Result};

/// A billion dollars. Below it, the settings hold every amount exactly.
const MAX_LIMIT: u64 = 1_000_000_000_000_000;

pub async fn spending(engine: &Engine, OfSpending { thread }: OfSpending) -> Result<Spending> {
    let last_run =
        thread.as_ref().map(|thread| engine.store.thread(thread)).transpose()?.and_then(|thread| thread.last_run);
    let (usual, own) = (engine.usual_budgets(thread.as_ref())?, engine.store.own_limits(thread.as_ref())?);
    let balance = engine.store.balance(&Payer { thread, run: last_run.map(|run| run.id) })?;
    let budget = |scope, measure| {
        let own = own.iter().find(|own| (own.scope, own.measure) == (scope, measure)).map(|own| own.amount);
        let usual_limit = usual.limit(scope, measure);
        Budget { scope, measure, used: balance.used(scope).of(measure), limit: own.or(usual_limit), usual_limit }
    };
    let budgets = BudgetScope::ALL.into_iter().flat_map(|scope| Measure::ALL.map(|measure| budget(scope, measure)));
    Ok(Spending { budgets: budgets.collect(), has_unpriced: balance.used(BudgetScope::Day).is_unpriced })
}

pub async fn set_budget(engine: &Engine, SetBudget { thread, scope, measure, limit }: SetBudget) -> Result<()> {
    if limit.is_some_and(|limit| limit > MAX_LIMIT) {
        return Err(Error::invalid("That budget is too large.").hint("Leave it empty for no limit."));
    }
    let store = &engine.store;
    let Some(thread) = thread else {
        Budgets::save(&engine.folders.settings_file, scope, measure, limit)?;
        // The newer wish wins over a raise for today.
        return Ok(store.set_own_limit(None, scope, measure, None)?);
    };
    store.thread(&thread)?;
    Ok(store.set_own_limit(Some(&thread).filter(|_| scope != BudgetScope::Day), scope, measure, limit)?)
}
