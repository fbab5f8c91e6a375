//! The points of a run at which hooks fire, and what their answers do there.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};
use treadle_api::{CallStatus, EndReason, ExtensionStatus, LoadedKind};
use treadle_config::extensions::HookEvent;
use treadle_llm::Call;

use super::{Halt, Run, Step};
use crate::access::Access;
use crate::extensions::hooks::{Said, Scene, Stance};
use crate::log::{Caller, Detail, Event, OpenCall, Outcome};
use crate::tools::{self, Proposal};
use crate::{Result, lock};

/// How often in one run a hook can keep the agent from stopping.
const SEND_BACKS: u32 = 8;

/// Hooks are written for absolute paths, and for one file at a time. So a patch is described once for each of its files.
fn describe(scene: &Scene, call: &Call) -> Vec<Value> {
    let (name, input) = (scene.access.full_name(&tools::name_of(call)), tools::input_of(call).unwrap_or_default());
    let texts =
        input.as_object().filter(|_| name == "apply_patch").into_iter().flatten().filter_map(|it| it.1.as_str());
    let headers = texts.flat_map(str::lines).filter_map(|line| line.trim().strip_prefix("*** ")?.split_once(':'));
    let mut inputs: Vec<_> = headers.map(|(_, path)| (input.clone(), Some(path.trim()))).collect();
    inputs.extend(inputs.is_empty().then(|| (input.clone(), None)));
    let one = |(mut input, patched): (Value, Option<&str>)| {
        patched.into_iter().for_each(|path| input["file_path"] = path.into());
        for key in ["file_path", "notebook_path"] {
            if let Some(path) = input[key].as_str().filter(|path| !path.starts_with('~')) {
                input[key] = scene.access.places.workspace.join(path).to_string_lossy().into();
            }
        }
        json!({"tool_name": name, "tool_input": input, "tool_use_id": call.id})
    };
    inputs.into_iter().map(one).collect()
}

fn response(details: &Value, outcome: &Outcome) -> Value {
    match (&outcome.detail, details["tool_input"].get("file_path")) {
        (Some(Detail::Command { output, .. }), _) => {
            json!({"stdout": treadle_exec::without_colours(output), "stderr": "", "interrupted": false})
        }
        (_, Some(file)) => json!({"filePath": file, "success": true, "content": outcome.text}),
        _ => json!({"content": outcome.text}),
    }
}

impl Run {
    pub(super) fn scene(&self, access: Arc<Access>) -> Scene {
        let parent = self.terms.parent.as_ref().map(|parent| (parent.thread.clone(), parent.kind.clone()));
        Scene { access, thread: Some(self.thread().clone()), parent }
    }

    /// Fires an event, and logs what the hooks have for the model and the user.
    pub(super) async fn hear(
        &self,
        scene: &Scene,
        event: HookEvent,
        subject: Option<&str>,
        details: Value,
    ) -> Result<Said> {
        let mut said = self.listen(scene, event, subject, details).await?;
        std::mem::take(&mut said.context)
            .into_iter()
            .try_for_each(|text| self.journal.record(&loaded(event, text)).map(drop))?;
        Ok(said)
    }

    /// As `hear`, but what is for the model is left to the caller.
    pub(super) async fn listen(
        &self,
        scene: &Scene,
        event: HookEvent,
        subject: Option<&str>,
        details: Value,
    ) -> Result<Said> {
        let mut said =
            self.cancel.run_until_cancelled(Box::pin(scene.fire(event, subject, details))).await.unwrap_or_default();
        let can_block = !matches!(
            event,
            HookEvent::SessionStart | HookEvent::SubagentStart | HookEvent::PostCompact | HookEvent::FileChanged
        );
        let (objection, stop) = (
            said.block.take_if(|_| !can_block),
            said.stop.as_ref().map(|why| format!("A hook has stopped the run: {why}")),
        );
        for text in std::mem::take(&mut said.notices).into_iter().chain(objection).chain(stop) {
            self.journal.record(&Event::Notice { text })?;
        }
        if said.stop.is_some() {
            self.engine.store.request_stop(self.thread())?;
            self.cancel.cancel();
        }
        Ok(said)
    }

    pub(super) async fn begin_session(&self) -> Result<()> {
        let scene = self.scene(self.rules()?.into());
        let is_first =
            self.journal.state().history.messages.iter().all(|it| matches!(it, treadle_llm::Message::User { .. }));
        let source = if is_first { "startup" } else { "resume" };
        match (self.engine.services.sessions.begin(self.thread(), &scene), &scene.parent) {
            (false, _) => Ok(()),
            (true, Some((_, kind))) => {
                self.hear(&scene, HookEvent::SubagentStart, Some(kind), json!({})).await.map(drop)
            }
            (true, None) => {
                self.hear(&scene, HookEvent::SessionStart, Some(source), json!({"source": source})).await.map(drop)
            }
        }
    }

