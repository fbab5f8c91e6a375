//! The checks on a merge's combined tree. A hidden thread runs them, so they pass the gate and have a transcript.

use std::path::PathBuf;
use std::time::Duration;

use treadle_api::{EndReason, ErrorCode, MergeState, MessageKind, Mode, ThreadId};
use treadle_store::{NewMessage, NewThread, Placement, ProjectRecord, ThreadRecord};

use super::landing::Landing;
use super::{cancelled, interrupted};
use crate::run::Terms;
use crate::timeline::named;
use crate::{Error, Report, Result};

const PACE: Duration = Duration::from_millis(100);

impl Landing {
    /// It fails unless every check has been seen to pass on exactly the files of `commit`.
    pub(super) async fn check(&mut self, project: &ProjectRecord, thread: &ThreadRecord, commit: &str) -> Result<()> {
        let engine = self.engine.clone();
        // A merge that was ahead of this one may have changed the settings.
        engine.check_trust_in_checks(project)?;
        if engine.checks(project)?.is_empty() {
            return Ok(());
        }
        let staging = engine.stage(project, &self.order.target, commit).await?;
        let log = engine.store.create_thread(&NewThread {
            project: &project.id,
            title: &format!("Checks for merging “{}”", thread.title),
            model: &thread.model,
            effort: None,
            mode: Mode::Auto,
            placement: Placement { worktree: Some(staging.id), is_hidden: true, ..Placement::default() },
            message: &NewMessage::new(MessageKind::Check, String::new()),
        })?;
        self.order.log = Some(log.clone());
        self.advance(MergeState::Checking)?;
        let report = self.run(&log).await?;
        let cleaner = engine.clone();
        tokio::task::spawn_blocking(move || cleaner.remove_scratch(&log));
        match (report.reason, report.error, report.unrun_checks.first()) {
            (EndReason::Completed, _, None) => {}
            (EndReason::Completed, _, Some((name, why))) => {
                return Err(Error::new(
                    ErrorCode::Forbidden,
                    format!("The check {name} did not run, so nothing was merged. {why}"),
                ));
            }
            (EndReason::Interrupted, ..) => return Err(interrupted()),
            (_, Some(Error { code, message, .. }), _) => {
                return Err(Error::new(code, format!("Nothing was merged into {}. {message}", self.order.target)));
            }
            _ => return Err(report.budget.map_or_else(cancelled, Error::from)),
        }
        let altered = engine.repository_of(project).await?.0.beside(&staging.top).await?.altered().await?;
        if altered.is_empty() {
            return Ok(());
        }
        let files = named(altered.iter().map(PathBuf::as_path));
        Err(Error::new(
            ErrorCode::ChecksFailed,
            format!("The setup or a check changed {files}, so what passed is not what would land."),
        )
        .hint("Run the checks in the thread, so that its work has those changes."))
    }

    /// Cancelling the merge stops it.
    async fn run(&self, log: &ThreadId) -> Result<Report> {
        let (engine, mut listener) = (&self.engine, self.engine.store.bus().listen());
        let terms = Terms { is_unattended: !engine.stays, ..Terms::default() };
        let mut report = engine.start_run(engine.first_lease(log)?, None, terms)?;
        while !engine.store.merge(&self.merge.id)?.is_cleared {
            tokio::select! {
                report = &mut report => return Ok(report?),
                () = listener.any_change(PACE) => {}
            }
        }
        engine.stop(log)?;
        Ok(report.await?)
    }
}
