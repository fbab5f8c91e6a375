//! Reading the approval ledger.

use treadle_api::*;
use treadle_store::ApprovalRecord;

use crate::access::{By, Decided};
use crate::{Engine, Result};

const PAGE: usize = 100;

pub async fn list_approvals(
    engine: &Engine,
    ListApprovals { project, thread, before }: ListApprovals,
) -> Result<ApprovalPage> {
    thread.iter().try_for_each(|thread| engine.store.thread(thread).map(drop))?;
    let mut records =
        engine.store.approvals(project.as_ref(), thread.as_ref(), before.unwrap_or(u64::MAX), PAGE as u32 + 1)?;
    let next = (records.len() > PAGE).then(|| records[PAGE - 1].id);
    records.truncate(PAGE);
    Ok(ApprovalPage { approvals: records.iter().map(|record| view(engine, record)).collect::<Result<_>>()?, next })
}

fn view(engine: &Engine, record: &ApprovalRecord) -> Result<Approval> {
    let (thread, decided) = (engine.store.thread(&record.thread)?, serde_json::from_str::<Decided>(&record.body)?);
    let projection = engine.projection(Some(&thread.workspace));
    let by = match &decided.by {
        By::User => Decider::User,
        By::Mode(mode) => Decider::Mode { mode: *mode },
        By::Rule { rule, origin } => {
            Decider::Rule { rule: projection.text(rule), source: engine.source(origin, &projection)? }
        }
        By::ReadOnly => Decider::ReadOnly,
        By::Check => Decider::Check,
        By::Plan => Decider::Plan,
        By::Hook => Decider::Hook,
        By::Timeout => Decider::Timeout,
        By::Nobody => Decider::Nobody,
        By::Policy => Decider::Policy,
    };
    Ok(Approval {
        at: record.at,
        project: thread.project,
        thread: thread.id,
        title: projection.text(&thread.title),
        tool: projection.text(&decided.tool),
        subject: projection.text(&decided.subject),
        allowed: decided.allowed,
        by,
        confinement: decided.confinement,
    })
}
