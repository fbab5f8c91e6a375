//! A process tree that runs beside its host: a job, a browser or the user's shell.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use portable_pty::{MasterPty, PtySize};
use rustix::fs::{Mode, OFlags};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use crate::process::end_of;
use crate::{End, Invocation, Processes, ports};

/// How many writes can wait for a program that does not read.
const WAITING_WRITES: usize = 1024;
/// How long the last output gets to be passed on.
const DRAIN: Duration = Duration::from_secs(2);
const FIRST_SIZE: PtySize = PtySize { rows: 30, cols: 120, pixel_width: 0, pixel_height: 0 };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    Pipes,
    Pty,
    /// A PTY with a person at it, so pagers and editors stay as they are. The tree ends when its first process does.
    Attended,
}

/// Dropping it ends the tree.
pub struct Spawned {
    keeper: Arc<Keeper>,
    end: watch::Receiver<Option<End>>,
    input: mpsc::SyncSender<Vec<u8>>,
    pty: Option<Mutex<Box<dyn MasterPty + Send>>>,
}

struct Keeper {
    socket: UnixStream,
    is_told_to_stop: AtomicBool,
}

/// Both ends of a program's input and output.
struct Wires {
    reader: Box<dyn Read + Send>,
    writer: Box<dyn Write + Send>,
    input: OwnedFd,
    output: OwnedFd,
    pty: Option<Box<dyn MasterPty + Send>>,
}

impl Wires {
    fn pipes() -> io::Result<Self> {
        let ((input, writer), (reader, output)) = (io::pipe()?, io::pipe()?);
        Ok(Self {
            reader: Box::new(reader),
            writer: Box::new(writer),
            input: input.into(),
            output: output.into(),
            pty: None,
        })
    }

    fn pty() -> io::Result<Self> {
        let pair = portable_pty::native_pty_system().openpty(FIRST_SIZE).map_err(io::Error::other)?;
        let name = pair.master.tty_name().ok_or(io::ErrorKind::NotFound)?;
        let output = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        let reader = pair.master.try_clone_reader().map_err(io::Error::other)?;
        let writer = pair.master.take_writer().map_err(io::Error::other)?;
        Ok(Self { reader, writer, input: output.try_clone()?, output, pty: Some(pair.master) })
    }
}

