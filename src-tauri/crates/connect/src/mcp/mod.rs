//! An MCP client, on the official SDK. What servers send is passed on as JSON.

mod handler;
mod oauth;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rmcp::model::ProtocolVersion;
use rmcp::service::{ClientInitializeError, ClientLifecycleMode, RunningService, serve_client_with_lifecycle};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{IntoTransport, StreamableHttpClientTransport, async_rw::AsyncRwTransport};
use rmcp::{RoleClient, ServiceError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, BufReader};
use treadle_exec::{Leftovers, Piped};
use url::Url;

use self::handler::Handler;
pub use self::handler::{Elicitation, Elicited, Host};
use self::oauth::Bearer;
pub use self::oauth::{Login, Vault, sign_in};
use crate::lines::{self, MESSAGE_BYTES};

const MAX_PAGES: usize = 200;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum McpError {
    /// With the server's challenge, where it gave one.
    #[error("it needs the user to sign in")]
    SignIn(Option<String>),
    /// It answers, but not to this greeting.
    #[error("it refused to begin: {0}")]
    Unwelcome(String),
    #[error("{0}")]
    Failed(String),
}

/// How a connection begins. Servers made for the protocol of July 2026 alone refuse the classic one.
#[derive(Clone, Copy, PartialEq)]
pub enum Greeting {
    Classic,
    Discovery,
}

#[derive(Clone)]
pub struct Remote {
    pub url: Url,
    pub headers: Vec<(String, String)>,
    pub login: Login,
    pub vault: Vault,
}

