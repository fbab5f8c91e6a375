//! Runs commands so that they always end, leave nothing behind and yield bounded, clean text.

mod appimage;
mod capture;
pub mod cut;
mod launcher;
mod login;
mod platform;
mod process;
mod terminal_text;

pub use capture::{Capture, Piece};
pub use cut::keep_ends;
pub use launcher::{LAUNCH_ARGUMENT, launcher_main};
pub use process::{End, Finished, Invocation, Leftovers, Processes, Variables};
pub use terminal_text::{clean, without_colours};
