//! A copy of this program that stays, apart from the terminal, for as long as it hosts a run.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};

use treadle_engine::{Engine, Error};

use crate::platform::{self, DETACHED};
use crate::system_error;

/// Names the hidden flag that makes a process the worker.
const FLAG: &str = "--worker";

/// Runs these arguments in a worker, and passes on what that prints until it has detached.
pub fn start(arguments: impl IntoIterator<Item = OsString>, input: Stdio) -> Result<ExitCode, Error> {
    let start = || {
        let mut command = Command::new(std::env::current_exe()?);
        let (mut worker, mut printed) =
            platform::start_worker(command.arg(FLAG).args(arguments).stdin(input).stdout(Stdio::piped()))?;
        let exit = match printed.pop_if(|last| *last == DETACHED) {
            Some(_) => 0,
            None => worker.wait()?.code().map_or(1, |code| code as u8),
        };
        io::stdout().write_all(&printed).map(|()| exit.into())
    };
    start().map_err(system_error)
}

/// Lets go of the terminal and of whoever waits for the output, and returns once this host has nothing left to do.
pub async fn stay(engine: &Engine) -> Result<(), Error> {
    let mut terminate = platform::terminations().map_err(system_error)?;
    platform::detach().map_err(system_error)?;
    tokio::select! {
        () = engine.until_idle() => {}
        _ = terminate.recv() => {}
    }
    Ok(())
}
