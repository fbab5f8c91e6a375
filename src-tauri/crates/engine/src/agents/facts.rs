//! What the Agents view knows only from looking at files.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::sync::watch;
use treadle_api::{CheckStatus, Place, Tally, ThreadId, WorkspaceId};
use treadle_store::ThreadRecord;
use treadle_workspace::ContentHash;
use treadle_workspace::git::head_of;

use crate::checks::worst;
use crate::review::Listing;
use crate::{Engine, Result};

/// Only so many of the newest workspaces are looked at, and as many threads in checkouts. Each takes a scanner.
const LOOKED_AT: usize = 20;
const PACE: Duration = Duration::from_millis(300);
/// Nothing signals an edit or a commit that is made outside Treadle.
const RECHECK: Duration = Duration::from_secs(10);

#[derive(Default, PartialEq)]
pub struct Facts {
    /// Of threads in a checkout. A worktree's are in its outlook.
    pub changes: HashMap<ThreadId, Tally>,
    pub checks: HashMap<WorkspaceId, CheckStatus>,
}

/// A workspace's commit and files.
type Print = (Option<String>, Option<ContentHash>);

#[derive(Default)]
struct Looker {
    prints: HashMap<WorkspaceId, Print>,
    /// With the checkpoint and the files that each was counted at.
    tallies: HashMap<ThreadId, ((u64, Option<ContentHash>), Tally)>,
}

impl Engine {
    /// It keeps them up to date for as long as anyone holds the receiver.
    pub(crate) fn follow_facts(&self) -> watch::Receiver<Facts> {
        let ((facts, receiver), engine) = (watch::channel(Facts::default()), self.clone());
        tokio::spawn(async move {
            let (mut listener, mut looker) = (engine.store.bus().listen(), Looker::default());
            while !facts.is_closed() {
                let began = Instant::now();
                engine.end_abandoned_merges();
                match looker.look(&engine).await {
                    Ok(new) => drop(facts.send_if_modified(|old| std::mem::replace(old, new) != *old)),
                    Err(error) => tracing::warn!(%error, "the agents' changes and checks could not be refreshed"),
                }
                // It never takes more than a fifth of a core.
                tokio::time::sleep(began.elapsed() * 4).await;
                tokio::time::timeout(RECHECK, listener.any_change(PACE)).await.ok();
            }
        });
        receiver
    }
}

impl Looker {
    async fn look(&mut self, engine: &Engine) -> Result<Facts> {
        let (threads, mut facts, mut workspaces) = (engine.store.agents(super::LISTED)?, Facts::default(), Vec::new());
        for workspace in threads.iter().flat_map(|thread| [thread.workspace_id(), thread.project.clone().into()]) {
            if !workspaces.contains(&workspace) && workspaces.len() < LOOKED_AT {
                workspaces.push(workspace);
            }
        }
        // A folder that has gone, or settings that cannot be read, leave that one's facts unknown.
        for workspace in workspaces {
            facts.checks.extend(self.checks(engine, &workspace).await.ok().flatten().map(|status| (workspace, status)));
        }
        for thread in threads.iter().filter(|thread| thread.placement.worktree.is_none()).take(LOOKED_AT) {
            facts.changes.extend(self.changes(engine, thread).await.ok().map(|tally| (thread.id.clone(), tally)));
        }
        Ok(facts)
    }

    /// It also has conflicts worked out anew where the workspace has changed.
    async fn checks(&mut self, engine: &Engine, workspace: &WorkspaceId) -> Result<Option<CheckStatus>> {
        let timeline = engine.timeline(&Place { workspace: workspace.clone(), thread: None }).await?;
        let print = (head_of(timeline.workspace.root()), timeline.content(false).await?);
        if self.prints.insert(workspace.clone(), print.clone()).as_ref() != Some(&print) {
            engine.survey_soon(&timeline.project, workspace);
        }
        let checks = engine.checks(&engine.store.project(&timeline.project)?)?;
        let statuses = checks
            .iter()
            .map(|check| Ok(engine.standing_of(&timeline, check, print.1)?.0))
            .collect::<Result<Vec<_>>>()?;
        Ok((!statuses.is_empty()).then(|| worst(&statuses)))
    }

    async fn changes(&mut self, engine: &Engine, thread: &ThreadRecord) -> Result<Tally> {
        let place = Place { workspace: thread.workspace_id(), thread: Some(thread.id.clone()) };
        let Some(checkpoint) = engine.last_checkpoint(&place) else { return Ok(Tally::default()) };
        let key = (checkpoint, self.prints.get(&place.workspace).and_then(|print| print.1));
        let tally = match self.tallies.get(&thread.id).filter(|(known, _)| *known == key) {
            Some(&(_, tally)) => tally,
            None => engine.timeline(&place).await?.work(Listing::tally).await?,
        };
        self.tallies.insert(thread.id.clone(), (key, tally));
        Ok(tally)
    }
}
