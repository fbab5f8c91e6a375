//! Threads, the run loop, the gate, tools and review. It knows nothing of windows or terminals.

mod access;
mod agents;
mod artifacts;
mod checks;
mod commands;
mod context;
mod engine;
mod error;
mod export;
mod extensions;
mod github;
mod headless;
mod health;
mod log;
mod logging;
pub mod markdown;
mod mentions;
mod merging;
mod models;
mod money;
mod native;
mod passing;
mod plugins;
mod preview;
mod prompt;
mod records;
mod remote;
mod review;
mod run;
mod sandbox;
mod schedules;
mod secrets;
mod site;
mod station;
mod subagents;
mod terminals;
mod timeline;
mod tools;
mod view;
mod work;
mod worktrees;

pub use agents::Alert;
pub use engine::{Engine, Flags, Options};
pub use error::Error;
pub use headless::{Started, SystemPrompt, Target, Task, mention_of};
pub use money::spelled;
pub use native::Native;
pub use records::Records;
pub use remote::{Admitted, Serving};
pub use run::{Denial, NOTHING_TO_REVIEW, Report};
pub use treadle_config::{Environment, RemoteSettings, Rule, read_text};

type Result<T> = std::result::Result<T, Error>;

/// Locks state that is whole between any two statements, so that another task's panic cannot have spoiled it.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
