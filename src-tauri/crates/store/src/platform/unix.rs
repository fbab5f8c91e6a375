use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

pub(crate) use tokio::net::{UnixListener as Listener, UnixStream as Stream};

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Opens a file for appending, creating it for its owner alone.
pub fn open_private_file(path: &Path) -> io::Result<File> {
    OpenOptions::new().create(true).append(true).mode(0o600).open(path)
}

/// Gives the file real blocks on the disk, without writing to them.
pub(crate) fn allocate(file: &File, bytes: u64) -> io::Result<()> {
    Ok(rustix::fs::fallocate(file, rustix::fs::FallocateFlags::empty(), 0, bytes)?)
}

pub(crate) fn path_to_bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}

pub(crate) fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

/// A name by which to reach the folder's sockets, for as long as the file is kept.
pub(crate) fn socket_folder(path: &Path) -> io::Result<(PathBuf, File)> {
    let opened = File::open(path)?;
    Ok((short_name(&opened, path), opened))
}

pub(crate) fn listen(socket: &Path) -> io::Result<Listener> {
    // It gets its real name only once it listens, or another host could remove it as dead.
    let unlisted = socket.with_extension("new");
    let listener = Listener::bind(&unlisted)?;
    fs::rename(unlisted, socket).map(|()| listener)
}

pub(crate) async fn accept(listener: &mut Listener) -> io::Result<Stream> {
    Ok(listener.accept().await?.0)
}

pub(crate) fn connect(socket: &Path) -> io::Result<Stream> {
    let stream = std::os::unix::net::UnixStream::connect(socket)?;
    stream.set_nonblocking(true)?;
    Stream::from_std(stream)
}

/// A name for the open folder that fits in a socket's address, which holds about 100 bytes.
#[cfg(target_os = "linux")]
fn short_name(opened: &File, _path: &Path) -> PathBuf {
    format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(opened)).into()
}

#[cfg(not(target_os = "linux"))]
fn short_name(_opened: &File, path: &Path) -> PathBuf {
    path.into()
}
