//! Runs commands so that they always end, leave nothing behind and yield bounded, clean text.

mod capture;
mod launcher;
mod platform;
mod process;
mod terminal_text;

pub use capture::{Capture, keep_ends};
pub use launcher::{LAUNCH_ARGUMENT, launcher_main};
pub use process::{End, Finished, Invocation, Leftovers, Processes};
pub use terminal_text::without_colours;
