use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;
use treadle_api::{ActivityKind, LookupKind, Projection, ToolCall};
use treadle_net::Masker;
use treadle_workspace::map::{self, Outline};
use treadle_workspace::search::Scope;

use super::{Context, Effect, Offer, Prepared, Refusal, Spec, Tool, glob, parser};
use crate::log::{Detail, Outcome};

const MAP_BYTES: usize = 20_000;
/// When not everything fits, this many definitions of a file are shown, so that there is room for more files.
const MAIN_DEFINITIONS: usize = 8;
const DEFINITION_BYTES: usize = 120;
/// How many folders are named in what is left out.
const FOLDERS: usize = 30;

pub const SPEC: Spec = Spec {
    name: "RepoMap",
    effect: Effect::Read,
    offer: Offer::OnRequest,
    description: "Maps a repository or one of its folders: the files with their main definitions, such as classes and \
        functions, the most referenced first. Use it for an overview of the structure of a codebase that is new to you.",
    schema: || {
        json!({"type": "object", "properties": {
            "path": {"type": "string", "description": "The folder to map. Default: the project's root"},
            "glob": {"type": "string", "description": "Map only files that match, such as *.py"},
        }})
    },
    parse: parser::<RepoMap>,
};

#[derive(Deserialize)]
struct RepoMap {
    path: Option<String>,
    glob: Option<String>,
}

type Files = [(PathBuf, Outline)];

impl Tool for RepoMap {
    fn prepare(self: Box<Self>, context: Context) -> Result<Prepared, Refusal> {
        let under = glob::start(self.path.as_deref(), &context)?;
        Ok(Prepared::blocking(None, move || {
            let (run, glob) = (&context.run, self.glob.as_deref().filter(|glob| !glob.is_empty()));
            let skips = &context.paths.access.unsearched(under.absolute());
            let found =
                map::outlines(&Scope { workspace: &run.workspace, under: &under, glob, skips, cancel: &run.cancel })?;
            let (mut text, count) = match draw(&found.files, usize::MAX, &run.engine.masker) {
                (text, count) if count == found.files.len() => (text, count),
                _ => draw(&found.files, MAIN_DEFINITIONS, &run.engine.masker),
            };
            match &found.files[count..] {
                _ if found.files.is_empty() => text += "There are no files there that are not ignored.\n",
                [] => {}
                rest => text += &left_out(rest, Path::new(&under.name())),
            }
            if found.is_partial {
                text += "[Not everything was read: a limit was reached, or some files could not be. Map a smaller folder.]\n";
            }
            Ok(Outcome::succeeded(text))
        }))
    }

    fn view(&self, _: Option<&Detail>, projection: &Projection) -> ToolCall {
        let subject = projection.path(Path::new(self.path.as_deref().unwrap_or_default()));
        ToolCall::Lookup { kind: LookupKind::RepositoryMap, subject: Some(subject) }
    }

    fn activity(&self) -> (ActivityKind, Option<&str>) {
        (ActivityKind::Reading, Some(self.path.as_deref().unwrap_or(".")))
    }
}

/// As many files as fit, each with its `most` weightiest definitions, and how many that is.
fn draw(files: &Files, most: usize, masker: &Masker) -> (String, usize) {
    let mut text = String::new();
    for (count, (path, outline)) in files.iter().enumerate() {
        let mut main: Vec<_> = outline.definitions.iter().collect();
        main.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        main.truncate(most);
        main.sort_by_key(|definition| definition.number);
        let mut entry = match outline.definitions.len() - main.len() {
            0 => format!("{}\n", path.display()),
            more => format!("{} [and {more} more definitions]\n", path.display()),
        };
        for definition in main {
            let line = masker.mask(definition.line.trim_end_matches([' ', '\t', '{']));
            let kept = &line[..line.floor_char_boundary(DEFINITION_BYTES)];
            entry += &format!("  {}: {kept}{}\n", definition.number, if kept.len() < line.len() { "…" } else { "" });
        }
        if text.len() + entry.len() > MAP_BYTES {
            return (text, count);
        }
        text += &entry;
    }
    (text, files.len())
}

/// Counts the files by the folders just below `under`.
fn left_out(files: &Files, under: &Path) -> String {
    let depth = under.iter().filter(|name| *name != ".").count() + 1;
    let mut counts = BTreeMap::<PathBuf, usize>::new();
    for (path, _) in files {
        *counts.entry(path.parent().into_iter().flatten().take(depth).collect()).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let name = |(folder, count): &(PathBuf, usize)| format!("{count} in {}", Path::new(".").join(folder).display());
    let folders: Vec<_> = counts.iter().take(FOLDERS).map(name).collect();
    format!("[{} less referenced files are left out: {}. Map a folder to see more.]\n", files.len(), folders.join(", "))
}
