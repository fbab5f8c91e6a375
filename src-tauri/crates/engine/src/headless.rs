//! A run started from the command line.

use std::path::{Path, PathBuf};

use tokio::task::JoinHandle;
use treadle_api::{Effort, ErrorCode, Lock, Measure, MessageKind, Mode, NewWorktree, ProjectId, RuleKind, ThreadId};
use treadle_config::{Rule, Schema, is_tool};
use treadle_store::{NewMessage, ProjectRecord, ThreadRecord};

use crate::access::{Access, rules_are_locked};
use crate::commands::{Start, folder_rule};
use crate::engine::open_workspace;
use crate::run::Terms;
use crate::{Engine, Error, Report, Result, mentions};

#[derive(Clone, Default)]
pub struct Task {
    pub folder: PathBuf,
    pub text: String,
    pub kind: MessageKind,
    pub target: Target,
    /// Goes on in a copy of that thread.
    pub forks: bool,
    /// Default: the thread's, or the user's choice for new threads.
    pub model: Option<String>,
    /// Default: the thread's.
    pub effort: Option<Effort>,
    /// Default: those in the settings.
    pub fallback_models: Option<Vec<String>>,
    /// Budgets for this run, in place of those in the settings.
    pub limits: Vec<(Measure, u64)>,
    /// It holds for this run alone, so a thread never carries a script's freedom into the window.
    pub mode: Mode,
    /// Beside those in the settings.
    pub rules: Vec<Rule>,
    /// The only tools that exist for this run.
    pub tools: Option<Vec<String>>,
    /// They count as part of the workspace.
    pub added_folders: Vec<PathBuf>,
    pub is_unattended: bool,
    /// For a new thread.
    pub worktree: Option<NewWorktree>,
    /// The JSON Schema that the answer must fit.
    pub schema: Option<serde_json::Value>,
    pub system: SystemPrompt,
}

/// What a script sets of the system prompt.
#[derive(Debug, Clone, Default)]
pub struct SystemPrompt {
    /// In place of Treadle's own guide. What is said of the project stays.
    pub guide: Option<String>,
    pub appended: Option<String>,
}

#[derive(Clone, Default)]
pub enum Target {
    #[default]
    New,
    /// For a client that has had to name it before its first message.
    NewAs(ThreadId),
    /// The folder's most recently active thread.
    Latest,
    Thread(ThreadId),
}

pub struct Started {
    pub project: ProjectId,
    pub thread: ThreadId,
    /// As `provider/model`.
    pub model: String,
    /// The thread's last event before the run.
    pub after: u64,
    pub report: JoinHandle<Report>,
}

impl SystemPrompt {
    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        self.guide.iter().chain(&self.appended)
    }
}

impl Task {
    /// With those for its folders. It fails if any of them, or of its tools, would not do what it seems to.
    fn all_rules(&self, locks: &[Lock]) -> Result<Vec<Rule>> {
        if let Some(name) = self.tools.iter().flatten().find(|name| !is_tool(name)) {
            return Err(Error::invalid(format!("There is no tool called {name}."))
                .hint("Names are written as Read, Edit or Bash."));
        }
        let folders = self
            .added_folders
            .iter()
            .map(|folder| Rule::parse(RuleKind::Folder, &folder_rule(folder)?).map_err(Error::invalid));
        let rules = self.rules.iter().cloned().map(Ok).chain(folders).collect::<Result<Vec<_>>>()?;
        if locks.contains(&Lock::Rules) && rules.iter().any(Rule::widens) { Err(rules_are_locked()) } else { Ok(rules) }
    }
}

impl Engine {
    pub async fn start_task(&self, task: Task) -> Result<Started> {
        self.accept_text(&task.text, task.kind, false)?;
        let form = task
            .schema
            .clone()
            .map(Schema::new)
            .transpose()
            .map_err(|problem| Error::invalid(format!("{problem}.")))?;
        let existing = self.target_thread(&task)?;
        let project = match &existing {
            Some(thread) => thread.project.clone(),
            None => self.project_at(&task.folder)?,
        };
        let project = self.store.project(&project)?;
        let resolved = self.standing(Some(&project), None)?.resolved;
        let rules = task.all_rules(&resolved.locks)?;
        self.check_mode(task.mode, true)?;
        let model = match task.model.clone().or_else(|| existing.as_ref().map(|thread| thread.model.clone())) {
            Some(model) => model,
            None => self.usual_model(&project)?,
        };
        let model = self.driver(&model).await?;
        if model.model().is_none() && (form.is_some() || task.system.texts().next().is_some()) {
            return Err(Error::invalid("Another agent takes neither a schema nor a system prompt."));
        }
        for model in task.fallback_models.iter().flatten() {
            self.check_startable(&self.model(model).await?.into(), &project.path, existing.as_ref(), &task.limits)?;
        }
        self.check_startable(&model, &project.path, existing.as_ref(), &task.limits)?;
        // Masked again now that the model's key is known.
        let message = NewMessage::new(task.kind, self.accept_text(&task.text, task.kind, false)?);
        let existing = match existing {
            Some(original) if task.forks => Some(self.store.thread(&self.fork(&original.id, None)?)?),
            existing => existing,
        };
        let thread = match &existing {
            Some(thread) => {
                self.restore(thread).await?;
                open_workspace(&thread.workspace).map(|_| thread.id.clone())?
            }
            None => {
                let (project, worktree) = (&self.open_project(&task.folder)?, task.worktree.as_ref());
                let (model, effort, message) = (&model, task.effort, message.clone());
                let id = if let Target::NewAs(id) = &task.target { id.clone() } else { ThreadId::random() };
                self.create(id, &Start { project, model, effort, mode: Mode::Ask, worktree, contest: None, message })
                    .await?
            }
        };
        let lease = self.lease_for_script(&thread).await?;
        let mut only_from = None;
        if let Some(existing) = &existing {
            self.check_errand(existing, &message)?;
            self.store.set_effort(&thread, task.effort.or(existing.effort))?;
            self.store.set_model(&thread, model.id())?;
            only_from = Some(self.store.enqueue(&thread, &message)?);
        }
        let Task { mode, tools, is_unattended, fallback_models, limits, system, .. } = task;
        let terms = Terms {
            mode: Some(mode),
            is_scripted: true,
            rules,
            tools,
            is_unattended,
            only_from: only_from.clone(),
            fallback_models,
            limits,
            system,
            form: form.map(Into::into),
            ..Terms::default()
        };
        let after = self.store.last_seq(&thread)?;
        let report = self.start_run(lease, model.model(), terms);
        // The caller still has the text after an error, so the queue must not.
        if let (Err(_), Some(queued)) = (&report, only_from) {
            self.store.unqueue(&thread, &queued)?;
        }
        Ok(Started { project: project.id, thread, model: model.id().into(), after, report: report? })
    }

