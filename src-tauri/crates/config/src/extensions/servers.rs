//! MCP servers, as `.mcp.json` describes them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use treadle_api::TrustKind;

use super::{Found, Program, Provenance, Sources, typed};

/// In the user's own settings, this stands for a value that is kept in the keychain.
pub const IN_KEYCHAIN: &str = "${keychain}";
const SECRET_WORDS: [&str; 7] = ["AUTHORIZATION", "COOKIE", "CREDENTIAL", "KEY", "PASS", "SECRET", "TOKEN"];
const CALL_MS: u64 = 10 * 60 * 1000;

#[derive(Clone)]
pub struct Server {
    pub transport: Transport,
    /// For one call.
    pub timeout: Duration,
    /// Whether threads can use one connection together.
    pub is_shared: bool,
    /// As it is written, which tells one form of it from another.
    pub written: Value,
    options: Options,
}

#[derive(Clone)]
pub enum Transport {
    Stdio(Program),
    Http { url: String, headers: BTreeMap<String, String>, login: Login },
}

/// For an authorization server that does not register clients by itself.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Login {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub client_metadata_url: Option<String>,
    pub callback_port: u16,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Options {
    url: Option<String>,
    #[serde(deserialize_with = "super::texts")]
    headers: BTreeMap<String, String>,
    oauth: Login,
    timeout: Option<u64>,
    shared: Option<bool>,
    enabled_tools: Option<Vec<String>>,
    disabled_tools: Vec<String>,
}

impl Server {
    pub fn parse(written: &Value) -> Result<Self, String> {
        let options: Options = typed(written)?;
        let transport = match (written["type"].as_str(), options.url.clone()) {
            (None | Some("stdio"), None) => Transport::Stdio(typed(written)?),
            (None | Some("http" | "streamable-http" | "streamableHttp"), Some(url)) => {
                Transport::Http { url, headers: options.headers.clone(), login: options.oauth.clone() }
            }
            (Some("sse"), _) => {
                return Err("The old SSE transport is not supported. Use the server's address for HTTP".into());
            }
            _ => return Err("It needs a command, or the type http and a url".into()),
        };
        let timeout =
            Duration::from_millis(options.timeout.filter(|ms| (1000..=86_400_000).contains(ms)).unwrap_or(CALL_MS));
        Ok(Self { transport, timeout, is_shared: options.shared != Some(false), written: written.clone(), options })
    }

    pub fn offers(&self, tool: &str) -> bool {
        let has_it = |names: &Vec<String>| names.iter().any(|name| name == tool);
        self.options.enabled_tools.as_ref().is_none_or(has_it) && !has_it(&self.options.disabled_tools)
    }

    /// Its command line or its address.
    pub fn line(&self) -> String {
        match &self.transport {
            Transport::Stdio(program) => program.line(),
            Transport::Http { url, .. } => url.clone(),
        }
    }
}

/// The credentials that a server's settings spell out, each with its object and its key.
pub fn written_secrets(server: &Value) -> Vec<(&'static str, &str, &str)> {
    let mut secrets = Vec::new();
    for part in ["env", "headers", "oauth"] {
        for (name, value) in server[part].as_object().into_iter().flatten() {
            let is_named = SECRET_WORDS.iter().any(|word| name.to_uppercase().contains(word));
            let value = value
                .as_str()
                .filter(|it| is_named && it.len() >= 8 && !it.contains("${") && !it.starts_with(['/', '~']));
            secrets.extend(value.map(|value| (part, name.as_str(), value)));
        }
    }
    secrets
}

impl Sources<'_> {
    pub fn servers(&self) -> Vec<Found<Server>> {
        let mut found = self.written(TrustKind::Server, |settings| &settings.mcp_servers);
        for (file, error) in self.layers.into_iter().flat_map(|layers| &layers.unread) {
            let unread = Found::new(file, Provenance::Project, Err(error.to_string()));
            found.push(Found { file: self.project().map(|root| root.join(file)), ..unread });
        }
        for plugin in self.plugins {
            let own = plugin.entries("mcpServers", ".mcp.json").into_iter();
            found.extend(own.map(|entry| Found { name: format!("plugin_{}_{}", plugin.name, entry.name), ..entry }));
        }
        found.retain(|entry| !entry.value.as_ref().is_ok_and(|server| server["disabled"] == true));
        found.into_iter().map(|entry| entry.map(|written| Server::parse(&written))).collect()
    }
}
