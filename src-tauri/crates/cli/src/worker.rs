//! A copy of this program that stays, apart from the terminal, for as long as it hosts a run.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitCode, Stdio};

use tokio::signal::unix::{SignalKind, signal};
use treadle_engine::{Engine, Error};

use crate::system_error;

/// Names the hidden flag that makes a process the worker.
const FLAG: &str = "--worker";
/// It ends the output of a worker that goes on. One that exits instead has an exit code to pass on.
const DETACHED: u8 = 0;

/// Runs these arguments in a worker, and passes on what that prints until it has detached.
pub fn start(arguments: impl IntoIterator<Item = OsString>, input: Stdio) -> Result<ExitCode, Error> {
    let start = || {
        let mut command = Command::new(std::env::current_exe()?);
        let (mut worker, mut printed) =
            (command.arg(FLAG).args(arguments).stdin(input).stdout(Stdio::piped()).spawn()?, Vec::new());
        worker.stdout.take().map(|mut output| output.read_to_end(&mut printed)).transpose()?;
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
    let mut terminate = signal(SignalKind::terminate()).map_err(system_error)?;
    detach().map_err(system_error)?;
    tokio::select! {
        () = engine.until_idle() => {}
        _ = terminate.recv() => {}
    }
    Ok(())
}

fn detach() -> io::Result<()> {
    rustix::process::setsid()?;
    let nowhere = std::fs::File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nowhere)?;
    rustix::stdio::dup2_stderr(&nowhere)?;
    // The run goes on even if nobody is left to read this.
    io::stdout().write_all(&[DETACHED]).and_then(|()| io::stdout().flush()).ok();
    Ok(rustix::stdio::dup2_stdout(&nowhere)?)
}
