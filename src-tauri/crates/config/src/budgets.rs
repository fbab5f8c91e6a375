//! The `budgets` setting. It is written in dollars and minutes, and used in whole micro-dollars and milliseconds.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use treadle_api::{BudgetScope, Measure};

use crate::{Settings, SettingsError};

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budgets {
    run: Limits,
    thread: Limits,
    day: Limits,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Limits {
    usd: Option<Amount>,
    tokens: Option<Amount>,
    turns: Option<Amount>,
    minutes: Option<Amount>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
struct Amount(f64);

impl TryFrom<f64> for Amount {
    type Error = &'static str;

    fn try_from(amount: f64) -> Result<Self, Self::Error> {
        if amount >= 0.0 { Ok(Self(amount)) } else { Err("A budget cannot be negative") }
    }
}

/// A measure's key, and how many of its units make one of the file's.
fn spelling(measure: Measure) -> (&'static str, u64) {
    match measure {
        Measure::Money => ("usd", 1_000_000),
        Measure::Tokens => ("tokens", 1),
        Measure::Turns => ("turns", 1),
        Measure::Time => ("minutes", 60_000),
    }
}

impl Budgets {
    /// Settles each limit that both have with `choose`.
    pub(crate) fn merge(&mut self, other: &Self, choose: fn(f64, f64) -> f64) {
        for (ours, theirs) in
            [(&mut self.run, &other.run), (&mut self.thread, &other.thread), (&mut self.day, &other.day)]
        {
            let ours = [&mut ours.usd, &mut ours.tokens, &mut ours.turns, &mut ours.minutes];
            for (ours, theirs) in ours.into_iter().zip([theirs.usd, theirs.tokens, theirs.turns, theirs.minutes]) {
                *ours = ours.zip(theirs).map(|(ours, theirs)| Amount(choose(ours.0, theirs.0))).or(*ours).or(theirs);
            }
        }
    }

    pub fn limit(&self, scope: BudgetScope, measure: Measure) -> Option<u64> {
        let limits = match scope {
            BudgetScope::Run => &self.run,
            BudgetScope::Thread => &self.thread,
            BudgetScope::Day => &self.day,
        };
        let amount = match measure {
            Measure::Money => limits.usd,
            Measure::Tokens => limits.tokens,
            Measure::Turns => limits.turns,
            Measure::Time => limits.minutes,
        };
        Some((amount?.0 * spelling(measure).1 as f64).round() as u64)
    }

    pub fn save(file: &Path, scope: BudgetScope, measure: Measure, limit: Option<u64>) -> Result<(), SettingsError> {
        let (key, unit) = spelling(measure);
        let value = match limit {
            None => Value::Null,
            Some(limit) if limit.is_multiple_of(unit) => (limit / unit).into(),
            Some(limit) => (limit as f64 / unit as f64).into(),
        };
        let scope = match scope {
            BudgetScope::Run => "run",
            BudgetScope::Thread => "thread",
            BudgetScope::Day => "day",
        };
        Settings::save(file, &["budgets", scope], key, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_limit_comes_back_to_the_unit() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        for measure in Measure::ALL {
            for limit in [Some(0), Some(1), Some(290_000), Some(4_350_001), Some(60_000_000), None] {
                Budgets::save(&file, BudgetScope::Day, measure, limit).unwrap();
                assert_eq!(Settings::load(&file).unwrap().budgets.limit(BudgetScope::Day, measure), limit);
            }
        }
    }

    #[test]
    fn a_budget_that_is_not_an_amount_is_an_error_and_never_no_limit() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.json");
        for entry in [r#""usd": -1"#, r#""usd": "5""#, r#""dollars": 5"#] {
            std::fs::write(&file, format!("{{\"budgets\": {{\"day\": {{\n{entry}\n}}}}}}")).unwrap();
            let error = Settings::load(&file).unwrap_err().to_string();
            assert!(error.contains("settings.json:"), "{error}");
        }
    }
}
