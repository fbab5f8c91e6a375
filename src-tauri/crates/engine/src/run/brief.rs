//! Keeps what the model is offered and told in step with what the gate would allow.

use serde_json::json;
use treadle_api::{Mode, OfMemory, Role};
use treadle_store::List;

use super::Run;
use crate::access::{Access, Apart};
use crate::extensions::skills;
use crate::log::Event;
use crate::tools::plan;
use crate::work::team::LEADS_BRIEF;
use crate::{Result, tools};

const PLAN: &str = "Plan mode is on: you can read and run read-only commands, and all else is refused.";
/// A thread that has had nothing else is never told this.
const USUAL: &str = "Plan mode is off, and no folder is added to the workspace.";

impl Run {
    pub(super) fn brief(&self, access: &Access, prefers_patches: bool) -> Result<()> {
        if access.wants_sandbox() && self.engine.probed.get().is_none() {
            // The first call needs the result, and the model's reply takes longer.
            let engine = self.engine.clone();
            tokio::spawn(async move { engine.try_sandboxes().await.kind });
        }
        if access.mode != Mode::Plan {
            self.engine.prepare_checkpoints(
                access
                    .apart
                    .as_ref()
                    .map_or_else(|| access.project.id.clone().into(), |apart| apart.worktree.id.clone()),
            );
        }
        self.pass_on_notices()?;
        self.pass_on_news()?;
        let listing = self.engine.masker.mask(self.listing.get_or_init(|| skills::listing(access)));
        let is_listed = self.journal.state().history.system.as_deref().is_some_and(|system| system.contains(&*listing));
        let (withheld, text) = (
            tools::withheld(access),
            brief(access) + &self.brief_on_work(access)? + if is_listed { "" } else { &listing },
        );
        let (has_other_tools, is_news) = {
            let history = &self.journal.state().history;
            let form = history.tools.iter().find(|tool| tool.name == tools::ANSWER).map(|tool| &tool.schema);
            (
                history.withheld != withheld || form != self.form().map(|form| &form.written),
                history.brief.as_deref().unwrap_or(USUAL) != self.engine.masker.mask(&text),
            )
        };
        let offered =
            has_other_tools.then(|| Event::Offered { tools: self.terms.offered(prefers_patches, &withheld), withheld });
        let events = offered.into_iter().chain(is_news.then_some(Event::Briefed { text }));
        events.into_iter().try_for_each(|event| self.journal.record(&event).map(drop))
    }

    /// The plan, the goal, the team and the notes.
    fn brief_on_work(&self, access: &Access) -> Result<String> {
        let (engine, thread) = (&self.engine, self.thread());
        let (is_planning, approval) = (access.mode == Mode::Plan, engine.approval(thread)?);
        approval.iter().try_for_each(|approval| self.list_items(approval))?;
        let may_submit = is_planning && access.withholding(&plan::SUBMIT).is_none();
        let parts = [
            may_submit.then(|| {
                format!("Research the task. Answer a mere question in words. {}", plan::introduction(&plan::SUBMIT))
            }),
            (access.role == Some(Role::Lead)).then(|| LEADS_BRIEF.into()),
            approval.map(|approval| approval.brief()),
            self.take_up_goal()?.filter(|_| !is_planning).map(|goal| goal.brief()),
            engine.memory_brief(&OfMemory { project: None, thread: Some(self.owner().clone()) })?,
        ];
        // A thread's system prompt is fixed, so what a later run is given for it comes here.
        let system = self.journal.state().history.system.clone().unwrap_or_default();
        let late = self.terms.system.texts().filter(|text| !system.contains(&*engine.masker.mask(text))).cloned();
        Ok(late.chain(parts.into_iter().flatten()).map(|part| format!("\n\n{part}")).collect())
    }

    /// What the user has reverted or rewound, and what would conflict, as any host has found it.
    pub(super) fn pass_on_notices(&self) -> Result<()> {
        let list = List::Notices(self.thread());
        self.engine.store.list(list)?.iter().try_for_each(|(key, text)| {
            let note = Event::Note { text: String::from_utf8_lossy(text).into() };
            self.journal.write(|entry| entry.add(&note).and_then(|_| entry.writer.remove_from(list, key)))
        })
    }
}

fn brief(access: &Access) -> String {
    let Some(Apart { worktree, .. }) = &access.apart else { return rights(access) };
    format!(
        "{} The workspace is a Git worktree at {}, on a branch of its own. The user merges it into {}, uncommitted work \
         included. Other agents may work beside you, so stay out of the project's checkout.",
        rights(access),
        json!(worktree.path.to_string_lossy()),
        json!(worktree.body.target)
    )
}

fn rights(access: &Access) -> String {
    let names: Vec<_> = access.places.folders.iter().map(|folder| folder.to_string_lossy()).collect();
    let folders = format!("These folders count as part of the workspace: {}", json!(names));
    match (access.mode == Mode::Plan, names.is_empty()) {
        (true, true) => PLAN.into(),
        (true, false) => format!("{PLAN} {folders}"),
        (false, false) => format!("Plan mode is off. {folders}"),
        (false, true) => USUAL.into(),
    }
}
