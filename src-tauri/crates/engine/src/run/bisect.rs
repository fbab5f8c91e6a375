//! Drives a bisect that the user has started, with one check as its judge.

use std::sync::Arc;

use treadle_api::{CommandEnd, GitOperation};
use treadle_workspace::git::{Bisection, CommitRecord, Repository};

use super::{Halt, Run, Step};
use crate::checks::Check;
use crate::log::{Detail, Event};
use crate::timeline::Timeline;
use crate::{Error, Result};

/// Enough for any history, with some commits that cannot be tested.
const MAX_TRIALS: usize = 60;
/// As with `git bisect run`.
const UNTESTABLE: i32 = 125;

impl Run {
    /// However it ends, the branch is checked out again.
    pub(super) async fn bisect(self: &Arc<Self>, name: &str) -> Step<()> {
        let timeline = self.timeline().await?;
        let repository = Repository::find(&self.engine.processes, &self.workspace).await?;
        let repository = repository.filter(|found| found.operation() == Some(GitOperation::Bisect));
        let repository = repository.ok_or_else(|| Error::invalid("The bisect has been aborted."))?;
        let found = match self.engine.checks_named(&self.rules()?.project, name).map(|mut checks| checks.remove(0)) {
            Ok(check) => self.search(&check, &repository, &timeline).await,
            Err(error) => Err(error.into()),
        };
        end(&repository, &timeline).await?;
        let (commit, problem) =
            found?.map_or_else(|problem| (None, Some(problem.into())), |commit| (Some(commit), None));
        Ok(self.journal.record(&Event::Bisected { check: name.into(), commit, problem }).map(drop)?)
    }

    async fn search(
        self: &Arc<Self>,
        check: &Check,
        repository: &Repository,
        timeline: &Timeline,
    ) -> Step<std::result::Result<CommitRecord, &'static str>> {
        for nth in 0..MAX_TRIALS {
            let verdict = match self.run_check(check, true).await?.detail {
                _ if self.cancel.is_cancelled() => return Err(Halt::Cancelled),
                Some(Detail::Command { end: Some(CommandEnd::Exited { code: 0 }), .. }) => "good",
                Some(Detail::Command { end: Some(CommandEnd::Exited { code }), .. }) if code != UNTESTABLE => "bad",
                Some(Detail::Verified { evidence, .. }) => {
                    if evidence.has_passed() {
                        "good"
                    } else {
                        "bad"
                    }
                }
                Some(Detail::Command { .. }) => "skip",
                _ => return Ok(Err("The check could not be run.")),
            };
            if nth == 0 && verdict != "bad" {
                return Ok(Err("The check does not fail on the newest commit, so there is nothing to find."));
            }
            let _turn = self.cancel.run_until_cancelled(timeline.await_turn()).await.ok_or(Halt::Cancelled)??;
            match repository.judge_commit(verdict).await? {
                Bisection::Going => {}
                Bisection::Found(commit) => return Ok(Ok(commit)),
                Bisection::Stuck => break,
            }
        }
        Ok(Err("The check could not judge the commits that are left."))
    }
}

async fn end(repository: &Repository, timeline: &Timeline) -> Result<()> {
    // Another thread's long command is no reason to leave an old commit checked out.
    let _turn = timeline.turn().await;
    Ok(repository.end_bisect().await?)
}
