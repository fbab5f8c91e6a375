//! One changed file's diff.

use std::ffi::OsString;
use std::path::Path;

use super::{Change, GitError, Repository};
use crate::diff::Diff;
use crate::{FileError, Text, files};

const MAX_BYTES: u64 = 4 * 1024 * 1024;

#[derive(Debug, PartialEq)]
pub enum FileDiff {
    Text(Diff),
    Binary,
    TooLarge(u64),
    Repository,
}

impl Repository {
    pub async fn file_diff(&self, change: &Change) -> Result<FileDiff, GitError> {
        if change.is_repository {
            return Ok(FileDiff::Repository);
        }
        let path = self.workspace.root().join(&change.path);
        let new = match self.content_on_disk(&path) {
            Ok(bytes) => bytes,
            Err(FileError::Missing | FileError::Folder) => Vec::new(),
            Err(FileError::TooLarge(bytes)) => return Ok(FileDiff::TooLarge(bytes)),
            Err(FileError::Io(error)) => return Err(error.into()),
            Err(_) => return Ok(FileDiff::Binary),
        };
        let old = match &change.old_blob {
            Some(blob) => self.content_in_commit(blob, change).await?,
            None => Vec::new(),
        };
        if old.len() as u64 > MAX_BYTES {
            return Ok(FileDiff::TooLarge(old.len() as u64));
        }
        let compare = move || match (Text::decode(&old), Text::decode(&new)) {
            (Ok(old), Ok(new)) => Ok(FileDiff::Text(Diff::between(old.as_str(), new.as_str())?)),
            _ => Ok(FileDiff::Binary),
        };
        tokio::task::spawn_blocking(compare).await.map_err(|error| GitError::Io(error.into()))?
    }

    /// What Git would see. It never looks through a link: a link's content is its target's name.
    fn content_on_disk(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        if path.parent().is_none_or(|folder| folder.canonicalize().ok().as_deref() != Some(folder)) {
            return Err(FileError::Missing);
        }
        match std::fs::read_link(path) {
            Ok(target) => Ok(target.into_os_string().into_encoded_bytes()),
            Err(_) => files::read(path, MAX_BYTES),
        }
    }

    /// The committed content as a checkout would write it, so that line endings and filters make no difference.
    async fn content_in_commit(&self, blob: &str, change: &Change) -> Result<Vec<u8>, GitError> {
        let mut path = OsString::from("--path=");
        path.push(self.prefix.join(change.renamed_from.as_ref().unwrap_or(&change.path)));
        self.query(["cat-file".into(), "--filters".into(), path, blob.into()]).await
    }
}
