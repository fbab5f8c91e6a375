use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};
use treadle_workspace::edit;

use super::change::{self, Target};
use super::{Context, Effect, Prepared, Refusal, Spec, Tool, parser};
use crate::log::Detail;

pub const SPEC: Spec = Spec {
    name: "Write",
    effect: Effect::Edit,
    description: "Creates a file, and its folders, or replaces the whole of one that you have read. \
        Give the complete content. To change part of a file, use Edit.",
    schema: || {
        json!({"type": "object", "required": ["file_path", "content"], "properties": {
            "file_path": {"type": "string"},
            "content": {"type": "string"},
        }})
    },
    parse: parser::<Write>,
};

#[derive(Deserialize)]
struct Write {
    file_path: String,
    content: String,
}

impl Tool for Write {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let target = Target::open(&self.file_path, &context)?;
        let (content, name) = (target.unmask(&self.content, &context)?, &target.name);
        let after = match (target.before.as_deref(), target.seen.as_ref().map(|seen| seen.unseen.first())) {
            (None | Some([]), _) => content.into_bytes(),
            (_, None) => return Err(Refusal(format!("{name} exists. Read it before you replace it."))),
            (_, Some(Some(lines))) => {
                return Err(Refusal(format!(
                    "You have not seen all of {name}, such as line {}, and replacing it would lose that. Use Edit, or \
                     Read the rest first.",
                    lines.start + 1
                )));
            }
            (_, Some(None)) => edit::rewrite(&target.text()?, &content).map_err(Refusal::about(name))?,
        };
        target.propose(after, context)
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        change::view(&self.file_path, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Editing, Some(&self.file_path))
    }
}
