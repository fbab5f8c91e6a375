//! `treadle review`.

mod formats;

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use treadle_api::*;
use treadle_engine::{Engine, Error, NOTHING_TO_REVIEW, Task};

use crate::arguments::{OutputFormat, amount};
use crate::{current_folder, first_of, headless, terminal};

/// The exit code where findings stand. No failure has it, so a script can tell the two apart.
const FOUND: u8 = 5;

#[derive(Args)]
pub struct ReviewArguments {
    /// A folder or a file to review whole. Default: the uncommitted changes, or else the branch's
    path: Option<String>,
    /// Review what has changed since this branch or commit
    #[arg(long, value_name = "BRANCH", conflicts_with = "path")]
    base: Option<String>,
    /// What to look for
    #[arg(long, default_value = "bugs")]
    kind: Kind,
    /// What to print on standard output
    #[arg(long, default_value = "markdown")]
    format: formats::Format,
    /// Exit with 5 if a finding of this severity or above was not rejected
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<Level>,
    /// Default: as for -p
    #[arg(long, value_name = "PROVIDER/MODEL")]
    model: Option<String>,
    /// Stop before the review costs more than this many dollars
    #[arg(long, value_name = "X", value_parser = amount::<1_000_000>)]
    max_budget_usd: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Bugs,
    Security,
    Simplify,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Low,
    Medium,
    High,
    Critical,
}

pub async fn run(engine: &Engine, arguments: ReviewArguments) -> Result<ExitCode, Error> {
    let command = ["review", "security-review", "simplify"][arguments.kind as usize];
    let target = arguments.base.map(|base| format!("--base {base}")).or(arguments.path).unwrap_or_default();
    let task = Task {
        folder: current_folder()?,
        text: format!("/treadle:{command} {target}").trim().into(),
        model: arguments.model,
        limits: arguments.max_budget_usd.map(|limit| (Measure::Money, limit)).into_iter().collect(),
        mode: Mode::Plan,
        is_unattended: true,
        ..Task::default()
    };
    let outcome = headless::carry_out(engine, task, OutputFormat::Text).await?;
    // A review that is not complete must not read as a clean one.
    let Some(thread) = outcome.thread.clone().filter(|_| outcome.report.reason == EndReason::Completed) else {
        return Ok(outcome.print(OutputFormat::Text));
    };
    if target.is_empty() && outcome.report.answer == NOTHING_TO_REVIEW {
        return Err(Error::invalid(NOTHING_TO_REVIEW).hint("Name a folder, or what to compare with by --base."));
    }
    let findings = first_of(engine.watch_findings(OfThread { thread: thread.clone() }).await).await?;
    let standing: Vec<_> = findings.iter().filter(|it| it.state != FindingState::Rejected).collect();
    terminal::print_document(&arguments.format.write(&thread, &findings, &standing))?;
    let least = arguments
        .fail_on
        .map(|level| [Severity::Low, Severity::Medium, Severity::High, Severity::Critical][level as usize]);
    Ok(if standing.iter().any(|it| least.is_some_and(|least| it.severity >= least)) {
        FOUND.into()
    } else {
        ExitCode::SUCCESS
    })
}
