//! Finds what the user already has: keys, and model servers. It asks no vendor or preset, and runs no key command.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::{Instant, timeout_at};
use treadle_api::{KeySource, Projection, ProviderKind, ProviderOptions, Providers, Shown};
use treadle_llm::{Endpoint, ErrorKind, Protocol, catalogue};

use super::connection::Connection;
use super::{PULL_OFFER, Provider, address, keys};
use crate::extensions::{AGENT_PROVIDER, active};
use crate::{Engine, Error, Result, view};

const PROBE_TIME: Duration = Duration::from_secs(2);
const MAX_MODELS: usize = 500;
/// Each takes a request of its own.
const MAX_INSPECTED: usize = 64;

/// A server's models, those that call tools first.
pub(super) struct Offered {
    pub models: Vec<String>,
    /// It is known that none calls tools.
    lacks_tools: bool,
}

impl Engine {
    pub(crate) async fn discover_providers(&self) -> Result<Providers> {
        let (settings, projection) = (self.settings()?, self.projection(None));
        self.learn_named_secrets(&settings);
        let found = join_all(Provider::all(&settings).into_iter().map(|it| self.discover(it, &projection))).await;
        let agents = self.agents_as_provider(&projection).await.transpose();
        Ok(Providers {
            providers: found.into_iter().chain(agents).collect::<Result<_>>()?,
            keychain: keys::has_keychain().await,
        })
    }

    async fn agents_as_provider(&self, projection: &Projection) -> Result<Option<treadle_api::Provider>> {
        let models: Vec<_> = active(self.agents().await?).iter().map(|agent| projection.text(&agent.name)).collect();
        Ok(AGENT_PROVIDER.parse().ok().filter(|_| !models.is_empty()).map(|id| treadle_api::Provider {
            id,
            name: Shown::literal("Other agents"),
            kind: ProviderKind::Agent,
            ready: true,
            key: KeySource::None,
            key_variable: None,
            address: None,
            models,
            problem: None,
            options: None,
            pull_offer: None,
        }))
    }

    async fn discover(&self, provider: Provider, projection: &Projection) -> Result<treadle_api::Provider> {
        let kind = provider.preset.kind;
        let mut found = treadle_api::Provider {
            id: provider.id.parse().map_err(|error| Error::invalid(format!("{error}.")))?,
            name: projection.text(if kind == ProviderKind::Custom { &provider.id } else { provider.preset.name }),
            kind,
            ready: false,
            key: KeySource::None,
            key_variable: provider.key_variable().map(|name| projection.text(name)),
            address: None,
            models: catalogue::suggested(&provider.id).iter().copied().map(Shown::literal).collect(),
            problem: None,
            options: matches!(kind, ProviderKind::Server | ProviderKind::Custom)
                .then(|| self.options(&provider, projection)),
            pull_offer: None,
        };
        if let Err(error) = self.probe(provider, &mut found, projection).await {
            found.problem = Some(view::error(&error, projection));
        }
        Ok(found)
    }

    fn options(&self, provider: &Provider, projection: &Projection) -> ProviderOptions {
        ProviderOptions {
            protocol: provider.protocol(),
            timeout_seconds: provider.timeout_seconds(),
            header_names: provider.saved.headers.names().map(|name| projection.text(name)).collect(),
            key_command: provider.key_command().map(|command| projection.text(command)),
            allows_http: matches!(provider.address(&self.environment), Ok(Some(url)) if provider.allows_http(&url)),
        }
    }

    async fn probe(&self, provider: Provider, found: &mut treadle_api::Provider, shown: &Projection) -> Result<()> {
        let url = match provider.address(&self.environment)? {
            None if found.kind == ProviderKind::Server => return Ok(()),
            _ => provider.required_address(&self.environment)?,
        };
        found.address = Some(shown.text(address::displayed(&url)));
        // Without a keychain there is no saved key, and the reply says so once for all providers.
        let key;
        (key, found.key) = self.find_key(&provider, &url).await.unwrap_or((None, KeySource::None));
        let endpoint = Endpoint { key, ..provider.endpoint(url, &self.environment)? };
        let lacks_key = provider.needs_key() && found.key == KeySource::None;
        if provider.preset.needs_key || lacks_key || found.key == KeySource::Command {
            found.ready = !lacks_key;
            return Ok(());
        }
        match offered(&endpoint, PROBE_TIME).await {
            Ok(Offered { models, lacks_tools }) => {
                (found.ready, found.models) = (true, models.iter().map(|name| shown.text(name)).collect());
                found.pull_offer = lacks_tools.then(|| Shown::literal(PULL_OFFER));
            }
            // Nothing, or some other program, on a usual port is no problem.
            Err(_) if provider.is_usual_address(&endpoint.base_url) => {}
            // A server need not list its models to serve them.
            Err(error) if found.kind != ProviderKind::Local && is_from_a_usable_server(&error) => found.ready = true,
            Err(error) => {
                return Err(Connection { provider, endpoint, key_source: found.key, key_command: None }.explain(error));
            }
        }
        Ok(())
    }
}

/// It refused the route, as one does that has no list of models.
fn is_from_a_usable_server(error: &treadle_llm::Error) -> bool {
    error.status.is_some_and(|status| status >= 400) && !matches!(error.kind, ErrorKind::Auth | ErrorKind::Config)
}

pub(super) async fn offered(endpoint: &Endpoint, time: Duration) -> std::result::Result<Offered, treadle_llm::Error> {
    let deadline = Instant::now() + time;
    let mut models = treadle_llm::list_models(endpoint, time).await?;
    models.truncate(MAX_MODELS);
    if endpoint.protocol != Protocol::Ollama {
        return Ok(Offered { models, lacks_tools: false });
    }
    let inspected = models.into_iter().enumerate().map(|(index, model)| async move {
        let calls_tools = if index < MAX_INSPECTED { calls_tools(endpoint, &model, deadline).await } else { None };
        (model, calls_tools)
    });
    let mut models = join_all(inspected).await;
    models.sort_by_key(|(_, calls_tools)| calls_tools.map_or(1, |can| if can { 0 } else { 2 }));
    let lacks_tools = models.iter().all(|(_, calls_tools)| *calls_tools == Some(false));
    Ok(Offered { models: models.into_iter().map(|(model, _)| model).collect(), lacks_tools })
}

async fn calls_tools(endpoint: &Endpoint, model: &str, deadline: Instant) -> Option<bool> {
    let installed = timeout_at(deadline, treadle_llm::installed(endpoint, model)).await.ok()?;
    installed
        .inspect_err(|error| tracing::debug!(%error, "a model's abilities are unknown"))
        .ok()
        .map(|it| it.calls_tools)
}
