//! The one place where HTTP clients are built.

use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::Duration;

use reqwest::Client;
use rustls::ServerConfig;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use url::{Host, Url};

use crate::proxy::{Refusal, Upstream};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error("the address must start with http:// or https://, not {0}:")]
    Scheme(String),
    #[error("the HTTP client could not be set up")]
    Setup(#[source] reqwest::Error),
}

/// Returns a client for requests to the scheme and host of `base`.
///
/// It never follows a redirect, because that could carry a key to another host.
pub fn client(base: &Url) -> Result<Client, NetError> {
    static CLIENTS: [[OnceLock<Client>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];

    let tls = match base.scheme() {
        "https" => true,
        "http" => false,
        other => return Err(NetError::Scheme(other.to_owned())),
    };
    let direct = is_loopback(base);
    let slot = &CLIENTS[usize::from(tls)][usize::from(direct)];
    if let Some(client) = slot.get() {
        return Ok(client.clone());
    }
    let built = builder(tls, direct).build().map_err(NetError::Setup)?;
    Ok(slot.get_or_init(|| built).clone())
}

/// A client for an address that came from outside. It connects only to addresses that have been judged.
pub async fn judged_client(url: &Url, may_be_private: bool, upstream: &Upstream) -> Result<Client, Refusal> {
    let (addresses, is_proxied) = crate::proxy::vet(url, may_be_private, upstream).await?;
    let builder = builder(url.scheme() == "https", !is_proxied);
    let builder = match url.domain().filter(|_| !is_proxied) {
        Some(name) => builder.resolve_to_addrs(name, &addresses),
        None => builder,
    };
    builder.build().map_err(|error| Refusal::Unreachable(error.to_string()))
}

pub fn install_cryptography() {
    // Installing fails only when a provider is already there, and any provider will do.
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but it builds without CMake")]
    rustls::crypto::ring::default_provider().install_default().ok();
}

pub fn tls_server(
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<ServerConfig, rustls::Error> {
    install_cryptography();
    #[allow(deprecated, reason = "the provider that it takes has just been installed")]
    ServerConfig::builder().with_no_client_auth().with_single_cert(chain, key)
}

fn builder(tls: bool, direct: bool) -> reqwest::ClientBuilder {
    install_cryptography();
    let mut builder = Client::builder()
        .user_agent(concat!("treadle/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT);
    if direct {
        builder = builder.no_proxy();
    }
    if !tls {
        // Reading the OS trust store would be most of the time before a first request.
        builder = builder.tls_certs_only([]);
    }
    builder
}

/// Whether a connection to `url` stays on this machine.
///
/// `0.0.0.0` counts: `OLLAMA_HOST` is often set to it, and connecting to it reaches the local host.
pub fn is_loopback(url: &Url) -> bool {
    let address = match url.host() {
        Some(Host::Domain(name)) => return name == "localhost",
        Some(Host::Ipv4(address)) => IpAddr::V4(address),
        Some(Host::Ipv6(address)) => address.to_canonical(),
        None => return false,
    };
    address.is_loopback() || address.is_unspecified()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_of_this_machine_are_loopback() {
        for host in ["LOCALHOST:1", "127.0.0.1", "127.9.9.9", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"] {
            assert!(is_loopback(&format!("http://{host}").parse().unwrap()), "{host}");
        }
        for host in ["localhost.example", "127.0.0.1.example", "localhost@example.test", "192.0.2.1", "[2001:db8::1]"] {
            assert!(!is_loopback(&format!("http://{host}").parse().unwrap()), "{host}");
        }
    }

    #[test]
    fn an_address_without_a_web_scheme_is_refused() {
        assert!(matches!(client(&"localhost:11434".parse().unwrap()), Err(NetError::Scheme(_))));
    }
}
