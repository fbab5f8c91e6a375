//! Finding programs where no command can have put one.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::Variables;

/// `PATH` without its relative folders, and those that are `is_writable`.
pub fn search_path_without(variables: &Variables, is_writable: impl Fn(&Path) -> bool) -> OsString {
    let path = variables.get(OsStr::new("PATH")).map_or(OsStr::new("/usr/bin:/bin"), OsString::as_os_str);
    let is_safe = |folder: &std::path::PathBuf| {
        folder.is_absolute() && !is_writable(folder) && !folder.canonicalize().is_ok_and(|real| is_writable(&real))
    };
    let kept = std::env::join_paths(std::env::split_paths(path).filter(is_safe)).unwrap_or_default();
    // An empty one would name the current folder.
    if kept.is_empty() { "/usr/bin:/bin".into() } else { kept }
}
