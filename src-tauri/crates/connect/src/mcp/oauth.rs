//! Signing in to a server. Tokens are kept in the keychain and nowhere else.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use rmcp::transport::auth::{
    AuthClient, AuthError, AuthorizationManager, AuthorizationRequest, AuthorizationSession, CredentialRefreshGuard,
    CredentialStore, OAuthClientConfig, StoredCredentials,
};
use serde_json::json;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use treadle_net::{KeychainError, Masker, Secret, keychain};

use super::{McpError, Remote, failed};
use crate::lines;

const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Default)]
pub struct Login {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub client_metadata_url: Option<String>,
    /// With 0, any that is free.
    pub callback_port: u16,
}

type Lock = dyn Fn(&str) -> BoxFuture<'static, Result<Box<dyn Send>, String>> + Send + Sync;

/// One server's entry in the keychain.
#[derive(Clone)]
pub struct Vault {
    pub account: String,
    /// Takes the lock of this name, which holds across processes. A refresh token may work only once.
    pub lock: Arc<Lock>,
    pub masker: Arc<Masker>,
}

impl Vault {
    async fn with<T: Send + 'static>(
        &self,
        act: impl FnOnce(&str) -> Result<T, KeychainError> + Send + 'static,
    ) -> Result<T, AuthError> {
        let (account, unusable) = (self.account.clone(), AuthError::CredentialStoreError);
        let done =
            tokio::task::spawn_blocking(move || act(&account)).await.map_err(|error| unusable(error.to_string()))?;
        done.map_err(|error| unusable(error.to_string()))
    }

    fn learn(&self, credentials: &StoredCredentials) {
        let tokens = json!(credentials.token_response);
        ["access_token", "refresh_token"]
            .iter()
            .filter_map(|name| tokens[name].as_str())
            .for_each(|token| self.masker.learn(&Secret::new(token)));
    }

    pub async fn forget(&self) -> Result<(), McpError> {
        self.with(keychain::delete).await.map_err(failed)
    }
}

#[async_trait::async_trait]
impl CredentialStore for Vault {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        let saved =
            self.with(|account| if keychain::is_available() { keychain::get(account) } else { Ok(None) }).await?;
        Ok(saved
            .and_then(|saved| serde_json::from_str(saved.expose()).ok())
            .inspect(|credentials| self.learn(credentials)))
    }

    async fn save(&self, credentials: StoredCredentials) -> Result<(), AuthError> {
        self.learn(&credentials);
        self.with(move |account| keychain::set(account, &Secret::new(json!(credentials).to_string()))).await
    }

    /// The SDK asks for this when discovery names another authorization server, which an outage can cause too. It does
    /// not use such tokens, so they can stay until the user signs in or out.
    async fn clear(&self) -> Result<(), AuthError> {
        Ok(())
    }

    async fn acquire_refresh_guard(&self) -> Result<Option<CredentialRefreshGuard>, AuthError> {
        Ok(Some(CredentialRefreshGuard::new((self.lock)("refresh").await.map_err(AuthError::CredentialStoreError)?)))
    }
}

/// A connection's way to its token.
pub(super) struct Bearer {
    pub http: AuthClient<reqwest::Client>,
    pub vault: Vault,
}

impl Bearer {
    /// Refreshes a token that has run out. The SDK looks at its age before it takes its lock, so by itself each process
    /// that had waited would refresh once more.
    pub async fn freshen(&self) -> Result<(), McpError> {
        let _turn = (self.vault.lock)("age").await.map_err(failed)?;
        match self.http.get_access_token().await {
            Ok(_) | Err(AuthError::AuthorizationRequired) => Ok(()),
            Err(error) => Err(failed(error)),
        }
    }
}

async fn manager(remote: &Remote) -> Result<AuthorizationManager, McpError> {
    if remote.url.scheme() != "https" && !treadle_net::is_loopback(&remote.url) {
        return Err(failed("a token is sent only over HTTPS or to this machine"));
    }
    treadle_net::install_cryptography();
    // A company's sign-in page is often on its own network. Metadata addresses stay refused.
    let mut manager = AuthorizationManager::new_allowing_private_addresses(remote.url.clone()).await.map_err(failed)?;
    manager.set_credential_store(remote.vault.clone());
    Ok(manager)
}

