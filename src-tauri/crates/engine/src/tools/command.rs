//! Running a script in the way that the gate has cleared, and reporting it.

use std::ffi::OsString;
use std::time::Duration;

use treadle_api::{CallStatus, CommandEnd, Projection, ToolCall};
use treadle_exec::{Capture, End, Invocation};

use super::{Clearance, Context, Refusal};
use crate::access::Way;
use crate::log::{Detail, Outcome};
use crate::sandbox::Attempt;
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

impl Script<'_> {
    pub async fn run(
        self,
        Context { run, item, .. }: &Context,
        Clearance { access, way, .. }: &Clearance,
    ) -> Result<Ran, Refusal> {
        let Self { shown, arguments, deadline, git_advice } = self;
        let inherited = run.cancel.run_until_cancelled(run.engine.processes.variables()).await.unwrap_or_default();
        let (running, has_older) = match access.sandbox.filter(|_| *way == Way::Sandboxed) {
            None => (None, false),
            Some(kind) => match run.sandboxes.lock().await.get(run, access, kind, &inherited).await {
                Ok((running, has_older)) => (Some(running), has_older),
                Err(error) => {
                    return Err(Refusal(format!("The sandbox could not be started, so nothing was run: {error}.")));
                }
            },
        };
        let sandbox = running.as_ref().map(|running| &running.sandbox);
        let variables = access.variables(*way, inherited.clone())?;
        let withheld: Vec<_> = inherited.into_keys().filter(|name| !variables.contains_key(name)).collect();
        let argv = ["bash".into(), "-c".into()].into_iter().chain(arguments).collect();
        let (folder, memory_mb) = (run.workspace.root(), access.resolved.safety.memory_limit_mb);
        let invocation = Invocation { argv, folder, deadline, variables: Some(variables), sandbox, memory_mb };
        let on_output =
            |capture: &Capture| run.live.send_modify(|live| live.output = Some((item.clone(), capture.text())));
        run.network.begin(item, shown);
        let finished = run.engine.processes.run(invocation, &run.cancel, on_output).await;
        let remarks = run.network.finish().await;
        let finished = finished.map_err(|error| Refusal(format!("The command could not be started: {error}.")))?;
        let (output, has_failed) = (finished.output.text(), finished.end != End::Exited(0));
        let attempt = Attempt { command: shown, output: &output, has_failed, withheld: &withheld, git_advice };
        let blocked = sandbox.and_then(|_| attempt.explain(access, remarks));
        finished.leftovers.into_iter().for_each(|leftovers| run.adopt(leftovers, running.clone()));
        let notes = blocked.into_iter().chain(has_older.then(|| NEW_SANDBOX.into())).collect();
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
        let detail = Detail::Command { end, duration_ms, output: bounded.shown, confinement };
        Ok(Outcome { artifact: bounded.artifact, ..Outcome::new(status, text.trim_start_matches('\n')).with(detail) })
    }
}

pub fn view(command: &str, description: Option<&str>, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
    let (output, end, duration_ms, confinement) = match detail {
        Some(Detail::Command { output, end, duration_ms, confinement }) => {
            (output.as_str(), end.clone(), Some(*duration_ms), *confinement)
        }
        _ => ("", None, None, None),
    };
    let (command, description) = (projection.text(command), description.map(|text| projection.text(text)));
    ToolCall::Command { command, description, output: view::output(output, projection), end, duration_ms, confinement }
}
