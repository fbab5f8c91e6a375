//! Every project and thread: all of them at first, and then only the rows that change.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use treadle_api::*;
use treadle_store::{Listener, ProjectRecord, Signal};

use crate::engine::folder_name;
use crate::view::Projections;
use crate::{Engine, Result, lock};

/// However busy the runs are, the overview is sent no more often than this.
const PACE: Duration = Duration::from_millis(100);
/// Nothing signals that a project's folder has moved, so it is looked for this often.
const FOLDER_CHECK: Duration = Duration::from_secs(3);

impl Engine {
    pub(super) fn overview(&self) -> Result<Overview> {
        let launch = lock(&self.launch).clone();
        let (records, anywhere) = (self.store.projects()?, self.projection(None));
        let (threads, mut projections) = (self.store.threads()?, Projections::new(self));
        let threads = threads.iter().map(|thread| self.thread_row(thread, projections.for_row(thread)));
        let project = |record: &ProjectRecord| Project {
            id: record.id.clone(),
            workspace: record.id.clone().into(),
            name: anywhere.text(&folder_name(&record.path)),
            missing: !record.path.is_dir(),
        };
        Ok(Overview {
            projects: records.iter().map(project).collect(),
            threads: threads.collect::<Result<_>>()?,
            partial: false,
            launch,
        })
    }
}

struct Watcher {
    engine: Engine,
    listener: Listener,
    /// What the client has.
    sent: Overview,
}

pub async fn watch_overview(engine: &Engine, (): ()) -> Result<Updates<Overview>> {
    let (listener, first) = (engine.store.bus().listen(), engine.overview()?);
    let watcher = Watcher { engine: engine.clone(), listener, sent: first.clone() };
    let later = stream::unfold(watcher, |mut watcher| async { Some((watcher.next().await, watcher)) });
    Ok(stream::iter([first]).chain(later).boxed())
}

impl Watcher {
    async fn next(&mut self) -> Overview {
        let mut has_failed = false;
        loop {
            tokio::time::sleep(PACE).await;
            let update = match self.change().await {
                Some(threads) if !has_failed => self.refresh(&threads),
                _ => self.reload(),
            };
            has_failed = update.is_err();
            match update {
                Ok(Some(update)) => return update,
                Ok(None) => {}
                Err(error) => tracing::warn!(%error, "the overview could not be refreshed"),
            }
        }
    }

    /// Waits for one, and gives its threads unless it may be about more than those.
    async fn change(&mut self) -> Option<HashSet<ThreadId>> {
        let Self { engine, listener, sent } = self;
        let is_news = |signal: &Signal| !matches!(signal, Signal::Watched(_));
        let first = loop {
            tokio::select! {
                signal = listener.next() => if is_news(&signal) { break signal },
                () = folder_comes_or_goes(engine, &sent.projects) => break Signal::Projects,
            }
        };
        let signals: Vec<_> =
            [first].into_iter().chain(std::iter::from_fn(|| listener.ready())).filter(is_news).collect();
        signals
            .into_iter()
            .map(|signal| if let Signal::Thread(thread) = signal { Some(thread) } else { None })
            .collect()
    }

    /// Reads only these threads, so that a busy run costs the same however many others there are.
    fn refresh(&mut self, threads: &HashSet<ThreadId>) -> Result<Option<Overview>> {
        let (engine, mut rows) = (self.engine.clone(), Vec::new());
        let mut projections = Projections::new(&engine);
        for thread in threads {
            let mut thread = engine.store.thread(thread)?;
            if let Some((parent, _)) = &thread.placement.parent {
                thread = engine.store.thread(parent)?;
            }
            match self.sent.threads.iter().position(|row| row.id == thread.id) {
                Some(nth) => rows.push((nth, engine.thread_row(&thread, projections.for_row(&thread))?)),
                None if thread.placement.is_hidden => {}
                None => return self.reload(),
            }
        }
        Ok(self.patch(rows))
    }

    fn reload(&mut self) -> Result<Option<Overview>> {
        let (new, old) = (self.engine.overview()?, &self.sent);
        let is_same_list = new.threads.iter().map(|row| &row.id).eq(old.threads.iter().map(|row| &row.id));
        if is_same_list && new.projects == old.projects && new.launch == old.launch {
            return Ok(self.patch(new.threads.into_iter().enumerate()));
        }
        self.sent = new.clone();
        Ok(Some(new))
    }

    fn patch(&mut self, rows: impl IntoIterator<Item = (usize, ThreadRow)>) -> Option<Overview> {
        let Overview { projects, threads, launch, .. } = &mut self.sent;
        let is_new = |(nth, row): &(usize, ThreadRow)| std::mem::replace(&mut threads[*nth], row.clone()) != *row;
        let changed: Vec<_> = rows.into_iter().filter(is_new).map(|(_, row)| row).collect();
        (!changed.is_empty()).then(|| Overview {
            projects: projects.clone(),
            threads: changed,
            partial: true,
            launch: launch.clone(),
        })
    }
}

async fn folder_comes_or_goes(engine: &Engine, shown: &[Project]) {
    let has_changed = |project: &Project| {
        engine.store.project(&project.id).is_ok_and(|record| record.path.is_dir() == project.missing)
    };
    loop {
        tokio::time::sleep(FOLDER_CHECK).await;
        if shown.iter().any(has_changed) {
            return;
        }
    }
}
