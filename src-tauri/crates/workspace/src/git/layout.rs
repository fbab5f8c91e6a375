//! What can be read from a repository's own files, with no process started.

use std::path::{Path, PathBuf};

use super::OUTPUT_BYTES;

/// An empty `.git` folder only keeps a sandbox's commands from making one.
pub(crate) fn is_marker(path: &Path) -> bool {
    path.is_file() || path.join("HEAD").exists()
}

/// The repository's own folder, and the one that it shares with its other worktrees.
pub fn folders_of(top: &Path) -> [PathBuf; 2] {
    let line = |file: PathBuf| String::from_utf8(crate::files::read(&file, 4096).ok()?).ok();
    let own = line(top.join(".git"))
        .and_then(|text| Some(top.join(text.strip_prefix("gitdir:")?.trim())))
        .unwrap_or(top.join(".git"));
    let common = own.join(line(own.join("commondir")).unwrap_or_default().trim());
    [own, common]
}

/// The commit that is checked out. None where Git keeps its references in a table.
pub fn head_of(workspace: &Path) -> Option<String> {
    let [own, common] = folders_of(workspace.ancestors().find(|folder| is_marker(&folder.join(".git")))?);
    let text = |file: PathBuf| String::from_utf8(crate::files::read(&file, OUTPUT_BYTES).ok()?).ok();
    let head = text(own.join("HEAD"))?;
    let id = match head.trim().strip_prefix("ref: ") {
        None => head,
        Some(name) => text(common.join(name)).or_else(|| {
            let packed = text(common.join("packed-refs"))?;
            packed.lines().find_map(|line| Some(line.strip_suffix(name)?.strip_suffix(' ')?.into()))
        })?,
    };
    Some(id.trim().to_owned()).filter(|id| id.len() >= 40 && id.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
