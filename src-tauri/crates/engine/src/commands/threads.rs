//! Listing, naming and setting up threads.

use treadle_api::*;

use crate::view::Transcript;
use crate::{Engine, Error, Result};

const FILE_NAME_BYTES: usize = 80;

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

pub(super) fn accept_title(title: &str) -> Result<String> {
    let title = title.replace(char::is_control, " ");
    if !(1..=limits::TITLE_CHARS).contains(&title.trim().chars().count()) {
        return Err(Error::invalid(format!("A title has 1 to {} characters.", limits::TITLE_CHARS)));
    }
    Ok(title.trim().into())
}

pub async fn rename_thread(engine: &Engine, input: RenameThread) -> Result<()> {
    let title = accept_title(&input.title)?;
    let projection = engine.projection(Some(&engine.store.thread(&input.thread)?.workspace));
    Ok(engine.store.rename_thread(&input.thread, &engine.masker.mask(&projection.restore(&title)))?)
}

pub async fn archive_thread(engine: &Engine, input: ArchiveThread) -> Result<()> {
    if input.archived {
        return engine.archive(&input.thread).await;
    }
    engine.restore(&engine.store.thread(&input.thread)?).await
}

pub async fn set_mode(engine: &Engine, input: SetMode) -> Result<()> {
    if crate::log::Summary::parse(&engine.users_thread(&input.thread)?.summary).mode.is_some() {
        return Err(Error::new(ErrorCode::Busy, "This run has its mode from the command line.")
            .hint("Stop it to change the mode."));
    }
    engine.check_mode(input.mode, input.confirmed)?;
    engine.choose_mode(&input.thread, input.mode)
}

pub async fn set_model(engine: &Engine, input: SetModel) -> Result<()> {
    let model = engine.projection(None).restore(&input.model);
    engine.check_model_name(&model)?;
    Ok(engine.store.set_model(&input.thread, &model)?)
}

pub async fn set_effort(engine: &Engine, input: SetEffort) -> Result<()> {
    Ok(engine.store.set_effort(&input.thread, input.effort)?)
}

pub async fn reveal_thread(engine: &Engine, input: OfThread) -> Result<()> {
    Ok(engine.store.open_project(&engine.store.thread(&input.thread)?.checkout).map(drop)?)
}

pub async fn export_thread(engine: &Engine, ExportThread { thread, format }: ExportThread) -> Result<bool> {
    let (title, document) = (engine.store.thread(&thread)?.title, engine.export(&thread, format)?);
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "thread".into() } else { words.join("-").to_lowercase() };
    let extension = if format == ExportFormat::Json { "json" } else { "md" };
    let name = format!("{}.{extension}", &stem[..stem.floor_char_boundary(FILE_NAME_BYTES)]);
    engine.save_as(name, document).await
}

impl Engine {
    /// Asks in a native dialog where. False if that was cancelled.
    pub(super) async fn save_as(&self, name: String, document: String) -> Result<bool> {
        let saved =
            self.natively(move |native| Some(std::fs::write(native.pick_destination(&name)?, document))).await?;
        let saved =
            saved.transpose().map_err(|error| Error::invalid(format!("The file could not be saved: {error}.")))?;
        Ok(saved.is_some())
    }
}
