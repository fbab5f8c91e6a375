//! The one way that any tool call is carried out.

use std::sync::Arc;

use treadle_api::RuleId;
use treadle_exec::Capture;
use treadle_store::Grant;

use super::Run;
use super::verdict::{Case, Verdict};
use crate::access::{Access, Decided, Paths, Ruling};
use crate::log::{Caller, Event, OpenCall, Outcome};
use crate::secrets::masked_json;
use crate::tools::{self, Context, Prepared, RESULT_BYTES, Refusal, Tool};
use crate::{Result, artifacts};

impl Run {
    /// Validates, judges, asks, records the intent, takes a checkpoint, runs, bounds the result and records it.
    ///
    /// An error here is fatal to the run. Whatever the model should hear of is an outcome.
    pub(super) async fn gate(self: &Arc<Self>, open: &OpenCall) -> Result<()> {
        let (spec, tool) = match tools::parse(&open.call) {
            Ok(parsed) => parsed,
            Err(refusal) => return self.end_call(open, refusal.into()).await,
        };
        let Some(examined) = self.cancel.run_until_cancelled(self.examine(open, tool)).await else { return Ok(()) };
        let (paths, prepared) = examined?;
        let (access, touches) = (paths.access.clone(), paths.touches());
        let Prepared { proposal, action } = match prepared {
            Ok(prepared) => prepared,
            Err(refusal) => {
                let case = Case { open, spec, proposal: None, touches };
                return match access.withholding(&spec).or_else(|| access.forbidding(&case.touches)) {
                    Some(Ruling::Refuse { by, why }) if open.by == Caller::Model => self.refuse(&case, by, why),
                    _ => self.end_call(open, discreet(refusal, &case, &access).into()).await,
                };
            }
        };
        let case = Case { open, spec, proposal, touches };
        match self.judge(&case, access).await? {
            Verdict::Started(clearance) if case.may_change_files(&clearance.access) => {
                self.between_checkpoints(&case, action(clearance)).await
            }
            Verdict::Started(clearance) => {
                self.end_call(open, action(clearance).await.unwrap_or_else(Outcome::from)).await
            }
            Verdict::Settled => Ok(()),
        }
    }

    async fn examine(
        self: &Arc<Self>,
        open: &OpenCall,
        tool: Box<dyn Tool>,
    ) -> Result<(Paths, std::result::Result<Prepared, Refusal>)> {
        let paths = Paths::new(Arc::new(self.rules()?.with_sandbox().await));
        let seen = self.journal.state().history.seen.clone();
        let context = Context { run: self.clone(), item: open.item.clone(), seen, paths: paths.clone() };
        let prepared = tokio::task::spawn_blocking(|| tool.prepare(context)).await;
        Ok((paths, prepared.unwrap_or_else(|fault| Err(fault.into()))))
    }

    pub(super) async fn end_call(&self, open: &OpenCall, outcome: Outcome) -> Result<()> {
        let event = Event::CallEnded { item: open.item.clone(), outcome: self.bound(outcome).await? };
        self.enter(None, &[], &[], Some(&event)).map(drop)
    }

    /// A result that is too long for the model goes to an artifact. The log masks one that is not.
    async fn bound(&self, outcome: Outcome) -> Result<Outcome> {
        if outcome.text.len() <= RESULT_BYTES {
            return Ok(outcome);
        }
        let mut text = Capture::default();
        text.push(outcome.text.as_bytes());
        let bounded = artifacts::bound(&self.engine, self.thread(), text, RESULT_BYTES).await?;
        Ok(Outcome { text: bounded.told, artifact: bounded.artifact, ..outcome })
    }

    /// Stores a decision with what it saves, uses up and leads to. False, with nothing stored, if a grant has run out.
    ///
    /// An answer is used up in the same transaction that acts on it, so a crash cannot make it count twice.
    pub fn enter(
        &self,
        decided: Option<&Decided>,
        saved: &[Grant],
        used: &[RuleId],
        event: Option<&Event>,
    ) -> Result<bool> {
        let decided = decided.map(|decided| masked_json(&self.engine.masker, decided)).transpose()?;
        self.journal.write(|entry| {
            if !entry.writer.use_grants(used)? {
                return Ok(false);
            }
            saved.iter().try_for_each(|grant| entry.writer.add_grant(grant))?;
            decided.iter().try_for_each(|decided| entry.writer.add_approval(decided))?;
            if let Some(event @ (Event::CallStarted { item, .. } | Event::CallEnded { item, .. })) = event {
                entry.writer.close_request_for(item)?;
                entry.add(event)?;
            }
            Ok(true)
        })
    }
}

/// Why an edit does not fit could quote a file that only a person can let the model read.
fn discreet(refusal: Refusal, case: &Case, access: &Access) -> Refusal {
    match case.touches.iter().find(|touch| access.is_sensitive(&touch.path) && touch.path.exists()) {
        Some(touch) => {
            Refusal(format!("The change does not fit {}, so nothing was changed. Read it first.", touch.name))
        }
        None => refusal,
    }
}
