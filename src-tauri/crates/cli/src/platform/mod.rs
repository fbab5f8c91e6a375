//! Signals, and letting go of a terminal.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};

#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;

/// It ends the output of a worker that goes on. One that exits instead has an exit code to pass on.
pub const DETACHED: u8 = 0;

fn say_detached() {
    // The run goes on even if nobody is left to read this.
    io::stdout().write_all(&[DETACHED]).and_then(|()| io::stdout().flush()).ok();
}