    /// For a new thread whose model nobody has named.
    pub(crate) fn usual_model(&self, project: &ProjectRecord) -> Result<String> {
        let named = self.standing(Some(project), None)?.resolved.model;
        let named = named.filter(|_| self.environment.text("TREADLE_MODEL").is_none());
        named.or(self.default_model()?).or_else(|| self.model_for_environment_key()).ok_or_else(no_model)
    }

    /// Runs the project's checks in the thread, sandboxed as in Auto mode. It needs no model.
    pub async fn start_checks(&self, thread: &ThreadId) -> Result<JoinHandle<Report>> {
        let message = NewMessage::new(MessageKind::Check, String::new());
        let record = self.users_thread(thread)?;
        self.check_errand(&record, &message)?;
        self.restore(&record).await?;
        let lease = self.lease_for_script(thread).await?;
        let only_from = Some(self.store.enqueue(thread, &message)?);
        self.start_run(
            lease,
            None,
            Terms { mode: Some(Mode::Auto), is_unattended: true, only_from, ..Terms::default() },
        )
    }

    pub fn workspace_of(&self, thread: &ThreadId) -> Result<PathBuf> {
        Ok(self.store.thread(thread)?.workspace)
    }

    /// The folder's most recently active thread.
    pub fn latest_thread(&self, folder: &Path) -> Result<ThreadId> {
        let none = || Error::new(ErrorCode::NotFound, "This folder has no thread to continue.");
        Ok(self.store.latest_thread(open_workspace(folder)?.root())?.ok_or_else(none)?.id)
    }

    /// How a message names these lines of a file, which is in the thread's workspace or in its project's checkout.
    pub fn mention(&self, thread: &ThreadId, file: &Path, lines: Option<(u32, u32)>) -> Result<String> {
        let record = self.users_thread(thread)?;
        let (workspace, real) = (open_workspace(&record.workspace)?, file.canonicalize().unwrap_or_default());
        let access = Access::load(self, thread, &workspace, &Terms::default())?;
        let own =
            real.strip_prefix(workspace.root()).or(real.strip_prefix(&record.checkout)).ok().and_then(Path::to_str);
        let text = own.map(|own| mention_of(own, lines));
        let problem =
            || Error::invalid(format!("{} is no file of that thread that its agent may read.", file.display()));
        text.filter(|text| !mentions::read(text, &workspace, &access, self).is_empty()).ok_or_else(problem)
    }

    async fn lease_for_script(&self, thread: &ThreadId) -> Result<treadle_store::Lease> {
        let lease = self.lease_unless_running(thread).await?.ok_or_else(busy)?;
        match self.has_jobs_elsewhere(thread)? {
            false => Ok(lease),
            true => {
                Err(Error::new(ErrorCode::Busy, "The app runs jobs of this thread, which this run could not reach.")
                    .hint("Stop them first, or go on in the window."))
            }
        }
    }

    fn target_thread(&self, task: &Task) -> Result<Option<ThreadRecord>> {
        match &task.target {
            Target::New | Target::NewAs(_) => Ok(None),
            Target::Latest => self.users_thread(&self.latest_thread(&task.folder)?).map(Some),
            Target::Thread(thread) => self.users_thread(thread).map(Some),
        }
    }
}

/// How a message names a file of the workspace, or its lines from the first to the last.
pub fn mention_of(path: &str, lines: Option<(u32, u32)>) -> String {
    mentions::spell(path) + &lines.map(|(first, last)| format!("#L{first}-{last}")).unwrap_or_default()
}

fn busy() -> Error {
    Error::new(ErrorCode::Busy, "The thread is already running.").hint("Wait for it, or stop it in the window.")
}

fn no_model() -> Error {
    Error::new(ErrorCode::NoModel, "No model is set up.")
        .hint("Pass --model provider/model, or set TREADLE_MODEL, ANTHROPIC_API_KEY or OPENAI_API_KEY.")
}
