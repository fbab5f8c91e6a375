//! Editing, comparing and approving a thread's plan.

use treadle_api::*;
use treadle_config::plan;
use treadle_store::{NewMessage, RequestRecord, ThreadRecord};
use treadle_workspace::diff;

use super::messages::deliver;
use crate::run::Asking;
use crate::view::plan as shown;
use crate::work::plans::{Approval, Planning, invalid};
use crate::{Engine, Error, Result, view};

impl Engine {
    /// One that is driven by a model, which alone can submit and follow a plan.
    pub(super) fn planning_thread(&self, thread: &ThreadId) -> Result<ThreadRecord> {
        let refusal = || Error::invalid("That needs one of Treadle's models, and this thread has another agent.");
        Some(self.users_thread(thread)?)
            .filter(|it| crate::extensions::agent_in(&it.model).is_none())
            .ok_or_else(refusal)
    }

    fn revision(&self, thread: &ThreadId, number: u32) -> Result<plan::Plan> {
        self.plan_of(self.work::<Planning>(thread)?.revision(number)?)
    }

    /// With no revision, the latest.
    pub fn plan_text(&self, thread: &ThreadId, revision: Option<u32>, format: PlanFormat) -> Result<String> {
        let plan =
            self.revision(&self.store.thread(thread)?.id, revision.unwrap_or(self.work::<Planning>(thread)?.latest()))?;
        Ok(if format == PlanFormat::Json { plan.to_json() } else { plan.to_yaml() })
    }

    pub(super) fn projection_of(&self, thread: &ThreadId) -> Result<Projection> {
        Ok(self.projection(Some(&self.store.thread(thread)?.workspace)))
    }
}

pub async fn plan_revision(engine: &Engine, OfRevision { thread, revision }: OfRevision) -> Result<Plan> {
    Ok(shown::whole(&engine.revision(&thread, revision)?, &engine.projection_of(&thread)?))
}

pub async fn compare_plans(engine: &Engine, ComparePlans { thread, from, to }: ComparePlans) -> Result<Diff> {
    let (old, new) = (engine.revision(&thread, from)?.to_yaml(), engine.revision(&thread, to)?.to_yaml());
    Ok(view::diff(&diff::Diff::between(&old, &new)?, &engine.projection_of(&thread)?))
}

fn restore(value: &mut serde_json::Value, projection: &Projection) {
    match value {
        serde_json::Value::String(text) => *text = projection.restore(text),
        serde_json::Value::Array(values) => values.iter_mut().for_each(|value| restore(value, projection)),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(|value| restore(value, projection)),
        _ => {}
    }
}

pub async fn save_plan(engine: &Engine, SavePlan { thread, edited, text }: SavePlan) -> Result<u32> {
    let mut written = serde_json::json!(plan::Plan::parse(&text).map_err(invalid)?);
    restore(&mut written, &engine.projection_of(&engine.planning_thread(&thread)?.id)?);
    let (plan, planning) = (plan::Plan::from_value(written).map_err(invalid)?, engine.work::<Planning>(&thread)?);
    let basis = edited.map(|number| planning.revision(number)).transpose()?;
    let revision = engine
        .draft_revision(&thread, &plan, if edited.is_some() { PlanAuthor::User } else { PlanAuthor::Import }, basis)
        .await?;
    engine.change_work(&thread, |planning: &mut Planning| {
        edited.iter().try_for_each(|&number| planning.check_latest(number))?;
        planning.add(&revision)
    })
}

pub async fn export_plan(engine: &Engine, ExportPlan { thread, revision, format }: ExportPlan) -> Result<bool> {
    let name = if format == PlanFormat::Json { "plan.json" } else { "plan.yaml" };
    engine.save_as(name.into(), engine.plan_text(&thread, Some(revision), format)?).await
}

pub async fn ask_for_changes(
    engine: &Engine,
    AskForChanges { thread, revision, feedback }: AskForChanges,
) -> Result<()> {
    let (record, feedback) = (engine.planning_thread(&thread)?, engine.projection_of(&thread)?.restore(&feedback));
    engine.work::<Planning>(&thread)?.check_latest(revision)?;
    let message =
        || Ok(NewMessage::new(MessageKind::Feedback, engine.accept_text(&feedback, MessageKind::Prompt, false)?));
    deliver(engine, &record, MessageKind::Feedback, message).await
}

