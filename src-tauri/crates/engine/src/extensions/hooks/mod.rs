//! Firing hooks. One that fails is reported, and stops nothing unless its settings say so.

mod handlers;
mod said;
mod sessions;

use std::sync::Arc;
use std::time::Instant;

use futures_util::future::join_all;
use serde_json::{Value, json};
use treadle_api::{LoadedKind, Mode, ThreadId};
use treadle_config::extensions::{Hook, HookEvent};
use treadle_config::{FileUse, Rule};
use treadle_store::WorktreeRecord;

pub use self::said::{Said, Stance};
pub use self::sessions::Sessions;
use super::Active;
use crate::access::Access;
use crate::engine::open_workspace;
use crate::log::Event;
use crate::run::Terms;
use crate::secrets::masked_json;
use crate::{Engine, Result};

/// Where hooks fire.
#[derive(Clone)]
pub struct Scene {
    pub access: Arc<Access>,
    pub thread: Option<ThreadId>,
    /// For a subagent: its parent, and its kind.
    pub parent: Option<(ThreadId, String)>,
}

fn matches(hook: &Hook, subject: &str) -> bool {
    // Other agents know these tools by other names.
    let names: &[&str] = match subject {
        "Agent" => &["Agent", "Task"],
        "apply_patch" => &["apply_patch", "Edit", "Write"],
        _ => &[subject],
    };
    names.iter().any(|name| hook.matches(name))
}

impl Scene {
    pub fn hooks(&self, event: HookEvent) -> impl Iterator<Item = &Active<Hook>> {
        self.access.extensions.active_hooks().iter().filter(move |hook| hook.value.event == event)
    }

    pub fn has(&self, event: HookEvent) -> bool {
        self.hooks(event).next().is_some()
    }

    /// Where it cannot be told, the hook runs.
    fn concerns(&self, rule: &Rule, details: &Value) -> bool {
        let (tool, input) = (details["tool_name"].as_str().unwrap_or_default(), &details["tool_input"]);
        let usage = if ["Read", "Glob", "Grep"].contains(&tool) { FileUse::Read } else { FileUse::Edit };
        match (rule.commands().zip(input["command"].as_str()), rule.files(usage, &self.access.places)) {
            (Some((commands, script)), _) => commands.may_be_in(script, &treadle_exec::shell::broad(script)),
            (_, Some(files)) => {
                input["file_path"].as_str().map_or(tool == "apply_patch", |file| files.has(file.as_ref()))
            }
            _ => rule.covers(tool),
        }
    }

    fn input(&self, event: HookEvent, details: Value) -> Result<Value> {
        let mode = match self.access.mode {
            Mode::Ask => json!("default"),
            Mode::Full => json!("bypassPermissions"),
            other => json!(other),
        };
        let session = self.parent.as_ref().map(|(parent, _)| parent).or(self.thread.as_ref());
        let mut input = json!({
            "session_id": session.map_or("", ThreadId::as_str), "transcript_path": "", "cwd": self.access.places.workspace.to_string_lossy(),
            "permission_mode": mode, "hook_event_name": event,
        });
        let agent = self.parent.as_ref().map(|(_, kind)| json!({"agent_id": self.thread, "agent_type": kind}));
        for (name, value) in agent.iter().chain([&details]).filter_map(Value::as_object).flatten() {
            input[name] = value.clone();
        }
        Ok(serde_json::from_str(&masked_json(&self.access.engine.masker, &input)?)?)
    }

    /// Runs all that match, together. With no `subject`, the event has no matchers.
    pub async fn fire(&self, event: HookEvent, subject: Option<&str>, details: Value) -> Said {
        let is_due = |Active { value: hook, .. }: &&Active<Hook>| {
            subject.is_none_or(|subject| matches(hook, subject))
                && hook.condition.as_ref().is_none_or(|rule| self.concerns(rule, &details))
        };
        let (later, now): (Vec<_>, Vec<_>) = self.hooks(event).filter(is_due).partition(|hook| hook.value.is_async);
        let Some(Ok(input)) = (later.len() + now.len() > 0).then(|| self.input(event, details)) else {
            return Said::default();
        };
        for hook in later {
            let (scene, hook, input) = (self.clone(), hook.clone(), input.clone());
            self.in_background(async move { scene.post(&hook, scene.run(&hook, &input).await) });
        }
        join_all(now.into_iter().map(|hook| self.run(hook, &input))).await.into_iter().fold(Said::default(), Said::and)
    }

