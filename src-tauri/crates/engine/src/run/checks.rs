//! Running the project's checks. Only an exit code that the engine has seen makes a receipt.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use treadle_api::{CallStatus, CheckStatus, EndReason, ErrorCode};

use super::queue::{own_call, own_command};
use super::{Halt, Run, Step};
use crate::checks::{Check, Finding};
use crate::log::{Caller, Detail, Event, OpenCall, Outcome};
use crate::tools::{self, Refusal};
use crate::{Error, Result, lock};

/// How often in one run the agent is sent back to failing checks.
const RETRIES: u32 = 2;
const RETRY: &str = "You are not done: the checks above fail on your work. Fix the cause. Never weaken, skip or delete a \
    check to make it pass. If the failure has nothing to do with your change, say so and stop.";

/// How a run stands with its checks.
#[derive(Default)]
pub(super) struct Verification {
    retries: u32,
    failing: Vec<String>,
}

impl Run {
    /// For when the agent has finished. Says whether it has been sent back to work.
    pub(super) async fn verify(self: &Arc<Self>, state: &mut Verification) -> Step<bool> {
        if self.is_unchecked.load(Ordering::Relaxed) {
            state.failing = self.run_all_checks(false).await?;
            if !state.failing.is_empty() && state.retries < RETRIES {
                state.retries += 1;
                self.journal.record(&Event::Note { text: RETRY.into() })?;
                return Ok(true);
            }
        }
        match state.failing.join(", ") {
            names if names.is_empty() => Ok(false),
            names => {
                Err(Halt::ChecksFailed(Error::new(ErrorCode::ChecksFailed, format!("These checks fail: {names}."))))
            }
        }
    }

    /// `name` is empty for all.
    pub(super) async fn check_on_demand(self: &Arc<Self>, name: &str, state: &mut Verification) -> Step<()> {
        state.failing = self.run_checks(&self.engine.checks_named(&self.rules()?.project, name)?, true).await?;
        self.is_unchecked.store(false, Ordering::Relaxed);
        Ok(())
    }

    /// The project's, and those of the plan's items that are said to be done, or of all. Returns the names of those that fail.
    pub(super) async fn run_all_checks(self: &Arc<Self>, is_every_item_due: bool) -> Step<Vec<String>> {
        let mut failing = self.run_checks(&self.checks()?, false).await?;
        failing.extend(self.recheck_items(is_every_item_due).await?);
        self.is_unchecked.store(false, Ordering::Relaxed);
        Ok(failing)
    }

    /// What their receipts say of the files as they are.
    pub(super) async fn statuses(&self, checks: &[Check]) -> Result<Vec<CheckStatus>> {
        let timeline = self.timeline().await?;
        let content = timeline.content(false).await?;
        checks.iter().map(|check| Ok(self.engine.standing_of(&timeline, check, content)?.0)).collect()
    }

    pub(super) fn checks(&self) -> Result<Vec<Check>> {
        self.engine.checks(&self.rules()?.project)
    }

    /// Returns the names of those that fail.
    pub(super) async fn run_checks(self: &Arc<Self>, checks: &[Check], is_asked_for: bool) -> Step<Vec<String>> {
        let mut failing = Vec::new();
        if !checks.is_empty() {
            let timeline = self.timeline().await?;
            let hash = async || self.unless_long_stopped(timeline.content(true)).await.ok_or(Halt::Cancelled);
            let mut content = hash().await??;
            // A check may write a lock file or reformat, and then all results so far are for other content.
            for is_first in [true, false] {
                let start = content;
                failing.clear();
                for check in checks {
                    let status = self.engine.standing_of(&timeline, check, content)?.0;
                    if status == CheckStatus::Passed && !(is_asked_for && is_first) {
                        continue;
                    }
                    let outcome = self.run_check(check, false).await?;
                    let after = hash().await??;
                    let finding = Finding::of(&outcome);
                    self.engine.add_receipt(&timeline, check, content.filter(|_| after == content), &finding)?;
                    if let Finding::Skipped { reason } = &finding {
                        lock(&self.report).unrun_checks.push((check.name.clone(), reason.clone()));
                    }
                    failing.extend((finding.passed() == Some(false)).then(|| check.name.clone()));
                    content = after;
                    self.cancel.is_cancelled().then_some(Halt::Cancelled).map_or(Ok(()), Err)?;
                }
                if content == start {
                    break;
                }
            }
        }
        Ok(failing)
    }

