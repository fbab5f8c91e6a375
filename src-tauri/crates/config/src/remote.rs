//! Where the HTTP API is served.

use std::net::SocketAddr;
use std::path::PathBuf;

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct RemoteSettings {
    pub listen: SocketAddr,
    /// The names by which clients reach it, beside those of loopback and its own address.
    pub hosts: Vec<String>,
    /// Both are PEM files.
    pub tls_cert: Option<PathBuf>,
    pub tls_key: Option<PathBuf>,
}

impl Default for RemoteSettings {
    fn default() -> Self {
        Self { listen: ([127, 0, 0, 1], 7391).into(), hosts: Vec::new(), tls_cert: None, tls_key: None }
    }
}
