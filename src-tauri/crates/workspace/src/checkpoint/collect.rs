//! Frees the disk that no checkpoint needs.

use std::collections::HashSet;
use std::fs::{self, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, Instant, UNIX_EPOCH};

use git2::ObjectType;

use super::objects::REPOSITORY;
use super::{CheckpointError, Checkpoints, Id, Node, Objects, RECENT, Result, WORKTREES};
use crate::platform;

/// It changes with each clean-up, after which no scanner may count on what it has stored before.
pub(super) const GENERATION: &str = "generation";
const KEPT_RECENT: usize = 3;
const PATIENCE: Duration = Duration::from_secs(10);

impl Checkpoints {
    /// Copies what the roots lead to into one pack, and removes all else. They are asked for once nobody can add any.
    pub fn collect<E: From<CheckpointError>>(
        &self,
        roots: impl FnOnce() -> std::result::Result<Vec<Node>, E>,
    ) -> std::result::Result<(), E> {
        let (objects, began) = (Objects::unlocked(&self.folder)?, Instant::now());
        while let Err(error) = objects.lock.try_lock() {
            match error {
                TryLockError::WouldBlock if began.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(10)),
                TryLockError::WouldBlock => return Err(CheckpointError::Busy.into()),
                TryLockError::Error(error) => return Err(CheckpointError::from(error).into()),
            }
        }
        Ok(self.keep_only(&objects, roots()?)?)
    }

    fn keep_only(&self, objects: &Objects, mut pending: Vec<Node>) -> Result<()> {
        let worktrees =
            self.folder.join(WORKTREES).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let latest = |folder: PathBuf| {
            let lines = fs::read_to_string(folder.join(RECENT)).ok()?;
            Some((folder, lines.lines().rev().filter_map(|line| line.parse().ok()).take(KEPT_RECENT).collect()))
        };
        let recent: Vec<(PathBuf, Vec<Id>)> = worktrees.chain([self.folder.clone()]).filter_map(latest).collect();
        pending.extend(recent.iter().flat_map(|(_, ids)| ids).copied().map(Node::Folder));
        let (mut pack, mut seen) = (objects.pack()?, HashSet::new());
        while let Some(node) = pending.pop() {
            let (id, kind) = match node {
                Node::Folder(id) => (id, ObjectType::Tree),
                Node::File { id, .. } | Node::Link(id) => (id, ObjectType::Blob),
                Node::Gap(..) => continue,
            };
            // What is missing or damaged already is no reason to keep the rest of the disk.
            if let Some(bytes) = seen.insert(id).then(|| objects.read_if_whole(id)).transpose()?.flatten() {
                pack.add(kind, &bytes)?;
                pending.extend(objects.entries((kind == ObjectType::Tree).then_some(id))?.into_values());
            }
        }
        let (before, name) = (self.object_files(), pack.finish(objects)?);
        let is_new = |file: &PathBuf| file.file_stem().is_some_and(|stem| *stem == *format!("pack-{name}"));
        self.object_files()
            .iter()
            .filter(|file| is_new(file))
            .try_for_each(|file| platform::open_own(file)?.sync_all())?;
        fs::write(self.folder.join(GENERATION), format!("{:?}", UNIX_EPOCH.elapsed()))?;
        for (folder, ids) in recent {
            fs::write(folder.join(RECENT), ids.iter().rev().map(|id| format!("{id}\n")).collect::<String>())?;
        }
        Ok(before.iter().filter(|file| !is_new(file)).try_for_each(fs::remove_file)?)
    }

    /// A pack's index comes first, so that a crash cannot leave one that promises what is gone.
    fn object_files(&self) -> Vec<PathBuf> {
        let list = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = list(self.folder.join(REPOSITORY).join("objects")).flat_map(list).collect();
        files.sort();
        files
    }
}
