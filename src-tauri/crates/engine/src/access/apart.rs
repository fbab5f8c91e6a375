//! Keeps a thread that works in a worktree out of the project's checkout.

use std::path::{Path, PathBuf};

use serde_json::json;
use treadle_config::Places;
use treadle_store::WorktreeRecord;
use treadle_workspace::git::folders_of;

use super::Ruling;

pub struct Apart {
    pub worktree: WorktreeRecord,
    /// The top of the checkout. None where the thread needs it: it has been added, or holds the home folder.
    pub checkout: Option<PathBuf>,
    /// The folder that Git shares between the two.
    pub git_folder: PathBuf,
}

pub fn checkout_top<'a>(worktree: &WorktreeRecord, project: &'a Path) -> &'a Path {
    let depth = worktree.path.strip_prefix(&worktree.top).map_or(0, |prefix| prefix.iter().count());
    project.ancestors().nth(depth).unwrap_or(project)
}

impl Apart {
    pub fn new(worktree: WorktreeRecord, project: &Path, places: &Places) -> Self {
        let top = checkout_top(&worktree, project);
        let is_needed = places.hold(top) || places.home.iter().any(|home| home.starts_with(top));
        let [_, common] = folders_of(top);
        Self {
            worktree,
            checkout: (!is_needed).then(|| top.into()),
            git_folder: common.canonicalize().unwrap_or(common),
        }
    }

    /// The worktree's own place for a path that leads into the checkout.
    pub fn equivalent(&self, path: &Path, places: &Places) -> Option<PathBuf> {
        let rest = path.strip_prefix(self.checkout.as_ref()?).ok()?;
        (!places.hold(path) && !path.starts_with(&self.git_folder))
            .then(|| self.worktree.top.iter().chain(rest).collect())
    }

    /// The refusal, if the command spells out a path into the checkout.
    pub fn judge(&self, command: &str, places: &Places) -> Option<Ruling> {
        let top = self.checkout.as_ref()?.to_str()?;
        let is_gap = |c: char| c.is_whitespace() || "\"'`;&|<>()=:,".contains(c);
        let (named, own) = command.match_indices(top).find_map(|(at, _)| {
            let after = &command[at + top.len()..];
            let named = &command[at..at + top.len() + after.find(is_gap).unwrap_or(after.len())];
            command[..at].chars().next_back().is_none_or(is_gap).then_some(())?;
            Some((named, self.equivalent(Path::new(named), places)?))
        })?;
        let own = own.to_string_lossy();
        Some(Ruling::by_policy(format!(
            "{} is in the project's checkout, and this thread works in a worktree. Use {}.",
            json!(named),
            json!(own)
        )))
    }
}
