//! Taking connections, with a bound on how many there are and on how long one may stall.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;
use treadle_api::ErrorCode;
use treadle_engine::{Error, RemoteSettings};

const MAX_CONNECTIONS: usize = 256;
/// A client that takes no byte for this long is dropped, as is one that sends no request.
const STALL: Duration = Duration::from_secs(10);
/// What the system holds for a client that lags.
const SEND_BYTES: u32 = 128 * 1024;

fn unusable(file: &Path, error: impl std::fmt::Display) -> Error {
    let name = file.file_name().unwrap_or_default().display();
    Error::new(ErrorCode::Settings, format!("{name} cannot be used for TLS: {error}."))
}

/// None for plain HTTP, which only loopback may have.
pub fn tls(RemoteSettings { listen, tls_cert, tls_key, .. }: &RemoteSettings) -> Result<Option<TlsAcceptor>, Error> {
    let (cert, key) = match (tls_cert, tls_key) {
        (Some(cert), Some(key)) => (cert, key),
        (None, None) if listen.ip().is_loopback() => return Ok(None),
        _ => {
            let problem = "TLS takes a certificate and its key, and any address but loopback needs it.";
            return Err(Error::new(ErrorCode::Settings, problem)
                .hint("Name both files, or reach loopback through an SSH tunnel."));
        }
    };
    let chain =
        CertificateDer::pem_file_iter(cert).and_then(Iterator::collect).map_err(|error| unusable(cert, error))?;
    let secret = PrivateKeyDer::from_pem_file(key).map_err(|error| unusable(key, error))?;
    let config = treadle_net::tls_server(chain, secret);
    Ok(Some(Arc::new(config.map_err(|error| unusable(cert, error))?).into()))
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.set_send_buffer_size(SEND_BYTES)?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS as u32)
}

/// Dropping it ends its connections.
pub async fn accept(listener: TcpListener, tls: Option<TlsAcceptor>, router: Router) {
    let mut open = JoinSet::new();
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept(), if open.len() < MAX_CONNECTIONS => accepted,
            Some(_) = open.join_next() => continue,
        };
        let Ok((stream, _)) = accepted else {
            // It may have run out of descriptors.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (mut stream, tls, router) = (TimeoutWriter::new(stream), tls.clone(), router.clone());
        stream.set_timeout(Some(STALL));
        open.spawn(async move {
            let Some(tls) = tls else { return converse(Box::pin(stream), router).await };
            if let Ok(Ok(stream)) = tokio::time::timeout(STALL, tls.accept(Box::pin(stream))).await {
                converse(stream, router).await;
            }
        });
    }
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static, router: Router) {
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(STALL).max_buf_size(SEND_BYTES as usize);
    // A connection that breaks is its client's concern.
    http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).with_upgrades().await.ok();
}
