//! A new thread. All that can fail is checked before anything is stored.

use treadle_api::*;
use treadle_config::extensions::HookEvent;
use treadle_store::{NewMessage, NewThread, Placement, ProjectRecord};

use super::images;
use crate::access::Standing;
use crate::engine::open_workspace;
use crate::extensions::active;
use crate::models::Driver;
use crate::run::title_from_message;
use crate::{Engine, Error, Result};

pub struct Start<'a> {
    pub project: &'a ProjectRecord,
    pub model: &'a Driver,
    pub effort: Option<Effort>,
    pub mode: Mode,
    pub worktree: Option<&'a NewWorktree>,
    pub contest: Option<ContestId>,
    pub message: NewMessage,
}

impl Engine {
    /// It comes before the message is masked, so that its key is known by then.
    pub(super) async fn model_for_new_thread(&self, project: &ProjectRecord, name: &str) -> Result<Driver> {
        open_workspace(&project.path)?;
        let model = self.driver(&self.projection(None).restore(name)).await?;
        self.check_startable(&model, &project.path, None, &[]).map(|()| model)
    }

    /// Stores the thread, with its message in its queue.
    pub(crate) async fn create(
        &self,
        id: ThreadId,
        Start { project, model, effort, mode, worktree, contest, message }: &Start<'_>,
    ) -> Result<ThreadId> {
        let title = match title_from_message(&message.text) {
            title if !title.is_empty() => title,
            _ => if message.kind == MessageKind::Check { "Checks" } else { "Image" }.into(),
        };
        let mut placement = Placement { contest: contest.clone(), ..Placement::default() };
        if let Some(new) = worktree {
            placement.worktree = Some(self.new_worktree(project, new, &title).await?.id);
        }
        let new = NewThread {
            project: &project.id,
            title: &title,
            model: model.id(),
            effort: *effort,
            mode: Mode::Ask,
            placement,
            message,
        };
        let thread = self.store.create_thread_as(id, &new)?;
        self.choose_mode(&thread, *mode)?;
        self.survey_soon(&project.id, &self.store.thread(&thread)?.workspace_id());
        Ok(thread)
    }

    pub(super) async fn start(&self, start: Start<'_>) -> Result<ThreadId> {
        let thread = self.create(ThreadId::random(), &start).await?;
        self.wake(&thread, start.model.model(), None, || Ok(true)).await?;
        let is_screened = |it: Standing| {
            active(it.extensions.hooks()).iter().any(|hook| hook.value.event == HookEvent::UserPromptSubmit)
        };
        // Attempts at one task keep one title, and a hook may be there to keep this message from any model.
        if let (MessageKind::Prompt, None, Some(model)) = (start.message.kind, &start.contest, start.model.model())
            && !self.standing(Some(start.project), None).is_ok_and(is_screened)
        {
            self.improve_title(thread.clone(), &start.message.text, model);
        }
        Ok(thread)
    }
}

pub async fn start_thread(engine: &Engine, input: StartThread) -> Result<ThreadId> {
    if input.kind == MessageKind::Compact {
        return Err(Error::invalid("A new thread has nothing to compact."));
    }
    let project = &engine.store.project(&input.project)?;
    engine.check_mode(input.mode, input.confirmed)?;
    let model = &engine.model_for_new_thread(project, &input.model).await?;
    let slot = DraftSlot::NewThread { project: input.project.clone() };
    let message = engine.accept_message(&slot, &input.text, input.kind, &input.images)?;
    if input.kind == MessageKind::Check {
        engine.checks_named(project, &message.text)?;
    }
    let start = Start {
        project,
        model,
        effort: input.effort,
        mode: input.mode,
        worktree: input.worktree.as_ref(),
        contest: None,
        message,
    };
    let thread = engine.start(start).await?;
    images::detach_sent(engine, &slot, &input.images);
    Ok(thread)
}
