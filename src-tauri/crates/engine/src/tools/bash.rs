use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};

use super::command::{self, Script};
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
        output you get the start, the end and a handle to the rest. Start a server or a watcher with \
        run_in_background, not with &.",
    schema: || {
        json!({"type": "object", "required": ["command"], "properties": {
            "command": {"type": "string"},
            "description": {"type": "string", "description": "What it does, in a few words, for the user"},
            "timeout": {"type": "integer", "description": "In milliseconds. Default 120000, at most 1800000"},
            "run_in_background": {"type": "boolean", "description": "Start it as a job, and return at once"},
            "pty": {"type": "boolean", "description": "Give the job a terminal"},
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
    #[serde(default)]
    pty: bool,
    #[serde(default, alias = "dangerouslyDisableSandbox")]
    unsandboxed: bool,
}

impl Tool for Bash {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        command::check(&self.command, &context.run)?;
        if self.run_in_background {
            context.run.station.check_room_for_job()?;
        }
        let proposal = Proposal::Command {
            command: self.command.clone(),
            description: self.description.clone(),
            unsandboxed: self.unsandboxed,
        };
        Ok(Prepared::new(Some(proposal), |clearance| self.run(context, clearance)))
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
        if self.run_in_background {
            return super::background::start(&context, &clearance, self.command, self.description, self.pty).await;
        }
        let deadline =
            self.timeout.filter(|&ms| ms > 0).map_or(DEFAULT_DEADLINE, Duration::from_millis).min(MAX_DEADLINE);
        let arguments = vec![self.command.clone().into()];
        let script = Script { shown: &self.command, arguments, deadline, git_advice: git::POINTER };
        script.run(&context, &clearance).await?.outcome(&context, &clearance).await
    }
}
