//! The checkpoints around what the user has Git do.

use treadle_api::{CheckpointId, CheckpointKind};

use super::{Mark, Timeline, Turn};
use crate::Result;

impl Timeline {
    /// Runs `work` between two checkpoints, and returns the second if files changed.
    pub async fn around_git<T>(
        &self,
        turn: Turn,
        subject: String,
        work: impl Future<Output = Result<T>>,
    ) -> Result<(T, Option<CheckpointId>)> {
        let now = self.work(|timeline| timeline.snapshot(&[], true)).await?;
        let notice = format!(
            "The user has changed files with Git: {}. Read a file again before you change it.",
            serde_json::json!(subject)
        );
        let mut intent = self.intent(Mark::new(CheckpointKind::Git, Some(subject)), now)?;
        intent.notice = Some(notice);
        self.begin(&turn, &intent)?;
        let result = work.await;
        let checkpoint = self.work(move |timeline| timeline.conclude(&intent, timeline.take(&intent, None)?)).await?;
        Ok((result?, checkpoint))
    }
}
