//! A thread's event log, and what is computed from it.

mod event;
mod history;
mod image;
mod journal;
mod outcome;
mod searchable;
mod summary;

pub use event::{Allowance, Event, Logged, Mentioned, agents_item, call_items, reasoning_of, text_of};
pub use history::{Caller, Errand, History, OpenCall};
pub use image::ImageRef;
pub use journal::{Entry, Journal};
pub use outcome::*;
pub use searchable::searchable;
pub use summary::Summary;

/// The parts of a reply, as they are numbered in its items' ids.
pub const THINKING_PART: usize = 0;
pub const TEXT_PART: usize = 1;
const FIRST_CALL_PART: usize = 2;
