use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, ToolCall};
use treadle_workspace::notebook::{Cell, CellKind, Notebook, NotebookError};

use super::change;
use super::target::{self, Target};
use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::Detail;

const MOVED: &str = " The later cells have new numbers, so read the notebook again before you change another.";

pub const SPEC: Spec = Spec {
    name: "NotebookEdit",
    effect: Effect::Edit,
    offer: Offer::OnRequest,
    description: "Replaces, inserts or deletes one cell of a Jupyter notebook (.ipynb) that you have read. A replaced \
        cell loses its outputs.",
    schema: || {
        json!({"type": "object", "required": ["notebook_path"], "properties": {
            "notebook_path": {"type": "string"},
            "cell_id": {"type": "string",
                "description": "As Read shows it. A new cell goes after this one, or first if there is none"},
            "new_source": {"type": "string", "description": "The cell's whole new source. Not needed to delete"},
            "cell_type": {"type": "string", "enum": ["code", "markdown", "raw"],
                "description": "Needed to insert. Default: as the cell is"},
            "edit_mode": {"type": "string", "enum": ["replace", "insert", "delete"], "description": "Default: replace"},
        }})
    },
    parse: parser::<NotebookEdit>,
};

#[derive(Deserialize)]
struct NotebookEdit {
    #[serde(alias = "file_path")]
    notebook_path: String,
    cell_id: Option<String>,
    new_source: Option<String>,
    cell_type: Option<CellKind>,
    #[serde(default)]
    edit_mode: EditMode,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum EditMode {
    #[default]
    Replace,
    Insert,
    Delete,
}

impl Tool for NotebookEdit {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let target = Target::open(&self.notebook_path, &context)?;
        let name = &target.name;
        let (after, remark) = match (&target.before, &target.seen) {
            (None, _) => return Err(Refusal(format!("{name} does not exist. Use Write to create it."))),
            (_, None) => return Err(Refusal(format!("Read {name} first, to see its cells."))),
            _ => self.edit(&target, &context)?,
        };
        let has_moved = remark.ends_with(MOVED);
        let Prepared { proposal, action } = change::propose(target, after, remark, context)?;
        Ok(Prepared::new(proposal, async move |choices| {
            let mut outcome = action(choices).await?;
            // Later calls in this reply would name other cells than were meant, so the file counts as unread.
            outcome.seen.iter_mut().filter(|_| has_moved).for_each(|seen| seen.hash.clear());
            Ok(outcome)
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        change::view(&self.notebook_path, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Editing, Some(&self.notebook_path))
    }
}

impl NotebookEdit {
    /// The file's new bytes, and what the model needs to know of them.
    fn edit(&self, target: &Target, context: &Context) -> Result<(Vec<u8>, String), Refusal> {
        let (name, text) = (&target.name, target.text()?);
        let explain = |error| match error {
            NotebookError::NoSuchCell => Refusal(format!("{name} {error}. Read it to see the ids.")),
            NotebookError::Text(error) => target::unwritable(name)(error),
            _ => Refusal(format!("{name} {error}. Change it as text, with Edit.")),
        };
        let notebook = Notebook::parse(&text).map_err(explain)?;
        let needs = |field| Refusal(format!("That edit_mode needs {field}. Add it and call again."));
        let source = || {
            let sources: Vec<_> = notebook.cells().iter().map(Cell::source).collect();
            target::unmask(self.new_source.as_deref().ok_or(needs("new_source"))?, &sources.join("\n"), name, context)
        };
        let id = self.cell_id.as_deref().filter(|id| !id.is_empty());
        let is_numbered =
            notebook.cells().iter().map(|cell| cell.id.as_str()).chain(id).any(|id| id.starts_with("cell-"));
        let shift = if is_numbered { MOVED } else { "" };
        match self.edit_mode {
            EditMode::Replace => {
                let (id, source) = (id.ok_or(needs("cell_id"))?, source()?);
                let old = notebook.cells()[notebook.position(id).map_err(explain)?].source();
                target::refuse_elision(&format!("The cell {id}"), &old, &source)?;
                Ok((notebook.replace(id, &source, self.cell_type).map_err(explain)?, String::new()))
            }
            EditMode::Insert => {
                let kind = self.cell_type.ok_or(needs("cell_type"))?;
                let (after, id) = notebook.insert(id, &source()?, kind).map_err(explain)?;
                Ok((after, format!(" The new cell is {id}.{shift}")))
            }
            EditMode::Delete => Ok((notebook.delete(id.ok_or(needs("cell_id"))?).map_err(explain)?, shift.into())),
        }
    }
}
