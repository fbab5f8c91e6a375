//! A provider's rate limit holds back all of its calls, in every host.

use std::time::Duration;

use treadle_llm::{ErrorKind, Progress};

use crate::models::{Model, split};
use crate::{Engine, Result};

/// Calls that have waited together go on over this many milliseconds, so that they do not all hit the limit again.
const SPREAD_MS: u64 = 400;

impl Engine {
    pub(super) fn back_off(&self, model: &Model, wait: Duration) {
        let store =
            |(provider, _)| Ok(self.store.back_off(provider, treadle_store::now() + wait.as_millis() as u64)?);
        if let Err(error) = split(&model.id).and_then(store) {
            tracing::warn!(%error, "other runs will not hear of a rate limit");
        }
    }

    pub(super) async fn await_backoff(
        &self,
        model: &Model,
        on_progress: &mut (dyn FnMut(Progress<'_>) + Send),
    ) -> Result<()> {
        let (provider, _) = split(&model.id)?;
        loop {
            let wait = match self.store.backoff(provider)?.saturating_sub(treadle_store::now()) {
                0 => return Ok(()),
                left => Duration::from_millis(left + fastrand::u64(..SPREAD_MS)),
            };
            let error =
                &treadle_llm::Error::new(ErrorKind::RateLimit, "The provider's rate limit holds back all its runs.");
            on_progress(Progress::Retrying { attempt: 1, max_attempts: 1, wait, error });
            tokio::time::sleep(wait).await;
        }
    }
}
