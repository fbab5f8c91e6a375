//! Stands between a client and the scripted server: as an HTTP proxy, or as its HTTPS address.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::ModelServer;

/// Passes every request to one server, whatever host it names.
pub struct Relay {
    address: SocketAddr,
    state: Arc<State>,
    authority: String,
}

#[derive(Default)]
struct State {
    targets: Mutex<Vec<String>>,
    is_stopped: AtomicBool,
}

impl Relay {
    /// It takes `CONNECT` too, and then speaks HTTPS as `models.invalid`.
    pub fn proxy(server: &ModelServer) -> Self {
        Self::start(server, false)
    }

    /// HTTPS on loopback, with a certificate from an authority that nothing trusts yet.
    pub fn https(server: &ModelServer) -> Self {
        Self::start(server, true)
    }

    fn start(server: &ModelServer, is_tls: bool) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a loopback port");
        let address = listener.local_addr().expect("the port's number");
        let (state, (tls, authority)) = (Arc::new(State::default()), certify().expect("a certificate"));
        let (shared, behind) = (state.clone(), server.url().replace("http://", ""));
        thread::spawn(move || {
            for socket in listener.incoming().flatten().take_while(|_| !shared.is_stopped.load(Ordering::SeqCst)) {
                let hop = Hop { behind: behind.clone(), tls: tls.clone(), state: shared.clone() };
                // A client that distrusts the certificate leaves in the middle, so I/O errors are expected.
                thread::spawn(move || if is_tls { hop.secure(socket) } else { hop.plain(socket) }.ok());
            }
        });
        Self { address, state, authority }
    }

    /// `127.0.0.1:PORT`.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The certificate of its authority, as PEM.
    pub fn authority(&self) -> &str {
        &self.authority
    }

    /// What each request line named: a URL or, in a `CONNECT`, a host when it came as to a proxy, and else a path.
    pub fn targets(&self) -> Vec<String> {
        self.state.targets.lock().expect("the targets").clone()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.state.is_stopped.store(true, Ordering::SeqCst);
        // Only a connection wakes the thread that waits for one. If none can be made, that thread is gone.
        TcpStream::connect(self.address).ok();
    }
}

struct Hop {
    behind: String,
    tls: Arc<ServerConfig>,
    state: Arc<State>,
}

impl Hop {
    fn plain(&self, mut socket: TcpStream) -> io::Result<()> {
        let request = self.receive(&mut socket)?;
        if !request.starts_with(b"CONNECT") {
            return self.forward(&request, &mut socket);
        }
        socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        self.secure(socket)
    }

    fn secure(&self, socket: TcpStream) -> io::Result<()> {
        let mut stream = StreamOwned::new(ServerConnection::new(self.tls.clone()).map_err(io::Error::other)?, socket);
        let request = self.receive(&mut stream)?;
        self.forward(&request, &mut stream)
    }

    /// The whole request, with only a path in its first line.
    fn receive(&self, client: &mut impl Read) -> io::Result<Vec<u8>> {
        let mut reader = BufReader::new(client);
        let lines = reader.by_ref().lines().take_while(|line| !matches!(line.as_deref(), Ok("")));
        let head = lines.collect::<io::Result<Vec<String>>>()?;
        let target = head.first().and_then(|line| line.split(' ').nth(1)).ok_or(io::ErrorKind::InvalidData)?;
        self.state.targets.lock().expect("the targets").push(target.to_owned());
        let path = target.strip_prefix("http://").and_then(|rest| rest.find('/').map(|at| &rest[at..]));
        let mut request = (head.join("\r\n").replacen(target, path.unwrap_or(target), 1) + "\r\n\r\n").into_bytes();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        reader.take(length.unwrap_or(0)).read_to_end(&mut request)?;
        Ok(request)
    }

    fn forward(&self, request: &[u8], client: &mut impl Write) -> io::Result<()> {
        let mut server = TcpStream::connect(&self.behind)?;
        server.write_all(request)?;
        io::copy(&mut server, client)?;
        client.flush()
    }
}

fn certify() -> Result<(Arc<ServerConfig>, String), Box<dyn std::error::Error>> {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "A made-up company");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate()?)?;
    let key = KeyPair::generate()?;
    let certificate =
        CertificateParams::new(["127.0.0.1".into(), "models.invalid".into()])?.signed_by(&key, &authority)?;
    #[allow(deprecated, reason = "the product uses ring too")]
    let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
    Ok((Arc::new(config), authority.pem()))
}
