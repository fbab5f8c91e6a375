//! Changes several files together or not at all, keeping their modes, owners and links.

mod staged;
mod undo;

use std::collections::HashSet;
use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use self::staged::Staged;
use self::undo::Undo;
use crate::{Entry, FileError, InsidePath, platform};

/// `before` and `entry` are what must be there before the first change is made.
pub enum Change<'a> {
    Write { path: &'a InsidePath, before: Option<&'a [u8]>, after: &'a [u8] },
    Move { from: &'a InsidePath, entry: &'a Entry, to: &'a InsidePath },
    Remove { path: &'a InsidePath, entry: &'a Entry },
}

#[derive(Debug)]
pub struct Failure {
    /// The file that could not be changed.
    pub name: String,
    pub cause: FileError,
    /// The files that had been changed and could not be put back.
    pub unrestored: Vec<PathBuf>,
}

/// Stages all new content, checks that every file is as expected, and then makes the changes in order.
///
/// If one fails, those before it are undone.
pub fn apply(changes: &[Change]) -> Result<(), Failure> {
    let failure = |change: &Change, cause| Failure { name: change.path().name(), cause, unrestored: Vec::new() };
    let staged = changes.iter().map(|change| change.stage().map_err(|error| failure(change, error.into())));
    let staged = staged.collect::<Result<Vec<_>, _>>()?;
    let mut vacated = HashSet::new();
    changes.iter().try_for_each(|change| change.check(&mut vacated).map_err(|cause| failure(change, cause)))?;
    let mut written = HashSet::new();
    let is_second_name = |change: &&Change| {
        matches!(change, Change::Write { before: Some(_), .. })
            && platform::identity_at(change.path().absolute()).is_ok_and(|file| !written.insert(file))
    };
    if let Some(change) = changes.iter().find(is_second_name) {
        return Err(failure(
            change,
            FileError::Io(io::Error::other("it is a hard link to another file in this change")),
        ));
    }
    let mut done = Vec::new();
    for (change, staged) in changes.iter().zip(staged) {
        if let Err(error) = change.make(staged, &mut done) {
            return Err(Failure { unrestored: undo::all(done), ..failure(change, FileError::Io(error)) });
        }
    }
    Ok(())
}

impl<'a> Change<'a> {
    fn path(&self) -> &'a InsidePath {
        match *self {
            Self::Write { path, .. } | Self::Move { from: path, .. } | Self::Remove { path, .. } => path,
        }
    }

    fn stage(&self) -> io::Result<Option<Staged>> {
        let Self::Write { path, before, after } = *self else { return Ok(None) };
        // If the file has gone, the check says so.
        let old = before.and_then(|_| fs::metadata(path.absolute()).ok());
        stage(path.absolute(), after, old.as_ref()).map(Some)
    }

    /// `vacated` holds the names that the changes before this one give up.
    fn check(&self, vacated: &mut HashSet<&'a Path>) -> Result<(), FileError> {
        let path = self.path();
        let is_free = |path: &InsidePath| {
            Ok::<_, FileError>(path.is_in_place() && (vacated.contains(path.absolute()) || path.entry()?.is_none()))
        };
        let is_as_expected = match *self {
            Self::Write { before: None, .. } => is_free(path)?,
            Self::Write { before, .. } => path.read_if_present()?.as_deref() == before,
            Self::Move { entry, to, .. } => path.entry()?.as_ref() == Some(entry) && is_free(to)?,
            Self::Remove { entry, .. } => path.entry()?.as_ref() == Some(entry),
        };
        if !is_as_expected || !path.is_in_place() {
            return Err(FileError::Changed);
        }
        let loses_content = matches!(self, Self::Write { before: Some(_), .. } | Self::Remove { .. });
        if loses_content && fs::symlink_metadata(path.absolute())?.permissions().readonly() {
            return Err(FileError::ReadOnly);
        }
        vacated.extend((!matches!(self, Self::Write { .. })).then_some(path.absolute()));
        Ok(())
    }

    fn make(&self, staged: Option<Staged>, done: &mut Vec<Undo<'a>>) -> io::Result<()> {
        let path = self.path().absolute();
        match (self, staged) {
            (Self::Write { .. }, None) => return Err(io::Error::other("its content was not staged")),
            (Self::Write { before: None, .. }, Some(staged)) => {
                make_folders(path, done)?;
                staged.create(path)?;
                done.push(Undo::Created(path));
            }
            (&Self::Write { before: Some(before), after, .. }, Some(staged)) => {
                if can_replace(path, &staged)? {
                    staged.replace(path)?;
                    done.push(Undo::Replaced(path, before));
                } else {
                    // Dropping the staged copy frees the room that writing in place may need.
                    drop(staged);
                    done.push(Undo::Overwritten(path, before));
                    overwrite(path, before, after)?;
                }
            }
            // A relative link would lead somewhere else from another folder.
            (&Self::Move { entry: entry @ Entry::Link(target), to, .. }, _) => {
                make_folders(to.absolute(), done)?;
                platform::link(&retarget(target, path, to.absolute()), to.absolute())?;
                done.push(Undo::Created(to.absolute()));
                remove(path, entry, done)?;
            }
            (&Self::Move { to, .. }, _) => {
                make_folders(to.absolute(), done)?;
                platform::rename_to_free_name(path, to.absolute())?;
                done.push(Undo::Moved { from: path, to: to.absolute() });
            }
            (&Self::Remove { entry, .. }, _) => remove(path, entry, done)?,
        }
        Ok(())
    }
}

