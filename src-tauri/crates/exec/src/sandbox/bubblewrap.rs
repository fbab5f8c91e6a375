//! A policy as bubblewrap's mounts.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use tokio::process::Command;

use super::Policy;
use super::caches::Overlay;

/// `PATH` is not searched, as it may hold a folder that commands can write to.
const PROGRAMS: [&str; 4] =
    ["/usr/bin/bwrap", "/usr/local/bin/bwrap", "/bin/bwrap", "/run/current-system/sw/bin/bwrap"];
const LAUNCHER: &str = "/run/treadle";
/// Bubblewrap takes 9,000 arguments, and slows down long before.
const MAX_ARGUMENTS: usize = 6000;

/// Of two for one path, the later wins.
#[derive(Clone, Copy, PartialEq)]
enum Mount<'a> {
    Temp,
    Empty,
    Visible,
    Overlay(&'a Overlay),
    Writable,
    ReadOnly,
    Hidden,
}

pub fn command(launcher: &Path, policy: &Policy, overlays: &[Overlay]) -> io::Result<Command> {
    let program = PROGRAMS.iter().find(|program| Path::new(program).exists());
    let mut command = Command::new(program.ok_or_else(|| io::Error::other("the bubblewrap package is not installed"))?);
    let sockets = listening_sockets();
    let mounts = mounts(policy, overlays, &sockets);
    mounts.keys().try_for_each(|path| clear_way(path, &policy.temp))?;
    let arguments = arguments(&mounts, policy, launcher);
    if arguments.len() > MAX_ARGUMENTS {
        return Err(io::Error::other("the deny rules match too many files; name their folders instead"));
    }
    command
        .args(["--unshare-all", "--as-pid-1", "--new-session", "--cap-drop", "ALL"])
        .args(arguments)
        .args(["--", LAUNCHER]);
    Ok(command)
}

/// Only those that change something, each after the ones above it.
fn mounts<'a>(policy: &'a Policy, overlays: &'a [Overlay], sockets: &'a [PathBuf]) -> BTreeMap<&'a Path, Mount<'a>> {
    let each = |paths: &'a [PathBuf], mount| paths.iter().map(move |path| (path.as_path(), mount));
    let system = [("/tmp", Mount::Temp), ("/run", Mount::Empty), ("/run/current-system", Mount::Visible)];
    let mut wanted: Vec<_> = (system.into_iter().map(|(path, mount)| (Path::new(path), mount)))
        .chain(each(&policy.visible, Mount::Visible))
        .chain(overlays.iter().map(|overlay| (overlay.folder.as_path(), Mount::Overlay(overlay))))
        .chain(each(&policy.writable, Mount::Writable))
        .chain(each(&policy.read_only, Mount::ReadOnly).chain(each(&policy.reserved, Mount::ReadOnly)))
        .chain(each(&policy.hidden, Mount::Hidden).chain(each(sockets, Mount::Hidden)))
        .filter(|(path, _)| path.exists() && !path.starts_with("/proc") && !path.starts_with("/dev"))
        .collect();
    wanted.sort_by_key(|(path, _)| *path);
    let mut mounts = BTreeMap::new();
    for (path, mount) in wanted {
        let around = path.ancestors().find_map(|folder| mounts.get(folder).copied());
        let is_covered = matches!(around, Some(Mount::Temp | Mount::Empty | Mount::Hidden));
        let is_needed = match mount {
            Mount::Visible => is_covered,
            Mount::ReadOnly => around == Some(Mount::Writable),
            Mount::Hidden => !is_covered,
            Mount::Writable => around != Some(Mount::Writable) && around != Some(Mount::ReadOnly),
            _ => true,
        };
        if is_needed {
            mounts.insert(path, mount);
        }
    }
    mounts
}

fn arguments(mounts: &BTreeMap<&Path, Mount>, policy: &Policy, launcher: &Path) -> Vec<OsString> {
    let (mut arguments, mut sealed) = (Vec::<OsString>::new(), Vec::new());
    let mut add = |option: &str, paths: &[&Path]| {
        arguments.extend(option.split(' ').map(OsString::from).chain(paths.iter().map(OsString::from)));
    };
    add("--ro-bind / /", &[]);
    for (&path, mount) in mounts {
        match mount {
            Mount::Temp => add("--bind", &[&policy.temp, path]),
            Mount::Visible | Mount::ReadOnly => add("--ro-bind", &[path, path]),
            Mount::Overlay(Overlay { upper, work, .. }) => {
                add("--overlay-src", &[path]);
                add("--overlay", &[upper, work, path]);
            }
            Mount::Writable => {
                // A mount point cannot be renamed, so no rule is dodged by moving a folder above what it protects.
                // The last mount buries these pins, which would otherwise stop moves between folders.
                let pins = pins(path, mounts);
                let buried = pins.first().map(|_| path).into_iter().chain(pins.iter().copied());
                buried.chain([path]).for_each(|folder| add("--bind", &[folder, folder]));
            }
            Mount::Hidden if !path.is_dir() => {
                add("--ro-bind", &[policy.blank.as_deref().unwrap_or(Path::new("/dev/null")), path]);
            }
            Mount::Hidden | Mount::Empty => {
                add("--tmpfs", &[path]);
                sealed.push(path);
            }
        }
    }
    add("--dev /dev --proc /proc --ro-bind", &[launcher, Path::new(LAUNCHER)]);
    sealed.into_iter().for_each(|path| add("--remount-ro", &[path]));
    arguments
}

/// The folders between a writable one and the mounts inside it.
fn pins<'a>(root: &Path, mounts: &BTreeMap<&'a Path, Mount>) -> BTreeSet<&'a Path> {
    let inside = mounts.keys().filter(|path| path.starts_with(root));
    inside
        .flat_map(|path| path.ancestors().skip(1).take_while(|folder| folder.starts_with(root) && *folder != root))
        .collect()
}

/// A mount point under `/tmp` lies in the private folder, where an earlier command could have left a link.
fn clear_way(path: &Path, temp: &Path) -> io::Result<()> {
    let mut at = temp.to_owned();
    for name in path.strip_prefix("/tmp").into_iter().flatten() {
        at.push(name);
        if at.is_symlink() {
            return std::fs::remove_file(at);
        }
    }
    Ok(())
}

/// A socket on disk can be reached through a read-only mount, unless Landlock is from Linux 7.1 or later.
fn listening_sockets() -> Vec<PathBuf> {
    let table = std::fs::read("/proc/net/unix").unwrap_or_default();
    let path = |line: &[u8]| {
        Some(PathBuf::from(OsStr::from_bytes(&line[line.windows(2).position(|pair| pair == b" /")? + 1..])))
    };
    let named: BTreeSet<_> = table.split(|&byte| byte == b'\n').filter_map(path).collect();
    let is_socket = |path: &PathBuf| path.metadata().is_ok_and(|file| file.file_type().is_socket());
    // A host names its own by a descriptor, and those are in its hidden data folder.
    named
        .iter()
        .filter(|path| !path.starts_with("/proc"))
        .filter_map(|path| path.canonicalize().ok())
        .filter(is_socket)
        .collect()
}
