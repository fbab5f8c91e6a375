use std::io::{self, BufRead, BufReader};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

pub use tokio::signal::windows::{ctrl_c as interrupts, ctrl_close as terminations};

/// Ctrl+C does not reach such a group.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// No program can take another's place here, so it is started and left to run.
pub fn hand_over(command: &mut Command) -> io::Result<()> {
    command.spawn().map(drop)
}

/// With what it prints until it detaches or exits. It cannot close its output, so the mark is the end.
pub fn start_worker(command: &mut Command) -> io::Result<(Child, Vec<u8>)> {
    let (mut worker, mut printed) = (command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?, Vec::new());
    worker.stdout.take().map(|output| BufReader::new(output).read_until(super::DETACHED, &mut printed)).transpose()?;
    Ok((worker, printed))
}

/// It keeps its console, and so ends when that is closed.
pub fn detach() -> io::Result<()> {
    super::say_detached();
    Ok(())
}
