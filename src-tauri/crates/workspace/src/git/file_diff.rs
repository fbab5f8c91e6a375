//! One changed file's diff.

use std::ffi::OsString;
use std::path::Path;

use super::{Change, ChangeKind, GitError, Repository};
use crate::diff::{Diff, DiffError};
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
    /// `mask` sees each side whole, as a secret can span lines.
    pub async fn file_diff(
        &self,
        change: &Change,
        mask: impl Fn(&str) -> String + Send + 'static,
    ) -> Result<FileDiff, GitError> {
        if change.is_repository {
            return Ok(FileDiff::Repository);
        }
        let path = self.workspace.root().join(&change.path);
        let new = match self.content_on_disk(&path) {
            _ if change.kind == ChangeKind::Deleted => Vec::new(),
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
        let counted = change.added + change.removed;
        let compare = move || match (Text::decode(&old), Text::decode(&new)) {
            (Ok(old), Ok(new)) => Ok(FileDiff::Text(as_git_sees(&mask(old.as_str()), &mask(new.as_str()), counted)?)),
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

/// Git's own count of changed lines tells whether it converts this file's line endings, in either direction.
fn as_git_sees(old: &str, new: &str, counted: u32) -> Result<Diff, DiffError> {
    let distance = |diff: &Diff| (diff.added + diff.removed).abs_diff(counted);
    let exact = Diff::between(old, new)?;
    if distance(&exact) == 0 || !(old.contains("\r\n") || new.contains("\r\n")) {
        return Ok(exact);
    }
    let converted = Diff::between(&old.replace("\r\n", "\n"), &new.replace("\r\n", "\n"))?;
    Ok(std::cmp::min_by_key(exact, converted, distance))
}
