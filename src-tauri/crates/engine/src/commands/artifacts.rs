//! Long output, for the window.

use treadle_api::*;

use crate::artifacts::{self, ReadError, Shelf};
use crate::{Engine, Error, Result};

pub async fn read_artifact(engine: &Engine, input: ReadArtifact) -> Result<ArtifactPage> {
    let projection = engine.projection(Some(&engine.store.thread(&input.thread)?.workspace));
    let shelf = Shelf::of(engine, &input.thread);
    let read = move || shelf.read(&input.artifact).map(|text| artifacts::page(&text, input.offset, &projection));
    tokio::task::spawn_blocking(read).await?.map_err(|error| {
        let code = if matches!(error, ReadError::Gone) { ErrorCode::NotFound } else { ErrorCode::Storage };
        Error::new(code, error.to_string()).hint("Its start and end are still in the transcript.")
    })
}
