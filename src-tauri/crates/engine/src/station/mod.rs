//! What runs for a thread and can outlive a run: its sandboxes, jobs, monitors and browser.

mod browser;
mod fence;
mod jobs;
mod monitors;
mod program;
mod records;
mod tape;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use treadle_api::{ErrorCode, ThreadId};
use treadle_store::{FileLock, Signal};
use treadle_workspace::Workspace;

pub use self::browser::Session;
pub use self::fence::Reach;
pub use self::jobs::Job;
pub use self::monitors::{Feed, Monitor};
pub use self::program::{Program, command_end, spelled_end};
pub use self::records::JobBody;
pub use self::tape::{Recorder, Reel, Tape, Waited};
use crate::access::Access;
use crate::run::{Run, Terms};
use crate::sandbox::Sandboxes;
use crate::{Engine, Error, Result, lock};

/// A signal to another host can be lost.
const ASK_AGAIN: Duration = Duration::from_millis(500);
const STOP_DEADLINE: Duration = Duration::from_secs(15);

/// A station lasts while a run, a job, a monitor or a browser holds it.
pub type Stations = Mutex<HashMap<ThreadId, Weak<Station>>>;

pub struct Station {
    pub engine: Engine,
    pub thread: ThreadId,
    pub sandboxes: tokio::sync::Mutex<Sandboxes>,
    workspace: Workspace,
    run: Mutex<Weak<Run>>,
    jobs: Mutex<Jobs>,
    monitors: Mutex<monitors::Monitors>,
    browser: tokio::sync::Mutex<Option<Session>>,
    /// The hosts whose refusal the jobs have been told of.
    refused: Mutex<HashSet<String>>,
}

#[derive(Default)]
struct Jobs {
    running: BTreeMap<u32, Arc<Job>>,
    /// Held while there are any, so that other hosts can tell when this one has died.
    proof: Option<FileLock>,
}

impl Station {
    pub fn attach(&self, run: &Arc<Run>) {
        *lock(&self.run) = Arc::downgrade(run);
    }

    pub fn run(&self) -> Option<Arc<Run>> {
        lock(&self.run).upgrade()
    }

    /// The run's, or between runs the thread's.
    pub fn rules(&self) -> Result<Access> {
        match self.run() {
            Some(run) => run.rules(),
            None => Access::load(&self.engine, &self.thread, &self.workspace, &Terms::default()),
        }
    }

    /// The newest first.
    pub fn jobs(&self) -> Vec<Arc<Job>> {
        lock(&self.jobs).running.values().rev().cloned().collect()
    }

    pub fn job(&self, number: u32) -> Option<Arc<Job>> {
        lock(&self.jobs).running.get(&number).cloned()
    }

    pub async fn end_all(&self) {
        self.monitors().iter().for_each(|monitor| monitor.stop.cancel());
        let jobs = self.jobs();
        tokio::join!(futures_util::future::join_all(jobs.iter().map(|job| job.stop())), self.close_browser());
    }

    /// It is cancelled when the host quits, and quitting waits for the task.
    fn spawn<F>(self: &Arc<Self>, task: impl FnOnce(Arc<Self>, CancellationToken) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let (task, lingering) = (task(self.clone(), self.engine.quit.child_token()), self.engine.lingering.subscribe());
        tokio::spawn(async move {
            task.await;
            drop(lingering);
        });
    }
}

impl Engine {
    pub(crate) fn station(&self, thread: &ThreadId) -> Option<Arc<Station>> {
        lock(&self.stations).get(thread)?.upgrade()
    }

    pub(crate) fn open_station(&self, thread: &ThreadId, workspace: &Workspace) -> Arc<Station> {
        let mut stations = lock(&self.stations);
        stations.retain(|_, station| station.strong_count() > 0);
        stations.get(thread).and_then(Weak::upgrade).unwrap_or_else(|| {
            let station = Arc::new(Station {
                engine: self.clone(),
                thread: thread.clone(),
                sandboxes: Default::default(),
                workspace: workspace.clone(),
                run: Mutex::default(),
                jobs: Mutex::default(),
                monitors: Mutex::default(),
                browser: Default::default(),
                refused: Mutex::default(),
            });
            stations.insert(thread.clone(), Arc::downgrade(&station));
            station
        })
    }

    /// Then a run belongs in that host too, since its commands could not reach the jobs from here.
    pub(crate) fn has_jobs_elsewhere(&self, thread: &ThreadId) -> Result<bool> {
        self.end_abandoned_jobs(thread)?;
        let is_here = self.station(thread).is_some_and(|station| lock(&station.jobs).proof.is_some());
        Ok(!is_here && self.store.thread(thread)?.jobs > 0)
    }

    /// Ends one job, or else all that runs for the thread, and returns once that is over in whichever host has it.
    pub(crate) async fn stop_jobs(&self, thread: &ThreadId, only: Option<u32>) -> Result<()> {
        let stop = async {
            let mut listener = self.store.bus().listen();
            self.stop_jobs_here(thread, only).await;
            loop {
                self.store.bus().send(Signal::StopJobs(thread.clone(), only));
                self.end_abandoned_jobs(thread)?;
                if !self.store.jobs(thread)?.iter().any(|job| job.is_running && only.is_none_or(|it| it == job.number))
                {
                    return Ok(());
                }
                tokio::time::timeout(ASK_AGAIN, listener.change_to(thread)).await.ok();
            }
        };
        let late = |_| Error::new(ErrorCode::Busy, "A job has not ended yet.").hint("Try again in a moment.");
        tokio::time::timeout(STOP_DEADLINE, stop).await.map_err(late)?
    }

    async fn stop_jobs_here(&self, thread: &ThreadId, only: Option<u32>) {
        let station = self.station(thread);
        match (only.and_then(|number| station.as_ref()?.job(number)), station) {
            (Some(job), _) => job.stop().await,
            (None, Some(station)) if only.is_none() => station.end_all().await,
            _ => {}
        }
        if only.is_none() {
            self.forget_preview(thread);
            self.end_services(Some(thread)).await;
            // Another host may be asking, which cannot know of an editor that is open here.
            let is_own = |place: &treadle_api::Place| place.thread.as_ref() == Some(thread);
            if self.check_terminals_are_idle(is_own).is_ok() {
                self.close_terminals(is_own).await;
            }
        }
    }

    pub(crate) fn stop_jobs_when_asked(&self) {
        let (engine, mut listener) = (self.clone(), self.store.bus().listen());
        tokio::spawn(self.quit.clone().run_until_cancelled_owned(async move {
            loop {
                if let Signal::StopJobs(thread, only) = listener.next().await {
                    let engine = engine.clone();
                    tokio::spawn(async move { engine.stop_jobs_here(&thread, only).await });
                }
            }
        }));
    }
}
