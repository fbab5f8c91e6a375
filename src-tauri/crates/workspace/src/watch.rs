//! Notices when a workspace's files or its Git state change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use notify::event::{CreateKind, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

use crate::search::walker;

/// A burst of changes is reported once.
const SETTLE: Duration = Duration::from_millis(60);
/// How often a change is assumed when not everything could be watched.
const POLL: Duration = Duration::from_secs(3);
/// Watches are a resource that the user's editor needs too.
const MAX_FOLDERS: usize = 20_000;

/// Watches each folder by itself, so that ignored trees such as `node_modules` cost nothing.
pub struct Watch {
    roots: Roots,
    watcher: Arc<Mutex<Option<RecommendedWatcher>>>,
    seen: Arc<Seen>,
    is_complete: bool,
}

#[derive(Clone)]
struct Roots {
    tree: PathBuf,
    others: Vec<PathBuf>,
}

#[derive(Default)]
struct Seen {
    change: Notify,
    /// The set of folders to watch may be different now.
    is_reshaped: Mutex<bool>,
}

impl Watch {
    /// Watches the unignored folders of `tree`, and each of `others` alone.
    pub async fn start(tree: &Path, others: Vec<PathBuf>) -> Self {
        let seen = Arc::new(Seen::default());
        let reporter = seen.clone();
        // Reads are left out, or looking at a change would count as one.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |event| reporter.note(event), config)
            .inspect_err(|error| tracing::warn!(%error, "files will be polled"));
        let roots = Roots { tree: tree.into(), others };
        let mut watch = Self { roots, watcher: Arc::new(Mutex::new(watcher.ok())), seen, is_complete: false };
        watch.cover().await;
        watch
    }

    /// Waits until something may have changed.
    pub async fn noticed(&self) {
        tokio::select! {
            () = self.seen.change.notified() => {}
            () = tokio::time::sleep(POLL), if !self.is_complete => {}
        }
    }

    /// Lets a burst end, and watches the folders that it has made.
    pub async fn settle(&mut self) {
        tokio::time::sleep(SETTLE).await;
        if std::mem::take(&mut *self.seen.is_reshaped.lock().unwrap_or_else(PoisonError::into_inner)) {
            self.cover().await;
        }
    }

    async fn cover(&mut self) {
        let (watcher, roots) = (self.watcher.clone(), self.roots.clone());
        let cover =
            move || watcher.lock().unwrap_or_else(PoisonError::into_inner).as_mut().is_some_and(|w| roots.add_to(w));
        self.is_complete = tokio::task::spawn_blocking(cover).await.unwrap_or(false);
    }
}

impl Roots {
    /// Says whether every folder is now watched.
    fn add_to(&self, watcher: &mut RecommendedWatcher) -> bool {
        let entries = walker(&self.tree, &self.tree).ignore(false).build().flatten();
        let folders =
            entries.filter(|entry| entry.file_type().is_some_and(|kind| kind.is_dir())).map(|entry| entry.into_path());
        let mut folders = self.others.iter().cloned().chain(folders);
        let is_watched =
            |folder: PathBuf| watcher.watch(&folder, RecursiveMode::NonRecursive).is_ok() || !folder.exists();
        folders.by_ref().take(MAX_FOLDERS).all(is_watched) && folders.next().is_none() && self.tree.exists()
    }
}

impl Seen {
    fn note(&self, event: notify::Result<Event>) {
        let reshapes = |event: &Event| {
            let is_arrival =
                matches!(event.kind, EventKind::Create(CreateKind::Folder) | EventKind::Modify(ModifyKind::Name(_)));
            event.need_rescan()
                || event.paths.iter().any(|path| path.ends_with(".gitignore") || (is_arrival && path.is_dir()))
        };
        if event.as_ref().map_or(true, reshapes) {
            *self.is_reshaped.lock().unwrap_or_else(PoisonError::into_inner) = true;
        }
        self.change.notify_one();
    }
}
