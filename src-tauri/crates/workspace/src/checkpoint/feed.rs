//! Tells a scanner which paths to look at, so that its work follows the change and not the tree.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::platform;

const MAX_PATHS: usize = 20_000;
const FLUSH: Duration = Duration::from_secs(2);

pub(super) struct Feed {
    watcher: RecommendedWatcher,
    /// A file made here is reported after all that happened before it.
    marks: PathBuf,
    heard: Arc<(Mutex<Heard>, Condvar)>,
}

#[derive(Default)]
struct Heard {
    paths: BTreeSet<PathBuf>,
    has_missed: bool,
    awaited: Option<PathBuf>,
}

impl Feed {
    /// None where changes would not all be reported, or not in order.
    pub fn start(root: &Path, marks: PathBuf) -> Option<Self> {
        platform::reports_all_changes(root).then_some(())?;
        std::fs::create_dir_all(&marks).ok()?;
        let heard = Arc::<(Mutex<Heard>, Condvar)>::default();
        let (shared, own) = (heard.clone(), marks.clone());
        let hear = move |event: notify::Result<Event>| {
            let mut heard = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
            heard.has_missed |= event.as_ref().map_or(true, Event::need_rescan) || heard.paths.len() >= MAX_PATHS;
            for path in event.into_iter().flat_map(|event| event.paths) {
                if heard.awaited.take_if(|awaited| *awaited == path).is_some() {
                    shared.1.notify_one();
                } else if !heard.has_missed && !path.starts_with(&own) {
                    heard.paths.insert(path);
                }
            }
        };
        // A write through a memory map shows only when its file is closed.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let watcher = RecommendedWatcher::new(hear, config)
            .inspect_err(|error| tracing::info!(%error, "each checkpoint will look at every file"));
        let mut feed = Self { watcher: watcher.ok()?, marks: marks.clone(), heard };
        feed.watch(&marks).then_some(feed)
    }

    pub fn watch(&mut self, folder: &Path) -> bool {
        self.watcher.watch(folder, RecursiveMode::NonRecursive).is_ok()
    }

    /// All that has changed up to now. None if something may have been missed.
    pub fn take(&self) -> Option<BTreeSet<PathBuf>> {
        let (heard, arrival) = &*self.heard;
        let mut heard = heard.lock().unwrap_or_else(PoisonError::into_inner);
        // The listener waits for the lock, so it cannot hear of the mark before that is awaited.
        let mark = tempfile::NamedTempFile::new_in(&self.marks).ok()?;
        heard.awaited = Some(mark.path().into());
        let (mut heard, _) = arrival.wait_timeout_while(heard, FLUSH, |heard| heard.awaited.is_some()).ok()?;
        let Heard { paths, has_missed, awaited } = std::mem::take(&mut *heard);
        (!has_missed && awaited.is_none()).then_some(paths)
    }
}
