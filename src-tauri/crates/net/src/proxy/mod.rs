//! The only way out of a sandbox: an HTTP proxy that asks about each host, and the ports that the user has granted.

mod route;

use std::convert::Infallible;
use std::future::Future;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use http_body_util::{Either, Full};
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::upgrade::OnUpgrade;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

pub(crate) use self::route::vet;
pub use self::route::{Refusal, Upstream};
use self::route::{Target, connect};

/// More wait their turn.
const MAX_CONNECTIONS: usize = 200;

type Reply = Response<Either<Incoming, Full<Bytes>>>;

/// Decides where one sandbox's commands may connect. A host is in lower case, and has no final dot.
pub trait Guard: Send + Sync + 'static {
    /// It is asked before the name is looked up, since a lookup alone can carry data out.
    fn admits(&self, host: &str, port: u16) -> impl Future<Output = bool> + Send;
    fn may_be_private(&self, host: &str) -> bool;
    fn note_refusal(&self, host: &str, refusal: &Refusal);

    /// Set where a loopback address stands for something other than this machine's.
    fn loopback(&self, _port: u16) -> impl Future<Output = Option<Result<TcpStream, Refusal>>> + Send {
        async { None }
    }
}

/// Serves until it is dropped, which ends its connections too.
pub async fn serve(listener: std::net::TcpListener, upstream: Upstream, guard: Arc<impl Guard>) -> io::Result<()> {
    let upstream = Arc::new(upstream);
    accept(listener, |client| converse(client, upstream.clone(), guard.clone())).await
}

/// A connection to a host, on the terms that a command would get one.
pub async fn dial(host: &str, port: u16, upstream: &Upstream, guard: &impl Guard) -> Result<TcpStream, Refusal> {
    let target = format!("{host}:{port}").parse().ok().and_then(|uri| Target::of(&uri, true));
    Ok(connect(&target.ok_or(Refusal::NotAllowed)?, upstream, guard).await?.0)
}

/// Passes each connection on to the same port of the host's loopback.
pub async fn forward(listener: std::net::TcpListener) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    accept(listener, |mut client| async move {
        let mut server = match TcpStream::connect(("127.0.0.1", port)).await {
            Ok(server) => server,
            Err(_) => TcpStream::connect(("::1", port)).await?,
        };
        server.set_nodelay(true)?;
        copy_bidirectional(&mut client, &mut server).await.map(drop)
    })
    .await
}

pub(crate) async fn accept<F>(listener: std::net::TcpListener, handle: impl Fn(TcpStream) -> F) -> io::Result<()>
where
    F: Future<Output = io::Result<()>> + Send + 'static,
{
    listener.set_nonblocking(true)?;
    let (listener, mut open) = (TcpListener::from_std(listener)?, JoinSet::new());
    loop {
        tokio::select! {
            Some(ended) = open.join_next() => if let Ok(Err(error)) = ended {
                tracing::debug!(%error, "a proxied connection broke");
            },
            accepted = listener.accept(), if open.len() < MAX_CONNECTIONS => {
                match accepted.and_then(|(client, _)| client.set_nodelay(true).map(|()| client)) {
                    Ok(client) => drop(open.spawn(handle(client))),
                    Err(error) => {
                        tracing::warn!(%error, "a connection to a proxy could not be accepted");
                        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
                    }
                }
            }
        }
    }
}

async fn converse(client: TcpStream, upstream: Arc<Upstream>, guard: Arc<impl Guard>) -> io::Result<()> {
    let tunnel = Mutex::new(None);
    let service = hyper::service::service_fn(|request| async {
        let (reply, opened) = answer(request, &upstream, guard.as_ref()).await;
        *tunnel.lock().unwrap_or_else(PoisonError::into_inner) = opened;
        Ok::<_, Infallible>(reply)
    });
    let connection = hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(client), service);
    connection.with_upgrades().await.map_err(io::Error::other)?;
    let Some((client, mut server)) = tunnel.into_inner().unwrap_or_else(PoisonError::into_inner) else { return Ok(()) };
    copy_bidirectional(&mut TokioIo::new(client.await.map_err(io::Error::other)?), &mut server).await.map(drop)
}

/// Each request on a connection is judged by itself.
async fn answer(
    request: Request<Incoming>,
    upstream: &Upstream,
    guard: &impl Guard,
) -> (Reply, Option<(OnUpgrade, TcpStream)>) {
    let is_tunnel = request.method() == Method::CONNECT;
    let Some(target) = Target::of(request.uri(), is_tunnel) else {
        return (
            plain(StatusCode::BAD_REQUEST, "This proxy takes CONNECT, and requests for http:// addresses.".into()),
            None,
        );
    };
    let attempt = async {
        let (server, proxy) = connect(&target, upstream, guard).await?;
        if is_tunnel {
            return Ok((plain(StatusCode::OK, String::new()), Some((hyper::upgrade::on(request), server))));
        }
        let reply = relay(request, &target, server, proxy).await;
        Ok((reply.map_err(|error| Refusal::Unreachable(error.to_string()))?.map(Either::Left), None))
    };
    attempt.await.unwrap_or_else(|refusal: Refusal| {
        guard.note_refusal(&target.host, &refusal);
        let status =
            if matches!(refusal, Refusal::Unreachable(_)) { StatusCode::BAD_GATEWAY } else { StatusCode::FORBIDDEN };
        (plain(status, format!("Treadle's sandbox: {} {refusal}.\n", target.host)), None)
    })
}

/// `proxy` is set where `server` is the user's own proxy, and holds its credentials if it has any.
async fn relay(
    mut request: Request<Incoming>,
    target: &Target,
    server: TcpStream,
    proxy: Option<Option<HeaderValue>>,
) -> Result<Response<Incoming>, Box<dyn std::error::Error + Send + Sync>> {
    let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
    // The client's own spelling of the host is not passed on, as the next reader could take it for another.
    let authority = target.authority();
    *request.uri_mut() = if proxy.is_some() { format!("http://{authority}{path}").parse()? } else { path.parse()? };
    let headers = request.headers_mut();
    ["proxy-connection", "proxy-authorization", "upgrade"].into_iter().for_each(|name| drop(headers.remove(name)));
    headers.insert(header::HOST, authority.strip_suffix(":80").unwrap_or(&authority).parse()?);
    headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    headers.extend(proxy.flatten().map(|credentials| (header::PROXY_AUTHORIZATION, credentials)));
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(server)).await?;
    // It ends with the reply's body, or when that is dropped.
    tokio::spawn(connection);
    Ok(sender.send_request(request).await?)
}

fn plain(status: StatusCode, text: String) -> Reply {
    let mut reply = Response::new(Either::Right(Full::from(text)));
    *reply.status_mut() = status;
    reply
}
