//! Keys come from the environment or the OS keychain, and are never written anywhere else.

use std::time::Duration;

use treadle_api::{ErrorCode, KeySource};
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
        let prefix = provider.key_prefix.filter(|_| provider.is_usual_address(&url)).unwrap_or_default();
        if !KEY_BYTES.contains(&key.len())
            || !key.bytes().all(|byte| byte.is_ascii_graphic())
            || !key.starts_with(prefix)
        {
            let start = if prefix.is_empty() { String::new() } else { format!(" It starts with {prefix}.") };
            return Err(Error::invalid(format!("That does not look like a key for {}.", provider.name))
                .hint(format!("Copy the whole key and nothing else.{start}")));
        }
        let (account, key) = (account(provider, &url), Secret::new(key));
        self.masker.learn(&key);
        in_keychain(move || keychain::set(&account, &key)).await.map_err(|error| unusable(&error, provider))
    }

    pub async fn delete_key(&self, provider: &str) -> Result<()> {
        let (provider, url) = self.keyed_provider(provider)?;
        let account = account(provider, &url);
        in_keychain(move || keychain::delete(&account)).await.map_err(|error| unusable(&error, provider))
    }

    /// Fails as saving a key would, so that nobody is asked for one in vain.
    pub async fn check_keychain_for(&self, provider: &str) -> Result<()> {
        let (provider, _) = self.keyed_provider(provider)?;
        if has_keychain().await { Ok(()) } else { Err(unusable(&KeychainError::Unavailable, provider)) }
    }

    fn keyed_provider(&self, name: &str) -> Result<(&'static Provider, Url)> {
        let provider = Provider::named(name)?;
        if provider.key_variable.is_none() {
            return Err(Error::invalid(format!("The {name} provider takes no key.")).hint(provider.how_to_add_a_key()));
        }
        Ok((provider, provider.required_address(&self.environment, &self.settings()?)?))
    }

    pub(super) async fn find_key(
        &self,
        provider: &Provider,
        url: &Url,
    ) -> std::result::Result<(Option<Secret>, KeySource), KeychainError> {
        let Some(variable) = provider.key_variable else { return Ok((None, KeySource::None)) };
        if let Some(key) = self.environment.text(variable) {
            return Ok((Some(Secret::new(key)), KeySource::Environment));
        }
        let account = account(provider, url);
        let key = in_keychain(move || keychain::get(&account)).await?;
        key.iter().for_each(|key| self.masker.learn(key));
        let source = if key.is_some() { KeySource::Keychain } else { KeySource::None };
        Ok((key, source))
    }

    /// As `find_key`, but a vendor without a key is an error.
    pub(super) async fn required_key(&self, provider: &Provider, url: &Url) -> Result<(Option<Secret>, KeySource)> {
        let missing = || Error::new(ErrorCode::MissingKey, format!("There is no key for {}.", provider.name));
        match (self.find_key(provider, url).await, provider.key_prefix.is_some()) {
            (Ok((None, _)), true) => Err(missing().hint(provider.how_to_add_a_key())),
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
        provider.name.into()
    } else {
        format!("{} at {}", provider.name, url.origin().ascii_serialization())
    }
}

async fn in_keychain<T: Send + 'static>(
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
    Error::new(ErrorCode::NoKeychain, message)
        .hint(format!("Set {} and start Treadle again.", provider.key_variable.unwrap_or_default()))
}
