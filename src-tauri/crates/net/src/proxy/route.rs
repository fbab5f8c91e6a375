//! From the host that a command names to a connection, directly or through the user's own proxy.

use std::io;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::time::Duration;

use hyper::Uri;
use hyper::header::HeaderValue;
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;
use url::Host;

use super::Guard;
use crate::address::{Reach, reach};

const LOOKUP: Duration = Duration::from_secs(15);
/// Behind a proxy, names often do not resolve at all.
const LOOKUP_BEHIND_PROXY: Duration = Duration::from_secs(2);
const CONNECT: Duration = Duration::from_secs(10);
const HEAD_BYTES: usize = 16 * 1024;
const NAME_BYTES: usize = 253;

/// Each message continues a sentence that starts with the host.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("is not an allowed host")]
    NotAllowed,
    #[error("has a private address, which is refused unless the user lists it in sandbox.network.privateDomains")]
    Private,
    #[error("has a metadata or reserved address, which is always refused")]
    Forbidden,
    #[error("could not be reached: {0}")]
    Unreachable(String),
}

/// The user's own proxies.
pub struct Upstream(Matcher);

impl Upstream {
    /// From `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY`, in either case.
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name: &str| variable(name).or_else(|| variable(&name.to_lowercase())).unwrap_or_default();
        let proxies = Matcher::builder().all(value("ALL_PROXY")).http(value("HTTP_PROXY")).https(value("HTTPS_PROXY"));
        Self(proxies.no(value("NO_PROXY")).build())
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Target {
    /// In its one spelling. An IPv6 address is in brackets.
    pub host: String,
    address: Option<IpAddr>,
    port: u16,
    is_tunnel: bool,
}

impl Target {
    pub fn of(uri: &Uri, is_tunnel: bool) -> Option<Self> {
        let port = if is_tunnel {
            uri.port_u16()?
        } else {
            uri.scheme_str().filter(|&it| it == "http").and(uri.port_u16().or(Some(80)))?
        };
        let host = Host::parse(uri.host()?.trim_end_matches('.')).ok()?;
        let is_name = |name: &str| {
            name.len() <= NAME_BYTES && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
        };
        let address = match &host {
            Host::Domain(name) => is_name(name).then_some(None)?,
            Host::Ipv4(address) => Some((*address).into()),
            Host::Ipv6(address) => Some((*address).into()),
        };
        Some(Self { host: host.to_string(), address, port, is_tunnel })
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    /// What is known of it without a lookup.
    fn plain_reach(&self) -> Reach {
        self.address.map_or(if self.is_loopback() { Reach::Private } else { Reach::Public }, reach)
    }

    fn is_loopback(&self) -> bool {
        let is_own = |address: IpAddr| address.is_loopback() || address.is_unspecified();
        self.address.map_or(self.host == "localhost" || self.host.ends_with(".localhost"), is_own)
    }
}

/// Connects only to an address that it has judged, so a second answer to the lookup changes nothing.
///
/// The second value is set if the connection is to the user's proxy and is no tunnel yet.
pub(super) async fn connect(
    target: &Target,
    upstream: &Upstream,
    guard: &impl Guard,
) -> Result<(TcpStream, Option<Option<HeaderValue>>), Refusal> {
    if target.is_loopback()
        && let Some(own) = guard.loopback(target.port).await
    {
        return own.map(|stream| (stream, None));
    }
    let may_be_private = guard.may_be_private(&target.host);
    judge([target.plain_reach()], may_be_private)?;
    if !guard.admits(&target.host, target.port).await {
        return Err(Refusal::NotAllowed);
    }
    let unreachable = |error: io::Error| Refusal::Unreachable(error.to_string());
    let uri = format!("{}://{}", if target.is_tunnel { "https" } else { "http" }, target.authority()).parse();
    let proxy = uri.ok().filter(|_| target.plain_reach() == Reach::Public).and_then(|uri| upstream.0.intercept(&uri));
    let Some(proxy) = proxy else {
        let addresses = look_up(target, LOOKUP).await.map_err(unreachable)?;
        judge(addresses.iter().map(reach_from_here), may_be_private)?;
        return Ok((first_to_answer(&addresses).await.map_err(unreachable)?, None));
    };
    if !may_be_private {
        judge(look_up(target, LOOKUP_BEHIND_PROXY).await.unwrap_or_default().iter().map(reach_from_here), false)?;
    }
    let chained = timeout(CONNECT + LOOKUP, chain(target, &proxy)).await.unwrap_or_else(|elapsed| Err(elapsed.into()));
    let stream = chained.map_err(|error| Refusal::Unreachable(format!("the user's proxy failed: {error}")))?;
    Ok((stream, (!target.is_tunnel).then(|| proxy.basic_auth().cloned())))
}

/// The judged addresses of a URL's host, and whether the user's proxy is to be used in their place.
pub(crate) async fn vet(
    url: &url::Url,
    may_be_private: bool,
    upstream: &Upstream,
) -> Result<(Vec<SocketAddr>, bool), Refusal> {
    let authority = url.host_str().zip(url.port_or_known_default()).map(|(host, port)| format!("{host}:{port}"));
    let target = authority.and_then(|it| Target::of(&it.parse().ok()?, true)).ok_or(Refusal::NotAllowed)?;
    judge([target.plain_reach()], may_be_private)?;
    let origin = url.origin().ascii_serialization().parse().ok().filter(|_| target.plain_reach() == Reach::Public);
    let is_proxied = origin.is_some_and(|uri| upstream.0.intercept(&uri).is_some());
    let addresses = match is_proxied {
        true => look_up(&target, LOOKUP_BEHIND_PROXY).await.unwrap_or_default(),
        false => look_up(&target, LOOKUP).await.map_err(|error| Refusal::Unreachable(error.to_string()))?,
    };
    judge(addresses.iter().map(reach_from_here), may_be_private).map(|()| (addresses, is_proxied))
}

/// One bad address spoils the name.
fn judge(reaches: impl IntoIterator<Item = Reach>, may_be_private: bool) -> Result<(), Refusal> {
    match reaches.into_iter().max() {
        Some(Reach::Forbidden) => Err(Refusal::Forbidden),
        Some(Reach::Private) if !may_be_private => Err(Refusal::Private),
        _ => Ok(()),
    }
}

/// This machine's own address may be a public one. Only its own can be bound.
fn reach_from_here(address: &SocketAddr) -> Reach {
    match reach(address.ip()) {
        Reach::Public if UdpSocket::bind((address.ip(), 0)).is_ok() => Reach::Private,
        other => other,
    }
}

async fn look_up(target: &Target, limit: Duration) -> io::Result<Vec<SocketAddr>> {
    Ok(timeout(limit, lookup_host(target.authority())).await??.collect())
}

async fn first_to_answer(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    for address in addresses {
        match timeout(CONNECT, TcpStream::connect(address)).await.unwrap_or_else(|elapsed| Err(elapsed.into())) {
            Ok(stream) => return stream.set_nodelay(true).map(|()| stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

async fn chain(target: &Target, proxy: &Intercept) -> io::Result<TcpStream> {
    let (uri, authority) = (proxy.uri(), target.authority());
    // Going round it instead could break the rules of the user's network.
    let host = uri
        .host()
        .filter(|_| uri.scheme_str() == Some("http"))
        .ok_or(io::Error::other("only an http:// proxy is supported"))?;
    let mut stream = TcpStream::connect(format!("{host}:{}", uri.port_u16().unwrap_or(80))).await?;
    stream.set_nodelay(true)?;
    if !target.is_tunnel {
        return Ok(stream);
    }
    let credentials = proxy.basic_auth().and_then(|value| value.to_str().ok());
    let credentials = credentials.map(|value| format!("Proxy-Authorization: {value}\r\n")).unwrap_or_default();
    stream
        .write_all(format!("CONNECT {authority} HTTP/1.1\r\nHost: {authority}\r\n{credentials}\r\n").as_bytes())
        .await?;
    // Byte by byte, as what follows the head belongs to the tunnel.
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && head.len() < HEAD_BYTES {
        head.push(stream.read_u8().await?);
    }
    match String::from_utf8_lossy(&head)
        .split(' ')
        .nth(1)
        .and_then(|status| status.get(..3)?.parse().ok())
        .unwrap_or(0u16)
    {
        200..300 => Ok(stream),
        status => Err(io::Error::other(format!("it answered {status}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_has_one_spelling_and_a_disguised_address_is_seen() {
        let target = |uri: &str| {
            Target::of(&uri.parse().unwrap(), !uri.contains('/')).map(|it| (it.authority(), it.plain_reach()))
        };
        assert_eq!(target("http://user@Example.ORG./a"), Some(("example.org:80".into(), Reach::Public)));
        assert_eq!(target("0x7f.1:443"), Some(("127.0.0.1:443".into(), Reach::Private)));
        assert_eq!(target("a.localhost:1"), Some(("a.localhost:1".into(), Reach::Private)));
        assert_eq!(target("http://2852039166/").unwrap().1, Reach::Forbidden);
        assert_eq!(
            ["/a", "https://example.org/", "example.org", "*.org:443", "a(b):1"].map(target),
            [const { None }; 5]
        );
    }

    #[test]
    fn one_private_address_among_a_names_refuses_it_and_metadata_is_never_opened() {
        assert_eq!(judge([Reach::Public, Reach::Private], false), Err(Refusal::Private));
        assert_eq!(judge([Reach::Public, Reach::Private], true), Ok(()));
        assert_eq!(judge([Reach::Forbidden, Reach::Public], true), Err(Refusal::Forbidden));
    }
}
