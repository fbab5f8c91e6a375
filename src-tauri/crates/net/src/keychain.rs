//! Keys in the operating system's keychain. Every call blocks, possibly on an unlock prompt.

use keyring::{Entry, Error};

use crate::Secret;

const SERVICE: &str = "treadle";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeychainError {
    #[error("this system has no keychain")]
    Unavailable,
    #[error("the keychain failed: {0}")]
    Failed(String),
}

pub fn get(account: &str) -> Result<Option<Secret>, KeychainError> {
    match Entry::new(SERVICE, account).and_then(|entry| entry.get_password()) {
        Ok(key) => Ok(Some(Secret::new(key))),
        Err(Error::NoEntry) => Ok(None),
        Err(error) => Err(failure(&error)),
    }
}

pub fn set(account: &str, key: &Secret) -> Result<(), KeychainError> {
    Entry::new(SERVICE, account).and_then(|entry| entry.set_password(key.expose())).map_err(|error| failure(&error))
}

/// Removes a key. One that is already gone is not an error.
pub fn delete(account: &str) -> Result<(), KeychainError> {
    match Entry::new(SERVICE, account).and_then(|entry| entry.delete_credential()) {
        Ok(()) | Err(Error::NoEntry) => Ok(()),
        Err(error) => Err(failure(&error)),
    }
}

/// Whether a keychain answered. The first answer holds for the life of the process.
pub fn is_available() -> bool {
    Entry::store_status().is_ok()
}

fn failure(error: &Error) -> KeychainError {
    match error {
        Error::NoDefaultStore => KeychainError::Unavailable,
        // `Debug` would print the stored bytes of a badly encoded key; `Display` does not.
        other => KeychainError::Failed(other.to_string()),
    }
}
