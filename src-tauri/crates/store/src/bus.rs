//! Tells every host, this one included, that something changed.
//!
//! Each host listens on a socket in one private folder and connects to those it finds there. A signal
//! is a hint to read the store again, so a doubled one is harmless and a lost one becomes
//! [`Signal::Everything`].

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::broadcast::{self, error::RecvError, error::TryRecvError};
use tokio_util::sync::{CancellationToken, DropGuard};
use treadle_api::{MessageId, RunId, ThreadId};

use crate::platform;

/// Signals that a slow listener may fall behind by.
const BACKLOG: usize = 256;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    Thread(ThreadId),
    Projects,
    Merges,
    /// What a run is streaming right now, as the engine's JSON. It replaces the last, and is never stored.
    Live(ThreadId, Arc<str>),
    /// Someone watches the thread, so its run should say again what it is streaming, and go on doing so for a while.
    Watched(ThreadId),
    /// The thread's run has finished, and a message was queued for after it.
    QueueDue(ThreadId),
    /// The host of the thread's jobs is to start the run that follows `after`, from a message on if one is named.
    RunDue {
        thread: ThreadId,
        after: Option<RunId>,
        only_from: Option<MessageId>,
    },
    /// Their host is to end this job of the thread, or else all that runs for it.
    StopJobs(ThreadId, Option<u32>),
    /// A host has quit or died, so its runs may need an end.
    HostGone,
    /// Signals were missed.
    Everything,
}

impl Signal {
    /// Whether what is stored for no thread in particular may have changed. A host can end before its last signal is sent.
    pub fn is_broad(&self) -> bool {
        matches!(self, Self::Projects | Self::HostGone | Self::Everything)
    }

    /// Whether what is stored for `thread` may have changed.
    pub fn concerns(&self, thread: &ThreadId) -> bool {
        match self {
            Self::Thread(changed) => changed == thread,
            Self::HostGone | Self::Everything => true,
            Self::Projects
            | Self::Merges
            | Self::Live(..)
            | Self::Watched(_)
            | Self::QueueDue(_)
            | Self::RunDue { .. }
            | Self::StopJobs(..) => false,
        }
    }
}

pub struct Bus {
    channels: Channels,
    socket: Option<PathBuf>,
    _leave: DropGuard,
}

#[derive(Clone)]
struct Channels {
    local: broadcast::Sender<Signal>,
    /// Streamed text is large and frequent, so only those who show it hold any.
    live: broadcast::Sender<Signal>,
    outgoing: broadcast::Sender<Signal>,
    leave: CancellationToken,
}

pub struct Listener {
    signals: broadcast::Receiver<Signal>,
    live: Option<broadcast::Receiver<Signal>>,
}

impl Listener {
    pub async fn next(&mut self) -> Signal {
        let heard = match &mut self.live {
            Some(live) => tokio::select! { heard = self.signals.recv() => heard, heard = live.recv() => heard },
            None => self.signals.recv().await,
        };
        match heard {
            Ok(signal) => signal,
            Err(RecvError::Lagged(_)) => Signal::Everything,
            Err(RecvError::Closed) => std::future::pending().await,
        }
    }

    /// A signal that has arrived already.
    pub fn ready(&mut self) -> Option<Signal> {
        let heard = match (self.signals.try_recv(), &mut self.live) {
            (Err(TryRecvError::Empty), Some(live)) => live.try_recv(),
            (heard, _) => heard,
        };
        match heard {
            Ok(signal) => Some(signal),
            Err(TryRecvError::Lagged(_)) => Some(Signal::Everything),
            Err(TryRecvError::Empty | TryRecvError::Closed) => None,
        }
    }

    /// Waits until anything that is stored may have changed, and then for `pace`, so that a burst counts once.
    pub async fn any_change(&mut self, pace: std::time::Duration) {
        while matches!(self.next().await, Signal::Watched(_)) {}
        tokio::time::sleep(pace).await;
        while self.ready().is_some() {}
    }

    /// Waits until what is stored for `thread` may have changed.
    pub async fn change_to(&mut self, thread: &ThreadId) {
        while !self.next().await.concerns(thread) {}
    }
}

