//! A process tree in a job object, which Windows ends when the host lets go of it or dies.
//!
//! A process can join a job only once it runs. So a keeper goes first, and starts the command when told that it is in.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::process::{Command, Stdio};
use std::time::Duration;

pub use tokio::fs::{File as Receiver, File as Sender};
use tokio::process::Child;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use win32job::{ExtendedLimitInfo, Job};

use super::{CONFIRM, End, Invocation, Processes, Variables};
use crate::{LAUNCH_ARGUMENT, programs};

/// The longest wait between two looks at a tree that has outlived its command.
const LOOK: Duration = Duration::from_millis(200);
/// No part of Windows loads reliably without it.
const SYSTEM_ROOT: &str = "SYSTEMROOT";

/// A program's end of a pipe.
pub type Wire = OwnedHandle;

/// A command's process tree. Dropping this ends it.
pub struct Leftovers {
    killer: Job,
    seen: watch::Receiver<Seen>,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    exit: Option<End>,
    is_gone: bool,
}

/// An anonymous pipe can only block, so it is served from a thread as a file is.
pub fn receiver(pipe: io::PipeReader) -> io::Result<Receiver> {
    Ok(File::from(Wire::from(pipe)).into())
}

pub fn sender(pipe: io::PipeWriter) -> io::Result<Sender> {
    Ok(File::from(Wire::from(pipe)).into())
}

pub(super) fn without_packaging(variables: Variables) -> Variables {
    variables
}

/// A program started from the desktop has the user's environment already.
pub(super) async fn login_variables(_: &Processes, _: &Variables) -> Option<Variables> {
    None
}

/// The keeper. Its first byte of input says whether the rest is the command's.
pub fn launch() -> io::Result<()> {
    let mut has_input = [0];
    // `Stdin` would read ahead.
    File::from(io::stdin().as_handle().try_clone_to_owned()?).read_exact(&mut has_input)?;
    let mut argv = std::env::args_os().skip(2);
    let mut command = Command::new(argv.next().ok_or(io::ErrorKind::InvalidInput)?);
    let status = command.args(argv).stdin(if has_input == [0] { Stdio::null() } else { Stdio::inherit() }).status()?;
    std::process::exit(status.code().unwrap_or(1))
}

impl Processes {
    pub(super) async fn start_keeper(
        &self,
        Invocation { argv, folder, memory_mb, .. }: Invocation<'_>,
        mut variables: Variables,
        wires: Vec<Wire>,
        output: Wire,
    ) -> io::Result<Leftovers> {
        if memory_mb.is_some() {
            return Err(io::Error::new(io::ErrorKind::Unsupported, "a memory limit cannot be kept on Windows"));
        }
        let argv = programs::translate(argv, &mut variables)?;
        variables.extend(std::env::var_os(SYSTEM_ROOT).map(|root| (SYSTEM_ROOT.into(), root)));
        let (mut wires, (gate, mut opener)) = (wires.into_iter(), io::pipe()?);
        let (input, apart) = (wires.next(), wires.next().map_or_else(|| output.try_clone(), Ok)?);
        let mut command = self.command(&self.launcher).await;
        command.arg(LAUNCH_ARGUMENT).args(argv).env_clear().envs(variables).current_dir(folder);
        let keeper = command.stdin(gate).stdout(apart).stderr(output.try_clone()?).spawn()?;
        // A job that has been closed cannot be asked what is left of it, so it is nested in one that only counts.
        let counter = Job::create()?;
        let killer = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let handle = keeper.raw_handle().ok_or(io::ErrorKind::NotFound)? as isize;
        [&counter, &killer].into_iter().try_for_each(|job| job.assign_process(handle))?;
        opener.write_all(&[input.is_some().into()])?;
        if let Some(mut input) = input.map(File::from) {
            // When it fails, it closes the host's pipe, and the next write there says so.
            std::thread::Builder::new().name("input".into()).spawn(move || io::copy(&mut input, &mut opener))?;
        }
        let (tell, seen) = watch::channel(Seen::default());
        tokio::spawn(follow(keeper, counter, output, tell));
        Ok(Leftovers { killer, seen })
    }
}

/// It holds the output open, since its closing is taken to mean that the whole tree has gone.
async fn follow(mut keeper: Child, counter: Job, _output: Wire, tell: watch::Sender<Seen>) {
    let exit = keeper.wait().await.ok().and_then(|status| status.code()).map_or(End::Unknown, End::Exited);
    tell.send_modify(|seen| seen.exit = Some(exit));
    let mut pause = Duration::from_millis(1);
    loop {
        match counter.query_basic_and_io_accounting_info() {
            Ok(count) if count.active_processes == 0 => return tell.send_modify(|seen| seen.is_gone = true),
            Ok(_) => sleep(pause).await,
            Err(error) => return tracing::warn!(%error, "a command's processes could not be counted"),
        }
        pause = LOOK.min(pause * 2);
    }
}

impl Leftovers {
    /// Ends the tree, and says whether it was seen to be gone.
    pub async fn end(self) -> bool {
        let Self { killer, mut seen } = self;
        drop(killer);
        timeout(CONFIRM, seen.wait_for(|seen| seen.is_gone)).await.is_ok_and(|seen| seen.is_ok())
    }

    /// Waits for the command itself, which a [`crate::Piped`] has not done yet.
    pub async fn exit(&mut self) -> End {
        self.seen.wait_for(|seen| seen.exit.is_some()).await.ok().and_then(|seen| seen.exit).unwrap_or(End::Unknown)
    }

    pub(super) async fn first_report(&mut self) -> End {
        self.exit().await
    }

    /// The command's own end, once all of the tree has ended by itself.
    pub(crate) async fn last_report(&mut self) -> End {
        self.seen.wait_for(|seen| seen.is_gone).await.ok().and_then(|seen| seen.exit).unwrap_or(End::Unknown)
    }

    /// Waits until all of the tree has ended by itself.
    pub async fn gone(mut self) {
        self.last_report().await;
    }

    pub fn is_running(&self) -> bool {
        !self.seen.borrow().is_gone
    }

    /// Lets the tree live on, as an agent that a signing program started should.
    pub async fn release(self) {
        if let Err(error) = self.killer.set_extended_limit_info(&ExtendedLimitInfo::new()) {
            tracing::warn!(%error, "a tree could not be released, so it is ended");
        }
    }
}
