//! Running a script in the way that the gate has cleared, and reporting it.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use treadle_api::{CallStatus, CommandEnd, Projection, ToolCall};
use treadle_exec::{Capture, End, Invocation, Variables};

use super::{Clearance, Context, Refusal};
use crate::access::{Access, Way};
use crate::log::{Detail, Outcome};
use crate::run::Run;
use crate::sandbox::{Attempt, Running};
use crate::station::Program;
use crate::{artifacts, view};

/// How much of the output the model is told.
const OUTPUT_BYTES: usize = 28_000;
/// Linux takes 128 KiB in one argument.
pub const ARGUMENT_BYTES: usize = 100_000;
const NEW_SANDBOX: &str = "[Sandbox: What it protects has changed, so this ran in a new one. Processes that you started \
    earlier still run in the old one, and cannot be reached from here.]";

pub struct Script<'a> {
    /// As the user sees it.
    pub shown: &'a str,
    /// What follows `bash -c`.
    pub arguments: Vec<OsString>,
    pub deadline: Duration,
    /// What the model can do if it finds Git's folder read-only.
    pub git_advice: &'a str,
}

pub struct Ran {
    pub end: End,
    pub output: Capture,
    pub duration: Duration,
    deadline: Duration,
    /// For the model, after the output.
    notes: Vec<String>,
}

/// Where a cleared command runs, and with which variables.
pub struct Stage {
    pub sandbox: Option<Arc<Running>>,
    has_older: bool,
    variables: Variables,
    withheld: Vec<OsString>,
}

impl Stage {
    /// If `is_apart`, a sandbox is one of its own.
    pub async fn set(
        run: &Arc<Run>,
        Clearance { access, way, .. }: &Clearance,
        is_apart: bool,
    ) -> Result<Self, Refusal> {
        let inherited = run.cancel.run_until_cancelled(run.engine.processes.variables()).await.unwrap_or_default();
        let (sandbox, has_older) = match access.sandbox.filter(|_| *way == Way::Sandboxed) {
            None => (None, false),
            Some(kind) => {
                let mut sandboxes = run.station.sandboxes.lock().await;
                let got = match is_apart {
                    true => sandboxes.get_apart(run, access, kind, &inherited).await.map(|running| (running, false)),
                    false => sandboxes.get(run, access, kind, &inherited).await,
                };
                let (running, has_older) = got.map_err(|error| {
                    Refusal(format!("The sandbox could not be started, so nothing was run: {error}."))
                })?;
                (Some(running), has_older)
            }
        };
        let variables = access.variables(*way, inherited.clone())?;
        let withheld = inherited.into_keys().filter(|name| !variables.contains_key(name)).collect();
        Ok(Self { sandbox, has_older, variables, withheld })
    }

    /// `arguments` follow `bash -c`.
    fn invocation<'a>(&'a self, run: &'a Run, access: &Access, arguments: Vec<OsString>) -> Invocation<'a> {
        Invocation {
            argv: ["bash".into(), "-c".into()].into_iter().chain(arguments).collect(),
            folder: run.workspace.root(),
            deadline: Duration::MAX,
            variables: Some(self.variables.clone()),
            sandbox: self.sandbox.as_ref().map(|running| &running.sandbox),
            memory_mb: access.resolved.safety.memory_limit_mb,
        }
    }

    /// Starts a command that is not waited for.
    pub async fn start(self, run: &Run, access: &Access, command: &str, has_pty: bool) -> Result<Program, Refusal> {
        let invocation = self.invocation(run, access, vec![command.into()]);
        Program::start(&run.engine, invocation, self.sandbox.clone(), has_pty).await.map_err(unstarted)
    }

    /// What the model should know of it.
    pub fn note(&self) -> Option<String> {
        self.has_older.then(|| NEW_SANDBOX.into())
    }
}

fn unstarted(error: std::io::Error) -> Refusal {
    Refusal(format!("The command could not be started: {error}."))
}

