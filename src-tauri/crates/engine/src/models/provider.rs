//! One provider: what Treadle knows of it, under what the user's own settings say. No project's file is read.

use std::time::Duration;

use treadle_api::{ErrorCode, Protocol, ProviderKind};
use treadle_config::{Environment, ProviderSettings, Settings};
use treadle_llm::Endpoint;
use treadle_net::Secret;
use url::Url;

use super::presets::{CUSTOM, PRESETS, Preset};
use crate::{Error, Result};

/// A stream with no real event for this long has failed. A local model can read a long prompt for minutes.
const IDLE_SECONDS: u32 = 300;

#[derive(Clone)]
pub struct Provider {
    pub id: String,
    pub preset: &'static Preset,
    pub saved: ProviderSettings,
}

impl Provider {
    /// The built-in ones, then the user's.
    pub fn all(settings: &Settings) -> Vec<Self> {
        let named = settings.providers.keys().map(|name| Self::new(&name.to_string(), settings));
        let custom = named.filter(|provider| provider.preset.kind == ProviderKind::Custom);
        PRESETS.iter().map(|preset| Self::new(preset.id, settings)).chain(custom).collect()
    }

    pub fn named(id: &str, settings: &Settings) -> Result<Self> {
        let provider = Self::new(id, settings);
        if provider.preset.kind != ProviderKind::Custom || settings.providers.contains_key(id) {
            return Ok(provider);
        }
        let ids: Vec<_> = Self::all(settings).into_iter().map(|provider| provider.id).collect();
        Err(Error::new(ErrorCode::NoModel, format!("There is no provider called “{id}”."))
            .hint(format!("The providers are {}.", ids.join(", "))))
    }

    /// It need not exist yet.
    pub fn new(id: &str, settings: &Settings) -> Self {
        let preset = PRESETS.iter().find(|preset| preset.id == id).unwrap_or(&CUSTOM);
        Self { id: id.into(), preset, saved: settings.providers.get(id).cloned().unwrap_or_default() }
    }

    pub fn protocol(&self) -> Protocol {
        self.saved.protocol.unwrap_or(self.preset.protocol)
    }

    pub fn wire(&self) -> treadle_llm::Protocol {
        match self.protocol() {
            Protocol::Anthropic => treadle_llm::Protocol::Anthropic,
            Protocol::Responses => treadle_llm::Protocol::Responses,
            Protocol::Chat => treadle_llm::Protocol::Chat,
            Protocol::Gemini => treadle_llm::Protocol::Gemini,
            Protocol::Ollama => treadle_llm::Protocol::Ollama,
        }
    }

    pub fn timeout_seconds(&self) -> u32 {
        self.saved.timeout_seconds.map_or(IDLE_SECONDS, |timeout| timeout.seconds())
    }

    pub fn key_variable(&self) -> Option<&str> {
        self.saved.key_variable.as_ref().map(|name| name.as_str()).or(self.preset.key_variable)
    }

    pub fn key_command(&self) -> Option<&str> {
        self.saved.key_command.as_deref().filter(|command| !command.trim().is_empty())
    }

    /// A local server is asked at every listing, and must not cause a prompt to unlock the keychain.
    pub fn uses_keychain(&self) -> bool {
        self.preset.kind != ProviderKind::Local || self.key_variable().is_some()
    }

    pub fn needs_key(&self) -> bool {
        self.preset.needs_key || self.saved.key_variable.is_some()
    }

    /// The variable that its address comes from, and that address.
    pub fn address_from<'a>(&self, environment: &'a Environment) -> Option<(&'static str, &'a str)> {
        self.preset.url_variable.and_then(|name| Some((name, environment.text(name)?)))
    }

    /// The environment wins over the settings, and they win over the usual address.
    pub fn address(&self, environment: &Environment) -> Result<Option<Url>> {
        let (text, source) = match self.address_from(environment) {
            Some((name, text)) => (Some(text), name.to_owned()),
            None => (self.saved.base_url.as_deref().or(self.preset.url), self.setting("baseUrl")),
        };
        text.map(self.preset.parse_url)
            .transpose()
            .map_err(|error| Error { code: ErrorCode::Settings, ..error }.hint(format!("Correct {source}.")))
    }

    pub fn required_address(&self, environment: &Environment) -> Result<Url> {
        self.address(environment)?.ok_or_else(|| {
            let source = self.preset.url_variable.map_or_else(|| self.setting("baseUrl"), String::from);
            Error::new(ErrorCode::Settings, format!("The {} provider has no address.", self.id))
                .hint(format!("Enter one in Settings, or set {source}."))
        })
    }

    pub fn is_usual_address(&self, url: &Url) -> bool {
        self.preset.url.and_then(|usual| Url::parse(usual).ok()).is_some_and(|usual| usual.origin() == url.origin())
    }

    pub fn allows_http(&self, url: &Url) -> bool {
        let allowed = self.saved.allow_http_to.as_deref().zip(url.host_str());
        allowed.is_some_and(|(allowed, host)| allowed.trim().eq_ignore_ascii_case(host))
    }

    /// All but the key.
    pub fn endpoint(&self, url: Url, environment: &Environment) -> Result<Endpoint> {
        let headers = self.saved.headers.expanded(environment).map_err(|error| {
            Error::new(ErrorCode::Settings, format!("{error}."))
                .hint(format!("Set it and start Treadle again, or change {}.", self.setting("headers")))
        })?;
        Ok(Endpoint {
            key_header: self.preset.key_header,
            headers: headers.into_iter().map(|(name, value)| (name, Secret::new(value))).collect(),
            allows_http: self.allows_http(&url),
            ..Endpoint::new(self.wire(), url, Duration::from_secs(self.timeout_seconds().into()))
        })
    }

    /// Names one of its settings in a message.
    pub fn setting(&self, key: &str) -> String {
        format!("providers.{}.{key} in the settings", self.id)
    }

    pub fn how_to_add_a_key(&self) -> String {
        let login = format!("`treadle auth login {}`", self.id);
        match self.key_variable() {
            Some(variable) => format!("Add one in Settings, run {login}, or set {variable}."),
            None if self.uses_keychain() => format!("Add one in Settings, or run {login}."),
            None => format!("If the server wants one, set {}.", self.setting("keyVariable")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_address_names_where_it_came_from_and_not_what_it_was() {
        for text in ["localhost:8080", "file:///etc", "http://me:hunter2@box/v1"] {
            let environment = [("OPENAI_BASE_URL", text)].into_iter().collect();
            let error = Provider::new("openai", &Settings::default()).address(&environment).unwrap_err().to_string();
            assert!(error.contains("OPENAI_BASE_URL") && !error.contains(text), "{error}");
        }
    }

    #[test]
    fn every_service_is_reached_over_https_and_has_a_model_to_suggest() {
        for provider in Provider::all(&Settings::default()).iter().filter(|provider| provider.preset.needs_key) {
            let Some(url) = provider.address(&Environment::default()).unwrap() else { continue };
            assert!(url.scheme() == "https" && !treadle_llm::catalogue::suggested(&provider.id).is_empty(), "{url}");
        }
    }
}
