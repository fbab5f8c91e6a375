//! A long-lived sandbox with a launcher inside, which starts a keeper for each command.
//!
//! The launcher's standard input is a socket to the host. It exits when that closes, also if the host is killed.

#[cfg(unix)]
mod bubblewrap;
mod caches;
#[cfg(target_os = "linux")]
mod confine;
#[cfg(unix)]
mod launcher;
#[cfg(unix)]
mod placeholder;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
#[cfg(unix)]
mod seatbelt;
#[cfg(target_os = "linux")]
mod seccomp;

use std::net::TcpListener;
use std::path::PathBuf;

pub use self::caches::Caches;
pub use self::platform::{Sandbox, probe};
#[cfg(unix)]
pub(crate) use self::{launcher::launch_commands, platform::ROLE};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With seccomp, and Landlock where the kernel has it.
    Bubblewrap,
    /// With seccomp. It can protect nothing inside a writable folder, and tells hosts apart only by port.
    Landlock,
    Seatbelt,
}

/// What commands may touch. All else can be read and not written. No path leads through a link.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Policy {
    pub writable: Vec<PathBuf>,
    /// These can be read even inside a hidden folder, or in one that the sandbox replaces, such as `/tmp`.
    pub visible: Vec<PathBuf>,
    pub read_only: Vec<PathBuf>,
    /// Read-only folders that may not exist yet.
    pub reserved: Vec<PathBuf>,
    pub hidden: Vec<PathBuf>,
    /// It takes the place of `/tmp`.
    pub temp: PathBuf,
    /// An empty file that no command can change. Hidden files look like it, as Git and `cp` fail on a device.
    pub blank: Option<PathBuf>,
    pub caches: Option<Caches>,
    /// The host's loopback ports that commands may reach.
    pub host_ports: Vec<u16>,
}

/// Sockets that listen inside the sandbox, and that the host is to serve.
pub struct Doors {
    pub proxy: TcpListener,
    /// Each has the port that it stands for. Without a network of its own, a sandbox needs none.
    pub host_ports: Vec<TcpListener>,
}

/// The strongest sandbox that starts here, and why none that is stronger does.
#[derive(Debug, Clone, Default)]
pub struct Probe {
    pub kind: Option<Kind>,
    pub has_landlock: bool,
    pub problems: Vec<String>,
}
