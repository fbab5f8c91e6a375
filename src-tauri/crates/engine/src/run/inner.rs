//! Calls that the engine makes for a script or a review. They pass the gate as the model's own do.

use std::sync::Arc;

use serde_json::Value;
use treadle_api::{CallStatus, ItemId};

use super::Run;
use super::queue::own_call;
use crate::log::{Detail, Event, Logged, OpenCall, Outcome};
use crate::{Result, tools};

impl Run {
    pub fn is_inner(&self, item: &ItemId) -> bool {
        self.journal.state().history.open_calls().iter().any(|open| open.item == *item && open.is_inner)
    }

    /// How often the model's latest reply calls this tool.
    pub fn calls_in_step(&self, tool: &str) -> usize {
        self.journal.state().history.models_calls().filter(|call| tools::name_of(call) == tool).count()
    }

    pub(super) async fn call_inside(self: &Arc<Self>, name: &str, input: Value) -> Result<Outcome> {
        let skipped = Outcome::not_run();
        if self.cancel.is_cancelled() {
            return Ok(skipped);
        }
        self.engine.store.check_room()?;
        let call = own_call(name, input);
        let open = OpenCall::inner(self.journal.record(&Event::InnerCall { call: call.clone() })?, call);
        Box::pin(self.gate(&open)).await?;
        let later = Logged::read(&self.engine.store, self.thread(), open.item.seq().unwrap_or(0)..u64::MAX)?;
        let end = later.into_iter().find_map(|logged| match logged.event {
            Event::CallEnded { item, outcome } if item == open.item => Some(outcome),
            _ => None,
        });
        Ok(end.unwrap_or(skipped))
    }
}

impl Outcome {
    /// Without the frame that a subagent's result has for a model. It is an error unless the call has succeeded.
    pub(super) fn bare(self) -> std::result::Result<String, String> {
        let text = if let Some(Detail::Delegated { result }) = self.detail { result } else { self.text };
        if self.status == CallStatus::Succeeded { Ok(text) } else { Err(text) }
    }
}
