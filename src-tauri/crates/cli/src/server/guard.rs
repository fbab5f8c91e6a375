//! What every request passes: where it is from, whose it is, and how many came before it.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use treadle_api::{ApiError, DeviceId, ErrorCode};
use treadle_engine::Admitted;

use super::{Server, Shared};

/// Each client may send a request this often, after a burst.
const INTERVAL: Duration = Duration::from_millis(20);
const BURST: u32 = 300;
const HEADERS: [(HeaderName, &str); 3] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

/// For each device, when its allowance is whole again. All that have no valid token share one.
#[derive(Default)]
pub struct Rates(Mutex<HashMap<Option<DeviceId>, Instant>>);

pub struct Failure(pub StatusCode, pub ApiError);

pub struct Client(pub Admitted);

impl From<ApiError> for Failure {
    fn from(error: ApiError) -> Self {
        let status = match error.code {
            ErrorCode::InvalidInput => StatusCode::BAD_REQUEST,
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::InProgress => StatusCode::TOO_EARLY,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Unreachable | ErrorCode::Provider | ErrorCode::GitHub => StatusCode::FAILED_DEPENDENCY,
            ErrorCode::Storage | ErrorCode::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::CONFLICT,
        };
        Self(status, error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let extra = match self.0 {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        (self.0, extra, Json(self.1)).into_response()
    }
}

impl Rates {
    pub fn count(&self, device: Option<&DeviceId>) -> Result<(), ApiError> {
        let (mut all, now) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        let whole_at = all.entry(device.cloned()).or_insert(now);
        if *whole_at > now + INTERVAL * BURST {
            return Err(ApiError::fixed(
                ErrorCode::RateLimited,
                "There are too many requests. The limit is 50 a second.",
            ));
        }
        *whole_at = now.max(*whole_at) + INTERVAL;
        Ok(())
    }
}

impl Server {
    pub fn admit(&self, token: &str) -> Result<Admitted, ApiError> {
        let client = self.engine.admit(token);
        self.rates.count(client.as_ref().ok().map(|client| &client.device)).and(client)
    }

    /// Another site could point a name of its own at this machine, but not an address. A tunnel can change the port.
    fn knows(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
        authority.host().trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok()
            || names.any(|name| name.eq_ignore_ascii_case(authority.host()))
    }
}

pub fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

impl FromRequestParts<Shared> for Client {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, server: &Shared) -> Result<Self, Failure> {
        let credentials = text(&request.headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let token =
            credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
        Ok(Self(server.admit(token.unwrap_or_default())?))
    }
}

pub async fn screen(State(server): State<Shared>, request: Request, next: Next) -> Result<Response, Failure> {
    let (host, origin) =
        (text(request.headers(), header::HOST).unwrap_or_default(), text(request.headers(), header::ORIGIN));
    if !server.knows(host) {
        return Err(ApiError::fixed(
            ErrorCode::Forbidden,
            "Treadle does not answer to that name. Add it to its hosts.",
        )
        .into());
    }
    if origin.is_some_and(|origin| origin.split_once("://").is_none_or(|(_, own)| !own.eq_ignore_ascii_case(host))) {
        return Err(ApiError::fixed(ErrorCode::Forbidden, "Another site's page cannot call Treadle.").into());
    }
    let mut response = next.run(request).await;
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    Ok(response)
}
