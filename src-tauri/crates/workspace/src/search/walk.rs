//! Which ignore files apply to a walk.

use std::path::Path;

use ignore::WalkBuilder;
use ignore::gitignore::Gitignore;

/// Walks hidden files too, as `.github` holds real work, but never follows a link or enters `.git`.
///
/// Ignore files above `root` count only up to the top of a repository that `root` is a real part of. A home folder
/// that is kept in Git often ignores everything, and must not hide a project inside it.
pub(crate) fn walker(root: &Path, start: &Path) -> WalkBuilder {
    let is_in_repository = is_part_of_repository(root);
    let above = start.ancestors().skip(1).filter(|folder| !is_in_repository && folder.starts_with(root));
    let inherited: Vec<_> = above.map(rules_in).collect();
    let mut walker = WalkBuilder::new(start);
    walker.hidden(false).require_git(is_in_repository).parents(is_in_repository).filter_entry(move |entry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let verdict = inherited.iter().map(|rules| rules.matched(entry.path(), is_folder)).find(|one| !one.is_none());
        entry.file_name() != ".git" && !verdict.is_some_and(|verdict| verdict.is_ignore())
    });
    walker
}

fn is_part_of_repository(root: &Path) -> bool {
    let Some(top) = root.ancestors().position(|folder| folder.join(".git").exists()) else { return false };
    let mut above = root.ancestors().skip(1).take(top);
    !above.any(|folder| rules_in(folder).matched_path_or_any_parents(root, true).is_ignore())
}

/// A missing file or a bad line adds no rule, as in Git.
fn rules_in(folder: &Path) -> Gitignore {
    Gitignore::new(folder.join(".gitignore")).0
}
