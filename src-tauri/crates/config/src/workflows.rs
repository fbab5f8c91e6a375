//! Saved workflows: JavaScript files, each known by its name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Folders;
use crate::pages::{entries, is_inside};

/// The project's win over the user's.
pub fn all(folders: &Folders, project: &Path) -> BTreeMap<String, PathBuf> {
    let users = entries(&folders.settings_file.with_file_name("workflows"));
    let own = entries(&project.join(".treadle/workflows")).into_iter().filter(|file| is_inside(file, project));
    let named = |file: PathBuf| Some((file.file_name()?.to_str()?.strip_suffix(".js")?.into(), file));
    users.into_iter().chain(own).filter_map(named).collect()
}
