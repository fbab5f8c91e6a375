//! Connecting a model.

use std::time::{Duration, Instant};

use treadle_api::*;
use treadle_config::Settings;

use crate::models::{self, parse_address};
use crate::{Engine, Error, Result};

/// A local server may have to load the model first.
const TEST_TIME: Duration = Duration::from_secs(120);

pub async fn setup(engine: &Engine, (): ()) -> Result<Setup> {
    Ok(Setup {
        default_model: engine.default_model()?.map(|model| engine.projection(None).text(&model)),
        model_from_environment: engine.environment.text("TREADLE_MODEL").is_some(),
        fallback_models: Vec::new(),
        version: Shown::literal(env!("CARGO_PKG_VERSION")),
    })
}

pub async fn list_providers(engine: &Engine, (): ()) -> Result<Providers> {
    engine.discover_providers().await
}

pub async fn paste_key(engine: &Engine, input: OfProvider) -> Result<()> {
    let provider = models::Provider::named(input.provider.as_str())?.name;
    engine.check_keychain_for(provider).await?;
    let text = engine.natively(|native| native.clipboard_text()).await?;
    let text =
        text.ok_or_else(|| Error::invalid("The clipboard holds no text.").hint("Copy the key, then try again."))?;
    engine.save_key(provider, &text).await
}

pub async fn forget_key(engine: &Engine, input: OfProvider) -> Result<()> {
    engine.delete_key(models::Provider::named(input.provider.as_str())?.name).await
}

pub async fn save_provider(engine: &Engine, input: SaveProvider) -> Result<()> {
    let url = parse_address(&input.url)?;
    if engine.masker.mask(url.as_str()) != url.as_str() {
        return Err(Error::invalid("The address holds a key, and a key is never written to a file."));
    }
    if engine.environment.text("TREADLE_COMPATIBLE_BASE_URL").is_some() {
        return Err(Error::invalid("The address comes from TREADLE_COMPATIBLE_BASE_URL.")
            .hint("Unset it and start Treadle again."));
    }
    Ok(Settings::save(&engine.folders.settings_file, &["providers", "compatible"], "baseUrl", url.as_str())?)
}

pub async fn test_model(engine: &Engine, input: OfModel) -> Result<ConnectionTest> {
    let model = engine.model(&engine.projection(None).restore(&input.model)).await?;
    let began = Instant::now();
    let messages = &[treadle_llm::Message::User { text: "Say OK.".into(), images: Vec::new() }];
    let prompt = models::Prompt { messages, max_output_tokens: Some(16), ..Default::default() };
    let reply =
        tokio::time::timeout(TEST_TIME, engine.consult_once(&model, prompt, crate::money::Purpose::Test, None)).await;
    reply.map_err(|_| Error::new(ErrorCode::Unreachable, "The model did not answer within two minutes."))??;
    Ok(ConnectionTest { duration_ms: began.elapsed().as_millis() as u64 })
}

pub async fn set_default_model(engine: &Engine, input: OfModel) -> Result<()> {
    let model = engine.projection(None).restore(&input.model);
    models::split(&model)?;
    Ok(Settings::save(&engine.folders.settings_file, &[], "model", engine.masker.mask(&model))?)
}

pub async fn remove_provider(_: &Engine, _: OfProvider) -> Result<()> {
    Err(Error::invalid("That is not available."))
}

pub async fn model_info(_: &Engine, _: OfModel) -> Result<ModelInfo> {
    Err(Error::invalid("That is not available."))
}

pub async fn save_model_facts(_: &Engine, _: SaveModelFacts) -> Result<()> {
    Err(Error::invalid("That is not available."))
}

pub async fn set_fallbacks(_: &Engine, _: SetFallbacks) -> Result<()> {
    Err(Error::invalid("That is not available."))
}

pub async fn pull_model(_: &Engine, _: OfModel) -> Result<Updates<PullProgress>> {
    Err(Error::invalid("That is not available."))
}
