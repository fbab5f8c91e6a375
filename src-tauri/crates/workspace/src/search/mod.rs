//! Finding files by name and by content, as ripgrep does.

mod content;
mod names;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use globset::{GlobBuilder, GlobMatcher};
use ignore::WalkState;
use tokio_util::sync::CancellationToken;

pub use content::{FileMatches, Line, Query, grep};
pub use names::{Fit, Names};
pub use walk::outermost;
pub(crate) use walk::{repository_of, walker};

use crate::{InsidePath, Workspace};

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// A search ends once this many files have matched.
const MAX_FILES: usize = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error("The glob is not valid: {0}")]
    Glob(#[from] globset::Error),
    #[error("The regular expression is not valid: {0}")]
    Pattern(#[from] grep_regex::Error),
    #[error("{0} does not exist.")]
    Missing(String),
}

/// Where to look.
pub struct Scope<'a> {
    pub workspace: &'a Workspace,
    pub under: &'a InsidePath,
    /// Without a slash it matches a name at any depth. A leading `!` turns it round.
    pub glob: Option<&'a str>,
    /// Files for which this holds are treated as if they were not there.
    pub skips: &'a (dyn Fn(&Path) -> bool + Sync),
    pub cancel: &'a CancellationToken,
}

#[derive(Debug)]
pub struct Found<T> {
    /// By workspace-relative name, in order.
    pub files: Vec<(PathBuf, T)>,
    /// A limit ended the search, or something could not be read.
    pub is_partial: bool,
}

/// The files in scope that no ignore file excludes.
pub fn files(scope: &Scope) -> Result<Found<()>, SearchError> {
    visit(scope, MAX_FILES, || |_: &Path| Ok(Some(())))
}

/// The names in the workspace's top folder, in order. Those of folders end in a slash.
pub fn top_level(workspace: &Workspace) -> Vec<String> {
    let entries = walker(workspace.root(), workspace.root())
        .max_depth(Some(1))
        .sort_by_file_name(Ord::cmp)
        .build()
        .flatten()
        .skip(1);
    let name = |entry: ignore::DirEntry| {
        let slash = if entry.file_type().is_some_and(|kind| kind.is_dir()) { "/" } else { "" };
        format!("{}{slash}", entry.file_name().to_string_lossy())
    };
    entries.map(name).collect()
}

/// The names in one folder that no ignore file excludes.
pub fn unignored(workspace: &Workspace, folder: &InsidePath) -> std::collections::HashSet<std::ffi::OsString> {
    let entries =
        walker(workspace.root(), folder.absolute()).ignore(false).max_depth(Some(1)).build().flatten().skip(1);
    entries.map(|entry| entry.file_name().into()).collect()
}

/// It ends once `most` files have yielded something.
pub(crate) fn visit<T: Send, F>(
    scope: &Scope,
    most: usize,
    new_visitor: impl Fn() -> F,
) -> Result<Found<T>, SearchError>
where
    F: FnMut(&Path) -> std::io::Result<Option<T>> + Send,
{
    let (root, start) = (scope.workspace.root(), scope.under.absolute());
    if !start.exists() {
        return Err(SearchError::Missing(scope.under.name()));
    }
    let filter = scope.glob.map(|glob| NameFilter::new(glob, root)).transpose()?;
    let found = Mutex::new(Found { files: Vec::new(), is_partial: false });
    let began = Instant::now();
    walker(if start.starts_with(root) { root } else { start }, start).build_parallel().run(|| {
        let (mut visitor, found, filter) = (new_visitor(), &found, &filter);
        Box::new(move |entry| {
            let outcome = entry.map_err(std::io::Error::other).and_then(|entry| {
                let path = entry.path();
                let name = &scope.under.name_of(path);
                let is_wanted = entry.file_type().is_some_and(|kind| !kind.is_dir())
                    && filter
                        .as_ref()
                        .is_none_or(|filter| filter.admits(name, path.strip_prefix(start).unwrap_or(name)))
                    && !(scope.skips)(path);
                Ok(if is_wanted { visitor(path)?.map(|value| (name.into(), value)) } else { None })
            });
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            let must_end = found.files.len() >= most || began.elapsed() > TIME_LIMIT || scope.cancel.is_cancelled();
            found.is_partial |= must_end || outcome.is_err();
            found.files.extend(outcome.into_iter().flatten());
            if must_end { WalkState::Quit } else { WalkState::Continue }
        })
    });
    let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    found.files.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(found)
}

struct NameFilter {
    glob: GlobMatcher,
    is_negated: bool,
}

impl NameFilter {
    fn new(glob: &str, root: &Path) -> Result<Self, SearchError> {
        let (is_negated, glob) = glob.strip_prefix('!').map_or((false, glob), |rest| (true, rest));
        let anchored = glob.strip_prefix(&format!("{}/", root.display())).or(glob.strip_prefix("./"));
        let glob =
            anchored.map_or_else(|| if glob.contains('/') { glob.into() } else { format!("**/{glob}") }, String::from);
        Ok(Self { glob: GlobBuilder::new(&glob).literal_separator(true).build()?.compile_matcher(), is_negated })
    }

    /// Models write globs relative to either folder.
    fn admits(&self, from_root: &Path, from_start: &Path) -> bool {
        (self.glob.is_match(from_root) || self.glob.is_match(from_start)) != self.is_negated
    }
}

#[cfg(test)]
mod tests;
