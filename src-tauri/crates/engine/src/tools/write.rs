use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};

use super::change;
use super::target::Target;
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::Detail;

pub const SPEC: Spec = Spec {
    name: "Write",
    effect: Effect::Edit,
    offer: Offer::Always,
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
        let after = target.replaced_by(&self.content, &context)?;
        change::propose(target, after, String::new(), context)
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        change::view(&self.file_path, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Editing, Some(&self.file_path))
    }
}
