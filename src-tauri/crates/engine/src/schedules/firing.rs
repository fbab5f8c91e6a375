//! Starting the runs that are due.

use std::time::Duration;

use treadle_api::{NewWorktree, ThreadId};
use treadle_store::{ThreadRecord, now};

use super::{Firing, Schedule};
use crate::{Engine, Result, Target, Task};

/// A timer knows nothing of a machine that sleeps or a clock that is set, so the clock is read this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);
/// For a schedule that waits for a run to end.
const SHORTEST_SLEEP: Duration = Duration::from_secs(1);

impl Engine {
    pub(crate) fn fire_schedules_when_due(&self) {
        let (engine, mut listener) = (self.clone(), self.store.bus().listen());
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            loop {
                let wait = engine.fire_due().unwrap_or_else(|error| {
                    tracing::warn!(%error, "the schedules could not be looked at");
                    Some(LONGEST_SLEEP)
                });
                let change = async { while !listener.next().await.is_broad() {} };
                match wait {
                    Some(wait) => drop(tokio::time::timeout(wait, change).await),
                    None => change.await,
                }
            }
        }));
    }

    /// How long to wait before the next look. None if nothing will ever be due.
    fn fire_due(&self) -> Result<Option<Duration>> {
        let schedules = self.schedules()?;
        if schedules.is_empty() {
            return Ok(None);
        }
        let (zone, at, mut times) = (self.zone(), now(), Vec::new());
        for schedule in schedules {
            let Some(next) = schedule.next(&zone) else { continue };
            times.push(Duration::from_millis(next.saturating_sub(at)).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
            if next <= at && !self.is_held_up(&schedule) && self.claim_firing(&schedule, at)? {
                tokio::spawn(self.clone().fire(schedule, at));
            }
        }
        Ok(times.into_iter().min())
    }

    /// Its runs never pile up, and never overtake a request. A thread with jobs is left to the host that has those.
    fn is_held_up(&self, schedule: &Schedule) -> bool {
        let find = |thread: Option<&ThreadId>| self.store.thread(thread?).ok();
        let is_taken =
            |it: ThreadRecord| it.is_running() || it.is_waiting || self.has_jobs_elsewhere(&it.id) == Ok(true);
        find(schedule.thread.as_ref()).is_some_and(is_taken)
            || find(schedule.last.as_ref().and_then(|last| last.thread.as_ref())).is_some_and(|it| it.is_running())
    }

    /// Only one host finds it as it was. All the times that have been missed count as this one, and if the host dies
    /// before the run has started, none is made up for it.
    fn claim_firing(&self, seen: &Schedule, at: u64) -> Result<bool> {
        self.change_schedule(&seen.id, |stored| {
            let is_unclaimed = stored == seen;
            if is_unclaimed {
                (stored.after, stored.last) = (at, Some(Firing { at, thread: None, error: None }));
            }
            is_unclaimed
        })
    }

    async fn fire(self, schedule: Schedule, at: u64) {
        let (id, _running) = (schedule.id.clone(), self.running.subscribe());
        let started = self.start_scheduled(schedule).await;
        let firing = Firing { at, thread: started.clone().ok(), error: started.err() };
        if let Err(error) = self.change_schedule(&id, |stored| stored.last = Some(firing.clone())) {
            tracing::warn!(%error, "a schedule's run is not recorded");
        }
    }

    async fn start_scheduled(
        &self,
        Schedule { project, thread, text, model, mode, budget, has_worktree, .. }: Schedule,
    ) -> Result<ThreadId> {
        let task = Task {
            folder: self.store.project(&project)?.path,
            target: thread.map_or(Target::New, Target::Thread),
            limits: vec![(budget.measure, budget.limit)],
            worktree: has_worktree.then(NewWorktree::default),
            text,
            model,
            mode,
            ..Task::default()
        };
        Ok(self.start_task(task).await?.thread)
    }
}
