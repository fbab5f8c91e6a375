//! The HTTP client, the proxies for sandboxes and previews, secrets and the keychain.

mod address;
mod client;
pub mod keychain;
mod mask;
pub mod preview;
pub mod proxy;
mod secret;
pub mod websocket;

pub use client::{NetError, client, install_cryptography, is_loopback, judged_client, tls_server};
pub use keychain::KeychainError;
pub use mask::{ForeignPlaceholder, Masker};
pub use secret::Secret;
