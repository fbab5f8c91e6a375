//! Landlock: a second wall inside bubblewrap, and the only one without it.

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, NetPort, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::launcher::Setup;

/// The newest whose rights have been thought through. An older kernel enforces those that it knows.
const KNOWN: ABI = ABI::V9;
const DEVICES: [&str; 6] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/shm"];

/// Says whether Landlock is in force.
pub fn apply(setup: &Setup, program: &Path, proxy_port: u16) -> io::Result<bool> {
    if setup.has_namespaces {
        return beside_namespaces(setup).map_err(io::Error::other);
    }
    alone(setup, program, proxy_port)
        .map_err(|error| io::Error::other(format!("it needs Linux 6.7 with Landlock on ({error})")))?;
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    Ok(true)
}

/// A read-only mount does not keep a process from a socket or a pipe in it.
fn beside_namespaces(setup: &Setup) -> Result<bool, RulesetError> {
    // The first version forbids every move between folders, which breaks most builds.
    let Ok(ruleset) =
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(AccessFs::from_write(ABI::V2))
    else {
        return Ok(false);
    };
    let writing = AccessFs::from_write(KNOWN);
    let ruleset = ruleset.set_compatibility(CompatLevel::BestEffort).handle_access(writing)?.create()?;
    let status = ruleset.add_rules(path_beneath_rules(&setup.writable, writing))?.restrict_self()?;
    Ok(status.ruleset != RulesetStatus::NotEnforced)
}

fn alone(setup: &Setup, program: &Path, proxy_port: u16) -> Result<(), RulesetError> {
    let (all, reading) = (AccessFs::from_all(KNOWN), AccessFs::from_read(KNOWN));
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let required = required.handle_access(AccessFs::from_all(ABI::V4))?.handle_access(AccessNet::ConnectTcp)?;
    let ruleset =
        required.set_compatibility(CompatLevel::BestEffort).handle_access(all)?.scope(Scope::from_all(KNOWN))?;
    let hidden: Vec<&Path> = setup.hidden.iter().map(Path::new).chain([Path::new("/dev")]).collect();
    let roots = setup.visible.iter().map(Path::new).chain([Path::new("/"), program]);
    let readable: Vec<_> = roots.flat_map(|root| around(root, &hidden)).collect();
    // Rights pass down to all that is in a folder, so one that holds the user's credentials is granted piece by piece.
    let writable: Vec<_> = setup.writable.iter().flat_map(|root| around(Path::new(root), &hidden)).collect();
    let ports = own_ports().chain(setup.host_ports.iter().copied()).chain([proxy_port]);
    ruleset
        .create()?
        .add_rules(path_beneath_rules(["/"], AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(readable, reading))?
        .add_rules(path_beneath_rules(writable, all))?
        .add_rules(path_beneath_rules(DEVICES, all))?
        .add_rules(ports.map(|port| Ok::<_, RulesetError>(NetPort::new(port, AccessNet::ConnectTcp))))?
        .restrict_self()
        .map(drop)
}

/// The fewest paths that cover `root` but for what is hidden in it.
fn around(root: &Path, hidden: &[&Path]) -> Vec<PathBuf> {
    if !hidden.iter().any(|path| path.starts_with(root) && *path != root) {
        return vec![root.into()];
    }
    let entries = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    // A rule for a link would hold for what it leads to.
    entries
        .filter(|path| !path.is_symlink() && !hidden.contains(&path.as_path()))
        .flat_map(|path| around(&path, hidden))
        .collect()
}

/// Those that the kernel hands to a test's own server.
fn own_ports() -> RangeInclusive<u16> {
    let range = std::fs::read_to_string("/proc/sys/net/ipv4/ip_local_port_range").unwrap_or_default();
    match range.split_whitespace().filter_map(|port| port.parse().ok()).collect::<Vec<u16>>()[..] {
        [first, last] => first..=last,
        _ => 32768..=60999,
    }
}
