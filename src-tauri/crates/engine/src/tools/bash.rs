use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, CallStatus, CommandEnd, Projection, ToolCall};
use treadle_exec::{End, Invocation};

use super::{Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};
use crate::{artifacts, view};

const DEFAULT_DEADLINE: Duration = Duration::from_secs(120);
const MAX_DEADLINE: Duration = Duration::from_secs(30 * 60);
/// How much of the output the model is told.
const OUTPUT_BYTES: usize = 28_000;
/// Linux takes 128 KiB in one argument.
const COMMAND_BYTES: usize = 100_000;

pub const SPEC: Spec = Spec {
    name: "Bash",
    effect: Effect::Command,
    offer: Offer::Always,
    description: "Runs a bash command and returns its output and exit code. Each call is a new shell in the project's \
        root, so cd and variables do not carry over. There is no input and no terminal: use non-interactive flags. Of long \
        output you get the start, the end and a handle to the rest. A process started with & lives until you finish your \
        answer; send its output to a file.",
    schema: || {
        json!({"type": "object", "required": ["command"], "properties": {
            "command": {"type": "string"},
            "description": {"type": "string", "description": "What it does, in a few words, for the user"},
            "timeout": {"type": "integer", "description": "In milliseconds. Default 120000, at most 1800000"},
        }})
    },
    parse: parser::<Bash>,
};

#[derive(Deserialize)]
struct Bash {
    command: String,
    description: Option<String>,
    timeout: Option<u64>,
    #[serde(default)]
    run_in_background: bool,
}

impl Tool for Bash {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let problem = match &self.command {
            command if command.trim().is_empty() => "The command is empty.",
            command if command.len() > COMMAND_BYTES => {
                "The command is over 100 KB. Write a script to a file and run that."
            }
            // It would be shown as the secret, and run as the placeholder.
            command if !context.run.engine.masker.placeholders(command).is_empty() => {
                "A secret's placeholder does not work in a command. Have the command read the secret from where it is kept."
            }
            _ if self.run_in_background => {
                "There is no run_in_background. End the command with & and send its output to a file."
            }
            _ => {
                let proposal =
                    Proposal::Command { command: self.command.clone(), description: self.description.clone() };
                return Ok(Prepared::new(Some(proposal), |_| self.run(context)));
            }
        };
        Err(Refusal(problem.into()))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let (output, end, duration_ms) = match detail {
            Some(Detail::Command { output, end, duration_ms }) => (output.as_str(), end.clone(), Some(*duration_ms)),
            _ => ("", None, None),
        };
        let description = self.description.as_deref().map(|text| projection.text(text));
        ToolCall::Command {
            command: projection.text(&self.command),
            description,
            output: view::output(output, projection),
            end,
            duration_ms,
        }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Running, Some(&self.command))
    }
}

impl Bash {
    async fn run(self, Context { run, thread, item, .. }: Context) -> Result<Outcome, Refusal> {
        let deadline =
            self.timeout.filter(|&ms| ms > 0).map_or(DEFAULT_DEADLINE, Duration::from_millis).min(MAX_DEADLINE);
        let invocation = Invocation {
            argv: vec!["bash".into(), "-c".into(), self.command.into()],
            folder: run.workspace.root(),
            deadline,
        };
        let on_output = |capture: &treadle_exec::Capture| {
            run.live.send_modify(|live| live.output = Some((item.clone(), capture.text())))
        };
        let finished = run.engine.processes.run(invocation, &run.cancel, on_output).await;
        let finished = finished.map_err(|error| Refusal(format!("The command could not be started: {error}.")))?;
        run.adopt(finished.leftovers);
        let (status, end, verdict) = match finished.end {
            End::Exited(0) => (CallStatus::Succeeded, Some(CommandEnd::Exited { code: 0 }), "Exit code 0".into()),
            End::Exited(code) => (CallStatus::Failed, Some(CommandEnd::Exited { code }), format!("Exit code {code}")),
            End::Signalled(signal) => {
                (CallStatus::Failed, Some(CommandEnd::Signalled { signal }), format!("Ended by signal {signal}"))
            }
            End::TimedOut => {
                (CallStatus::Failed, Some(CommandEnd::TimedOut), format!("Timed out after {deadline:?} and was ended"))
            }
            End::Stopped => (CallStatus::Stopped, Some(CommandEnd::Stopped), "Stopped before it finished".into()),
            End::Unknown => (CallStatus::Unknown, None, "It was not seen to end, so its result is unknown".into()),
        };
        let bounded = artifacts::bound(&run.engine, &thread, finished.output, OUTPUT_BYTES).await?;
        let text = format!("{}\n[{verdict}]", bounded.told.trim_end());
        let detail = Detail::Command { end, duration_ms: finished.duration.as_millis() as u64, output: bounded.shown };
        Ok(Outcome { artifact: bounded.artifact, ..Outcome::new(status, text.trim_start_matches('\n')).with(detail) })
    }
}
