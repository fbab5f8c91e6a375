//! The programs of extensions that a host keeps running, and their end.

use std::time::Duration;

use treadle_api::{ExtensionId, ThreadId};

use super::pool::Pool;
use super::{Foreign, hooks, languages, logs, servers, web};
use crate::Engine;

/// Archiving waits no longer for hooks.
const SESSION_END: Duration = Duration::from_secs(10);

/// What one host runs and remembers for all of its threads.
#[derive(Default)]
pub struct Services {
    pub servers: Pool<servers::Connection>,
    pub languages: Pool<languages::Running>,
    pub agents: Pool<Foreign>,
    pub sessions: hooks::Sessions,
    pub logs: logs::Logs,
    pub pages: web::Pages,
}

impl Engine {
    /// Ends the thread's session, and the programs that no other thread has used. With none, all.
    pub(crate) async fn end_services(&self, thread: Option<&ThreadId>) {
        if tokio::time::timeout(SESSION_END, self.services.sessions.end(thread)).await.is_err() {
            tracing::warn!("a hook for a session's end was cut short");
        }
        self.services.servers.release(thread);
        self.services.languages.release(thread);
        self.services.agents.release(thread);
        self.stir();
    }

    /// They start anew when they are next needed.
    pub(crate) fn end_programs(&self, is_meant: impl Fn(&ExtensionId) -> bool) {
        self.services.servers.end(&is_meant);
        self.services.languages.end(&is_meant);
        self.services.agents.end(&is_meant);
        self.stir();
    }
}
