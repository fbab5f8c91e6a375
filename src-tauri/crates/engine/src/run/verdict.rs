//! From a ruling, and a person's answer where it needs one, to a call that has started or has been refused.

use std::sync::Arc;

use treadle_api::{Answer, CallStatus, Lock, RuleId};
use treadle_config::extensions::HookEvent;
use treadle_store::Grant;

use super::{Asking, Denial, Run};
use crate::access::{Access, By, Decided, Intent, Reason, Ruling, Touch, Way};
use crate::extensions::hooks::{Said, Stance};
use crate::log::{Allowance, Caller, Detail, Event, OpenCall, Outcome};
use crate::tools::{self, Clearance, Effect, Proposal, Spec};
use crate::{Result, lock};

/// A call that is ready to run.
pub(super) struct Case<'a> {
    pub open: &'a OpenCall,
    pub spec: Spec,
    pub proposal: Option<Proposal>,
    pub touches: Vec<Touch>,
    /// What hooks have said of it.
    pub stance: Stance,
    /// Whether `PermissionRequest` has yet to fire.
    pub may_ask_hooks: bool,
}

pub(super) enum Verdict {
    /// Its start is in the log.
    Started(Clearance),
    /// Hooks have answered in a person's place, and it is to be judged again.
    Answered(Said),
    /// Its refusal is in the log, or the run is ending and that settles it.
    Settled,
}

