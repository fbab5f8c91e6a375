//! The one way into a thread's log.

use std::sync::{Mutex, MutexGuard};

use treadle_api::ThreadId;
use treadle_store::{Lease, Writer};

use super::{Event, History, Logged, Summary};
use crate::secrets::masked_json;
use crate::{Engine, Result, lock};

/// A thread's log, open for writing by the holder of its lease.
pub struct Journal {
    engine: Engine,
    lease: Lease,
    state: Mutex<State>,
}

#[derive(Default)]
pub struct State {
    pub history: History,
    summary: Summary,
}

/// One transaction. `writer` is for the rows that change together with the log.
pub struct Entry<'a> {
    pub writer: &'a Writer<'a>,
    engine: &'a Engine,
    added: Vec<Logged>,
}

impl Entry<'_> {
    /// Masks the event and appends it. From here on, only the masked form exists.
    pub fn add(&mut self, event: &Event) -> treadle_store::Result<u64> {
        let body = masked_json(&self.engine.masker, event)?;
        let seq = self.writer.append(&body, event.starts_item())?;
        self.added.push(Logged { seq, event: serde_json::from_str(&body)? });
        Ok(seq)
    }

    /// Moves the queued messages into the log, and says whether there were any.
    pub fn take_queue(&mut self) -> treadle_store::Result<bool> {
        let messages = self.writer.take_queue()?;
        let has_any = !messages.is_empty();
        messages.into_iter().try_for_each(|message| self.add(&Event::User { text: message.text }).map(drop))?;
        Ok(has_any)
    }
}

impl Journal {
    pub fn open(engine: &Engine, lease: Lease) -> Result<Self> {
        let mut state = State::default();
        for logged in Logged::read(&engine.store, lease.thread(), 0..u64::MAX)? {
            state.summary.apply(&logged.event, &state.history);
            state.history.apply(logged, &engine.store)?;
        }
        Ok(Self { engine: engine.clone(), lease, state: Mutex::new(state) })
    }

    pub fn thread(&self) -> &ThreadId {
        self.lease.thread()
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn record(&self, event: &Event) -> Result<u64> {
        self.write(|entry| entry.add(event))
    }

    /// Stores all that `write` adds, or none of it.
    pub fn write<T>(&self, write: impl FnOnce(&mut Entry) -> treadle_store::Result<T>) -> Result<T> {
        let mut state = self.state();
        let (value, added, summary) = self.engine.store.write(&self.lease, |writer| {
            let mut entry = Entry { writer, engine: &self.engine, added: Vec::new() };
            let value = write(&mut entry)?;
            let mut summary = state.summary.clone();
            entry.added.iter().for_each(|logged| summary.apply(&logged.event, &state.history));
            writer.set_summary(&serde_json::to_string(&summary)?)?;
            Ok((value, entry.added, summary))
        })?;
        state.summary = summary;
        added.into_iter().try_for_each(|logged| state.history.apply(logged, &self.engine.store))?;
        Ok(value)
    }
}
