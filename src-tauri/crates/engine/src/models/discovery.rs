//! Finds what the user already has: keys, and model servers on this computer.

use std::time::Duration;

use futures_util::future::join_all;
use treadle_api::{KeySource, Projection, Providers, Shown};
use treadle_config::Settings;
use treadle_llm::{Endpoint, catalogue};

use super::{IDLE, PROVIDERS, Provider, explain, keys};
use crate::{Engine, Result, view};

const PROBE_TIME: Duration = Duration::from_secs(2);
const MAX_MODELS: usize = 500;

impl Engine {
    pub(crate) async fn discover_providers(&self) -> Result<Providers> {
        let (settings, projection) = (self.settings()?, self.projection(None));
        let providers =
            join_all(PROVIDERS.iter().map(|provider| self.discover(provider, &settings, &projection))).await;
        Ok(Providers { providers, keychain: keys::has_keychain().await })
    }

    /// The best model of the first vendor whose key is in the environment.
    pub(crate) fn model_for_environment_key(&self) -> Option<String> {
        let has_key =
            |provider: &&Provider| provider.key_variable.and_then(|name| self.environment.text(name)).is_some();
        let best =
            |provider: &Provider| Some(format!("{}/{}", provider.name, catalogue::suggested(provider.name).first()?));
        PROVIDERS.iter().filter(has_key).find_map(best)
    }

    async fn discover(
        &self,
        provider: &Provider,
        settings: &Settings,
        projection: &Projection,
    ) -> treadle_api::Provider {
        let mut found = treadle_api::Provider {
            id: provider.name.parse().unwrap_or_else(|_| treadle_api::ProviderId::random()),
            name: Shown::literal(provider.name),
            kind: treadle_api::ProviderKind::Vendor,
            options: None,
            pull_offer: None,
            ready: false,
            key: KeySource::None,
            key_variable: provider.key_variable.map(Shown::literal),
            address: None,
            models: catalogue::suggested(provider.name).into_iter().map(Shown::literal).collect(),
            problem: None,
        };
        let base_url = match provider.address(&self.environment, settings) {
            Ok(Some(url)) => url,
            Ok(None) => return found,
            Err(error) => return treadle_api::Provider { problem: Some(view::error(&error, projection)), ..found },
        };
        // A query can hold a token.
        found.address = Some(projection.text(base_url[..url::Position::AfterPath].trim_end_matches('/')));
        // Without a keychain there is no saved key, and the reply says so once for all providers.
        let key;
        (key, found.key) = self.find_key(provider, &base_url).await.unwrap_or((None, KeySource::None));
        if provider.key_prefix.is_some() {
            return treadle_api::Provider { ready: key.is_some(), ..found };
        }
        let is_named = !provider.is_usual_address(&base_url);
        let endpoint = Endpoint { protocol: provider.protocol, base_url, key, idle_timeout: IDLE };
        match treadle_llm::list_models(&endpoint, PROBE_TIME).await {
            Ok(models) => {
                (found.ready, found.models) =
                    (true, models.iter().take(MAX_MODELS).map(|name| projection.text(name)).collect())
            }
            // Nothing, or some other program, on a usual port is no problem.
            Err(_) if !is_named => {}
            Err(error) => {
                // A server need not list its models to serve them.
                let is_there =
                    !matches!(error.kind, treadle_llm::ErrorKind::Unreachable | treadle_llm::ErrorKind::Auth);
                found.ready = is_there && provider.name == "compatible";
                found.problem =
                    Some(view::error(&explain(error, provider, found.key), projection)).filter(|_| !found.ready);
            }
        }
        found
    }
}
