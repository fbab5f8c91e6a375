//! `Dispatch`: a lead gives one teammate a task, and gets its hand-off.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use treadle_api::{ActivityKind, Projection, Role, ToolCall};
use treadle_config::Schema;

use super::agent::{await_result, check_prompt};
use super::answer::evidence_schema;
use super::{Clearance, Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::Error;
use crate::log::{Detail, Outcome};
use crate::run::Delegation;
use crate::subagents::Kind;
use crate::work::overlap;
use crate::work::team::{Assignment, HandOff, ROUTES, Team, may_edit, profile};

const MAX_FILES: usize = 100;
const MAX_ASSIGNMENTS: usize = 500;
const NEEDS_PLAN: &str = "Two or more dispatches need an approved plan. Call SubmitPlan, and wait for the user.";

pub const SPEC: Spec = Spec {
    name: "Dispatch",
    effect: Effect::Delegation,
    offer: Offer::OnRequest,
    description: "Gives a task to a teammate, and returns its hand-off. It sees only the prompt and the TeamBoard. Several in \
        one reply run at once. Only the implementer and the tester change files, the tester has the browser, and the \
        researcher has the web.",
    schema: || {
        let routes: Value = ROUTES.iter().map(|(kind, roles)| (*kind, json!(roles))).collect();
        json!({"type": "object", "required": ["kind", "description", "prompt"], "properties": {
            "kind": {"type": "string", "enum": ROUTES.map(|(kind, _)| kind)},
            "role": {"type": "string", "description": format!("Default: the first for the kind in {routes}")},
            "description": {"type": "string", "description": "A title of a few words"},
            "prompt": {"type": "string"},
            "files": {"type": "array", "items": {"type": "string"}, "description": "The only files and folders that it may change. No patterns"},
        }})
    },
    parse: parser::<Dispatch>,
};

#[derive(Deserialize)]
struct Dispatch {
    kind: String,
    role: Option<Role>,
    description: String,
    prompt: String,
    #[serde(default)]
    files: Vec<String>,
}

fn hand_off_schema() -> Value {
    let lines = json!({"type": "array", "maxItems": 20, "items": {"type": "string", "maxLength": 500}});
    json!({"type": "object", "additionalProperties": false, "required": ["status", "changes", "findings", "evidence", "next_step"], "properties": {
        "status": {"type": "string", "enum": ["done", "partial", "blocked"]},
        "changes": lines, "findings": lines, "evidence": evidence_schema(),
        "next_step": {"type": "string", "maxLength": 500},
    }})
}

impl Dispatch {
    fn role(&self) -> Result<Role, Refusal> {
        let route = ROUTES.iter().find(|(kind, _)| *kind == self.kind);
        let (_, roles) =
            route.ok_or_else(|| Refusal(format!("The kind is one of {}.", json!(ROUTES.map(|(kind, _)| kind)))))?;
        let role = self.role.unwrap_or(roles[0]);
        roles
            .contains(&role)
            .then_some(role)
            .ok_or_else(|| Refusal(format!("That kind of task goes to one of {}.", json!(roles))))
    }

    /// From the workspace's root, with their links followed.
    fn owned(&self, role: Role, Context { run, .. }: &Context) -> Result<Vec<String>, Refusal> {
        let one = |given: &String| {
            let path = run.workspace.resolve(given)?;
            let is_pattern = given.contains('*') && !path.absolute().exists();
            let inside = path.absolute().strip_prefix(run.workspace.root()).ok().filter(|_| !is_pattern);
            inside
                .map(|it| it.to_string_lossy().into())
                .ok_or_else(|| Refusal(format!("{} is no file or folder of the workspace.", json!(given))))
        };
        match self.files.len() {
            _ if !may_edit(role) => Ok(Vec::new()),
            0 if role == Role::Implementer => Err(Refusal("An implementer needs the files that it may change.".into())),
            ..=MAX_FILES => self.files.iter().map(one).collect(),
            _ => Err(Refusal(format!("Name at most {MAX_FILES} files and folders."))),
        }
    }

    /// Takes its files, unless a teammate at work has one of them.
    fn assign(&self, role: Role, files: &[String], Context { run, item, .. }: &Context) -> crate::Result<()> {
        let (has_plan, is_alone) = (run.engine.approval(run.thread())?.is_some(), run.calls_in_step(SPEC.name) == 1);
        run.engine.change_work(run.thread(), |team: &mut Team| {
            let taken =
                team.assignments.iter().filter(|it| it.during.as_ref() == Some(&run.id)).flat_map(|it| &it.files);
            let refusal = match taken.into_iter().find(|theirs| files.iter().any(|own| overlap(own, theirs))) {
                _ if !has_plan && (!is_alone || team.assignments.len() > team.earlier) => NEEDS_PLAN.into(),
                _ if team.assignments.len() >= MAX_ASSIGNMENTS => {
                    format!("The thread has had {MAX_ASSIGNMENTS} dispatches.")
                }
                Some(theirs) => {
                    format!("A teammate at work owns {}. Dispatch this once that has ended.", json!(theirs))
                }
                None => {
                    let (item, during, kind) = (item.clone(), Some(run.id.clone()), self.kind.clone());
                    team.assignments.push(Assignment { item, during, role, kind, files: files.into(), hand_off: None });
                    return Ok(());
                }
            };
            Err(Error::invalid(refusal))
        })
    }

    async fn run(
        self,
        role: Role,
        files: Vec<String>,
        context: Context,
        clearance: Clearance,
    ) -> Result<Outcome, Refusal> {
        let (Context { run, item, .. }, form) = (&context, Schema::new(hand_off_schema()).map_err(Refusal)?);
        self.assign(role, &files, &context)?;
        let scope = if may_edit(role) {
            format!("\n\nYou may change only these files and folders: {}", json!(files))
        } else {
            String::new()
        };
        let delegation = Delegation {
            title: &self.description,
            prompt: &format!("{}{scope}", self.prompt),
            kind: Kind::new(profile(role), true)?,
            has_worktree: false,
            is_background: false,
            form: Some(Arc::new(form)),
            in_team: Some((role, files.iter().map(Into::into).collect())),
        };
        let started = run.delegate(item, delegation, &clearance.access).await;
        let has_started = started.is_ok();
        let outcome = async { await_result(run, started?).await }.await;
        let hand_off: Option<HandOff> = match &outcome {
            Ok(Outcome { detail: Some(Detail::Delegated { result }), .. }) => serde_json::from_str(result).ok(),
            _ => None,
        };
        run.engine.change_work(run.thread(), |team: &mut Team| {
            team.assignments.retain(|it| it.item != *item || has_started);
            team.assignments
                .iter_mut()
                .filter(|it| it.item == *item)
                .for_each(|it| (it.during, it.hand_off) = (None, hand_off.clone()));
            Ok(())
        })?;
        // The card shows it in words.
        let result = hand_off.map(|it| {
            let lines: String = it.changes.iter().chain(&it.findings).map(|line| format!("- {line}\n")).collect();
            format!("**{:?}**\n\n{lines}\n{}", it.status, it.next_step)
        });
        outcome.map(|outcome| Outcome {
            detail: result.map(|result| Detail::Delegated { result }).or(outcome.detail),
            ..outcome
        })
    }
}

impl Tool for Dispatch {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        check_prompt(&self.prompt)?;
        let role = self.role()?;
        let files = self.owned(role, &context)?;
        Ok(Prepared::new(None, move |clearance| self.run(role, files, context, clearance)))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::Subagent {
            description: projection.text(&self.description),
            kind: projection.text(&self.role().map(|role| profile(role).name).unwrap_or_default()),
            prompt: projection.text(&self.prompt),
            background: false,
            result: if let Some(Detail::Delegated { result }) = detail { Some(projection.text(result)) } else { None },
        }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Delegating, None)
    }
}
