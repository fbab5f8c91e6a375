//! The files that a teammate alone may change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use treadle_api::Mode;
use treadle_workspace::search::unignored;

use super::Access;

/// Each is a mount. Past this many, a change is only reported.
const MAX_GUARDED: usize = 1000;

impl Access {
    pub(super) fn owns(&self, path: &Path) -> bool {
        let is_own = |own: &PathBuf| path.starts_with(self.places.workspace.join(own));
        self.owned.as_ref().is_none_or(|owned| owned.iter().any(is_own)) || path.starts_with(self.temp())
    }

    /// All that lies beside the way to its own files, folders first. Builds need the ignored folders, so those are left out.
    pub fn others_files(&self) -> Vec<PathBuf> {
        let Some(owned) = self.owned.as_ref().filter(|_| self.mode != Mode::Plan) else { return Vec::new() };
        let way: BTreeSet<_> = owned.iter().flat_map(|own| own.ancestors().skip(1)).chain([Path::new("")]).collect();
        let mut others = Vec::new();
        for folder in way.iter().map(|folder| self.workspace.listed(folder)) {
            let kept = unignored(&self.workspace, &folder);
            for path in folder.absolute().read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
                let is_on_the_way = path.strip_prefix(&self.places.workspace).is_ok_and(|own| way.contains(own));
                let is_built = path.is_dir() && path.file_name().is_some_and(|name| !kept.contains(name));
                others.extend((!(is_on_the_way || is_built || path.is_symlink() || self.owns(&path))).then_some(path));
            }
        }
        others.sort_by_cached_key(|path| !path.is_dir());
        others.truncate(MAX_GUARDED);
        others
    }
}
