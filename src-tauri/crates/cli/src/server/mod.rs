//! The HTTP server: the commands that are open to remote clients, and the window's own page.

mod connections;
mod guard;
mod pages;
mod routes;
mod socket;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use treadle_api::ErrorCode;
use treadle_engine::{Engine, Error, RemoteSettings, Serving};

pub use self::pages::Pages;

/// A message at its limit, with room for escapes.
const BODY_BYTES: usize = 4 << 20;
const MAX_SOCKETS: usize = 64;

struct Server {
    engine: Engine,
    pages: Pages,
    hosts: Vec<String>,
    rates: guard::Rates,
    sockets: Arc<Semaphore>,
    /// Cancelled when it stops.
    stopped: CancellationToken,
}

type Shared = Arc<Server>;

/// It needs a Tokio runtime.
pub fn start(engine: &Engine, settings: &RemoteSettings, pages: Pages) -> Result<Serving, Error> {
    let tls = connections::tls(settings)?;
    let unusable = |error| {
        Error::new(ErrorCode::Busy, format!("{} cannot be listened on: {error}.", settings.listen))
            .hint("Choose another port.")
    };
    let listener = connections::listen(settings.listen).map_err(unusable)?;
    let address =
        format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().map_err(unusable)?);
    let (engine, hosts, stopped) = (engine.clone(), settings.hosts.clone(), CancellationToken::new());
    let server = Arc::new(Server {
        engine,
        pages,
        hosts,
        rates: Default::default(),
        sockets: Semaphore::new(MAX_SOCKETS).into(),
        stopped: stopped.clone(),
    });
    let router = Router::new()
        .route("/v1/openapi.json", get(async || Json(treadle_api::openapi())))
        .route("/v1/threads/{thread}/events", get(routes::events))
        .route("/v1/{name}", post(routes::command))
        .route("/pair", post(routes::pair))
        .route("/socket", get(socket::open))
        .fallback(get(pages::serve))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(middleware::from_fn_with_state(server.clone(), guard::screen))
        .with_state(server);
    let stop = stopped.drop_guard();
    let task = tokio::spawn(async move {
        let _stop = stop;
        connections::accept(listener, tls, router).await;
    });
    Ok(Serving { address, task })
}
