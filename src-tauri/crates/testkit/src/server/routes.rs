//! Answers one connection.

use std::io;
use std::net::TcpStream;

use serde_json::{Value, json};

use super::events::{self, Stream};
use super::http::{Connection, Incoming};
use super::step::{Fault, Instead};
use super::{Hold, Protocol, Request, SIDE_ANSWER, Shared, Step, fail, rules, say};

pub(super) fn serve(socket: TcpStream, shared: &Shared) -> io::Result<()> {
    let mut connection = Connection::new(socket)?;
    let Incoming { method, path, headers, body } = connection.receive()?;
    let protocol = match path.as_str() {
        "/v1/messages" => Protocol::Anthropic,
        "/v1/models" if headers.contains_key("anthropic-version") => Protocol::Anthropic,
        "/v1/responses" => Protocol::Responses,
        "/api/chat" => Protocol::Ollama,
        _ => Protocol::Chat,
    };
    let request = Request { protocol, headers, body: serde_json::from_slice(&body).unwrap_or_default() };
    let (key, models, show) = {
        let state = shared.lock();
        (state.key.clone(), state.models.clone(), state.show.clone())
    };
    let list = |field: &str| models.iter().map(|model| json!({field: model})).collect::<Value>();
    let step = match (method.as_str(), path.as_str()) {
        _ if key.is_some_and(|key| !has_key(&request, &key)) => fail(401, "authentication_error", "invalid API key"),
        ("GET", "/v1/models") => return connection.send_json(200, &[], &json!({"data": list("id")})),
        ("GET", "/api/tags") => return connection.send_json(200, &[], &json!({"models": list("name")})),
        ("POST", "/api/show") => return connection.send_json(200, &[], &show),
        ("POST", "/v1/messages" | "/v1/responses" | "/v1/chat/completions" | "/api/chat") => {
            next_step(&request, shared)
        }
        _ => fail(404, "not_found_error", "no such route"),
    };
    play(&mut connection, &request, &step, shared)
}

fn has_key(request: &Request, key: &str) -> bool {
    match request.protocol {
        Protocol::Anthropic => request.headers.get("x-api-key").is_some_and(|sent| sent == key),
        _ => request.headers.get("authorization") == Some(&format!("Bearer {key}")),
    }
}

fn next_step(request: &Request, shared: &Shared) -> Step {
    let violations = rules::violations(request);
    let mut state = shared.lock();
    if !violations.is_empty() {
        state.violations.extend_from_slice(&violations);
        return fail(400, "invalid_request_error", &violations.join("; "));
    }
    let (lane, fallback) =
        if request.tool_names().is_empty() { (&mut state.side, SIDE_ANSWER) } else { (&mut state.main, "Done.") };
    lane.requests.push(request.clone());
    lane.steps.pop_front().unwrap_or_else(|| say(fallback))
}

fn play(connection: &mut Connection, request: &Request, step: &Step, shared: &Shared) -> io::Result<()> {
    let protocol = request.protocol;
    let (deltas, ending) = match &step.instead {
        Some(Instead::Closure(choose)) => return play(connection, request, &choose(request), shared),
        Some(Instead::Refusal { status, body }) => return connection.send_json(*status, &step.headers, body),
        Some(Instead::Raw(bytes)) => (bytes.clone(), Vec::new()),
        Some(Instead::Events(list)) => (events::frames(protocol, list), Vec::new()),
        None => {
            let Stream { deltas, ending } = events::of(request, step);
            (events::frames(protocol, &deltas), events::frames(protocol, &ending))
        }
    };
    let content_type = if protocol == Protocol::Ollama { "application/x-ndjson" } else { "text/event-stream" };
    connection.begin(200, content_type, &step.headers)?;
    let sent = connection.send(&deltas);
    match &step.hold {
        Some(hold) => {
            hold.note_reached();
            sent.and_then(|()| hang(connection, protocol, hold, shared)).inspect_err(|_| hold.note_client_left())?;
        }
        None => sent?,
    }
    if step.fault == Some(Fault::Cut) || shared.lock().is_stopped {
        return Ok(());
    }
    connection.send(&ending)?;
    connection.end()
}

fn hang(connection: &mut Connection, protocol: Protocol, hold: &Hold, shared: &Shared) -> io::Result<()> {
    while !hold.is_released() && !shared.lock().is_stopped {
        connection.linger()?;
        connection.send(match protocol {
            Protocol::Anthropic => b"event: ping\ndata: {\"type\": \"ping\"}\n\n",
            Protocol::Responses | Protocol::Chat => b": keep-alive\n\n",
            Protocol::Ollama => b"\n",
        })?;
    }
    Ok(())
}
