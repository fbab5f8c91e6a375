//! The user's notes.

use treadle_api::*;

use super::live::follow_store;
use crate::work::memory::{BUDGET_TOKENS, Recalled};
use crate::{Engine, Result};

fn projection_for(engine: &Engine, place: &OfMemory) -> Result<Projection> {
    // A note outlives a worktree, so it is read and written as for the project's checkout.
    let checkout = match (&place.thread, &place.project) {
        (Some(thread), _) => Some(engine.store.thread(thread)?.checkout),
        (None, project) => project.as_ref().map(|it| engine.store.project(it)).transpose()?.map(|it| it.path),
    };
    Ok(engine.projection(checkout.as_deref()))
}

pub async fn watch_memory(engine: &Engine, place: OfMemory) -> Result<Updates<Memory>> {
    let projection = projection_for(engine, &place)?;
    follow_store(engine, move |engine| {
        let all = engine.recall(&place)?;
        let view = |Recalled { note, scope, tokens }: &Recalled| Note {
            id: note.id.clone(),
            scope: *scope,
            text: projection.text(&note.text),
            is_proposed: note.is_proposed,
            is_in_prompt: tokens.is_some(),
            at: note.at,
        };
        Ok(Memory {
            notes: all.iter().map(view).collect(),
            tokens: all.iter().filter_map(|it| it.tokens).sum(),
            budget_tokens: BUDGET_TOKENS,
        })
    })
}

pub async fn save_note(engine: &Engine, SaveNote { place, scope, note, text }: SaveNote) -> Result<NoteId> {
    Ok(engine.remember(&place, scope, note.as_ref(), &projection_for(engine, &place)?.restore(&text), false)?.id)
}

pub async fn delete_note(engine: &Engine, OfNote { place, note }: OfNote) -> Result<()> {
    engine.forget(&place, &note)
}
