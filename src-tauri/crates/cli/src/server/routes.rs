//! The commands as routes, and subscriptions as server-sent events.

use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use treadle_api::{ApiError, Caller, CommandInfo, ErrorCode, Reply, Updates, dispatch};
use treadle_engine::Admitted;

use super::guard::{Client, Failure, text};
use super::{Server, Shared};

const BODY_TIME: Duration = Duration::from_secs(30);
const KEY_BYTES: std::ops::RangeInclusive<usize> = 1..=200;

/// A request's JSON. With no body it is null.
pub struct Input(Value);

fn invalid(message: &'static str) -> ApiError {
    ApiError::fixed(ErrorCode::InvalidInput, message)
}

impl FromRequest<Shared> for Input {
    type Rejection = Failure;

    async fn from_request(request: Request, server: &Shared) -> Result<Self, Failure> {
        match tokio::time::timeout(BODY_TIME, Bytes::from_request(request, server)).await {
            Ok(Ok(bytes)) if bytes.is_empty() => Ok(Self(Value::Null)),
            Ok(Ok(bytes)) => Ok(Self(serde_json::from_slice(&bytes).map_err(|_| invalid("The body is no JSON."))?)),
            Ok(Err(refusal)) => {
                Err(Failure(refusal.status(), invalid("The body cannot be read. It has at most 4 MiB.")))
            }
            Err(_) => Err(Failure(StatusCode::REQUEST_TIMEOUT, invalid("The body has not arrived in 30 seconds."))),
        }
    }
}

impl Server {
    /// It runs in a task of its own, so a client that hangs up leaves nothing half done.
    pub async fn call(
        &self,
        client: &Admitted,
        key: Option<&str>,
        name: &str,
        input: Value,
    ) -> Result<Reply, ApiError> {
        let (engine, client, key, name) = (self.engine.clone(), client.clone(), key.map(String::from), name.to_owned());
        let call = tokio::spawn(async move {
            match key {
                Some(key) => Box::pin(engine.call_once(&client, &key, &name, input)).await,
                None => Box::pin(dispatch(&engine, client.caller, &name, input)).await,
            }
        });
        call.await.unwrap_or_else(|_| Err(ApiError::fixed(ErrorCode::Internal, "Treadle hit a fault of its own.")))
    }

    fn stream(&self, client: Admitted, events: impl Stream<Item = Event> + Send + 'static) -> Response {
        let events = events.take_until(self.engine.clone().until_revoked(client.device));
        Sse::new(events.map(Ok::<_, std::convert::Infallible>)).keep_alive(KeepAlive::default()).into_response()
    }
}

fn wants_events(headers: &HeaderMap) -> bool {
    text(headers, header::ACCEPT).is_some_and(|kinds| kinds.contains("text/event-stream"))
}

async fn first_of(mut updates: Updates<Value>) -> Result<Response, Failure> {
    let first = updates.next().await.ok_or_else(|| ApiError::fixed(ErrorCode::Storage, "That could not be read."))?;
    Ok(Json(&first["update"]).into_response())
}

pub async fn command(
    State(server): State<Shared>,
    Client(client): Client,
    name: Result<Path<String>, PathRejection>,
    headers: HeaderMap,
    Input(input): Input,
) -> Result<Response, Failure> {
    let command = name.ok().and_then(|name| CommandInfo::named(&name));
    let command = command.ok_or_else(|| ApiError::fixed(ErrorCode::NotFound, "There is no such command."))?;
    let key = text(&headers, "idempotency-key")
        .filter(|_| !command.is_open_to(Caller::Reader) && command.is_open_to(client.caller));
    if key.is_some_and(|key| !KEY_BYTES.contains(&key.len())) {
        return Err(invalid("An idempotency key has 1 to 200 characters of ASCII.").into());
    }
    match server.call(&client, key, command.name, input).await? {
        Reply::Value(value) => Ok(Json(value).into_response()),
        Reply::Updates(updates) if wants_events(&headers) => {
            Ok(server.stream(client, updates.map(|it| Event::default().data(it.to_string()))))
        }
        Reply::Updates(updates) => first_of(updates).await,
    }
}

pub async fn events(
    State(server): State<Shared>,
    Client(client): Client,
    thread: Result<Path<String>, PathRejection>,
    query: Result<Query<Vec<(String, String)>>, QueryRejection>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let (Ok(Path(thread)), Ok(Query(query))) = (thread, query) else {
        return Err(invalid("The address is malformed.").into());
    };
    let after =
        text(&headers, "last-event-id").or(query.iter().find(|(name, _)| name == "after").map(|(_, seq)| seq.as_str()));
    let after: u64 = after.map_or(Ok(0), str::parse).map_err(|_| invalid("An event's id is a whole number."))?;
    match server.call(&client, None, "watch_events", json!({"thread": thread, "after": after})).await? {
        Reply::Updates(pages) if wants_events(&headers) => {
            let event = |record: &Value| Event::default().id(record["seq"].to_string()).data(record.to_string());
            let events = move |page: Value| {
                stream::iter(page["update"]["events"].as_array().into_iter().flatten().map(event).collect::<Vec<_>>())
            };
            Ok(server.stream(client, pages.flat_map(events)))
        }
        Reply::Updates(pages) => first_of(pages).await,
        Reply::Value(page) => Ok(Json(page).into_response()),
    }
}

pub async fn pair(State(server): State<Shared>, Input(input): Input) -> Result<Response, Failure> {
    server.rates.count(None)?;
    let (code, name) = input["code"]
        .as_str()
        .zip(input["name"].as_str())
        .ok_or_else(|| invalid("Pairing takes a code and a name."))?;
    Ok(Json(json!({"token": server.engine.pair(code, name)?})).into_response())
}
