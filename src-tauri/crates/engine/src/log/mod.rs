//! A thread's event log, and what is computed from it.

mod event;
mod history;
mod journal;
mod summary;

pub use event::{Allowance, Detail, Event, ImageRef, Logged, Outcome, Seen, call_items, reasoning_of, text_of};
pub use history::{History, OpenCall};
pub use journal::{Entry, Journal};
pub use summary::Summary;

/// The parts of a reply, as they are numbered in its items' ids.
pub const THINKING_PART: usize = 0;
pub const TEXT_PART: usize = 1;
const FIRST_CALL_PART: usize = 2;
