//! The sizes past which input is refused.

/// A message, a draft or a commit message, in bytes.
pub const MESSAGE_BYTES: usize = 1024 * 1024;
/// A thread's title, in characters.
pub const TITLE_CHARS: usize = 200;
/// Messages waiting for one thread.
pub const QUEUED_MESSAGES: usize = 50;
