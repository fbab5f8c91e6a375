//! Sends one request and turns a refusal into an error.

use std::time::SystemTime;

use bytes::Bytes;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;
use tokio::time::{Instant, timeout};

use crate::{Endpoint, Error, ErrorKind, Protocol, retry};

pub(crate) const MAX_ERROR_BYTES: usize = 64 * 1024;
const MAX_DOCUMENT_BYTES: usize = 16 * 1024 * 1024;

pub(crate) fn get(endpoint: &Endpoint, route: &str) -> Result<RequestBuilder, Error> {
    request(endpoint, Method::GET, route)
}

pub(crate) fn post(endpoint: &Endpoint, route: &str, json: impl Into<Bytes>) -> Result<RequestBuilder, Error> {
    Ok(request(endpoint, Method::POST, route)?.body(json.into()))
}

fn request(endpoint: &Endpoint, method: Method, route: &str) -> Result<RequestBuilder, Error> {
    let base = &endpoint.base_url;
    let client = treadle_net::client(base)
        .map_err(|error| config(format!("The provider cannot be used: {}.", root_cause(&error))))?;
    let has_credentials = endpoint.key().is_some() || !endpoint.headers.is_empty() || base.password().is_some();
    if has_credentials && base.scheme() != "https" && !treadle_net::is_loopback(base) && !endpoint.allows_http {
        return Err(config(format!(
            "Keys and extra headers are sent only over HTTPS or to this machine, not to {}. To send them anyway, \
             set the provider's allowHttpTo to \"{}\" in the settings.",
            endpoint.server(),
            base.host_str().unwrap_or_default(),
        )));
    }

    let (path, query) = route.split_once('?').map_or((route, None), |(path, query)| (path, Some(query)));
    let queries: Vec<&str> = base.query().into_iter().chain(query).collect();
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url.set_query((!queries.is_empty()).then(|| queries.join("&")).as_deref());
    let headers = headers(endpoint, method == Method::POST)?;
    Ok(client.request(method, url).headers(headers))
}

/// An extra header replaces one of the protocol's own.
fn headers(endpoint: &Endpoint, has_body: bool) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    if has_body {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    }
    if endpoint.protocol == Protocol::Anthropic {
        headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
    }
    let key = endpoint.key().map(|key| match (endpoint.key_header, endpoint.protocol) {
        (Some(name), _) => (name, key.to_owned()),
        (None, Protocol::Anthropic) => ("x-api-key", key.to_owned()),
        (None, Protocol::Gemini) => ("x-goog-api-key", key.to_owned()),
        (None, _) => ("authorization", format!("Bearer {key}")),
    });
    let extra = endpoint.headers.iter().map(|(name, value)| (name.as_str(), value.expose().to_owned()));
    for (name, value) in key.into_iter().chain(extra) {
        let unfit = || config(format!("The {name} header holds a character that HTTP does not allow."));
        let mut value = HeaderValue::try_from(value).map_err(|_| unfit())?;
        value.set_sensitive(true);
        headers.insert(HeaderName::try_from(name).map_err(|_| unfit())?, value);
    }
    Ok(headers)
}

fn config(message: String) -> Error {
    Error::new(ErrorKind::Config, message)
}

/// Sends `request` and waits for the head of a successful response.
pub(crate) async fn send(endpoint: &Endpoint, request: RequestBuilder) -> Result<Response, Error> {
    let sent = timeout(endpoint.idle_timeout, request.send()).await.map_err(|_| silent(endpoint))?;
    let response = sent.map_err(|error| broken(endpoint, error))?;
    if response.status().is_success() { Ok(response) } else { Err(refusal(endpoint, response).await) }
}

/// Sends `request` and reads its whole answer as JSON.
pub(crate) async fn document(endpoint: &Endpoint, request: RequestBuilder) -> Result<Value, Error> {
    let mut body = Vec::new();
    read(endpoint, send(endpoint, request).await?, &mut body, MAX_DOCUMENT_BYTES).await?;
    serde_json::from_slice(&body).map_err(|error| {
        let problem = if body.len() < MAX_DOCUMENT_BYTES { error.to_string() } else { "it is over 16 MiB".into() };
        let kind = if body.len() < MAX_DOCUMENT_BYTES { ErrorKind::WrongAddress } else { ErrorKind::Malformed };
        Error::new(kind, format!("The answer of {} cannot be read: {problem}.", endpoint.server()))
    })
}

