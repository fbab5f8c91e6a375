//! Listing and changing schedules.

use treadle_api::*;
use treadle_store::now;

use super::live::follow_store;
use crate::schedules::{self, When};
use crate::{Engine, Result, view};

const PREVIEWED: usize = 3;

pub async fn watch_schedules(engine: &Engine, (): ()) -> Result<Updates<Schedules>> {
    follow_store(engine, |engine| {
        let zone = engine.zone();
        let one = |it: schedules::Schedule| {
            let projection = engine.projection(Some(&engine.store.project(&it.project)?.path));
            let firing = |last: schedules::Firing| Firing {
                at: last.at,
                thread: last.thread,
                error: last.error.map(|error| view::error(&error, &projection)),
            };
            Ok(Schedule {
                next_at: it.next(&zone),
                repeats: matches!(When::parse(&it.when), Ok(When::Repeats(_))),
                text: projection.text(&it.text),
                when: projection.text(&it.when),
                model: it.model.map(|model| projection.text(&model)),
                last: it.last.map(firing),
                id: it.id,
                project: it.project,
                thread: it.thread,
                mode: it.mode,
                budget: it.budget,
                worktree: it.has_worktree,
                paused: it.is_paused,
            })
        };
        let schedules = engine.schedules()?.into_iter().map(one).collect::<Result<_>>()?;
        let name = zone.iana_name().or(engine.environment.text("TZ")).unwrap_or("local time");
        Ok(Schedules { schedules, zone: engine.projection(None).text(name) })
    })
}

pub async fn save_schedule(engine: &Engine, input: SaveSchedule) -> Result<ScheduleId> {
    Ok(engine.keep_schedule(input).await?.id)
}

pub async fn pause_schedule(engine: &Engine, PauseSchedule { schedule, paused }: PauseSchedule) -> Result<()> {
    engine.change_schedule(&schedule, |stored| {
        if std::mem::replace(&mut stored.is_paused, paused) {
            stored.after = now();
        }
    })
}

pub async fn remove_schedule(engine: &Engine, OfSchedule { schedule }: OfSchedule) -> Result<()> {
    engine.drop_schedule(&schedule)
}

pub async fn preview_schedule(engine: &Engine, PreviewSchedule { when }: PreviewSchedule) -> Result<Vec<u64>> {
    let (when, zone) = (When::parse(&when)?, engine.zone());
    Ok(std::iter::successors(when.next(now(), &zone), |&at| when.next(at, &zone)).take(PREVIEWED).collect())
}
