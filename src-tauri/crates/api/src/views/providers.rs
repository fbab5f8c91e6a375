use treadle_api_macros::view;

use crate::{ApiError, Shown};

/// What a new thread starts from. Reading it touches neither the network nor the keychain.
#[view]
pub struct Setup {
    /// As `provider/model`. None until a model has been chosen.
    pub default_model: Option<Shown>,
    /// `TREADLE_MODEL` is set, and wins over a choice saved here.
    pub model_from_environment: bool,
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
}

/// The part of a model's name before the slash.
#[view]
pub enum ProviderId {
    Anthropic,
    Openai,
    Ollama,
    Llamacpp,
    Lmstudio,
    /// Any Chat Completions server.
    Compatible,
}

#[view]
pub enum KeySource {
    None,
    Environment,
    Keychain,
}

/// The model answered.
#[view]
pub struct ConnectionTest {
    pub duration_ms: u64,
}
