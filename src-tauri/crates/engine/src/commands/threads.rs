//! Listing, naming and setting up threads.

use treadle_api::*;

use crate::view::Transcript;
use crate::{Engine, Error, Result, models};

pub async fn list_threads(engine: &Engine, (): ()) -> Result<Vec<ThreadRow>> {
    Ok(engine.overview()?.threads.into_iter().filter(|thread| !thread.archived).collect())
}

pub async fn stop_thread(engine: &Engine, input: OfThread) -> Result<()> {
    engine.store.thread(&input.thread)?;
    engine.stop(&input.thread)
}

pub async fn older_items(engine: &Engine, input: OlderItems) -> Result<ItemPage> {
    let before = input.before.seq().ok_or_else(|| Error::invalid("That is no item."))?;
    let projection = engine.projection(Some(&engine.store.thread(&input.thread)?.workspace));
    Ok(Transcript::page(&engine.store, &input.thread, before, projection)?.0)
}

pub async fn rename_thread(engine: &Engine, input: RenameThread) -> Result<()> {
    let title = input.title.replace(char::is_control, " ");
    if !(1..=limits::TITLE_CHARS).contains(&title.trim().chars().count()) {
        return Err(Error::invalid(format!("A title has 1 to {} characters.", limits::TITLE_CHARS)));
    }
    let projection = engine.projection(Some(&engine.store.thread(&input.thread)?.workspace));
    Ok(engine.store.rename_thread(&input.thread, &engine.masker.mask(&projection.restore(title.trim())))?)
}

pub async fn archive_thread(engine: &Engine, input: ArchiveThread) -> Result<()> {
    if input.archived && engine.store.thread(&input.thread)?.last_run.is_some_and(|run| run.reason.is_none()) {
        return Err(Error::new(ErrorCode::Busy, "The thread is still working.").hint("Stop it first."));
    }
    Ok(engine.store.set_archived(&input.thread, input.archived)?)
}

pub async fn set_mode(engine: &Engine, input: SetMode) -> Result<()> {
    if crate::log::Summary::parse(&engine.store.thread(&input.thread)?.summary).mode.is_some() {
        return Err(Error::new(ErrorCode::Busy, "This run has its mode from the command line.")
            .hint("Stop it to change the mode."));
    }
    Ok(engine.store.set_mode(&input.thread, input.mode)?)
}

pub async fn set_model(engine: &Engine, input: SetModel) -> Result<()> {
    let model = engine.projection(None).restore(&input.model);
    models::split(&model)?;
    Ok(engine.store.set_model(&input.thread, &engine.masker.mask(&model))?)
}
