use treadle_api_macros::view;

use crate::{ApiError, ProviderId, Shown};

/// What a new thread starts from. Reading it touches neither the network nor the keychain.
#[view]
pub struct Setup {
    /// As `provider/model`. None until a model has been chosen.
    pub default_model: Option<Shown>,
    /// `TREADLE_MODEL` is set, and wins over a choice saved here.
    pub model_from_environment: bool,
    /// Tried in order when a model is overloaded.
    pub fallback_models: Vec<Shown>,
    pub version: Shown,
}

#[view]
pub struct Providers {
    pub providers: Vec<Provider>,
    /// Whether there is an OS keychain to save keys in.
    pub keychain: bool,
}

#[view]
pub struct Provider {
    pub id: ProviderId,
    /// Such as “OpenRouter”. A custom provider's is its id.
    pub name: Shown,
    pub kind: ProviderKind,
    /// It has what it needs: a key, or a server that answers.
    pub ready: bool,
    pub key: KeySource,
    /// The environment variable that can hold its key.
    pub key_variable: Option<Shown>,
    /// Its server's address, without credentials.
    pub address: Option<Shown>,
    /// Names without the provider, the best default first. Any other name may work too.
    pub models: Vec<Shown>,
    /// Why a server that was named or found cannot be used.
    pub problem: Option<ApiError>,
    /// Set for the kinds `server` and `custom`, which `save_provider` can change.
    pub options: Option<ProviderOptions>,
    /// Set for an Ollama server that has no model which calls tools: one that `pull_model` can fetch.
    pub pull_offer: Option<Shown>,
}

#[view]
pub enum ProviderKind {
    /// Anthropic, OpenAI and Google. It needs a key.
    Vendor,
    /// Another service with a known address, such as OpenRouter. It needs a key.
    Preset,
    /// Ollama, llama.cpp or LM Studio. It takes no key.
    Local,
    /// `azure` and `compatible`. It needs an address.
    Server,
    /// One that the user has named. It can be removed.
    Custom,
    /// The one provider `agent`, whose models are the other agents that can drive a thread. It takes no key, and is
    /// listed only if there is one.
    Agent,
}

#[view]
pub struct ProviderOptions {
    pub protocol: Protocol,
    /// The longest silence in a reply.
    pub timeout_seconds: u32,
    /// The names of the extra headers. Their values are never shown.
    pub header_names: Vec<Shown>,
    /// A command that prints the key.
    pub key_command: Option<Shown>,
    /// The key may go to this address over plain HTTP.
    pub allows_http: bool,
}

#[view]
pub enum Protocol {
    Anthropic,
    Responses,
    Chat,
    Gemini,
    Ollama,
}

/// What is known of a model, from the catalogue and the user's settings.
#[view]
pub struct ModelInfo {
    pub facts: ModelFacts,
    /// It has levels of effort, or might.
    pub takes_effort: bool,
    /// The settings hold some of the facts.
    pub overridden: bool,
}

/// None is unknown.
#[view]
#[derive(Default)]
pub struct ModelFacts {
    pub context_window: Option<u32>,
    pub max_output_tokens: Option<u32>,
    pub images: Option<bool>,
    pub prices: Option<Prices>,
}

/// For a million tokens.
#[view]
pub struct Prices {
    pub input_micros: u64,
    pub output_micros: u64,
    pub cache_read_micros: u64,
    pub cache_write_micros: u64,
}

/// Each update replaces the last. Nothing follows `done` or `failed`.
#[view]
pub enum PullProgress {
    /// `total_bytes` is 0 until it is known.
    Working {
        status: Shown,
        completed_bytes: u64,
        total_bytes: u64,
    },
    Done,
    Failed {
        error: ApiError,
    },
}

#[view]
pub enum KeySource {
    None,
    Environment,
    Keychain,
    /// A command in the settings prints it.
    Command,
}

/// The model took the key, called a tool and read its result.
#[view]
pub struct ConnectionTest {
    pub duration_ms: u64,
}
