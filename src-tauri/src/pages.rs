//! Serves the window's two pages, each from an origin of its own, and carries the terminal view's calls.

use std::sync::LazyLock;

use serde_json::Value;
use tauri::http::{Method, Request, Response, StatusCode, header};
use tauri::{AppHandle, Manager, UriSchemeContext, UriSchemeResponder, Wry};
use treadle_api::{ApiError, Caller, ErrorCode, Reply, TerminalId};
use treadle_engine::Engine;

use crate::first_answers;

pub const APP_SCHEME: &str = "treadle";
pub const TERMINAL_SCHEME: &str = "terminal";
/// Previews are on the same site, or their scripts would get no cookies. Windows serves a scheme as `http://SCHEME.localhost`.
const APP_ORIGIN: &str = if cfg!(windows) { "http://treadle.localhost" } else { "treadle://treadle.localhost" };
const MAIN_PAGE: &str = "/";
const TERMINAL_PAGE: &str = "/terminal.html";
/// xterm writes its own style sheets.
const TERMINAL_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'";

/// Any page can send a request to any scheme, but only the terminal's origin can read the page that holds this.
static TOKEN: LazyLock<String> =
    LazyLock::new(|| TerminalId::random().as_str().to_owned() + TerminalId::random().as_str());

type Answer = Response<Vec<u8>>;

/// Where the main page comes from.
pub fn app_origin(app: &AppHandle) -> String {
    let dev_server = app.config().build.dev_url.as_ref().filter(|_| tauri::is_dev());
    dev_server.map_or(APP_ORIGIN.into(), |url| url.origin().ascii_serialization())
}

pub fn serve_app(context: UriSchemeContext<Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let app = context.app_handle();
    match request.uri().path() {
        TERMINAL_PAGE => responder.respond(refusal(StatusCode::NOT_FOUND)),
        MAIN_PAGE => {
            let ((head, page), app) = (asset(app, MAIN_PAGE, None).into_parts(), app.clone());
            tauri::async_runtime::spawn(async move {
                responder.respond(Answer::from_parts(head, first_answers::add_to(page, &app).await));
            });
        }
        path => responder.respond(asset(app, path, None)),
    }
}

pub fn serve_terminal(context: UriSchemeContext<Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let app = context.app_handle().clone();
    tauri::async_runtime::spawn(async move {
        let (path, has_token) =
            (request.uri().path(), request.headers().get("x-token").is_some_and(|token| *token == *TOKEN));
        let policy = format!("{TERMINAL_POLICY}; frame-ancestors {}", app_origin(&app));
        responder.respond(match path.strip_prefix("/call/") {
            Some(name) if has_token && request.method() == Method::POST => call(&app, name, request.body()).await,
            Some(_) => refusal(StatusCode::FORBIDDEN),
            None if path == TERMINAL_PAGE => asset(&app, path, Some(policy))
                .map(|page| String::from_utf8_lossy(&page).replace("__TOKEN__", &TOKEN).into()),
            None if path.starts_with("/assets/") => asset(&app, path, Some(policy)),
            None => refusal(StatusCode::NOT_FOUND),
        });
    });
}

async fn call(app: &AppHandle, name: &str, body: &[u8]) -> Answer {
    let input = serde_json::from_slice(body).unwrap_or(Value::Null);
    let (status, json) = match treadle_api::dispatch(app.state::<Engine>().inner(), Caller::Terminal, name, input).await
    {
        Ok(Reply::Value(value)) => (StatusCode::OK, serde_json::to_vec(&value)),
        Ok(Reply::Updates(_)) => (
            StatusCode::BAD_REQUEST,
            serde_json::to_vec(&ApiError::fixed(ErrorCode::Forbidden, "A terminal has no subscriptions.")),
        ),
        Err(error) => (StatusCode::BAD_REQUEST, serde_json::to_vec(&error)),
    };
    let answer = Response::builder().status(status).header(header::CONTENT_TYPE, "application/json");
    json.ok().and_then(|json| answer.body(json).ok()).unwrap_or_else(|| refusal(StatusCode::INTERNAL_SERVER_ERROR))
}

/// With no `policy`, it has the one in the app's configuration.
fn asset(app: &AppHandle, path: &str, policy: Option<String>) -> Answer {
    let Some(asset) = app.asset_resolver().get(path.into()) else { return refusal(StatusCode::NOT_FOUND) };
    let answer = Response::builder()
        .header(header::CONTENT_TYPE, asset.mime_type)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    let answer = policy
        .or(asset.csp_header)
        .into_iter()
        .fold(answer, |answer, policy| answer.header(header::CONTENT_SECURITY_POLICY, policy));
    answer.body(asset.bytes).unwrap_or_else(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR))
}

fn refusal(status: StatusCode) -> Answer {
    let mut answer = Response::new(Vec::new());
    *answer.status_mut() = status;
    answer
}
