mod hunks;
mod plan;
mod report;

use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, FileChange, FileEdit, Projection, ToolCall};
use treadle_workspace::edit::patch::{self, Action, FilePatch, ParseError};

use self::plan::Plan;
use super::{Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, change, parser};
use crate::log::{Detail, Outcome, PatchedFile};
use crate::view;

/// Each file's new content is held open until all of it is on disk, and macOS allows 256 open files.
const MAX_FILES: usize = 100;

pub const SPEC: Spec = Spec {
    name: "apply_patch",
    effect: Effect::Edit,
    offer: Offer::ToPatchers,
    description: "Edits, adds, deletes, moves or renames several files in one patch, all of them or none. The format:\n\
        *** Begin Patch\n\
        *** Add File: path\n\
        +each line of it\n\
        *** Delete File: path\n\
        *** Update File: path\n\
        *** Move to: new path (optional)\n\
        @@ a line above the hunk, such as its class or function (optional)\n\
        \x20a line of context\n\
        -a removed line\n\
        +an added line\n\
        *** End of File (optional, after a hunk that ends the file)\n\
        *** End Patch\n\
        Start each hunk with @@, in the file's order, with about three lines of context on each side so that it fits \
        only once. Encodings and line endings are kept.",
    schema: || {
        json!({"type": "object", "required": ["input"], "properties": {
            "input": {"type": "string", "description": "The whole patch"},
        }})
    },
    parse: parser::<ApplyPatch>,
};

#[derive(Deserialize)]
struct Input {
    #[serde(alias = "patch", alias = "patchText")]
    input: String,
}

#[derive(Deserialize)]
#[serde(from = "Input")]
struct ApplyPatch(Result<Vec<FilePatch>, ParseError>);

impl From<Input> for ApplyPatch {
    fn from(Input { input }: Input) -> Self {
        Self(patch::parse(&input))
    }
}

impl Tool for ApplyPatch {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let patches = self.0?;
        if patches.len() > MAX_FILES {
            return Err(Refusal(format!("A patch takes at most {MAX_FILES} files. Split it into several.")));
        }
        let plan =
            Plan::of(patches, &context).map_err(|Refusal(why)| Refusal(format!("No file was changed. {why}")))?;
        let files = plan.files(&context)?;
        if files.is_empty() {
            return Err(Refusal("The files already have exactly that content. Go on from there.".into()));
        }
        let proposal = Proposal::Patch { files: files.clone(), fingerprint: plan.fingerprint() };
        Ok(Prepared::blocking(Some(proposal), move || {
            change::make(&plan.changes(&context)?)?;
            let text = files.iter().map(report::line).collect::<Vec<_>>().join("\n");
            Ok(Outcome { seen: plan.seen(&context), ..Outcome::succeeded(text).with(Detail::Patch { files }) })
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        if let Some(Detail::Patch { files }) = detail {
            return ToolCall::Patch { files: view(files, projection) };
        }
        let Ok(patches) = &self.0 else { return ToolCall::Other { name: projection.text(SPEC.name) } };
        let intended = |FilePatch { path, action }: &FilePatch| {
            let (change, path, from) = match action {
                Action::Add { .. } => (FileChange::Added, path, None),
                Action::Delete => (FileChange::Deleted, path, None),
                Action::Update { move_to: Some(to), .. } => (FileChange::Renamed, to, Some(path)),
                Action::Update { .. } => (FileChange::Modified, path, None),
            };
            let show = |path: &String| projection.path(Path::new(path));
            FileEdit { path: show(path), renamed_from: from.map(show), change, diff: None }
        };
        ToolCall::Patch { files: patches.iter().take(MAX_FILES).map(intended).collect() }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Editing, self.0.iter().flatten().next().map(|first| first.path.as_str()))
    }
}

pub fn view(files: &[PatchedFile], projection: &Projection) -> Vec<FileEdit> {
    let show = |path: &String| projection.path(Path::new(path));
    let file = |file: &PatchedFile| FileEdit {
        path: show(&file.path),
        renamed_from: file.renamed_from.as_ref().map(show),
        change: file.change,
        diff: Some(view::diff(&file.diff, projection)),
    };
    files.iter().map(file).collect()
}
