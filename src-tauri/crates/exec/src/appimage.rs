//! An AppImage points the loader, Python and GTK at its own files, and that breaks the programs it starts.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::Variables;

/// What its runtime and its start script set, besides paths into the image.
const ITS_OWN: [&str; 6] = ["APPDIR", "APPIMAGE", "ARGV0", "OWD", "GDK_BACKEND", "GTK_THEME"];

/// The variables without what an AppImage has added. Outside one, they stay as they are.
pub(crate) fn undo(variables: Variables) -> Variables {
    // A user's own APPDIR can mean anything.
    let is_image = |folder: &PathBuf| folder.parent().is_some() && folder.join("AppRun").exists();
    let Some(image) = variables.get(OsStr::new("APPDIR")).map(PathBuf::from).filter(is_image) else { return variables };
    let is_inside = |entry: &[u8]| Path::new(OsStr::from_bytes(entry)).starts_with(&image);
    let restore = |(name, value): (OsString, OsString)| {
        let entries = value.as_bytes().split(|&byte| byte == b':');
        if !entries.clone().any(is_inside) {
            return Some((name, value));
        }
        // An empty entry would name the current folder.
        let others: Vec<_> = entries.filter(|entry| !entry.is_empty() && !is_inside(entry)).collect();
        (!others.is_empty()).then(|| (name, OsStr::from_bytes(&others.join(&b':')).into()))
    };
    variables.into_iter().filter(|(name, _)| !ITS_OWN.iter().any(|own| name == own)).filter_map(restore).collect()
}
