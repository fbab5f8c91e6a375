//! Connecting a model.

use serde_json::Value;
use treadle_api::*;
use treadle_config::Settings;

use crate::extensions::agent_in;
use crate::{Engine, Error, Result};

const MAX_FALLBACKS: usize = 16;

pub async fn setup(engine: &Engine, (): ()) -> Result<Setup> {
    let projection = engine.projection(None);
    Ok(Setup {
        default_model: engine.default_model()?.map(|model| projection.text(&model)),
        model_from_environment: engine.environment.text("TREADLE_MODEL").is_some(),
        fallback_models: engine.settings()?.fallback_models.iter().map(|model| projection.text(model)).collect(),
        version: Shown::literal(env!("CARGO_PKG_VERSION")),
    })
}

pub async fn list_providers(engine: &Engine, (): ()) -> Result<Providers> {
    engine.discover_providers().await
}

pub async fn paste_key(engine: &Engine, input: OfProvider) -> Result<()> {
    let provider = input.provider.as_str();
    engine.check_keychain_for(provider).await?;
    let text = engine.natively(|native| native.clipboard_text()).await?;
    let text =
        text.ok_or_else(|| Error::invalid("The clipboard holds no text.").hint("Copy the key, then try again."))?;
    engine.save_key(provider, &text).await
}

pub async fn forget_key(engine: &Engine, input: OfProvider) -> Result<()> {
    engine.delete_key(input.provider.as_str()).await
}

pub async fn save_provider(engine: &Engine, input: SaveProvider) -> Result<()> {
    engine.change_provider(input)
}

pub async fn remove_provider(engine: &Engine, input: OfProvider) -> Result<()> {
    engine.delete_provider(input.provider.as_str()).await
}

pub async fn test_model(engine: &Engine, input: OfModel) -> Result<ConnectionTest> {
    let (model, began) = (named(engine, &input.model)?, std::time::Instant::now());
    let took = match agent_in(&model) {
        Some(agent) => engine.try_agent(agent).await.map(|()| began.elapsed())?,
        None => engine.test(&model).await.map_err(|failed| failed.error)?,
    };
    Ok(ConnectionTest { duration_ms: took.as_millis() as u64 })
}

pub async fn set_default_model(engine: &Engine, input: OfModel) -> Result<()> {
    Ok(Settings::save(&engine.folders.settings_file, &[], "model", named(engine, &input.model)?)?)
}

pub async fn model_info(engine: &Engine, input: OfModel) -> Result<ModelInfo> {
    engine.describe_model(&named(engine, &input.model)?)
}

pub async fn save_model_facts(engine: &Engine, input: SaveModelFacts) -> Result<()> {
    engine.override_facts(&named(engine, &input.model)?, input.facts.unwrap_or_default())
}

/// A repeated model is kept in its first place only, since the chain leads on from a model's last.
pub async fn set_fallbacks(engine: &Engine, input: SetFallbacks) -> Result<()> {
    if input.models.len() > MAX_FALLBACKS {
        return Err(Error::invalid(format!("There can be at most {MAX_FALLBACKS} fallback models.")));
    }
    let mut models = Vec::new();
    for model in &input.models {
        let model = named(engine, model)?;
        if agent_in(&model).is_some() {
            return Err(Error::invalid("Another agent cannot be a fallback."));
        }
        if !models.contains(&model) {
            models.push(model);
        }
    }
    let value = if models.is_empty() { Value::Null } else { models.into() };
    Ok(Settings::save(&engine.folders.settings_file, &[], "fallbackModels", value)?)
}

pub async fn pull_model(engine: &Engine, input: OfModel) -> Result<Updates<PullProgress>> {
    engine.pull(&named(engine, &input.model)?).await
}

fn named(engine: &Engine, shown: &str) -> Result<String> {
    let model = engine.projection(None).restore(shown.trim());
    engine.check_model_name(&model).map(|()| model)
}
