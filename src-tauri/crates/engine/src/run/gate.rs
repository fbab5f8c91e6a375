//! The one way that any tool call is carried out.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use treadle_api::RuleId;
use treadle_config::extensions::HookEvent;
use treadle_exec::Capture;
use treadle_llm::Call;
use treadle_store::Grant;

use super::Run;
use super::verdict::{Case, Verdict};
use crate::access::{Access, Decided, Paths, Ruling};
use crate::extensions::hooks::{Said, Scene};
use crate::extensions::instructions;
use crate::log::{Caller, Event, OpenCall, Outcome};
use crate::secrets::masked_json;
use crate::tools::{self, Context, Effect, Prepared, RESULT_BYTES, Refusal};
use crate::{Result, artifacts};

const TOLD_BYTES: usize = 2000;

impl Run {
    /// Validates, hears the hooks, judges, asks, records the intent, takes a checkpoint, runs, bounds the result and records it.
    ///
    /// An error here is fatal to the run. Whatever the model should hear of is an outcome.
    pub(super) async fn gate(self: &Arc<Self>, open: &OpenCall) -> Result<()> {
        if let Err(refusal) = tools::parse(&open.call) {
            return self.end_call(open, refusal.into()).await;
        }
        let Some(access) = self.cancel.run_until_cancelled(self.rules()?.with_sandbox()).await else { return Ok(()) };
        let (scene, mut open, mut may_ask_hooks) = (self.scene(access.into()), open.clone(), true);
        let mut said = self.hear_of_call(&scene, HookEvent::PreToolUse, &open).await?;
        loop {
            if let Some(input) = said.input.take().filter(|input| tools::input_of(&open.call).as_ref() != Some(input)) {
                open.call = Call { name: tools::name_of(&open.call), arguments: input.to_string(), ..open.call };
                self.journal.record(&Event::Rewritten { item: open.item.clone(), call: open.call.clone() })?;
                let told = format!("A hook has changed the input of your call to {} to: {input}", open.call.name);
                self.journal.record(&Event::Note { text: treadle_exec::keep_ends(&told, TOLD_BYTES).into() })?;
            }
            match Box::pin(self.pass(&scene, &open, said, std::mem::take(&mut may_ask_hooks))).await? {
                Some(again) => said = again,
                None => return Ok(()),
            }
        }
    }

    /// What hooks have said of the request, where the call has to be judged anew for that.
    async fn pass(
        self: &Arc<Self>,
        scene: &Scene,
        open: &OpenCall,
        said: Said,
        may_ask_hooks: bool,
    ) -> Result<Option<Said>> {
        let (spec, tool) = match tools::parse(&open.call) {
            Ok(parsed) => parsed,
            Err(refusal) => return self.end_call(open, refusal.into()).await.map(|()| None),
        };
        let (access, paths) = (&scene.access, Paths::new(scene.access.clone()));
        let seen = self.journal.state().history.seen.clone();
        let context = Context { run: self.clone(), item: open.item.clone(), seen, paths: paths.clone() };
        let Some(prepared) =
            self.cancel.run_until_cancelled(tokio::task::spawn_blocking(|| tool.prepare(context))).await
        else {
            return Ok(None);
        };
        let mut case =
            Case { open, spec, proposal: None, touches: paths.touches(), stance: said.stance, may_ask_hooks };
        let action = match (prepared.unwrap_or_else(|fault| Err(fault.into())), said.block) {
            (Ok(Prepared { proposal, .. }), Some(reason)) => {
                return self.refuse_for_hook(&Case { proposal, ..case }, &reason).map(|()| None);
            }
            (Err(_), Some(reason)) => return self.refuse_for_hook(&case, &reason).map(|()| None),
            (Ok(Prepared { proposal, action }), None) => {
                case.proposal = proposal;
                action
            }
            (Err(refusal), None) => {
                let ended = match access.withholding(&spec).or_else(|| access.forbidding(&case.touches)) {
                    Some(Ruling::Refuse { by, why }) if open.by == Caller::Model => self.refuse(&case, by, why),
                    _ => self.end_call(open, discreet(refusal, &case, access).into()).await,
                };
                return ended.map(|()| None);
            }
        };
        match self.judge(&case, access.clone()).await? {
            Verdict::Started(clearance) => {
                self.carry_out(&self.scene(clearance.access.clone()), &case, action(clearance)).await.map(|()| None)
            }
            Verdict::Answered(said) => Ok(Some(said)),
            Verdict::Settled => Ok(None),
        }
    }

    /// What a hook changes afterwards, as a formatter does, is part of the call's checkpoint.
    async fn carry_out(
        self: &Arc<Self>,
        scene: &Scene,
        case: &Case<'_>,
        action: BoxFuture<'_, std::result::Result<Outcome, Refusal>>,
    ) -> Result<()> {
        let files: Vec<_> =
            case.touches.iter().map(|touch| touch.path.as_path()).filter(|_| case.open.by == Caller::Model).collect();
        let edited = if case.spec.effect == Effect::Edit { &files[..] } else { &[] };
        if !edited.is_empty() {
            self.notice_changed_files(scene, edited).await?;
        }
        let edits = Self::before_edit(&scene.access, edited).await;
        let action = async {
            let outcome = action.await.unwrap_or_else(Outcome::from);
            self.after_call(scene, case.open, &outcome).await.map(|()| outcome)
        };
        match case.may_change_files(&scene.access) {
            true => self.between_checkpoints(case, action).await?,
            false => self.end_call(case.open, action.await?).await?,
        }
        for event in if files.is_empty() { Vec::new() } else { instructions::for_files(&scene.access, &files) } {
            // A neighbouring read may have loaded it.
            if instructions::is_new(&event, &self.journal.state().history) {
                self.journal.record(&event)?;
            }
        }
        self.after_edit(edits).await;
        Ok(())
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
