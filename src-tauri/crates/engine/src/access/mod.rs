//! What one call of one thread may do.

mod apart;
mod commands;
mod destructive;
mod files;
mod guarded;
mod ledger;
mod outside;
mod owning;
mod paths;
mod read_only;
mod ruling;
mod running;
mod script;
mod standing;
mod suggest;
mod variables;

use std::path::PathBuf;
use std::sync::OnceLock;

use treadle_api::{Confinement, Lock, Mode, ProjectId, Role, RuleKind, ThreadId};
use treadle_config::{Origin, Places, Resolved, Rule};
use treadle_exec::sandbox::Kind;
use treadle_store::ProjectRecord;
use treadle_workspace::Workspace;

pub use self::apart::Apart;
pub use self::files::{FileRules, is_env_file};
pub use self::guarded::Guarded;
pub use self::ledger::{By, Decided};
pub use self::paths::{Paths, Touch};
pub use self::ruling::{Loss, Reason, Ruling, Way};
pub use self::standing::{Standing, hashes_to_trust, rules_are_locked};
use crate::extensions::Extensions;
use crate::run::Terms;
use crate::tools::{ANSWER, Effect, Proposal, SCHEDULE, Spec, TEAMS, THREADS_OWN};
use crate::work::team::{LEADS_TOOLS, Team};
use crate::{Engine, Result};

pub struct Access {
    pub resolved: Resolved,
    pub project: ProjectRecord,
    pub places: Places,
    /// Set in a worktree.
    pub apart: Option<Apart>,
    pub mode: Mode,
    /// What would confine a command. None in Full mode, where it is turned off, and where none starts.
    pub sandbox: Option<Kind>,
    /// The thread's own folder for temporary files and caches.
    pub scratch: PathBuf,
    workspace: Workspace,
    ceiling: Option<Vec<String>>,
    is_subagent: bool,
    /// Set in a team.
    pub role: Option<Role>,
    /// The only files and folders that it may change, from the workspace's root.
    owned: Option<Vec<PathBuf>>,
    /// The commands of the approved plan.
    planned: Vec<String>,
    pub engine: Engine,
    pub extensions: Extensions,
    guarded: OnceLock<Guarded>,
    file_rules: OnceLock<FileRules>,
}

/// What a call would do.
pub struct Intent<'a> {
    pub spec: Spec,
    pub proposal: Option<&'a Proposal>,
    pub touches: &'a [Touch],
}

impl Access {
    /// As if there were no sandbox, until `with_sandbox`. A subagent has its parent's mode and saved approvals.
    pub fn load(engine: &Engine, thread: &ThreadId, workspace: &Workspace, terms: &Terms) -> Result<Self> {
        let record = engine.store.thread(terms.owner().unwrap_or(thread))?;
        let terms = Terms { mode: terms.mode.or(Some(engine.mode_of(&record))), ..terms.clone() };
        Self::in_project(engine, &record.project, Some(thread), workspace, &terms)
    }

    /// With no thread, it serves only to judge reads.
    pub fn in_project(
        engine: &Engine,
        project: &ProjectId,
        thread: Option<&ThreadId>,
        workspace: &Workspace,
        terms: &Terms,
    ) -> Result<Self> {
        let project = engine.store.project(project)?;
        let Standing { mut resolved, extensions, .. } = engine.standing(Some(&project), terms.owner().or(thread))?;
        terms.rules.iter().for_each(|rule| resolved.add(rule.clone(), Origin::Flag, None));
        let mode = match terms.mode.unwrap_or_default() {
            Mode::Full if resolved.locks.contains(&Lock::FullMode) => Mode::Ask,
            mode => mode,
        };
        let home = engine.folders.home.as_ref().and_then(|home| home.canonicalize().ok());
        let mut places = Places { workspace: workspace.root().into(), folders: Vec::new(), home, copy: None };
        let worktree = engine.store.worktree_at(workspace.root())?;
        places.copy = worktree
            .as_ref()
            .map(|worktree| (apart::checkout_top(worktree, &project.path).into(), worktree.top.clone()));
        places.folders = real_paths(resolved.of(RuleKind::Folder).map(|listed| &listed.rule), &places);
        let scratch = engine.scratch_of(&thread.cloned().unwrap_or_else(ThreadId::random));
        let folders = places.folders.iter().cloned().chain([scratch.join("tmp")]).collect();
        let is_lead =
            terms.parent.is_none() && thread.map(|it| engine.work::<Team>(it)).transpose()?.is_some_and(|it| it.is_on);
        let is_listed = |tool: &String| terms.tools.as_ref().is_none_or(|tools| tools.contains(tool));
        let leads = is_lead.then(|| LEADS_TOOLS.map(String::from).into_iter().filter(is_listed).collect());
        let approval = terms.owner().or(thread).map(|it| engine.approval(it)).transpose()?.flatten();
        Ok(Self {
            workspace: workspace.clone().with_folders(folders),
            ceiling: leads.or_else(|| terms.tools.clone()),
            role: if is_lead { Some(Role::Lead) } else { terms.parent.as_ref().and_then(|parent| parent.in_team) },
            owned: terms.owned.clone(),
            planned: approval.into_iter().flat_map(|it| it.items).flat_map(|it| it.item.checks).collect(),
            is_subagent: terms.parent.is_some(),
            apart: worktree.map(|worktree| Apart::new(worktree, &project.path, &places)),
            engine: engine.clone(),
            sandbox: None,
            guarded: OnceLock::new(),
            file_rules: OnceLock::new(),
            extensions,
            resolved,
            project,
            places,
            mode,
            scratch,
        })
    }

