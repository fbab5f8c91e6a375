//! What a server says about its models.

use std::time::Duration;

use crate::wire::{self, ollama};
use crate::{Endpoint, Error, ErrorKind, Protocol, http};

/// The ids of the models that a server offers, in its order. `timeout` covers the whole exchange.
pub async fn list_models(endpoint: &Endpoint, timeout: Duration) -> Result<Vec<String>, Error> {
    let listed = tokio::time::timeout(timeout, list(endpoint)).await.unwrap_or_else(|_| {
        Err(Error::new(ErrorKind::Unreachable, format!("{} did not answer within {timeout:?}.", endpoint.server())))
    });
    listed.map_err(|error| error.presentable(endpoint))
}

async fn list(endpoint: &Endpoint) -> Result<Vec<String>, Error> {
    let (route, list, id) = match endpoint.protocol {
        Protocol::Anthropic => ("v1/models?limit=1000", "data", "id"),
        Protocol::Responses | Protocol::Chat => ("models", "data", "id"),
        Protocol::Ollama => ("api/tags", "models", "name"),
    };
    let answer = http::document(endpoint, http::get(endpoint, route)?).await?;
    // Together answers with a bare list, and an Ollama without models with `null`.
    let models = answer.get(list).or(answer.is_array().then_some(&answer)).ok_or_else(|| {
        Error::new(ErrorKind::Malformed, format!("{} did not answer with a list of models.", endpoint.server()))
    })?;
    Ok(wire::items(models).iter().filter_map(|model| model[id].as_str().map(str::to_owned)).collect())
}

/// The context window that requests to `model` get, if the catalogue or an Ollama server knows it.
pub async fn context_window(endpoint: &Endpoint, model: &str) -> Result<Option<u32>, Error> {
    if endpoint.protocol != Protocol::Ollama {
        return Ok(wire::listed(endpoint.protocol, model).map(|model| model.context_window));
    }
    let shown = ollama::show(endpoint, model).await.map_err(|error| error.presentable(endpoint))?;
    Ok(Some(shown.context_window))
}
