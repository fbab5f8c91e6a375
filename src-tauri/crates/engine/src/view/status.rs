//! A thread's state, apart from its transcript.

use std::path::Path;

use treadle_api::{
    Activity, ActivityKind, BudgetScope, EndReason, Projection, QueuedMessage, Request, RetryWait, Subagent, ThreadRow,
    ThreadState, ThreadStatus,
};
use treadle_store::{Payer, QueuedRecord, RequestRecord, ThreadRecord};

use crate::log::{ImageRef, Summary};
use crate::run::{Asking, Live};
use crate::work::goal::Goal;
use crate::{Engine, Result};

const SUBJECT_CHARS: usize = 120;
const SUBAGENTS: usize = 100;

impl Engine {
    pub(crate) fn thread_row(&self, thread: &ThreadRecord, projection: &Projection) -> Result<ThreadRow> {
        let state = state(thread);
        let activity = match state {
            ThreadState::Working if thread.last_run.as_ref().is_some_and(|run| run.is_queued) => {
                Some((ActivityKind::Queued, None))
            }
            ThreadState::Working => {
                Some(Summary::parse(&thread.summary).activity.unwrap_or((ActivityKind::Thinking, None)))
            }
            ThreadState::NeedsInput => self
                .open_request(thread)?
                .map(|request| asking(&request))
                .transpose()?
                .map(|asking| asking.proposal.activity()),
            _ => None,
        };
        let activity = activity.map(|(kind, subject)| {
            let is_file = matches!(
                kind,
                ActivityKind::Reading | ActivityKind::Editing | ActivityKind::WantsToEdit | ActivityKind::WantsToRead
            );
            let show = |text: String| if is_file { projection.path(Path::new(&text)) } else { projection.text(&text) };
            Activity { kind, subject: subject.map(|subject| show(subject).clipped(SUBJECT_CHARS)) }
        });
        Ok(ThreadRow {
            id: thread.id.clone(),
            project: thread.project.clone(),
            workspace: thread.workspace_id(),
            title: projection.text(&thread.title),
            state,
            activity,
            archived: thread.archived,
            branch: thread.branch.as_deref().map(|branch| projection.text(branch)),
            subagents: thread.subagents,
            jobs: thread.jobs,
            hidden: thread.placement.is_hidden,
            run_started_at: thread.last_run.as_ref().map_or(thread.updated_at, |run| run.started_at),
            updated_at: thread.updated_at,
        })
    }

    /// `live` is given only while its reply is still to come.
    pub(crate) fn thread_status(
        &self,
        thread: &ThreadRecord,
        live: Option<&Live>,
        projection: &Projection,
    ) -> Result<ThreadStatus> {
        let summary = Summary::parse(&thread.summary);
        let subagent = |child: &ThreadRecord| {
            let item = child.placement.parent.as_ref()?.1.clone();
            Some(self.thread_row(child, projection).map(|row| Subagent { item, row }))
        };
        let percent = |part: u64, whole: u64| (whole > 0).then(|| (part as f64 * 100.0 / whole as f64).min(100.0));
        let queued = |QueuedRecord { id, message, .. }| {
            let images: Vec<ImageRef> = serde_json::from_str(&message.images)?;
            let (text, images) = (projection.text(&message.text), images.iter().filter_map(ImageRef::view).collect());
            Result::Ok(QueuedMessage { id, kind: message.kind, delivery: message.delivery, text, images })
        };
        Ok(ThreadStatus {
            row: self.thread_row(thread, projection)?,
            model: projection.text(&thread.model),
            effort: thread.effort,
            mode: summary.mode.unwrap_or_else(|| self.mode_of(thread)),
            folders: self.added_folders(thread, projection)?,
            worktree: self.worktree_status(thread, projection)?,
            subagents: self
                .store
                .subagents(&thread.id)?
                .iter()
                .take(SUBAGENTS)
                .filter_map(subagent)
                .collect::<Result<_>>()?,
            request: self
                .open_request(thread)?
                .map(|request| self.request_view(request, thread, projection))
                .transpose()?,
            queue: self.store.queue(&thread.id)?.into_iter().map(queued).collect::<Result<_>>()?,
            todos: summary.todos.iter().map(|todo| todo.view(projection)).collect(),
            goal: self.work::<Option<Goal>>(&thread.id)?.map(|goal| goal.view(projection)),
            retry: live.and_then(|live| live.retry.as_ref()).map(|retry| RetryWait {
                attempt: retry.attempt,
                max_attempts: retry.max_attempts,
                resumes_at: retry.resumes_at,
                reason: projection.text(&retry.reason),
            }),
            context_tokens: summary.context_tokens,
            context_percent: percent(summary.context_tokens, summary.context_window.unwrap_or(0).into())
                .map(|share| share.ceil() as u32),
            cache_percent: percent(summary.cached_tokens, summary.prompt_tokens).map(|share| share as u32),
            cost_micros: self.cost_of(thread)?,
        })
    }

    /// None where a price is not known, and for a subagent, whose parent pays.
    pub(crate) fn cost_of(&self, thread: &ThreadRecord) -> Result<Option<u64>> {
        let account =
            *self.store.balance(&Payer { thread: Some(thread.id.clone()), run: None })?.used(BudgetScope::Thread);
        Ok(Some(account.money).filter(|&cost| cost > 0 && !account.is_unpriced))
    }

    /// Its own, or else the oldest of its subagents'.
    fn open_request(&self, thread: &ThreadRecord) -> Result<Option<RequestRecord>> {
        Ok(self.store.open_requests(Some(&thread.id))?.into_iter().min_by_key(|request| request.thread != thread.id))
    }

    /// As `shown_in` shows it, which is the thread that asks or its parent.
    pub(crate) fn request_view(
        &self,
        request: RequestRecord,
        shown_in: &ThreadRecord,
        projection: &Projection,
    ) -> Result<Request> {
        let (asking, asker) = (asking(&request)?, self.store.thread(&request.thread)?);
        match asker.placement.parent.filter(|_| asker.id != shown_in.id) {
            None => Ok(asking.view(request, projection)),
            Some((_, item)) => {
                let view = asking.view(request, &self.projection(Some(&asker.workspace)));
                Ok(Request { item, subagent: Some(projection.text(&asker.title)), ..view })
            }
        }
    }
}

fn asking(request: &RequestRecord) -> Result<Asking> {
    Ok(serde_json::from_str(&request.body)?)
}

pub fn state(thread: &ThreadRecord) -> ThreadState {
    match thread.last_run.as_ref().map(|run| run.reason) {
        _ if thread.is_waiting => ThreadState::NeedsInput,
        Some(None) => ThreadState::Working,
        Some(Some(EndReason::Completed)) => ThreadState::Done,
        Some(Some(EndReason::Failed | EndReason::ChecksFailed)) => ThreadState::Failed,
        Some(Some(EndReason::Stopped | EndReason::OverBudget | EndReason::NoProgress | EndReason::Blocked)) => {
            ThreadState::Stopped
        }
        // With no run at all, its host died between creating it and starting it. Its message is still queued.
        Some(Some(EndReason::Interrupted)) | None => ThreadState::Interrupted,
    }
}
