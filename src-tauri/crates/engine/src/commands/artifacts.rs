use treadle_api::*;

use crate::{Engine, Error, Result};

pub async fn read_artifact(_: &Engine, _: ReadArtifact) -> Result<ArtifactPage> {
    Err(Error::new(ErrorCode::NotFound, "There is no such output."))
}
