//! The small process that stands between a host and one command.
//!
//! Its standard input is a socket to the host. It reads the command from there, adopts every orphan
//! that the command leaves, and ends them all when the socket closes. The socket also closes when the
//! host is killed, so no command outlives its host.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, wait};

use crate::platform;

/// The hidden first argument that makes a program call [`launcher_main`].
pub const LAUNCH_ARGUMENT: &str = "__launch";

/// Sent by the host to let whatever is still running live on.
pub(crate) const RELEASE: u8 = b'r';
/// How long a tree gets to clean up, such as Git removing its lock files, before it is killed.
const GRACE: Duration = Duration::from_millis(300);
/// A process of another user cannot be killed, so the attempt has an end.
const PATIENCE: Duration = Duration::from_secs(5);

/// The command as the launcher reads it. It is not in the arguments, where `pkill -f` would match it.
pub(crate) fn encode(argv: &[OsString]) -> Vec<u8> {
    let joined = argv.iter().map(|argument| argument.as_bytes()).collect::<Vec<_>>().join(&0);
    [&(joined.len() as u64).to_le_bytes()[..], &joined].concat()
}

/// Runs one command, and exits with success once the whole tree is gone.
pub fn launcher_main() -> ExitCode {
    match supervise() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("The command could not be run: {error}");
            ExitCode::FAILURE
        }
    }
}

fn supervise() -> io::Result<()> {
    let mut host = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // With no terminal, a prompt on /dev/tty fails at once instead of waiting.
    rustix::process::setsid()?;
    platform::adopt_orphans()?;
    platform::rename_process();
    // Ending the launcher ends its tree too. Otherwise nothing would be left to do that.
    let (mut signalled, on_signal) = UnixStream::pair()?;
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        signal_hook::low_level::pipe::register(signal.as_raw(), on_signal.try_clone()?)?;
    }
    let command = spawn(&mut host)?;
    thread::spawn(move || signalled.read_exact(&mut [0]).map(|()| end_tree(command)));
    let orders = host.try_clone()?;
    thread::spawn(move || obey(orders, command));
    loop {
        match wait(WaitOptions::empty()) {
            Ok(Some((pid, status))) if pid == command => {
                // A host that has gone needs no report, and `obey` is already ending the tree.
                host.write_all(&status.as_raw().to_le_bytes()).ok();
            }
            Ok(_) | Err(Errno::INTR) => {}
            Err(Errno::CHILD) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

fn spawn(host: &mut UnixStream) -> io::Result<Pid> {
    let mut length = [0; 8];
    host.read_exact(&mut length)?;
    let mut joined = Vec::new();
    host.take(u64::from_le_bytes(length)).read_to_end(&mut joined)?;
    if joined.len() as u64 != u64::from_le_bytes(length) {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut argv = joined.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let program = argv.next().unwrap_or_default();
    let child = Command::new(program).args(argv).stdin(Stdio::null()).process_group(0).spawn();
    child.map(|child| Pid::from_child(&child)).map_err(|e| io::Error::other(format!("{}: {e}", program.display())))
}

fn obey(mut host: UnixStream, command: Pid) {
    let mut order = [0];
    if host.read_exact(&mut order).is_ok() && order == [RELEASE] {
        std::process::exit(0);
    }
    end_tree(command);
}

fn end_tree(command: Pid) {
    platform::signal_tree(command, Signal::TERM);
    thread::sleep(GRACE);
    // The main thread exits when the last child is reaped. Until then, a child may have forked again.
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        platform::signal_tree(command, Signal::KILL);
        thread::sleep(Duration::from_millis(10));
    }
    std::process::exit(1);
}
