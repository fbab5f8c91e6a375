//! Programs that start when they are first needed, and end when no thread has a use for them.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio::task::JoinSet;
use treadle_api::{ErrorCode, ExtensionId, ThreadId};

use crate::{Engine, Error, Result, lock};

/// It leaves time for `npx` to download a package.
pub const START: Duration = Duration::from_secs(60);
/// One that has failed is not tried again sooner.
const REST: Duration = Duration::from_secs(30);
const IDLE: Duration = Duration::from_secs(10 * 60);

pub trait Service: Send + Sync + 'static {
    /// Past this many, the one that has been unused the longest is ended.
    const MOST: usize;

    fn is_alive(&self) -> bool;
}

/// None while it starts.
pub type State<T> = Option<Result<Arc<T>>>;

pub struct Pool<T>(Arc<Mutex<HashMap<String, Slot<T>>>>);

struct Slot<T> {
    extension: ExtensionId,
    state: watch::Receiver<State<T>>,
    users: HashSet<ThreadId>,
    /// Or, for one that has failed, when that was.
    used_at: Instant,
    _task: JoinSet<()>,
}

pub struct Need<'a> {
    pub extension: &'a ExtensionId,
    /// Those who need the same program have the same key.
    pub key: String,
    pub thread: Option<&'a ThreadId>,
}

pub fn silent() -> Error {
    Error::new(ErrorCode::Unreachable, "It did not answer within a minute.")
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Service> Slot<T> {
    fn is_idle(&self) -> bool {
        self.state.borrow().as_ref().is_some_and(|started| !started.as_ref().is_ok_and(|it| Arc::strong_count(it) > 1))
    }

    fn is_spent(&self) -> bool {
        match &*self.state.borrow() {
            Some(Ok(service)) => !service.is_alive(),
            Some(Err(error)) => error.code == ErrorCode::MissingKey || self.used_at.elapsed() > REST,
            None => false,
        }
    }
}

impl<T: Service> Pool<T> {
    /// The start goes on whether or not the result is waited for.
    pub fn get(
        &self,
        engine: &Engine,
        need: Need,
        start: BoxFuture<'static, Result<T>>,
    ) -> impl Future<Output = Result<Arc<T>>> + use<T> {
        let (key, mut slots) = (format!("{} {}", need.extension, need.key), lock(&self.0));
        slots.retain(|own, slot| *own != key || !slot.is_spent());
        let oldest = slots
            .iter()
            .filter(|(_, slot)| slot.is_idle())
            .min_by_key(|(_, slot)| slot.used_at)
            .map(|(key, _)| key.clone());
        if let Some(oldest) = oldest.filter(|_| slots.len() >= T::MOST && !slots.contains_key(&key)) {
            slots.remove(&oldest);
        }
        let slot = slots.entry(key.clone()).or_insert_with(|| self.launch(engine, need.extension, key, start));
        slot.users.extend(need.thread.cloned());
        if !matches!(*slot.state.borrow(), Some(Err(_))) {
            slot.used_at = Instant::now();
        }
        let mut state = slot.state.clone();
        async move {
            let started = state.wait_for(Option::is_some).await.ok().and_then(|state| state.clone());
            started.unwrap_or_else(|| Err(Error::new(ErrorCode::Unreachable, "It was ended while it started.")))
        }
    }

    fn launch(
        &self,
        engine: &Engine,
        extension: &ExtensionId,
        key: String,
        start: BoxFuture<'static, Result<T>>,
    ) -> Slot<T> {
        let ((started, state), mut task) = (watch::channel(None), JoinSet::new());
        let (engine, slots, log) = (engine.clone(), self.0.clone(), engine.log_of(extension));
        task.spawn(async move {
            engine.stir();
            let service = tokio::time::timeout(START, start).await.unwrap_or_else(|_| Err(silent()));
            log(service.as_ref().map_or_else(|error| error.message.as_str(), |_| "It has started."));
            lock(&slots).entry(key.clone()).and_modify(|slot| slot.used_at = Instant::now());
            started.send_replace(Some(service.map(Arc::new)));
            loop {
                engine.stir();
                tokio::time::sleep(IDLE / 2).await;
                lock(&slots).retain(|own, slot| *own != key || !slot.is_idle() || slot.used_at.elapsed() < IDLE);
            }
        });
        Slot { extension: extension.clone(), state, users: HashSet::new(), used_at: Instant::now(), _task: task }
    }

    /// Of the extension's program that was last used, if it has one.
    pub fn state(&self, extension: &ExtensionId) -> Option<State<T>> {
        let slots = lock(&self.0);
        slots
            .values()
            .filter(|slot| slot.extension == *extension)
            .max_by_key(|slot| slot.used_at)
            .map(|slot| slot.state.borrow().clone())
            .filter(|state| !matches!(state, Some(Ok(service)) if !service.is_alive()))
    }

    pub fn release(&self, thread: Option<&ThreadId>) {
        lock(&self.0)
            .retain(|_, slot| thread.is_some_and(|thread| !(slot.users.remove(thread) && slot.users.is_empty())));
    }

    pub fn end(&self, is_meant: &dyn Fn(&ExtensionId) -> bool) {
        lock(&self.0).retain(|_, slot| !is_meant(&slot.extension));
    }
}
