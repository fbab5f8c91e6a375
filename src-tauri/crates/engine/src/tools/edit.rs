use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};
use treadle_workspace::edit::{self, EditError, Occurrences};

use super::change;
use super::target::{Target, unwritable};
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser, read};
use crate::log::Detail;

pub const SPEC: Spec = Spec {
    name: "Edit",
    effect: Effect::Edit,
    offer: Offer::Always,
    description: "Replaces text in a file that you have read. Copy old_string exactly, with its indentation and without \
        the line numbers, and with just enough context to occur only once. The file's encoding and line endings are kept.",
    schema: || {
        json!({"type": "object", "required": ["file_path", "old_string", "new_string"], "properties": {
            "file_path": {"type": "string"},
            "old_string": {"type": "string"},
            "new_string": {"type": "string"},
            "replace_all": {"type": "boolean", "description": "Replace every occurrence, as for a rename"},
        }})
    },
    parse: parser::<Edit>,
};

#[derive(Deserialize)]
struct Edit {
    file_path: String,
    old_string: String,
    new_string: String,
    #[serde(default)]
    replace_all: bool,
}

impl Tool for Edit {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let target = Target::open(&self.file_path, &context)?;
        let (old, new) = (target.unmask(&self.old_string, &context)?, target.unmask(&self.new_string, &context)?);
        let (text, name) = (target.text()?, &target.name);
        let after = match (old.is_empty(), text.as_str().is_empty()) {
            (true, true) => edit::rewrite(&text, &new).map_err(unwritable(name))?,
            (true, false) => {
                return Err(Refusal(format!(
                    "old_string is empty, but {name} is not. Give the text to replace, or use Write."
                )));
            }
            _ if target.before.is_none() => {
                return Err(Refusal(format!("{name} does not exist. Use Write to create it.")));
            }
            _ => {
                let occurrences = if self.replace_all { Occurrences::All } else { Occurrences::Only };
                let explain = |error| explain(error, name, &context.run.engine.masker.mask(text.as_str()));
                edit::replace(&text, &old, &new, occurrences).map_err(explain)?
            }
        };
        change::propose(target, after, String::new(), context)
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        change::view(&self.file_path, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Editing, Some(&self.file_path))
    }
}

fn explain(error: EditError, name: &str, text: &str) -> Refusal {
    let advice = match error {
        EditError::Text(error) => return unwritable(name)(error),
        EditError::NotFound { nearest: Some(ref lines) } => {
            format!(" The nearest lines are:\n{}", read::numbered(text, lines.clone()).0)
        }
        EditError::Ambiguous { ref lines } => {
            let lines: Vec<_> = lines.iter().take(20).map(usize::to_string).collect();
            format!(" It is at lines {}. Add context to pick one, or set replace_all.", lines.join(", "))
        }
        EditError::NotFound { .. } => " Read the file, and copy the text exactly.".into(),
    };
    Refusal(format!("{name} {error}, so nothing was changed.{advice}"))
}