/// What a server offers. It is stored, so it only gains fields.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Catalog {
    pub instructions: String,
    pub tools: Vec<Tool>,
    pub prompts: Vec<Prompt>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    pub description: String,
    pub input_schema: Value,
    pub annotations: Value,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prompt {
    pub name: String,
    pub description: String,
    pub arguments: Vec<PromptArgument>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PromptArgument {
    pub name: String,
    pub required: bool,
}

/// Dropping it ends the connection and the program.
pub struct Client {
    service: RunningService<RoleClient, Handler>,
    bearer: Option<Bearer>,
    _tree: Option<Leftovers>,
}

fn failed(error: impl std::fmt::Display) -> McpError {
    McpError::Failed(error.to_string())
}

/// From one of the SDK's types to ours, or back.
fn recast<T: DeserializeOwned>(value: impl Serialize) -> Result<T, McpError> {
    serde_json::to_value(value).and_then(serde_json::from_value).map_err(failed)
}

impl From<ServiceError> for McpError {
    fn from(error: ServiceError) -> Self {
        match error {
            _ if error.is_authorization_required() || error.auth_challenge().is_some() => {
                Self::SignIn(error.auth_challenge().map(String::from))
            }
            ServiceError::McpError(error) => failed(error.message),
            ServiceError::TransportClosed => failed("it has ended"),
            ServiceError::TransportSend(error) => failed(crate::web::cause(&error)),
            other => failed(other),
        }
    }
}

impl From<ClientInitializeError> for McpError {
    fn from(error: ClientInitializeError) -> Self {
        match error {
            _ if error.is_authorization_required() || error.auth_challenge().is_some() => {
                Self::SignIn(error.auth_challenge().map(String::from))
            }
            ClientInitializeError::JsonRpcError(error) => Self::Unwelcome(error.message.into()),
            ClientInitializeError::ConnectionClosed(_) => failed("it ended before it answered"),
            ClientInitializeError::TransportError { error, .. } => failed(crate::web::cause(&error)),
            other => failed(other),
        }
    }
}

impl Client {
    pub async fn of_program(
        Piped { input, output, errors, tree }: Piped,
        host: Host,
        greeting: Greeting,
    ) -> Result<Self, McpError> {
        let (log, (mut sifted, messages)) = (host.log.clone(), tokio::io::duplex(64 * 1024));
        let relay = lines::relay(errors, log.clone());
        // Servers print greetings and debugging where only messages belong.
        tokio::spawn(async move {
            let mut output = BufReader::new(output);
            while let Some(line) = lines::next(&mut output, MESSAGE_BYTES).await {
                let is_message =
                    line.trim_ascii().starts_with(b"{") && line.windows(9).any(|word| word == b"\"jsonrpc\"");
                if !is_message {
                    lines::note(&log, &line);
                    tokio::task::coop::consume_budget().await;
                } else if line.len() == MESSAGE_BYTES {
                    return log("It sent a message of more than 32 MiB.");
                } else if sifted.write_all(&[&line[..], b"\n"].concat()).await.is_err() {
                    return;
                }
            }
        });
        let transport = AsyncRwTransport::new_client(messages, input).with_max_line_length(MESSAGE_BYTES);
        let begun = Self::begin(transport, host, greeting, Some(tree)).await;
        if begun.is_err() {
            lines::last_words(relay).await;
        }
        begun
    }

    pub async fn of_remote(remote: &Remote, host: Host, greeting: Greeting) -> Result<Self, McpError> {
        let header = |(name, value): &(String, String)| Some((name.parse().ok()?, value.parse().ok()?));
        let headers: HashMap<_, _> = remote
            .headers
            .iter()
            .map(header)
            .collect::<Option<_>>()
            .ok_or_else(|| failed("a header holds a character that HTTP does not allow"))?;
        let config = StreamableHttpClientTransportConfig::with_uri(remote.url.as_str()).custom_headers(headers);
        let http = treadle_net::client(&remote.url).map_err(failed)?;
        match oauth::signed_in(remote).await? {
            Some(manager) => {
                let bearer =
                    Bearer { http: rmcp::transport::auth::AuthClient::new(http, manager), vault: remote.vault.clone() };
                bearer.freshen().await?;
                let transport = StreamableHttpClientTransport::with_client(bearer.http.clone(), config);
                Ok(Self { bearer: Some(bearer), ..Self::begin(transport, host, greeting, None).await? })
            }
            None => Self::begin(StreamableHttpClientTransport::with_client(http, config), host, greeting, None).await,
        }
    }

    async fn begin<E, A>(
        transport: impl IntoTransport<RoleClient, E, A>,
        host: Host,
        greeting: Greeting,
        tree: Option<Leftovers>,
    ) -> Result<Self, McpError>
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        let mode = match greeting {
            Greeting::Classic => ClientLifecycleMode::Initialize,
            Greeting::Discovery => ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] },
        };
        let handler = Handler { host, has_changed: Arc::default() };
        Ok(Self { service: serve_client_with_lifecycle(handler, transport, mode).await?, bearer: None, _tree: tree })
    }

    pub fn is_alive(&self) -> bool {
        !self.service.is_closed() && !self.service.is_transport_closed()
    }

    /// Whether the server has announced other tools or prompts since the last call of this.
    pub fn take_change(&self) -> bool {
        self.service.service().has_changed.swap(false, Ordering::Relaxed)
    }

    /// For before each use.
    pub async fn freshen(&self) -> Result<(), McpError> {
        futures_util::future::OptionFuture::from(self.bearer.as_ref().map(Bearer::freshen)).await.unwrap_or(Ok(()))
    }

    fn introduction(&self) -> Value {
        json!(self.service.peer_info().as_deref())
    }

    pub async fn catalog(&self) -> Result<Catalog, McpError> {
        let introduction = self.introduction();
        let mut catalog = Catalog {
            instructions: introduction["instructions"].as_str().unwrap_or_default().into(),
            ..Catalog::default()
        };
        let offers = |part: &str| introduction["capabilities"][part].is_object();
        // Some servers have tools and do not say so.
        match self.service.list_all_tools_with_max_pages(MAX_PAGES).await {
            Err(ServiceError::McpError(_)) if !offers("tools") => {}
            tools => catalog.tools = recast(tools?.items)?,
        }
        if offers("prompts") {
            match self.service.list_all_prompts_with_max_pages(MAX_PAGES).await {
                Ok(prompts) => catalog.prompts = recast(prompts.items)?,
                Err(error) => (self.service.service().host.log)(&format!("Its prompts could not be listed: {error}")),
            }
        }
        Ok(catalog)
    }

    /// Dropping the future tells the server to stop.
    pub async fn call(&self, tool: &str, arguments: Value) -> Result<Value, McpError> {
        recast(self.service.call_tool(recast(json!({"name": tool, "arguments": arguments}))?).await?)
    }

    /// Its resources, and then its templates of them.
    pub async fn resources(&self) -> Result<Vec<Value>, McpError> {
        if !self.introduction()["capabilities"]["resources"].is_object() {
            return Ok(Vec::new());
        }
        let mut all: Vec<Value> = recast(self.service.list_all_resources_with_max_pages(MAX_PAGES).await?.items)?;
        match self.service.list_all_resource_templates_with_max_pages(MAX_PAGES).await {
            Err(ServiceError::McpError(_)) => {}
            templates => all.extend(recast::<Vec<Value>>(templates?.items)?),
        }
        Ok(all)
    }

    pub async fn read(&self, uri: &str) -> Result<Value, McpError> {
        recast(self.service.read_resource(recast(json!({"uri": uri}))?).await?)
    }

    pub async fn prompt(&self, name: &str, arguments: Value) -> Result<Value, McpError> {
        recast(self.service.get_prompt(recast(json!({"name": name, "arguments": arguments}))?).await?)
    }
}
