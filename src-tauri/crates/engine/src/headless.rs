//! A run started from the command line.

use std::path::PathBuf;

use tokio::task::JoinHandle;
use treadle_api::{Effort, ErrorCode, Measure, MessageKind, Mode, ThreadId};
use treadle_store::{NewMessage, NewThread, ThreadRecord};

use crate::engine::open_workspace;
use crate::run::{Terms, title_from_message};
use crate::{Engine, Error, Report, Result, tools};

#[derive(Default)]
pub struct Task {
    pub folder: PathBuf,
    pub text: String,
    pub kind: MessageKind,
    pub target: Target,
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
    pub allowed_tools: Vec<String>,
    pub is_unattended: bool,
}

#[derive(Default)]
pub enum Target {
    #[default]
    New,
    /// The folder's most recently active thread.
    Latest,
    Thread(ThreadId),
}

pub struct Started {
    pub thread: ThreadId,
    pub report: JoinHandle<Report>,
}

impl Engine {
    pub async fn start_task(&self, task: Task) -> Result<Started> {
        self.accept_text(&task.text, task.kind, false)?;
        check_tool_names(&task.allowed_tools)?;
        let existing = self.target_thread(&task)?;
        let model = match task.model.clone().or_else(|| existing.as_ref().map(|thread| thread.model.clone())) {
            Some(model) => model,
            None => self.default_model()?.or_else(|| self.model_for_environment_key()).ok_or_else(no_model)?,
        };
        let model = self.model(&model).await?;
        for model in task.fallback_models.iter().flatten() {
            self.check_startable(&self.model(model).await?, existing.as_ref(), &task.limits)?;
        }
        self.check_startable(&model, existing.as_ref(), &task.limits)?;
        // Masked again now that the model's key is known.
        let message = NewMessage::new(task.kind, self.accept_text(&task.text, task.kind, false)?);
        let thread = match &existing {
            Some(thread) => open_workspace(&thread.workspace).map(|_| thread.id.clone())?,
            None => {
                let (project, title) = (self.open_project(&task.folder)?.id, title_from_message(&message.text));
                self.store.create_thread(&NewThread {
                    project: &project,
                    title: &title,
                    model: &model.id,
                    effort: task.effort,
                    mode: Mode::Ask,
                    message: &message,
                })?
            }
        };
        let busy = || {
            Error::new(ErrorCode::Busy, "The thread is already running.").hint("Wait for it, or stop it in the window.")
        };
        let lease = self.lease_unless_running(&thread).await?.ok_or_else(busy)?;
        let mut only_from = None;
        if let Some(existing) = &existing {
            self.check_compactable(existing, task.kind)?;
            self.store.set_effort(&thread, task.effort.or(existing.effort))?;
            self.store.set_model(&thread, &model.id)?;
            only_from = Some(self.store.enqueue(&thread, &message)?);
        }
        let Task { mode, allowed_tools, is_unattended, fallback_models, limits, .. } = task;
        let terms = Terms {
            mode: Some(mode),
            allowed_tools,
            is_unattended,
            only_from: only_from.clone(),
            fallback_models,
            limits,
        };
        let report = self.start_run(lease, Some(model), terms);
        // The caller still has the text after an error, so the queue must not.
        if let (Err(_), Some(queued)) = (&report, only_from) {
            self.store.unqueue(&thread, &queued)?;
        }
        Ok(Started { thread, report: report? })
    }

    fn target_thread(&self, task: &Task) -> Result<Option<ThreadRecord>> {
        let none = || Error::new(ErrorCode::NotFound, "This folder has no thread to continue.");
        match &task.target {
            Target::New => Ok(None),
            Target::Latest => {
                self.store.latest_thread(open_workspace(&task.folder)?.root())?.ok_or_else(none).map(Some)
            }
            Target::Thread(thread) => Ok(Some(self.store.thread(thread)?)),
        }
    }
}

fn no_model() -> Error {
    Error::new(ErrorCode::NoModel, "No model is set up.")
        .hint("Pass --model provider/model, or set TREADLE_MODEL, ANTHROPIC_API_KEY or OPENAI_API_KEY.")
}

fn check_tool_names(names: &[String]) -> Result<()> {
    let Some(unknown) = names.iter().find(|name| !tools::names().any(|known| known == *name)) else { return Ok(()) };
    Err(Error::invalid(format!("--allowedTools takes whole tool names, and “{unknown}” is not one."))
        .hint(format!("The tools are {}.", tools::names().collect::<Vec<_>>().join(", "))))
}
