//! Puts files on disk as a tree has them. Doing so again finishes what a crash has left half done.

use std::fs;
use std::path::Path;

use super::{CheckpointError, Difference, Id, Node, Objects, Result};
use crate::transaction::{self, Change};
use crate::{Entry, FileError, InsidePath, Workspace, platform};

/// Makes each file that is as in `from` as in `to`.
///
/// One that is as in neither has been changed by someone else, and is never touched. With `is_strict` that is an error.
pub fn restore(workspace: &Workspace, objects: &Objects, from: Id, to: Id, is_strict: bool) -> Result<()> {
    let mut changes = objects.compare(from, to)?;
    // A file may need the name of a folder that goes, and the other way round.
    changes.retain(|change| change.gap().is_none());
    changes.sort_by_key(|change| change.after.is_some());
    let mut target = objects.browse(to);
    for change in &changes {
        let content = change.after.and_then(Node::blob).map(|id| objects.read(id)).transpose()?;
        match put(&workspace.listed(&change.path), change, content.as_deref()) {
            Err(cause) if is_strict => return Err(CheckpointError::File { name: change.path.clone(), cause }),
            Err(cause) => tracing::warn!(%cause, "a file is left as it is"),
            Ok(()) => {}
        }
        for folder in change.path.ancestors().skip(1).filter(|_| change.after.is_none()) {
            if target.is_folder(folder)?
                || platform::anchored(&workspace.root().join(folder)).and_then(fs::remove_dir).is_err()
            {
                break;
            }
        }
    }
    Ok(())
}

fn put(
    path: &InsidePath,
    Difference { before, after, .. }: &Difference,
    content: Option<&[u8]>,
) -> std::result::Result<(), FileError> {
    let mut found = match path.entry() {
        Err(FileError::Folder) if after.is_some() => remove_empty(path.absolute()).map(|()| None)?,
        Err(FileError::Folder) => None,
        Err(FileError::Io(error)) if error.kind() == std::io::ErrorKind::NotADirectory => None,
        found => found?,
    };
    let is_link = |node: &Option<Node>| matches!(node, Some(Node::Link(_)));
    let is = |node: &Option<Node>| match &found {
        None => node.is_none(),
        Some(Entry::File(bytes)) => !is_link(node) && node.and_then(Node::blob) == Id::of(bytes).ok(),
        Some(Entry::Link(target)) => {
            is_link(node) && node.and_then(Node::blob) == Id::of(target.as_os_str().as_encoded_bytes()).ok()
        }
    };
    // Where a link is involved, the old entry goes before the new one comes.
    let is_replaced = is_link(before) || is_link(after);
    if !is(after) {
        if !(is(before) || is_replaced && found.is_none()) {
            return Err(FileError::Changed);
        }
        if let (Some(Entry::File(_)), Some(Node::File { mode, .. })) = (&found, before)
            && mode & 0o200 == 0
        {
            platform::set_mode(path.absolute(), mode | 0o200)?;
        }
        let apply = |change| transaction::apply(&[change]).map_err(|failure| failure.cause);
        if let Some(entry) = found.take_if(|_| is_replaced || after.is_none()) {
            transaction::apply(&[Change::Remove { path, entry: &entry }]).map_err(|failure| failure.cause)?;
        }
        match (content, &found) {
            (None, _) => {}
            (Some(target), _) if is_link(after) => {
                path.is_in_place().then_some(()).ok_or(FileError::Changed)?;
                path.absolute().parent().map(fs::create_dir_all).transpose()?;
                platform::link(&platform::path_from_bytes(target), path.absolute())?;
            }
            (Some(after), Some(Entry::File(before))) => apply(Change::Write { path, before: Some(before), after })?,
            (Some(after), _) => apply(Change::Write { path, before: None, after })?,
        }
    }
    match after {
        Some(Node::File { mode, .. }) if platform::mode(&path.absolute().symlink_metadata()?) != *mode => {
            Ok(platform::set_mode(path.absolute(), *mode)?)
        }
        _ => Ok(()),
    }
}

/// It fails if there is any file under it.
fn remove_empty(folder: &Path) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_empty(&entry.path())?;
        }
    }
    fs::remove_dir(platform::anchored(folder)?)
}
