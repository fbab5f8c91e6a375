//! `treadle doctor`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};
use treadle_api::{Commands, Diagnose, Probe, ProbeState, Shown};
use treadle_engine::{Engine, Error};

use crate::checkpoints::name;
use crate::{current_project, spelled_out, terminal};

#[derive(Args)]
pub struct DoctorArguments {
    /// Also call the default model, which costs a little, and start each MCP server and agent
    #[arg(long)]
    thorough: bool,
    /// Print [{area, name, state, detail, fix}]
    #[arg(long)]
    json: bool,
    /// Write a support bundle, which holds no prompt, code or secret, in place of printing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["thorough", "json"])]
    bundle: Option<PathBuf>,
}

pub async fn run(
    engine: &Engine,
    DoctorArguments { thorough, json, bundle }: DoctorArguments,
) -> Result<ExitCode, Error> {
    if let Some(file) = bundle {
        let unsaved = |error| Error::invalid(format!("The bundle could not be saved: {error}."));
        return std::fs::write(file, engine.support_bundle().await?).map(|()| ExitCode::SUCCESS).map_err(unsaved);
    }
    let probes =
        engine.diagnose(Diagnose { project: Some(current_project(engine)?), thorough }).await.map_err(spelled_out)?;
    terminal::print_list(probes.iter().map(entry).collect(), json, "")?;
    Ok(if probes.iter().any(|probe| probe.state == ProbeState::Failed) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn entry(probe: &Probe) -> (Value, String) {
    let (subject, detail, fix) =
        (probe.name.spelled_out(), probe.detail.spelled_out(), probe.fix.as_ref().map(Shown::spelled_out));
    let object = json!({"area": probe.area, "name": subject, "state": name(probe.state), "detail": detail, "fix": fix});
    let fix = fix.map(|fix| format!(" Fix: {fix}")).unwrap_or_default();
    (object, format!("{:10}  {subject}: {detail}{fix}", name(probe.state).replace('_', " ")))
}
