//! When a project's conflicts are worked out. `trial` says how.

mod trial;

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;
use std::time::Instant;

use treadle_api::{ProjectId, WorkspaceId};
use treadle_store::{Stage, ThreadRecord, WorktreeRecord};

use self::trial::Trial;
use super::outlook::Outlook;
use crate::{Engine, Result, lock};

/// For each project that is being surveyed, the workspaces that have changed since that began.
#[derive(Default)]
pub struct Surveys(Mutex<HashMap<ProjectId, BTreeSet<WorkspaceId>>>);

/// A worktree with work to merge, and its first thread that is not archived.
struct Contender {
    worktree: WorktreeRecord,
    owner: ThreadRecord,
}

impl Engine {
    /// For when a workspace's files or commits have changed. A burst of calls leads to one survey more.
    pub(crate) fn survey_soon(&self, project: &ProjectId, changed: &WorkspaceId) {
        if self.store.worktrees(Some(project)).is_ok_and(|all| all.is_empty()) {
            return;
        }
        let mut surveys = lock(&self.surveys.0);
        let is_under_way = surveys.contains_key(project);
        surveys.entry(project.clone()).or_default().insert(changed.clone());
        if is_under_way {
            return;
        }
        let (engine, project, running) = (self.clone(), project.clone(), self.running.subscribe());
        tokio::spawn(async move {
            let _running = running;
            while let Some(changed) = engine.take_changed(&project) {
                let began = Instant::now();
                if let Err(error) = engine.survey(&project, Some(&changed)).await {
                    tracing::warn!(%error, "conflicts could not be worked out");
                }
                // Resting as long as it took keeps busy agents from using a whole core on it.
                if lock(&engine.surveys.0).get(&project).is_some_and(|changed| !changed.is_empty()) {
                    engine.quit.run_until_cancelled(tokio::time::sleep(began.elapsed())).await;
                }
            }
        });
    }

    fn take_changed(&self, project: &ProjectId) -> Option<BTreeSet<WorkspaceId>> {
        let mut surveys = lock(&self.surveys.0);
        let changed = Some(std::mem::take(surveys.get_mut(project)?)).filter(|changed| !changed.is_empty());
        changed.or_else(|| surveys.remove(project).and(None))
    }

    /// With no `changed`, it looks at every workspace's files.
    pub(crate) async fn survey(&self, project: &ProjectId, changed: Option<&BTreeSet<WorkspaceId>>) -> Result<()> {
        let (_only, mut contenders) = (self.store.lock(&format!("survey-{project}")).await?, Vec::new());
        for worktree in self.store.worktrees(Some(project))?.into_iter().filter(|it| it.body.branch.is_some()) {
            let is_ready = worktree.body.stage == Stage::Ready;
            let threads = if is_ready { self.store.threads_in(&worktree.id)? } else { Vec::new() };
            match threads.into_iter().find(|thread| !thread.archived) {
                Some(owner) => contenders.push(Contender { worktree, owner }),
                None if Outlook::of(&worktree) != Outlook::default() => self.store.set_outlook(&worktree.id, "{}")?,
                None => {}
            }
        }
        if contenders.is_empty() {
            return Ok(());
        }
        let outlooks = async { Trial::begin(self, project, changed).await?.outlooks(&contenders).await }.await;
        let outlooks = outlooks
            .unwrap_or_else(|error| vec![Outlook { error: Some(error), ..Outlook::default() }; contenders.len()]);
        contenders
            .iter()
            .zip(&outlooks)
            .try_for_each(|(it, outlook)| self.set_outlook(&it.worktree, &it.owner, outlook))
    }
}