    /// As `fire`, where nothing that a hook says could matter.
    pub fn announce(&self, event: HookEvent, subject: &'static str, details: Value) {
        if self.has(event) {
            let scene = self.clone();
            self.in_background(async move { drop(scene.fire(event, Some(subject), details).await) });
        }
    }

    /// Quitting gives it a moment to end.
    fn in_background(&self, work: impl Future<Output = ()> + Send + 'static) {
        let lingering = self.access.engine.lingering.subscribe();
        tokio::spawn(async move {
            work.await;
            drop(lingering);
        });
    }

    /// What an asynchronous hook has for the agent reaches it at its next step.
    fn post(&self, hook: &Active<Hook>, said: Said) {
        for (thread, text) in
            self.thread.iter().flat_map(|thread| said.context.iter().map(move |text| (thread, text.clone())))
        {
            if let Err(error) = self
                .access
                .engine
                .post(thread, &Event::Loaded { kind: LoadedKind::Hook, name: hook.name.clone(), text })
            {
                self.access.engine.services.logs.add(&hook.id, &error.message);
            }
        }
    }

    async fn run(&self, hook: &Active<Hook>, input: &Value) -> Said {
        let (began, limit) = (Instant::now(), hook.value.timeout);
        let late = |_| Err(format!("it did not end within {limit:?}"));
        let reply =
            tokio::time::timeout(limit, Box::pin(handlers::handle(self, hook, input))).await.unwrap_or_else(late);
        let (said, verdict) = match reply {
            Ok(reply) => (Said::of(hook.value.event, &reply), reply.to_string()),
            Err(problem) => {
                let notice = format!("The hook {} failed: {}.", hook.name, problem.trim_end_matches('.'));
                match hook.value.blocks_on_failure {
                    true => (Said { block: Some(notice), ..Said::default() }, problem),
                    false => (Said { notices: vec![notice], ..Said::default() }, problem),
                }
            }
        };
        let subject = input["tool_name"].as_str().map(|tool| format!("{tool}, ")).unwrap_or_default();
        self.access
            .engine
            .services
            .logs
            .add(&hook.id, &format!("{subject}{} ms: {verdict}", began.elapsed().as_millis()));
        said
    }
}

impl Engine {
    /// Treadle makes and removes its worktrees itself, so these hooks only hear of it.
    pub(crate) async fn announce_worktree(&self, event: HookEvent, worktree: &WorktreeRecord) {
        let access = open_workspace(&worktree.path)
            .and_then(|own| Access::in_project(self, &worktree.project, None, &own, &Terms::default()));
        if let (Ok(access), Some(branch)) = (access, &worktree.body.branch) {
            let details = json!({"name": branch.rsplit('/').next(), "worktree_path": worktree.top.to_string_lossy()});
            Scene { access: access.into(), thread: None, parent: None }.fire(event, None, details).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matcher_is_a_list_of_names_or_else_a_pattern() {
        let hits = [
            ("", "Bash"),
            ("Edit|Write", "Write"),
            ("Write", "apply_patch"),
            ("Task", "Agent"),
            ("mcp__.*__add", "mcp__a__add"),
            (".env|a", ".env"),
        ];
        let handler = json!({"type": "command", "command": "true"});
        let matches =
            |matcher, subject| Hook::parse("PreToolUse", matcher, &handler).is_ok_and(|it| matches(&it, subject));
        assert!(hits.iter().all(|(matcher, subject)| matches(matcher, subject)));
        assert!(
            ![("Edit", "NotebookEdit"), ("bash", "Bash"), ("(", "Bash")]
                .iter()
                .any(|(matcher, subject)| matches(matcher, subject))
        );
    }
}
