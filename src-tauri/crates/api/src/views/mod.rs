//! What clients are shown. Times are milliseconds since the Unix epoch.

mod diff;
mod item;
mod overview;
mod preferences;
mod providers;
mod request;
mod review;
mod thread;

pub use diff::*;
pub use item::*;
pub use overview::*;
pub use preferences::*;
pub use providers::*;
pub use request::*;
pub use review::*;
pub use thread::*;
