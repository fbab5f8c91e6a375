//! What clients are shown. Times are milliseconds since the Unix epoch, and money is in millionths of a dollar.

mod access;
mod agents;
mod budget;
mod diff;
mod files;
mod git;
mod image;
mod item;
mod overview;
mod preferences;
mod providers;
mod receipt;
mod request;
mod review;
mod search;
mod thread;
mod timeline;
mod worktree;

pub use access::*;
pub use agents::*;
pub use budget::*;
pub use diff::*;
pub use files::*;
pub use git::*;
pub use image::*;
pub use item::*;
pub use overview::*;
pub use preferences::*;
pub use providers::*;
pub use receipt::*;
pub use request::*;
pub use review::*;
pub use search::*;
pub use thread::*;
pub use timeline::*;
pub use worktree::*;
