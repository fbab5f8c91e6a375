//! `treadle schedules`.

use clap::{ArgGroup, Args, Subcommand};
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error, spelled};

use crate::arguments::{PermissionMode, amount};
use crate::{current_project, first_of, spelled_out, terminal};

#[derive(Subcommand)]
pub enum SchedulesCommand {
    /// Send a message at a later time, once or repeatedly, while the app or treadle serve runs
    Add(NewSchedule),
    /// List the schedules of all projects
    List {
        /// Print [{id, when, text, thread, paused, next_at, last: {at, thread, error}}], with times in milliseconds
        #[arg(long)]
        json: bool,
    },
    /// Keep a schedule from firing
    Pause { schedule: ScheduleId },
    /// Let it fire again, from now on
    Resume { schedule: ScheduleId },
    /// Delete a schedule
    Remove { schedule: ScheduleId },
}

#[derive(Args)]
#[command(group(ArgGroup::new("budget").required(true)))]
pub struct NewSchedule {
    /// A local time such as "2027-03-01 09:00", or five cron fields such as "0 9 * * MON-FRI"
    when: String,
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// Wake this thread, in place of starting a new one in this project
    #[arg(long)]
    thread: Option<ThreadId>,
    /// Each new thread gets a worktree
    #[arg(long, conflicts_with = "thread")]
    worktree: bool,
    /// Default: the thread's, or as for -p
    #[arg(long, value_name = "PROVIDER/MODEL")]
    model: Option<String>,
    /// What the agent may do without asking. What it asks waits in the inbox. A schedule cannot have full or dontAsk
    #[arg(long, value_name = "MODE", default_value = "ask")]
    permission_mode: PermissionMode,
    /// Each run's budget, in dollars
    #[arg(long, value_name = "X", value_parser = amount::<1_000_000>, group = "budget")]
    max_budget_usd: Option<u64>,
    /// Or in tokens
    #[arg(long, value_name = "N", group = "budget")]
    max_tokens: Option<u64>,
    /// Or in the model's replies
    #[arg(long, value_name = "N", group = "budget")]
    max_turns: Option<u64>,
    /// Or in minutes of work
    #[arg(long, value_name = "X", value_parser = amount::<60_000>, group = "budget")]
    max_minutes: Option<u64>,
}

pub async fn run(engine: &Engine, command: SchedulesCommand) -> Result<(), Error> {
    let pause = |schedule, paused| engine.pause_schedule(PauseSchedule { schedule, paused });
    match command {
        SchedulesCommand::Add(new) => add(engine, new).await,
        SchedulesCommand::Pause { schedule } => pause(schedule, true).await.map_err(spelled_out),
        SchedulesCommand::Resume { schedule } => pause(schedule, false).await.map_err(spelled_out),
        SchedulesCommand::Remove { schedule } => {
            engine.remove_schedule(OfSchedule { schedule }).await.map_err(spelled_out)
        }
        SchedulesCommand::List { json } => {
            let schedules = first_of(engine.watch_schedules(()).await).await?.schedules;
            terminal::print_list(schedules.iter().map(entry).collect(), json, "There is no schedule.")
        }
    }
}

async fn add(engine: &Engine, new: NewSchedule) -> Result<(), Error> {
    let NewSchedule { when, text, thread, worktree, model, permission_mode, .. } = new;
    if permission_mode == PermissionMode::DontAsk {
        return Err(Error::invalid("A schedule's requests wait in the inbox, so it has no dontAsk."));
    }
    let mut limits = Measure::ALL.into_iter().zip([new.max_budget_usd, new.max_tokens, new.max_turns, new.max_minutes]);
    let budget = limits.find_map(|(measure, limit)| Some(RunBudget { measure, limit: limit? }));
    let (project, budget) =
        (current_project(engine)?, budget.ok_or_else(|| Error::invalid("A schedule needs a budget."))?);
    let input = SaveSchedule {
        schedule: None,
        project,
        thread,
        text,
        when,
        model,
        mode: permission_mode.into(),
        budget,
        worktree,
    };
    terminal::print(engine.save_schedule(input).await.map_err(spelled_out)?.as_str())
}

fn entry(it: &Schedule) -> (Value, String) {
    let error = it.last.as_ref().and_then(|last| Some(last.error.as_ref()?.message.spelled_out()));
    let last = it.last.as_ref().map(|last| json!({"at": last.at, "thread": last.thread, "error": error}));
    let (when, text) = (it.when.spelled_out(), it.text.spelled_out());
    let next = match it.next_at.and_then(|at| jiff::Timestamp::from_millisecond(at as i64).ok()) {
        Some(at) => at.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("next at %Y-%m-%d %H:%M").to_string(),
        None => if it.paused { "paused" } else { "done" }.into(),
    };
    let failure = error.map(|error| format!(", last time: {error}")).unwrap_or_default();
    let line = format!(
        "{}  {when}  {text:.60}  ({next}, up to {}{failure})",
        it.id,
        spelled(it.budget.measure, it.budget.limit)
    );
    (
        json!({"id": it.id, "when": when, "text": text, "thread": it.thread, "paused": it.paused, "next_at": it.next_at, "last": last}),
        line,
    )
}