pub async fn apply_cards(engine: &Engine, OfCards { thread, cards }: OfCards) -> Result<u32> {
    let planning = engine.work::<Planning>(&thread)?;
    let chosen: Vec<_> = planning.cards.iter().filter(|card| cards.contains(&card.id)).collect();
    if chosen.is_empty() || chosen.len() != cards.len() {
        return Err(no_such_card());
    }
    chosen.iter().try_for_each(|card| planning.check_latest(card.revision))?;
    let (number, basis) = (planning.latest(), planning.revision(planning.latest())?);
    let plan = engine.plan_of(basis)?.edited(chosen.iter().map(|card| &card.edit)).map_err(invalid)?;
    let revision = engine.draft_revision(&thread, &plan, PlanAuthor::Cards, Some(basis)).await?;
    engine.change_work(&thread, |planning: &mut Planning| {
        planning.check_latest(number)?;
        planning.cards.retain(|card| !cards.contains(&card.id));
        planning.add(&revision)
    })
}

pub async fn dismiss_cards(engine: &Engine, OfCards { thread, cards }: OfCards) -> Result<()> {
    engine.change_work(&engine.users_thread(&thread)?.id, |planning: &mut Planning| {
        let before = planning.cards.len();
        planning.cards.retain(|card| !cards.contains(&card.id));
        if before - planning.cards.len() == cards.len() { Ok(()) } else { Err(no_such_card()) }
    })
}

fn no_such_card() -> Error {
    Error::stale("That card is not there any more.")
}

pub async fn approve_plan(engine: &Engine, input: ApprovePlan) -> Result<()> {
    let ApprovePlan { thread, revision, direction, mode, confirmed, crew } = input;
    let (record, plan) = (engine.planning_thread(&thread)?, engine.revision(&thread, revision)?);
    if record.is_running() {
        return Err(Error::still_working());
    }
    if mode == Mode::Plan {
        return Err(Error::invalid("A plan cannot be carried out in Plan mode."));
    }
    engine.check_mode(mode, confirmed)?;
    engine.model_of(&record).await?;
    // The run that follows starts with one event, and then has the message.
    let since = engine.store.last_seq(&thread)? + 2;
    if crew == Crew::Batch {
        engine.repository_of(&engine.store.project(&record.project)?).await?;
    }
    engine.change_work(&thread, |planning: &mut Planning| {
        planning.check_latest(revision)?;
        let approval = Approval::of(&plan, revision, direction, planning.approval.as_ref())?;
        (crew == Crew::Batch).then(|| approval.check_batch()).transpose()?;
        planning.approval = Some(Approval { since, ..approval });
        Ok(())
    })?;
    engine.choose_mode(&thread, mode)?;
    let text = match crew {
        Crew::Agent => "Carry out the approved plan.",
        Crew::Team => "/treadle:team Carry out the approved plan.",
        Crew::Batch => "/treadle:batch",
    };
    deliver(engine, &record, MessageKind::Prompt, || Ok(NewMessage::new(MessageKind::Prompt, text.into()))).await
}

/// An answer to the request that a run has left open with its plan.
pub(super) async fn answer(
    engine: &Engine,
    request: &RequestRecord,
    revision: u32,
    has_cards: bool,
    answer: Answer,
) -> Result<()> {
    let thread = request.thread.clone();
    match answer {
        Answer::Allow if !has_cards && engine.revision(&thread, revision)?.directions.len() == 1 => {
            approve_plan(
                engine,
                ApprovePlan { thread, revision, direction: 0, mode: Mode::Ask, confirmed: false, crew: Crew::Agent },
            )
            .await
        }
        Answer::Deny { reason: Some(feedback) } if !feedback.trim().is_empty() => {
            let revision = engine.work::<Planning>(&thread)?.latest();
            ask_for_changes(engine, AskForChanges { thread, revision, feedback }).await
        }
        Answer::Deny { .. } => Ok(engine.store.answer(request, Asking::UNANSWERED).map(drop)?),
        _ => Err(Error::invalid("This plan has directions or edit cards to choose from.")
            .hint("Use the Plan tab, or treadle plan.")),
    }
}

/// A batch's agents lose it too, and are stopped.
pub async fn withdraw_plan(engine: &Engine, OfThread { thread }: OfThread) -> Result<()> {
    let withdraw =
        |thread: &ThreadId| engine.change_work(thread, |planning: &mut Planning| Ok(planning.approval.take()));
    let items = withdraw(&engine.users_thread(&thread)?.id)?.into_iter().flat_map(|approval| approval.items);
    items.filter_map(|it| it.worker).try_for_each(|worker| withdraw(&worker).and_then(|_| engine.stop(&worker)))
}

pub async fn clear_goal(engine: &Engine, OfThread { thread }: OfThread) -> Result<()> {
    engine.set_goal(&engine.users_thread(&thread)?.id, None)
}
