//! A command that runs beside the agent, with its output and its ports.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use tokio::net::TcpStream;
use treadle_api::CommandEnd;
use treadle_exec::{End, Invocation, Spawned, Wiring};

use super::{Recorder, Tape};
use crate::sandbox::Running;
use crate::{Engine, lock};

/// Dropping it ends its processes.
pub struct Program {
    pub process: Spawned,
    pub tape: Tape,
    pub has_pty: bool,
    /// As they were when it was last looked at.
    addresses: Mutex<Vec<SocketAddr>>,
    sandbox: Mutex<Option<Arc<Running>>>,
}

impl Program {
    /// It keeps `sandbox`, which is the invocation's, running.
    pub async fn start(
        engine: &Engine,
        invocation: Invocation<'_>,
        sandbox: Option<Arc<Running>>,
        has_pty: bool,
    ) -> io::Result<Self> {
        let tape = Tape::default();
        let (mut recorder, wiring) =
            (Recorder::new(&tape, &engine.masker), if has_pty { Wiring::Pty } else { Wiring::Pipes });
        let process = engine.processes.spawn(invocation, wiring, move |bytes| recorder.feed(bytes)).await?;
        Ok(Self { process, tape, has_pty, addresses: Mutex::default(), sandbox: Mutex::new(sandbox) })
    }

    /// Looks at what it listens on now. The lowest is first.
    pub async fn ports(&self) -> Vec<u16> {
        let addresses = self.process.listening().await.unwrap_or_default();
        let ports = addresses.iter().map(SocketAddr::port).collect();
        *lock(&self.addresses) = addresses;
        ports
    }

    /// None if it did not listen on the port when it was last looked at.
    pub async fn connect(&self, port: u16) -> Option<io::Result<TcpStream>> {
        let address = *lock(&self.addresses).iter().find(|address| address.port() == port)?;
        Some(self.process.connect(address).await)
    }

    /// Ends the tree, unless it has ended, and lets go of the sandbox. None if the end was not seen.
    pub async fn finish(&self) -> Option<CommandEnd> {
        let end = self.process.stop().await;
        lock(&self.sandbox).take();
        command_end(end)
    }
}

pub fn command_end(end: End) -> Option<CommandEnd> {
    match end {
        End::Exited(code) => Some(CommandEnd::Exited { code }),
        End::Signalled(signal) => Some(CommandEnd::Signalled { signal }),
        End::TimedOut => Some(CommandEnd::TimedOut),
        End::Stopped => Some(CommandEnd::Stopped),
        End::Unknown => None,
    }
}

/// For the model, after the name of what has ended.
pub fn spelled_end(end: Option<&CommandEnd>) -> String {
    match end {
        Some(CommandEnd::Exited { code }) => format!("has exited with code {code}"),
        Some(CommandEnd::Signalled { signal }) => format!("was ended by signal {signal}"),
        Some(CommandEnd::TimedOut | CommandEnd::Stopped) => "was stopped, and all of its processes are gone".into(),
        None => "is no longer followed, and its end was not seen".into(),
    }
}
