//! The one way that any tool call is carried out.

use std::sync::Arc;

use treadle_api::{Answer, CallStatus, Choice, Mode};
use treadle_exec::Capture;

use super::{Denial, Run};
use crate::log::{Allowance, Detail, Event, OpenCall, Outcome};
use crate::tools::{self, Context, Effect, Prepared, Proposal, RESULT_BYTES, Spec};
use crate::{Result, artifacts, lock};

enum Verdict {
    Allowed(Allowance, Vec<Choice>),
    Refused(Box<Outcome>),
    /// The run is ending, and that settles the call.
    Abandoned,
}

impl Run {
    /// Validates, judges, asks, records the intent, runs, bounds the result and records it.
    ///
    /// An error here is fatal to the run. Whatever the model should hear of is an outcome.
    pub(super) async fn gate(self: &Arc<Self>, open: &OpenCall) -> Result<()> {
        let Some(prepared) = self.cancel.run_until_cancelled(self.prepare(open)).await else { return Ok(()) };
        let outcome = match prepared {
            Err(refusal) => refusal.into(),
            Ok((spec, prepared)) => match self.judge(spec, open, prepared.proposal.as_ref()).await? {
                Verdict::Abandoned => return Ok(()),
                Verdict::Refused(outcome) => *outcome,
                Verdict::Allowed(allowed_by, choices) => {
                    self.record_call(&Event::CallStarted { item: open.item.clone(), allowed_by })?;
                    (prepared.action)(choices).await.unwrap_or_else(Outcome::from)
                }
            },
        };
        self.record_call(&Event::CallEnded { item: open.item.clone(), outcome: self.bound(outcome).await? })
    }

    /// A result that is too long for the model goes to an artifact. The log masks one that is not.
    async fn bound(&self, outcome: Outcome) -> Result<Outcome> {
        if outcome.text.len() <= RESULT_BYTES {
            return Ok(outcome);
        }
        let mut text = Capture::default();
        text.push(outcome.text.as_bytes());
        let bounded = artifacts::bound(&self.engine, self.journal.thread(), text, RESULT_BYTES).await?;
        Ok(Outcome { text: bounded.told, artifact: bounded.artifact, ..outcome })
    }

    async fn prepare(self: &Arc<Self>, open: &OpenCall) -> std::result::Result<(Spec, Prepared), tools::Refusal> {
        let (spec, tool) = tools::parse(&open.call)?;
        let (thread, seen) = (self.journal.thread().clone(), self.journal.state().history.seen.clone());
        let context = Context { run: self.clone(), thread, item: open.item.clone(), seen };
        Ok((spec, tokio::task::spawn_blocking(|| tool.prepare(context)).await??))
    }

    async fn judge(&self, spec: Spec, open: &OpenCall, proposal: Option<&Proposal>) -> Result<Verdict> {
        if open.is_by_user && !self.cancel.is_cancelled() {
            return Ok(Verdict::Allowed(Allowance::User, Vec::new()));
        }
        let mode = self
            .terms
            .mode
            .map_or_else(|| self.engine.store.thread(self.journal.thread()).map(|thread| thread.mode), Ok)?;
        let is_listed = self.terms.allowed_tools.iter().any(|name| spec.is_covered_by(name));
        // A person who was asked has the last word, even if the mode has changed since.
        let was_asked =
            self.engine.store.request_of(self.journal.thread())?.is_some_and(|request| request.item == open.item);
        if let Some(allowance) = allowance(spec.effect, mode, is_listed).filter(|_| !was_asked) {
            return Ok(if self.cancel.is_cancelled() {
                Verdict::Abandoned
            } else {
                Verdict::Allowed(allowance, Vec::new())
            });
        }
        let Some(proposal) = proposal.filter(|_| !self.terms.is_unattended) else {
            let text = match spec.effect {
                Effect::Question => "Nobody is there to answer. Decide for yourself, and say what you assumed.",
                _ => {
                    "Denied: this needs the user's approval, and nobody is there to give it. Go on without it if you can."
                }
            };
            return Ok(self.refuse(spec, open, text.into(), None));
        };
        Ok(match self.request(&open.item, proposal).await? {
            None => Verdict::Abandoned,
            Some(Answer::Allow) => Verdict::Allowed(Allowance::User, Vec::new()),
            Some(Answer::Choices { choices }) => Verdict::Allowed(Allowance::User, choices),
            Some(Answer::Deny { reason }) => {
                let what = if spec.effect == Effect::Question {
                    "The user chose not to answer."
                } else {
                    "The user denied this, so it was not done."
                };
                let why = reason.as_ref().map(|reason| format!(" They said: {reason}")).unwrap_or_default();
                self.refuse(spec, open, format!("{what}{why}"), reason)
            }
        })
    }

    fn refuse(&self, spec: Spec, open: &OpenCall, text: String, reason: Option<String>) -> Verdict {
        let logged = self.journal.state().history.call(&open.item).and_then(tools::input_of);
        if spec.effect != Effect::Question {
            let denial =
                Denial { tool: spec.name.into(), call_id: open.call.id.clone(), input: logged.unwrap_or_default() };
            lock(&self.report).denials.push(denial);
        }
        Verdict::Refused(Box::new(Outcome::new(CallStatus::Denied, text).with(Detail::Denied { reason })))
    }

    /// An answer is used up in the same transaction that acts on it, so a crash cannot make it count twice.
    fn record_call(&self, event: &Event) -> Result<()> {
        self.journal.write(|entry| entry.writer.close_request().and_then(|()| entry.add(event)).map(drop))
    }
}

/// What lets a call go ahead without asking anyone.
fn allowance(effect: Effect, mode: Mode, is_listed: bool) -> Option<Allowance> {
    match (effect, mode) {
        (Effect::Read | Effect::Thread, _) => Some(Allowance::Harmless),
        (Effect::Question, _) => None,
        (Effect::Edit, Mode::AcceptEdits) | (_, Mode::Auto | Mode::Full) => Some(Allowance::Mode),
        _ => is_listed.then_some(Allowance::Flag),
    }
}
