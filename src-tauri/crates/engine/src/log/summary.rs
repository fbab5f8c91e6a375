//! What a thread's log adds up to. It is stored beside the thread, so that lists need read no events.

use serde::{Deserialize, Serialize};
use treadle_api::{ActivityKind, Mode};

use super::{Caller, Event, History};
use crate::tools::{self, TodoEntry};

/// A subject is one line in the sidebar, and is cut further once it has passed the projection.
const SUBJECT_BYTES: usize = 8 * 1024;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    /// The tool call in progress.
    pub activity: Option<(ActivityKind, Option<String>)>,
    /// The open run's own mode.
    pub mode: Option<Mode>,
    pub todos: Vec<TodoEntry>,
    pub context_tokens: u64,
    pub context_window: Option<u32>,
    /// Over all replies.
    pub prompt_tokens: u64,
    pub cached_tokens: u64,
}

impl Summary {
    /// A summary is only a cache, so one that cannot be read counts as empty until the next run.
    pub fn parse(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    /// `history` holds the events before this one.
    pub fn apply(&mut self, event: &Event, history: &History) {
        let tool = |item| history.call(item).and_then(|call| tools::parse(call).ok()).map(|(_, tool)| tool);
        match event {
            Event::RunStarted { mode, .. } => self.mode = *mode,
            Event::Reply { usage, context_window, stop: Some(_), .. } => {
                self.activity = None;
                let counted = usage.prompt_tokens().saturating_add(usage.output_tokens);
                self.context_tokens = if usage.prompt_tokens() > 0 { counted } else { history.tokens };
                self.context_window = *context_window;
                self.prompt_tokens = self.prompt_tokens.saturating_add(usage.prompt_tokens());
                self.cached_tokens = self.cached_tokens.saturating_add(usage.cache_read_tokens);
            }
            Event::CompactionStarted { .. } => self.activity = Some((ActivityKind::Compacting, None)),
            Event::Compacted { tokens_after, .. } => (self.activity, self.context_tokens) = (None, *tokens_after),
            Event::CallStarted { item, .. } => {
                let shorten = |text: &str| text[..text.floor_char_boundary(SUBJECT_BYTES)].to_owned();
                self.activity = match history.caller(item) {
                    Some(Caller::Check { name, .. }) => Some((ActivityKind::Checking, Some(name.clone()))),
                    Some(Caller::Setup) => Some((ActivityKind::SettingUp, None)),
                    _ => tool(item).map(|tool| (tool.activity().0, tool.activity().1.map(shorten))),
                };
            }
            Event::Doing { activity } => self.activity = Some((*activity, None)),
            Event::CallEnded { item, outcome } => {
                self.activity = None;
                if let Some(todos) = history.call(item).and_then(|call| tools::todos_after(call, outcome)) {
                    self.todos = todos;
                }
            }
            Event::Listed { todos } => self.todos.clone_from(todos),
            Event::RunEnded { .. } | Event::Rewound { .. } | Event::Forked { .. } => {
                (self.activity, self.mode) = (None, None)
            }
            Event::Reply { .. }
            | Event::FellBack { .. }
            | Event::User { .. }
            | Event::Received { .. }
            | Event::Commanded { .. }
            | Event::Concluded { .. }
            | Event::Judged { .. }
            | Event::Monitored { .. } => self.activity = None,
            Event::Opened { .. }
            | Event::Offered { .. }
            | Event::Loaded { .. }
            | Event::Notice { .. }
            | Event::Rewritten { .. }
            | Event::AgentCall { .. }
            | Event::InnerCall { .. }
            | Event::Handed { .. }
            | Event::Briefed { .. }
            | Event::SetupCall { .. }
            | Event::LaunchCall { .. }
            | Event::UserCall { .. }
            | Event::CheckCall { .. }
            | Event::Bisected { .. }
            | Event::Note { .. }
            | Event::Nudged { .. } => {}
        }
    }
}
