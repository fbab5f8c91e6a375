//! A view that is worked out again whenever files or the store may have changed, and sent when it differs.

use std::time::{Duration, Instant};

use futures_util::future::OptionFuture;
use futures_util::{Stream, StreamExt, stream};
use treadle_api::{ThreadId, Updates};
use treadle_store::{Listener, Signal};
use treadle_workspace::git::Repository;
use treadle_workspace::{Watch, Workspace};

use crate::Engine;

/// How often a view that wants a watch and has none is looked at again.
const RECHECK: Duration = Duration::from_secs(2);
const PACE: Duration = Duration::from_millis(40);

pub trait Look: Send + Sync + 'static {
    type View: Clone + PartialEq + Send;
    const WATCHES: bool = true;

    /// It sets `watch` before it reads the files that the view comes from, and clears it where that cannot be.
    fn look(&self, engine: &Engine, watch: &mut Option<Watch>) -> impl Future<Output = Self::View> + Send;

    /// A cheap value that changes with whatever the view reads of a thread. Most of a run's signals leave it as it is.
    fn stamp(&self, _engine: &Engine) -> String {
        String::new()
    }
}

/// Watches all that Git or a checkpoint would see change.
pub async fn watch_all(workspace: &Workspace, repository: Option<Repository>) -> Watch {
    let others = OptionFuture::from(repository.as_ref().map(Repository::hidden_folders)).await;
    Watch::start(workspace.root(), others.unwrap_or_default()).await
}

struct Follower<L: Look> {
    look: L,
    engine: Engine,
    listener: Listener,
    watch: Option<Watch>,
    stamp: String,
    sent: Option<L::View>,
    last_look: Duration,
}

pub fn follow<L: Look>(engine: &Engine, look: L) -> Updates<L::View> {
    let (engine, listener) = (engine.clone(), engine.store.bus().listen());
    let follower =
        Follower { look, engine, listener, watch: None, stamp: String::new(), sent: None, last_look: Duration::ZERO };
    stream::unfold(follower, |mut follower| async { Some((follower.next().await, follower)) }).boxed()
}

impl<L: Look> Follower<L> {
    async fn next(&mut self) -> L::View {
        loop {
            if self.sent.is_some() {
                // Resting as long as the last look took keeps a busy build from using a whole core.
                tokio::time::sleep(self.last_look).await;
                self.change().await;
            }
            let began = Instant::now();
            self.stamp = self.look.stamp(&self.engine);
            let view = self.look.look(&self.engine, &mut self.watch).await;
            self.last_look = began.elapsed();
            if self.sent.as_ref() != Some(&view) {
                return self.sent.insert(view).clone();
            }
        }
    }

    async fn change(&mut self) {
        let Self { look, engine, listener, watch, stamp, .. } = self;
        let in_store = async {
            loop {
                let first = listener.next().await;
                tokio::time::sleep(PACE).await;
                let signals: Vec<_> = [first].into_iter().chain(std::iter::from_fn(|| listener.ready())).collect();
                let is_broad = signals.iter().any(Signal::is_broad);
                if is_broad
                    || (signals.iter().any(|signal| matches!(signal, Signal::Thread(_)))
                        && look.stamp(engine) != *stamp)
                {
                    return;
                }
            }
        };
        let on_disk = async {
            match &*watch {
                Some(watch) => watch.noticed().await,
                None if L::WATCHES => tokio::time::sleep(RECHECK).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = in_store => {}
            () = on_disk => {}
        }
        if let Some(watch) = watch {
            watch.settle().await;
        }
    }
}

/// Follows a view of what runs in this host, and of the thread's records.
pub fn follow_running<V: Clone + PartialEq + Send + 'static>(
    engine: &Engine,
    thread: Option<ThreadId>,
    look: impl Fn(&Engine) -> crate::Result<V> + Send + 'static,
) -> crate::Result<Updates<V>> {
    let sources = (engine.clone(), thread, engine.store.bus().listen(), engine.stirred.subscribe());
    let first = look(engine)?;
    let later = stream::unfold((sources, look), |(mut sources, look)| async move {
        let (engine, thread, listener, stirred) = &mut sources;
        tokio::select! {
            Some(()) = OptionFuture::from(thread.as_ref().map(|thread| listener.change_to(thread))) => {}
            _ = stirred.changed() => {}
        }
        tokio::time::sleep(PACE).await;
        while listener.ready().is_some() {}
        Some((look(engine), (sources, look)))
    });
    Ok(when_changed(first, later))
}

/// Follows a view of what is stored.
pub fn follow_store<V: Clone + PartialEq + Send + 'static>(
    engine: &Engine,
    look: impl Fn(&Engine) -> crate::Result<V> + Send + 'static,
) -> crate::Result<Updates<V>> {
    let (listener, first) = (engine.store.bus().listen(), look(engine)?);
    let later = stream::unfold((engine.clone(), listener, look), |(engine, mut listener, look)| async move {
        listener.any_change(PACE).await;
        Some((look(&engine), (engine, listener, look)))
    });
    Ok(when_changed(first, later))
}

/// The first view, and each later one that differs from the last.
pub fn when_changed<V: Clone + PartialEq + Send + 'static>(
    first: V,
    later: impl Stream<Item = crate::Result<V>> + Send + 'static,
) -> Updates<V> {
    let mut last = first.clone();
    let changed = later.filter_map(move |view| {
        let view = view.inspect_err(|error| tracing::warn!(%error, "a view could not be refreshed"));
        std::future::ready(view.ok().filter(|view| *view != last).inspect(|view| last = view.clone()))
    });
    stream::iter([first]).chain(changed).boxed()
}