    pub(super) async fn run_check(self: &Arc<Self>, check: &Check, is_quiet: bool) -> Step<Outcome> {
        let Check { name, command, steps, .. } = check;
        let call = match steps.is_empty() {
            true => own_command(command),
            false => own_call(tools::VERIFY, serde_json::json!({"name": name, "command": command, "steps": steps})),
        };
        let name = name.clone();
        let seq = self.journal.record(&Event::CheckCall { name: name.clone(), call: call.clone(), is_quiet })?;
        self.gate(&OpenCall::own(seq, call, Caller::Check { name, is_quiet })).await?;
        self.journal.state().history.last_check.take().ok_or(Halt::Cancelled)
    }

    /// Does the work of the agent's own verification, and stores it with its receipt.
    pub async fn attest(
        &self,
        check: &Check,
        work: impl Future<Output = std::result::Result<Outcome, Refusal>>,
    ) -> std::result::Result<Outcome, Refusal> {
        let timeline = self.timeline().await?;
        let before = self.unless_long_stopped(timeline.content(true)).await.transpose()?.flatten();
        let mut outcome = work.await?;
        let finding = Finding::of(&outcome);
        if finding.passed().is_some() {
            let after = self.unless_long_stopped(timeline.content(true)).await.transpose()?.flatten();
            self.engine.add_receipt(&timeline, check, before.filter(|_| after == before), &finding)?;
            self.engine.note_verification(&timeline.project, check)?;
            outcome.text += match after == before {
                true => "\n[The receipt is stored. It holds until a file changes.]",
                false => {
                    "\n[Files changed while this ran, so its receipt holds for no content. If the application made them, have Git ignore them.]"
                }
            };
        }
        Ok(outcome)
    }

    /// Records why a run that has changed files ends with no checks.
    pub(super) async fn note_skipped_checks(&self, reason: EndReason) -> Result<()> {
        let why = match reason {
            _ if !self.is_unchecked.load(Ordering::Relaxed) => return Ok(()),
            EndReason::OverBudget => "The run reached a budget before its checks.",
            EndReason::Failed => "The run failed before its checks.",
            _ => "The run was stopped before its checks.",
        };
        let checks = self.checks()?;
        if checks.is_empty() {
            return Ok(());
        }
        let timeline = self.timeline().await?;
        let content = self.unless_long_stopped(timeline.content(false)).await.transpose()?.flatten();
        checks.iter().try_for_each(|check| {
            self.engine.add_receipt(&timeline, check, content, &Finding::Skipped { reason: why.into() })
        })
    }
}

impl Finding {
    fn of(outcome: &Outcome) -> Self {
        let skipped = |reason: &str| Self::Skipped { reason: reason.into() };
        match (outcome.status, &outcome.detail) {
            (
                CallStatus::Succeeded | CallStatus::Failed,
                Some(Detail::Command { output, end, duration_ms, confinement: Some(confinement), .. }),
            ) => Self::ran(end.as_ref(), output, *duration_ms, *confinement),
            (_, Some(Detail::Verified { evidence, output, duration_ms, confinement })) => Self::Ran {
                at: treadle_store::now(),
                exit_code: None,
                output: output.clone(),
                duration_ms: *duration_ms,
                confinement: *confinement,
                evidence: Some(evidence.clone()),
            },
            (CallStatus::Denied, Some(Detail::Denied { reason })) => {
                skipped(reason.as_deref().unwrap_or("It needed approval, and did not get it."))
            }
            (CallStatus::Unanswered, _) => skipped("It needed approval, and the request timed out."),
            (CallStatus::Stopped | CallStatus::Skipped, _) => skipped("It was stopped."),
            _ => skipped(&outcome.text),
        }
    }
}
