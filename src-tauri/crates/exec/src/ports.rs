//! What a process tree listens on, and sockets that can reach it.
//!
//! Its keeper answers for it, being in the same network namespace. A socket stays in the namespace that it was made in.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::net::{AddressFamily, SocketType};

use crate::{descriptors, platform};

const LIST: u8 = b'l';
const SOCKET_V4: u8 = b'4';
const SOCKET_V6: u8 = b'6';
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_LISTED: usize = 64;

/// The keeper's side.
pub fn answer(order: u8, mut reply: UnixStream) -> io::Result<()> {
    if order == LIST {
        return listening().iter().take(MAX_LISTED).try_for_each(|address| writeln!(reply, "{address}"));
    }
    let family = if order == SOCKET_V6 { AddressFamily::INET6 } else { AddressFamily::INET };
    descriptors::send(&reply, 0, &[rustix::net::socket(family, SocketType::STREAM, None)?.as_fd()])
}

fn ask(keeper: &UnixStream, order: u8) -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(PATIENCE))?;
    descriptors::send(keeper, order, &[theirs.as_fd()]).map(|()| ours)
}

/// It blocks, as does the next.
pub fn list(keeper: &UnixStream) -> io::Result<Vec<SocketAddr>> {
    let mut lines = String::new();
    ask(keeper, LIST)?.read_to_string(&mut lines)?;
    Ok(lines.lines().filter_map(|line| line.parse().ok()).collect())
}

pub fn socket(keeper: &UnixStream, address: SocketAddr) -> io::Result<OwnedFd> {
    let reply = descriptors::receive(&ask(keeper, if address.is_ipv6() { SOCKET_V6 } else { SOCKET_V4 })?)?;
    reply.and_then(|(_, mut files)| files.pop()).ok_or_else(|| io::ErrorKind::NotConnected.into())
}

/// It is empty where there is no `/proc`.
fn listening() -> Vec<SocketAddr> {
    let files = platform::descendants().into_iter().filter_map(|pid| std::fs::read_dir(format!("/proc/{pid}/fd")).ok());
    let own: HashSet<_> = files.flatten().filter_map(|file| file.ok()?.path().read_link().ok()).collect();
    let tables = ["tcp", "tcp6"].map(|name| std::fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default());
    let listeners = tables.iter().flat_map(|table| table.lines()).filter_map(listener);
    let mut found: Vec<_> = listeners
        .filter(|(inode, _)| own.contains(std::path::Path::new(&format!("socket:[{inode}]"))))
        .map(|(_, address)| address)
        .collect();
    found.sort_by_key(|address| (address.port(), address.is_ipv6()));
    found.dedup_by_key(|address| address.port());
    found
}

/// The inode of a row that listens, and an address at which it can be reached.
fn listener(row: &str) -> Option<(&str, SocketAddr)> {
    let [_, local, _, "0A", _, _, _, _, _, inode, ..] = row.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (host, port) = local.split_once(':')?;
    // Each four bytes are printed as a number of this machine.
    let word = |at| Some(u32::from_str_radix(host.get(at..at + 8)?, 16).ok()?.to_ne_bytes());
    let bytes = (0..host.len()).step_by(8).map(word).collect::<Option<Vec<_>>>()?.concat();
    let host = <[u8; 4]>::try_from(&bytes[..]).map(IpAddr::from).or(<[u8; 16]>::try_from(&bytes[..]).map(IpAddr::from));
    let host = match host.ok()?.to_canonical() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        bound => bound,
    };
    Some((inode, SocketAddr::new(host, u16::from_str_radix(port, 16).ok()?)))
}

#[cfg(all(test, target_endian = "little"))]
mod tests {
    use super::*;

    #[test]
    fn a_listener_is_reached_at_the_address_that_it_is_bound_to() {
        let address = |local: &str, state: &str| {
            let row =
                format!("  0: {local}:0BB8 00000000:0000 {state} 00000000:00000000 00:00000000 00000000 0 0 77 1");
            listener(&row).map(|(inode, address)| format!("{inode} {address}"))
        };
        assert_eq!(address("00000000", "0A").unwrap(), "77 127.0.0.1:3000");
        assert_eq!(address("0200007F", "0A").unwrap(), "77 127.0.0.2:3000");
        assert_eq!(address("00000000000000000000000001000000", "0A").unwrap(), "77 [::1]:3000");
        assert_eq!(address("0000000000000000FFFF00000100007F", "0A").unwrap(), "77 127.0.0.1:3000");
        assert_eq!(address("0100007F", "01"), None);
    }
}
