//! `treadle usage`.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use treadle_api::{Budget, BudgetScope, Commands, Measure, OfSpending, OfUsage, Shown, ThreadId};
use treadle_engine::{Engine, Error, spelled};

use crate::{spelled_out, terminal};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Grouping {
    Day,
    Project,
    Model,
}

pub async fn report(engine: &Engine, by: Grouping, days: u32, is_json: bool) -> Result<(), Error> {
    let (mut sums, rows) =
        (BTreeMap::<_, [u64; 5]>::new(), engine.usage_report(OfUsage { days }).await.map_err(spelled_out)?.rows);
    for row in &rows {
        let key = match by {
            Grouping::Day => (row.day.spelled_out(), None),
            Grouping::Project => {
                (row.project_name.as_ref().map_or("(none)".into(), Shown::spelled_out), row.project.clone())
            }
            Grouping::Model => (row.model.spelled_out(), None),
        };
        let amounts = [row.cost_micros, row.tokens, row.prompt_tokens, row.cached_tokens, row.spared_tokens];
        sums.entry(key).or_default().iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
    }
    let entry = |((name, _), [cost, tokens, prompt, cached, spared]): ((String, _), [u64; 5])| {
        let (usd, hits) = (spelled(Measure::Money, cost), cached * 100 / prompt.max(1));
        let object = json!({"name": name, "usd": cost as f64 / 1e6, "tokens": tokens, "prompt_tokens": prompt, "cached_tokens": cached, "spared_tokens": spared});
        (
            object,
            format!(
                "{name}  {usd}, {tokens} tokens, {hits}% of the prompts from the cache, about {spared} kept out of context"
            ),
        )
    };
    if rows.iter().any(|row| row.has_unpriced) {
        terminal::tell("Some calls had no known price, and are missing from the dollars.");
    }
    terminal::print_list(sums.into_iter().map(entry).collect(), is_json, "Nothing has been used in that time.")
}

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