impl Case<'_> {
    fn name(&self) -> &str {
        if let Some(Proposal::Use { tool, .. }) = &self.proposal { tool } else { self.spec.name }
    }

    /// A hook can have a person asked about anything. It can spare them only what the mode alone would ask.
    fn weigh(&self, ruling: Ruling, access: &Access) -> Ruling {
        let may_allow = self.spec.effect != Effect::Question
            && self.spec.name != crate::tools::SCHEDULE
            && !access.resolved.locks.contains(&Lock::Rules);
        match (ruling, &self.stance) {
            (Ruling::Allow { .. } | Ruling::Ask { reason: Reason::Mode, .. }, Stance::Ask(why)) => {
                Ruling::ask(Reason::Hook(why.clone()))
            }
            (Ruling::Ask { reason: Reason::Mode | Reason::Outside, .. }, Stance::Allow) if may_allow => {
                Ruling::allow(By::Hook)
            }
            // The machine may well have a sandbox. It is the agent that runs outside it.
            (Ruling::Ask { reason: Reason::NoSandbox, .. }, _) if self.open.by == Caller::Agent => {
                Ruling::ask(Reason::Mode)
            }
            (ruling, _) => ruling,
        }
    }

    fn files(&self) -> String {
        self.touches.iter().map(|touch| touch.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn shown(&self) -> Proposal {
        self.proposal.clone().unwrap_or_else(|| match self.touches.is_empty() {
            false => Proposal::Read { path: self.files() },
            true => {
                let arguments = tools::spelled(&tools::input_of(&self.open.call).unwrap_or_default());
                Proposal::Use { tool: self.spec.name.into(), arguments }
            }
        })
    }

    /// Questions grant nothing, so they stay out of the ledger.
    fn decided(&self, allowed: bool, by: By) -> Option<Decided> {
        match &self.proposal {
            _ if self.spec.effect == Effect::Question => None,
            Some(Proposal::Command { command, .. } | Proposal::Check { command, .. }) => {
                Some(Decided::new(self.spec.name, command, allowed, by))
            }
            Some(Proposal::Input { target, text, .. }) => {
                Some(Decided::new(self.spec.name, &format!("{target}: {text}"), allowed, by))
            }
            Some(Proposal::Use { arguments, .. }) => {
                Some(Decided::new(self.name(), arguments.first().map_or("", |(_, value)| value), allowed, by))
            }
            _ => Some(Decided::new(self.spec.name, &self.files(), allowed, by)),
        }
    }

    pub fn may_change_files(&self, access: &Access) -> bool {
        match &self.proposal {
            // The user's own is an outside change, as one from their terminal is. So is a worktree's setup.
            Some(Proposal::Command { command, .. }) => {
                !matches!(self.open.by, Caller::User | Caller::Setup | Caller::Launch)
                    && !access.is_read_only_script(command)
            }
            Some(Proposal::Input { .. }) => true,
            Some(Proposal::Use { tool, .. }) if self.spec.effect == Effect::Outside => {
                access.nature_of(tool) == (false, true)
            }
            _ => self.spec.effect == Effect::Edit,
        }
    }

    fn is_command(&self) -> bool {
        self.spec.effect == Effect::Command
    }
}

impl Run {
    /// After an approval the call is judged again, since the rules, and what it would destroy, can change meanwhile.
    pub(super) async fn judge(&self, case: &Case<'_>, mut access: Arc<Access>) -> Result<Verdict> {
        let intent = Intent { spec: case.spec, proposal: case.proposal.as_ref(), touches: &case.touches };
        let (mut turn, mut may_ask_hooks) = (None, case.may_ask_hooks);
        while !self.cancel.is_cancelled() {
            let (ruling, way) = match case.open.by {
                Caller::User => (Ruling::allow(By::User), Way::Free),
                Caller::Model | Caller::Agent => access.judge(&intent).await,
                Caller::Check { .. } | Caller::Setup | Caller::Launch => access.judge_check(&intent).await,
            };
            let mut clearance = Clearance { access: access.clone(), way, answer: Answer::Allow };
            let asked = self.engine.store.request_of(self.thread())?.filter(|request| request.item == case.open.item);
            let is_asked = asked.is_some();
            let asking = match (case.weigh(ruling, &access), asked) {
                (Ruling::Refuse { by, why }, _) => return self.refuse(case, by, why).map(|()| Verdict::Settled),
                (Ruling::Allow { by, grants }, None) => match self.start_call(case, &clearance, by, &[], &grants)? {
                    true => return Ok(Verdict::Started(clearance)),
                    false => None,
                },
                // A person who was asked has the last word, even if the mode has changed since.
                (Ruling::Allow { .. }, Some(asked)) => {
                    Some(Asking { proposal: case.shown(), ..serde_json::from_str(&asked.body)? })
                }
                (Ruling::Ask { reason, rules }, _) => Some(Asking {
                    proposal: case.shown(),
                    reason,
                    rules,
                    confinement: case.is_command().then(|| access.confinement(way)),
                }),
            };
            if asking.is_some()
                && !is_asked
                && case.spec.effect != Effect::Question
                && std::mem::take(&mut may_ask_hooks)
            {
                let said =
                    self.hear_of_call(&self.scene(access.clone()), HookEvent::PermissionRequest, case.open).await?;
                if said.block.is_some() || said.input.is_some() || said.stance == Stance::Allow {
                    // One hook cannot take back another's wish for a person.
                    let stance = if case.stance > said.stance { case.stance.clone() } else { said.stance };
                    return Ok(Verdict::Answered(Said { stance, ..said }));
                }
            }
            match asking {
                Some(asking) if self.is_unattended() => return self.deny(case, By::Nobody, &asking.reason, None),
                // What is answered for a neighbouring read may well cover this one.
                Some(_) if turn.is_none() => turn = Some(self.asking.lock().await),
                Some(asking) => {
                    let was_answered =
                        self.stored_request(&case.open.item, &asking)?.is_some_and(|it| it.answer.is_some());
                    match self.request(&case.open.item, &asking, &access).await? {
                        None => break,
                        Some(None) => return self.deny(case, By::Timeout, &asking.reason, None),
                        Some(Some(Answer::Deny { reason })) => {
                            return self.deny(case, By::User, &asking.reason, reason);
                        }
                        Some(Some(answer)) if was_answered => {
                            let saved = asking.grants(Some(&answer), &access.project.id, self.owner());
                            self.start_call(case, &clearance, Some(By::User), &saved, &[])?;
                            clearance.answer = answer;
                            return Ok(Verdict::Started(clearance));
                        }
                        Some(Some(_)) => {}
                    }
                }
                None => {}
            }
            let rules = self.rules()?;
            access = Arc::new(if case.open.by == Caller::Agent { rules } else { rules.with_sandbox().await });
        }
        Ok(Verdict::Settled)
    }

    /// False if one of the `used` grants has just run out.
    fn start_call(
        &self,
        case: &Case,
        clearance: &Clearance,
        by: Option<By>,
        saved: &[Grant],
        used: &[RuleId],
    ) -> Result<bool> {
        let allowed_by = match by {
            Some(By::User) => Allowance::User,
            Some(By::Mode(_)) => Allowance::Mode,
            Some(By::Rule { .. } | By::Check | By::Plan | By::Hook) => Allowance::Rule,
            _ => Allowance::Harmless,
        };
        let confinement = case.is_command().then(|| clearance.access.confinement(clearance.way));
        let decided = by.and_then(|by| case.decided(true, by)).map(|decided| Decided { confinement, ..decided });
        self.enter(
            decided.as_ref(),
            saved,
            used,
            Some(&Event::CallStarted { item: case.open.item.clone(), allowed_by }),
        )
    }

    /// Ends a call that a rule, the mode or a protection forbids.
    pub(super) fn refuse(&self, case: &Case, by: By, why: String) -> Result<()> {
        let text = format!("Denied. {why} Don't try to get round that; go on without it if you can.");
        self.turn_down(case, by, Outcome::new(CallStatus::Denied, text).with(Detail::Denied { reason: Some(why) }))
    }

    pub(super) fn refuse_for_hook(&self, case: &Case, reason: &str) -> Result<()> {
        self.refuse(case, By::Hook, format!("A hook has blocked it: {}.", reason.trim_end_matches('.')))
    }

    /// Ends a call that needed a person, and did not get their approval.
    fn deny(&self, case: &Case, by: By, asked_for: &Reason, reason: Option<String>) -> Result<Verdict> {
        let text = match (&by, case.spec.effect == Effect::Question) {
            (By::User, true) => "The user chose not to answer.".into(),
            (By::User, false) => "The user denied this, so it was not done.".into(),
            (By::Timeout, true) => "Unanswered: the user did not reply in time. Decide for yourself, and say what you assumed.".into(),
            (By::Timeout, false) => "Unanswered: the user did not reply in time, so this was not done. They have not objected to it. Go on without it, and say at the end that it is left.".into(),
            (_, true) => "Nobody is there to answer. Decide for yourself, and say what you assumed.".into(),
            (_, false) => format!("Denied: this needs the user's approval{}, and nobody is there to give it. Go on without it if you can.", asked_for.clause()),
        };
        let said = reason.as_ref().map(|reason| format!(" They said: {reason}")).unwrap_or_default();
        let status = if by == By::Timeout { CallStatus::Unanswered } else { CallStatus::Denied };
        self.turn_down(case, by, Outcome::new(status, text + &said).with(Detail::Denied { reason }))
            .map(|()| Verdict::Settled)
    }

    fn turn_down(&self, case: &Case, by: By, outcome: Outcome) -> Result<()> {
        let (OpenCall { item, call, .. }, decided) = (case.open, case.decided(false, by));
        if decided.is_some() && matches!(case.open.by, Caller::Model | Caller::Agent) {
            let input = self.journal.state().history.call(item).and_then(tools::input_of).unwrap_or_default();
            lock(&self.report).denials.push(Denial { tool: case.name().into(), call_id: call.id.clone(), input });
        }
        self.enter(decided.as_ref(), &[], &[], Some(&Event::CallEnded { item: item.clone(), outcome })).map(drop)
    }
}
