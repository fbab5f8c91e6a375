use serde::Deserialize;
use serde_json::json;
use treadle_api::{Projection, ToolCall};

use super::{Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

pub const SPEC: Spec = Spec {
    name: "ProposeCheck",
    effect: Effect::Thread,
    offer: Offer::OnRequest,
    description: "Proposes a command, such as the tests or a linter, as one of the project's checks. If the user agrees, \
        Treadle runs it whenever you finish after changing files. It must end by itself, and fail with a non-zero exit code.",
    schema: || {
        json!({"type": "object", "required": ["name", "command"], "properties": {
            "name": {"type": "string", "description": "A word, such as test or lint"},
            "command": {"type": "string"},
        }})
    },
    parse: parser::<ProposeCheck>,
};

#[derive(Deserialize)]
struct ProposeCheck {
    name: String,
    command: String,
}

impl Tool for ProposeCheck {
    fn prepare(self: Box<Self>, Context { run, paths, .. }: Context) -> Result<Prepared, Refusal> {
        run.engine.accept_check(&paths.access.project, &self.name, &self.command)?;
        let proposal = Proposal::Check { name: self.name.clone(), command: self.command.clone() };
        Ok(Prepared::new(Some(proposal), async move |Clearance { access, .. }| {
            run.engine.keep_check(&access.project, &self.name, &self.command)?;
            Ok(Outcome::succeeded("The check is saved."))
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        ToolCall::ProposeCheck { name: projection.text(&self.name), command: projection.text(&self.command) }
    }
}
