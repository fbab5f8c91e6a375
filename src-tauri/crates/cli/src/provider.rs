//! `treadle provider`.

use treadle_api::{Commands, OfModel};
use treadle_engine::{Engine, Error};

#[derive(clap::Subcommand)]
pub enum ProviderCommand {
    Test { model: String },
}

pub async fn run(engine: &Engine, ProviderCommand::Test { model }: ProviderCommand) -> Result<(), Error> {
    engine.test_model(OfModel { model }).await.map(drop).map_err(crate::spelled_out)
}