impl Processes {
    /// The invocation's deadline does not apply. `on_output` has a thread of its own, and holds the program back if it blocks.
    pub async fn spawn(
        &self,
        invocation: Invocation<'_>,
        wiring: Wiring,
        mut on_output: impl FnMut(&[u8]) + Send + 'static,
    ) -> io::Result<Spawned> {
        self.settle().await;
        let Wires { mut reader, mut writer, input, output, pty } =
            if wiring == Wiring::Pipes { Wires::pipes() } else { Wires::pty() }?;
        let control = self.start(invocation, vec![input], output, wiring == Wiring::Attended).await?;
        let socket = control.as_fd().try_clone_to_owned()?.into();
        let keeper = Arc::new(Keeper { socket, is_told_to_stop: AtomicBool::new(false) });
        let ((drained, is_drained), (input, typed)) =
            (oneshot::channel::<()>(), mpsc::sync_channel::<Vec<u8>>(WAITING_WRITES));
        std::thread::Builder::new().name("output".into()).spawn(move || {
            let (_drained, mut buffer) = (drained, vec![0; 64 * 1024]);
            loop {
                match reader.read(&mut buffer) {
                    Ok(length @ 1..) => on_output(&buffer[..length]),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        })?;
        let write_all = move || typed.iter().try_for_each(|bytes| writer.write_all(&bytes));
        std::thread::Builder::new().name("input".into()).spawn(write_all)?;
        let ((ended, end), watched) = (watch::channel(None), keeper.clone());
        tokio::spawn(async move {
            let end = watched.see_out(control, wiring).await;
            // A process that could not be ended still holds the output open.
            timeout(DRAIN, is_drained).await.ok();
            ended.send_replace(Some(end));
        });
        Ok(Spawned { keeper, end, input, pty: pty.map(Mutex::new) })
    }
}

impl Keeper {
    fn end_tree(&self) {
        // If this fails the keeper has gone.
        self.socket.shutdown(Shutdown::Write).ok();
    }

    async fn see_out(&self, mut control: tokio::net::UnixStream, wiring: Wiring) -> End {
        let Ok(status) = control.read_i32_le().await else { return End::Unknown };
        if wiring == Wiring::Attended {
            self.end_tree();
        }
        match control.read_u8().await {
            Ok(_) if self.is_told_to_stop.load(Ordering::Relaxed) => End::Stopped,
            Ok(_) => end_of(ExitStatus::from_raw(status)),
            Err(_) => End::Unknown,
        }
    }
}

impl Spawned {
    /// None while any process of the tree lives.
    pub fn end(&self) -> Option<End> {
        *self.end.borrow()
    }

    /// By then all output has been passed on.
    pub fn ended(&self) -> impl Future<Output = End> + use<> {
        let mut end = self.end.clone();
        async move { end.wait_for(Option::is_some).await.ok().and_then(|end| *end).unwrap_or(End::Unknown) }
    }

    /// It takes five seconds where a process cannot be killed, and the end is then unknown.
    pub async fn stop(&self) -> End {
        self.keeper.is_told_to_stop.store(true, Ordering::Relaxed);
        self.keeper.end_tree();
        self.ended().await
    }

    /// It never waits.
    pub fn write(&self, bytes: Vec<u8>) -> io::Result<()> {
        match self.input.try_send(bytes) {
            _ if self.end().is_some() => Err(io::Error::other("it has ended")),
            Ok(()) => Ok(()),
            Err(_) => Err(io::Error::other("it is not reading its input")),
        }
    }

    pub fn resize(&self, cols: u16, rows: u16) -> io::Result<()> {
        let pty = self.pty.as_ref().ok_or(io::ErrorKind::Unsupported)?.lock().unwrap_or_else(PoisonError::into_inner);
        pty.resize(PtySize { rows, cols, ..FIRST_SIZE }).map_err(io::Error::other)
    }

    /// Whether its first process, as a shell does, has handed the terminal to another program.
    pub fn has_foreground_program(&self) -> bool {
        let pty = self.pty.as_ref().map(|pty| pty.lock().unwrap_or_else(PoisonError::into_inner));
        let Some(leader) = pty.and_then(|pty| pty.process_group_leader()).filter(|_| self.end().is_none()) else {
            return false;
        };
        let status = std::fs::read_to_string(format!("/proc/{leader}/stat")).unwrap_or_default();
        // The keeper leads the session, and has the terminal until it has started the first process, its child.
        // A pipeline's leader may have gone.
        match status.rsplit(')').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>()[..] {
            [_state, parent, group, session, ..] => ![parent, group].contains(&session),
            _ => cfg!(target_os = "linux"),
        }
    }

    /// One address for each TCP port that the tree listens on, the lowest port first.
    pub async fn listening(&self) -> io::Result<Vec<SocketAddr>> {
        let keeper = self.keeper.clone();
        tokio::task::spawn_blocking(move || ports::list(&keeper.socket)).await?
    }

    /// From inside the tree's network, which a sandbox has to itself.
    pub async fn connect(&self, address: SocketAddr) -> io::Result<TcpStream> {
        let keeper = self.keeper.clone();
        let socket = tokio::task::spawn_blocking(move || ports::socket(&keeper.socket, address)).await??;
        let socket = std::net::TcpStream::from(socket);
        socket.set_nonblocking(true)?;
        socket.set_nodelay(true)?;
        TcpSocket::from_std_stream(socket).connect(address).await
    }
}

impl Drop for Spawned {
    fn drop(&mut self) {
        self.keeper.end_tree();
    }
}
