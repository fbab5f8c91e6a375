//! A model that can be called.

use treadle_api::Effort;
use treadle_llm::{
    Endpoint, Error, ErrorKind, Facts, Memo, Message, Progress, Protocol, Reply, Request, Retry, Tool, Usage,
};

use super::connection::Connection;

#[derive(Clone)]
pub struct Model {
    /// As `provider/model`.
    pub id: String,
    pub(super) name: String,
    pub(super) facts: Facts,
    pub(super) connection: Connection,
}

/// What works on a thread.
pub enum Driver {
    Model(Box<Model>),
    /// As `agent/NAME`.
    Agent(String),
}

impl From<Model> for Driver {
    fn from(model: Model) -> Self {
        Self::Model(model.into())
    }
}

impl Driver {
    pub fn id(&self) -> &str {
        match self {
            Self::Model(model) => &model.id,
            Self::Agent(id) => id,
        }
    }

    pub fn model(&self) -> Option<Model> {
        if let Self::Model(model) = self { Some((**model).clone()) } else { None }
    }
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

impl Model {
    pub fn cost_micros(&self, usage: &Usage) -> Option<u64> {
        self.facts.prices.map(|prices| prices.cost_micros(usage))
    }

    /// The longest reply that a prompt without a limit of its own can get, where that is known.
    #[expect(clippy::misnamed_getters, reason = "the model could write more, but is never asked to")]
    pub fn max_output_tokens(&self) -> Option<u32> {
        self.facts.usual_output_tokens
    }

    /// The largest prompt, in tokens, where that is known. It may ask the server.
    pub async fn context_window(&self) -> Option<u32> {
        let endpoint = &self.connection.endpoint;
        if self.facts.context_window.is_some() || endpoint.protocol != Protocol::Ollama {
            return self.facts.context_window;
        }
        // The request that follows fails in the same way, and reports it.
        let installed = treadle_llm::installed(endpoint, &self.name).await;
        installed.inspect_err(|error| tracing::debug!(%error, "no window is known")).ok().map(|it| it.context_window)
    }

    /// Whether it was trained to edit with a patch tool.
    pub fn prefers_patches(&self) -> bool {
        self.facts.patches
    }

    /// Another server that speaks a vendor's protocol does not have that vendor's search.
    pub fn search_tool(&self) -> Option<Tool> {
        Tool::vendors_search(self.connection.endpoint.protocol)
            .filter(|_| self.connection.provider.preset.kind == treadle_api::ProviderKind::Vendor)
    }

    /// Only `Engine::consult` calls this, so that nothing escapes the budgets and the ledger.
    pub async fn complete(
        &self,
        prompt: Prompt<'_>,
        memo: &mut Memo,
        retry: Retry,
        on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<Reply, Error> {
        let (request, endpoint) = (self.request(prompt), &self.connection.endpoint);
        let Some(command) = &self.connection.key_command else {
            return treadle_llm::complete(endpoint, request, memo, retry, on_progress).await;
        };
        let with_key = async |refused| match command.key(refused).await {
            Ok(key) => Ok(Endpoint { key: Some(key), ..endpoint.clone() }),
            Err(error) => Err(Error::new(ErrorKind::Config, error.to_string())),
        };
        let first = with_key(None).await?;
        let refusal = match treadle_llm::complete(&first, request, memo, retry, on_progress).await {
            Err(error) if error.kind == ErrorKind::Auth && error.status.is_some() => error,
            other => return other,
        };
        match with_key(first.key.as_ref()).await? {
            second if second.key == first.key => Err(refusal),
            second => treadle_llm::complete(&second, request, memo, retry, on_progress).await,
        }
    }

    pub fn explain(&self, error: Error) -> crate::Error {
        self.connection.explain(error)
    }

    fn request<'a>(&'a self, prompt: Prompt<'a>) -> Request<'a> {
        let Prompt { system, tools, messages, max_output_tokens, reasoning, effort, cache_key } = prompt;
        let effort = effort.map(|effort| match effort {
            Effort::Low => treadle_llm::Effort::Low,
            Effort::Medium => treadle_llm::Effort::Medium,
            Effort::High => treadle_llm::Effort::High,
            Effort::Max => treadle_llm::Effort::Max,
        });
        let (model, origin, facts) = (self.name.as_str(), self.id.as_str(), &self.facts);
        Request { model, origin, facts, system, tools, messages, max_output_tokens, reasoning, effort, cache_key }
    }
}
