//! Output that is too long for the model, kept clean and masked in the data folder.

mod masking;
mod pages;
mod shelf;

use std::io;

use tokio::task::JoinError;
use treadle_api::ThreadId;
use treadle_exec::{Capture, cut, keep_ends, without_colours};

pub use self::pages::page;
pub use self::shelf::{ReadError, Shelf};
use crate::Engine;
use crate::log::ArtifactRef;
use crate::tools::read_output;

/// How much of the output the log holds for the window, colours included.
const SHOWN_BYTES: usize = 50_000;

pub struct Bounded {
    /// For the model, without colours.
    pub told: String,
    /// For the window, with colours.
    pub shown: String,
    pub artifact: Option<ArtifactRef>,
}

/// Cleans and masks the output, and saves it if it is over `limit` bytes. One that cannot be saved is only missing.
pub async fn bound(engine: &Engine, thread: &ThreadId, output: Capture, limit: usize) -> Result<Bounded, JoinError> {
    if output.total() <= limit as u64 {
        return Ok(bound_here(engine, thread, &output, limit));
    }
    let (engine, thread) = (engine.clone(), thread.clone());
    tokio::task::spawn_blocking(move || bound_here(&engine, &thread, &output, limit)).await
}

fn bound_here(engine: &Engine, thread: &ThreadId, output: &Capture, limit: usize) -> Bounded {
    let mut parts = masking::masked(output.pieces(), &engine.masker).peekable();
    let first = parts.next().unwrap_or_default();
    if parts.peek().is_none() && first.len() <= SHOWN_BYTES {
        let told = without_colours(&first).into_owned();
        if told.len() <= limit {
            return Bounded { told, shown: first, artifact: None };
        }
    }
    let shelf = Shelf::of(engine, thread);
    let (mut draft, mut coloured, mut plain, mut breaks) = (shelf.begin(), Capture::brief(), Capture::brief(), 0);
    for part in [first].into_iter().chain(parts) {
        draft = draft.and_then(|draft| draft.add(&part));
        coloured.push(part.as_bytes());
        plain.push(without_colours(&part).as_bytes());
        breaks += line_breaks(&part);
    }
    let saved = draft.and_then(|draft| shelf.keep(draft)).map(|id| ArtifactRef { id, bytes: output.total() });
    let told = told(&plain.text(), limit, breaks, &saved);
    let artifact = saved.inspect_err(|error| tracing::warn!(%error, "long output could not be saved")).ok();
    Bounded { told, shown: keep_ends(&coloured.text(), SHOWN_BYTES).into(), artifact }
}

/// The two ends of a text that has `breaks` line breaks in all, and how to get the rest.
fn told(text: &str, limit: usize, breaks: usize, saved: &io::Result<ArtifactRef>) -> String {
    let Some((head, tail)) = cut::ends(text, limit) else { return text.into() };
    let first = line_breaks(head) + 1;
    let last = (breaks - line_breaks(tail)).max(first);
    let rest = match saved {
        Ok(ArtifactRef { id, bytes }) => {
            format!("The output has {bytes} bytes. {}", read_output::invitation(id, first))
        }
        Err(error) => format!("They could not be saved: {error}. To see them, ask for less at a time."),
    };
    format!("{}\n[… Lines {first} to {last} are left out. {rest} …]\n{tail}", head.trim_end_matches('\n'))
}

fn line_breaks(text: &str) -> usize {
    text.matches('\n').count()
}
