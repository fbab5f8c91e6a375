//! MCP servers: starting them when they are needed, and calling them.

mod known;
mod login;
mod names;

use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use tokio::sync::mpsc;
use treadle_api::{ErrorCode, ItemId, RuleKind, ThreadId};
use treadle_config::extensions::{Server, Transport};
use treadle_connect::mcp::{Client, Elicitation, Greeting, Host, McpError};

pub use self::login::value_account;
pub use self::names::{named, prefix};
use super::launch::{Launch, unstarted};
use super::pool::{Need, Service};
use super::{Active, active};
use crate::access::{Access, Way};
use crate::run::Run;
use crate::{Engine, Error, Result, lock};

type Callers = Arc<Mutex<Vec<mpsc::Sender<Elicitation>>>>;

pub struct Connection {
    pub client: Client,
    /// One for each call in progress.
    callers: Callers,
}

impl Service for Connection {
    const MOST: usize = 64;

    fn is_alive(&self) -> bool {
        self.client.is_alive()
    }
}

impl Access {
    /// Those in force that no rule denies as a whole.
    pub fn usable_servers(&self) -> Vec<Active<Server>> {
        let is_denied = |name: &str| self.resolved.of(RuleKind::Deny).any(|listed| listed.rule.covers(&prefix(name)));
        active(self.extensions.servers())
            .into_iter()
            .filter(|it| !is_denied(&it.name) && self.may_have(&prefix(&it.name)))
            .collect()
    }

    /// The server that a tool's name starts with.
    pub fn server_of(&self, tool: &str) -> Result<Active<Server>> {
        let mut all = self.extensions.servers();
        all.retain(|it| tool.starts_with(&prefix(&it.found.name)));
        all.sort_by_key(|it| (std::cmp::Reverse(it.found.name.len()), it.bar.is_some()));
        let first = all
            .first()
            .ok_or_else(|| Error::invalid("No MCP server has that name. Find its tools with ToolSearch."))?;
        let barred =
            first.excuse().map(|excuse| Error::invalid(format!("The MCP server {} {excuse}", first.found.name)));
        barred.map_or(Ok(()), Err)?;
        Ok(active(all).swap_remove(0))
    }
}

impl Engine {
    /// Threads in one workspace share a server, unless its settings say otherwise.
    pub(crate) fn connect_server(
        &self,
        access: Option<&Arc<Access>>,
        thread: Option<&ThreadId>,
        server: &Active<Server>,
    ) -> impl Future<Output = Result<Arc<Connection>>> + use<> {
        let (engine, own, access) = (self.clone(), server.clone(), access.cloned());
        let place = access.as_ref().map(|access| &access.places.workspace);
        let key = format!(
            "{place:?} {:?} {:?} {:?} {}",
            thread.filter(|_| !server.value.is_shared),
            server.claim.as_ref().map(|it| &it.hash),
            server.from,
            server.value.written
        );
        let start = async move { engine.start_server(access.as_deref(), &own).await }.boxed();
        let (started, engine, server) = (
            self.services.servers.get(self, Need { extension: &server.id, key, thread }, start),
            self.clone(),
            server.clone(),
        );
        async move {
            let connection = started.await?;
            if connection.client.take_change() {
                engine.note_catalog(&server, &connection.client).await?;
            }
            Ok(connection)
        }
    }

    async fn start_server(&self, access: Option<&Access>, server: &Active<Server>) -> Result<Connection> {
        let (callers, log, began) = (Callers::default(), self.log_of(&server.id), treadle_store::now());
        let (listening, noting) = (callers.clone(), log.clone());
        let on_elicitation = Arc::new(move |form| {
            let mut callers = lock(&listening);
            callers.retain(|caller| !caller.is_closed());
            // A form does not say which call it is for, and one thread's must not be put to another.
            if !matches!(&callers[..], [only] if only.try_send(form).is_ok()) {
                noting("It asked for input outside a call or during several, and that was cancelled.");
            }
        });
        let host = Host { root: access.map(|access| access.places.workspace.clone()), log, on_elicitation };
        let mut begun = self.greet(access, server, host.clone(), Greeting::Classic).await?;
        if matches!(begun, Err(McpError::Unwelcome(_))) {
            begun = self.greet(access, server, host, Greeting::Discovery).await?.or(begun);
        }
        let client = begun.map_err(|error| match error {
            McpError::SignIn(_) => self.server_failure(server, error),
            other => self.failed_start(&server.id, began, other),
        })?;
        client.take_change();
        self.note_catalog(server, &client).await.map(|()| Connection { client, callers })
    }

    async fn greet(
        &self,
        access: Option<&Access>,
        server: &Active<Server>,
        host: Host,
        greeting: Greeting,
    ) -> Result<std::result::Result<Client, McpError>> {
        let mut launch = Launch::of(self, access, server, Way::Free).await?.kept_from_strangers(access, server)?;
        let Transport::Stdio(program) = &server.value.transport else {
            return Ok(Client::of_remote(&self.remote(server, &launch).await?, host, greeting).await);
        };
        let mut program = program.clone();
        let kept = self.kept_values(server, "env", &mut program.env).await?;
        launch.variables.extend(kept.into_iter().map(|(name, value)| (name.into(), value.into())));
        let piped = self.processes.pipe(launch.invocation(&program)?).await.map_err(unstarted)?;
        Ok(Client::of_program(piped, host, greeting).await)
    }

    /// One use of a server, within its time limit. With a `caller`, the server can ask the user for input meanwhile.
    pub(crate) async fn use_server<T>(
        &self,
        server: &Active<Server>,
        connection: &Connection,
        caller: Option<(&Run, &ItemId)>,
        work: impl Future<Output = std::result::Result<T, McpError>>,
    ) -> Result<T> {
        let (sender, mut forms) = mpsc::channel(1);
        {
            let mut callers = lock(&connection.callers);
            callers.retain(|caller| !caller.is_closed());
            callers.push(sender);
        }
        let mut work = std::pin::pin!(async {
            connection.client.freshen().await?;
            work.await
        });
        let done = loop {
            tokio::select! {
                done = &mut work => break done,
                () = tokio::time::sleep(server.value.timeout) => break Err(McpError::Failed(format!("it did not answer within {:?}", server.value.timeout))),
                Some(form) = forms.recv() => if let Some((run, item)) = caller {
                    run.fill_in(item, &server.name, form).await?;
                },
            }
        };
        done.map_err(|error| self.server_failure(server, error))
    }

    fn server_failure(&self, server: &Active<Server>, error: McpError) -> Error {
        let McpError::SignIn(challenge) = error else {
            self.services.logs.add(&server.id, &error.to_string());
            return Error::new(
                ErrorCode::Unreachable,
                format!("The MCP server failed: {}.", error.to_string().trim_end_matches('.')),
            );
        };
        let noted = self.edit_known(&server.id, |known| known.challenge = Some(challenge.unwrap_or_default()));
        // A connection that began without a token would never send one.
        if matches!(self.services.servers.state(&server.id), Some(Some(Ok(_)))) {
            self.end_programs(|id| *id == server.id);
        }
        let hint = format!("Sign in under MCP servers in Settings, or run `treadle mcp login {}`.", server.name);
        noted.err().unwrap_or_else(|| {
            Error::new(ErrorCode::MissingKey, "The MCP server needs the user to sign in.").hint(hint)
        })
    }
}
