use serde::Deserialize;
use serde_json::json;
use tokio_util::sync::CancellationToken;
use treadle_api::{ActivityKind, CallStatus, Projection, ThreadId, ToolCall};
use treadle_config::Schema;

use super::{Clearance, Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};
use crate::prompt::delimited;
use crate::run::{Delegation, Run, Wait};
use crate::subagents::{GENERAL, Kind};

const PROMPT_BYTES: usize = 100_000;

pub const SPEC: Spec = Spec {
    name: "Agent",
    effect: Effect::Delegation,
    offer: Offer::Always,
    description: "Hands a task to a subagent, and returns its answer. Use it for a broad search or an independent piece of \
        work, not for what a few calls can do. It sees only the prompt. Several in one reply run at once.",
    schema: || {
        json!({"type": "object", "required": ["description", "prompt"], "properties": {
            "description": {"type": "string", "description": "A title of a few words"},
            "prompt": {"type": "string"},
            "subagent_type": {"type": "string", "description": "Explore (read-only), general-purpose (default) or a profile"},
            "run_in_background": {"type": "boolean", "description": "Go on meanwhile. Its result comes as a message"},
            "isolation": {"type": "string", "enum": ["worktree"], "description": "It works on a copy, which the user can merge"},
        }})
    },
    parse: parser::<Agent>,
};

#[derive(Deserialize)]
struct Agent {
    #[serde(default)]
    description: String,
    prompt: String,
    subagent_type: Option<String>,
    run_in_background: Option<bool>,
    isolation: Option<String>,
    /// For scripts and reviews. The answer is JSON of this form.
    output_schema: Option<serde_json::Value>,
}

impl Agent {
    fn kind(&self) -> &str {
        self.subagent_type.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or(GENERAL)
    }

    async fn run(
        self,
        kind: Kind,
        Context { run, item, .. }: Context,
        clearance: Clearance,
    ) -> Result<Outcome, Refusal> {
        let is_background = self.run_in_background.unwrap_or(kind.profile.is_background && !run.is_inner(&item));
        let delegation = Delegation {
            title: if self.description.trim().is_empty() { &self.prompt } else { &self.description },
            prompt: &self.prompt,
            has_worktree: kind.profile.has_worktree || self.isolation.as_deref() == Some("worktree"),
            kind,
            is_background,
            form: self.output_schema.clone().map(Schema::new).transpose().map_err(Refusal)?.map(Into::into),
            in_team: None,
        };
        let (child, ended) = run.delegate(&item, delegation, &clearance.access).await?;
        if is_background {
            return Ok(Outcome::succeeded(
                "It has started. Its result will come as a message, even if you finish first.",
            ));
        }
        await_result(&run, (child, ended)).await
    }
}

pub(super) async fn await_result(run: &Run, (child, ended): (ThreadId, CancellationToken)) -> Result<Outcome, Refusal> {
    run.waiting(Wait::ForSubagents, ended.cancelled()).await;
    let (result, has_finished) = run.engine.result_of(&run.engine.store.thread(&child)?)?;
    let status = match has_finished {
        true => CallStatus::Succeeded,
        false if run.cancel.is_cancelled() => CallStatus::Stopped,
        false => CallStatus::Failed,
    };
    Ok(Outcome::new(status, delimited("subagent-result", &result)).with(Detail::Delegated { result }))
}

pub(super) fn check_prompt(prompt: &str) -> Result<(), Refusal> {
    let fits = !prompt.trim().is_empty() && prompt.len() <= PROMPT_BYTES;
    fits.then_some(()).ok_or_else(|| Refusal("The prompt must describe the task, in at most 100 KB.".into()))
}

impl Tool for Agent {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        check_prompt(&self.prompt)?;
        let kind = context.run.engine.subagent_kind(&context.paths.access, self.kind())?;
        Ok(Prepared::new(None, |clearance| self.run(kind, context, clearance)))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::Subagent {
            description: projection.text(&self.description),
            kind: projection.text(self.kind()).clipped(64),
            prompt: projection.text(&self.prompt),
            background: self.run_in_background.unwrap_or(false),
            result: match detail {
                // An answer in a form is for a program. The subagent's transcript has it.
                Some(Detail::Delegated { result }) if self.output_schema.is_none() || !result.starts_with('{') => {
                    Some(projection.text(result))
                }
                _ => None,
            },
        }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Delegating, None)
    }
}
