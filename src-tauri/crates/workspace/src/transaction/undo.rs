//! Takes back the changes that were made before one failed.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::{overwrite, stage};
use crate::{Entry, platform};

/// What was done. The old content is held in memory, as a copy on disk would outlast a crash.
pub(super) enum Undo<'a> {
    MadeFolder(&'a Path),
    Created(&'a Path),
    Replaced(&'a Path, &'a [u8]),
    /// In place, and perhaps only in part.
    Overwritten(&'a Path, &'a [u8]),
    Moved {
        from: &'a Path,
        to: &'a Path,
    },
    Removed(&'a Path, &'a Entry, Box<Metadata>),
}

/// Returns the paths that could not be put back.
pub(super) fn all(done: Vec<Undo>) -> Vec<PathBuf> {
    let failed = |undo: Undo| {
        let (path, result) = undo.take_back();
        result.inspect_err(|error| tracing::warn!(%error, "a change could not be undone")).err().map(|_| path.into())
    };
    done.into_iter().rev().filter_map(failed).collect()
}

impl<'a> Undo<'a> {
    fn take_back(self) -> (&'a Path, io::Result<()>) {
        match self {
            Self::MadeFolder(path) => (path, platform::anchored(path).and_then(fs::remove_dir)),
            Self::Created(path) => (path, platform::anchored(path).and_then(fs::remove_file)),
            Self::Replaced(path, bytes) => {
                (path, fs::metadata(path).and_then(|new| stage(path, bytes, Some(&new))?.replace(path)))
            }
            Self::Overwritten(path, bytes) => {
                (path, fs::read(path).and_then(|now| if now == bytes { Ok(()) } else { overwrite(path, &now, bytes) }))
            }
            Self::Moved { from, to } => (from, platform::rename_to_free_name(to, from)),
            Self::Removed(path, Entry::Link(target), _) => (path, platform::link(target, path)),
            Self::Removed(path, Entry::File(bytes), old) => {
                (path, stage(path, bytes, Some(&old)).and_then(|staged| staged.create(path)))
            }
        }
    }
}
