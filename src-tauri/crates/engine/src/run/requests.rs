//! Waiting for a person, who may answer in any host.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use treadle_api::{
    Answer, Confinement, GrantScope, ItemId, ProjectId, Projection, Request, RequestBody, RuleId, RuleKind, ThreadId,
};
use treadle_store::{Grant, RequestRecord};

use super::{Run, Wait};
use crate::Result;
use crate::access::{Access, Reason};
use crate::sandbox::REGISTRIES;
use crate::secrets::masked_json;
use crate::tools::Proposal;

/// A timer stands still while the machine sleeps, so the clock is looked at this often.
const CLOCK_CHECK: Duration = Duration::from_secs(10);

/// A request as it is stored. An answer holds for exactly this.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Asking {
    #[serde(flatten)]
    pub proposal: Proposal,
    #[serde(default)]
    pub reason: Reason,
    /// What would be saved.
    #[serde(default)]
    pub rules: Vec<String>,
    #[serde(default)]
    pub confinement: Option<Confinement>,
}

impl Asking {
    /// The stored answer to a request that has timed out.
    pub const UNANSWERED: &str = "null";

    /// The preset that can be saved in place of the rules.
    pub fn registries(&self) -> &'static [&'static str] {
        match &self.proposal {
            Proposal::Network { host, .. } if !self.rules.is_empty() && REGISTRIES.contains(&host.as_str()) => {
                &REGISTRIES
            }
            _ => &[],
        }
    }

    /// What the answer saves.
    pub fn grants(&self, answer: Option<&Answer>, project: &ProjectId, thread: &ThreadId) -> Vec<Grant> {
        let Some(&Answer::Remember { scope, minutes, uses, registries }) = answer else { return Vec::new() };
        let texts =
            if registries { self.registries().iter().map(|&host| host.into()).collect() } else { self.rules.clone() };
        let grant = |text| Grant {
            id: RuleId::random(),
            project: project.clone(),
            thread: (scope == GrantScope::Thread).then(|| thread.clone()),
            kind: if matches!(self.proposal, Proposal::Network { .. }) { RuleKind::Domain } else { RuleKind::Allow },
            text,
            expires_at: minutes.map(|minutes| treadle_store::now() + u64::from(minutes) * 60_000),
            uses_left: uses,
        };
        texts.into_iter().map(grant).collect()
    }

    pub fn view(&self, RequestRecord { id, item, expires_at, .. }: RequestRecord, projection: &Projection) -> Request {
        let mut body = self.proposal.view(projection);
        match &mut body {
            RequestBody::Command { confinement, .. } => *confinement = self.confinement.unwrap_or(*confinement),
            RequestBody::Network { registries, .. } => {
                registries.extend(self.registries().iter().map(|host| projection.text(host)))
            }
            _ => {}
        }
        let rules = self.rules.iter().map(|rule| projection.text(rule)).collect();
        Request { id, item, body, reason: self.reason.view(projection), rules, expires_at, subagent: None }
    }
}

impl Run {
    /// None if the run was cancelled first. Inside that, none if the request timed out.
    pub async fn request(&self, item: &ItemId, asking: &Asking, access: &Access) -> Result<Option<Option<Answer>>> {
        // A request that outlived its run still counts, with any answer, if it is for exactly this.
        if self.stored_request(item, asking)?.is_none() {
            let body = masked_json(&self.engine.masker, asking)?;
            let patience = access.resolved.safety.request_timeout_seconds;
            let expires_at = patience.map(|seconds| treadle_store::now() + u64::from(seconds) * 1000);
            self.journal.write(|entry| entry.writer.open_request(item, &body, expires_at))?;
            self.announce_request(&asking.proposal)?;
        }
        self.waiting(Wait::ForPerson, self.await_answer()).await
    }

    pub fn close_request(&self, item: &ItemId) -> Result<()> {
        self.journal.write(|entry| entry.writer.close_request_for(item))
    }

    pub(super) fn stored_request(&self, item: &ItemId, asking: &Asking) -> Result<Option<RequestRecord>> {
        let body = masked_json(&self.engine.masker, asking)?;
        Ok(self.engine.store.request_of(self.thread())?.filter(|open| open.item == *item && open.body == body))
    }

    async fn await_answer(&self) -> Result<Option<Option<Answer>>> {
        let (store, thread) = (&self.engine.store, self.thread());
        let mut listener = store.bus().listen();
        while let Some(request) = store.request_of(thread)?.filter(|_| !self.cancel.is_cancelled()) {
            let change = self.cancel.run_until_cancelled(listener.change_to(thread));
            match (&request.answer, request.expires_at.map(|at| at.saturating_sub(treadle_store::now()))) {
                (Some(answer), _) => return Ok(Some(serde_json::from_str(answer)?)),
                (None, Some(0)) => drop(store.answer(&request, Asking::UNANSWERED)?),
                (None, Some(left)) => {
                    drop(tokio::time::timeout(Duration::from_millis(left).min(CLOCK_CHECK), change).await)
                }
                (None, None) => drop(change.await),
            }
        }
        Ok(None)
    }
}
