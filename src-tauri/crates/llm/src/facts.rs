//! What is known of one model, whether from the catalogue, its server or the user.

use crate::Usage;
use crate::effort::Reasoning;

/// `None` is unknown. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The largest prompt, in tokens.
    pub context_window: Option<u32>,
    pub max_output_tokens: Option<u32>,
    /// The limit of a request that sets none.
    pub usual_output_tokens: Option<u32>,
    pub images: Option<bool>,
    pub prices: Option<Prices>,
    /// It was trained to edit with `apply_patch`.
    pub patches: bool,
    pub(crate) reasoning: Reasoning,
    pub(crate) is_by_openai: bool,
}

/// Micro-dollars per million tokens of input, cache reads, cache writes and output.
pub type Rates = [u64; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prices {
    pub usual: Rates,
    /// A prompt over this many tokens puts the whole request on the `long` rates.
    pub(crate) long_above: u64,
    pub(crate) long: Rates,
}

impl Facts {
    /// Whether it has levels of effort, or might.
    pub fn takes_effort(&self) -> bool {
        match self.reasoning {
            Reasoning::Never | Reasoning::Fixed => false,
            Reasoning::Levels(levels) => levels.len() > 1,
            Reasoning::Budget { .. } | Reasoning::Perhaps(_) => true,
        }
    }
}

impl Prices {
    pub const fn flat(rates: Rates) -> Self {
        Self { usual: rates, long_above: u64::MAX, long: rates }
    }

    /// The price of one request, in millionths of a dollar. A sum of requests could land on the wrong rates.
    pub fn cost_micros(&self, usage: &Usage) -> u64 {
        let rates = if usage.prompt_tokens() > self.long_above { self.long } else { self.usual };
        let tokens = [usage.input_tokens, usage.cache_read_tokens, usage.cache_write_tokens, usage.output_tokens];
        let costs = tokens.into_iter().zip(rates).map(|(count, rate)| u128::from(count) * u128::from(rate));
        u64::try_from(costs.fold(0, u128::saturating_add).div_ceil(1_000_000)).unwrap_or(u64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_token_has_its_rate_and_a_long_prompt_costs_more() {
        let usual = [3_000_000, 300_000, 3_750_000, 15_000_000];
        let prices = Prices { usual, long_above: 1000, long: [6_000_000, 0, 0, 0] };
        let usage = Usage { input_tokens: 100, cache_read_tokens: 200, cache_write_tokens: 400, output_tokens: 10 };
        assert_eq!(prices.cost_micros(&usage), 300 + 60 + 1500 + 150);
        assert_eq!(prices.cost_micros(&Usage { input_tokens: 1000, ..usage }), 6000);
    }
}
