//! `SubmitPlan`, `ProposePlanEdits` and `EnterPlanMode`. No tool ends Plan mode or approves a plan.

use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{CardId, Mode, PlanAuthor, Projection, ToolCall};
use treadle_config::plan::{self, Edit, Plan};

use super::{Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};
use crate::work::plans::{Card, Planning, invalid};

const MAX_CARDS: usize = 20;
const SUMMARY_BYTES: usize = 500;

pub const SUBMIT: Spec = Spec {
    name: "SubmitPlan",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Submits a plan for the user to edit and approve, and ends your turn. Research first. Give more than one \
        direction only where there is a real choice, each with its trade-offs. Items that change different files and \
        depend on nothing can be done in parallel.",
    schema: plan::schema,
    parse: parser::<Submit>,
};

pub const EDITS: Spec = Spec {
    name: "ProposePlanEdits",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Proposes changes to the plan as cards that the user applies or dismisses, and ends your turn. Each card \
        must leave a valid plan by itself.",
    schema: || {
        let direction = &plan::schema()["properties"]["directions"]["items"]["properties"];
        json!({"type": "object", "required": ["revision", "cards"], "properties": {
            "revision": {"type": "integer", "description": "The revision that they are for"},
            "cards": {"type": "array", "items": {"type": "object", "required": ["summary", "direction"], "properties": {
                "summary": {"type": "string"},
                "direction": {"type": "integer", "description": "Counted from 1. One past the last adds a direction"},
                "title": direction["title"], "approach": direction["approach"], "tradeoffs": direction["tradeoffs"],
                "put": {"type": "array", "items": direction["items"]["items"], "description": "Whole items. Each replaces the one with its id, or is added"},
                "remove": {"type": "array", "items": {"type": "string"}, "description": "Ids of items"},
            }}},
        }})
    },
    parse: parser::<Edits>,
};

pub const ENTER: Spec = Spec {
    name: "EnterPlanMode",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Asks the user to switch to Plan mode, for a large or risky task that should be planned first. Only the \
        user can end it.",
    schema: || json!({"type": "object", "properties": {"reason": {"type": "string"}}}),
    parse: parser::<Enter>,
};

/// How to call one of these where it is not in the list of tools.
pub fn introduction(spec: &Spec) -> String {
    format!(
        "Call {}, through UseTool if it is not in your list. {} Its schema is {}",
        spec.name,
        spec.description,
        (spec.schema)()
    )
}

#[derive(Deserialize)]
struct Submit(Value);

#[derive(Deserialize)]
struct Edits(Value);

#[derive(Deserialize)]
struct Enter {
    #[serde(default)]
    reason: String,
}

impl Tool for Submit {
    fn prepare(self: Box<Self>, Context { run, item, .. }: Context) -> Result<Prepared, Refusal> {
        let plan = match run.is_revising() {
            true => Err(Refusal("The user has asked for changes. Propose them with ProposePlanEdits.".into())),
            false => Plan::from_value(self.0).map_err(|problem| invalid(problem).into()),
        };
        let plan = run.counting_slips(plan)?;
        Ok(Prepared::new(None, async move |_| {
            let draft = run
                .cancel
                .run_until_cancelled(run.engine.draft_revision(run.thread(), &plan, PlanAuthor::Agent, None))
                .await;
            let Some(draft) = draft.transpose()? else { return Ok(Outcome::stopped()) };
            let revision = run.engine.change_work(run.thread(), |planning: &mut Planning| planning.add(&draft))?;
            run.hand_in_plan(
                item,
                Proposal::Plan { revision, title: plan.title.clone(), has_cards: false },
                &plan.to_yaml(),
            );
            Ok(Outcome::succeeded(format!("That is revision {revision} of the plan. It waits for the user.")))
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::Plan { title: projection.text(self.0["title"].as_str().unwrap_or_default()).clipped(200), cards: 0 }
    }
}

impl Edits {
    /// With the title of their plan.
    fn cards(self, Context { run, .. }: &Context) -> Result<(Vec<Card>, String), Refusal> {
        #[derive(Deserialize)]
        struct Input {
            revision: u32,
            cards: Vec<Edit>,
        }
        let (Input { revision, cards }, planning) =
            (serde_json::from_value(self.0)?, run.engine.work::<Planning>(run.thread())?);
        planning.check_latest(revision)?;
        let plan = run.engine.plan_of(planning.revision(revision)?)?;
        if !(1..=MAX_CARDS).contains(&cards.len()) {
            return Err(Refusal(format!("Propose 1 to {MAX_CARDS} cards.")));
        }
        for (edit, number) in cards.iter().zip(1..) {
            let problem = match plan.edited([edit]) {
                Ok(_) if !(1..=SUMMARY_BYTES).contains(&edit.summary.trim().len()) => "It needs a short summary".into(),
                Ok(edited) if edited == plan => "It changes nothing".into(),
                Ok(_) => continue,
                Err(problem) => problem,
            };
            return Err(Refusal(format!("Card {number} is not valid. {problem}.")));
        }
        Ok((cards.into_iter().map(|edit| Card { id: CardId::random(), revision, edit }).collect(), plan.title))
    }
}

impl Tool for Edits {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let (cards, title) = context.run.counting_slips(self.cards(&context))?;
        let (Context { run, item, .. }, revision) = (context, cards[0].revision);
        Ok(Prepared::blocking(None, move || {
            run.engine.change_work(run.thread(), |planning: &mut Planning| {
                planning.cards.extend(cards.iter().cloned());
                planning.cards.drain(..planning.cards.len().saturating_sub(2 * MAX_CARDS));
                Ok(())
            })?;
            let summaries: Vec<_> = cards.iter().map(|card| card.edit.summary.as_str()).collect();
            run.hand_in_plan(item, Proposal::Plan { revision, title, has_cards: true }, &summaries.join("\n"));
            Ok(Outcome::succeeded("The cards wait for the user."))
        }))
    }

    fn view(&self, _: Option<&Detail>, _: &Projection) -> ToolCall {
        ToolCall::Plan { title: Default::default(), cards: self.0["cards"].as_array().map_or(0, Vec::len) as u32 }
    }
}

impl Tool for Enter {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        if paths.access.mode == Mode::Plan {
            return Err(Refusal("Plan mode is on already.".into()));
        }
        let why = treadle_exec::keep_ends(&self.reason, 2000).into();
        Ok(Prepared::blocking(Some(Proposal::PlanMode { why }), move || {
            run.enter_plan_mode()?;
            Ok(Outcome::succeeded("Plan mode is on."))
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::PlanMode { reason: projection.text(&self.reason).clipped(2000) }
    }
}
