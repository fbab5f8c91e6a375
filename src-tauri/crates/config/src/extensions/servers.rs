//! MCP servers, as `.mcp.json` describes them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use treadle_api::TrustKind;

use super::{Found, Program, Provenance, Sources, typed};

/// In the user's own settings, this stands for a value that is kept in the keychain.
pub const IN_KEYCHAIN: &str = "${keychain}";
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
    shared: Option<bool>,
    enabled_tools: Option<Vec<String>>,
    disabled_tools: Vec<String>,
}

impl Server {
    pub fn parse(written: &Value) -> Result<Self, String> {
        let options: Options = typed(written)?;
        let transport =
            match (written["type"].as_str().map(|it| it.trim().to_lowercase()).as_deref(), options.url.clone()) {
                (None | Some("stdio"), None) => Transport::Stdio(typed(written)?),
                (None | Some("http" | "streamable-http" | "streamablehttp"), Some(url)) => {
                    Transport::Http { url, headers: options.headers.clone(), login: options.oauth.clone() }
                }
                (Some("sse"), _) => {
                    return Err("The old SSE transport is not supported. Use the server's address for HTTP".into());
                }
                (Some(kind), _) if !["stdio", "http"].contains(&kind) => {
                    return Err(format!("Its type is {kind:?}, and must be stdio or http"));
                }
                _ => return Err("It needs a command, or the type http and a url".into()),
            };
        let timeout = match &written["timeout"] {
            Value::Null => CALL_MS,
            given => given.as_f64().ok_or("timeout must be a number of milliseconds")? as u64,
        };
        let timeout = Duration::from_millis(if (1000..=86_400_000).contains(&timeout) { timeout } else { CALL_MS });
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