    /// For `PreToolUse` and `PermissionRequest`, which only the model's own calls pass.
    pub(super) async fn hear_of_call(&self, scene: &Scene, event: HookEvent, open: &OpenCall) -> Result<Said> {
        let mut said = Said::default();
        if open.by == Caller::Model && event == HookEvent::PreToolUse {
            said.stance = self.lost_guard(scene).map(Stance::Ask).unwrap_or_default();
        }
        if open.by == Caller::Model && scene.has(event) {
            for details in describe(scene, &open.call) {
                said = said.and(self.hear_of_tool(scene, event, details).await?);
            }
        }
        Ok(said)
    }

    async fn hear_of_tool(&self, scene: &Scene, event: HookEvent, details: Value) -> Result<Said> {
        let name = details["tool_name"].as_str().map(String::from);
        self.hear(scene, event, name.as_deref(), details).await
    }

    /// A guard whose files change during the run loses its trust. A person then decides in its place.
    fn lost_guard(&self, scene: &Scene) -> Option<String> {
        let (extensions, mut guards) = (&scene.access.extensions, lock(&self.guards));
        let now: HashSet<_> =
            extensions.active_hooks().iter().filter(|it| it.value.is_guard()).map(|it| it.id.clone()).collect();
        guards.extend(now.clone());
        let all = (guards.len() > now.len()).then(|| extensions.hooks())?;
        let lost =
            all.iter().find(|it| guards.contains(&it.id) && matches!(it.bar, Some((ExtensionStatus::Untrusted, _))))?;
        Some(format!("A file that the hook {} names has changed, so it waits for your trust.", lost.found.name))
    }

    /// The call has had its effect, so an objection is only passed on to the model.
    pub(super) async fn after_call(&self, scene: &Scene, open: &OpenCall, outcome: &Outcome) -> Result<()> {
        let event = if outcome.status == CallStatus::Succeeded {
            HookEvent::PostToolUse
        } else {
            HookEvent::PostToolUseFailure
        };
        let is_due = open.by == Caller::Model && scene.has(event);
        for mut details in if is_due { describe(scene, &open.call) } else { Vec::new() } {
            match event {
                HookEvent::PostToolUse => details["tool_response"] = response(&details, outcome),
                _ => {
                    (details["error"], details["is_interrupt"]) =
                        (json!(outcome.text), json!(outcome.status == CallStatus::Stopped))
                }
            }
            let said = self.hear_of_tool(scene, event, details).await?;
            said.block.into_iter().try_for_each(|text| self.journal.record(&loaded(event, text)).map(drop))?;
        }
        Ok(())
    }

    /// `about_to_change` are watched from now on.
    pub(super) async fn notice_changed_files(&self, scene: &Scene, about_to_change: &[&Path]) -> Result<()> {
        if scene.has(HookEvent::FileChanged) {
            for (file, how) in self.engine.services.sessions.changes(self.owner(), scene, about_to_change) {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                self.hear(
                    scene,
                    HookEvent::FileChanged,
                    Some(&name),
                    json!({"file_path": file.to_string_lossy(), "event": how}),
                )
                .await?;
            }
        }
        Ok(())
    }

    /// For when the agent has finished. Says whether a hook wants it to go on.
    pub(super) async fn is_sent_back(&self, count: &mut u32) -> Step<bool> {
        let scene = self.scene(self.rules()?.into());
        let (event, kind) = scene
            .parent
            .as_ref()
            .map_or((HookEvent::Stop, None), |(_, kind)| (HookEvent::SubagentStop, Some(kind.as_str())));
        let details = json!({"stop_hook_active": *count > 0, "last_assistant_message": lock(&self.report).answer});
        let event = match self.hear(&scene, event, kind, details).await?.block {
            _ if self.cancel.is_cancelled() && scene.has(event) => return Err(Halt::Cancelled),
            None => return Ok(false),
            Some(_) if *count == SEND_BACKS => {
                Event::Notice { text: format!("A hook has sent the agent back {SEND_BACKS} times, and still objects.") }
            }
            Some(reason) => loaded(event, format!("You are not done. {reason}")),
        };
        *count += 1;
        Ok(self.journal.record(&event).map(|_| *count <= SEND_BACKS)?)
    }

    pub(super) fn announce_request(&self, proposal: &Proposal) -> Result<()> {
        let (kind, message) = match proposal {
            Proposal::Questions { .. } => ("elicitation_dialog", "Treadle has a question for you"),
            _ => ("permission_prompt", "Treadle needs your permission"),
        };
        self.scene(self.rules()?.into()).announce(
            HookEvent::Notification,
            kind,
            json!({"message": message, "title": "Treadle", "notification_type": kind}),
        );
        Ok(())
    }

    pub(super) fn announce_idle(&self, reason: EndReason) {
        let is_awaited = reason == EndReason::Completed && self.terms.parent.is_none() && !self.is_unattended();
        if let Some(Ok(access)) = is_awaited.then(|| self.rules()) {
            let details = json!({"message": "Treadle is waiting for your input", "title": "Treadle", "notification_type": "idle_prompt"});
            self.scene(access.into()).announce(HookEvent::Notification, "idle_prompt", details);
        }
    }
}

pub(super) fn loaded(event: HookEvent, text: String) -> Event {
    Event::Loaded { kind: LoadedKind::Hook, name: format!("{event:?}"), text }
}
