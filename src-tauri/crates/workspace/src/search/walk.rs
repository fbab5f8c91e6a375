//! Which ignore files apply to a walk.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

const MAX_ENTRIES: usize = 3_000_000;

/// Walks hidden files too, as `.github` holds real work, but never follows a link or enters `.git`.
///
/// Ignore files above `root` count only up to the top of a repository that `root` is a real part of. A home folder
/// that is kept in Git often ignores everything, and must not hide a project inside it.
pub(crate) fn walker(root: &Path, start: &Path) -> WalkBuilder {
    let top = repository_of(root);
    // The walker would take a sandbox's empty `.git` for the top, and read no ignore file above it.
    let is_in_repository = top.is_some_and(|top| top == root || !root.join(".git").exists());
    let above = start.ancestors().skip(1).filter(|folder| !is_in_repository && folder.starts_with(top.unwrap_or(root)));
    let inherited: Vec<_> = above.map(rules_in).collect();
    let mut walker = WalkBuilder::new(start);
    walker.hidden(false).require_git(is_in_repository).parents(is_in_repository).filter_entry(move |entry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let verdict = inherited.iter().map(|rules| rules.matched(entry.path(), is_folder)).find(|one| !one.is_none());
        entry.file_name() != ".git" && !verdict.is_some_and(|verdict| verdict.is_ignore())
    });
    walker
}

/// The matches under `start` that are in no other match, ignored or not. None if there is too much to look through.
///
/// `enters` is asked about each folder and its depth.
pub fn outermost(
    start: &Path,
    is_match: impl Fn(&Path) -> bool,
    enters: impl Fn(&Path, usize) -> bool,
) -> Option<Vec<PathBuf>> {
    let (mut pending, mut found, mut seen) = (vec![(start.to_owned(), 0)], Vec::new(), 0);
    while let Some((folder, depth)) = pending.pop() {
        // What cannot be listed here cannot be listed by a command either.
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            seen += 1;
            if is_match(&path) {
                found.push(path);
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) && enters(&path, depth + 1) {
                pending.push((path, depth + 1));
            }
        }
        (seen <= MAX_ENTRIES).then_some(())?;
    }
    Some(found)
}

/// The top of the repository that `root` is a real part of.
pub(crate) fn repository_of(root: &Path) -> Option<&Path> {
    let top = root.ancestors().find(|folder| crate::git::is_marker(&folder.join(".git")))?;
    let read = |file: PathBuf| {
        let mut builder = GitignoreBuilder::new(top);
        builder.add(file);
        builder.build().unwrap_or_else(|_| Gitignore::empty())
    };
    let own = (root != top).then(|| {
        [read(crate::git::folders_of(top)[1].join("info/exclude")), GitignoreBuilder::new(top).build_global().0]
    });
    let above = root.ancestors().skip(1).filter(|folder| folder.starts_with(top)).map(rules_in);
    (!above.chain(own.into_iter().flatten()).any(|rules| rules.matched_path_or_any_parents(root, true).is_ignore()))
        .then_some(top)
}

/// A missing file or a bad line adds no rule, as in Git.
fn rules_in(folder: &Path) -> Gitignore {
    Gitignore::new(folder.join(".gitignore")).0
}
