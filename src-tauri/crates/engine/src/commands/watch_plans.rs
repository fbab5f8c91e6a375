//! A thread's plan, kept live.

use treadle_api::*;
use treadle_store::List;
use treadle_workspace::{ContentHash, Watch};

use super::live::{Look, follow, watch_all};
use crate::work::Record;
use crate::work::plans::Planning;
use crate::{Engine, Result};

struct Planner {
    thread: ThreadId,
    /// What is shown where the plan cannot be read any more.
    first: Plans,
}

pub async fn watch_plans(engine: &Engine, OfThread { thread }: OfThread) -> Result<Updates<Plans>> {
    let first = engine.plans_view(&engine.work(&thread)?, &engine.projection_of(&thread)?)?;
    Ok(follow(engine, Planner { thread, first }))
}

impl Planner {
    /// Once a revision is approved, the code is meant to move.
    async fn has_moved(&self, engine: &Engine, planning: &Planning, watch: &mut Option<Watch>) -> Option<bool> {
        let is_approved = planning.approval.as_ref().is_some_and(|it| it.revision == planning.latest());
        let Some(then) = planning.revisions.last().and_then(|it| it.content.as_ref()).filter(|_| !is_approved) else {
            *watch = None;
            return None;
        };
        let timeline = engine.timeline(&engine.place_of(&self.thread).ok()?).await.ok()?;
        if watch.is_none() {
            *watch = Some(watch_all(&timeline.workspace, None).await);
        }
        Some(timeline.content(false).await.ok()??.to_string() != *then)
    }
}

impl Look for Planner {
    type View = Plans;
    const WATCHES: bool = false;

    async fn look(&self, engine: &Engine, watch: &mut Option<Watch>) -> Plans {
        let view = async {
            let planning = engine.work(&self.thread)?;
            let code_has_moved = self.has_moved(engine, &planning, watch).await;
            Result::Ok(Plans { code_has_moved, ..engine.plans_view(&planning, &engine.projection_of(&self.thread)?)? })
        };
        view.await
            .inspect_err(|error| tracing::warn!(%error, "a plan could not be refreshed"))
            .unwrap_or_else(|_| self.first.clone())
    }

    fn stamp(&self, engine: &Engine) -> String {
        let stored =
            engine.store.entry(List::Work(&self.thread), Planning::KEY.as_bytes()).ok().flatten().unwrap_or_default();
        let items = engine.approval(&self.thread).ok().flatten().into_iter().flat_map(|it| it.items);
        let workers: Vec<_> = items.filter_map(|it| engine.store.thread(&it.worker?).ok()).collect();
        format!("{} {workers:?}", ContentHash::of(&stored))
    }
}
