//! Hooks, in Claude Code's format.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use treadle_api::{RuleKind, TrustKind};

use super::{Found, Sources, typed};
use crate::Rule;

const SECONDS: f64 = 60.0;
const MAX_SECONDS: f64 = 3600.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum HookEvent {
    SessionStart,
    SessionEnd,
    UserPromptSubmit,
    PreToolUse,
    PostToolUse,
    PostToolUseFailure,
    PermissionRequest,
    Notification,
    Stop,
    SubagentStart,
    SubagentStop,
    PreCompact,
    PostCompact,
    FileChanged,
    WorktreeCreate,
    WorktreeRemove,
}

#[derive(Clone)]
pub struct Hook {
    pub event: HookEvent,
    /// Empty for all.
    pub matcher: String,
    pattern: Option<regress::Regex>,
    /// It runs only for the calls that this rule may be about.
    pub condition: Option<Rule>,
    pub handler: Handler,
    pub timeout: Duration,
    pub is_async: bool,
    /// A failure counts as exit code 2.
    pub blocks_on_failure: bool,
    pub written: Value,
}

#[derive(Clone, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Handler {
    /// With `args`, no shell is used.
    Command {
        command: String,
        args: Option<Vec<String>>,
    },
    Http {
        url: String,
        #[serde(default, deserialize_with = "super::texts")]
        headers: BTreeMap<String, String>,
        #[serde(default)]
        allowed_env_vars: Vec<String>,
    },
    McpTool {
        server: String,
        tool: String,
        #[serde(default)]
        input: serde_json::Map<String, Value>,
    },
    Prompt {
        prompt: String,
    },
}

impl Hook {
    pub fn parse(event: &str, matcher: &str, written: &Value) -> Result<Self, String> {
        let seconds = match &written["timeout"] {
            Value::Null => SECONDS,
            given => given.as_f64().filter(|&it| it > 0.0).ok_or("timeout must be a number of seconds")?,
        };
        let matcher = if matcher == "*" { "" } else { matcher };
        let is_plain = matcher.chars().all(|c| c.is_alphanumeric() || "_-|, ".contains(c));
        let pattern = (!is_plain).then(|| regress::Regex::new(matcher)).transpose();
        match written["type"].as_str() {
            Some("command") if written["command"].as_str().is_none_or(|it| it.trim().is_empty()) => {
                return Err("It needs a command".into());
            }
            Some("command" | "http" | "mcp_tool" | "prompt") => {}
            _ => return Err(format!("Its type is {}, and must be command, http, mcp_tool or prompt", written["type"])),
        }
        Ok(Self {
            pattern: pattern.map_err(|error| format!("Its matcher is not a regular expression: {error}"))?,
            event: typed(&event.into()).map_err(|_| format!("Treadle has no event called {event}"))?,
            matcher: matcher.into(),
            condition: written["if"].as_str().map(|rule| Rule::parse(RuleKind::Deny, rule)).transpose()?,
            handler: typed(written)?,
            timeout: Duration::from_secs_f64(seconds.min(MAX_SECONDS)),
            is_async: written["async"] == true,
            blocks_on_failure: written["onFailure"] == "block",
            written: written.clone(),
        })
    }

    /// Names with bars between them match exactly. Anything else is a regular expression, as JavaScript has them.
    pub fn matches(&self, name: &str) -> bool {
        self.matcher.is_empty()
            || self.matcher.split(['|', ',']).any(|it| it.trim() == name)
            || self.pattern.as_ref().is_some_and(|it| it.find(name).is_some())
    }

    /// Whether it decides on calls.
    pub fn is_guard(&self) -> bool {
        matches!(self.event, HookEvent::PreToolUse | HookEvent::PermissionRequest)
    }

    pub fn line(&self) -> String {
        match &self.handler {
            Handler::Command { command, args } => {
                format!("{command} {}", shell_words::join(args.iter().flatten())).trim().into()
            }
            Handler::Http { url, .. } => format!("POST {url}"),
            Handler::McpTool { server, tool, .. } => format!("mcp__{server}__{tool}"),
            Handler::Prompt { prompt } => prompt.clone(),
        }
    }
}

/// An entry that is named for its event and holds a matcher with its handlers.
fn handlers(group: Found<Value>) -> Vec<Found<Hook>> {
    let written = group.value.clone().unwrap_or_default();
    let matcher = written["matcher"].as_str().unwrap_or_default().trim();
    let name = if matcher.is_empty() { group.name.clone() } else { format!("{}({matcher})", group.name) };
    let one = |hook| Found { name: name.clone(), ..group.clone().map(|_| hook) };
    match written["hooks"].as_array() {
        Some(all) => all.iter().map(|handler| one(Hook::parse(&group.name, matcher, handler))).collect(),
        None => vec![one(Err("It needs a list called hooks".into()))],
    }
}

impl Sources<'_> {
    pub fn hooks(&self) -> Vec<Found<Hook>> {
        let mut groups = self.written(TrustKind::Hook, |settings| {
            settings.hooks.iter().flat_map(|(event, groups)| groups.iter().map(move |group| (event, group)))
        });
        for event in self.plugins.iter().flat_map(|plugin| plugin.entries("hooks", "hooks/hooks.json")) {
            match &event.value {
                Ok(Value::Array(all)) => groups.extend(all.iter().map(|it| event.clone().map(|_| Ok(it.clone())))),
                _ => groups.push(event),
            }
        }
        groups.into_iter().flat_map(handlers).collect()
    }
}
