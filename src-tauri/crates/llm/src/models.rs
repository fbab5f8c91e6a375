//! What a server says about its models.

use std::time::Duration;

use serde_json::Value;

use crate::wire::{self, ollama};
use crate::{Endpoint, Error, ErrorKind, Protocol, http};

/// A model that an Ollama server has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Installed {
    /// The one that requests get, unless their facts name another.
    pub context_window: u32,
    pub calls_tools: bool,
}

/// The ids of the models that a server offers, in its order. `timeout` covers the whole exchange.
pub async fn list_models(endpoint: &Endpoint, timeout: Duration) -> Result<Vec<String>, Error> {
    let listed = tokio::time::timeout(timeout, list(endpoint)).await.unwrap_or_else(|_| {
        Err(Error::new(ErrorKind::Unreachable, format!("{} did not answer within {timeout:?}.", endpoint.server())))
    });
    listed.map_err(|error| error.presentable(endpoint))
}

async fn list(endpoint: &Endpoint) -> Result<Vec<String>, Error> {
    let (route, list, id, prefix) = match endpoint.protocol {
        Protocol::Anthropic => ("v1/models?limit=1000", "data", "id", ""),
        Protocol::Responses | Protocol::Chat => ("models", "data", "id", ""),
        Protocol::Gemini => ("v1beta/models?pageSize=1000", "models", "name", "models/"),
        Protocol::Ollama => ("api/tags", "models", "name", ""),
    };
    let answer = http::document(endpoint, http::get(endpoint, route)?).await?;
    // Together answers with a bare list, and an Ollama without models with `null`.
    let models = answer.get(list).or(answer.is_array().then_some(&answer)).ok_or_else(|| {
        Error::new(ErrorKind::WrongAddress, format!("{} did not answer with a list of models.", endpoint.server()))
    })?;
    let ids = wire::items(models).iter().filter(|model| can_chat(model)).filter_map(|model| model[id].as_str());
    Ok(ids.map(|id| id.strip_prefix(prefix).unwrap_or(id).to_owned()).collect())
}

/// Google also lists its models for embeddings, images and video.
fn can_chat(model: &Value) -> bool {
    model["supportedGenerationMethods"].as_array().is_none_or(|all| all.iter().any(|one| one == "generateContent"))
}

/// Asks an Ollama server about one of its models.
pub async fn installed(endpoint: &Endpoint, model: &str) -> Result<Installed, Error> {
    let shown = ollama::show(endpoint, model).await.map_err(|error| error.presentable(endpoint))?;
    Ok(Installed { context_window: shown.context_window, calls_tools: shown.tools })
}
