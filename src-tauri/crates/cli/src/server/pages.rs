//! The window's page and its files. They hold nothing of the user's, so they need no token.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use treadle_api::{ApiError, ErrorCode};

use super::Shared;
use super::guard::Failure;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; \
    worker-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const KINDS: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".css", "text/css"),
    (".woff2", "font/woff2"),
    (".svg", "image/svg+xml"),
];

/// A file of the built UI, by its path there.
pub type Pages = Arc<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

pub async fn serve(State(server): State<Shared>, uri: Uri) -> Result<Response, Failure> {
    let missing = || ApiError::fixed(ErrorCode::NotFound, "There is no such page.");
    // An asset's name has the hash of its content. The terminal's page is not among them.
    let (path, caching) = match uri.path() {
        "/" => ("index.html", "no-cache"),
        path if path.starts_with("/assets/") && !path.contains("..") => (&path[1..], "max-age=31536000, immutable"),
        _ => return Err(missing().into()),
    };
    let (_, kind) = KINDS.iter().find(|(ending, _)| path.ends_with(ending)).ok_or_else(missing)?;
    let headers =
        [(header::CONTENT_TYPE, *kind), (header::CONTENT_SECURITY_POLICY, POLICY), (header::CACHE_CONTROL, caching)];
    Ok((headers, (server.pages)(path).ok_or_else(missing)?).into_response())
}
