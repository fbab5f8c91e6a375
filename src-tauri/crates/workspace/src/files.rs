//! Reading files within bounds, and writing them without losing anything.

use std::fmt;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::{InsidePath, platform};

/// The largest file that is read whole.
const MAX_BYTES: u64 = 32 * 1024 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ContentHash(pub u128);

impl ContentHash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).iter().take(16).fold(0, |hash, &byte| hash << 8 | u128::from(byte)))
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Each message continues a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("does not exist")]
    Missing,
    #[error("is a folder")]
    Folder,
    #[error("is not a regular file")]
    Special,
    #[error("is too large ({0} bytes)")]
    TooLarge(u64),
    #[error("is read-only")]
    ReadOnly,
    #[error("has changed on disk")]
    Changed,
    #[error("cannot be used: {0}")]
    Io(io::Error),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let metadata = fs::symlink_metadata(path)?;
    match metadata {
        _ if metadata.is_dir() => return Err(FileError::Folder),
        _ if !metadata.is_file() => return Err(FileError::Special),
        _ if metadata.len() > limit => return Err(FileError::TooLarge(metadata.len())),
        _ => {}
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    platform::open_plainly(path, OpenOptions::new().read(true))?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(FileError::TooLarge(bytes.len() as u64)) } else { Ok(bytes) }
}

impl InsidePath {
    pub fn read(&self) -> Result<Vec<u8>, FileError> {
        read(self.absolute(), MAX_BYTES)
    }

    /// None if there is no such file.
    pub fn read_if_present(&self) -> Result<Option<Vec<u8>>, FileError> {
        match self.read() {
            Err(FileError::Missing) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Writes `bytes`, provided that the file still holds `expected`, or is still absent.
    ///
    /// Its mode, owner and links are kept.
    pub fn write(&self, expected: Option<&[u8]>, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.absolute();
        let folder = path.parent().ok_or(FileError::Folder)?;
        if expected.is_none() {
            fs::create_dir_all(folder)?;
        }
        // The new content is safely on disk before the old is touched.
        let mut builder = tempfile::Builder::new();
        let permissions = fs::metadata(path).map_or_else(|_| platform::new_file_permissions(), |old| old.permissions());
        let mut staged = builder.prefix(".treadle-").permissions(permissions).tempfile_in(folder)?;
        staged.write_all(bytes)?;
        staged.as_file().sync_all()?;
        if self.read_if_present()?.as_deref() != expected {
            return Err(FileError::Changed);
        }
        if expected.is_none() {
            return staged.persist_noclobber(path).map(drop).map_err(|failure| match failure.error.kind() {
                io::ErrorKind::AlreadyExists => FileError::Changed,
                _ => failure.error.into(),
            });
        }
        let old = fs::metadata(path)?;
        if old.permissions().readonly() {
            return Err(FileError::ReadOnly);
        }
        if platform::can_replace(&old, &staged.as_file().metadata()?) {
            staged.as_file().set_permissions(old.permissions())?;
            staged.persist(path).map_err(|failure| failure.error)?;
            return Ok(());
        }
        // Removing the staged copy frees the room that writing in place may need.
        drop(staged);
        Ok(overwrite(platform::open_plainly(path, OpenOptions::new().write(true))?, bytes)?)
    }
}

fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::Workspace;

    fn workspace_with(name: &str, mode: u32) -> (tempfile::TempDir, Workspace) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "one").unwrap();
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
        let workspace = Workspace::open(folder.path()).unwrap();
        (folder, workspace)
    }

    #[test]
    fn the_mode_and_both_kinds_of_link_survive_a_write() {
        for has_twin in [false, true] {
            let (folder, workspace) = workspace_with("run.sh", 0o775);
            let at = |name| folder.path().join(name);
            symlink("run.sh", at("link.sh")).unwrap();
            if has_twin {
                fs::hard_link(at("run.sh"), at("twin.sh")).unwrap();
            }
            workspace.resolve("link.sh").unwrap().write(Some(b"one"), b"2").unwrap();
            assert!(at("link.sh").is_symlink());
            assert_eq!(fs::read(at(if has_twin { "twin.sh" } else { "run.sh" })).unwrap(), b"2");
            assert_eq!(fs::metadata(at("run.sh")).unwrap().permissions().mode() & 0o777, 0o775);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2 + usize::from(has_twin));
        }
    }

    #[test]
    fn a_file_that_changed_or_appeared_is_not_overwritten() {
        let (_folder, workspace) = workspace_with("a", 0o644);
        let path = workspace.resolve("a").unwrap();
        assert!(matches!(path.write(Some(b"older"), b"x"), Err(FileError::Changed)));
        assert!(matches!(path.write(None, b"x"), Err(FileError::Changed)));
        assert_eq!(path.read().unwrap(), b"one");
    }

    #[test]
    fn a_read_only_file_stays_as_it_is() {
        let (_folder, workspace) = workspace_with("a", 0o444);
        assert!(matches!(workspace.resolve("a").unwrap().write(Some(b"one"), b"x"), Err(FileError::ReadOnly)));
    }

    #[test]
    fn a_fifo_is_refused_without_waiting() {
        let (folder, workspace) = workspace_with("a", 0o644);
        assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
        assert!(matches!(workspace.resolve("pipe").unwrap().read(), Err(FileError::Special)));
    }
}
