//! The sizes past which input is refused.

/// A message, a draft or a commit message, in bytes.
pub const MESSAGE_BYTES: usize = 1024 * 1024;
/// A thread's title, in characters.
pub const TITLE_CHARS: usize = 200;
/// Images in one message.
pub const IMAGES: usize = 10;
/// One image before it is shrunk, in bytes.
pub const IMAGE_BYTES: usize = 20 * 1024 * 1024;
/// A search or a part of a path, in characters.
pub const QUERY_CHARS: usize = 500;
/// Messages waiting for one thread.
pub const QUEUED_MESSAGES: usize = 50;
/// Agents that are started together.
pub const AGENTS: usize = 32;
