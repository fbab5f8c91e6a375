//! One change to a workspace at a time, across all hosts. That is what lets a change be put down to its thread.

use std::time::Duration;

use treadle_api::{ErrorCode, Place};
use treadle_store::FileLock;

use super::{Timeline, unusable};
use crate::{Engine, Error, Result};

const POLL: Duration = Duration::from_millis(15);
/// A person is waiting.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Turn {
    _lock: FileLock,
}

impl Timeline {
    /// None if someone else has it. It first finishes whatever a holder that died has left.
    pub async fn turn_if_free(&self) -> Result<Option<Turn>> {
        let Some(lock) = FileLock::try_at(&self.own.join("turn")).map_err(unusable)? else { return Ok(None) };
        let turn = Turn { _lock: lock };
        if self.engine.store.intent(&self.site)?.is_none() {
            return Ok(Some(turn));
        }
        let finish = |it: &Self| it.engine.intent(&it.site)?.map_or(Ok(()), |left| it.finish_abandoned(left));
        self.work(move |timeline| timeline.mending(|| finish(timeline)).map(|()| Some(turn))).await
    }

    pub async fn await_turn(&self) -> Result<Turn> {
        loop {
            match self.turn_if_free().await? {
                Some(turn) => return Ok(turn),
                None => tokio::time::sleep(POLL).await,
            }
        }
    }

    /// For something that the user has asked for.
    pub async fn turn(&self) -> Result<Turn> {
        let busy = || {
            Error::new(ErrorCode::Busy, "A command is running in this folder.").hint("Wait for it, or stop its thread.")
        };
        tokio::time::timeout(PATIENCE, self.await_turn()).await.map_err(|_| busy())?
    }
}

impl Engine {
    /// Finishes the rewinds, and records the steps, that a dead host has left half done.
    pub(crate) fn finish_abandoned_changes(&self) -> Result<()> {
        for workspace in self.store.workspaces_with_intents()? {
            let (engine, place) = (self.clone(), Place { workspace, thread: None });
            tokio::spawn(async move {
                if let Err(error) = async { engine.timeline(&place).await?.turn_if_free().await }.await {
                    tracing::warn!(%error, "a change that was left half done stays so");
                }
            });
        }
        Ok(())
    }
}
