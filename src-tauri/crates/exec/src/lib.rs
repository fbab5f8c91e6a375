//! Runs commands so that they always end, leave nothing behind and yield bounded, clean text.

#[cfg(unix)]
mod appimage;
mod capture;
pub mod cut;
#[cfg(unix)]
mod descriptors;
#[cfg(unix)]
mod keeper;
#[cfg(unix)]
mod login;
mod piped;
#[cfg(unix)]
mod platform;
#[cfg(unix)]
mod ports;
mod process;
pub mod programs;
pub mod sandbox;
pub mod script;
mod search_path;
pub mod shell;
mod spawned;
mod terminal_text;

pub use capture::{Capture, Piece};
pub use cut::keep_ends;
pub use piped::{Exchange, Piped};
pub use process::{End, Finished, Invocation, Leftovers, Processes, Variables};
pub use search_path::search_path_without;
pub use spawned::{Spawned, Wiring};
pub use terminal_text::{Cleaner, clean, without_colours};

/// The hidden first argument that makes a program call [`launcher_main`].
pub const LAUNCH_ARGUMENT: &str = "__launch";

/// Serves as the keeper of one command, or as the launcher inside a sandbox.
pub fn launcher_main() -> std::process::ExitCode {
    match process::launch() {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The command could not be run: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}
