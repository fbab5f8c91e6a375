//! The merge queue. Each merge is seen through by the host that queued it, once it is first in its project.

mod checks;
mod landing;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use treadle_api::{ErrorCode, Merge, MergeId, MergeQueue, MergeState, MergeThread, Projection, ThreadId};
use treadle_store::{FileLock, MergeRecord, ProjectRecord};

use self::landing::Landing;
use crate::secrets::masked_json;
use crate::{Engine, Error, Result, view};

const PACE: Duration = Duration::from_millis(50);
/// Nothing signals that Git has finished for a host that has died.
const RECHECK: Duration = Duration::from_secs(2);
pub const NO_CHANGES: &str = "The thread has no changes to merge.";
const SHORT_HASH: usize = 7;

/// A merge's body, as it is stored. Add to it, and never change a meaning.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub target: String,
    squash: bool,
    message: String,
    /// The work as it was queued. No other lands.
    tree: String,
    /// What the target is moved to.
    commit: Option<String>,
    log: Option<ThreadId>,
    pub error: Option<Error>,
}

impl Order {
    pub fn of(merge: &MergeRecord) -> Result<Self> {
        Ok(serde_json::from_str(&merge.body)?)
    }
}

fn cancelled() -> Error {
    Error::stale("The merge was cancelled. Nothing was changed.")
}

fn interrupted() -> Error {
    Error::new(ErrorCode::Internal, "Treadle ended before the merge had. Nothing was changed.").hint("Merge it again.")
}

impl Engine {
    pub(crate) async fn queue_merge(
        &self,
        MergeThread { thread, squash, message, version }: MergeThread,
    ) -> Result<MergeId> {
        let opened = self.open_idle_worktree(&thread).await?;
        let ((work, base), project) =
            (opened.work(version.as_ref()).await?, self.store.project(&opened.thread.project)?);
        if work.is_clean && opened.repository.is_ancestor(&work.head, &base).await? {
            return Err(Error::invalid(NO_CHANGES));
        }
        self.check_trust_in_checks(&project)?;
        let message = message.filter(|message| !message.trim().is_empty()).unwrap_or(opened.thread.title);
        let order = Order { target: opened.worktree.body.target, squash, message, tree: work.tree, ..Order::default() };
        let merge = MergeRecord {
            id: MergeId::random(),
            project: project.id,
            worktree: opened.worktree.id,
            thread,
            state: MergeState::Waiting,
            is_cleared: false,
            body: masked_json(&self.masker, &order)?,
        };
        let (id, running) = (merge.id.clone(), self.running.subscribe());
        let Some(lock) = self.claim(&merge)?.zip(self.store.add_merge(&merge)?.then_some(())).map(|(lock, ())| lock)
        else {
            return Err(Error::new(ErrorCode::Busy, "The thread is in the merge queue already."));
        };
        let landing = Landing { engine: self.clone(), order: Order::of(&merge)?, merge, lock };
        tokio::spawn(async move {
            landing.see_through().await;
            drop(running);
        });
        Ok(id)
    }

    /// Checks that are not trusted count as none, and work would land unchecked.
    fn check_trust_in_checks(&self, project: &ProjectRecord) -> Result<()> {
        let untrusted =
            || Error::new(ErrorCode::Settings, "The project's checks cannot run until you trust its settings.");
        if self.has_untrusted_checks(project)? { Err(untrusted().hint("Trust it, and merge again.")) } else { Ok(()) }
    }

    /// Its host holds this for as long as it has not ended.
    fn claim(&self, merge: &MergeRecord) -> Result<Option<FileLock>> {
        Ok(self.store.try_lock(&format!("merge-{}", merge.id))?)
    }

    async fn await_first_place(&self, own: &MergeRecord) -> Result<()> {
        let mut listener = self.store.bus().listen();
        loop {
            let open = self.store.open_merges()?;
            match open.iter().find(|merge| merge.project == own.project) {
                _ if self.store.merge(&own.id)?.is_cleared => return Err(cancelled()),
                Some(first) if first.id != own.id => self.end_if_abandoned(first).await?,
                _ => return Ok(()),
            }
            let change = tokio::time::timeout(RECHECK, listener.any_change(PACE));
            self.quit.run_until_cancelled(change).await.ok_or_else(interrupted)?.ok();
        }
    }

    /// Gives an end to the merges of hosts that have died.
    pub(crate) fn end_abandoned_merges(&self) {
        // If they cannot be listed, nothing can be queued behind them either.
        for merge in self.store.open_merges().unwrap_or_default() {
            let engine = self.clone();
            tokio::spawn(async move {
                if let Err(error) = engine.end_if_abandoned(&merge).await {
                    tracing::warn!(%error, "a merge could not be ended");
                }
            });
        }
    }

    /// Git moves a target even if its host dies meanwhile, so the target says whether it has landed.
    pub(crate) async fn end_if_abandoned(&self, merge: &MergeRecord) -> Result<()> {
        let Some(_lock) = self.claim(merge)? else { return Ok(()) };
        let Some(merge) = Some(self.store.merge(&merge.id)?).filter(MergeRecord::is_open) else { return Ok(()) };
        let mut order = Order::of(&merge)?;
        let has_landed = async {
            let (repository, _) = self.repository_of(&self.store.project(&merge.project).ok()?).await.ok()?;
            repository.is_ancestor(order.commit.as_ref()?, &repository.branch_tip(&order.target).await.ok()?).await.ok()
        };
        let state = if has_landed.await == Some(true) { MergeState::Merged } else { MergeState::Failed };
        order.error = (state == MergeState::Failed).then(interrupted);
        Ok(self
            .store
            .advance_merge(&MergeRecord { state, body: masked_json(&self.masker, &order)?, ..merge })
            .map(drop)?)
    }

    pub(crate) fn merge_view(&self, merge: &MergeRecord, projection: &Projection) -> Result<Merge> {
        let Order { commit, log, error, .. } = Order::of(merge)?;
        let commit = commit.filter(|_| merge.state == MergeState::Merged);
        Ok(Merge {
            id: merge.id.clone(),
            thread: merge.thread.clone(),
            title: projection.text(&self.store.thread(&merge.thread)?.title),
            state: merge.state,
            error: error.map(|error| view::error(&error, projection)),
            log,
            commit: commit.map(|commit| projection.text(commit.get(..SHORT_HASH).unwrap_or(&commit))),
        })
    }

    /// Of the open projects.
    pub(crate) fn merge_queues(&self) -> Result<Vec<MergeQueue>> {
        let (mut queues, listed) = (Vec::<MergeQueue>::new(), self.store.listed_merges()?);
        for project in
            self.store.projects()?.iter().filter(|project| listed.iter().any(|merge| merge.project == project.id))
        {
            let projection = self.projection(Some(&project.path));
            for merge in listed.iter().filter(|merge| merge.project == project.id) {
                let (target, view) = (projection.text(&Order::of(merge)?.target), self.merge_view(merge, &projection)?);
                match queues.iter_mut().find(|queue| queue.project == project.id && queue.target == target) {
                    Some(queue) => queue.merges.push(view),
                    None => queues.push(MergeQueue { project: project.id.clone(), target, merges: vec![view] }),
                }
            }
        }
        Ok(queues)
    }
}
