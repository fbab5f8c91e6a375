//! The words that the generated table is written in.

use crate::effort::Reasoning;
use crate::{Facts, Prices, Rates};

pub(super) const IMAGES: u8 = 1;
pub(super) const PATCHES: u8 = 2;

pub(super) type Row = (&'static str, Facts);

pub(super) const fn model(
    id: &'static str,
    context_window: u32,
    max_output_tokens: u32,
    reasoning: Reasoning,
    abilities: u8,
    prices: Option<Prices>,
) -> Row {
    let facts = Facts {
        context_window: Some(context_window),
        max_output_tokens: Some(max_output_tokens),
        usual_output_tokens: None,
        images: Some(abilities & IMAGES != 0),
        prices,
        patches: abilities & PATCHES != 0,
        reasoning,
        is_by_openai: false,
    };
    (id, facts)
}

pub(super) const fn budget(least: u32, most: u32, can_stop: bool) -> Reasoning {
    Reasoning::Budget { least, most, can_stop }
}

pub(super) const fn flat(rates: Rates) -> Option<Prices> {
    Some(Prices::flat(rates))
}

pub(super) const fn tiered(usual: Rates, long_above: u64, long: Rates) -> Option<Prices> {
    Some(Prices { usual, long_above, long })
}
