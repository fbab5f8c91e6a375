//! Reading files within bounds.

use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::{InsidePath, TextError, platform};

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

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    File(Vec<u8>),
    /// A symbolic link, and what it holds.
    Link(PathBuf),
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
    #[error("takes too long to read that far")]
    TooSlow,
    #[error(transparent)]
    Text(#[from] TextError),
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

    /// A link's content is its target's name, as in Git. A file behind a linked folder does not exist.
    pub fn content(&self, limit: u64) -> Result<Vec<u8>, FileError> {
        match fs::read_link(self.absolute()) {
            _ if !self.is_in_place() => Err(FileError::Missing),
            Ok(target) => Ok(target.into_os_string().into_encoded_bytes()),
            Err(_) => read(self.absolute(), limit),
        }
    }

    /// What has this name, without following it if it is a link. None if nothing has.
    pub fn entry(&self) -> Result<Option<Entry>, FileError> {
        match self.absolute().is_symlink() {
            true => Ok(Some(Entry::Link(fs::read_link(self.absolute())?))),
            false => Ok(self.read_if_present()?.map(Entry::File)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Workspace;

    #[test]
    fn a_fifo_is_refused_without_waiting() {
        let folder = tempfile::tempdir().unwrap();
        assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
        let pipe = Workspace::open(folder.path()).unwrap().resolve("pipe").unwrap();
        assert!(matches!(pipe.read(), Err(FileError::Special)));
    }
}
