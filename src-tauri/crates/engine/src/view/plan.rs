//! A plan as a client sees it.

use treadle_api::*;
use treadle_config::plan;
use treadle_workspace::diff;

use crate::work::plans::{Card, Planning, Progress, Revision};
use crate::{Engine, Result};

pub fn texts(all: &[String], projection: &Projection) -> Vec<Shown> {
    all.iter().map(|text| projection.text(text)).collect()
}

fn item(item: &plan::Item, projection: &Projection) -> PlanItem {
    let [id, title, details] = [&item.id, &item.title, &item.details].map(|text| projection.text(text));
    let [depends_on, files, acceptance, checks] =
        [&item.depends_on, &item.files, &item.acceptance, &item.checks].map(|all| texts(all, projection));
    PlanItem { id, title, details, depends_on, files, acceptance, checks }
}

pub fn whole(plan: &plan::Plan, projection: &Projection) -> Plan {
    let direction = |it: &plan::Direction| Direction {
        title: projection.text(&it.title),
        approach: projection.text(&it.approach),
        tradeoffs: texts(&it.tradeoffs, projection),
        items: it.items.iter().map(|it| item(it, projection)).collect(),
    };
    Plan {
        title: projection.text(&plan.title),
        summary: projection.text(&plan.summary),
        directions: plan.directions.iter().map(direction).collect(),
    }
}

impl Engine {
    /// It does not look at the files.
    pub(crate) fn plans_view(&self, planning: &Planning, projection: &Projection) -> Result<Plans> {
        let revision = |(it, number): (&Revision, u32)| PlanRevision {
            number,
            author: it.author,
            at: it.at,
            checkpoint: it.checkpoint.clone(),
        };
        let card = |Card { id, revision, edit }: &Card| {
            let plan = self.plan_of(planning.revision(*revision)?)?;
            let diff =
                diff::Diff::between(&plan.to_yaml(), &plan.edited([edit]).unwrap_or_else(|_| plan.clone()).to_yaml())?;
            Ok(EditCard {
                id: id.clone(),
                revision: *revision,
                summary: projection.text(&edit.summary),
                diff: super::diff(&diff, projection),
            })
        };
        let progress = |it: &Progress| {
            let worker = it.worker.as_ref().map(|worker| self.store.thread(worker)).transpose()?;
            Ok(ItemProgress {
                item: item(&it.item, projection),
                state: it.state,
                problem: it.problem.as_deref().map(|text| projection.text(text)),
                worker: worker.map(|it| self.thread_row(&it, &self.projection(Some(&it.workspace)))).transpose()?,
                merge: it.merge.as_ref().map(|(_, state)| *state),
            })
        };
        let approval = planning.approval.as_ref().map(|it| {
            let items = it.items.iter().map(progress).collect::<Result<_>>()?;
            Result::Ok(PlanApproval { revision: it.revision, direction: it.direction, items })
        });
        Ok(Plans {
            revisions: planning.revisions.iter().zip(1..).map(revision).collect(),
            latest: planning
                .revisions
                .last()
                .map(|it| self.plan_of(it))
                .transpose()?
                .map(|plan| whole(&plan, projection)),
            code_has_moved: None,
            cards: planning.cards.iter().map(card).collect::<Result<_>>()?,
            approval: approval.transpose()?,
        })
    }
}
