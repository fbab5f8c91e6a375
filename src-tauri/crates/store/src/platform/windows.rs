use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use socket2::{Domain, SockAddr, Socket, Type};
/// Tokio has no Unix sockets here, but reads and writes any stream socket alike.
pub(crate) use tokio::net::TcpStream as Stream;
use tokio::sync::mpsc;

pub(crate) type Listener = mpsc::Receiver<io::Result<Socket>>;

/// It is as private as the folder above it, which in the user's profile is theirs alone.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Opens a file for appending. One that is open for nothing else cannot be locked.
pub fn open_private_file(path: &Path) -> io::Result<File> {
    OpenOptions::new().create(true).read(true).append(true).open(path)
}

/// A file that is open for appending cannot be given a length.
pub(crate) fn allocate(mut file: &File, bytes: u64) -> io::Result<()> {
    let missing = bytes.saturating_sub(file.metadata()?.len());
    io::copy(&mut io::repeat(0).take(missing), &mut file).map(drop)
}

pub(crate) fn path_to_bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

pub(crate) fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// Hosts take turns while the file is kept, or one could remove as dead a socket that is about to listen.
pub(crate) fn socket_folder(path: &Path) -> io::Result<(PathBuf, File)> {
    let turn = open_private_file(&path.join("turn"))?;
    turn.lock().map(|()| (path.into(), turn))
}

/// Tokio could not read a newcomer's address, so a thread accepts them.
pub(crate) fn listen(socket: &Path) -> io::Result<Listener> {
    let listener = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    listener.bind(&SockAddr::unix(socket)?)?;
    listener.listen(128)?;
    let (sender, accepted) = mpsc::channel(1);
    let pass_on = move || while sender.blocking_send(listener.accept().map(|(stream, _)| stream)).is_ok() {};
    std::thread::Builder::new().name("bus".into()).spawn(pass_on).map(|_| accepted)
}

pub(crate) async fn accept(listener: &mut Listener) -> io::Result<Stream> {
    register(listener.recv().await.ok_or(io::ErrorKind::BrokenPipe)??)
}

pub(crate) fn connect(socket: &Path) -> io::Result<Stream> {
    let stream = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    stream.connect(&SockAddr::unix(socket)?)?;
    register(stream)
}

fn register(stream: Socket) -> io::Result<Stream> {
    stream.set_nonblocking(true)?;
    Stream::from_std(stream.into())
}
