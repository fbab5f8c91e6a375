//! A tree here has pipes alone, and its ports are not known.

use std::io;
use std::net::SocketAddr;

use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;

use super::{Spawned, Wires, Wiring};
use crate::{End, Leftovers};

pub struct Keeper(CancellationToken);

impl Wires {
    pub fn pty() -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "Treadle has no terminals on Windows"))
    }
}

impl Keeper {
    pub fn of(_: &Leftovers) -> io::Result<Self> {
        Ok(Self(CancellationToken::new()))
    }

    pub fn stop(&self) {
        self.end_tree();
    }

    pub fn end_tree(&self) {
        self.0.cancel();
    }

    pub async fn see_out(&self, mut tree: Leftovers, _: Wiring) -> End {
        match self.0.run_until_cancelled(tree.last_report()).await {
            Some(end) => end,
            None => {
                if tree.end().await {
                    End::Stopped
                } else {
                    End::Unknown
                }
            }
        }
    }
}

impl Spawned {
    pub fn has_foreground_program(&self) -> bool {
        false
    }

    pub async fn listening(&self) -> io::Result<Vec<SocketAddr>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "a job's ports cannot be found on Windows"))
    }

    pub async fn connect(&self, address: SocketAddr) -> io::Result<TcpStream> {
        TcpStream::connect(address).await
    }
}
