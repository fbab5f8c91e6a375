//! Keys come from the environment, a command or the OS keychain, and are never written anywhere else.

use std::time::Duration;

use treadle_api::{ErrorCode, KeySource};
use treadle_config::Settings;
use treadle_net::{KeychainError, Secret, keychain};
use url::Url;

use super::Provider;
use crate::{Engine, Error, Result};

/// A locked keychain asks for its password, and a person may take a while.
const UNLOCK_TIME: Duration = Duration::from_secs(120);
const KEY_BYTES: std::ops::RangeInclusive<usize> = 12..=2048;

impl Engine {
    /// Saves a key in the keychain.
    pub async fn save_key(&self, provider: &str, key: &str) -> Result<()> {
        let (provider, url) = self.keyed_provider(provider)?;
        let key = key.trim();
        // A clipboard can hold anything, such as a password, and testing would send it to the vendor.
        let prefix = if provider.is_usual_address(&url) { provider.preset.key_prefix } else { "" };
        if !KEY_BYTES.contains(&key.len())
            || !key.bytes().all(|byte| byte.is_ascii_graphic())
            || !key.starts_with(prefix)
        {
            let start = if prefix.is_empty() { String::new() } else { format!(" It starts with {prefix}.") };
            return Err(Error::invalid(format!("That does not look like a key for {}.", provider.id))
                .hint(format!("Copy the whole key and nothing else.{start}")));
        }
        let (account, key) = (account(&provider, &url), Secret::new(key));
        self.masker.learn(&key);
        in_keychain(move || keychain::set(&account, &key)).await.map_err(|error| unusable(&error, &provider))
    }

    pub async fn delete_key(&self, provider: &str) -> Result<()> {
        let (provider, url) = self.keyed_provider(provider)?;
        let account = account(&provider, &url);
        in_keychain(move || keychain::delete(&account)).await.map_err(|error| unusable(&error, &provider))
    }

    /// Fails as saving a key would, so that nobody is asked for one in vain.
    pub async fn check_keychain_for(&self, provider: &str) -> Result<()> {
        let (provider, _) = self.keyed_provider(provider)?;
        if provider.key_command().is_some() {
            return Err(Error::invalid(format!("The key for {} comes from a command.", provider.id))
                .hint(format!("To save one instead, remove {}.", provider.setting("keyCommand"))));
        }
        if has_keychain().await { Ok(()) } else { Err(unusable(&KeychainError::Unavailable, &provider)) }
    }

    fn keyed_provider(&self, id: &str) -> Result<(Provider, Url)> {
        let provider = Provider::named(id, &self.settings()?)?;
        if !provider.uses_keychain() {
            return Err(Error::invalid(format!("The {id} provider takes no key.")).hint(provider.how_to_add_a_key()));
        }
        let url = provider.required_address(&self.environment)?;
        Ok((provider, url))
    }

    /// Masks the values of the variables that the settings name, whichever provider is in use.
    pub(super) fn learn_named_secrets(&self, settings: &Settings) {
        for saved in settings.providers.values() {
            let names = saved.headers.variables().chain(saved.key_variable.as_ref().map(|name| name.as_str()));
            names.filter_map(|name| self.environment.text(name)).for_each(|it| self.masker.learn(&Secret::new(it)));
        }
    }

    /// It runs no command, so the key of one is missing.
    pub(super) async fn find_key(
        &self,
        provider: &Provider,
        url: &Url,
    ) -> std::result::Result<(Option<Secret>, KeySource), KeychainError> {
        if let Some(key) = provider.key_variable().and_then(|variable| self.environment.text(variable)) {
            return Ok((Some(Secret::new(key)), KeySource::Environment));
        }
        if provider.key_command().is_some() {
            return Ok((None, KeySource::Command));
        }
        if !provider.uses_keychain() {
            return Ok((None, KeySource::None));
        }
        let account = account(provider, url);
        let key = in_keychain(move || keychain::get(&account)).await?;
        key.iter().for_each(|key| self.masker.learn(key));
        let source = if key.is_some() { KeySource::Keychain } else { KeySource::None };
        Ok((key, source))
    }

    /// As `find_key`, but having none is an error for a provider that needs one.
    pub(super) async fn required_key(&self, provider: &Provider, url: &Url) -> Result<(Option<Secret>, KeySource)> {
        let missing = || Error::new(ErrorCode::MissingKey, format!("There is no key for {}.", provider.id));
        match (self.find_key(provider, url).await, provider.needs_key()) {
            (Ok((_, KeySource::None)), true) => Err(missing().hint(provider.how_to_add_a_key())),
            (Err(error), true) => Err(missing().hint(unusable(&error, provider).to_string())),
            (Ok(found), _) => Ok(found),
            (Err(error), false) => {
                tracing::debug!(%error, "going on without the optional key");
                Ok((None, KeySource::None))
            }
        }
    }
}

pub(super) async fn has_keychain() -> bool {
    in_keychain(|| Ok(keychain::is_available())).await.unwrap_or(false)
}

/// A key for any address but the vendor's own is saved for that address, so changing it never sends the key elsewhere.
fn account(provider: &Provider, url: &Url) -> String {
    if provider.is_usual_address(url) {
        provider.id.clone()
    } else {
        format!("{} at {}", provider.id, url.origin().ascii_serialization())
    }
}

pub async fn in_keychain<T: Send + 'static>(
    act: impl FnOnce() -> std::result::Result<T, KeychainError> + Send + 'static,
) -> std::result::Result<T, KeychainError> {
    match tokio::time::timeout(UNLOCK_TIME, tokio::task::spawn_blocking(act)).await {
        Ok(Ok(result)) => result,
        _ => Err(KeychainError::Failed("it did not answer".into())),
    }
}

fn unusable(error: &KeychainError, provider: &Provider) -> Error {
    let message = match error {
        KeychainError::Unavailable => "This system has no keychain, and Treadle never writes a key to a file.".into(),
        KeychainError::Failed(reason) => format!("The keychain could not be used: {}.", reason.trim_end_matches('.')),
    };
    Error::new(ErrorCode::NoKeychain, message).hint(match provider.key_variable() {
        Some(variable) => format!("Set {variable} and start Treadle again."),
        None => format!("Set keyVariable or {}.", provider.setting("keyCommand")),
    })
}