/// With the mode of `old`, and its owner where that is allowed.
fn stage(path: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<Staged> {
    let staged = Staged::new(path, bytes, old.map(Metadata::permissions).or_else(platform::new_file_permissions))?;
    if let Some(old) = old {
        platform::take_owner(staged.file(), old);
        platform::copy_attributes(path, staged.file());
        staged.file().set_permissions(old.permissions())?;
    }
    Ok(staged)
}

fn can_replace(path: &Path, staged: &Staged) -> io::Result<bool> {
    Ok(platform::can_replace(&fs::metadata(path)?, &staged.file().metadata()?))
}

/// The one write that a crash can interrupt, so it is as short as it can be.
fn overwrite(path: &Path, before: &[u8], after: &[u8]) -> io::Result<()> {
    let same = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let mut file = platform::open_plainly(path, OpenOptions::new().write(true))?;
    file.seek(SeekFrom::Start(same as u64))?;
    file.write_all(&after[same..])?;
    file.set_len(after.len() as u64)?;
    file.sync_all()
}

fn remove<'a>(path: &'a Path, entry: &'a Entry, done: &mut Vec<Undo<'a>>) -> io::Result<()> {
    let metadata = Box::new(fs::symlink_metadata(path)?);
    fs::remove_file(platform::anchored(path)?)?;
    done.push(Undo::Removed(path, entry, metadata));
    Ok(())
}

fn make_folders<'a>(path: &'a Path, done: &mut Vec<Undo<'a>>) -> io::Result<()> {
    let missing: Vec<_> = path.ancestors().skip(1).take_while(|folder| !folder.is_dir()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(platform::anchored(folder)?)?;
        done.push(Undo::MadeFolder(folder));
    }
    Ok(())
}

/// What a link at `to` must hold to lead where `target` leads from `from`. Neither has a link above it.
fn retarget(target: &Path, from: &Path, to: &Path) -> PathBuf {
    let (Some(mut from), Some(to), true) = (from.parent(), to.parent(), target.is_relative()) else {
        return target.into();
    };
    let mut rest = target;
    while let (Ok(shorter), Some(above)) = (rest.strip_prefix(".."), from.parent()) {
        (rest, from) = (shorter, above);
    }
    let whole = from.join(rest);
    let shared = whole.iter().zip(to).take_while(|(a, b)| a == b).count();
    let way: PathBuf = to.iter().skip(shared).map(|_| "..".as_ref()).chain(whole.iter().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way }
}

#[cfg(test)]
mod tests;
