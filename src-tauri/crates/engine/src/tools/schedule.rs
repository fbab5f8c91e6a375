use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{CallStatus, Measure, Mode, Projection, RunBudget, SaveSchedule, ScheduleId, ToolCall, UseKind};

use super::cards::use_card;
use super::{Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser, spelled};
use crate::log::{Detail, Outcome};
use crate::schedules::Schedule;

pub const SPEC: Spec = Spec {
    name: "Schedule",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Lists, adds or removes this project's schedules, which send a message at a later time, once or repeatedly. \
        The user approves each change. They fire only while Treadle runs.",
    schema: || {
        json!({"type": "object", "required": ["action"], "properties": {
            "action": {"type": "string", "enum": ["list", "add", "remove"]},
            "when": {"type": "string", "description": "For add. Local time: 2027-03-01 09:00, or five cron fields"},
            "message": {"type": "string", "description": "For add"},
            "new_thread": {"type": "boolean", "description": "Each run gets a new thread. Default: it wakes this one"},
            "mode": {"type": "string", "enum": ["plan", "ask", "acceptEdits", "auto"], "description": "Default: ask"},
            "max_turns": {"type": "integer", "description": "Each run's budget of replies. Default: 30"},
            "id": {"type": "string", "description": "For remove"},
        }})
    },
    parse: parser::<Action>,
};
const USUAL_TURNS: u64 = 30;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    List,
    Add { when: String, message: String, new_thread: Option<bool>, mode: Option<Mode>, max_turns: Option<u64> },
    Remove { id: ScheduleId },
}

fn described(schedule: &Schedule) -> Value {
    json!({
        "when": schedule.when,
        "message": schedule.text,
        "runs in": if schedule.thread.is_some() { "an existing thread" } else { "a new thread" },
        "mode": schedule.mode,
        "budget": crate::spelled(schedule.budget.measure, schedule.budget.limit),
    })
}

fn proposal(action: &str, schedule: &Schedule) -> Option<Proposal> {
    let arguments = [vec![("action".into(), action.into())], spelled(&described(schedule))].concat();
    Some(Proposal::Use { tool: SPEC.name.into(), arguments })
}

impl Tool for Action {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        let (engine, project) = (run.engine.clone(), paths.access.project.id.clone());
        let mut own = engine.schedules()?;
        own.retain(|schedule| schedule.project == project);
        match *self {
            Self::List => Ok(Prepared::blocking(None, move || {
                let now = jiff::Timestamp::now().to_zoned_datetime(engine.zone());
                let lines: String = own.iter().map(|it| format!("\n{} {}", it.id, described(it))).collect();
                let text =
                    format!("It is {}. There are {} schedules.{lines}", now.strftime("%A %Y-%m-%d %H:%M"), own.len());
                Ok(Outcome::observed(CallStatus::Succeeded, "schedules", &text, &engine))
            })),
            Self::Remove { id } => {
                let found = own
                    .iter()
                    .find(|it| it.id == id)
                    .ok_or_else(|| Refusal("This project has no such schedule.".into()))?;
                Ok(Prepared::blocking(proposal("remove", found), move || {
                    Ok(engine.drop_schedule(&id).map(|()| Outcome::succeeded("The schedule is removed."))?)
                }))
            }
            Self::Add { when, message, new_thread, mode, max_turns } => {
                let is_new = new_thread == Some(true);
                let input = SaveSchedule {
                    schedule: None,
                    thread: (!is_new).then(|| run.thread().clone()),
                    model: is_new.then(|| engine.store.thread(run.thread())).transpose()?.map(|thread| thread.model),
                    text: message,
                    mode: mode.unwrap_or_default(),
                    budget: RunBudget { measure: Measure::Turns, limit: max_turns.unwrap_or(USUAL_TURNS) },
                    worktree: false,
                    project,
                    when,
                };
                Ok(Prepared::new(proposal("add", &engine.accept_schedule(input.clone())?), async move |_| {
                    let text = format!("It is saved as {}.", engine.keep_schedule(input).await?.id);
                    Ok(Outcome::observed(CallStatus::Succeeded, "schedules", &text, &engine))
                }))
            }
        }
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let (title, input) = match self {
            Self::List => ("list", Value::Null),
            Self::Add { when, message, .. } => ("add", json!({"when": when, "message": message})),
            Self::Remove { id } => ("remove", json!({"id": id})),
        };
        use_card(UseKind::Schedule, title, &input, detail, projection)
    }
}
