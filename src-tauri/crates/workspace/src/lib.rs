//! A folder of code: its paths, text files, search, edits, diffs, checkpoints, Git state and changes.

pub mod checkpoint;
pub mod diff;
pub mod edit;
mod files;
pub mod folders;
pub mod git;
pub mod images;
pub mod lines;
pub mod map;
pub mod notebook;
mod paths;
mod platform;
pub mod search;
pub mod stream;
mod text;
pub mod transaction;
mod watch;

pub use files::{ContentHash, Entry, FileError};
pub use paths::{InsidePath, PathError, Workspace};
pub use platform::{identity, mode};
pub use text::{Text, TextError};
pub use watch::Watch;
