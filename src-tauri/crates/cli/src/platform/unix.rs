use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use tokio::signal::unix::{Signal, SignalKind, signal};

pub fn interrupts() -> io::Result<Signal> {
    signal(SignalKind::interrupt())
}

pub fn terminations() -> io::Result<Signal> {
    signal(SignalKind::terminate())
}

/// Returns only if it fails.
pub fn hand_over(command: &mut Command) -> io::Result<()> {
    Err(command.exec())
}

/// With what it prints until it detaches or exits.
pub fn start_worker(command: &mut Command) -> io::Result<(Child, Vec<u8>)> {
    let (mut worker, mut printed) = (command.spawn()?, Vec::new());
    worker.stdout.take().map(|mut output| output.read_to_end(&mut printed)).transpose()?;
    Ok((worker, printed))
}

pub fn detach() -> io::Result<()> {
    rustix::process::setsid()?;
    let nowhere = std::fs::File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nowhere)?;
    rustix::stdio::dup2_stderr(&nowhere)?;
    super::say_detached();
    Ok(rustix::stdio::dup2_stdout(&nowhere)?)
}
