//! The doctor's look at providers.

use treadle_api::{KeySource, ProbeArea, Provider, ProviderKind};

use super::{Finding, Named, failed, failed_with};
use crate::Engine;

const FIX: &str = "Set it up in Settings under Providers, or with treadle auth login.";

/// None for one that the user has done nothing about.
fn probe_provider(provider: Provider) -> Option<Named> {
    let finding = match (&provider.problem, provider.kind) {
        (Some(error), _) => failed_with(error, FIX),
        (_, kind) if !provider.ready || kind == ProviderKind::Agent => return None,
        (_, ProviderKind::Local) => Finding::Passed("It answers.".into()),
        _ if provider.key == KeySource::None => Finding::NotProbed("It has an address. No model was called.".into()),
        _ => Finding::NotProbed("It has a key, which was not tried.".into()),
    };
    Some((ProbeArea::Provider, provider.name.spelled_out(), finding))
}

impl Engine {
    pub(super) async fn probe_models(&self, is_thorough: bool) -> Vec<Named> {
        let usual = match self.default_model().map(|model| model.or_else(|| self.model_for_environment_key())) {
            Ok(Some(model)) => self.probe_model(&model, is_thorough).await,
            Ok(None) => failed("No model is set up.", "Choose one in Settings, or set TREADLE_MODEL."),
            Err(_) => Finding::NotProbed("The settings cannot be read.".into()),
        };
        let providers = self.discover_providers().await.map(|found| found.providers).unwrap_or_default();
        [(ProbeArea::Provider, "Default model".into(), usual)]
            .into_iter()
            .chain(providers.into_iter().filter_map(probe_provider))
            .collect()
    }

    async fn probe_model(&self, model: &str, is_thorough: bool) -> Finding {
        let tried = match is_thorough {
            true => {
                treadle_api::Commands::test_model(self, treadle_api::OfModel { model: model.into() }).await.map(drop)
            }
            false => self.driver(model).await.map(drop).map_err(|error| self.report(&error)),
        };
        match tried {
            Ok(()) if is_thorough => Finding::Passed(format!("{model} has answered a real call.")),
            Ok(()) => {
                Finding::NotProbed(format!("{model} is set up. A thorough check calls it, which costs a little."))
            }
            Err(error) => failed_with(&error, FIX),
        }
    }
}
