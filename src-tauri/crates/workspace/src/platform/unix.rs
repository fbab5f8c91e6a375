use std::ffi::OsStr;
use std::fs::{File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, OFlags, RenameFlags};
use rustix::io::Errno;

/// Whether a stamp tells a file from every other, and holds a time that no program can set.
pub const STAMPS_ARE_SURE: bool = true;

/// Opens without following any link and without waiting, as a FIFO would make a reader do.
pub fn open_plainly(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    options.custom_flags((OFlags::NONBLOCK | OFlags::NOFOLLOW).bits() as i32).open(anchored(path)?)
}

/// A name in a folder that is held open, so that a command which swaps a folder for a link cannot send it elsewhere.
pub struct Anchored {
    path: PathBuf,
    _folder: Option<File>,
}

impl AsRef<Path> for Anchored {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// It fails if a folder above `path` is a link.
#[cfg(target_os = "linux")]
pub fn anchored(path: &Path) -> io::Result<Anchored> {
    use rustix::fs::{Mode, ResolveFlags, openat2};
    let plain = || Ok(Anchored { path: path.into(), _folder: None });
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return plain() };
    match openat2(
        CWD,
        folder,
        OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC,
        Mode::empty(),
        ResolveFlags::NO_SYMLINKS,
    ) {
        // The kernel is older than 5.6, or a container's filter does not know the call.
        Err(Errno::NOSYS | Errno::PERM) => plain(),
        opened => {
            let folder = File::from(opened?);
            Ok(Anchored { path: descriptor_path(&folder).join(name), _folder: Some(folder) })
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn anchored(path: &Path) -> io::Result<Anchored> {
    Ok(Anchored { path: path.into(), _folder: None })
}

/// Whether renaming `new` over `old` keeps all that matters: no other name shares it, and the owner stays.
pub fn can_replace(old: &Metadata, new: &Metadata) -> bool {
    old.nlink() == 1 && (old.uid(), old.gid()) == (new.uid(), new.gid())
}

/// Gives the file the owner of `old`, where that is allowed.
pub fn take_owner(file: &File, old: &Metadata) {
    if let Err(error) = std::os::unix::fs::fchown(file, Some(old.uid()), Some(old.gid())) {
        tracing::debug!(%error, "a file belongs to someone else, so it is written in place");
    }
}

/// Copies the extended attributes, access control lists among them, as far as that is allowed.
pub fn copy_attributes(from: &Path, to: &File) {
    // Linux holds neither a list of names nor a value larger than this.
    let (mut names, mut value) = (vec![0; 64 * 1024], vec![0; 64 * 1024]);
    let length = rustix::fs::llistxattr(from, &mut names[..]).unwrap_or(0);
    // The kernel drops a program's capabilities when it is written to, and that must hold here too.
    for name in
        names[..length].split(|&byte| byte == 0).filter(|name| !name.is_empty() && *name != b"security.capability")
    {
        let copied = rustix::fs::lgetxattr(from, name, &mut value[..])
            .and_then(|length| rustix::fs::fsetxattr(to, name, &value[..length], rustix::fs::XattrFlags::empty()));
        if let Err(error) = copied {
            tracing::debug!(%error, "an extended attribute is not kept");
        }
    }
}

/// The same for every name of one file.
pub fn identity(metadata: &Metadata) -> (u64, u64) {
    (metadata.dev(), metadata.ino())
}

pub fn identity_at(path: &Path) -> io::Result<(u64, u64)> {
    path.metadata().map(|found| identity(&found))
}

/// Whether it is what opening a link plainly gives.
pub fn is_about_a_link(error: &io::Error) -> bool {
    error.raw_os_error() == Some(Errno::LOOP.raw_os_error())
}

/// For syncing it or setting its times.
pub fn open_own(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// A file that has no name until it is given one. None where the system has no such thing.
#[cfg(target_os = "linux")]
pub fn create_nameless(folder: &Path, permissions: &Permissions) -> Option<File> {
    let mut options = OpenOptions::new();
    options.write(true).mode(permissions.mode() & 0o777).custom_flags(OFlags::TMPFILE.bits() as i32);
    // Any other cause of a failure is met again, and reported, when a named file is tried.
    options.open(folder).ok().filter(|file| descriptor_path(file).exists())
}

#[cfg(not(target_os = "linux"))]
pub fn create_nameless(_folder: &Path, _permissions: &Permissions) -> Option<File> {
    None
}

/// Fails if the name is taken.
pub fn give_name(nameless: &File, path: &Path) -> io::Result<()> {
    Ok(rustix::fs::linkat(CWD, descriptor_path(nameless), CWD, path, rustix::fs::AtFlags::SYMLINK_FOLLOW)?)
}

fn descriptor_path(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file)).into()
}

/// Fails if the name is taken.
pub fn rename_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    let (from, to) = (anchored(from)?, anchored(to)?);
    let (from, to) = (from.as_ref(), to.as_ref());
    match rustix::fs::renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE) {
        // Network file systems do not know the flag.
        Err(Errno::INVAL | Errno::NOSYS | Errno::NOTSUP) if to.symlink_metadata().is_err() => std::fs::rename(from, to),
        result => Ok(result?),
    }
}

pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, anchored(path)?)
}

/// The usual permissions of a new file, before the umask.
pub fn new_file_permissions() -> Option<Permissions> {
    Some(Permissions::from_mode(0o666))
}

/// Values that change whenever a file does.
pub fn stamp(metadata: &Metadata) -> [i64; 6] {
    let (size, inode) = (metadata.size() as i64, metadata.ino() as i64);
    [size, inode, metadata.mtime(), metadata.mtime_nsec(), metadata.ctime(), metadata.ctime_nsec()]
}

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Whether every change under `folder` is reported, and in order. That rules out network and user-space file systems.
#[cfg(target_os = "linux")]
pub fn reports_all_changes(folder: &Path) -> bool {
    // ext4, XFS, Btrfs, tmpfs, overlayfs, F2FS, ZFS and bcachefs.
    const LOCAL: [u32; 8] =
        [0xEF53, 0x5846_5342, 0x9123_683E, 0x0102_1994, 0x794C_7630, 0xF2F5_2010, 0x2FC1_2FC1, 0xCA45_1A4E];
    rustix::fs::statfs(folder).is_ok_and(|system| LOCAL.contains(&(system.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
pub fn reports_all_changes(_folder: &Path) -> bool {
    false
}

/// The permission bits.
pub fn mode(metadata: &Metadata) -> u32 {
    metadata.mode() & 0o777
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    open_plainly(path, OpenOptions::new().read(true))?.set_permissions(Permissions::from_mode(mode))
}

pub fn has_other_names(metadata: &Metadata) -> bool {
    metadata.nlink() > 1
}

/// The mode that Git gives a new file.
pub fn git_mode(metadata: &Metadata) -> u32 {
    match metadata.mode() & 0o100 {
        _ if metadata.is_symlink() => 0o120_000,
        0 => 0o100_644,
        _ => 0o100_755,
    }
}

/// Gives its owner every right to it, even where they had none to open it.
pub fn unlock_folder(folder: &Path) -> io::Result<()> {
    std::fs::set_permissions(folder, Permissions::from_mode(0o700))
}