impl Bus {
    pub(crate) fn join(folder: &Path) -> Self {
        let leave = CancellationToken::new();
        let channels = Channels {
            local: broadcast::Sender::new(BACKLOG),
            live: broadcast::Sender::new(BACKLOG),
            outgoing: broadcast::Sender::new(BACKLOG),
            leave: leave.clone(),
        };
        let socket =
            channels.meet(folder).inspect_err(|error| tracing::warn!(%error, "other hosts will not be seen live"));
        Self { channels, socket: socket.ok(), _leave: leave.drop_guard() }
    }

    /// To all but [`Signal::Live`].
    pub fn listen(&self) -> Listener {
        Listener { signals: self.channels.local.subscribe(), live: None }
    }

    pub fn listen_live(&self) -> Listener {
        Listener { live: Some(self.channels.live.subscribe()), ..self.listen() }
    }

    pub fn send(&self, signal: Signal) {
        // Sending fails only when nobody listens.
        self.channels.outgoing.send(signal.clone()).ok();
        self.channels.deliver(signal);
    }

    /// Takes this host off the list. If it never gets to, the next host does it.
    pub fn leave(&self) {
        if let Some(Err(error)) = self.socket.as_ref().map(fs::remove_file) {
            tracing::debug!(%error, "the host's socket was gone already");
        }
    }
}

impl Drop for Bus {
    fn drop(&mut self) {
        self.leave();
    }
}

impl Channels {
    fn deliver(&self, signal: Signal) {
        if matches!(signal, Signal::Live(..)) { &self.live } else { &self.local }.send(signal).ok();
    }

    /// Listens before it looks, so of two hosts that start together at least one finds the other.
    fn meet(&self, folder: &Path) -> io::Result<PathBuf> {
        let (short, _kept) = platform::socket_folder(folder)?;
        let name = format!("{}.sock", &uuid::Uuid::new_v4().simple().to_string()[..12]);
        let listener = platform::listen(&short.join(&name))?;
        tokio::spawn(self.leave.clone().run_until_cancelled_owned(self.clone().accept(listener)));
        for entry in fs::read_dir(&short)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "sock")
                && !path.ends_with(&name)
                && let Err(error) = self.connect(&path)
            {
                tracing::debug!(%error, "a host could not be reached");
            }
        }
        Ok(folder.join(name))
    }

    fn connect(&self, socket: &Path) -> io::Result<()> {
        let stream = match platform::connect(socket) {
            Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => return fs::remove_file(socket),
            connected => connected?,
        };
        self.serve(stream, None);
        Ok(())
    }

    async fn accept(self, mut listener: platform::Listener) {
        loop {
            match platform::accept(&mut listener).await {
                // The newcomer missed whatever was sent between its connecting and now.
                Ok(stream) => self.serve(stream, Some(Signal::Everything)),
                Err(error) => {
                    tracing::warn!(%error, "a host could not be accepted");
                    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
                }
            }
        }
    }

    fn serve(&self, stream: platform::Stream, mut greeting: Option<Signal>) {
        let (mut outgoing, local) = (Listener { signals: self.outgoing.subscribe(), live: None }, self.clone());
        let (reader, mut writer) = stream.into_split();
        let speak = async move {
            loop {
                let signal = match greeting.take() {
                    Some(signal) => signal,
                    None => outgoing.next().await,
                };
                let Ok(line) = serde_json::to_string(&signal) else { continue };
                if writer.write_all(format!("{line}\n").as_bytes()).await.is_err() {
                    return;
                }
            }
        };
        let hear = async move {
            let mut lines = BufReader::new(reader).lines();
            while let Ok(Some(line)) = lines.next_line().await {
                // A newer host may know signals that this one does not.
                local.deliver(serde_json::from_str(&line).unwrap_or(Signal::Everything));
            }
            local.deliver(Signal::HostGone);
        };
        tokio::spawn(self.leave.clone().run_until_cancelled_owned(async {
            tokio::select! {
                () = hear => {}
                // Writing fails first when a host dies, and its last words must still be heard.
                _ = async { speak.await; std::future::pending::<()>().await } => {}
            }
        }));
    }
}
