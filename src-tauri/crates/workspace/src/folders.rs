//! Moving and removing whole folders. Nothing here follows a link, and all of it may block.

use std::fs;
use std::io;
use std::path::Path;

use crate::platform;

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

/// One that is not there is no error.
pub fn remove(folder: &Path) -> io::Result<()> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    // Go's cache and an overlay's own folders allow no writing.
    let mut pending = Vec::from_iter(is_folder(folder).then(|| folder.to_owned()));
    while let Some(folder) = pending.pop() {
        platform::unlock_folder(&folder)?;
        pending.extend(folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| is_folder(path)));
    }
    fs::remove_dir_all(folder)
}

/// Moves all that `from` holds to the same places in `to`, over the files that are there, and removes `from`.
pub fn pour(from: &Path, to: &Path) -> io::Result<()> {
    if !is_folder(from) {
        return Ok(());
    }
    for entry in from.read_dir()? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        match (is_folder(&source), target.symlink_metadata()) {
            (true, Ok(found)) if found.is_dir() => pour(&source, &target)?,
            (true, Ok(_)) => fs::remove_file(&target).and_then(|()| fs::rename(source, target))?,
            _ => fs::rename(source, target)?,
        }
    }
    fs::remove_dir(from)
}
