//! Makes a worktree ready for work, before the first thing that a run does there.

use std::sync::Arc;

use treadle_api::{ActivityKind, CallStatus, ErrorCode, Mode};

use super::queue::own_command;
use super::{Halt, Run, Step};
use crate::Error;
use crate::log::{Caller, Event, OpenCall};

fn failed(message: impl Into<String>) -> Halt {
    Halt::Failed(Error::new(ErrorCode::Setup, message).hint("Resume the thread to try again."))
}

impl Run {
    /// In Plan mode no command could run, so it is left for later.
    pub(super) async fn set_up(self: &Arc<Self>) -> Step<()> {
        let store = &self.engine.store;
        let pending =
            || Step::Ok(store.worktree_at(self.workspace.root())?.filter(|worktree| worktree.body.needs_setup));
        let Some(worktree) = pending()? else { return Ok(()) };
        let _only = self.unless_cancelled(store.lock(&format!("setup-{}", worktree.id))).await??;
        if pending()?.is_none() {
            return Ok(());
        }
        if worktree.top.join(".gitmodules").is_file() {
            self.journal.record(&Event::Doing { activity: ActivityKind::SettingUp })?;
            match self.engine.fetch_submodules(&worktree, &self.cancel).await {
                _ if self.cancel.is_cancelled() => return Err(Halt::Cancelled),
                Err(error) => return Err(failed(format!("The submodules could not be fetched. {}", error.message))),
                Ok(()) => self.journal.record(&Event::Doing { activity: ActivityKind::Thinking })?,
            };
        }
        let access = self.rules()?;
        match self.engine.worktree_setup(&access.project)? {
            Some(_) if worktree.body.keeps_installed => {}
            Some(_) if access.mode == Mode::Plan => return Ok(()),
            Some((command, _)) => {
                let began = treadle_store::now();
                self.run_setup(&command).await?;
                store.edit_worktree(&worktree.id, |body| body.installed = Some([began, treadle_store::now()]))?;
            }
            None => {}
        }
        Ok(store.edit_worktree(&worktree.id, |body| body.needs_setup = false)?)
    }

    async fn run_setup(self: &Arc<Self>, command: &str) -> Step<()> {
        let call = own_command(command);
        let seq = self.journal.record(&Event::SetupCall { call: call.clone() })?;
        self.gate(&OpenCall::own(seq, call, Caller::Setup)).await?;
        let outcome = self.journal.state().history.last_check.take().filter(|_| !self.cancel.is_cancelled());
        match outcome.ok_or(Halt::Cancelled)?.status {
            CallStatus::Succeeded => Ok(()),
            CallStatus::Failed => Err(failed("The worktree's setup command failed.")),
            _ => Err(failed("The worktree's setup command was not allowed to run.")),
        }
    }
}
