//! A process tree that a keeper holds, and the socket to that keeper.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixStream;
pub use tokio::net::unix::pipe::{Receiver, Sender};
use tokio::time::timeout;

use super::{CONFIRM, End, Invocation, Processes, Variables};
pub(super) use crate::appimage::undo as without_packaging;
use crate::keeper::{self, RELEASE};
pub(super) use crate::login::read as login_variables;
use crate::{LAUNCH_ARGUMENT, descriptors, sandbox};

/// A program's end of a pipe or a terminal.
pub type Wire = OwnedFd;

/// A command's process tree. Dropping this ends it.
pub struct Leftovers {
    pub(crate) control: UnixStream,
}

pub fn receiver(pipe: io::PipeReader) -> io::Result<Receiver> {
    Receiver::from_owned_fd(pipe.into())
}

pub fn sender(pipe: io::PipeWriter) -> io::Result<Sender> {
    Sender::from_owned_fd(pipe.into())
}

pub fn launch() -> io::Result<()> {
    let is_sandbox = std::env::args_os().nth(2).is_some_and(|role| role == sandbox::ROLE);
    if is_sandbox { sandbox::launch_commands() } else { keeper::keep() }
}

impl Processes {
    pub(super) async fn start_keeper(
        &self,
        Invocation { argv, folder, sandbox, memory_mb, .. }: Invocation<'_>,
        variables: Variables,
        wires: Vec<Wire>,
        output: Wire,
    ) -> io::Result<Leftovers> {
        let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
        descriptors::send(&ours, 0, &Vec::from_iter(wires.iter().map(AsFd::as_fd)))?;
        match sandbox {
            Some(sandbox) => sandbox.start_keeper(theirs.into(), output)?,
            None => {
                let mut keeper = self.command(&self.launcher).await;
                keeper.arg(LAUNCH_ARGUMENT).current_dir(folder).stdin(OwnedFd::from(theirs));
                // It must live to end the tree, which it does when the socket closes.
                keeper.stdout(output.try_clone()?).stderr(output).kill_on_drop(false).spawn()?;
            }
        }
        ours.set_nonblocking(true)?;
        let mut control = UnixStream::from_std(ours)?;
        control.write_all(&keeper::encode(&argv, folder, &variables, memory_mb)).await?;
        Ok(Leftovers { control })
    }
}

impl Leftovers {
    /// Ends the tree, and says whether it was seen to be gone.
    pub async fn end(mut self) -> bool {
        // If this fails the keeper has gone, and its last words are still there to read.
        self.control.shutdown().await.ok();
        matches!(timeout(CONFIRM, self.control.read_to_end(&mut Vec::new())).await, Ok(Ok(1 | 5)))
    }

    /// Waits for the command itself, which a [`crate::Piped`] has not done yet.
    pub async fn exit(&mut self) -> End {
        self.control.read_i32_le().await.map_or(End::Unknown, End::of)
    }

    /// As `exit`, but the wait can be given up and begun again.
    pub(super) async fn first_report(&mut self) -> End {
        let mut status = [0; 4];
        // Four bytes written at once arrive at once.
        match self.control.read(&mut status).await {
            Ok(4) => End::of(i32::from_le_bytes(status)),
            _ => End::Unknown,
        }
    }

    /// Waits until all of the tree has ended by itself.
    pub async fn gone(mut self) {
        // An error means that the keeper has gone too.
        self.control.read_to_end(&mut Vec::new()).await.ok();
    }

    pub fn is_running(&self) -> bool {
        let flags = rustix::net::RecvFlags::PEEK | rustix::net::RecvFlags::DONTWAIT;
        rustix::net::recv(&self.control, &mut [0], flags).is_err_and(|error| error == rustix::io::Errno::AGAIN)
    }

    /// Lets the tree live on, as an agent that a signing program started should.
    pub async fn release(mut self) {
        if let Err(error) = self.control.write_all(&[RELEASE]).await {
            tracing::debug!(%error, "the tree had ended before its release");
        }
    }
}

impl End {
    /// From the status that `wait` gives.
    pub(crate) fn of(status: i32) -> Self {
        let status = ExitStatus::from_raw(status);
        status.code().map(Self::Exited).or(status.signal().map(Self::Signalled)).unwrap_or(Self::Unknown)
    }
}
