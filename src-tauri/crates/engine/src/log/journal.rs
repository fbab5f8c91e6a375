//! The one way into a thread's log.

use std::sync::{Mutex, MutexGuard};

use treadle_api::{Projection, ThreadId};
use treadle_store::{Lease, Writer};

use super::{Event, History, Logged, Summary, searchable};
use crate::secrets::masked_json;
use crate::{Engine, Result, lock};

/// A thread's log, open for writing by the holder of its lease.
pub struct Journal {
    engine: Engine,
    lease: Lease,
    projection: Projection,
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
    journal: &'a Journal,
    added: Vec<Logged>,
}

impl Entry<'_> {
    /// Masks the event and appends it. From here on, only the masked form exists.
    pub fn add(&mut self, event: &Event) -> treadle_store::Result<u64> {
        let body = masked_json(&self.journal.engine.masker, event)?;
        let seq = self.writer.append(&body, event.starts_item())?;
        let logged = Logged { seq, event: serde_json::from_str(&body)? };
        for (item, text) in searchable(&logged) {
            // Only what a client may see is indexed, or searching would tell it the rest.
            self.writer.index(seq, &item, self.journal.projection.text(&text).as_str())?;
        }
        logged.event.spared_tokens().into_iter().try_for_each(|tokens| self.writer.spare(tokens))?;
        self.added.push(logged);
        Ok(seq)
    }
}

impl Journal {
    pub fn open(engine: &Engine, lease: Lease) -> Result<Self> {
        let mut state = State::default();
        for logged in Logged::read(&engine.store, lease.thread(), 0..u64::MAX)? {
            state.summary.apply(&logged.event, &state.history);
            state.history.apply(logged, &engine.store)?;
        }
        let projection = engine.projection(Some(&engine.store.thread(lease.thread())?.workspace));
        Ok(Self { engine: engine.clone(), lease, projection, state: Mutex::new(state) })
    }

    /// Reads the log anew, as is needed after a rewind.
    pub fn reopen(self) -> Result<Self> {
        Self::open(&self.engine, self.lease)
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
    pub fn write<T>(&self, mut write: impl FnMut(&mut Entry) -> treadle_store::Result<T>) -> Result<T> {
        let mut state = self.state();
        let (value, added, summary) = self.engine.store.write(&self.lease, |writer| {
            let mut entry = Entry { writer, journal: self, added: Vec::new() };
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
