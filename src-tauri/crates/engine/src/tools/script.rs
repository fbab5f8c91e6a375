//! `Script` and `Workflow`.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, CallStatus, Projection, ToolCall};
use treadle_config::read_text;
use treadle_exec::script::Script;

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

const CODE_BYTES: usize = 100_000;
const COMPUTING: Duration = Duration::from_secs(5);
const MEMORY_BYTES: usize = 64 << 20;
const SCRIPT_CALLS: u32 = 200;
const WORKFLOW_CALLS: u32 = 1000;

pub const SPEC: Spec = Spec {
    name: "Script",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Runs a short JavaScript program that calls tools, and gives you only what it returns. Use it for many \
        look-ups or edits in one step. The code is the body of an async function. `await tools.Read({file_path})` gives a \
        tool's result as text, and throws if the call fails. Reads in Promise.all run at once. It has no files, network, \
        imports, console or timers, and at most 200 calls, 5 seconds of computing and 64 MiB.",
    schema: || json!({"type": "object", "required": ["code"], "properties": {"code": {"type": "string"}}}),
    parse: parser::<Program>,
};

pub const WORKFLOW: Spec = Spec {
    name: "Workflow",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Runs a saved workflow, a script from .treadle/workflows. One that was cut short goes on from the calls that \
        it had finished.",
    schema: || json!({"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "args": {"type": "string"}}}),
    parse: parser::<Workflow>,
};

#[derive(Deserialize)]
struct Program {
    code: String,
}

#[derive(Deserialize)]
struct Workflow {
    name: String,
    #[serde(default)]
    args: String,
}

/// `workflow` is the name under which finished calls are kept.
fn prepared(
    Context { run, .. }: Context,
    code: String,
    args: String,
    workflow: Option<String>,
) -> Result<Prepared, Refusal> {
    if code.trim().is_empty() || code.len().max(args.len()) > CODE_BYTES {
        return Err(Refusal("A script needs code. That and its arguments each have at most 100 KB.".into()));
    }
    let calls = if workflow.is_some() { WORKFLOW_CALLS } else { SCRIPT_CALLS };
    let script = Script { code, args, computing: COMPUTING, memory_bytes: MEMORY_BYTES, calls };
    Ok(Prepared::new(None, async move |_| {
        let (status, text) = match run.run_script(script, workflow).await? {
            Ok(text) => (CallStatus::Succeeded, text),
            Err(text) if run.cancel.is_cancelled() => (CallStatus::Stopped, text),
            Err(text) => {
                (CallStatus::Failed, format!("The script has failed, and the calls that it made stand. {text}"))
            }
        };
        Ok(Outcome::observed(status, "script-result", &text, &run.engine))
    }))
}

fn card(workflow: Option<&str>, code: &str, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
    let result =
        if let Some(Detail::Observed { text, .. }) = detail { projection.text(text) } else { Default::default() };
    ToolCall::Script {
        workflow: workflow.map(|name| projection.text(name).clipped(100)),
        code: projection.text(code).clipped(CODE_BYTES),
        result,
    }
}

impl Tool for Program {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        prepared(context, self.code, String::new(), None)
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        card(None, &self.code, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Using, Some(SPEC.name))
    }
}

impl Tool for Workflow {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let all = context.run.engine.workflows(&context.paths.access.project.path);
        let unknown =
            || Refusal(format!("There is no such workflow. These exist: {}.", json!(all.keys().collect::<Vec<_>>())));
        let code = read_text(all.get(self.name.trim()).ok_or_else(unknown)?)?;
        let key = json!([self.name.trim(), self.args]).to_string();
        prepared(context, code, self.args, Some(key))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        card(Some(&self.name), &self.args, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Using, Some(&self.name))
    }
}
