//! The first process inside a sandbox. It confines itself, and so all that it starts.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;

use rustix::process::{Signal, WaitOptions, wait};
use serde::{Deserialize, Serialize};

use super::caches::Overlay;
use super::{Kind, Policy};
use crate::{LAUNCH_ARGUMENT, descriptors, platform};

/// The part of a policy that the launcher applies itself.
#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub has_namespaces: bool,
    pub writable: Vec<OsString>,
    pub visible: Vec<OsString>,
    pub hidden: Vec<OsString>,
    pub host_ports: Vec<u16>,
}

impl Setup {
    pub fn of(kind: Kind, policy: &Policy, overlays: &[Overlay]) -> Self {
        let has_namespaces = kind == Kind::Bubblewrap;
        let own: Vec<PathBuf> =
            if has_namespaces { vec!["/tmp".into(), "/dev".into()] } else { vec![policy.temp.clone()] };
        let writable = policy.writable.iter().chain(&own).chain(overlays.iter().map(|overlay| &overlay.folder));
        Self {
            has_namespaces,
            writable: writable.map(Into::into).collect(),
            visible: policy.visible.iter().map(Into::into).collect(),
            hidden: policy.hidden.iter().map(Into::into).collect(),
            host_ports: policy.host_ports.clone(),
        }
    }
}

/// It takes orders from the host and sends it nothing after its greeting, so a command gains nothing by fooling it.
pub(crate) fn launch_commands() -> io::Result<()> {
    let program = std::env::current_exe()?;
    let mut host = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut length = [0; 8];
    host.read_exact(&mut length)?;
    let mut setup = vec![0; u64::from_le_bytes(length) as usize];
    host.read_exact(&mut setup)?;
    let setup: Setup = serde_json::from_slice(&setup)?;
    let listen = |&port: &u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let mut listeners =
        setup.host_ports.iter().filter(|_| setup.has_namespaces).map(listen).collect::<io::Result<Vec<_>>>()?;
    listeners.insert(0, listen(&0)?);
    let (ended, on_end) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(Signal::CHILD.as_raw(), on_end)?;
    // No thread exists yet. Each inherits its limits from the one that starts it.
    let has_landlock = confine(&setup, &program, listeners[0].local_addr()?.port())?;
    platform::shield_process()?;
    descriptors::send(&host, has_landlock.into(), &listeners.iter().map(AsFd::as_fd).collect::<Vec<_>>())?;
    drop(listeners);
    std::thread::spawn(move || reap(ended));
    while let Some((_, files)) = descriptors::receive(&host)? {
        let [control, output]: [OwnedFd; 2] = files.try_into().map_err(|_| io::ErrorKind::InvalidData)?;
        let mut keeper = Command::new(&program);
        keeper.arg(LAUNCH_ARGUMENT).stdin(control).stdout(output.try_clone()?).stderr(output.try_clone()?);
        if let Err(error) = keeper.spawn() {
            // The host may have given up on the command.
            writeln!(std::fs::File::from(output), "The command could not be run: {error}").ok();
        }
    }
    Ok(())
}

/// Collects keepers, and as process 1 any orphan.
fn reap(mut ended: UnixStream) {
    while ended.read_exact(&mut [0]).is_ok() {
        while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {}
    }
}

#[cfg(target_os = "linux")]
fn confine(setup: &Setup, program: &std::path::Path, proxy_port: u16) -> io::Result<bool> {
    let has_landlock = super::confine::apply(setup, program, proxy_port)?;
    super::seccomp::apply(setup.has_namespaces).map_err(io::Error::other)?;
    Ok(has_landlock)
}

/// Seatbelt has done it all.
#[cfg(not(target_os = "linux"))]
fn confine(_: &Setup, _: &std::path::Path, _: u16) -> io::Result<bool> {
    Ok(false)
}
