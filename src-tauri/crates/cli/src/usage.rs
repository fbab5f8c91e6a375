//! `treadle usage`.

use serde_json::{Value, json};
use treadle_api::{Budget, BudgetScope, Commands, Measure, OfSpending, ThreadId};
use treadle_engine::{Engine, Error, spelled};

use crate::{spelled_out, terminal};

pub async fn run(engine: &Engine, thread: Option<ThreadId>, is_json: bool) -> Result<(), Error> {
    let scopes = [(BudgetScope::Day, "day"), (BudgetScope::Thread, "thread"), (BudgetScope::Run, "run")];
    let scopes = &scopes[..if thread.is_some() { 3 } else { 1 }];
    let spending = engine.spending(OfSpending { thread }).await.map_err(spelled_out)?;
    let of = |scope| spending.budgets.iter().filter(move |budget| budget.scope == scope);
    if is_json {
        let scopes = scopes.iter().map(|&(scope, name)| (name, of(scope).map(entry).collect::<Value>()));
        return terminal::print(&scopes.collect::<Value>().to_string());
    }
    for &(scope, name) in scopes {
        terminal::print(&format!("{name:7} {}", of(scope).map(phrase).collect::<Vec<_>>().join(", ")))?;
    }
    if spending.has_unpriced {
        terminal::tell("Some of today's calls had no known price, and are missing from the dollars.");
    }
    Ok(())
}

fn phrase(budget: &Budget) -> String {
    let limit = budget.limit.map(|limit| format!(" of {}", spelled(budget.measure, limit)));
    spelled(budget.measure, budget.used) + &limit.unwrap_or_default()
}

/// In the units of the settings.
fn entry(budget: &Budget) -> (&'static str, Value) {
    let (name, convert): (_, fn(u64) -> Value) = match budget.measure {
        Measure::Money => ("usd", |micros| json!(micros as f64 / 1e6)),
        Measure::Tokens => ("tokens", Value::from),
        Measure::Turns => ("turns", Value::from),
        Measure::Time => ("minutes", |millis| json!(millis as f64 / 6e4)),
    };
    (name, json!({"used": convert(budget.used), "limit": budget.limit.map(convert)}))
}
