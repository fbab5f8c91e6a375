//! The exact content of a workspace at one moment, in a private object store.
//!
//! Files are kept as raw bytes, with no filter, and nothing is written to the user's repository. What exists and is not
//! covered is recorded too, so that a file which comes into view is never taken for a new one.

mod collect;
mod feed;
mod merge;
mod objects;
mod restore;
mod rules;
mod scan;
mod stamps;
mod tree;

use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use treadle_exec::Variables;

pub use self::merge::{Edit, Histories, Step, Undone};
pub use self::objects::{Id, Objects};
pub use self::restore::restore;
use self::scan::Scanner;
pub use self::tree::{Browser, Difference, Gap, Node};
use crate::{ContentHash, FileError};

/// Lists the latest snapshots, which a clean-up keeps because their takers may not have recorded them yet.
const RECENT: &str = "recent";
const WORKTREES: &str = "worktrees";
/// The cache of compared trees is emptied past this many differences.
const COMPARED: usize = 100_000;

#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error("The checkpoint store cannot be used: {0}.")]
    Io(#[from] io::Error),
    #[error("The checkpoint store cannot be used: {}.", .0.message())]
    Objects(#[from] git2::Error),
    #[error("A checkpoint is damaged.")]
    Damaged,
    #[error("Another Treadle process is using the checkpoints.")]
    Busy,
    #[error("{} {cause}.", name.display())]
    File { name: PathBuf, cause: FileError },
}

type Result<T> = std::result::Result<T, CheckpointError>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Snapshot {
    pub tree: Id,
    /// Of the tracked and the unignored files alone.
    pub content: ContentHash,
    /// It reached its cap, or every file is ignored, so `content` does not stand for the project.
    pub is_partial: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Caps {
    pub file_bytes: u64,
    /// For all the files of one snapshot.
    pub total_bytes: u64,
}

/// How one snapshot is to be taken.
pub struct Look<'a> {
    pub caps: Caps,
    /// For Git, which says what is tracked.
    pub variables: &'a Variables,
    /// Files that are covered from now on even if they are ignored, relative to the workspace.
    pub extras: &'a [PathBuf],
    /// Looks at every file, in place of trusting the system to have reported each change.
    pub is_thorough: bool,
}

/// One workspace's checkpoints. Its functions may block.
pub struct Checkpoints {
    /// The project's store, which its workspaces share.
    folder: PathBuf,
    own: PathBuf,
    scanner: Mutex<Scanner>,
    compared: Mutex<Compared>,
    /// About how many bytes have been stored lately.
    growth: AtomicU64,
}

type Compared = (HashMap<(Id, Id), Arc<[Difference]>>, usize);

impl Checkpoints {
    /// `own` exists, and is `folder` or comes from `own_folder`. `excluded` are never looked into, should they be inside `root`.
    pub fn new(folder: PathBuf, own: PathBuf, root: PathBuf, excluded: Vec<PathBuf>) -> Self {
        Self {
            scanner: Mutex::new(Scanner::new(folder.clone(), own.clone(), root, excluded)),
            folder,
            own,
            compared: Mutex::default(),
            growth: AtomicU64::new(0),
        }
    }

    /// No clean-up runs while it lives.
    pub fn objects(&self) -> Result<Objects> {
        Objects::open(&self.folder)
    }

    pub fn snapshot(&self, look: &Look) -> Result<Snapshot> {
        // The tree is taken out of a scanner while it works, so a panic leaves nothing wrong behind.
        let mut scanner = self.scanner.lock().unwrap_or_else(PoisonError::into_inner);
        let (objects, last) = (self.objects()?, scanner.last());
        let (snapshot, stored) = scanner.scan(&objects, look)?;
        self.growth.fetch_add(stored, Ordering::Relaxed);
        if last != Some(snapshot.tree) {
            let line = format!("{}\n", snapshot.tree);
            OpenOptions::new().create(true).append(true).open(self.own.join(RECENT))?.write_all(line.as_bytes())?;
        }
        Ok(snapshot)
    }

    /// Whether the store has grown by this much since it last said so.
    pub fn has_grown_by(&self, bytes: u64) -> bool {
        self.growth.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |grown| (grown >= bytes).then_some(0)).is_ok()
    }

    /// By path.
    pub fn compare(&self, objects: &Objects, before: Id, after: Id) -> Result<Arc<[Difference]>> {
        let cache = || self.compared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = cache().0.get(&(before, after)) {
            return Ok(known.clone());
        }
        let (found, mut cache) = (Arc::<[Difference]>::from(objects.compare(before, after)?), cache());
        if cache.1 > COMPARED {
            *cache = Compared::default();
        }
        cache.1 += found.len() + 1;
        cache.0.insert((before, after), found.clone());
        Ok(found)
    }
}

/// Where the store in `folder` keeps what is one worktree's alone.
pub fn own_folder(folder: &Path, worktree: &str) -> PathBuf {
    folder.join(WORKTREES).join(worktree)
}

/// The bytes of disk that `folder` takes. It follows no link.
pub fn disk_use(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(found) if found.is_dir() => disk_use(&entry.path()),
        found => found.map_or(0, |found| found.len().next_multiple_of(4096)),
    };
    folder.read_dir().into_iter().flatten().flatten().map(size).sum()
}

#[cfg(test)]
mod tests;
