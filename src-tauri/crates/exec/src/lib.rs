//! Runs commands so that they always end, leave nothing behind and yield bounded, clean text.

mod appimage;
mod capture;
pub mod cut;
mod descriptors;
mod keeper;
mod login;
mod piped;
mod platform;
mod ports;
mod process;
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
    let is_sandbox = std::env::args_os().nth(2).is_some_and(|role| role == sandbox::ROLE);
    match if is_sandbox { sandbox::launch_commands() } else { keeper::keep() } {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The command could not be run: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}
