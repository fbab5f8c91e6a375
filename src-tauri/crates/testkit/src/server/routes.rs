//! Answers one connection.

use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::events::{self, Stream};
use super::http::{Connection, Incoming};
use super::step::{Fault, Instead};
use super::{Hold, Protocol, Request, SIDE_ANSWER, Shared, Step, call, fail, refuse, rules, say};

/// The one tool of Treadle's connection test.
const TEST_TOOL: &str = "get_word";

pub(super) fn serve(socket: TcpStream, shared: &Shared) -> io::Result<()> {
    let mut connection = Connection::new(socket)?;
    let Incoming { method, path, headers, body } = connection.receive()?;
    let route = path.split('?').next().unwrap_or_default().to_owned();
    shared.lock().routes.push(format!("{method} {route}"));
    // Azure has OpenAI's routes under this prefix.
    let route = route.strip_prefix("/openai").unwrap_or(&route);
    let protocol = match route {
        "/v1/messages" => Protocol::Anthropic,
        "/v1/models" if headers.contains_key("anthropic-version") => Protocol::Anthropic,
        "/v1/responses" => Protocol::Responses,
        _ if route.starts_with("/v1beta/models") => Protocol::Gemini,
        _ if route.starts_with("/api/") => Protocol::Ollama,
        _ => Protocol::Chat,
    };
    let request = Request { protocol, path, headers, body: serde_json::from_slice(&body).unwrap_or_default() };
    let key = shared.lock().key.clone();
    let step = match (method.as_str(), route) {
        _ if key.is_some_and(|key| !has_key(&request, &key)) => bad_key(protocol),
        ("GET", "/v1/models" | "/v1beta/models" | "/api/tags") => {
            return connection.send_json(200, &[], &models(protocol, shared));
        }
        ("POST", "/api/show") => return connection.send_json(200, &[], &show(&request, shared)),
        ("POST", "/api/pull") => pull(&request, shared),
        ("POST", "/v1/messages" | "/v1/responses" | "/v1/chat/completions" | "/api/chat") => {
            next_step(&request, shared)
        }
        ("POST", _) if protocol == Protocol::Gemini && route.ends_with(":streamGenerateContent") => {
            next_step(&request, shared)
        }
        _ => fail(404, "not_found_error", "no such route"),
    };
    play(&mut connection, &request, &step, shared)
}

fn has_key(request: &Request, key: &str) -> bool {
    let sent = |name: &str| request.headers.get(name).map(String::as_str);
    match request.protocol {
        Protocol::Anthropic => sent("x-api-key") == Some(key),
        Protocol::Gemini => sent("x-goog-api-key") == Some(key),
        _ if request.path.starts_with("/openai/") && sent("api-key") == Some(key) => true,
        _ => sent("authorization") == Some(&format!("Bearer {key}")),
    }
}

fn bad_key(protocol: Protocol) -> Step {
    if protocol != Protocol::Gemini {
        return fail(401, "authentication_error", "invalid API key");
    }
    let details = json!([{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]);
    let message = "API key not valid. Please pass a valid API key.";
    refuse(400, json!({"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT", "details": details}}))
}

fn models(protocol: Protocol, shared: &Shared) -> Value {
    let models = shared.lock().models.clone();
    let gemini =
        |id: &str, method: &str| json!({"name": format!("models/{id}"), "supportedGenerationMethods": [method]});
    match protocol {
        Protocol::Gemini => {
            let all = models.iter().map(|id| gemini(id, "generateContent")).chain([gemini("embedder", "embedContent")]);
            json!({"models": all.collect::<Value>()})
        }
        Protocol::Ollama => json!({"models": models.iter().map(|id| json!({"name": id})).collect::<Value>()}),
        _ => json!({"data": models.iter().map(|id| json!({"id": id})).collect::<Value>()}),
    }
}

fn show(request: &Request, shared: &Shared) -> Value {
    let state = shared.lock();
    if state.toolless.contains(&request.model()) { json!({"capabilities": ["completion"]}) } else { state.show.clone() }
}

fn pull(request: &Request, shared: &Shared) -> Step {
    let mut state = shared.lock();
    state.pull.requests.push(request.clone());
    state.pull.steps.pop_front().unwrap_or_else(|| {
        state.models.push(request.model());
        let layer = json!({"status": "pulling 0a", "digest": "sha256:0a", "total": 1000, "completed": 1000});
        super::events([json!({"status": "pulling manifest"}), layer, json!({"status": "success"})])
    })
}

fn next_step(request: &Request, shared: &Shared) -> Step {
    let violations = rules::violations(request);
    let mut state = shared.lock();
    if !violations.is_empty() {
        state.violations.extend_from_slice(&violations);
        return fail(400, "invalid_request_error", &violations.join("; "));
    }
    if state.passes_tests && request.tool_names() == [TEST_TOOL] {
        state.side.requests.push(request.clone());
        return request.results().pop().map_or_else(|| call(TEST_TOOL, json!({})), say);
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
    let sent = match step.pace {
        Some(pace) => trickle(connection, &deltas, pace),
        None => connection.send(&deltas),
    };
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

/// Sends server-sent events one by one. It keeps to the clock, so a busy machine does not lower the rate.
fn trickle(connection: &mut Connection, frames: &[u8], pace: Duration) -> io::Result<()> {
    let (mut due, mut piece) = (Instant::now(), Vec::new());
    for line in frames.split_inclusive(|byte| *byte == b'\n') {
        piece.extend_from_slice(line);
        if line.trim_ascii().is_empty() {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            connection.send(&std::mem::take(&mut piece))?;
            due += pace;
        }
    }
    if piece.is_empty() { Ok(()) } else { connection.send(&piece) }
}

fn hang(connection: &mut Connection, protocol: Protocol, hold: &Hold, shared: &Shared) -> io::Result<()> {
    while !hold.is_released() && !shared.lock().is_stopped {
        connection.linger()?;
        connection.send(match protocol {
            Protocol::Anthropic => b"event: ping\ndata: {\"type\": \"ping\"}\n\n",
            Protocol::Responses | Protocol::Chat => b": keep-alive\n\n",
            Protocol::Gemini => b"data: {\"candidates\": [{\"content\": {\"parts\": [{\"text\": \"\"}]}}]}\r\n\r\n",
            Protocol::Ollama => b"\n",
        })?;
    }
    Ok(())
}
