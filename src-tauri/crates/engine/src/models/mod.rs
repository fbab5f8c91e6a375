//! From a name such as `anthropic/claude-sonnet-4-5` to a server and a key.

mod discovery;
mod keys;
mod providers;

use std::time::Duration;

use treadle_api::{Effort, ErrorCode, KeySource};
use treadle_config::Settings;
use treadle_llm::{Endpoint, ErrorKind, Memo, Message, Progress, Reply, Request, Retry, Tool, Usage, catalogue};

pub use providers::{PROVIDERS, Provider, parse_address};

use crate::{Engine, Error, Result};

/// A stream with no real event for this long has failed. A local model can read a long prompt for minutes.
const IDLE: Duration = Duration::from_secs(300);
const MODEL_NAME_BYTES: usize = 200;

/// A model that can be called.
#[derive(Clone)]
pub struct Model {
    /// As `provider/model`.
    pub id: String,
    pub name: String,
    pub endpoint: Endpoint,
    provider: &'static Provider,
    key_source: KeySource,
}

/// What a model is asked, whichever model it is.
#[derive(Clone, Copy, Default)]
pub struct Prompt<'a> {
    pub system: &'a str,
    pub tools: &'a [Tool],
    pub messages: &'a [Message],
    /// The reply is never longer, reasoning included. None takes a default that suits the model.
    pub max_output_tokens: Option<u32>,
    /// `false` asks for as little reasoning as the model allows.
    pub reasoning: bool,
    pub effort: Option<Effort>,
    /// The same for all requests that share a prefix.
    pub cache_key: Option<&'a str>,
}

/// The provider, and the name that it knows the model by, which may hold slashes of its own.
pub fn split(model: &str) -> Result<(&'static Provider, &str)> {
    let is_plain = model.len() <= MODEL_NAME_BYTES && !model.contains(char::is_control);
    match model.split_once('/').filter(|(_, name)| is_plain && !name.trim().is_empty()) {
        Some((provider, name)) => Ok((Provider::named(provider)?, name)),
        None => Err(Error::new(ErrorCode::NoModel, "A model is named as provider/model, such as openai/gpt-5.")),
    }
}

/// The variables that can hold a model's key, those that only other tools read included.
pub fn key_variables() -> impl Iterator<Item = &'static str> {
    PROVIDERS.iter().filter_map(|provider| provider.key_variable).chain(["GEMINI_API_KEY", "ANTHROPIC_AUTH_TOKEN"])
}

pub fn catalogued(model: &str) -> Option<&'static catalogue::Model> {
    let (provider, name) = model.split_once('/')?;
    catalogue::find(provider, name)
}

impl Engine {
    pub(crate) fn settings(&self) -> Result<Settings> {
        Ok(Settings::load(&self.folders.settings_file)?)
    }

    /// The model that the user has chosen for new threads.
    pub(crate) fn default_model(&self) -> Result<Option<String>> {
        let saved = self.settings()?.model;
        Ok(self.environment.text("TREADLE_MODEL").map(String::from).or(saved))
    }

    /// Finds the model's server and key. It makes no request.
    pub(crate) async fn model(&self, id: &str) -> Result<Model> {
        let (provider, name) = split(id)?;
        let base_url = provider.required_address(&self.environment, &self.settings()?)?;
        let (key, key_source) = self.required_key(provider, &base_url).await?;
        let endpoint = Endpoint { protocol: provider.protocol, base_url, key, idle_timeout: IDLE };
        Ok(Model { id: id.into(), name: name.into(), endpoint, provider, key_source })
    }
}

impl Model {
    pub fn cost_micros(&self, usage: &Usage) -> Option<u64> {
        catalogued(&self.id)?.cost_micros(usage)
    }

    /// The longest reply that a prompt without a limit of its own can get, where that is known.
    pub fn max_output_tokens(&self) -> Option<u32> {
        catalogued(&self.id).map(|model| model.max_output_tokens.min(64_000))
    }

    /// The largest prompt, in tokens, where that is known. It may ask the server.
    pub async fn context_window(&self) -> Option<u32> {
        treadle_llm::context_window(&self.endpoint, &self.name).await.ok().flatten()
    }

    /// Whether it was trained to edit with a patch tool.
    pub fn prefers_patches(&self) -> bool {
        self.id.starts_with("openai/")
    }

    /// Only `Engine::consult` calls this, so that nothing escapes the budgets and the ledger.
    pub async fn complete(
        &self,
        prompt: Prompt<'_>,
        _memo: &mut Memo,
        retry: Retry,
        on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> std::result::Result<Reply, treadle_llm::Error> {
        let Prompt { system, tools, messages, max_output_tokens, reasoning, cache_key, .. } = prompt;
        let (model, origin) = (self.name.as_str(), self.id.as_str());
        let request = Request { model, origin, system, tools, messages, max_output_tokens, reasoning, cache_key };
        treadle_llm::complete(&self.endpoint, request, retry, on_progress).await
    }

    pub fn explain(&self, error: treadle_llm::Error) -> Error {
        explain(error, self.provider, self.key_source)
    }
}

/// Adds what to do about it.
fn explain(error: treadle_llm::Error, provider: &Provider, key_source: KeySource) -> Error {
    let variable = provider.key_variable.unwrap_or("its key");
    let (code, hint) = match (error.kind, key_source) {
        (ErrorKind::Auth, KeySource::Environment) => (
            ErrorCode::WrongKey,
            format!("The key comes from {variable}. Correct or unset it, then start Treadle again."),
        ),
        (ErrorKind::Auth, _) => (ErrorCode::WrongKey, provider.how_to_add_a_key()),
        (ErrorKind::Unreachable, _) => {
            (ErrorCode::Unreachable, "Check that the server is running and that its address is right.".into())
        }
        (ErrorKind::Quota, _) => (ErrorCode::Provider, "Check your plan and billing with the provider.".into()),
        (ErrorKind::UnknownModel, _) => (ErrorCode::NoModel, "Check the model's name, or choose another.".into()),
        (ErrorKind::ContextFull, _) => {
            (ErrorCode::Provider, "Choose a model with a larger context, or start a new thread.".into())
        }
        (ErrorKind::Config, _) => return Error::new(ErrorCode::Settings, error.message),
        _ => return Error::new(ErrorCode::Provider, error.message),
    };
    Error::new(code, error.message).hint(hint)
}
