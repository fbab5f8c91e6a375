//! The turn and the two checkpoints around a call that can change files.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use treadle_api::{CallStatus, CheckpointKind, ItemId};
use treadle_exec::keep_ends;

use super::Run;
use super::verdict::Case;
use crate::Result;
use crate::log::{Caller, Event, Outcome};
use crate::timeline::{Intent, Mark, Timeline, Turn, named};
use crate::tools::{Proposal, Refusal};

const WAITING: &str = "Waiting for another thread's step in this folder to end.\n";
const GRACE: Duration = Duration::from_millis(200);
const SUBJECT_BYTES: usize = 2000;

impl Run {
    pub(super) async fn timeline(&self) -> Result<Timeline> {
        self.engine.timeline(&self.engine.place_of(self.thread())?).await
    }

    pub(super) async fn between_checkpoints(
        &self,
        case: &Case<'_>,
        action: impl Future<Output = Result<Outcome>>,
    ) -> Result<()> {
        let own = case
            .touches
            .iter()
            .filter_map(|touch| Some(touch.path.strip_prefix(self.workspace.root()).ok()?.to_owned()));
        let own: Vec<PathBuf> = own.collect();
        let (timeline, turn, mut intent) = match self
            .cancel
            .run_until_cancelled(self.begin_change(Some(&case.open.item), self.mark_of(case), own.clone()))
            .await
        {
            Some(Ok(begun)) => begun,
            Some(Err(error)) => {
                let refusal =
                    Refusal(format!("No checkpoint could be taken, so this was not done. Tell the user. {error}"));
                return self.end_call(case.open, refusal.into()).await;
            }
            None => {
                return self.end_call(case.open, Outcome::not_run()).await;
            }
        };
        let outcome = action.await?;
        // An edit that was refused has changed nothing, so a change to its file is someone else's.
        let only = (intent.mark.kind == CheckpointKind::Edit)
            .then(|| if outcome.status == CallStatus::Succeeded { own } else { Vec::new() });
        let (early, begun) = (timeline.clone(), intent.clone());
        let mut taking =
            Box::pin(async move { early.work(move |timeline| timeline.take(&begun, only.as_deref())).await });
        let taken = self.unless_long_stopped(&mut taking).await;
        self.end_call(case.open, outcome).await?;
        intent.ended = Some(timeline.last_seq()?);
        let (is_late, running) = (taken.is_none(), self.engine.running.subscribe());
        let owned = self.terms.owned.clone();
        let record = tokio::spawn(async move {
            let taken = match taken {
                Some(taken) => taken,
                None => taking.await,
            }?;
            let conclude = move |timeline: &Timeline| {
                let (_held, made) = ((turn, running), timeline.conclude(&intent, taken)?);
                Ok((made, owned.map_or(Ok(Vec::new()), |owned| timeline.strays(&intent, taken, &owned))?))
            };
            timeline.work(conclude).await
        });
        // A stop does not wait for a large change to be stored. The turn stays taken until it is.
        let (made, strays) = if is_late { Default::default() } else { record.await?? };
        if let Some(lead) = self.parent().filter(|_| !strays.is_empty()) {
            // The user may have made them at the same moment, so they stay.
            let names = serde_json::json!(named(strays.iter().map(PathBuf::as_path)));
            let text = format!("These changed during a teammate's command, and are not among its own files: {names}");
            self.journal.record(&Event::Note { text: text.clone() })?;
            [Event::Notice { text: text.clone() }, Event::Note { text }]
                .iter()
                .try_for_each(|it| lead.journal.record(it).map(drop))?;
        }
        let has_changed = is_late || made.is_some();
        self.keeper()
            .as_deref()
            .unwrap_or(self)
            .is_unchecked
            .fetch_or(has_changed && case.open.by == Caller::Model, Ordering::Relaxed);
        Ok(())
    }

    /// None if the run is stopped, and `work` has not ended soon after.
    pub(super) async fn unless_long_stopped<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            done = work => Some(done),
            () = async { self.cancel.cancelled().await; tokio::time::sleep(GRACE).await } => None,
        }
    }

    fn mark_of(&self, case: &Case<'_>) -> Mark {
        match &case.proposal {
            Some(Proposal::Command { command: subject, .. } | Proposal::Use { tool: subject, .. }) => {
                self.command_mark(subject)
            }
            _ => Mark::new(CheckpointKind::Edit, None),
        }
    }

    pub(super) fn command_mark(&self, subject: &str) -> Mark {
        Mark::new(CheckpointKind::Command, Some(keep_ends(&self.engine.masker.mask(subject), SUBJECT_BYTES).into()))
    }

    /// `item` is the call, whose start is in the log. Another agent's changes begin before any call is known.
    pub(super) async fn begin_change(
        &self,
        item: Option<&ItemId>,
        mark: Mark,
        own: Vec<PathBuf>,
    ) -> Result<(Timeline, Turn, Intent)> {
        let timeline = self.timeline().await?;
        let turn = match timeline.turn_if_free().await? {
            Some(turn) => turn,
            None => {
                self.live.send_modify(|live| live.output = item.map(|item| (item.clone(), WAITING.into())));
                let turn = timeline.await_turn().await?;
                self.live.send_modify(|live| live.output = item.map(|item| (item.clone(), String::new())));
                turn
            }
        };
        let keeper = self.keeper();
        let mark = Mark {
            item: self.terms.parent.as_ref().filter(|_| keeper.is_some()).map(|parent| &parent.item).or(item).cloned(),
            run: Some(self.parent().map_or(self.id.clone(), |parent| parent.id.clone())),
            prompt: keeper.as_deref().unwrap_or(self).journal.state().history.prompt.clone(),
            ..mark
        };
        let now = timeline.work(move |timeline| timeline.snapshot(&own, false)).await?;
        let mut intent = timeline.intent(mark, now)?;
        // The call's start is in the log already.
        intent.seq -= u64::from(keeper.is_none() && item.is_some());
        timeline.begin(&turn, &intent)?;
        Ok((timeline, turn, intent))
    }
}
