//! Terminals, and what a keeper can be asked.

use std::io;
use std::net::{Shutdown, SocketAddr};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::PoisonError;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::fs::{Mode, OFlags};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpSocket, TcpStream};

use super::{FIRST_SIZE, Spawned, Wires, Wiring};
use crate::{End, Leftovers, ports};

pub struct Keeper {
    socket: UnixStream,
    is_told_to_stop: AtomicBool,
}

impl Wires {
    pub fn pty() -> io::Result<Self> {
        let pair = portable_pty::native_pty_system().openpty(FIRST_SIZE).map_err(io::Error::other)?;
        let name = pair.master.tty_name().ok_or(io::ErrorKind::NotFound)?;
        let output = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
        let reader = pair.master.try_clone_reader().map_err(io::Error::other)?;
        let writer = pair.master.take_writer().map_err(io::Error::other)?;
        Ok(Self { reader, writer, input: output.try_clone()?, output, pty: Some(pair.master) })
    }
}

impl Keeper {
    pub fn of(tree: &Leftovers) -> io::Result<Self> {
        Ok(Self { socket: tree.control.as_fd().try_clone_to_owned()?.into(), is_told_to_stop: AtomicBool::new(false) })
    }

    pub fn stop(&self) {
        self.is_told_to_stop.store(true, Ordering::Relaxed);
        self.end_tree();
    }

    pub fn end_tree(&self) {
        // If this fails the keeper has gone.
        self.socket.shutdown(Shutdown::Write).ok();
    }

    pub async fn see_out(&self, Leftovers { mut control }: Leftovers, wiring: Wiring) -> End {
        let Ok(status) = control.read_i32_le().await else { return End::Unknown };
        if wiring == Wiring::Attended {
            self.end_tree();
        }
        match control.read_u8().await {
            Ok(_) if self.is_told_to_stop.load(Ordering::Relaxed) => End::Stopped,
            Ok(_) => End::of(status),
            Err(_) => End::Unknown,
        }
    }
}

impl Spawned {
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
