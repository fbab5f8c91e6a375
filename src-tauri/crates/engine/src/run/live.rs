//! What a run is streaming. It is sent to whoever watches, and never stored.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use treadle_api::ItemId;
use treadle_llm::Progress;
use treadle_net::Masker;
use treadle_store::Signal;

use super::Run;
use crate::secrets::through_colours;

/// Deltas are merged for this long.
const PACE: Duration = Duration::from_millis(25);
/// Or for this long where nobody watches. It only has to let a watcher know that there is something to ask for.
const UNWATCHED_PACE: Duration = Duration::from_secs(2);
/// How long a watcher's word holds. It gives it anew after a third of this.
pub const INTEREST: Duration = Duration::from_secs(3);

/// It holds the whole text so far, so a secret or a path split across deltas is seen in one piece.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Live {
    /// The number that the reply will have in the log. Once that event exists, its live text is history.
    pub seq: u64,
    pub thinking: String,
    pub text: String,
    pub retry: Option<Retrying>,
    pub output: Option<(ItemId, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Retrying {
    pub attempt: u32,
    pub max_attempts: u32,
    pub resumes_at: u64,
    pub reason: String,
}

impl Live {
    pub(super) fn advance(&mut self, progress: Progress) {
        self.retry = None;
        match progress {
            Progress::Text(text) => self.text += text,
            Progress::Reasoning(text) => self.thinking += text,
            Progress::Calling { .. } | Progress::Arguments(_) => {}
            Progress::Retrying { attempt, max_attempts, wait, error } => {
                tracing::warn!(attempt, error = error.message, "a model call will be retried");
                let resumes_at = treadle_store::now() + wait.as_millis() as u64;
                let retry = Some(Retrying { attempt, max_attempts, resumes_at, reason: error.message.clone() });
                *self = Self { seq: self.seq, retry, ..Self::default() };
            }
        }
    }

    /// Another host may not know this one's keys, so nothing leaves unmasked.
    fn masked(&self, masker: &Masker) -> Self {
        Self {
            seq: self.seq,
            thinking: settled(&self.thinking, masker),
            text: settled(&self.text, masker),
            retry: self.retry.clone().map(|retry| Retrying { reason: masker.mask(&retry.reason).into(), ..retry }),
            output: self
                .output
                .as_ref()
                .map(|(item, text)| (item.clone(), through_colours(text, |text| settled(text, masker)))),
        }
    }
}

/// Masked text, without a tail that may be the start of a secret.
pub fn settled(text: &str, masker: &Masker) -> String {
    masker.mask(&text[..masker.unfinished_at(text).unwrap_or(text.len())]).into()
}

impl Run {
    /// Sends each change to every host. It never returns.
    pub(super) async fn publish_live(&self) {
        let (mut live, mut watched) = (self.live.subscribe(), self.watched_at.subscribe());
        while live.changed().await.is_ok() {
            let masked = live.borrow_and_update().masked(&self.engine.masker);
            match serde_json::to_string(&masked) {
                Ok(json) => self.engine.store.bus().send(Signal::Live(self.journal.thread().clone(), json.into())),
                Err(error) => tracing::warn!(%error, "live text could not be sent"),
            }
            tokio::time::sleep(PACE).await;
            if watched.borrow_and_update().is_none_or(|at| at.elapsed() > INTEREST) {
                tokio::time::timeout(UNWATCHED_PACE, watched.changed()).await.ok();
            }
        }
    }
}
