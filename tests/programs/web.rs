//! A stand-in for the internet: the user's own proxy, which answers every request itself.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::support::Desk;

pub struct Web {
    /// It serves `HOST/PATH` from here.
    pub folder: PathBuf,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Web {
    pub fn around(desk: &mut Desk) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        // With no attempts, looking a name up sends nothing.
        desk.set("HTTP_PROXY", &address)
            .set("HTTPS_PROXY", &address)
            .set("NO_PROXY", "127.0.0.1")
            .set("RES_OPTIONS", "attempts:0");
        let web = Self { folder: desk.repo.home().with_file_name("web"), requests: Arc::default() };
        let (folder, requests) = (web.folder.clone(), web.requests.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (folder, requests) = (folder.clone(), requests.clone());
                std::thread::spawn(move || serve(&stream, &folder, &requests));
            }
        });
        web
    }

    pub fn put(&self, address: &str, content: impl AsRef<[u8]>) {
        let file = self.folder.join(address);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, content).unwrap();
    }

    /// Each as `HOST/PATH`.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn serve(mut stream: &TcpStream, folder: &Path, requests: &Mutex<Vec<String>>) -> Option<()> {
    let (mut lines, mut tunnel) = (BufReader::new(stream).lines().map_while(Result::ok), String::new());
    let address = loop {
        let head: Vec<_> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
        let target = head.first()?.split(' ').nth(1)?;
        if !head[0].starts_with("CONNECT") {
            break tunnel + target.trim_start_matches("http://");
        }
        tunnel = target.into();
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").ok()?;
    };
    let address = address.replacen(":80/", "/", 1);
    let (status, body) = std::fs::read(folder.join(&address)).map_or((404, Vec::new()), |body| (200, body));
    requests.lock().unwrap().push(address);
    let head = format!(
        "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-type: text/html\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat()).ok()
}
