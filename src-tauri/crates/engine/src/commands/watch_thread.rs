//! Follows one thread: a snapshot, then only what changes.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use treadle_api::*;
use treadle_store::{Listener, Signal};

use crate::log::{Event, Logged};
use crate::run::{INTEREST, Live};
use crate::view::Transcript;
use crate::{Engine, Result};

/// Changes are merged for this long.
const PACE: Duration = Duration::from_millis(16);

struct Watcher {
    engine: Engine,
    thread: ThreadId,
    listener: Listener,
    transcript: Transcript,
    live: Live,
    /// When it last told the run that it watches, in answer to what that streams.
    spoke_at: Option<Instant>,
    /// What the client has.
    sent_status: ThreadStatus,
    sent_live: Vec<Item>,
}

pub async fn watch_thread(engine: &Engine, OfThread { thread }: OfThread) -> Result<Updates<ThreadUpdate>> {
    let listener = engine.store.bus().listen_live();
    let record = engine.store.thread(&thread)?;
    let projection = engine.projection(Some(&record.workspace));
    let status = engine.thread_status(&record, None, &projection)?;
    let (page, transcript) = Transcript::page(&engine.store, &thread, u64::MAX, projection)?;
    engine.store.bus().send(Signal::Watched(thread.clone()));
    record.placement.worktree.iter().for_each(|worktree| engine.survey_soon(&record.project, worktree));
    let snapshot = ThreadUpdate::Snapshot { status: Box::new(status.clone()), page, position: record.position };
    let watcher = Watcher {
        engine: engine.clone(),
        thread,
        listener,
        transcript,
        live: Live::default(),
        spoke_at: None,
        sent_status: status,
        sent_live: Vec::new(),
    };
    let patches = stream::unfold(watcher, |mut watcher| async { Some((watcher.next_patch().await, watcher)) });
    Ok(stream::iter([snapshot]).chain(patches).boxed())
}

impl Watcher {
    async fn next_patch(&mut self) -> ThreadUpdate {
        loop {
            tokio::time::sleep(PACE).await;
            loop {
                let signal = self.listener.next().await;
                if self.hear(signal) {
                    break;
                }
            }
            while let Some(signal) = self.listener.ready() {
                self.hear(signal);
            }
            match self.patch() {
                Ok(Some(patch)) => return patch,
                Ok(None) => {}
                // The cursor has not moved, so the next signal tries again.
                Err(error) => tracing::warn!(thread = %self.thread, %error, "a thread could not be refreshed"),
            }
        }
    }

    /// Says whether the signal is about this thread.
    fn hear(&mut self, signal: Signal) -> bool {
        match signal {
            Signal::Live(thread, json) if thread == self.thread => {
                let Ok(live) = serde_json::from_str::<Live>(&json) else { return false };
                // The run answers by saying the same again, which must not keep the two talking.
                let is_new_reply = live.seq != self.live.seq;
                if live != self.live && (is_new_reply || self.spoke_at.is_none_or(|at| at.elapsed() > INTEREST / 3)) {
                    self.engine.store.bus().send(Signal::Watched(thread));
                    self.spoke_at = Some(Instant::now());
                }
                self.live = live;
                true
            }
            other => other.concerns(&self.thread),
        }
    }

    fn patch(&mut self) -> Result<Option<ThreadUpdate>> {
        let store = &self.engine.store;
        // The status is read first, so it never speaks of an item that the client has not got.
        let awaited = Some(&self.live).filter(|live| live.seq > self.transcript.cursor);
        let mut status =
            self.engine.thread_status(&store.thread(&self.thread)?, awaited, &self.transcript.projection)?;
        let events = Logged::read(store, &self.thread, self.transcript.cursor + 1..u64::MAX)?;
        if events.iter().any(|logged| matches!(logged.event, Event::Rewound { .. })) {
            let page;
            (page, self.transcript) =
                Transcript::page(store, &self.thread, u64::MAX, self.transcript.projection.clone())?;
            (self.sent_status, self.sent_live) = (status.clone(), Vec::new());
            return Ok(Some(ThreadUpdate::Snapshot { status: Box::new(status), page, position: None }));
        }
        let mut items = self.transcript.read(events);
        status.retry = status.retry.filter(|_| self.live.seq > self.transcript.cursor);

        let live = self.transcript.live(&self.live);
        let is_gone = |sent: &&Item| {
            !matches!(sent.body, ItemBody::Tool { .. }) && !live.iter().chain(&items).any(|item| item.id == sent.id)
        };
        let removed: Vec<_> = self.sent_live.iter().filter(is_gone).map(|sent| sent.id.clone()).collect();
        let mut appends = Vec::new();
        for item in &live {
            let sent = self.sent_live.iter().find(|sent| sent.id == item.id);
            match (items.iter_mut().find(|logged| logged.id == item.id), sent.and_then(|sent| growth(sent, item))) {
                (Some(logged), _) => *logged = item.clone(),
                (None, Some(text)) if text.as_str().is_empty() => {}
                (None, Some(text)) => appends.push(Append { item: item.id.clone(), text }),
                (None, None) => items.push(item.clone()),
            }
        }
        self.sent_live = live;

        let status = (status != self.sent_status).then(|| Box::new(status));
        status.iter().for_each(|status| self.sent_status = (**status).clone());
        let is_empty = status.is_none() && removed.is_empty() && items.is_empty() && appends.is_empty();
        Ok((!is_empty).then_some(ThreadUpdate::Patch { status, removed, items, appends }))
    }
}

/// The text added to an item, if nothing else about it changed.
fn growth(old: &Item, new: &Item) -> Option<Shown> {
    fn growing(item: &Item) -> Option<(&Shown, bool)> {
        match &item.body {
            ItemBody::Assistant { text, streaming } | ItemBody::Thinking { text, streaming } => {
                Some((text, *streaming))
            }
            ItemBody::Tool { call: ToolCall::Command { output, .. }, .. } => Some((output, true)),
            _ => None,
        }
    }
    let ((old, was_streaming), (new, is_streaming)) = growing(old).zip(growing(new))?;
    new.added_to(old).filter(|_| was_streaming == is_streaming)
}
