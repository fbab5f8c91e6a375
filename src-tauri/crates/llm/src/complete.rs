//! One reply from a model, through as many attempts as it takes.

use tokio::time::{Instant, sleep};

use crate::reading::Reading;
use crate::retry::{Attempts, NextAttempt};
use crate::wire::{Flow, Report};
use crate::{Endpoint, Error, ErrorKind, Memo, Progress, Reply, Request, Retry, history, http};

/// More than there are kinds of them. It ends an exchange with a server that names a lower limit each time.
const MAX_CONCESSIONS: usize = 12;

/// Streams one reply. Dropping the future closes the connection.
pub async fn complete(
    endpoint: &Endpoint,
    request: Request<'_>,
    memo: &mut Memo,
    retry: Retry,
    on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
) -> Result<Reply, Error> {
    check(endpoint, request).map_err(|error| error.presentable(endpoint))?;
    let mut attempts = Attempts::new(retry);
    loop {
        let started = Instant::now();
        let error = match attempt(endpoint, request, memo, on_progress).await {
            Ok(reply) => return Ok(reply),
            Err(error) => error.presentable(endpoint),
        };
        let Some(NextAttempt { attempt, max_attempts, wait }) = attempts.after(&error, started.elapsed()) else {
            return Err(error);
        };
        on_progress(Progress::Retrying { attempt, max_attempts, wait, error: &error });
        sleep(wait).await;
    }
}

fn check(endpoint: &Endpoint, request: Request<'_>) -> Result<(), Error> {
    let named = if request.vendors_tools().is_some() { &[] } else { request.tools };
    if let Some(tool) = named.iter().find(|tool| !history::is_valid_name(&tool.name)) {
        let message = format!("The tool name {:?} is not 1 to 64 letters, digits, _ or -.", tool.name);
        return Err(Error::new(ErrorKind::Config, message));
    }
    let least = endpoint.protocol.wire().least_output;
    if let Some(limit) = request.max_output_tokens.filter(|limit| *limit < least) {
        let message = format!("The reply may have only {limit} tokens, and the provider takes no limit under {least}.");
        return Err(Error::new(ErrorKind::Config, message));
    }
    Ok(())
}

/// Sends the request, and again without each part that the server objects to.
async fn attempt(
    endpoint: &Endpoint,
    request: Request<'_>,
    memo: &mut Memo,
    report: &mut Report<'_>,
) -> Result<Reply, Error> {
    let route = (endpoint.protocol.wire().route)(request.model)?;
    let request = Request { facts: &memo.facts(endpoint, request).await?, ..request };
    let mut concessions = 0..MAX_CONCESSIONS;
    loop {
        let body = memo.body(endpoint.protocol, request);
        let error = match http::send(endpoint, http::post(endpoint, &route, body.clone())?).await {
            Ok(response) => {
                // A gateway may answer 200 and put the rejection in the first event.
                let mut has_begun = false;
                let mut watch = |progress: Progress<'_>| {
                    has_begun = true;
                    report(progress);
                };
                match stream(endpoint, response, &mut watch).await {
                    Err(error) if !has_begun => error,
                    result => return result,
                }
            }
            Err(error) => error,
        };
        if concessions.next().is_none() || !memo.concede(endpoint.protocol, request, &body, &error) {
            return Err(error);
        }
    }
}

async fn stream(endpoint: &Endpoint, mut response: reqwest::Response, report: &mut Report<'_>) -> Result<Reply, Error> {
    let mut reading = Reading::new(endpoint.protocol);
    let mut last_event = Instant::now();
    while let Some(chunk) = http::chunk(endpoint, &mut response, last_event).await? {
        match reading.push(&chunk, report)? {
            Flow::KeepAlive => {}
            Flow::Advanced => last_event = Instant::now(),
            Flow::Ended => break,
        }
    }
    reading.finish(&endpoint.server(), report)
}
