//! `/batch`: an agent in a worktree for each item of the approved plan, and then the merge queue.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::json;
use treadle_api::{
    ActivityKind, EndReason, ItemState, MergeId, MergeState, MergeThread, MessageKind, NewWorktree, OfReview,
    PlanAuthor, ReviewScope, ThreadId,
};
use treadle_config::plan::{Direction, Item, Plan};
use treadle_store::NewMessage;

use super::{Halt, Run, Step, Terms};
use crate::commands::Start;
use crate::log::Event;
use crate::merging::{NO_CHANGES, Order};
use crate::work::overlap;
use crate::work::plans::{Approval, Planning, Progress};
use crate::{Error, Result, lock};

const PACE: Duration = Duration::from_millis(100);

impl Run {
    /// An item starts once those that it depends on have landed, and no item at work has its files. Running it again goes
    /// on with the same agents.
    pub(super) async fn batch(self: &Arc<Self>) -> Step<String> {
        self.check_base().await?;
        self.journal.record(&Event::Doing { activity: ActivityKind::Delegating })?;
        let (mut tried, mut busy, mut open) = (Vec::new(), Vec::<Item>::new(), FuturesUnordered::new());
        let mut fault = Ok(());
        loop {
            let approval =
                self.engine.approval(self.thread()).inspect_err(|error| fault = Err(error.clone())).ok().flatten();
            for (approval, progress) in approval.iter().flat_map(|it| it.open_items().map(move |open| (it, open))) {
                let item = &progress.item;
                let shares_files = busy
                    .iter()
                    .flat_map(|it| &it.files)
                    .any(|theirs| item.files.iter().any(|own| overlap(own, theirs)));
                if !(tried.contains(&item.id)
                    || shares_files
                    || approval.awaited_by(item).is_some()
                    || self.cancel.is_cancelled())
                {
                    tried.push(item.id.clone());
                    busy.push(item.clone());
                    open.push(self.see_to(approval.clone(), progress.clone()));
                }
            }
            let Some((item, noted)) = open.next().await else { break };
            busy.retain(|it| *it != item);
            fault = fault.and(noted);
        }
        fault?;
        if self.cancel.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        // Each has passed in its own worktree. This is all of them together.
        if self.rules()?.apart.is_some() && !self.engine.update(self.thread()).await?.is_empty() {
            return Err(Halt::Blocked(Error::invalid(
                "The merged work conflicts with this thread's own, so it is not checked as a whole.",
            )));
        }
        self.recheck_items(false).await?;
        let approval =
            self.engine.approval(self.thread())?.ok_or_else(|| Error::stale("The plan's approval was withdrawn."))?;
        let why = |it: &Progress| {
            it.problem
                .clone()
                .or(approval.awaited_by(&it.item).map(|id| format!("It waits for {id}.")))
                .unwrap_or_default()
        };
        match approval.open_items().map(|it| format!(" {}: {}", it.item.id, why(it))).collect::<String>() {
            left if left.is_empty() => Ok(format!("All {} items are completed and merged.", approval.items.len())),
            left => Err(Halt::Blocked(
                Error::invalid(format!("Not every item has landed.{left}"))
                    .hint("See to those threads, and send /batch again."),
            )),
        }
    }

    /// The agents start from the target, so items that this thread has done itself must be there.
    async fn check_base(&self) -> Result<()> {
        let is_own = |it: &Progress| it.state == ItemState::Completed && it.worker.is_none();
        if !self.engine.approval(self.thread())?.is_some_and(|approval| approval.items.iter().any(is_own)) {
            return Ok(());
        }
        let scope =
            if self.rules()?.apart.is_some() { ReviewScope::Branch { base: None } } else { ReviewScope::Uncommitted };
        match self
            .engine
            .fresh_reader(&OfReview { place: self.engine.place_of(self.thread())?, scope })
            .await?
            .listing
            .files
            .is_empty()
        {
            true => Ok(()),
            false => Err(Error::invalid("The batch's agents would not have this thread's own work.")
                .hint("Commit or merge it first.")),
        }
    }

    /// Only a failure to store how it went is an error.
    async fn see_to(self: &Arc<Self>, approval: Approval, progress: Progress) -> (Item, Result<()>) {
        let (item, problem) = (progress.item.clone(), self.land(&approval, progress).await.err());
        let state = match &problem {
            None => ItemState::Completed,
            Some(_) if self.cancel.is_cancelled() => ItemState::InProgress,
            Some(_) => ItemState::Failing,
        };
        let noted = self.engine.advance(self.thread(), &item, |it| {
            (it.state, it.problem) = (state, problem.as_ref().map(|it| it.message.clone()))
        });
        (item, noted.and_then(|()| self.relist_items()))
    }

