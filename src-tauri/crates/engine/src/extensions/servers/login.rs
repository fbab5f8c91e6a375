//! A server's credentials, which are in the keychain.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::FutureExt;
use treadle_api::ErrorCode;
use treadle_config::extensions::{IN_KEYCHAIN, Provenance, Server, Transport};
use treadle_connect::mcp::{self, Login, Remote, Vault};
use treadle_net::keychain;
use treadle_workspace::ContentHash;
use url::Url;

use crate::access::{Access, Way};
use crate::extensions::Active;
use crate::extensions::launch::Launch;
use crate::models::in_keychain;
use crate::{Engine, Error, Result};

/// For a variable, a header or a client's secret that the user's own settings leave to the keychain.
pub fn value_account(server: &str, part: &str, name: &str) -> String {
    format!("mcp {server} {part} {name}")
}

impl Engine {
    /// Takes out the entries that stand for values in the keychain, and gives those values.
    pub(super) async fn kept_values(
        &self,
        server: &Active<Server>,
        part: &str,
        entries: &mut BTreeMap<String, String>,
    ) -> Result<Vec<(String, String)>> {
        let names: Vec<_> = entries
            .iter()
            .filter(|(_, value)| *value == IN_KEYCHAIN && server.from == Provenance::User)
            .map(|(name, _)| name.clone())
            .collect();
        let mut values = Vec::new();
        for name in names {
            let account = value_account(&server.name, part, &name);
            let value = in_keychain(move || keychain::get(&account)).await.ok().flatten();
            let value = value.ok_or_else(|| {
                Error::new(ErrorCode::NoKeychain, format!("The keychain does not have its {name}."))
                    .hint("Add the server again.")
            })?;
            self.masker.learn(&value);
            entries.remove(&name);
            values.push((name, value.expose().into()));
        }
        Ok(values)
    }

    pub(super) async fn remote(&self, server: &Active<Server>, launch: &Launch) -> Result<Remote> {
        let Transport::Http { url, mut headers, login } = server.value.transport.clone() else {
            return Err(Error::invalid("Only a server that is reached over HTTP has a sign-in."));
        };
        let url = Url::parse(&launch.expand(&url)?)
            .map_err(|error| Error::new(ErrorCode::Settings, format!("Its url is not valid: {error}.")))?;
        let mut secret = login.client_secret.map(|secret| ("clientSecret".into(), secret)).into_iter().collect();
        let mut values = [
            self.kept_values(server, "headers", &mut headers).await?,
            self.kept_values(server, "oauth", &mut secret).await?,
        ];
        for (values, written) in values.iter_mut().zip([headers, secret]) {
            for (name, value) in written {
                values.push((name, launch.expand(&value)?));
            }
        }
        let ([headers, mut secret], engine, address) = (values, self.clone(), ContentHash::of(url.as_str().as_bytes()));
        let lock = Arc::new(move |purpose: &str| {
            let (engine, name) = (engine.clone(), format!("mcp-{address}-{purpose}"));
            async move {
                engine
                    .store
                    .lock(&name)
                    .await
                    .map(|held| Box::new(held) as Box<dyn Send>)
                    .map_err(|error| error.to_string())
            }
            .boxed()
        });
        // A token is kept for the address, so no settings can send it to another.
        let vault = Vault {
            account: format!("mcp login at {} {address}", url.origin().ascii_serialization()),
            lock,
            masker: self.masker.clone(),
        };
        let (client_id, client_metadata_url, callback_port) =
            (login.client_id, login.client_metadata_url, login.callback_port);
        Ok(Remote {
            url,
            headers,
            vault,
            login: Login {
                client_id,
                client_secret: secret.pop().map(|(_, it)| it),
                client_metadata_url,
                callback_port,
            },
        })
    }

    /// `open` shows the user a page.
    pub(crate) async fn log_in(
        &self,
        access: Option<&Arc<Access>>,
        server: &Active<Server>,
        open: impl FnOnce(String) + Send,
    ) -> Result<()> {
        let remote = self.remote(server, &Launch::of(self, access.map(|it| &**it), server, Way::Free).await?).await?;
        // Only the server's refusal says where to sign in, and for what.
        if self.known(&server.id, &server.from).challenge.is_none() {
            self.end_programs(|id| *id == server.id);
            self.connect_server(access, None, server).await.ok();
        }
        let challenge = self.known(&server.id, &server.from).challenge.filter(|it| !it.is_empty());
        let signed = mcp::sign_in(&remote, challenge.as_deref(), open).await;
        signed.map_err(|error| Error::new(ErrorCode::WrongKey, format!("Signing in has failed: {error}.")))?;
        self.end_programs(|id| *id == server.id);
        self.edit_known(&server.id, |known| known.challenge = None)
    }

    pub(crate) async fn log_out(&self, access: Option<&Access>, server: &Active<Server>) -> Result<()> {
        let remote = self.remote(server, &Launch::of(self, access, server, Way::Free).await?).await?;
        self.end_programs(|id| *id == server.id);
        remote.vault.forget().await.map_err(|error| {
            Error::new(ErrorCode::NoKeychain, format!("The sign-in could not be taken out of the keychain: {error}."))
        })
    }
}
