//! Who does what in a thread's team.

use treadle_api::*;

use super::live::follow_store;
use crate::view::plan::texts;
use crate::work::team;
use crate::{Engine, Error, Result};

pub async fn watch_team(engine: &Engine, OfThread { thread }: OfThread) -> Result<Updates<Team>> {
    let projection = engine.projection_of(&thread)?;
    follow_store(engine, move |engine| view(engine, &thread, &projection))
}

fn view(engine: &Engine, thread: &ThreadId, projection: &Projection) -> Result<Team> {
    let team::Team { is_on, assignments, board, .. } = engine.work(thread)?;
    let teammates = if assignments.is_empty() { Vec::new() } else { engine.store.subagents(thread)? };
    let hand_off = |it: team::HandOff| HandOff {
        status: it.status,
        changes: texts(&it.changes, projection),
        findings: texts(&it.findings, projection),
        evidence: it.evidence.iter().map(|proof| proof.view(projection)).collect(),
        next_step: projection.text(&it.next_step),
    };
    let assignment = |it: team::Assignment| {
        let teammate =
            teammates.iter().find(|one| one.placement.parent.as_ref().is_some_and(|(_, item)| *item == it.item))?;
        let (kind, files) = (projection.text(&it.kind), texts(&it.files, projection));
        Some(engine.thread_row(teammate, projection).map(|row| Assignment {
            role: it.role,
            kind,
            files,
            row,
            hand_off: it.hand_off.map(hand_off),
        }))
    };
    let deliverable = |it: team::Deliverable| Deliverable {
        name: projection.text(&it.name),
        version: it.version,
        author: it.author,
        at: it.at,
        bytes: it.bytes,
    };
    Ok(Team {
        is_on,
        routes: team::ROUTES
            .iter()
            .map(|(kind, roles)| Route { kind: Shown::literal(kind), roles: roles.to_vec() })
            .collect(),
        assignments: assignments.into_iter().filter_map(assignment).collect::<Result<_>>()?,
        deliverables: board.into_iter().map(deliverable).collect(),
    })
}

pub async fn read_deliverable(
    engine: &Engine,
    OfDeliverable { thread, name, version }: OfDeliverable,
) -> Result<Shown> {
    let (team, projection) = (engine.work::<team::Team>(&thread)?, engine.projection_of(&thread)?);
    let found = team.deliverable(&projection.restore(&name), Some(version));
    Ok(projection.text(
        &engine.stored_text(
            &found.ok_or_else(|| Error::new(ErrorCode::NotFound, "The board does not have that."))?.text,
        )?,
    ))
}
