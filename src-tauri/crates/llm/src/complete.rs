//! One reply from a model, through as many attempts as it takes.

use serde_json::Value;
use tokio::time::{Instant, sleep, timeout};

use crate::concession::{self, Concession};
use crate::frames::Frames;
use crate::retry::{Attempts, NextAttempt};
use crate::wire::{Flow, Report, Wire};
use crate::{Endpoint, Error, ErrorKind, Progress, Reply, Request, Retry, history, http};

/// What one request leaves for the next. It serves one model and one conversation that only grows at its end.
#[derive(Default)]
pub struct Memo {}

/// Streams one reply. Dropping the future closes the connection.
pub async fn complete(
    endpoint: &Endpoint,
    request: Request<'_>,
    retry: Retry,
    on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
) -> Result<Reply, Error> {
    if let Some(tool) = request.tools.iter().find(|tool| !history::is_valid_name(&tool.name)) {
        let message = format!("The tool name {:?} is not 1 to 64 letters, digits, _ or -.", tool.name);
        return Err(Error::new(ErrorKind::Config, message).presentable(endpoint));
    }
    let mut attempts = Attempts::new(retry);
    let mut conceded = Vec::new();
    loop {
        let started = Instant::now();
        let error = match attempt(endpoint, request, &mut conceded, on_progress).await {
            Ok(reply) => return Ok(reply.settled()),
            Err(error) => error.presentable(endpoint),
        };
        let Some(NextAttempt { attempt, max_attempts, wait }) = attempts.after(&error, started.elapsed()) else {
            return Err(error);
        };
        on_progress(Progress::Retrying { attempt, max_attempts, wait, error: &error });
        sleep(wait).await;
    }
}

/// Sends the request, and again without each part that the server objects to.
async fn attempt(
    endpoint: &Endpoint,
    request: Request<'_>,
    conceded: &mut Vec<Concession>,
    report: &mut Report<'_>,
) -> Result<Reply, Error> {
    let wire = Wire::for_request(endpoint, request).await?;
    loop {
        let post = http::post(endpoint, wire.route(), &wire.body(request, conceded))?;
        let error = match http::send(endpoint, post).await {
            Ok(response) => return stream(endpoint, &wire, response, report).await,
            Err(error) => error,
        };
        // A concession that is made already, or that has nothing to remove, leaves the body as it is.
        let changes_body = |cure: &Concession| {
            wire.body(request, &[conceded.as_slice(), &[*cure]].concat()) != wire.body(request, conceded)
        };
        let Some(cure) = concession::cures(&error).into_iter().find(changes_body) else { return Err(error) };
        tracing::info!(?cure, error = %error.presentable(endpoint), "sending the request again without a part");
        conceded.push(cure);
    }
}

async fn stream(
    endpoint: &Endpoint,
    wire: &Wire,
    mut response: reqwest::Response,
    report: &mut Report<'_>,
) -> Result<Reply, Error> {
    let (framing, mut decoder) = wire.decoder();
    let mut frames = Frames::new(framing);
    let mut last_event = Instant::now();
    // The body until its first event, in case it turns out to be no stream at all.
    let mut head = Some(Vec::new());
    loop {
        // A timeout alone would never fire while keep-alives arrive faster than they are read.
        let patience = endpoint.idle_timeout.checked_sub(last_event.elapsed()).ok_or_else(|| http::silent(endpoint))?;
        let chunk = timeout(patience, response.chunk()).await.map_err(|_| http::silent(endpoint))?;
        let chunk = chunk.map_err(|error| http::broken(endpoint, error))?;
        let events = match &chunk {
            Some(bytes) => frames.push(bytes)?,
            None => frames.finish().into_iter().collect(),
        };
        if let (Some(head), Some(bytes)) = (&mut head, &chunk) {
            head.extend(bytes.iter().take(http::MAX_ERROR_BYTES - head.len()));
        }
        for event in events {
            head = None;
            match decoder.read(&event, report)? {
                Flow::KeepAlive => {}
                Flow::Advanced => last_event = Instant::now(),
                Flow::Ended => return Ok(decoder.finish()),
            }
        }
        if chunk.is_none() {
            return if decoder.is_whole() { Ok(decoder.finish()) } else { Err(unfinished(endpoint, head)) };
        }
    }
}

fn unfinished(endpoint: &Endpoint, head: Option<Vec<u8>>) -> Error {
    let head = head.unwrap_or_default();
    let body = String::from_utf8_lossy(&head);
    match serde_json::from_str::<Value>(&body) {
        Ok(document) if !document["error"].is_null() => Error::reported(None, &document),
        _ if body.trim_start().starts_with(['{', '<']) => {
            Error::new(ErrorKind::Config, format!("{} did not answer with a stream: {body}", endpoint.server()))
        }
        _ => Error::new(ErrorKind::Interrupted, format!("The reply from {} ended early.", endpoint.server())),
    }
}
