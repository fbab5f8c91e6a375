//! Turns what the engine knows into what a client may see.

mod edited;
pub mod plan;
mod status;
mod transcript;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use treadle_api::{
    ApiError, CommitRow, Diff, DiffLine, Hunk, ItemId, LineKind, Places, Projection, Prompt, Secrets, Shown,
};
use treadle_net::Masker;
use treadle_store::ThreadRecord;
use treadle_workspace::git::CommitRecord;

pub use edited::restore_edit;
pub use status::state;
pub use transcript::Transcript;

use crate::secrets::through_colours;
use crate::{Engine, Error};

/// A line is cut here, in characters. A longer one is generated, and would stall the window.
pub const LINE_CHARS: usize = 10_000;

struct KnownSecrets(Arc<Masker>);

impl Secrets for KnownSecrets {
    fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.0.mask(text)
    }

    fn placeholders(&self, text: &str) -> Vec<Range<usize>> {
        self.0.placeholders(text)
    }

    fn unfinished_at(&self, text: &str) -> Option<usize> {
        self.0.unfinished_at(text)
    }
}

impl Engine {
    pub(crate) fn projection(&self, workspace: Option<&Path>) -> Projection {
        // If the store cannot be read, neither can anything that would be projected.
        let worktree = workspace.and_then(|folder| self.store.worktree_at(folder).ok()?);
        let checkout =
            worktree.and_then(|worktree| self.store.project(&worktree.project).ok()).map(|project| project.path);
        self.projection_hiding(workspace.into_iter().map(Path::to_owned).collect(), checkout.into_iter().collect())
    }

    fn projection_hiding(&self, workspace: Vec<PathBuf>, checkout: Vec<PathBuf>) -> Projection {
        let names = |path: &Path| [path.to_owned()].into_iter().chain(path.canonicalize());
        let data = [Some(self.folders.data.as_path()), self.folders.settings_file.parent()];
        let places = Places {
            workspace,
            checkout,
            home: self.folders.home.as_deref().into_iter().flat_map(names).collect(),
            data: data.into_iter().flatten().flat_map(names).collect(),
        };
        Projection::new(places, Arc::new(KnownSecrets(self.masker.clone())))
    }

    /// Projects a command's error, which may be about any project.
    pub(crate) fn report(&self, failure: &Error) -> ApiError {
        tracing::info!(code = ?failure.code, error = %failure, "a command failed");
        // If the store cannot be read, the error is about the store.
        let projects = self.store.projects().unwrap_or_default();
        error(failure, &self.projection_hiding(projects.into_iter().map(|project| project.path).collect(), Vec::new()))
    }
}

/// For a list of threads, which builds each projection once.
pub struct Projections<'a> {
    engine: &'a Engine,
    known: HashMap<PathBuf, Projection>,
}

impl<'a> Projections<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, known: HashMap::new() }
    }

    /// Only a thread at work names files in its row. The others share their checkout's, where a worktree counts as data.
    pub fn for_row(&mut self, thread: &ThreadRecord) -> &Projection {
        let folder = if thread.is_running() || thread.is_waiting { &thread.workspace } else { &thread.checkout };
        self.known.entry(folder.clone()).or_insert_with(|| self.engine.projection(Some(folder)))
    }
}

pub fn error(error: &Error, projection: &Projection) -> ApiError {
    ApiError {
        code: error.code,
        message: projection.text(&error.message),
        hint: error.hint.as_deref().map(|hint| projection.text(hint)),
    }
}

pub fn commit(commit: &CommitRecord, projection: &Projection) -> Option<CommitRow> {
    let (subject, body) = commit.message.split_once('\n').unwrap_or((&commit.message, ""));
    let [subject, body, author] =
        [subject, body.trim(), &commit.author].map(|text| projection.text(text).clipped(LINE_CHARS));
    Some(CommitRow { id: commit.id.parse().ok()?, subject, body, author, at: commit.at })
}

pub fn prompt((item, text): &(ItemId, String), projection: &Projection) -> Prompt {
    // It was cut when it was stored, perhaps in the middle of a path.
    Prompt { item: item.clone(), text: projection.text(text).clipped(200) }
}

pub fn output(text: &str, projection: &Projection) -> Shown {
    through_colours(text, |text| projection.text(text))
}

pub fn diff(diff: &treadle_workspace::diff::Diff, projection: &Projection) -> Diff {
    let line = |line: &String| {
        let (sign, text) = line.split_at_checked(1).unwrap_or_default();
        let kind = match sign {
            "+" => LineKind::Added,
            "-" => LineKind::Removed,
            _ => LineKind::Context,
        };
        let content = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
        DiffLine {
            kind,
            text: projection.text(content.unwrap_or(text)).clipped(LINE_CHARS),
            unterminated: content.is_none(),
        }
    };
    let hunk = |hunk: &treadle_workspace::diff::Hunk| Hunk {
        heading: projection.text(&hunk.heading),
        old_start: hunk.old_start,
        new_start: hunk.new_start,
        lines: hunk.lines.iter().map(line).collect(),
    };
    Diff {
        added: diff.added,
        removed: diff.removed,
        hunks: diff.hunks.iter().map(hunk).collect(),
        omitted_lines: diff.omitted_lines,
    }
}