    pub async fn with_sandbox(self) -> Self {
        let sandbox = if self.wants_sandbox() { self.engine.try_sandboxes().await.kind } else { None };
        Self { sandbox, ..self }
    }

    pub fn wants_sandbox(&self) -> bool {
        self.mode != Mode::Full && self.resolved.safety.sandbox
    }

    pub fn temp(&self) -> PathBuf {
        self.scratch.join("tmp")
    }

    pub fn confinement(&self, way: Way) -> Confinement {
        match (way, self.sandbox) {
            (Way::Sandboxed, Some(Kind::Landlock)) => Confinement::PartlySandboxed,
            (Way::Sandboxed, Some(_)) => Confinement::Sandboxed,
            _ => Confinement::Unsandboxed,
        }
    }

    /// The refusal, if the tool is taken out of the model's view.
    pub fn withholding(&self, spec: &Spec) -> Option<Ruling> {
        if self.is_subagent && spec.effect.reaches_other_agents() {
            return Some(Ruling::by_policy("A subagent cannot start or message other agents."));
        }
        if self.is_subagent && THREADS_OWN.contains(&spec.name) {
            return Some(Ruling::by_policy(format!("A subagent cannot use {}.", spec.name)));
        }
        if TEAMS.contains(&spec.name) && self.role.is_none() {
            return Some(Ruling::by_policy("Only a team has that tool, and only the user starts one."));
        }
        if !["", ANSWER].contains(&spec.name) && !self.may_have(spec.name) {
            return Some(Ruling::by_policy(format!("{} is not among this run's tools.", spec.name)));
        }
        self.resolved.of(RuleKind::Deny).find(|listed| spec.is_covered_by(&listed.rule)).map(Ruling::denied_by)
    }

    /// A deny wins over an ask, and an ask over an allow. The way matters only to a command.
    pub async fn judge(&self, intent: &Intent<'_>) -> (Ruling, Way) {
        let ruling = match (self.withholding(&intent.spec), intent.proposal) {
            (Some(refusal), _) => refusal,
            (None, Some(Proposal::Command { command, unsandboxed, .. })) => {
                match self.apart.as_ref().and_then(|apart| apart.judge(command, &self.places)) {
                    Some(refusal) => refusal,
                    None => return self.judge_command(&intent.spec, command, *unsandboxed).await,
                }
            }
            (None, Some(Proposal::Input { text, confinement, .. })) => {
                return self.judge_input(&intent.spec, text, *confinement).await;
            }
            (None, proposal) if intent.spec.effect == Effect::Browse => {
                self.judge_browsing(&intent.spec, proposal.is_some())
            }
            (None, Some(Proposal::Use { tool, arguments }))
                if matches!(intent.spec.effect, Effect::Outside | Effect::Web) =>
            {
                self.judge_outside(intent, tool, arguments)
            }
            // It outlasts the run and its mode, so no rule and no mode stands in for the user.
            (None, Some(_)) if intent.spec.name == SCHEDULE => Ruling::ask(Reason::Mode),
            (None, Some(Proposal::Check { .. } | Proposal::PlanMode { .. })) => Ruling::ask(Reason::Mode),
            (None, _) if intent.spec.effect == Effect::Question => Ruling::ask(Reason::Mode),
            (None, _) => self.judge_files(&intent.spec, intent.touches),
        };
        (ruling, Way::Free)
    }

    /// The user has chosen the command, so the mode does not ask about it. All else holds as for the agent's.
    pub async fn judge_check(&self, intent: &Intent<'_>) -> (Ruling, Way) {
        let Some(Proposal::Command { command, .. }) = intent.proposal else { return self.judge(intent).await };
        // Where nothing more can be allowed, approving a plan allows nothing either.
        if self.planned.contains(command) && !self.can_save() {
            return self.judge_command(&intent.spec, command, false).await;
        }
        match self.judge_command(&intent.spec, command, false).await {
            (Ruling::Allow { .. } | Ruling::Ask { reason: Reason::Mode, .. }, way) => (Ruling::allow(By::Check), way),
            other => other,
        }
    }

    /// Whether an approval that is saved now would have any effect.
    pub fn can_save(&self) -> bool {
        self.resolved.may_widen(&Origin::Saved)
    }
}

/// Where the rules' paths lead. One inside a writable folder is left out, since a command could make it lead anywhere.
fn real_paths<'a>(rules: impl Iterator<Item = &'a Rule>, places: &Places) -> Vec<PathBuf> {
    let written: Vec<_> = rules.filter_map(|rule| rule.path(places)).filter(|path| !places.hold(path)).collect();
    let is_outermost = |path: &&PathBuf| !written.iter().any(|other| path.starts_with(other) && *path != other);
    let mut real: Vec<_> = written.iter().filter(is_outermost).filter_map(|path| path.canonicalize().ok()).collect();
    real.sort();
    real.dedup();
    real
}
