//! File identity, ownership and names as bytes.

use std::ffi::OsStr;
use std::fs::{File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::OFlags;

/// Opens without following a link and without waiting, as a FIFO would make a reader do.
pub fn open_plainly(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    options.custom_flags((OFlags::NONBLOCK | OFlags::NOFOLLOW).bits() as i32).open(path)
}

/// Whether renaming `new` over `old` keeps all that matters: no other name shares it, and the owner stays.
pub fn can_replace(old: &Metadata, new: &Metadata) -> bool {
    old.nlink() == 1 && (old.uid(), old.gid()) == (new.uid(), new.gid())
}

/// The usual permissions of a new file, before the umask.
pub fn new_file_permissions() -> Permissions {
    Permissions::from_mode(0o666)
}

/// Values that change whenever a file does.
pub fn stamp(metadata: &Metadata) -> [i64; 6] {
    let (size, inode) = (metadata.size() as i64, metadata.ino() as i64);
    [size, inode, metadata.mtime(), metadata.mtime_nsec(), metadata.ctime(), metadata.ctime_nsec()]
}

pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}