async fn read(endpoint: &Endpoint, mut response: Response, body: &mut Vec<u8>, limit: usize) -> Result<(), Error> {
    let reading = async {
        while body.len() < limit
            && let Some(chunk) = response.chunk().await?
        {
            body.extend_from_slice(&chunk[..chunk.len().min(limit - body.len())]);
        }
        Ok(())
    };
    timeout(endpoint.idle_timeout, reading).await.map_err(|_| silent(endpoint))?.map_err(|e| broken(endpoint, e))
}

async fn refusal(endpoint: &Endpoint, response: Response) -> Error {
    let status = response.status().as_u16();
    let retry_after = retry::asked_wait(response.headers(), SystemTime::now());
    let should_retry = response.headers().get("x-should-retry").and_then(|value| value.to_str().ok()?.parse().ok());
    let mut body = Vec::new();
    if let Err(error) = read(endpoint, response, &mut body, MAX_ERROR_BYTES).await {
        tracing::debug!(%error, status, "the body of a refusal was cut short");
    }
    let body = serde_json::from_slice(&body).unwrap_or_else(|_| String::from_utf8_lossy(&body).into());
    let mut error = Error { should_retry, ..Error::reported(Some(status), &body) };
    error.retry_after = retry_after.or(error.retry_after);
    if let Some(wait) = error.retry_after.filter(|wait| wait.as_secs() >= 120) {
        error.message += &format!(" (It asks for a wait of {} minutes.)", wait.as_secs() / 60);
    }
    error
}

/// The next piece of a stream, or `None` at its end. The idle limit runs from `last_event`.
pub(crate) async fn chunk(
    endpoint: &Endpoint,
    response: &mut Response,
    last_event: Instant,
) -> Result<Option<Bytes>, Error> {
    // A timeout alone would never fire while keep-alives arrive faster than they are read.
    let patience = endpoint.idle_timeout.checked_sub(last_event.elapsed()).ok_or_else(|| silent(endpoint))?;
    timeout(patience, response.chunk()).await.map_err(|_| silent(endpoint))?.map_err(|error| broken(endpoint, error))
}

fn silent(endpoint: &Endpoint) -> Error {
    let message = format!("The server at {} sent nothing for {:?}.", endpoint.server(), endpoint.idle_timeout);
    Error::new(ErrorKind::Interrupted, message)
}

fn broken(endpoint: &Endpoint, error: reqwest::Error) -> Error {
    let is_connect = error.is_connect();
    // The TLS library's error is boxed inside I/O errors that hide it from `source`, so only its words are left.
    let cause = root_cause(&error.without_url());
    let (kind, what) = match is_connect {
        true if cause.contains("certificate") => (ErrorKind::Certificate, "Could not trust the certificate of"),
        true if cause.contains("corrupt message") => (ErrorKind::WrongAddress, "There is no HTTPS at"),
        true => (ErrorKind::Unreachable, "Could not connect to"),
        false => (ErrorKind::Interrupted, "Lost the connection to"),
    };
    Error::new(kind, format!("{what} {}: {cause}.", endpoint.server()))
}

fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string()
}

#[cfg(test)]
mod tests {
    use treadle_net::Secret;

    use super::*;

    fn build(base_url: &str, key: Option<&str>) -> Result<reqwest::Request, Error> {
        let (base_url, key) = (base_url.parse().unwrap(), key.map(Secret::new));
        let endpoint = Endpoint { key, ..Endpoint::new(Protocol::Chat, base_url, Default::default()) };
        Ok(get(&endpoint, "models?alt=sse")?.build().unwrap())
    }

    #[test]
    fn no_request_is_built_that_sends_a_key_in_the_clear() {
        assert_eq!(build("http://models.invalid", Some("key")).unwrap_err().kind, ErrorKind::Config);
        assert_eq!(build("http://me:key@models.invalid", None).unwrap_err().kind, ErrorKind::Config);
        assert!(build("http://models.invalid", Some(" ")).unwrap().headers().is_empty());
        assert!(build("https://models.invalid", Some("key")).unwrap().headers()["authorization"].is_sensitive());
    }

    #[test]
    fn a_route_keeps_the_path_and_query_of_the_base() {
        let request = build("http://models.invalid/v1/?version=1", None).unwrap();
        assert_eq!(request.url().as_str(), "http://models.invalid/v1/models?version=1&alt=sse");
    }
}