    async fn land(
        self: &Arc<Self>,
        approval: &Approval,
        Progress { item, mut worker, mut merge, state, .. }: Progress,
    ) -> Result<()> {
        let (engine, thread) = (&self.engine, self.thread());
        // It has landed and fails beside the others, so it starts again from what is there now.
        if state == ItemState::Failing && matches!(merge, Some((_, MergeState::Merged))) {
            (worker, merge) = (None, None);
            engine.advance(thread, &item, |it| it.merge = None)?;
        }
        let worker = match worker {
            Some(worker) => worker,
            None => self.hire(approval, &item).await?,
        };
        engine.advance(thread, &item, |it| {
            (it.state, it.problem, it.worker) = (ItemState::InProgress, None, Some(worker.clone()))
        })?;
        self.relist_items()?;
        let is_queued =
            |id: &MergeId| engine.store.merge(id).is_ok_and(|it| it.is_open() || it.state == MergeState::Merged);
        let merge = match merge.map(|(id, _)| id).filter(is_queued) {
            Some(merge) => merge,
            None => {
                self.finish(&worker).await?;
                match engine
                    .queue_merge(MergeThread { thread: worker, squash: true, message: None, version: None })
                    .await
                {
                    Err(error) if error.message == NO_CHANGES => return Ok(()),
                    queued => queued?,
                }
            }
        };
        let (mut listener, mut noted) = (engine.store.bus().listen(), None);
        loop {
            let record = engine.store.merge(&merge)?;
            if noted.replace(record.state) != Some(record.state) {
                engine.advance(thread, &item, |it| it.merge = Some((merge.clone(), record.state)))?;
            }
            match record.state {
                MergeState::Merged => return Ok(()),
                _ if !record.is_open() => {
                    return Err(Order::of(&record)?.error.unwrap_or_else(|| Error::invalid("It could not be merged.")));
                }
                // One that is being moved cannot be cancelled, and is seen to its end.
                _ if self.cancel.is_cancelled()
                    && (engine.quit.is_cancelled() || engine.store.clear_merge(&record)?) =>
                {
                    return Err(stopped());
                }
                _ => tokio::select! {
                    () = listener.any_change(PACE) => {}
                    () = self.cancel.cancelled(), if !self.cancel.is_cancelled() => {}
                },
            }
        }
    }

    /// A new thread whose approved plan is this one item.
    async fn hire(&self, approval: &Approval, item: &Item) -> Result<ThreadId> {
        let (engine, own) = (&self.engine, self.engine.store.thread(self.thread())?);
        let base = engine.store.worktree(&own.workspace_id())?.map(|it| it.body.target);
        let text = format!("Carry out the approved plan's item {}. Other agents do the other items.", json!(item.id));
        let start = Start {
            project: &engine.store.project(&own.project)?,
            model: &engine.driver(&own.model).await?,
            effort: own.effort,
            mode: engine.mode_of(&own),
            worktree: Some(&NewWorktree {
                name: Some(item.id.to_lowercase().replace('_', "-")),
                base,
                with_changes: false,
            }),
            contest: None,
            message: NewMessage::new(MessageKind::Prompt, text),
        };
        let worker = engine.create(ThreadId::random(), &start).await?;
        engine.store.rename_thread(&worker, &super::title_from_message(&item.title))?;
        let direction = Direction {
            title: item.title.clone(),
            items: vec![Item { depends_on: Vec::new(), ..item.clone() }],
            ..Direction::default()
        };
        let plan = Plan { title: item.title.clone(), summary: String::new(), directions: vec![direction] };
        let revision = engine.draft_revision(&worker, &plan, PlanAuthor::Agent, None).await?;
        engine.change_work(&worker, |planning: &mut Planning| {
            let theirs = Approval::of(&plan, planning.add(&revision)?, 0, None)?;
            planning.approval = Some(Approval { context: approval.context.clone(), is_all_due: true, ..theirs });
            Ok(())
        })?;
        Ok(worker)
    }

    /// Sets the worker going unless it has finished with its item completed, and fails unless it then has.
    async fn finish(&self, worker: &ThreadId) -> Result<()> {
        let engine = &self.engine;
        let has_finished = || {
            let has_ended_well =
                engine.store.thread(worker)?.last_run.is_some_and(|run| run.reason == Some(EndReason::Completed));
            Result::Ok(has_ended_well && engine.approval(worker)?.is_some_and(|it| it.open_items().next().is_none()))
        };
        let mut listener = engine.store.bus().listen();
        engine.restore(&engine.store.thread(worker)?).await?;
        let lease = loop {
            match engine.lease_unless_running(worker).await? {
                Some(lease) => break lease,
                None => self.cancel.run_until_cancelled(listener.change_to(worker)).await.ok_or_else(stopped)?,
            }
        };
        if has_finished()? {
            return Ok(());
        }
        let terms = Terms {
            batch: Some(self.wallet.clone()),
            only_from: None,
            form: None,
            is_woken: false,
            ..self.terms.clone()
        };
        let mut running = engine.start_run(lease, None, terms)?;
        let report = match self.cancel.run_until_cancelled(&mut running).await {
            Some(report) => report,
            None => {
                // A host that quits ends every run by itself, as interrupted.
                (!engine.quit.is_cancelled()).then(|| engine.stop(worker)).transpose()?;
                running.await
            }
        }?;
        {
            let mut own = lock(&self.report);
            own.usage += report.usage;
            own.denials.extend(report.denials);
        }
        let error = report.error.or(report.budget.map(Error::from));
        if has_finished()? {
            Ok(())
        } else {
            Err(error.unwrap_or_else(|| Error::invalid("Its agent has not finished.")))
        }
    }
}

fn stopped() -> Error {
    Error::stale("The batch was stopped.")
}
