use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, Projection, SearchKind, ToolCall};
use treadle_workspace::InsidePath;
use treadle_workspace::search::{self, Query, Scope};

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, glob, parser};
use crate::log::{Detail, Outcome};

const MAX_CONTEXT: usize = 50;

pub const SPEC: Spec = Spec {
    name: "Grep",
    effect: Effect::Read,
    offer: Offer::Always,
    description: "Searches file contents line by line with a ripgrep regular expression. Escape literal brackets and \
        braces. Ignored and binary files are left out.",
    schema: || {
        json!({"type": "object", "required": ["pattern"], "properties": {
            "pattern": {"type": "string"},
            "path": {"type": "string", "description": "The file or folder to search. Default: the project's root"},
            "glob": {"type": "string", "description": "Search only files that match, such as *.py"},
            "output_mode": {"type": "string", "enum": ["content", "files_with_matches", "count"],
                "description": "Default: files_with_matches. content shows the lines with their numbers"},
            "-i": {"type": "boolean", "description": "Ignore case"},
            "-C": {"type": "integer", "description": "Lines of context around each match"},
        }})
    },
    parse: parser::<Grep>,
};

#[derive(Deserialize)]
struct Grep {
    pattern: String,
    path: Option<String>,
    glob: Option<String>,
    output_mode: Option<OutputMode>,
    #[serde(default, rename = "-i")]
    ignores_case: bool,
    #[serde(rename = "-C")]
    context: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum OutputMode {
    Content,
    FilesWithMatches,
    Count,
}

impl Tool for Grep {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let under = glob::start(self.path.as_deref(), &context)?;
        Ok(Prepared::blocking(None, move || self.search(&under, &context)))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        glob::view(SearchKind::Content, &self.pattern, detail, projection)
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Searching, Some(&self.pattern))
    }
}

impl Grep {
    fn search(&self, under: &InsidePath, Context { run, paths, .. }: &Context) -> Result<Outcome, Refusal> {
        // Asking for context is asking for lines.
        let mode =
            self.output_mode.or(self.context.map(|_| OutputMode::Content)).unwrap_or(OutputMode::FilesWithMatches);
        let scope = Scope {
            workspace: &run.workspace,
            under,
            glob: self.glob.as_deref().filter(|glob| !glob.is_empty()),
            skips: &paths.access.unsearched(under.absolute()),
            cancel: &run.cancel,
        };
        let query = Query {
            pattern: &self.pattern,
            ignores_case: self.ignores_case,
            context: (mode == OutputMode::Content).then(|| self.context.unwrap_or(0).min(MAX_CONTEXT)),
            mask: &|line| run.engine.masker.mask(line),
        };
        let found = search::grep(&scope, &query)?;
        let lines = found.files.iter().flat_map(|(name, matches)| {
            let name = name.display();
            let line = |line: &search::Line| {
                format!("{name}{0}{1}{0}{2}", if line.is_match { ':' } else { '-' }, line.number, line.text)
            };
            match mode {
                OutputMode::Content if !matches.lines.is_empty() => matches.lines.iter().map(line).collect(),
                OutputMode::Content => vec![format!("{name}: {} matching lines, not shown", matches.count)],
                OutputMode::FilesWithMatches => vec![name.to_string()],
                OutputMode::Count => vec![format!("{name}:{}", matches.count)],
            }
        });
        let matches = match mode {
            OutputMode::FilesWithMatches => found.files.len() as u64,
            _ => found.files.iter().map(|(_, matches)| matches.count).sum(),
        };
        Ok(glob::listing(lines, matches, found.is_partial))
    }
}
