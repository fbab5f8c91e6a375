//! What users and agents both change while a thread runs, and so is kept beside its log.
//!
//! Each is stored as JSON. Add to them, and never change a meaning.

pub mod findings;
pub mod goal;
pub mod memory;
pub mod plans;
pub mod team;

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use treadle_api::{CallStatus, ErrorCode, ItemId, ItemState, Projection, ThreadId};
use treadle_store::List;

use crate::secrets::masked_json;
use crate::{Engine, Error, Result};

/// One entry of a list. Where there is none yet, it is the default.
pub trait Record: Default + Serialize + DeserializeOwned {
    const KEY: &str;
}

/// A claim, and the real call that it rests on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub call: String,
    pub shows: String,
    pub thread: ThreadId,
    pub item: ItemId,
    pub status: CallStatus,
}

impl Proof {
    pub fn view(&self, projection: &Projection) -> treadle_api::Proof {
        let (call, shows) = (projection.text(&self.call), projection.text(&self.shows));
        treadle_api::Proof { thread: self.thread.clone(), item: self.item.clone(), call, status: self.status, shows }
    }
}

fn parsed<T: Record>(stored: Option<Vec<u8>>) -> Result<T> {
    Ok(stored.map(|bytes| serde_json::from_slice(&bytes)).transpose()?.unwrap_or_default())
}

impl Engine {
    pub(crate) fn record_in<T: Record>(&self, list: List) -> Result<T> {
        parsed(self.store.entry(list, T::KEY.as_bytes())?)
    }

    pub(crate) fn work<T: Record>(&self, thread: &ThreadId) -> Result<T> {
        self.record_in(List::Work(thread))
    }

    /// After an error nothing has changed. `change` must not use the store.
    pub(crate) fn change_in<T: Record, R>(&self, list: List, mut change: impl FnMut(&mut T) -> Result<R>) -> Result<R> {
        self.store.update_entry(list, T::KEY.as_bytes(), |stored| {
            let changed = parsed(stored).and_then(|mut record: T| {
                let result = change(&mut record)?;
                Ok((masked_json(&self.masker, &record)?.into_bytes(), result))
            });
            changed.map_or_else(|error| (None, Err(error)), |(value, result)| (Some(value), Ok(result)))
        })?
    }

    pub(crate) fn change_work<T: Record, R>(
        &self,
        thread: &ThreadId,
        change: impl FnMut(&mut T) -> Result<R>,
    ) -> Result<R> {
        self.change_in(List::Work(thread), change)
    }

    /// What was set after the event `through` goes. With other files, nothing that was finished counts as such.
    pub(crate) fn rewind_work(&self, thread: &ThreadId, through: Option<u64>, has_other_files: bool) -> Result<()> {
        let is_later = |since: u64| through.is_some_and(|through| since > through);
        self.change_work(thread, |goal: &mut Option<goal::Goal>| Ok(goal.take_if(|it| is_later(it.since)).is_some()))?;
        self.change_work(thread, |planning: &mut plans::Planning| {
            planning.approval.take_if(|it| is_later(it.since));
            let items = planning.approval.iter_mut().flat_map(|it| &mut it.items);
            let is_undone =
                |it: &&mut plans::Progress| has_other_files && it.state == ItemState::Completed && it.worker.is_none();
            items.filter(is_undone).for_each(|it| it.state = ItemState::InProgress);
            Ok(())
        })?;
        let calls: Vec<_> = self.store.list(List::Finished(thread))?.into_iter().map(|(key, _)| (key, None)).collect();
        Ok(self.store.edit_list(List::Finished(thread), &calls)?)
    }

    /// Long text that a record names by its hash.
    pub(crate) fn stored_text(&self, hash: &str) -> Result<String> {
        let bytes =
            self.store.blob(hash)?.ok_or_else(|| Error::new(ErrorCode::Storage, "A stored text is missing."))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// In scripts without spaces, each sign is a word.
fn words(text: &str) -> HashSet<String> {
    let spaced: String =
        text.to_lowercase().chars().flat_map(|c| [Some(c), (c >= '\u{2E80}').then_some(' ')]).flatten().collect();
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The share of their words that two texts have in common, from 0 to 1.
fn likeness(one: &str, other: &str) -> f64 {
    let (own, theirs) = (words(one), words(other));
    own.intersection(&theirs).count() as f64 / own.union(&theirs).count().max(1) as f64
}

/// Whether two files or folders, each from the workspace's root, have a file in common.
pub fn overlap(one: &str, other: &str) -> bool {
    let [one, other] =
        [one, other].map(|path| std::path::Path::new(if path == "." { "" } else { path.trim_start_matches("./") }));
    one.starts_with(other) || other.starts_with(one)
}
