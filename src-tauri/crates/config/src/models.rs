//! The `models` setting: what the user knows better than the catalogue. Prices are written in dollars.

use std::borrow::Borrow;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{ModelFacts, Prices};

use crate::{ProviderName, Settings, SettingsError};

const MODEL_NAME_BYTES: usize = 200;
/// The least is the lowest limit on output that every protocol takes.
const TOKENS: RangeInclusive<u64> = 16..=1_000_000_000;
const MAX_DOLLARS: f64 = 1e6;

/// As `provider/model`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct ModelName(String);

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ModelSettings {
    context_window: Option<Tokens>,
    max_output_tokens: Option<Tokens>,
    images: Option<bool>,
    prices: Option<WrittenPrices>,
}

/// Cached tokens with no price of their own cost what input does.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct WrittenPrices {
    input: Micros,
    output: Micros,
    cache_read: Option<Micros>,
    cache_write: Option<Micros>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
struct Tokens(u32);

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
struct Micros(u64);

impl ModelName {
    /// The provider, and the name that it knows the model by, which may hold slashes of its own.
    pub fn split(model: &str) -> Option<(&str, &str)> {
        let is_plain = model.len() <= MODEL_NAME_BYTES && !model.contains(char::is_control);
        let (provider, name) = model.split_once('/').filter(|(_, name)| is_plain && !name.trim().is_empty())?;
        ProviderName::try_from(provider.to_owned()).is_ok().then_some((provider, name))
    }
}

impl TryFrom<String> for ModelName {
    type Error = String;

    fn try_from(model: String) -> Result<Self, String> {
        match Self::split(&model) {
            Some(_) if model.trim() == model => Ok(Self(model)),
            _ => Err(format!("A model is named as provider/model, not as {model:?}")),
        }
    }
}

impl Borrow<str> for ModelName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl ModelSettings {
    pub fn facts(&self) -> ModelFacts {
        ModelFacts {
            context_window: self.context_window.map(|tokens| tokens.0),
            max_output_tokens: self.max_output_tokens.map(|tokens| tokens.0),
            images: self.images,
            prices: self.prices.map(|prices| Prices {
                input_micros: prices.input.0,
                output_micros: prices.output.0,
                cache_read_micros: prices.cache_read.unwrap_or(prices.input).0,
                cache_write_micros: prices.cache_write.unwrap_or(prices.input).0,
            }),
        }
    }

    /// Says what is wrong with facts that the settings could not hold.
    pub fn check(facts: &ModelFacts) -> Result<(), String> {
        Self::deserialize(Value::from_iter(written(facts))).map(drop).map_err(|error| error.to_string())
    }

    /// With no facts, the model's entry goes.
    pub fn save(file: &Path, model: &str, facts: &ModelFacts) -> Result<(), SettingsError> {
        match *facts == ModelFacts::default() {
            true => Settings::save(file, &["models"], model, Value::Null),
            false => Settings::save_all(file, &["models", model], written(facts)),
        }
    }
}

fn written(facts: &ModelFacts) -> [(&'static str, Value); 4] {
    let dollars = |micros: u64| micros as f64 / 1e6;
    let prices = facts.prices.as_ref().map(|prices| {
        json!({
            "input": dollars(prices.input_micros),
            "output": dollars(prices.output_micros),
            "cacheRead": dollars(prices.cache_read_micros),
            "cacheWrite": dollars(prices.cache_write_micros),
        })
    });
    [
        ("contextWindow", facts.context_window.into()),
        ("maxOutputTokens", facts.max_output_tokens.into()),
        ("images", facts.images.into()),
        ("prices", prices.into()),
    ]
}

/// `1e6` and `30.0` are whole too.
pub(crate) fn whole_number(value: &Value, range: RangeInclusive<u64>) -> Option<u32> {
    let number = value.as_f64().filter(|number| number.fract() == 0.0)? as u64;
    range.contains(&number).then(|| u32::try_from(number).ok())?
}

impl TryFrom<Value> for Tokens {
    type Error = &'static str;

    fn try_from(count: Value) -> Result<Self, Self::Error> {
        whole_number(&count, TOKENS).map(Self).ok_or("A count of tokens must be a whole number from 16 to 1000000000")
    }
}

impl TryFrom<Value> for Micros {
    type Error = &'static str;

    fn try_from(dollars: Value) -> Result<Self, Self::Error> {
        let dollars = dollars.as_f64().filter(|dollars| (0.0..=MAX_DOLLARS).contains(dollars));
        dollars
            .map(|dollars| Self((dollars * 1e6).round() as u64))
            .ok_or("A price must be a number of dollars for a million tokens, such as 0.25")
    }
}
