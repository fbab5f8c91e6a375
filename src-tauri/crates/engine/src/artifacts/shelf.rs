//! The folder of artifacts, which all hosts share.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use treadle_api::{ArtifactId, ThreadId};

use crate::Engine;

/// Past either, the oldest go.
const MAX_BYTES: u64 = 1024 * 1024 * 1024;
const MAX_FILES: usize = 10_000;

/// One thread's artifacts. A file's name starts with its thread, so no id reaches another's.
pub struct Shelf {
    folder: PathBuf,
    thread: ThreadId,
}

/// An artifact that is being written. Dropping it gives its room back.
pub struct Draft {
    file: NamedTempFile,
    hash: Sha256,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("This thread has no such output. Only the newest {} GiB of long output is kept.", MAX_BYTES >> 30)]
    Gone,
    #[error("The saved output cannot be read: {0}.")]
    Io(io::Error),
}

impl Shelf {
    pub fn of(engine: &Engine, thread: &ThreadId) -> Self {
        Self { folder: engine.data_folder().join("artifacts"), thread: thread.clone() }
    }

    pub fn read(&self, id: &ArtifactId) -> Result<String, ReadError> {
        fs::read_to_string(self.path(id)).map_err(|error| {
            if error.kind() == io::ErrorKind::NotFound { ReadError::Gone } else { ReadError::Io(error) }
        })
    }

    /// Gives a fork what its conversation refers to. One that cannot be linked is only missing there.
    pub fn share_with(&self, fork: &ThreadId) {
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            if let Some(id) = entry.file_name().to_string_lossy().strip_prefix(&format!("{}.", self.thread))
                && let Err(error) = fs::hard_link(entry.path(), self.folder.join(format!("{fork}.{id}")))
            {
                tracing::warn!(%error, "a fork lacks some long output");
            }
        }
    }

    pub(super) fn begin(&self) -> io::Result<Draft> {
        treadle_store::create_private_folder(&self.folder)?;
        // Its error names a random file, which would make two equal results differ.
        let file = NamedTempFile::new_in(&self.folder).map_err(|error| io::Error::from(error.kind()))?;
        Ok(Draft { file, hash: Sha256::new() })
    }

    pub(super) fn keep(&self, draft: Draft) -> io::Result<ArtifactId> {
        let id = format!("out-{:.16x}", draft.hash.finalize()).parse().map_err(io::Error::other)?;
        draft.file.persist(self.path(&id))?;
        if let Err(error) = prune(&self.folder, MAX_BYTES, MAX_FILES) {
            tracing::warn!(%error, "old artifacts could not be removed");
        }
        Ok(id)
    }

    fn path(&self, id: &ArtifactId) -> PathBuf {
        self.folder.join(format!("{}.{id}", self.thread))
    }
}

impl Draft {
    pub(super) fn add(mut self, text: &str) -> io::Result<Self> {
        self.hash.update(text);
        self.file.as_file().write_all(text.as_bytes())?;
        Ok(self)
    }
}

/// A draft that a crash left counts like any other file, and goes in its turn.
fn prune(folder: &Path, max_bytes: u64, max_files: usize) -> io::Result<()> {
    // Another host may be pruning too.
    let unless_gone = |error: io::Error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.metadata() {
            Ok(metadata) => files.push((metadata.modified()?, metadata.len(), entry.path())),
            Err(error) => unless_gone(error)?,
        }
    }
    files.sort_unstable();
    let mut total = 0;
    for (newer, (_, bytes, path)) in files.iter().rev().enumerate() {
        total += bytes;
        if total > max_bytes || newer >= max_files {
            fs::remove_file(path).or_else(unless_gone)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn past_either_cap_the_oldest_go() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["b", "d", "a", "c"];
        for (age, name) in names.into_iter().enumerate() {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(10).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(100 * age as u64)).unwrap();
        }
        for (bytes, files, kept) in [(35, 9, [true, true, true, false]), (35, 2, [true, true, false, false])] {
            prune(folder.path(), bytes, files).unwrap();
            assert_eq!(names.map(|name| folder.path().join(name).exists()), kept);
        }
    }
}
