use std::collections::HashMap;

use serde_json::json;
use tokio::time::Instant;

use crate::frames::{self, Frames, Framing};
use crate::wire::{check_count, text};
use crate::{Endpoint, Error, ErrorKind, http};

/// How far a download has come, over all the layers that the server has named so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pulled {
    pub status: String,
    pub completed_bytes: u64,
    pub total_bytes: u64,
}

/// Has an Ollama server download a model. Dropping the future cancels that.
pub async fn pull(endpoint: &Endpoint, model: &str, on_progress: impl FnMut(&Pulled)) -> Result<(), Error> {
    download(endpoint, model, on_progress).await.map_err(|error| error.presentable(endpoint))
}

async fn download(endpoint: &Endpoint, model: &str, mut on_progress: impl FnMut(&Pulled)) -> Result<(), Error> {
    let request = http::post(endpoint, "api/pull", json!({"model": model, "stream": true}).to_string())?;
    let mut response = http::send(endpoint, request).await?;
    let (mut frames, mut layers) = (Frames::new(Framing::Lines), HashMap::new());
    let (mut shown, mut last_change) = (Pulled::default(), Instant::now());
    loop {
        let chunk = http::chunk(endpoint, &mut response, last_change).await?;
        let lines = match &chunk {
            Some(bytes) => frames.push(bytes)?,
            None => frames.finish().into_iter().collect(),
        };
        for line in lines {
            let event = frames::parse(&line)?;
            if let Some(reason) = event.get("error").filter(|reason| !reason.is_null()) {
                return Err(failure(model, text(reason)));
            }
            if event["status"] == "success" {
                return Ok(());
            }
            if let (Some(digest), Some(total)) = (event["digest"].as_str(), event["total"].as_u64()) {
                layers.insert(digest.to_owned(), (event["completed"].as_u64().unwrap_or(0).min(total), total));
                check_count(layers.len())?;
            }
            let sum = |of: fn(&(u64, u64)) -> u64| layers.values().map(of).fold(0, u64::saturating_add);
            let status = text(&event["status"]).chars().take(100).collect();
            let now = Pulled { status, completed_bytes: sum(|layer| layer.0), total_bytes: sum(|layer| layer.1) };
            // A download that has stalled repeats its last line many times a second.
            if now != shown {
                (shown, last_change) = (now, Instant::now());
                on_progress(&shown);
            }
        }
        if chunk.is_none() {
            return Err(Error::new(ErrorKind::Interrupted, format!("The download of {model} ended early.")));
        }
    }
}

fn failure(model: &str, reason: &str) -> Error {
    match reason.contains("file does not exist") {
        true => Error::new(ErrorKind::UnknownModel, format!("Ollama's library has no model called {model}.")),
        false => Error::new(ErrorKind::Server, format!("Ollama could not download {model}: {reason}")),
    }
}
