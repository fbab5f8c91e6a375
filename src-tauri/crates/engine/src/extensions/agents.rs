//! Other agents, which a thread names as its model.

use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use treadle_api::{ErrorCode, ThreadId};
use treadle_config::extensions::Program;
use treadle_connect::acp;

use super::launch::{Launch, unstarted};
use super::pool::{Need, Service};
use super::{Active, active};
use crate::access::{Access, Way};
use crate::{Engine, Error, Result};

pub const AGENT_PROVIDER: &str = "agent";

pub struct Foreign {
    pub agent: acp::Agent,
    /// The one that this process has open.
    pub session: Mutex<Option<String>>,
}

impl Service for Foreign {
    const MOST: usize = 16;

    fn is_alive(&self) -> bool {
        self.agent.is_alive()
    }
}

/// `codex` for the model `agent/codex`.
pub fn agent_in(model: &str) -> Option<&str> {
    model.strip_prefix(AGENT_PROVIDER)?.strip_prefix('/')
}

impl Engine {
    pub(crate) async fn agents(&self) -> Result<Vec<super::Judged<Program>>> {
        Ok(self.standing(None, None)?.extensions.agents(&self.search_path().await))
    }

    pub(crate) async fn agent_named(&self, name: &str) -> Result<Active<Program>> {
        let mut all = self.agents().await?;
        all.retain(|agent| agent.found.name == name);
        let excuse = all.first().and_then(|agent| agent.excuse()).unwrap_or_else(|| "is not set up.".into());
        let missing = || {
            Error::new(ErrorCode::NoModel, format!("The agent {name} {excuse}")).hint("See Other agents in Settings.")
        };
        active(all).into_iter().next().ok_or_else(missing)
    }

    /// Each thread has a process of its own.
    pub(crate) async fn start_agent(
        &self,
        agent: Active<Program>,
        access: Arc<Access>,
        thread: &ThreadId,
    ) -> Result<Arc<Foreign>> {
        let (engine, extension) = (self.clone(), agent.id.clone());
        let need =
            Need { extension: &extension, key: format!("{thread} {}", agent.value.line()), thread: Some(thread) };
        let start = async move {
            let (mut launch, began) =
                (Launch::of(&engine, Some(&access), &agent, Way::Free).await?, treadle_store::now());
            let piped = engine.processes.pipe(launch.invocation(&agent.value)?).await.map_err(unstarted)?;
            let started = acp::Agent::start(piped, engine.log_of(&agent.id)).await;
            Ok(Foreign {
                agent: started.map_err(|error| engine.failed_start(&agent.id, began, error))?,
                session: Mutex::default(),
            })
        };
        self.services.agents.get(self, need, start.boxed()).await
    }

    /// Proves that it starts and that its user is signed in. It sends no prompt.
    pub(crate) async fn try_agent(&self, name: &str) -> Result<()> {
        let agent = self.agent_named(name).await?;
        let folder = tempfile::tempdir().map_err(unstarted)?;
        let tried = async {
            let mut launch = Launch::of(self, None, &agent, Way::Free).await?;
            launch.folder = folder.path().into();
            let (piped, began) =
                (self.processes.pipe(launch.invocation(&agent.value)?).await.map_err(unstarted)?, treadle_store::now());
            let session =
                async { acp::Agent::start(piped, self.log_of(&agent.id)).await?.session(folder.path(), None).await };
            session.await.map(drop).map_err(|error| self.failed_start(&agent.id, began, error))
        };
        tokio::time::timeout(super::pool::START, tried).await.map_err(|_| super::pool::silent())?
    }
}
