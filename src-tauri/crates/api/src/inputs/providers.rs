//! Providers and their models.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct SaveProvider {
    /// A provider of the kind `server` or `custom`, or a new name of lower-case letters, digits and hyphens.
    pub provider: ProviderId,
    /// The base URL.
    pub url: String,
    pub protocol: Protocol,
    /// None for the default.
    pub timeout_seconds: Option<u32>,
    /// None keeps those that are saved.
    pub headers: Option<Vec<Header>>,
    pub key_command: Option<String>,
    pub allows_http: bool,
}

#[input]
pub struct Header {
    pub name: String,
    /// `${NAME}` stands for an environment variable. A value that looks like a key is refused.
    pub value: String,
}

#[input]
pub struct SaveModelFacts {
    /// As `provider/model`.
    pub model: String,
    /// None goes back to the catalogue.
    pub facts: Option<ModelFacts>,
}

#[input]
pub struct SetFallbacks {
    /// Each as `provider/model`.
    pub models: Vec<String>,
}
