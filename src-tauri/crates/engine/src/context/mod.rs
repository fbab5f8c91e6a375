//! Keeping a thread within its model's window. Nothing here calls a model or touches the store.

mod kept;
pub mod size;
mod written;

pub use kept::{Kept, Room};
pub use written::{Written, parts};
