//! Changing what the agent has not seen yet.

use treadle_api::*;

use crate::{Engine, Error, Result};

fn unless_taken(is_queued: bool) -> Result<()> {
    is_queued.then_some(()).ok_or_else(taken)
}

fn taken() -> Error {
    Error::new(ErrorCode::Stale, "The agent already has that message.")
}

pub async fn unqueue_message(engine: &Engine, input: OfQueuedMessage) -> Result<()> {
    unless_taken(engine.store.unqueue(&input.thread, &input.message)?)
}

pub async fn edit_queued(engine: &Engine, input: EditQueued) -> Result<()> {
    let queue = engine.store.queue(&input.thread)?;
    let old = queue.into_iter().find(|queued| queued.id == input.message).ok_or_else(taken)?.message;
    if old.kind != input.kind {
        return Err(Error::invalid("The message is of another kind."));
    }
    let projection = engine.projection(Some(&engine.store.thread(&input.thread)?.workspace));
    let text = engine.accept_text(&projection.restore_copy(&input.text, &old.text), old.kind, old.images != "[]")?;
    unless_taken(engine.store.edit_queued(&input.thread, &input.message, &text, input.delivery)?)
}

pub async fn move_queued(engine: &Engine, input: MoveQueued) -> Result<()> {
    unless_taken(engine.store.move_queued(&input.thread, &input.message, input.before.as_ref())?)
}
