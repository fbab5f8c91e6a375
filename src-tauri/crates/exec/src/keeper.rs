//! The small process that stands between a host and one command.
//!
//! Its standard input is a socket to the host. It reads the command from there, adopts every orphan
//! that the command leaves, and ends them all when the socket closes. The socket also closes when the
//! host is killed, so no command outlives its host.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, wait};

use crate::{Variables, descriptors, platform, ports};

/// Sent by the host to let whatever is still running live on.
pub(crate) const RELEASE: u8 = b'r';
/// How long a tree gets to clean up, such as Git removing its lock files, before it is killed.
const GRACE: Duration = Duration::from_millis(300);
/// A process of another user cannot be killed, so the attempt has an end.
const PATIENCE: Duration = Duration::from_secs(5);

/// How often a tree with a memory limit is weighed.
const WEIGH: Duration = Duration::from_millis(100);

/// The command as the keeper reads it. It is not in the arguments, where `pkill -f` would match it.
pub(crate) fn encode(argv: &[OsString], folder: &Path, variables: &Variables, memory_mb: Option<u32>) -> Vec<u8> {
    let head = [folder.into(), memory_mb.unwrap_or(0).to_string().into(), variables.len().to_string().into()];
    let fields = head.iter().chain(variables.iter().flat_map(|(name, value)| [name, value])).chain(argv);
    let joined = fields.map(|field| field.as_bytes()).collect::<Vec<_>>().join(&0);
    [&(joined.len() as u64).to_le_bytes()[..], &joined].concat()
}

/// Runs one command. It sends the host four bytes of status when that exits, and one more once the whole tree is gone.
pub(crate) fn keep() -> io::Result<()> {
    platform::shield_process()?;
    let mut host = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // With no terminal, a prompt on /dev/tty fails at once instead of waiting.
    rustix::process::setsid()?;
    platform::adopt_orphans()?;
    platform::rename_process();
    // Ending the keeper ends its tree too. Otherwise nothing would be left to do that.
    let (mut signalled, on_signal) = UnixStream::pair()?;
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        signal_hook::low_level::pipe::register(signal.as_raw(), on_signal.try_clone()?)?;
    }
    let (command, memory_mb) = spawn(&mut host)?;
    if memory_mb > 0 {
        thread::spawn(move || limit_memory(command, memory_mb));
    }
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
            Err(Errno::CHILD) => {
                host.write_all(&[0]).ok();
                return Ok(());
            }
            Err(error) => return Err(error.into()),
        }
    }
}

/// The host sends the command's input and an output apart from its errors, if it has those, and then the command.
fn spawn(host: &mut UnixStream) -> io::Result<(Pid, u64)> {
    let mut wires = descriptors::receive(host)?.into_iter().flat_map(|(_, files)| files);
    let mut length = [0; 8];
    host.read_exact(&mut length)?;
    let mut joined = Vec::new();
    host.take(u64::from_le_bytes(length)).read_to_end(&mut joined)?;
    if joined.len() as u64 != u64::from_le_bytes(length) {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut fields = joined.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let mut next = || fields.next().unwrap_or_default();
    let number = |field: &OsStr| field.to_string_lossy().parse::<u64>().map_err(io::Error::other);
    let (folder, memory_mb, count) = (next(), number(next())?, number(next())?);
    let variables: Vec<_> = (0..count).map(|_| (next(), next())).collect();
    let program = next();
    let mut command = Command::new(program);
    command.args(fields).env_clear().envs(variables).current_dir(folder).process_group(0);
    command.stdin(wires.next().map_or_else(Stdio::null, Stdio::from));
    command.stdout(wires.next().map_or_else(Stdio::inherit, Stdio::from));
    let terminal = Some(io::stdout()).filter(IsTerminal::is_terminal);
    terminal.iter().try_for_each(rustix::process::ioctl_tiocsctty)?;
    let child = command.spawn().map_err(|error| io::Error::other(format!("{}: {error}", program.display())))?;
    let group = Pid::from_child(&child);
    if let Some(terminal) = terminal {
        // It may have ended already, or have stopped because it read before it was in the foreground.
        rustix::termios::tcsetpgrp(terminal, group).ok();
        rustix::process::kill_process_group(group, Signal::CONT).ok();
    }
    Ok((group, memory_mb))
}

/// A limit on address space would break runtimes that reserve far more than they use, and would count each process alone.
fn limit_memory(command: Pid, limit_mb: u64) {
    while platform::tree_memory_kb() <= limit_mb * 1024 {
        thread::sleep(WEIGH);
    }
    eprintln!("\nThe command was ended, as it used more than its limit of {limit_mb} MB of memory.");
    platform::signal_tree(command, Signal::KILL);
    end_tree(command);
}

fn obey(host: UnixStream, command: Pid) {
    while let Ok(Some((order, mut files))) = descriptors::receive(&host) {
        if order == RELEASE {
            std::process::exit(0);
        }
        if let Some(reply) = files.pop() {
            // The host sees that it got no answer.
            ports::answer(order, reply.into()).ok();
        }
    }
    end_tree(command);
}

fn end_tree(command: Pid) {
    // An interactive shell ignores the other one.
    platform::signal_tree(command, if io::stdout().is_terminal() { Signal::HUP } else { Signal::TERM });
    thread::sleep(GRACE);
    // The main thread exits when the last child is reaped. Until then, a child may have forked again.
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        platform::signal_tree(command, Signal::KILL);
        thread::sleep(Duration::from_millis(10));
    }
    std::process::exit(1);
}
