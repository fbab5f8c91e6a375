//! All agents at a glance, and telling the user when one needs them.

mod alerts;
mod facts;

use treadle_api::{Agent, Board, InboxEntry, PlanProgress};
use treadle_store::{RequestRecord, ThreadRecord};

pub use self::alerts::Alert;
pub use self::facts::Facts;
use crate::log::Summary;
use crate::view::Projections;
use crate::{Engine, Result};

const LISTED: u32 = 200;

impl Engine {
    /// It reads only the store.
    pub(crate) fn board(&self, facts: &Facts) -> Result<Board> {
        let mut projections = Projections::new(self);
        let agent = |thread: ThreadRecord| {
            let (projection, todos) = (projections.for_row(&thread), Summary::parse(&thread.summary).todos);
            let worktree = self.worktree_status(&thread, projection)?;
            let done = todos.iter().filter(|todo| todo.is_done()).count() as u32;
            Ok(Agent {
                row: self.thread_row(&thread, projection)?,
                model: projection.text(&thread.model),
                ended: thread.last_run.as_ref().and_then(|run| run.reason),
                plan: (!todos.is_empty()).then_some(PlanProgress { done, total: todos.len() as u32 }),
                changes: worktree
                    .as_ref()
                    .map_or_else(|| facts.changes.get(&thread.id).copied(), |worktree| worktree.changes),
                checks: facts.checks.get(&thread.workspace_id()).copied(),
                worktree,
                cost_micros: self.cost_of(&thread)?,
                contest: thread.placement.contest,
            })
        };
        let agents = self.store.agents(LISTED)?.into_iter().map(agent).collect::<Result<_>>()?;
        let entry = |(request, thread): (RequestRecord, ThreadRecord)| {
            let (since, projection) = (request.at, projections.for_row(&thread));
            Ok(InboxEntry {
                row: self.thread_row(&thread, projection)?,
                request: self.request_view(request, &thread, projection)?,
                since,
            })
        };
        Ok(Board {
            agents,
            inbox: self.inbox()?.into_iter().map(entry).collect::<Result<_>>()?,
            queues: self.merge_queues()?,
        })
    }

    /// Each open request of a listed thread, with the thread that shows it.
    fn inbox(&self) -> Result<Vec<(RequestRecord, ThreadRecord)>> {
        let (projects, mut inbox) = (self.store.projects()?, Vec::new());
        for request in self.store.open_requests(None)? {
            let asker = self.store.thread(&request.thread)?;
            let thread = asker
                .placement
                .parent
                .as_ref()
                .map(|(parent, _)| self.store.thread(parent))
                .transpose()?
                .unwrap_or(asker);
            let is_listed = !thread.archived && projects.iter().any(|project| project.id == thread.project);
            inbox.extend(is_listed.then_some((request, thread)));
        }
        Ok(inbox)
    }
}
