//! Waiting for a person, who may answer in any host.

use treadle_api::{Answer, ItemId};

use super::Run;
use crate::secrets::masked_json;
use crate::tools::Proposal;
use crate::{Result, lock};

impl Run {
    /// None if the run was cancelled first.
    pub(super) async fn request(&self, item: &ItemId, proposal: &Proposal) -> Result<Option<Answer>> {
        lock(&self.clock).set_running(false);
        let answer = self.await_answer(item, proposal).await;
        lock(&self.clock).set_running(true);
        answer
    }

    async fn await_answer(&self, item: &ItemId, proposal: &Proposal) -> Result<Option<Answer>> {
        let (store, thread) = (&self.engine.store, self.journal.thread());
        let mut listener = store.bus().listen();
        let body = masked_json(&self.engine.masker, proposal)?;
        // A request that outlived its run still counts, with any answer, if it is for exactly this.
        if !store.request_of(thread)?.is_some_and(|open| open.item == *item && open.body == body) {
            self.journal.write(|entry| entry.writer.open_request(item, &body))?;
        }
        while !self.cancel.is_cancelled() {
            if let Some(answer) = store.request_of(thread)?.and_then(|request| request.answer) {
                return Ok(Some(serde_json::from_str(&answer)?));
            }
            self.cancel.run_until_cancelled(listener.change_to(thread)).await;
        }
        Ok(None)
    }
}
