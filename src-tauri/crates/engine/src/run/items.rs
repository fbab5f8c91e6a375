//! An approved plan's items as the to-do list. Only their checks complete them.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use treadle_api::{CheckStatus, ItemState};

use super::{Run, Step};
use crate::log::Event;
use crate::tools::{Stage, TodoEntry};
use crate::work::plans::{Approval, Progress};
use crate::{Result, lock};

fn stands_for(entry: &TodoEntry, Progress { item, .. }: &Progress) -> bool {
    let content = entry.content.trim();
    content == item.title || content.split(':').next().is_some_and(|id| id.trim() == item.id)
}

/// The plan's items, and then the agent's `own` entries.
fn listed(approval: &Approval, own: &[TodoEntry]) -> Vec<TodoEntry> {
    let entry = |Progress { item, state, .. }: &Progress| TodoEntry {
        content: format!("{}: {}", item.id, item.title),
        status: match state {
            ItemState::Pending => Stage::Pending,
            ItemState::InProgress | ItemState::Failing => Stage::InProgress,
            ItemState::Completed => Stage::Completed,
        },
    };
    let others = own.iter().filter(|entry| !approval.items.iter().any(|it| stands_for(entry, it))).cloned();
    approval.items.iter().map(entry).chain(others).collect()
}

impl Run {
    /// Brings the log's list in line with the plan.
    pub(super) fn list_items(&self, approval: &Approval) -> Result<()> {
        let before = self.journal.state().history.kept.plan.clone();
        let todos = listed(approval, &before);
        if todos == before { Ok(()) } else { self.journal.record(&Event::Listed { todos }).map(drop) }
    }

    pub(super) fn relist_items(&self) -> Result<()> {
        self.engine.approval(self.thread())?.map_or(Ok(()), |approval| self.list_items(&approval))
    }

    /// The list that comes of the agent's, and what it is told. None with no approved plan.
    pub fn claim_items(&self, written: &[TodoEntry]) -> Result<Option<(Vec<TodoEntry>, String)>> {
        let Some(approval) = self.engine.approval(self.thread())? else { return Ok(None) };
        for progress in &approval.items {
            let state =
                match (written.iter().find(|entry| stands_for(entry, progress)).map(|it| it.status), progress.state) {
                    (Some(Stage::Completed), ItemState::Completed) | (None, _) => continue,
                    (Some(Stage::Completed), _) => {
                        lock(&self.handing).claims.push(progress.item.id.clone());
                        ItemState::InProgress
                    }
                    // Saying less of it does not make its checks pass.
                    (Some(_), ItemState::Failing) => continue,
                    (Some(Stage::InProgress), _) => ItemState::InProgress,
                    (Some(Stage::Pending), _) => ItemState::Pending,
                };
            self.engine.advance(self.thread(), &progress.item, |it| it.state = state)?;
        }
        let text = match lock(&self.handing).claims.join(", ") {
            ids if ids.is_empty() => "The list is saved, with all of the plan's items.".into(),
            ids => format!("Treadle now runs the checks of {ids}."),
        };
        Ok(self.engine.approval(self.thread())?.map(|approval| (listed(&approval, written), text)))
    }

    /// For the end of a step.
    pub(super) async fn check_claims(self: &Arc<Self>) -> Step<()> {
        let claims = std::mem::take(&mut lock(&self.handing).claims);
        if !claims.is_empty() {
            let problems = self.check_items(|it| claims.contains(&it.item.id)).await?;
            self.is_unchecked.fetch_or(!problems.is_empty(), Ordering::Relaxed);
            let lines: Vec<_> =
                problems.iter().map(|(id, problem)| format!("The item {id} is not completed. {problem}")).collect();
            (!lines.is_empty()).then(|| self.journal.record(&Event::Note { text: lines.join("\n") })).transpose()?;
        }
        Ok(())
    }

    /// Later work can break what was completed. Returns the names of the items that do not hold.
    pub(super) async fn recheck_items(self: &Arc<Self>, is_all_due: bool) -> Step<Vec<String>> {
        let Some(approval) = self.engine.approval(self.thread())? else { return Ok(Vec::new()) };
        let is_due = |it: &Progress| match it.state {
            _ if is_all_due || approval.is_all_due => true,
            ItemState::Completed => true,
            state => state == ItemState::Failing && it.worker.is_none(),
        };
        Ok(self.check_items(is_due).await?.into_iter().map(|(id, _)| format!("item {id}")).collect())
    }

    /// Each comes after those that it depends on. Returns those that are not completed, and why.
    async fn check_items(self: &Arc<Self>, is_due: impl Fn(&Progress) -> bool) -> Step<Vec<(String, String)>> {
        let (mut due, mut problems) = (Vec::new(), Vec::new());
        due.extend(self.engine.approval(self.thread())?.into_iter().flat_map(|it| it.items).filter(is_due));
        while let Some(at) =
            due.iter().position(|it| due.iter().all(|other| !it.item.depends_on.contains(&other.item.id)))
        {
            let (progress, Some(approval)) = (due.remove(at), self.engine.approval(self.thread())?) else { break };
            let awaited = approval.awaited_by(&progress.item).filter(|_| progress.state != ItemState::Completed);
            let (state, problem) = match awaited {
                Some(other) => (progress.state, Some(format!("It depends on {other}, which is not completed."))),
                None => self.judge_item(&progress).await?,
            };
            self.engine
                .advance(self.thread(), &progress.item, |it| (it.state, it.problem) = (state, problem.clone()))?;
            self.relist_items()?;
            problems.extend(problem.map(|problem| (progress.item.id, problem)));
        }
        Ok(problems)
    }

    async fn judge_item(self: &Arc<Self>, progress: &Progress) -> Step<(ItemState, Option<String>)> {
        let checks = progress.checks();
        self.run_checks(&checks, false).await?;
        let unpassed =
            checks.iter().zip(self.statuses(&checks).await?).find(|(_, status)| *status != CheckStatus::Passed);
        Ok(unpassed.map_or((ItemState::Completed, None), |(check, status)| {
            let how = if status == CheckStatus::Failed { "fails" } else { "has no result on these files" };
            (ItemState::Failing, Some(format!("The check {} {how}.", serde_json::json!(check.command))))
        }))
    }
}
