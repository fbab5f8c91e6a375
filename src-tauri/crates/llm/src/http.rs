//! Sends one request and turns a refusal into an error.

use std::time::SystemTime;

use reqwest::header::{AUTHORIZATION, HeaderValue};
use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;
use tokio::time::timeout;

use crate::{Endpoint, Error, ErrorKind, Protocol, retry};

pub(crate) const MAX_ERROR_BYTES: usize = 64 * 1024;
const MAX_DOCUMENT_BYTES: usize = 16 * 1024 * 1024;

pub(crate) fn get(endpoint: &Endpoint, route: &str) -> Result<RequestBuilder, Error> {
    request(endpoint, Method::GET, route)
}

pub(crate) fn post(endpoint: &Endpoint, route: &str, body: &Value) -> Result<RequestBuilder, Error> {
    Ok(request(endpoint, Method::POST, route)?.json(body))
}

fn request(endpoint: &Endpoint, method: Method, route: &str) -> Result<RequestBuilder, Error> {
    let config = |message: String| Error::new(ErrorKind::Config, message);
    let base = &endpoint.base_url;
    let client = treadle_net::client(base)
        .map_err(|error| config(format!("The provider cannot be used: {}.", root_cause(&error))))?;
    let has_credentials = endpoint.key().is_some() || base.password().is_some();
    if has_credentials && base.scheme() != "https" && !treadle_net::is_loopback(base) {
        return Err(config(format!("A key is sent only over HTTPS or to this machine, not to {}.", endpoint.server())));
    }

    let (path, query) = route.split_once('?').map_or((route, None), |(path, query)| (path, Some(query)));
    let mut url = base.clone();
    url.set_path(&format!("{}/{path}", base.path().trim_end_matches('/')));
    url.set_query(base.query().or(query));
    let mut request = client.request(method, url);
    if endpoint.protocol == Protocol::Anthropic {
        request = request.header("anthropic-version", "2023-06-01");
    }
    let Some(key) = endpoint.key() else { return Ok(request) };
    let (name, value) = match endpoint.protocol {
        Protocol::Anthropic => ("x-api-key", key.to_owned()),
        _ => (AUTHORIZATION.as_str(), format!("Bearer {key}")),
    };
    let mut value = HeaderValue::try_from(value).map_err(|_| config("The key holds a control character.".into()))?;
    value.set_sensitive(true);
    Ok(request.header(name, value))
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
        Error::new(ErrorKind::Malformed, format!("The answer of {} cannot be read: {problem}.", endpoint.server()))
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
    let mut error = Error { retry_after, should_retry, ..Error::reported(Some(status), &body) };
    if let Some(wait) = retry_after.filter(|wait| wait.as_secs() >= 120) {
        error.message += &format!(" (It asks for a wait of {} minutes.)", wait.as_secs() / 60);
    }
    error
}

pub(crate) fn silent(endpoint: &Endpoint) -> Error {
    let message = format!("The model at {} sent nothing for {:?}.", endpoint.server(), endpoint.idle_timeout);
    Error::new(ErrorKind::Interrupted, message)
}

pub(crate) fn broken(endpoint: &Endpoint, error: reqwest::Error) -> Error {
    let (kind, what) = match error.is_connect() {
        true => (ErrorKind::Unreachable, "Could not connect to"),
        false => (ErrorKind::Interrupted, "Lost the connection to"),
    };
    Error::new(kind, format!("{what} {}: {}.", endpoint.server(), root_cause(&error.without_url())))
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
        let endpoint = Endpoint { protocol: Protocol::Chat, base_url, key, idle_timeout: Default::default() };
        Ok(get(&endpoint, "models")?.build().unwrap())
    }

    #[test]
    fn no_request_is_built_that_sends_a_key_in_the_clear() {
        assert_eq!(build("http://models.invalid", Some("key")).unwrap_err().kind, ErrorKind::Config);
        assert_eq!(build("http://me:key@models.invalid", None).unwrap_err().kind, ErrorKind::Config);
        assert!(build("http://models.invalid", Some(" ")).unwrap().headers().is_empty());
        assert!(build("https://models.invalid", Some("key")).unwrap().headers()[AUTHORIZATION].is_sensitive());
    }

    #[test]
    fn a_route_keeps_the_path_and_query_of_the_base() {
        let request = build("http://models.invalid/v1/?version=1", None).unwrap();
        assert_eq!(request.url().as_str(), "http://models.invalid/v1/models?version=1");
    }
}
