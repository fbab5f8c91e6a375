use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, SearchKind, ToolCall};
use treadle_workspace::InsidePath;
use treadle_workspace::search::{self, Scope};

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

/// The most that a search tells the model, in lines and in bytes.
const LINES: usize = 300;
const BYTES: usize = 24_000;

pub const SPEC: Spec = Spec {
    name: "Glob",
    effect: Effect::Read,
    offer: Offer::Always,
    description: "Finds files by name, such as src/**/*.{ts,tsx}. A pattern without a slash matches at any depth. \
        Ignored files are left out.",
    schema: || {
        json!({"type": "object", "required": ["pattern"], "properties": {
            "pattern": {"type": "string"},
            "path": {"type": "string", "description": "The folder to look in. Default: the project's root"},
        }})
    },
    parse: parser::<Glob>,
};

#[derive(Deserialize)]
struct Glob {
    pattern: String,
    path: Option<String>,
}

impl Tool for Glob {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let under = start(self.path.as_deref(), &context)?;
        Ok(Prepared::blocking(None, move || {
            let run = &context.run;
            let found = search::files(&Scope {
                workspace: &run.workspace,
                under: &under,
                glob: Some(&self.pattern),
                skips: &|path| context.paths.access.conceals(path),
                cancel: &run.cancel,
            })?;
            let names = found.files.iter().map(|(name, ())| name.display().to_string());
            Ok(listing(names, found.files.len() as u64, found.is_partial))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        view(SearchKind::Names, &self.pattern, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Searching, Some(&self.pattern))
    }
}

pub fn start(path: Option<&str>, context: &Context) -> Result<InsidePath, Refusal> {
    Ok(context.paths.for_reading(path.filter(|path| !path.is_empty()).unwrap_or("."))?)
}

/// As many lines as fit, and a word on what was left out.
pub fn listing(mut lines: impl Iterator<Item = String>, matches: u64, is_partial: bool) -> Outcome {
    let mut text = String::new();
    for line in lines.by_ref().take(LINES) {
        text += &line;
        text.push('\n');
        if text.len() > BYTES {
            break;
        }
    }
    if matches == 0 {
        text += "No matches.\n";
    } else if lines.next().is_some() {
        text += &format!("[Only the start of {matches} matches is shown. Narrow the search.]\n");
    }
    if is_partial {
        text += "[Not everything was searched: a limit was reached, or some files could not be read.]\n";
    }
    Outcome::succeeded(text).with(Detail::Search { matches: u32::try_from(matches).unwrap_or(u32::MAX) })
}

pub fn view(kind: SearchKind, pattern: &str, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
    let matches = if let Some(Detail::Search { matches }) = detail { Some(*matches) } else { None };
    ToolCall::Search { kind, pattern: projection.text(pattern), matches }
}
