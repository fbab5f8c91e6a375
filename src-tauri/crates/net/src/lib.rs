//! The HTTP client, the sandbox's proxy, secrets and the keychain.

mod address;
mod client;
pub mod keychain;
mod mask;
pub mod proxy;
mod secret;

pub use client::{NetError, client, is_loopback};
pub use keychain::KeychainError;
pub use mask::{ForeignPlaceholder, Masker};
pub use secret::Secret;
