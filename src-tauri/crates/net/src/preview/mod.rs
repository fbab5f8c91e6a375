//! Serves threads' servers to the window's preview frame, each under a host name of its own.
//!
//! A server is sent what it would get as `localhost:PORT`, so it needs no set-up for this.

mod headers;
mod page;

use std::convert::Infallible;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::{Request, Response, StatusCode, Version};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

/// The window's page is on this site too. Otherwise a preview's scripts would get no cookies, as a third party's.
pub const SITE: &str = "treadle.localhost";
const PROBE: &str = "/__treadle__/probe.js";
const REPORT: &str = "/__treadle__/report";
const REPORT_BYTES: usize = 64 * 1024;

type Body = UnsyncBoxBody<Bytes, hyper::Error>;
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// One server of one thread, as the frame names it.
#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    /// It stands for the thread, and cannot be guessed.
    pub token: String,
    pub port: u16,
    pub proxy_port: u16,
}

pub trait Previews: Send + Sync + 'static {
    /// The error is shown in the frame.
    fn connect(&self, address: &Address) -> impl Future<Output = io::Result<TcpStream>> + Send;
    /// What the probe says of its page, or what the page pretends that it says.
    fn report(&self, address: &Address, json: &[u8]);
    /// The script that is put first in every page.
    fn probe(&self) -> Bytes;
}

impl Address {
    pub fn origin(&self) -> String {
        format!("http://{}.{}.{SITE}:{}", self.port, self.token, self.proxy_port)
    }

    fn of_host(host: &str) -> Option<Self> {
        let (name, proxy_port) = host.split_once(':')?;
        let (port, token) = name.strip_suffix(SITE)?.strip_suffix('.')?.split_once('.')?;
        Some(Self { token: token.into(), port: port.parse().ok()?, proxy_port: proxy_port.parse().ok()? })
    }
}

/// Serves until it is dropped.
pub async fn serve(listener: std::net::TcpListener, previews: Arc<impl Previews>) -> io::Result<()> {
    crate::proxy::accept(listener, |client| {
        let previews = previews.clone();
        async move {
            let service = hyper::service::service_fn(|request| async {
                let reply = answer(request, previews.as_ref()).await;
                Ok::<_, Infallible>(reply.unwrap_or_else(|error| {
                    own(StatusCode::BAD_GATEWAY, "text/plain; charset=utf-8", error.to_string().into())
                }))
            });
            let connection = hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(client), service);
            connection.with_upgrades().await.map_err(io::Error::other)
        }
    })
    .await
}

async fn answer(request: Request<Incoming>, previews: &impl Previews) -> Result<Response<Body>, Failure> {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    let address = host.and_then(Address::of_host).ok_or("There is no such preview.")?;
    match request.uri().path() {
        PROBE => Ok(own(StatusCode::OK, "text/javascript; charset=utf-8", previews.probe())),
        REPORT => {
            previews.report(&address, &Limited::new(request.into_body(), REPORT_BYTES).collect().await?.to_bytes());
            Ok(own(StatusCode::OK, "text/plain", Bytes::new()))
        }
        _ => relay(request, &address, previews.connect(&address).await?).await,
    }
}

async fn relay(
    mut request: Request<Incoming>,
    address: &Address,
    server: TcpStream,
) -> Result<Response<Body>, Failure> {
    let (is_page, upgrade) = (headers::asks_for_page(request.headers()), hyper::upgrade::on(&mut request));
    headers::inward(request.headers_mut(), address, is_page)?;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(server)).await?;
    // It ends with the reply's body, or when that is dropped.
    tokio::spawn(connection.with_upgrades());
    let mut reply = sender.send_request(request).await?;
    if reply.status() == StatusCode::SWITCHING_PROTOCOLS {
        let theirs = hyper::upgrade::on(&mut reply);
        tokio::spawn(async move {
            let (client, server) = tokio::try_join!(upgrade, theirs).map_err(io::Error::other)?;
            tokio::io::copy_bidirectional(&mut TokioIo::new(client), &mut TokioIo::new(server)).await
        });
        return Ok(reply.map(BodyExt::boxed_unsync));
    }
    let (mut head, body) = reply.into_parts();
    head.version = Version::HTTP_11;
    let nonce = headers::outward(&mut head.headers, address);
    if !(is_page && head.status != StatusCode::PARTIAL_CONTENT && headers::is_plain_html(&head.headers)) {
        return Ok(Response::from_parts(head, body.boxed_unsync()));
    }
    head.headers.remove(header::CONTENT_LENGTH);
    Ok(Response::from_parts(head, page::with_probe(body, nonce.as_deref()).await?))
}

fn own(status: StatusCode, kind: &'static str, bytes: Bytes) -> Response<Body> {
    let mut reply = Response::new(Full::new(bytes).map_err(|never| match never {}).boxed_unsync());
    *reply.status_mut() = status;
    reply.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    reply.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    reply
}
