//! Bringing a target's new commits into a worktree.

use std::path::PathBuf;

use serde_json::json;
use treadle_api::{ErrorCode, ThreadId};
use treadle_store::{List, ThreadRecord};

use super::Opened;
use crate::timeline::named;
use crate::{Engine, Error, Result};

impl Engine {
    /// Returns the files that now conflict.
    pub(crate) async fn update(&self, thread: &ThreadId) -> Result<Vec<PathBuf>> {
        let (opened, _running) = (self.open_worktree(thread).await?, self.running.subscribe());
        let (Opened { thread, worktree, repository }, timeline) =
            (&opened, self.timeline(&self.place_of(thread)?).await?);
        let (target, is_subagent) = (&worktree.body.target, self.is_subagent_apart(thread)?);
        let catch_up = async {
            let conflicts = repository.catch_up(target, &thread.title).await?;
            self.follow_submodules(&opened).await;
            Ok(conflicts)
        };
        let (conflicts, _) =
            timeline.around_git(timeline.turn().await?, format!("Update from {target}"), catch_up).await?;
        if !conflicts.is_empty() {
            // Someone has to be able to ask it to resolve them.
            if is_subagent {
                self.store.detach(&thread.id)?;
            }
            let notice = format!(
                "The user has merged {} into your worktree, and these files conflict: {}. Resolve the markers by editing, \
                 and keep what both sides meant; you need not stage or commit that. A file with no markers is binary, or was \
                 deleted by one side: replace it or delete it, or stage it to keep it as it is.",
                json!(target),
                json!(named(conflicts.iter().map(PathBuf::as_path)))
            );
            self.store.edit_list(
                List::Notices(&thread.id),
                &[("markers".into(), Some(self.masker.mask(&notice).as_bytes().into()))],
            )?;
        }
        self.survey(&thread.project, Some(&[worktree.id.clone()].into())).await?;
        Ok(conflicts)
    }

    /// Whether it is a subagent with a worktree of its own. It fails while that or its parent is at work.
    pub(crate) fn is_subagent_apart(&self, thread: &ThreadRecord) -> Result<bool> {
        let Some((parent, _)) = &thread.placement.parent else { return Ok(false) };
        let parent = self.store.thread(parent)?;
        if thread.is_running() || parent.is_running() {
            return Err(Error::new(ErrorCode::Busy, "The thread that this subagent belongs to is still working."));
        }
        Ok(parent.placement.worktree != thread.placement.worktree)
    }

    /// For after its commit has moved. If they cannot be fetched now, its next run tries again and reports it.
    pub(crate) async fn follow_submodules(&self, Opened { worktree, .. }: &Opened) {
        if self.fetch_submodules(worktree, &self.quit).await.is_err()
            && let Err(error) = self.store.edit_worktree(&worktree.id, |body| body.needs_setup = true)
        {
            tracing::warn!(%error, "a worktree's submodules stay where they were");
        }
    }
}
