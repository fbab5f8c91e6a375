use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io;
use std::os::windows::fs::{MetadataExt, symlink_dir, symlink_file};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

/// Metadata here has no file number, and any program can set its times.
pub const STAMPS_ARE_SURE: bool = false;
const ERROR_STOPPED_ON_SYMLINK: i32 = 681;

/// It looks first, as the flag that would refuse a link also bypasses what fetches a cloud folder's files.
pub fn open_plainly(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    if path.is_symlink() { Err(io::Error::from_raw_os_error(ERROR_STOPPED_ON_SYMLINK)) } else { options.open(path) }
}

pub fn is_about_a_link(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_STOPPED_ON_SYMLINK)
}

/// Syncing a file or setting its times takes the right to write it.
pub fn open_own(path: &Path) -> io::Result<File> {
    set_mode(path, 0o644)?;
    OpenOptions::new().write(true).open(path)
}

/// No folder is held open here.
pub fn anchored(path: &Path) -> io::Result<impl AsRef<Path> + use<>> {
    Ok(path.to_owned())
}

/// A new file would lack the old one's access list, streams and other names, so a file is written in place.
pub fn can_replace(_old: &Metadata, _new: &Metadata) -> bool {
    false
}

pub fn take_owner(_: &File, _old: &Metadata) {}

pub fn copy_attributes(_from: &Path, _to: &File) {}

/// It tells a file from one that had its name before, but not from every other.
pub fn identity(metadata: &Metadata) -> (u64, u64) {
    (0, metadata.creation_time())
}

/// The same for every name of one file.
pub fn identity_at(path: &Path) -> io::Result<(u64, u64)> {
    let found = winapi_util::file::information(File::open(path)?)?;
    Ok((found.volume_serial_number(), found.file_index()))
}

pub fn create_nameless(_folder: &Path, _permissions: &Permissions) -> Option<File> {
    None
}

pub fn give_name(_nameless: &File, _path: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Fails if the name is taken.
pub fn rename_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() { Err(io::ErrorKind::AlreadyExists.into()) } else { fs::rename(from, to) }
}

/// It takes Developer Mode or an administrator.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    if path.with_file_name("").join(target).is_dir() { symlink_dir(target, path) } else { symlink_file(target, path) }
}

/// A new file takes its folder's.
pub fn new_file_permissions() -> Option<Permissions> {
    None
}

/// Values that change whenever a file does, unless a program sets its time back.
pub fn stamp(metadata: &Metadata) -> [i64; 6] {
    let written = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    let (seconds, nanoseconds) = (written.as_secs() as i64, written.subsec_nanos().into());
    [metadata.len() as i64, metadata.creation_time() as i64, seconds, nanoseconds, seconds, nanoseconds]
}

/// Git for Windows writes names in UTF-8.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub fn reports_all_changes(_folder: &Path) -> bool {
    false
}

/// The permission bits that say as much as its read-only attribute.
pub fn mode(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    let mut permissions = path.symlink_metadata()?.permissions();
    permissions.set_readonly(mode & 0o200 == 0);
    fs::set_permissions(path, permissions)
}

/// It matters only where changes are reported.
pub fn has_other_names(_: &Metadata) -> bool {
    false
}

/// The mode that Git gives a new file.
pub fn git_mode(metadata: &Metadata) -> u32 {
    if metadata.is_symlink() { 0o120_000 } else { 0o100_644 }
}

pub fn unlock_folder(folder: &Path) -> io::Result<()> {
    set_mode(folder, 0o700)
}
