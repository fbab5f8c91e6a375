//! A process tree that runs beside its host: a job, a browser or the user's shell.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use portable_pty::{MasterPty, PtySize};
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use self::platform::Keeper;
use crate::process::Wire;
use crate::{End, Invocation, Processes};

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

/// Both ends of a program's input and output.
struct Wires {
    reader: Box<dyn Read + Send>,
    writer: Box<dyn Write + Send>,
    input: Wire,
    output: Wire,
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
        let tree = self.start(invocation, vec![input], output, wiring == Wiring::Attended).await?;
        let keeper = Arc::new(Keeper::of(&tree)?);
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
            let end = watched.see_out(tree, wiring).await;
            // A process that could not be ended still holds the output open.
            timeout(DRAIN, is_drained).await.ok();
            ended.send_replace(Some(end));
        });
        Ok(Spawned { keeper, end, input, pty: pty.map(Mutex::new) })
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
        self.keeper.stop();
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
}

impl Drop for Spawned {
    fn drop(&mut self) {
        self.keeper.end_tree();
    }
}
