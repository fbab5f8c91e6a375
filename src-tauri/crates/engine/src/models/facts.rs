//! What is known of a model: the catalogue's facts, under the user's.

use treadle_api::{ModelFacts, ModelInfo, ProviderKind};
use treadle_config::{ModelSettings, Settings};
use treadle_llm::{Facts, Prices, catalogue};

use super::{Provider, split};
use crate::{Engine, Error, Result};

impl Engine {
    pub(crate) fn describe_model(&self, id: &str) -> Result<ModelInfo> {
        if crate::extensions::agent_in(id).is_some() {
            return Ok(ModelInfo { facts: ModelFacts::default(), takes_effort: false, overridden: false });
        }
        let ((provider, name), settings) = (split(id)?, self.settings()?);
        let facts = of(&Provider::named(provider, &settings)?, name, &settings);
        let overridden = settings.models.get(id).is_some_and(|own| own.facts() != ModelFacts::default());
        Ok(ModelInfo { facts: view(&facts), takes_effort: facts.takes_effort(), overridden })
    }

    /// Saves only what differs from the catalogue, so that the rest follows its updates and keeps its finer points.
    pub(crate) fn override_facts(&self, id: &str, facts: ModelFacts) -> Result<()> {
        let (provider, name) = split(id)?;
        let listed = view(&listed(&Provider::named(provider, &self.settings()?)?, name));
        let own = ModelFacts {
            context_window: differing(facts.context_window, listed.context_window),
            max_output_tokens: differing(facts.max_output_tokens, listed.max_output_tokens),
            images: differing(facts.images, listed.images),
            prices: differing(facts.prices, listed.prices),
        };
        ModelSettings::check(&own).map_err(|problem| Error::invalid(format!("{problem}.")))?;
        Ok(ModelSettings::save(&self.folders.settings_file, id, &own)?)
    }
}

pub(super) fn of(provider: &Provider, name: &str, settings: &Settings) -> Facts {
    let mut facts = listed(provider, name);
    let Some(own) = settings.models.get(format!("{}/{name}", provider.id).as_str()).map(ModelSettings::facts) else {
        return facts;
    };
    facts.context_window = own.context_window.or(facts.context_window);
    facts.max_output_tokens = own.max_output_tokens.or(facts.max_output_tokens);
    facts.usual_output_tokens = own.max_output_tokens.or(facts.usual_output_tokens);
    facts.images = own.images.or(facts.images);
    if let Some(prices) = own.prices {
        let rates = [prices.input_micros, prices.cache_read_micros, prices.cache_write_micros, prices.output_micros];
        facts.prices = Some(Prices::flat(rates));
    }
    facts
}

fn listed(provider: &Provider, name: &str) -> Facts {
    let mut unknown = Facts::default();
    match provider.preset.kind {
        ProviderKind::Vendor | ProviderKind::Preset => {
            // One that is newer than the catalogue is trained as its elders were.
            let default = catalogue::suggested(&provider.id).first().and_then(|id| catalogue::find(&provider.id, id));
            unknown.patches = provider.preset.kind == ProviderKind::Vendor && default.is_some_and(|it| it.patches);
            catalogue::find(&provider.id, name).unwrap_or(unknown)
        }
        ProviderKind::Local => {
            unknown.prices = Some(Prices::flat([0; 4]));
            unknown
        }
        ProviderKind::Server | ProviderKind::Custom | ProviderKind::Agent => {
            catalogue::behind_gateway(provider.wire(), name).unwrap_or(unknown)
        }
    }
}

fn view(facts: &Facts) -> ModelFacts {
    let prices = facts.prices.map(|prices| {
        let [input_micros, cache_read_micros, cache_write_micros, output_micros] = prices.usual;
        treadle_api::Prices { input_micros, output_micros, cache_read_micros, cache_write_micros }
    });
    let Facts { context_window, max_output_tokens, images, .. } = *facts;
    ModelFacts { context_window, max_output_tokens, images, prices }
}

fn differing<T: PartialEq>(given: Option<T>, listed: Option<T>) -> Option<T> {
    if given == listed { None } else { given }
}
