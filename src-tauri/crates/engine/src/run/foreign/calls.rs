//! Another agent's tool calls. Only those that it asks about can be judged.

use std::sync::Arc;

use serde_json::{Value, json};
use treadle_api::{CallStatus, ItemId};
use treadle_connect::acp::Permission;

use super::Turn;
use crate::Result;
use crate::access::Paths;
use crate::log::{Allowance, Caller, Event, OpenCall, Outcome, agents_item};
use crate::run::Step;
use crate::run::queue::own_call;
use crate::run::verdict::{Case, Verdict};
use crate::tools::foreign::AgentCall;

pub struct Tracked {
    item: ItemId,
    /// All that the agent has said of it. It is let go once the call has ended.
    said: Value,
    logged: AgentCall,
    is_started: bool,
}

impl Turn<'_> {
    /// Gives the call's id.
    pub(super) async fn track(&mut self, update: Value) -> Step<String> {
        let id = update["toolCallId"].as_str().unwrap_or_default().to_owned();
        let mut call = match self.calls.remove(&id) {
            Some(ended) if ended.said.is_null() => return Ok(self.keep(id, ended)),
            Some(known) => known,
            None => {
                let logged = AgentCall::of(&update);
                Tracked {
                    item: agents_item(self.record(&Event::AgentCall { call: logged.call() })?),
                    said: json!({}),
                    logged,
                    is_started: false,
                }
            }
        };
        for (name, value) in update.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            call.said[name] = value.clone();
        }
        let (item, now, status) =
            (call.item.clone(), AgentCall::of(&call.said), call.said["status"].as_str().unwrap_or_default().to_owned());
        if now != call.logged {
            self.record(&Event::Rewritten { item: item.clone(), call: now.call() })?;
            call.logged = now;
        }
        if status == "in_progress" && !std::mem::replace(&mut call.is_started, true) {
            self.record(&Event::CallStarted { item: item.clone(), allowed_by: Allowance::Harmless })?;
        }
        if let Some(status) =
            [("completed", CallStatus::Succeeded), ("failed", CallStatus::Failed)].into_iter().find(|it| it.0 == status)
        {
            self.record(&Event::CallEnded {
                item: item.clone(),
                outcome: call.logged.outcome(status.1, &call.said.take()),
            })?;
            if call.logged.may_change_files() && !self.run.cancel.is_cancelled() {
                self.end_change(Some((item, &call.logged.title))).await?;
                self.begin_change().await?;
            }
        }
        Ok(self.keep(id, call))
    }

    fn keep(&mut self, id: String, call: Tracked) -> String {
        self.calls.insert(id.clone(), call);
        id
    }

    pub(super) fn note_plan(&self, entries: &[Value]) -> Result<()> {
        let todos: Value = entries
            .iter()
            .take(100)
            .map(|entry| json!({"content": entry["content"], "status": entry["status"]}))
            .collect();
        let item =
            agents_item(self.record(&Event::AgentCall { call: own_call("TodoWrite", json!({"todos": todos})) })?);
        self.record(&Event::CallEnded { item, outcome: Outcome::succeeded("") }).map(drop)
    }

    /// Other threads get their turn at the workspace while a person is asked.
    pub(super) async fn decide(&mut self, asked: Permission) -> Step<()> {
        let (run, id) = (self.run, self.track(asked.call.clone()).await?);
        self.flush()?;
        self.end_change(None).await?;
        let mut is_allowed = false;
        if let Some(call) = self.calls.get_mut(&id).filter(|call| !call.said.is_null()) {
            let (paths, open) = (
                Paths::new(Arc::new(run.rules()?)),
                OpenCall {
                    item: call.item.clone(),
                    call: call.logged.call(),
                    is_started: false,
                    by: Caller::Agent,
                    is_inner: false,
                },
            );
            let (spec, proposal) = call.logged.proposal(&call.said, &paths);
            let case = Case {
                open: &open,
                spec,
                proposal,
                touches: paths.touches(),
                stance: Default::default(),
                may_ask_hooks: false,
            };
            is_allowed = matches!(run.judge(&case, paths.access.clone()).await?, Verdict::Started(_));
            call.is_started |= is_allowed;
            if !is_allowed && !run.cancel.is_cancelled() {
                call.said.take();
            }
        }
        self.flush()?;
        if !run.cancel.is_cancelled() {
            self.begin_change().await?;
        }
        self.foreign.agent.answer(asked, Some(is_allowed).filter(|_| !run.cancel.is_cancelled())).await;
        Ok(())
    }

    pub(super) async fn end_open_calls(&mut self) -> Result<()> {
        let asked = self.run.engine.store.request_of(self.run.thread())?.map(|request| request.item);
        let open = self.run.journal.state().history.open_calls();
        for call in open.iter().filter(|call| call.by == Caller::Agent) {
            let outcome = match Some(&call.item) == asked.as_ref() {
                true => Outcome::not_run(),
                false => Outcome::new(CallStatus::Unknown, "The agent did not say how this call ended."),
            };
            self.run.end_call(call, outcome).await?;
        }
        Ok(())
    }
}
