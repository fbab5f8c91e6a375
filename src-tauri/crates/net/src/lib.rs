//! The HTTP client, secrets and the keychain.

mod client;
pub mod keychain;
mod mask;
mod secret;

pub use client::{NetError, client, is_loopback};
pub use keychain::KeychainError;
pub use mask::{ForeignPlaceholder, Masker};
pub use secret::Secret;
