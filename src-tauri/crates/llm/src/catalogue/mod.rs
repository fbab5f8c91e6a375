//! Limits, abilities and prices of well-known models. A model that is not listed still works.

mod row;
mod table;

use crate::effort::{Level, Reasoning};
use crate::{Facts, Protocol};

/// Room for long reasoning and a large file, while a runaway reply stays affordable.
const USUAL_OUTPUT_TOKENS: u32 = 64_000;

/// Looks a model up among a provider's own.
pub fn find(provider: &str, model: &str) -> Option<Facts> {
    let (rows, shares_window) = match provider {
        "anthropic" => (table::ANTHROPIC, false),
        "openai" => (table::OPENAI, false),
        "google" => (table::GOOGLE, false),
        "openrouter" => return routed(model),
        "deepseek" => (table::DEEPSEEK, true),
        "groq" => (table::GROQ, true),
        "xai" => (table::XAI, true),
        "mistral" => (table::MISTRAL, true),
        _ => return None,
    };
    Some(Facts { is_by_openai: provider == "openai", ..among(rows, model, shares_window)? })
}

/// For a server that the catalogue does not know: a vendor's model behind a gateway is itself, but for its price.
pub fn behind_gateway(protocol: Protocol, model: &str) -> Option<Facts> {
    let vendor = match protocol {
        Protocol::Anthropic => "anthropic",
        Protocol::Responses | Protocol::Chat => "openai",
        Protocol::Gemini => "google",
        Protocol::Ollama => return None,
    };
    Some(Facts { prices: None, ..find(vendor, model)? })
}

/// A few models that suit coding, the default first.
pub fn suggested(provider: &str) -> &'static [&'static str] {
    match provider {
        "anthropic" => &["claude-sonnet-5-5", "claude-opus-5-5", "claude-haiku-5-5"],
        "openai" => &["gpt-6.2-sol", "gpt-6.2-astra", "gpt-6.1-terra"],
        "google" => &["gemini-4-hydrogen", "gemini-4-neon", "gemini-3.8-flash"],
        "openrouter" => &["openai/gpt-6.2-sol", "anthropic/claude-fable-5.2", "google/gemini-4-hydrogen"],
        "deepseek" => &["deepseek-v4-pro", "deepseek-flash"],
        "groq" => &["openai/gpt-oss-120b", "qwen/qwen3.8-27b"],
        "xai" => &["grok-4.7", "grok-4.6"],
        "mistral" => &["mistral-large-latest", "mistral-medium-latest"],
        _ => &[],
    }
}

/// A dated snapshot without a row of its own gets that of its alias.
///
/// Where the limit on output counts against the window, it must leave room for a prompt of four fifths of that.
fn among(rows: &[row::Row], model: &str, shares_window: bool) -> Option<Facts> {
    let is_snapshot_of = |alias: &str| {
        let date = model.strip_prefix(alias).and_then(|rest| rest.strip_prefix("-20"));
        date.is_some_and(|date| date.len() >= 6 && date.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'))
    };
    let (_, facts) =
        rows.iter().find(|row| row.0 == model).or_else(|| rows.iter().find(|row| is_snapshot_of(row.0)))?;
    let room = facts.context_window.filter(|_| shares_window).map(|window| window / 5);
    let limits = [facts.max_output_tokens, room, Some(USUAL_OUTPUT_TOKENS)];
    Some(Facts { usual_output_tokens: limits.into_iter().flatten().min(), ..*facts })
}

/// OpenRouter charges the three vendors' own prices, and turns a level into whatever the model takes.
fn routed(model: &str) -> Option<Facts> {
    let facts = among(table::OPENROUTER, model, true).or_else(|| match model.split_once('/')? {
        ("anthropic", name) => among(table::ANTHROPIC, &name.replace('.', "-"), true),
        ("openai", name) => among(table::OPENAI, name, true),
        ("google", name) => among(table::GOOGLE, name, true),
        _ => None,
    })?;
    let levels = Reasoning::Perhaps(&[Level::Low, Level::Medium, Level::High, Level::XHigh]);
    Some(Facts { reasoning: if facts.takes_effort() { levels } else { facts.reasoning }, ..facts })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_suggested_model_is_listed_with_a_price() {
        for provider in ["anthropic", "openai", "google", "openrouter", "deepseek", "groq", "xai", "mistral"] {
            assert!(!suggested(provider).is_empty());
            for id in suggested(provider) {
                assert!(find(provider, id).is_some_and(|facts| facts.prices.is_some()), "{id}");
            }
        }
    }

    #[test]
    fn a_dated_snapshot_finds_its_alias_but_a_newer_version_does_not() {
        assert_eq!(
            find("anthropic", "claude-haiku-4-5-20251001").unwrap(),
            find("anthropic", "claude-haiku-4-5").unwrap()
        );
        assert_eq!(find("openai", "gpt-5-2025-08-07").unwrap(), find("openai", "gpt-5").unwrap());
        assert_eq!(find("anthropic", "claude-sonnet-5-99"), None);
    }

    #[test]
    fn a_vendors_model_keeps_its_price_at_openrouter_but_not_behind_any_gateway() {
        let own = find("anthropic", "claude-haiku-4-5").unwrap();
        assert_eq!(find("openrouter", "anthropic/claude-haiku-4.5").unwrap().prices, own.prices);
        assert_eq!(behind_gateway(Protocol::Anthropic, "claude-haiku-4-5"), Some(Facts { prices: None, ..own }));
    }

    #[test]
    fn only_models_that_were_trained_on_patches_prefer_them() {
        let models = [("openai", "gpt-5"), ("openrouter", "openai/gpt-5"), ("openai", "gpt-4o"), ("xai", "grok-4.7")];
        assert_eq!(models.map(|(provider, id)| find(provider, id).unwrap().patches), [true, true, false, false]);
    }
}
