//! Finding the Markdown files in a folder.

use std::path::{Path, PathBuf};

const MAX_ENTRIES: usize = 500;
const DEPTH: usize = 3;

/// In the order of their names.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().take(MAX_ENTRIES).map(|it| it.path()).collect();
    entries.sort();
    entries
}

/// A file stands for itself.
pub(crate) fn pages(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    collect(folder, DEPTH, &mut found);
    found
}

fn collect(path: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    let is = |part: Option<&std::ffi::OsStr>, word: &str| part.is_some_and(|part| part.eq_ignore_ascii_case(word));
    match is(path.extension(), "md") {
        _ if found.len() >= MAX_ENTRIES => {}
        true => found.extend((!is(path.file_stem(), "readme")).then(|| path.to_owned())),
        false if depth > 0 => entries(path).iter().for_each(|entry| collect(entry, depth - 1, found)),
        false => {}
    }
}

/// A cloned repository could plant a link to a file of the user's.
pub(crate) fn is_inside(file: &Path, root: &Path) -> bool {
    file.canonicalize().is_ok_and(|real| real.starts_with(root))
}

pub(crate) fn relative(file: &Path, root: &Path) -> String {
    file.strip_prefix(root).unwrap_or(file).to_string_lossy().into()
}
