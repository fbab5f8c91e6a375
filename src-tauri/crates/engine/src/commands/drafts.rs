//! What the window keeps between visits: unsent text, scroll positions and its layout.

use std::ops::RangeInclusive;

use treadle_api::*;

use crate::{Engine, Error, Result};

/// A draft may be too long to send, and is kept all the same so that the user can shorten it.
const DRAFT_BYTES: usize = 8 * limits::MESSAGE_BYTES;
const ZOOM_PERCENT: RangeInclusive<u32> = 50..=300;

pub(super) fn locate(engine: &Engine, slot: &DraftSlot) -> Result<(String, Projection)> {
    let (name, folder) = match slot {
        DraftSlot::NewThread { project } => (format!("new {project}"), engine.store.project(project)?.path),
        DraftSlot::Thread { thread } => (format!("thread {thread}"), engine.store.thread(thread)?.workspace),
        DraftSlot::Commit { workspace } => (format!("commit {workspace}"), engine.workspace_folder(workspace)?),
        DraftSlot::FileEdits => return Ok(("file edits".into(), engine.projection(None))),
        DraftSlot::Comments => return Ok(("comments".into(), engine.projection(None))),
    };
    Ok((name, engine.projection(Some(&folder))))
}

impl Engine {
    pub(crate) fn draft_name(&self, slot: &DraftSlot) -> Result<String> {
        Ok(locate(self, slot)?.0)
    }
}

/// Text from a box, with its spans restored from the draft that it began as.
pub(super) fn restore(engine: &Engine, slot: &DraftSlot, text: &str) -> Result<String> {
    let (name, projection) = locate(engine, slot)?;
    Ok(projection.restore_copy(text, &engine.store.draft(&name)?))
}

pub async fn load_draft(engine: &Engine, slot: DraftSlot) -> Result<Shown> {
    let (name, projection) = locate(engine, &slot)?;
    Ok(projection.text(&engine.store.draft(&name)?))
}

pub async fn save_draft(engine: &Engine, input: SaveDraft) -> Result<()> {
    if input.text.len() > DRAFT_BYTES {
        return Err(Error::invalid("A draft of more than 8 MiB is not saved."));
    }
    let (name, _) = locate(engine, &input.slot)?;
    Ok(engine.store.set_draft(&name, &engine.masker.mask(&restore(engine, &input.slot, &input.text)?))?)
}

pub async fn save_position(engine: &Engine, input: SavePosition) -> Result<()> {
    Ok(engine.store.set_position(&input.thread, input.item.as_ref())?)
}

pub async fn load_preferences(engine: &Engine, (): ()) -> Result<Preferences> {
    engine.preferences()
}

impl Engine {
    pub(crate) fn preferences(&self) -> Result<Preferences> {
        // A layout that cannot be read must not keep the window from opening.
        Ok(self.store.preferences()?.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
    }

    /// The factor by which the user has the window scaled.
    pub fn zoom(&self) -> f64 {
        let percent = self.preferences().ok().and_then(|preferences| preferences.zoom);
        f64::from(percent.filter(|percent| ZOOM_PERCENT.contains(percent)).unwrap_or(100)) / 100.0
    }
}

pub async fn save_preferences(engine: &Engine, preferences: Preferences) -> Result<()> {
    let is_zoomed = engine.preferences()?.zoom != preferences.zoom;
    engine.store.set_preferences(&serde_json::to_string(&preferences)?)?;
    if is_zoomed {
        engine.zoom_window();
    }
    Ok(())
}
