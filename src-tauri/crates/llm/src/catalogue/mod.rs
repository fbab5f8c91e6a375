//! Limits, abilities and prices of well-known models. A model that is not listed still works.

mod table;

use crate::Usage;

#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    pub id: &'static str,
    /// The largest prompt, in tokens.
    pub context_window: u32,
    pub max_output_tokens: u32,
    pub images: bool,
    pub(crate) reasoning: Reasoning,
    prices: Option<Prices>,
}

/// How a model is asked to reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reasoning {
    Never,
    /// With a number of tokens.
    Budget,
    /// It decides by itself how much.
    Adaptive,
    /// With a named level.
    Effort {
        lowest: &'static str,
    },
    /// It always does, at a level of its own.
    Fixed,
}

/// Micro-dollars per million tokens of input, cache reads, cache writes and output.
type Rates = [u64; 4];

#[derive(Debug, PartialEq, Eq)]
struct Prices {
    usual: Rates,
    /// A prompt over this many tokens puts the whole request on the `long` rates.
    long_above: u64,
    long: Rates,
}

impl Model {
    /// The list price of one request, in millionths of a dollar. A sum of requests could land on the wrong rates.
    pub fn cost_micros(&self, usage: &Usage) -> Option<u64> {
        let prices = self.prices.as_ref()?;
        let rates = if usage.prompt_tokens() > prices.long_above { prices.long } else { prices.usual };
        let tokens = [usage.input_tokens, usage.cache_read_tokens, usage.cache_write_tokens, usage.output_tokens];
        let total: u128 = tokens.into_iter().zip(rates).map(|(count, rate)| u128::from(count) * u128::from(rate)).sum();
        Some(u64::try_from(total.div_ceil(1_000_000)).unwrap_or(u64::MAX))
    }
}

/// Looks a model up by its id. A dated snapshot without a row of its own gets that of its alias.
pub fn find(provider: &str, model: &str) -> Option<&'static Model> {
    let models = match provider {
        "anthropic" => table::ANTHROPIC,
        "openai" => table::OPENAI,
        _ => return None,
    };
    let is_snapshot_of = |alias: &str| {
        let date = model.strip_prefix(alias).and_then(|rest| rest.strip_prefix("-20"));
        date.is_some_and(|date| date.len() >= 6 && date.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'))
    };
    models.iter().find(|row| row.id == model).or_else(|| models.iter().find(|row| is_snapshot_of(row.id)))
}

/// A few models that suit coding, the default first.
pub fn suggested(provider: &str) -> Vec<&'static str> {
    match provider {
        "anthropic" => vec!["claude-sonnet-5-5", "claude-opus-5-5", "claude-haiku-5-5"],
        "openai" => vec!["gpt-6.2-sol", "gpt-6.2-astra", "gpt-6.1-terra"],
        _ => Vec::new(),
    }
}

const fn model(
    id: &'static str,
    context_window: u32,
    max_output_tokens: u32,
    reasoning: Reasoning,
    images: bool,
    prices: Option<Prices>,
) -> Model {
    Model { id, context_window, max_output_tokens, images, reasoning, prices }
}

const fn flat(rates: Rates) -> Option<Prices> {
    tiered(rates, u64::MAX, rates)
}

const fn tiered(usual: Rates, long_above: u64, long: Rates) -> Option<Prices> {
    Some(Prices { usual, long_above, long })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_suggested_model_is_listed_with_a_price() {
        for provider in ["anthropic", "openai"] {
            for id in suggested(provider) {
                assert!(find(provider, id).is_some_and(|model| model.prices.is_some()), "{id}");
            }
        }
    }

    #[test]
    fn a_dated_snapshot_finds_its_alias_but_a_newer_version_does_not() {
        assert_eq!(find("anthropic", "claude-haiku-4-5-20251001").unwrap().id, "claude-haiku-4-5");
        assert_eq!(find("openai", "gpt-5-2025-08-07").unwrap().id, "gpt-5");
        assert_eq!(find("anthropic", "claude-sonnet-5-99"), None);
    }

    #[test]
    fn each_kind_of_token_has_its_rate_and_a_long_prompt_costs_more() {
        let prices = tiered([3_000_000, 300_000, 3_750_000, 15_000_000], 1000, [6_000_000, 0, 0, 0]);
        let model = model("m", 0, 0, Reasoning::Never, false, prices);
        let usage = Usage { input_tokens: 100, cache_read_tokens: 200, cache_write_tokens: 400, output_tokens: 10 };
        assert_eq!(model.cost_micros(&usage), Some(300 + 60 + 1500 + 150));
        assert_eq!(model.cost_micros(&Usage { input_tokens: 1000, ..usage }), Some(6000));
    }
}
