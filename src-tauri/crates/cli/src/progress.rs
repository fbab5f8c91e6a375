//! A run's progress on standard error, one line for each call.

use std::time::Duration;

use futures_util::StreamExt;
use tokio::task::JoinHandle;
use treadle_api::*;
use treadle_engine::{Engine, Error};

use crate::prompts::Prompts;
use crate::{spelled_out, terminal};

/// How long the last lines may lag behind the run's end.
const LAG: Duration = Duration::from_millis(500);
const LINE_CHARS: usize = 160;

pub struct Progress {
    updates: Updates<ThreadUpdate>,
    prompts: Option<Prompts>,
    retry: Option<RetryWait>,
    was_queued: bool,
}

impl Progress {
    pub async fn watch(engine: &Engine, thread: &ThreadId, can_ask: bool) -> Result<Self, Error> {
        let updates = engine.watch_thread(OfThread { thread: thread.clone() }).await.map_err(spelled_out)?;
        Ok(Self { updates, prompts: can_ask.then(|| Prompts::new(engine)), retry: None, was_queued: false })
    }

    /// Returns when the run has ended.
    pub async fn show(mut self) {
        while let Some(update) = self.updates.next().await {
            // A snapshot's items are from earlier runs.
            let (status, items) = match update {
                ThreadUpdate::Snapshot { status, .. } => (Some(status), Vec::new()),
                ThreadUpdate::Patch { status, items, .. } => (status, items),
            };
            items.iter().filter_map(line).for_each(|line| terminal::tell(&line));
            let Some(status) = status else { continue };
            if let Some(retry) = status.retry.as_ref().filter(|&retry| Some(retry) != self.retry.as_ref()) {
                terminal::tell(&format!(
                    "{} Trying again in {:.0} s ({} of {}).",
                    retry.reason.spelled_out(),
                    terminal::seconds_until(retry.resumes_at).ceil(),
                    retry.attempt,
                    retry.max_attempts
                ));
            }
            self.retry = status.retry;
            let is_queued = status.row.activity.as_ref().is_some_and(|activity| activity.kind == ActivityKind::Queued);
            if is_queued && !std::mem::replace(&mut self.was_queued, true) {
                terminal::tell("Waiting for another run to end, as the limit of maxRuns is reached.");
            }
            self.prompts.iter_mut().for_each(|prompts| prompts.show(status.request.as_ref()));
            let has_plan = status.request.as_ref().is_some_and(|it| matches!(it.body, RequestBody::Plan { .. }));
            if has_plan || !crate::follow::is_live(&status.row) {
                return;
            }
        }
    }

    pub async fn finish(mut shown: JoinHandle<()>) {
        if tokio::time::timeout(LAG, &mut shown).await.is_err() {
            shown.abort();
        }
    }
}

/// The line for a notice, or for a call that has ended.
pub fn line(item: &Item) -> Option<String> {
    let (call, status, check, is_setup) = match &item.body {
        ItemBody::Tool { call, status, check, setup, .. } => (call, status, check, *setup),
        ItemBody::Compacted { tokens_before, tokens_after, .. } => {
            return Some(format!("Compacted the context from about {tokens_before} tokens to {tokens_after}."));
        }
        ItemBody::FellBack { from, to } => {
            return Some(format!("{} is overloaded. Going on with {}.", from.spelled_out(), to.spelled_out()));
        }
        ItemBody::Monitored { text, .. } => {
            return Some(format!(
                "A monitor saw: {}",
                terminal::one_line(&text.clone().clipped(LINE_CHARS).spelled_out())
            ));
        }
        ItemBody::Notice { text } => return Some(text.spelled_out()),
        ItemBody::Judged { state, reason } => {
            return Some(format!(
                "The goal is {}. {}",
                crate::checkpoints::name(state).replace('_', " "),
                reason.spelled_out()
            ));
        }
        ItemBody::Nudged => return Some("The agent was told that it is repeating itself.".into()),
        _ => return None,
    };
    let verdict = match (status, call) {
        (CallStatus::Waiting | CallStatus::Running, _) => return None,
        (_, ToolCall::Command { end: Some(CommandEnd::Exited { code }), .. }) => format!(" (exit {code})"),
        (_, ToolCall::Command { end: Some(CommandEnd::TimedOut), .. }) => " (timed out)".into(),
        (CallStatus::Succeeded, ToolCall::Command { job: Some(job), .. }) => format!(" (job {job})"),
        (_, ToolCall::Edit { diff: Some(diff), .. }) => format!(" (+{} -{})", diff.added, diff.removed),
        (CallStatus::Succeeded, _) => String::new(),
        (other, _) => format!(" ({other:?})").to_lowercase(),
    };
    let runs = if is_setup {
        "Set up"
    } else if check.is_some() {
        "Check"
    } else {
        "Run"
    };
    Some(deed(call, runs)? + &verdict)
}

/// What a call does, in one line. `runs` is the verb for a command.
pub fn deed(call: &ToolCall, runs: &str) -> Option<String> {
    let (verb, subject) = match call {
        ToolCall::Read { path, .. } => ("Read", path),
        ToolCall::Search { pattern, .. } => ("Search", pattern),
        ToolCall::Edit { path, .. } => ("Edit", path),
        ToolCall::Subagent { description, .. } => ("Delegate", description),
        ToolCall::Message { text, .. } => ("Send", text),
        ToolCall::Command { command, .. } => (runs, command),
        ToolCall::ProposeCheck { command, .. } => ("Propose the check", command),
        ToolCall::Browser { action, .. } => ("Browser:", action),
        ToolCall::Verify { name, .. } => ("Verify", name),
        ToolCall::Job { target: None, .. } => return None,
        ToolCall::Job { action, target: Some(target), .. } => match action {
            JobAction::List | JobAction::Read => ("Read", target),
            JobAction::Wait => ("Wait for", target),
            JobAction::Type => ("Type into", target),
            JobAction::Stop => ("Stop", target),
            JobAction::Monitor => ("Monitor", target),
        },
        ToolCall::Use { kind: UseKind::WebSearch, title, .. } => ("Search the web for", title),
        ToolCall::Use { title, .. } => ("Use", title),
        ToolCall::Plan { title, cards: 0 } => ("Submit the plan", title),
        ToolCall::Plan { cards, .. } => return Some(format!("Propose {cards} edit cards")),
        ToolCall::PlanMode { reason } => ("Ask for Plan mode:", reason),
        ToolCall::Script { workflow: Some(name), .. } => ("Run the workflow", name),
        ToolCall::Script { code, .. } => ("Run the script", code),
        ToolCall::Note { text, .. } => ("Propose the note", text),
        ToolCall::Fetch { url, .. } => ("Fetch", url),
        ToolCall::Other { name } => ("Call", name),
        ToolCall::Patch { files } => {
            let paths: Vec<_> = files.iter().map(|file| file.path.spelled_out()).collect();
            return Some(format!("Patch {}", paths.join(", ")));
        }
        ToolCall::Lookup { .. } | ToolCall::Todos { .. } | ToolCall::Questions { .. } => return None,
    };
    Some(format!("{verb} {}", subject.clone().clipped(LINE_CHARS).spelled_out().replace('\n', " ")))
}