/// Why a model's command cannot be run as it is.
pub fn check(command: &str, run: &Run) -> Result<(), Refusal> {
    Err(Refusal(match command {
        command if command.trim().is_empty() => "The command is empty.",
        command if command.len() > ARGUMENT_BYTES => "The command is over 100 KB. Write a script to a file and run that.",
        // It would be shown as the secret, and run as the placeholder.
        command if !run.engine.masker.placeholders(command).is_empty() => {
            "A secret's placeholder does not work in a command. Have the command read the secret from where it is kept."
        }
        _ => return Ok(()),
    }.into()))
}

impl Script<'_> {
    pub async fn run(
        self,
        Context { run, item, .. }: &Context,
        clearance @ Clearance { access, .. }: &Clearance,
    ) -> Result<Ran, Refusal> {
        let Self { shown, arguments, deadline, git_advice } = self;
        let stage = Stage::set(run, clearance, false).await?;
        let invocation = Invocation { deadline, ..stage.invocation(run, access, arguments) };
        let on_output =
            |capture: &Capture| run.live.send_modify(|live| live.output = Some((item.clone(), capture.text())));
        run.network.begin(item, shown);
        let finished = run.engine.processes.run(invocation, &run.cancel, on_output).await;
        let remarks = run.network.finish().await;
        let finished = finished.map_err(unstarted)?;
        let (output, has_failed) = (finished.output.text(), finished.end != End::Exited(0));
        let attempt = Attempt { command: shown, output: &output, has_failed, withheld: &stage.withheld, git_advice };
        let blocked = stage.sandbox.as_ref().and_then(|_| attempt.explain(access, remarks));
        finished.leftovers.into_iter().for_each(|leftovers| run.adopt(leftovers, stage.sandbox.clone()));
        let notes = blocked.into_iter().chain(stage.note()).collect();
        Ok(Ran { end: finished.end, output: finished.output, duration: finished.duration, deadline, notes })
    }
}

impl Ran {
    /// Work that needed no script.
    pub fn done(output: &str, duration: Duration) -> Self {
        let mut ran =
            Self { end: End::Exited(0), output: Capture::default(), duration, deadline: duration, notes: Vec::new() };
        ran.output.push(output.as_bytes());
        ran
    }

    pub async fn outcome(
        self,
        Context { run, .. }: &Context,
        Clearance { access, way, .. }: &Clearance,
    ) -> Result<Outcome, Refusal> {
        let (status, end, verdict) = match self.end {
            End::Exited(0) => (CallStatus::Succeeded, Some(CommandEnd::Exited { code: 0 }), "Exit code 0".into()),
            End::Exited(code) => (CallStatus::Failed, Some(CommandEnd::Exited { code }), format!("Exit code {code}")),
            End::Signalled(signal) => {
                (CallStatus::Failed, Some(CommandEnd::Signalled { signal }), format!("Ended by signal {signal}"))
            }
            End::TimedOut => (
                CallStatus::Failed,
                Some(CommandEnd::TimedOut),
                format!("Timed out after {:?} and was ended", self.deadline),
            ),
            End::Stopped => (CallStatus::Stopped, Some(CommandEnd::Stopped), "Stopped before it finished".into()),
            End::Unknown => (CallStatus::Unknown, None, "It was not seen to end, so its result is unknown".into()),
        };
        let bounded = artifacts::bound(&run.engine, run.thread(), self.output, OUTPUT_BYTES).await?;
        let notes: String = self.notes.iter().map(|note| format!("\n{note}")).collect();
        let text = format!("{}\n[{verdict}]{notes}", bounded.told.trim_end());
        let (duration_ms, confinement) = (self.duration.as_millis() as u64, Some(access.confinement(*way)));
        let detail = Detail::Command { end, duration_ms, output: bounded.shown, confinement, job: None };
        Ok(Outcome { artifact: bounded.artifact, ..Outcome::new(status, text.trim_start_matches('\n')).with(detail) })
    }
}

pub fn view(command: &str, description: Option<&str>, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
    let (output, end, duration_ms, confinement, job) = match detail {
        Some(Detail::Command { output, end, duration_ms, confinement, job }) => {
            (output.as_str(), end.clone(), Some(*duration_ms), *confinement, *job)
        }
        _ => ("", None, None, None, None),
    };
    let (command, description) = (projection.text(command), description.map(|text| projection.text(text)));
    ToolCall::Command {
        command,
        description,
        output: view::output(output, projection),
        end,
        duration_ms,
        confinement,
        job,
    }
}
