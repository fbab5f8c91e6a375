//! Schedules, which any host that stays may fire.

mod firing;
mod when;

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use treadle_api::{ErrorCode, MessageKind, Mode, ProjectId, RunBudget, SaveSchedule, ScheduleId, ThreadId};
use treadle_store::{List, now};

pub use self::when::When;
use crate::work::Record;
use crate::{Engine, Error, Result};

const MAX_SCHEDULES: usize = 100;
const TEXT_BYTES: usize = 20_000;
const LIMITS: std::ops::RangeInclusive<u64> = 1..=1 << 50;

/// It is stored as it is serialized. Add to it, and never change a meaning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub id: ScheduleId,
    pub project: ProjectId,
    pub thread: Option<ThreadId>,
    pub text: String,
    pub when: String,
    pub model: Option<String>,
    pub mode: Mode,
    pub budget: RunBudget,
    pub has_worktree: bool,
    pub is_paused: bool,
    /// No time up to this one is due any more. The next is worked out from it, so a new time zone holds at once.
    pub after: u64,
    pub last: Option<Firing>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Firing {
    pub at: u64,
    pub thread: Option<ThreadId>,
    pub error: Option<Error>,
}

impl Record for Vec<Schedule> {
    const KEY: &str = "schedules";
}

impl Schedule {
    pub fn next(&self, zone: &TimeZone) -> Option<u64> {
        When::parse(&self.when).ok().filter(|_| !self.is_paused)?.next(self.after, zone)
    }
}

fn missing() -> Error {
    Error::new(ErrorCode::NotFound, "There is no such schedule.")
}

impl Engine {
    pub(crate) fn zone(&self) -> TimeZone {
        TimeZone::try_system_with_tz_env(self.environment.text("TZ").map(str::as_bytes)).unwrap_or(TimeZone::UTC)
    }

    pub(crate) fn schedules(&self) -> Result<Vec<Schedule>> {
        self.record_in(List::Host)
    }

    /// Refuses all that can be told without the model.
    pub(crate) fn accept_schedule(&self, input: SaveSchedule) -> Result<Schedule> {
        let SaveSchedule { schedule, project, thread, text, when, model, mode, budget, worktree } = input;
        let projection = self.projection(Some(&self.store.project(&project)?.path));
        let text = self.accept_text(&projection.restore(&text), MessageKind::Prompt, false)?;
        let own = thread.as_ref().map(|thread| self.users_thread(thread)).transpose()?;
        let (after, when) = (now(), when.trim().to_owned());
        let problem = match When::parse(&when)?.next(after, &self.zone()) {
            None => "That time has passed, or never comes.",
            _ if text.len() > TEXT_BYTES => "A schedule's message has at most 20,000 bytes.",
            _ if mode == Mode::Full => "A schedule cannot have Full mode, which needs you there to confirm it.",
            _ if !LIMITS.contains(&budget.limit) => "A schedule needs a budget above zero, and of a sane size.",
            _ if own.is_some_and(|thread| thread.project != project) => "That thread is in another project.",
            _ if thread.is_some() && worktree => "Only a new thread can get a worktree.",
            _ => {
                let (id, model) =
                    (schedule.unwrap_or_else(ScheduleId::random), model.map(|model| projection.restore(&model)));
                return Ok(Schedule {
                    id,
                    project,
                    thread,
                    text,
                    when,
                    model,
                    mode,
                    budget,
                    has_worktree: worktree,
                    is_paused: false,
                    after,
                    last: None,
                });
            }
        };
        Err(Error::invalid(problem))
    }

    /// It fails as its run would, so that nobody finds that out only the morning after.
    pub(crate) async fn keep_schedule(&self, input: SaveSchedule) -> Result<Schedule> {
        let (is_new, new) = (input.schedule.is_none(), self.accept_schedule(input)?);
        let (project, thread) =
            (self.store.project(&new.project)?, new.thread.as_ref().map(|it| self.store.thread(it)).transpose()?);
        let model =
            new.model.clone().or(thread.map(|thread| thread.model)).map_or_else(|| self.usual_model(&project), Ok)?;
        self.check_startable(
            &self.driver(&model).await?,
            &project.path,
            None,
            &[(new.budget.measure, new.budget.limit)],
        )?;
        if new.has_worktree {
            self.repository_of(&project).await?;
        }
        self.change_in(List::Host, |all: &mut Vec<Schedule>| {
            match all.iter().position(|old| old.id == new.id) {
                Some(at) => all[at] = Schedule { last: all[at].last.take(), ..new.clone() },
                None if !is_new => return Err(missing()),
                None if all.len() < MAX_SCHEDULES => all.push(new.clone()),
                None => {
                    return Err(Error::invalid(format!("There are {MAX_SCHEDULES} schedules already."))
                        .hint("Remove one first."));
                }
            }
            Ok(new.clone())
        })
    }

    pub(crate) fn change_schedule<T>(&self, id: &ScheduleId, mut change: impl FnMut(&mut Schedule) -> T) -> Result<T> {
        self.change_in(List::Host, |all: &mut Vec<Schedule>| {
            all.iter_mut().find(|it| it.id == *id).map(&mut change).ok_or_else(missing)
        })
    }

    pub(crate) fn drop_schedule(&self, id: &ScheduleId) -> Result<()> {
        self.change_in(List::Host, |all: &mut Vec<Schedule>| {
            all.extract_if(.., |it| it.id == *id).next().map(drop).ok_or_else(missing)
        })
    }
}
