use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};

use super::command::{self, ARGUMENT_BYTES, Script};
use super::{Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, git, parser};
use crate::log::{Detail, Outcome};

const DEFAULT_DEADLINE: Duration = Duration::from_secs(120);
const MAX_DEADLINE: Duration = Duration::from_secs(30 * 60);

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
            "unsandboxed": {"type": "boolean", "description": "Ask the user to run it outside the sandbox, after that has blocked it"},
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
    #[serde(default, alias = "dangerouslyDisableSandbox")]
    unsandboxed: bool,
}

impl Tool for Bash {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let problem = match &self.command {
            command if command.trim().is_empty() => "The command is empty.",
            command if command.len() > ARGUMENT_BYTES => {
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
                let proposal = Proposal::Command {
                    command: self.command.clone(),
                    description: self.description.clone(),
                    unsandboxed: self.unsandboxed,
                };
                return Ok(Prepared::new(Some(proposal), |clearance| self.run(context, clearance)));
            }
        };
        Err(Refusal(problem.into()))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        command::view(&self.command, self.description.as_deref(), detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Running, Some(&self.command))
    }
}

impl Bash {
    async fn run(self, context: Context, clearance: Clearance) -> Result<Outcome, Refusal> {
        let deadline =
            self.timeout.filter(|&ms| ms > 0).map_or(DEFAULT_DEADLINE, Duration::from_millis).min(MAX_DEADLINE);
        let arguments = vec![self.command.clone().into()];
        let script = Script { shown: &self.command, arguments, deadline, git_advice: git::POINTER };
        script.run(&context, &clearance).await?.outcome(&context, &clearance).await
    }
}
