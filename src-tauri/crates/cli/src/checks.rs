//! `treadle receipt` and `treadle checks`.

use clap::Subcommand;
use serde_json::{Value, json};
use treadle_api::*;
use treadle_engine::{Engine, Error};
use treadle_exec::without_colours;

use crate::checkpoints::name;
use crate::{current_project, spelled_out, terminal};

#[derive(Subcommand)]
pub enum ChecksCommand {
    /// List this project's checks, or suggest some
    List,
    /// Save a check for this project
    Add { name: String, command: String },
    /// Make a verification one of the checks
    Keep { name: String },
    /// Remove a saved check or a verification
    Remove { name: String },
}

pub async fn run(engine: &Engine, command: ChecksCommand) -> Result<(), Error> {
    let workspace = current_project(engine)?.into();
    match command {
        ChecksCommand::List => show(&engine.receipts(OfWorkspace { workspace }).await.map_err(spelled_out)?),
        ChecksCommand::Add { name, command } => {
            engine.save_check(SaveCheck { workspace, name, command }).await.map_err(spelled_out)
        }
        ChecksCommand::Keep { name } => {
            engine.keep_verification(OfCheck { workspace, name }).await.map_err(spelled_out)
        }
        ChecksCommand::Remove { name } => engine.remove_check(OfCheck { workspace, name }).await.map_err(spelled_out),
    }
}

pub async fn receipt(engine: &Engine, thread: ThreadId, runs: bool, is_json: bool) -> Result<(), Error> {
    if runs {
        let report = engine.start_checks(&thread).await?.await?;
        report.error.filter(|_| report.reason != EndReason::ChecksFailed).map_or(Ok(()), Err)?;
    }
    let receipts =
        engine.receipts(OfWorkspace { workspace: engine.place_of(&thread)?.workspace }).await.map_err(spelled_out)?;
    if is_json { terminal::print(&object(Some(&receipts)).to_string()) } else { show(&receipts) }
}

/// With none, nothing is known.
pub fn object(receipts: Option<&Receipts>) -> Value {
    let check = |Check { name: own, command, status, receipt, skipped, .. }: &Check| {
        let receipt = receipt.as_ref();
        json!({
            "name": own.spelled_out(),
            "command": command.spelled_out(),
            "status": name(status),
            "exit_code": receipt.and_then(|receipt| receipt.exit_code),
            "output": receipt.map(|receipt| without_colours(&receipt.output.spelled_out()).into_owned()),
            "content": receipt.map(|receipt| receipt.content.as_str()),
            "skipped": skipped.as_ref().map(Shown::spelled_out),
        })
    };
    let checks: Vec<_> = receipts.iter().flat_map(|receipts| &receipts.checks).map(check).collect();
    json!({"status": name(receipts.map_or(CheckStatus::NotRun, |receipts| receipts.status)), "checks": checks})
}

fn show(receipts: &Receipts) -> Result<(), Error> {
    let check = |check: &Check| {
        let skipped = check.skipped.as_ref().map(|reason| format!("  ({})", reason.spelled_out())).unwrap_or_default();
        format!(
            "{:7}  {}: {}{skipped}",
            name(check.status).replace('_', " "),
            check.name.spelled_out(),
            check.command.spelled_out()
        )
    };
    let suggested = |it: &SuggestedCheck| {
        format!(
            "{} suggests: treadle checks add {} '{}'",
            it.file.spelled_out(),
            it.name.spelled_out(),
            it.command.spelled_out()
        )
    };
    let mut lines: Vec<_> = receipts.checks.iter().map(check).collect();
    lines.extend(receipts.checks.is_empty().then(|| "This project has no checks.".into()));
    lines.extend(
        receipts
            .untrusted
            .then(|| "Its settings name checks, which do nothing until you trust it. See treadle trust.".into()),
    );
    lines.extend((!receipts.verifications.is_empty()).then(|| "Verifications that are not kept as checks:".into()));
    lines.extend(receipts.verifications.iter().map(check));
    lines.extend(receipts.suggestions.iter().map(suggested));
    lines.iter().try_for_each(|line| terminal::print(&terminal::one_line(line)))
}
