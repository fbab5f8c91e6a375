//! A thread's state, apart from its transcript.

use std::path::Path;

use treadle_api::{
    Activity, ActivityKind, EndReason, Projection, QueuedMessage, Request, RequestBody, RetryWait, ThreadRow,
    ThreadState, ThreadStatus,
};
use treadle_store::{RequestRecord, ThreadRecord};

use crate::log::Summary;
use crate::run::Live;
use crate::tools::Proposal;
use crate::{Engine, Result, models};

const SUBJECT_CHARS: usize = 120;

impl Engine {
    pub(crate) fn thread_row(&self, thread: &ThreadRecord, projection: &Projection) -> Result<ThreadRow> {
        let state = state(thread);
        let activity = match state {
            ThreadState::Working => {
                Some(Summary::parse(&thread.summary).activity.unwrap_or((ActivityKind::Thinking, None)))
            }
            ThreadState::NeedsInput => self.open_request(thread)?.map(|(_, proposal)| match proposal {
                Proposal::Edit { path, .. } => (ActivityKind::WantsToEdit, Some(path)),
                Proposal::Command { command, .. } => (ActivityKind::WantsToRun, Some(command)),
                Proposal::Questions { .. } => (ActivityKind::HasQuestion, None),
            }),
            _ => None,
        };
        let activity = activity.map(|(kind, subject)| {
            let is_file = matches!(kind, ActivityKind::Reading | ActivityKind::Editing | ActivityKind::WantsToEdit);
            let show = |text: String| if is_file { projection.path(Path::new(&text)) } else { projection.text(&text) };
            Activity { kind, subject: subject.map(|subject| show(subject).clipped(SUBJECT_CHARS)) }
        });
        Ok(ThreadRow {
            id: thread.id.clone(),
            project: thread.project.clone(),
            workspace: thread.project.clone().into(),
            title: projection.text(&thread.title),
            state,
            activity,
            archived: thread.archived,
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
        let window =
            models::catalogued(&thread.model).map(|model| u64::from(model.context_window)).filter(|&size| size > 0);
        let queued = |message: treadle_store::QueuedRecord| QueuedMessage {
            id: message.id,
            text: projection.text(&message.text),
        };
        Ok(ThreadStatus {
            row: self.thread_row(thread, projection)?,
            model: projection.text(&thread.model),
            mode: summary.mode.unwrap_or(thread.mode),
            request: self.open_request(thread)?.map(|(record, proposal)| request(record, &proposal, projection)),
            queue: self.store.queue(&thread.id)?.into_iter().map(queued).collect(),
            todos: summary.todos.iter().map(|todo| todo.view(projection)).collect(),
            retry: live.and_then(|live| live.retry.as_ref()).map(|retry| RetryWait {
                attempt: retry.attempt,
                max_attempts: retry.max_attempts,
                resumes_at: retry.resumes_at,
                reason: projection.text(&retry.reason),
            }),
            context_percent: window
                .filter(|_| summary.context_tokens > 0)
                .map(|size| (summary.context_tokens * 100).div_ceil(size).min(100) as u32),
            cost_micros: Some(summary.cost_micros).filter(|&cost| cost > 0 && !summary.is_unpriced),
        })
    }

    fn open_request(&self, thread: &ThreadRecord) -> Result<Option<(RequestRecord, Proposal)>> {
        let Some(request) = self.store.request_of(&thread.id)?.filter(|request| request.answer.is_none()) else {
            return Ok(None);
        };
        let proposal = serde_json::from_str(&request.body)?;
        Ok(Some((request, proposal)))
    }
}

fn state(thread: &ThreadRecord) -> ThreadState {
    match thread.last_run.as_ref().map(|run| run.reason) {
        _ if thread.is_waiting => ThreadState::NeedsInput,
        Some(None) => ThreadState::Working,
        Some(Some(EndReason::Completed)) => ThreadState::Done,
        Some(Some(EndReason::Failed)) => ThreadState::Failed,
        Some(Some(EndReason::Stopped)) => ThreadState::Stopped,
        // With no run at all, its host died between creating it and starting it. Its message is still queued.
        Some(Some(EndReason::Interrupted)) | None => ThreadState::Interrupted,
    }
}

fn request(record: RequestRecord, proposal: &Proposal, projection: &Projection) -> Request {
    let body = match proposal {
        Proposal::Edit { path, created, diff, .. } => RequestBody::Edit {
            path: projection.path(Path::new(path)),
            created: *created,
            diff: super::diff(diff, projection),
        },
        Proposal::Command { command, description } => RequestBody::Command {
            command: projection.text(command),
            description: description.as_deref().map(|text| projection.text(text)),
        },
        Proposal::Questions { questions } => {
            RequestBody::Questions { questions: questions.iter().map(|asked| asked.view(projection)).collect() }
        }
    };
    Request { id: record.id, item: record.item, body }
}
