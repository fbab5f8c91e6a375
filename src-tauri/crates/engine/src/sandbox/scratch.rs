//! Each thread's folder for temporary files and package caches.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use treadle_api::ThreadId;

use crate::{Engine, Result};

/// A folder goes once no sandbox has started with it for this long.
const KEPT: Duration = Duration::from_secs(7 * 86_400);

impl Engine {
    fn scratch_root(&self) -> PathBuf {
        self.data_folder().canonicalize().unwrap_or_else(|_| self.data_folder().into()).join("sandboxes")
    }

    pub(crate) fn scratch_of(&self, thread: &ThreadId) -> PathBuf {
        self.scratch_root().join(thread.as_str())
    }

    /// Removes the old ones in the background.
    pub(super) fn sweep_scratch(&self) {
        let engine = self.clone();
        tokio::task::spawn_blocking(move || {
            for entry in engine.scratch_root().read_dir().into_iter().flatten().flatten() {
                let age = entry.metadata().and_then(|found| found.modified()).ok().and_then(|at| at.elapsed().ok());
                match entry.file_name().to_string_lossy().parse() {
                    _ if entry.path().extension().is_some() => discard(&entry.path()),
                    Ok(thread) if age.is_some_and(|age| age > KEPT) => engine.remove_scratch(&thread),
                    _ => {}
                }
            }
        });
    }

    /// Does nothing while the thread has a run or a job. It may block.
    pub(crate) fn remove_scratch(&self, thread: &ThreadId) {
        let (folder, aside) = (self.scratch_of(thread), self.scratch_of(&ThreadId::random()).with_extension("old"));
        let is_idle = || self.store.threads_with_jobs().is_ok_and(|threads| !threads.contains(thread));
        // It is moved under the lease, so that no command is left to plant a link in it.
        let set_aside = || {
            Result::Ok(
                folder.exists()
                    && self.store.lease(thread)?.is_some_and(|_lease| is_idle() && fs::rename(&folder, &aside).is_ok()),
            )
        };
        match set_aside() {
            Ok(true) => discard(&aside),
            Ok(false) => {}
            Err(error) => tracing::warn!(%error, "a thread's temporary files stay"),
        }
    }
}

fn discard(folder: &Path) {
    if let Err(error) = treadle_workspace::folders::remove(folder) {
        tracing::warn!(%error, "a thread's temporary files could not be removed");
    }
}
