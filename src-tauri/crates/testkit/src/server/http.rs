//! Just enough HTTP/1.1: one request for each connection.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

/// Small and odd, so that frames are split as a network splits them.
const CHUNK_BYTES: usize = 61;
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Incoming {
    pub method: String,
    /// With its query.
    pub path: String,
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

pub(super) struct Connection(TcpStream);

impl Connection {
    pub fn new(socket: TcpStream) -> io::Result<Self> {
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        Ok(Self(socket))
    }

    pub fn receive(&mut self) -> io::Result<Incoming> {
        let mut reader = BufReader::new(&self.0);
        let mut lines = reader.by_ref().lines();
        let first = lines.next().ok_or(ErrorKind::UnexpectedEof)??;
        let mut words = first.split(' ').map(str::to_owned);
        let (method, path) = words.next().zip(words.next()).ok_or(ErrorKind::InvalidData)?;
        let mut headers = BTreeMap::new();
        while let Some((name, value)) = lines.next().ok_or(ErrorKind::UnexpectedEof)??.split_once(':') {
            headers.insert(name.to_ascii_lowercase(), value.trim().to_owned());
        }
        let mut body = vec![0; headers.get("content-length").and_then(|length| length.parse().ok()).unwrap_or(0)];
        reader.read_exact(&mut body)?;
        Ok(Incoming { method, path, headers, body })
    }

    pub fn send_json(&mut self, status: u16, headers: &[(String, String)], body: &Value) -> io::Result<()> {
        self.begin(status, "application/json", headers)?;
        self.send(body.to_string().as_bytes())?;
        self.end()
    }

    pub fn begin(&mut self, status: u16, content_type: &str, headers: &[(String, String)]) -> io::Result<()> {
        let extra: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let fixed = "connection: close\r\ntransfer-encoding: chunked\r\n";
        let head = format!("HTTP/1.1 {status} Scripted\r\ncontent-type: {content_type}\r\n{fixed}{extra}\r\n");
        self.0.write_all(head.as_bytes())
    }

    /// Sends `bytes` in chunks, one of which ends inside the first character that has several bytes.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (before, after) = bytes.split_at(bytes.iter().position(|byte| !byte.is_ascii()).map_or(0, |at| at + 1));
        let size = CHUNK_BYTES.max(bytes.len() / 1000);
        for chunk in before.chunks(size).chain(after.chunks(size)) {
            self.0.write_all(&[format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat())?;
        }
        Ok(())
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.0.write_all(b"0\r\n\r\n")
    }

    /// Waits a moment, and fails if the client has left.
    pub fn linger(&mut self) -> io::Result<()> {
        self.0.set_read_timeout(Some(Duration::from_millis(10)))?;
        match self.0.read(&mut [0]) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Err(e) if !matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                Err(e)
            }
            _ => Ok(()),
        }
    }
}
