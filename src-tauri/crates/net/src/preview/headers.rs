//! Translates between a preview's host name and the `localhost` that its server knows.

use hyper::HeaderMap;
use hyper::header::{self, HeaderName, HeaderValue, InvalidHeaderValue};
use url::Url;

use super::{Address, PROBE, REPORT};

fn has(headers: &HeaderMap, name: HeaderName, part: &str) -> bool {
    headers.get(name).and_then(|value| value.to_str().ok()).is_some_and(|value| value.to_lowercase().contains(part))
}

/// HTML that a script fetches is a part of a page, and gets no probe.
pub fn asks_for_page(headers: &HeaderMap) -> bool {
    match headers.get("sec-fetch-mode") {
        Some(mode) => mode == "navigate",
        None => has(headers, header::ACCEPT, "text/html"),
    }
}

pub fn is_plain_html(headers: &HeaderMap) -> bool {
    has(headers, header::CONTENT_TYPE, "text/html") && !headers.contains_key(header::CONTENT_ENCODING)
}

/// `change` gives none for a value that stays as it is.
fn rewrite(headers: &mut HeaderMap, name: HeaderName, mut change: impl FnMut(&str) -> Option<String>) {
    for (_, value) in headers.iter_mut().filter(|(own, _)| **own == name) {
        if let Some(new) = value.to_str().ok().and_then(&mut change).and_then(|new| new.parse().ok()) {
            *value = new;
        }
    }
}

/// The host of an absolute address, and what follows it.
fn split(url: &str) -> Option<(&str, &str)> {
    let rest = url.strip_prefix("http://")?;
    Some(rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len())))
}

pub fn inward(headers: &mut HeaderMap, address: &Address, is_page: bool) -> Result<(), InvalidHeaderValue> {
    headers.insert(header::HOST, format!("localhost:{}", address.port).parse()?);
    for name in [header::ORIGIN, header::REFERER] {
        rewrite(headers, name, |url| {
            let (host, rest) = split(url)?;
            let from = Address::of_host(host).filter(|from| from.token == address.token)?;
            Some(format!("http://localhost:{}{rest}", from.port))
        });
    }
    if is_page {
        headers.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
    }
    Ok(())
}

/// Returns the nonce that the page's policy wants on a script, if it has one.
pub fn outward(headers: &mut HeaderMap, address: &Address) -> Option<String> {
    ["connection", "keep-alive", "x-frame-options"].into_iter().for_each(|name| drop(headers.remove(name)));
    for name in [header::LOCATION, header::ACCESS_CONTROL_ALLOW_ORIGIN] {
        rewrite(headers, name, |url| {
            let port = Url::parse(url).ok().filter(crate::is_loopback)?.port_or_known_default()?;
            Some(Address { port, ..address.clone() }.origin() + split(url)?.1)
        });
    }
    rewrite(headers, header::SET_COOKIE, |cookie| {
        // Browsers take `localhost` for secure, and WebKit does not take a name under it for that.
        let is_kept = |part: &&str| {
            !["domain", "secure"].contains(&part.split('=').next().unwrap_or(part).trim().to_lowercase().as_str())
        };
        let mut parts = cookie.split(';');
        Some(parts.next().into_iter().chain(parts.filter(is_kept)).collect::<Vec<_>>().join(";"))
    });
    let mut nonce = None;
    rewrite(headers, header::CONTENT_SECURITY_POLICY, |policy| {
        let own = policy.split("'nonce-").nth(1).and_then(|rest| rest.split('\'').next());
        nonce = nonce.take().or(own.filter(|own| !own.contains(['"', '<', '&'])).map(String::from));
        Some(admitting_probe(policy, &address.origin()))
    });
    nonce
}

/// The policy, but for letting the page be framed and the probe load and report.
fn admitting_probe(policy: &str, origin: &str) -> String {
    let directive = |text: &str| {
        let paths: &[_] = match text.split_whitespace().next()?.to_lowercase().as_str() {
            "frame-ancestors" | "upgrade-insecure-requests" => return None,
            "default-src" => &[PROBE, REPORT],
            "script-src" | "script-src-elem" => &[PROBE],
            "connect-src" => &[REPORT],
            _ => return Some(text.trim().to_owned()),
        };
        Some(
            paths
                .iter()
                .fold(text.replace("'none'", "").trim().to_owned(), |text, path| format!("{text} {origin}{path}")),
        )
    };
    policy.split(';').filter_map(directive).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN: &str = "http://3000.t.treadle.localhost:9";

    fn through<T>(pass: impl Fn(&mut HeaderMap, &Address) -> T, name: &'static str, value: &str) -> String {
        let mut headers = HeaderMap::from_iter([(HeaderName::from_static(name), value.parse().unwrap())]);
        pass(&mut headers, &Address::of_host(&OWN[7..]).unwrap());
        headers[name].to_str().unwrap().replace(OWN, "OWN")
    }

    #[test]
    fn only_the_threads_own_previews_pass_for_localhost() {
        let origin = |value| through(|headers, address| inward(headers, address, false), "origin", value);
        assert_eq!(origin("http://5173.t.treadle.localhost:9"), "http://localhost:5173");
        assert_eq!(origin("http://5173.u.treadle.localhost:9"), "http://5173.u.treadle.localhost:9");
    }

    #[test]
    fn a_reply_keeps_the_frame_in_its_preview() {
        for (name, sent, expected) in [
            ("location", "http://127.0.0.1:3000/a?b=http://localhost:1", "OWN/a?b=http://localhost:1"),
            ("location", "https://example.org/", "https://example.org/"),
            ("access-control-allow-origin", "http://localhost:3000", "OWN"),
            ("set-cookie", "secure=1; Domain=localhost; Secure; HttpOnly", "secure=1; HttpOnly"),
            (
                "content-security-policy",
                "script-src 'none'; frame-ancestors 'none'; img-src *;",
                "script-src OWN/__treadle__/probe.js; img-src *",
            ),
        ] {
            assert_eq!(through(outward, name, sent), expected);
        }
    }
}