/// None if the user has not signed in.
pub(super) async fn signed_in(remote: &Remote) -> Result<Option<AuthorizationManager>, McpError> {
    let has_own = remote.headers.iter().any(|(name, _)| name.eq_ignore_ascii_case("authorization"));
    if has_own || remote.vault.load().await.map_err(failed)?.is_none() {
        return Ok(None);
    }
    let mut manager = manager(remote).await?;
    if !manager.initialize_from_store().await.map_err(failed)? {
        return Ok(None);
    }
    if let Login { client_id: Some(id), client_secret: Some(secret), .. } = &remote.login {
        manager
            .configure_client(OAuthClientConfig::new(id, remote.url.as_str()).with_client_secret(secret))
            .map_err(failed)?;
    }
    Ok(Some(manager))
}

/// `open` shows the user the page. `challenge` is what the server last answered a request with.
pub async fn sign_in(
    remote: &Remote,
    challenge: Option<&str>,
    open: impl FnOnce(String) + Send,
) -> Result<(), McpError> {
    if !remote.vault.with(|_| Ok(keychain::is_available())).await.map_err(failed)? {
        return Err(failed("this system has no keychain, and Treadle never writes a token to a file"));
    }
    let (login, mut manager) = (&remote.login, manager(remote).await?);
    let metadata = manager.resolve_metadata_from_challenge(challenge).await.map_err(failed)?.metadata;
    manager.set_metadata(metadata);
    let listener = TcpListener::bind(("127.0.0.1", login.callback_port)).await.map_err(failed)?;
    // An address that was registered by hand is Claude Code's.
    let host = if login.callback_port == 0 { "127.0.0.1" } else { "localhost" };
    let origin = format!("http://{host}:{}", listener.local_addr().map_err(failed)?.port());
    let mut request = AuthorizationRequest::new(format!("{origin}/callback"))
        .with_client_name("Treadle")
        .with_initial_scope_selection();
    request.client_id.clone_from(&login.client_id);
    request.client_secret.clone_from(&login.client_secret);
    request.client_metadata_url.clone_from(&login.client_metadata_url);
    let session = AuthorizationSession::new(manager, request).await.map_err(|(_, error)| failed(error))?;
    let page =
        url::Url::parse(session.get_authorization_url()).ok().filter(|page| ["http", "https"].contains(&page.scheme()));
    let page = page.ok_or_else(|| failed("its sign-in page is no web address"))?;
    let state =
        page.query_pairs().find(|(name, _)| name == "state").map(|(_, state)| state.into_owned()).unwrap_or_default();
    open(page.into());
    let waited = tokio::time::timeout(PATIENCE, callback(&listener, &state)).await;
    let (mut browser, path) = waited.map_err(|_| failed("nobody signed in within five minutes"))?;
    let exchanged = session.handle_callback_url(&format!("{origin}{path}")).await.map(drop).map_err(failed);
    let text = if exchanged.is_ok() {
        "You are signed in. Go back to Treadle."
    } else {
        "Signing in has failed. Treadle says why."
    };
    let reply = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    // The tab may have been closed.
    browser.write_all(reply.as_bytes()).await.ok();
    exchanged
}

/// The request that carries our state. Browsers also open connections that they never use, and any page can send others.
async fn callback(listener: &TcpListener, state: &str) -> (BufReader<TcpStream>, String) {
    let mut heads = JoinSet::new();
    loop {
        tokio::select! {
            Ok((stream, _)) = listener.accept(), if heads.len() < 32 => drop(heads.spawn(tokio::time::timeout(Duration::from_secs(10), head(stream)))),
            Some(read) = heads.join_next() => if let Ok(Ok(Some((stream, path)))) = read
                && url::form_urlencoded::parse(path.split_once('?').unwrap_or_default().1.as_bytes()).any(|(name, value)| name == "state" && value == state)
            {
                return (stream, path);
            },
            else => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

async fn head(stream: TcpStream) -> Option<(BufReader<TcpStream>, String)> {
    let mut stream = BufReader::new(stream);
    let first = String::from_utf8(lines::next(&mut stream, 16 * 1024).await?).ok()?;
    while !lines::next(&mut stream, 16).await?.trim_ascii().is_empty() {}
    Some((stream, first.split(' ').nth(1).filter(|path| path.starts_with("/callback?"))?.into()))
}
