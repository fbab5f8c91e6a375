//! What an agent hands in through a tool, which ends its turn: a plan, edit cards or an answer in a fixed form.

use serde_json::Value;
use treadle_api::{ErrorCode, ItemId, Mode};
use treadle_config::Schema;

use super::{Asking, Run, Terms};
use crate::log::Event;
use crate::prompt::delimited;
use crate::secrets::masked_json;
use crate::tools::{self, Proposal, Refusal, plan};
use crate::work::plans::Planning;
use crate::{Error, Result, lock};

/// How often in one run something that is not valid goes back to the agent.
const MAX_SLIPS: u32 = 3;

#[derive(Default)]
pub(super) struct Handing {
    /// The user has let a run whose mode is its own enter Plan mode.
    pub is_planning: bool,
    /// The user has asked for changes to the plan.
    is_revising: bool,
    /// The ids of the plan's items that the agent has called completed in this step.
    pub claims: Vec<String>,
    slips: u32,
    last_slip: String,
    /// What the run's caller is told, where this step has handed something in.
    handed: Option<String>,
    request: Option<(ItemId, Proposal)>,
}

impl Terms {
    pub(super) fn offered(&self, prefers_patches: bool, withheld: &[String]) -> Vec<treadle_llm::Tool> {
        let mut all = tools::definitions(prefers_patches, withheld);
        all.extend(self.form.as_deref().map(tools::answer::definition));
        all
    }
}

impl Run {
    pub fn form(&self) -> Option<&Schema> {
        self.terms.form.as_deref()
    }

    pub fn is_revising(&self) -> bool {
        lock(&self.handing).is_revising
    }

    pub fn counting_slips<T>(&self, result: std::result::Result<T, Refusal>) -> std::result::Result<T, Refusal> {
        result.inspect_err(|Refusal(problem)| {
            let mut handing = lock(&self.handing);
            (handing.slips, handing.last_slip) = (handing.slips + 1, problem.clone());
        })
    }

    pub fn hand_in_answer(&self, value: &Value) -> Result<()> {
        let masked = masked_json(&self.engine.masker, value)?;
        lock(&self.report).structured = Some(masked.parse()?);
        lock(&self.handing).handed = Some(masked);
        Ok(())
    }

    pub fn hand_in_plan(&self, item: ItemId, proposal: Proposal, text: &str) {
        let mut handing = lock(&self.handing);
        (handing.handed, handing.request) = (Some(self.engine.masker.mask(text).into()), Some((item, proposal)));
        handing.is_revising = false;
    }

    pub fn enter_plan_mode(&self) -> Result<()> {
        lock(&self.handing).is_planning = self.terms.mode.is_some();
        self.engine.choose_mode(self.thread(), Mode::Plan)
    }

    pub(super) fn misses_answer(&self) -> bool {
        self.terms.form.is_some() && lock(&self.report).structured.is_none()
    }

    pub(super) fn awaits_user(&self) -> bool {
        lock(&self.handing).request.is_some()
    }

    /// For the end of a step. It fails once the agent has had its tries.
    pub(super) fn has_handed_in(&self) -> Result<bool> {
        let mut handing = lock(&self.handing);
        match handing.handed.take() {
            Some(text) => {
                (lock(&self.report).answer, handing.slips) = (text, 0);
                Ok(true)
            }
            None if handing.slips > MAX_SLIPS => Err(Error::new(
                ErrorCode::Provider,
                format!(
                    "The model's output was not valid {} times, so none of it counts. {}",
                    handing.slips, handing.last_slip
                ),
            )),
            None => Ok(false),
        }
    }

    /// The request that the run leaves open, with its stored body.
    pub(super) fn plans_request(&self) -> Result<Option<(ItemId, String)>> {
        let Some((item, proposal)) = lock(&self.handing).request.clone() else { return Ok(None) };
        let asking = Asking { proposal, reason: Default::default(), rules: Vec::new(), confinement: None };
        Ok(Some((item, masked_json(&self.engine.masker, &asking)?)))
    }

    /// What follows the user's feedback. They may have edited the plan, so the agent gets it as it is.
    pub(super) fn begin_revising(&self) -> Result<Event> {
        let planning = self.engine.work::<Planning>(self.thread())?;
        let plan = self.engine.plan_of(planning.revision(planning.latest())?)?;
        let mut handing = lock(&self.handing);
        (handing.is_revising, handing.request) = (true, None);
        let text = format!(
            "That is the user's feedback on revision {} of the plan. {}\n{}",
            planning.latest(),
            plan::introduction(&plan::EDITS),
            delimited("plan", &serde_json::json!(plan).to_string())
        );
        Ok(Event::Note { text })
    }
}
