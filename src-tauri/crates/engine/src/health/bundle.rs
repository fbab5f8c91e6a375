//! What a bug report needs. It is built from numbers and the program's own words, so there is nothing in it to mask.

use std::collections::BTreeMap;

use serde_json::json;
use treadle_api::{Diagnose, ProbeArea};

use crate::{Engine, Result};

const LOG_LINES: usize = 2000;

/// A line of the log up to its first field. Treadle's messages are literals, and all that varies is in the fields.
fn without_fields(line: &str) -> Option<String> {
    let words: Vec<_> = line.split_whitespace().take_while(|word| !word.contains('=')).collect();
    let is_own = words.first()?.parse::<jiff::Timestamp>().is_ok() && words.get(2)?.starts_with("treadle");
    is_own.then(|| words.join(" "))
}

impl Engine {
    /// As JSON.
    pub async fn support_bundle(&self) -> Result<String> {
        let probes = self.probes(Diagnose { project: None, thorough: false }).await?;
        let probe = |it: &treadle_api::Probe| json!({"area": it.area, "state": it.state});
        let git = probes.iter().find(|it| it.area == ProbeArea::Git).map(|it| it.detail.spelled_out());
        let (mut endings, threads) = (BTreeMap::<_, u32>::new(), self.store.threads()?);
        for run in threads.iter().filter_map(|thread| thread.last_run.as_ref()) {
            *endings.entry(run.reason.map_or("open", crate::export::reason_name)).or_default() += 1;
        }
        let read = |name: &str| std::fs::read(self.data_folder().join("logs").join(name)).unwrap_or_default();
        let mut log: Vec<_> = String::from_utf8_lossy(&["treadle.1.log", "treadle.log"].map(read).concat())
            .lines()
            .filter_map(without_fields)
            .collect();
        log.drain(..log.len().saturating_sub(LOG_LINES));
        let bundle = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "system": [std::env::consts::OS, std::env::consts::ARCH],
            "git": git,
            "sandbox": self.try_sandboxes().await.kind.map(|kind| format!("{kind:?}")),
            "probes": probes.iter().map(probe).collect::<Vec<_>>(),
            "projects": self.store.projects()?.len(),
            "threads": threads.len(),
            "last_runs": endings,
            "log": log,
        });
        Ok(format!("{bundle:#}\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_programs_own_words_are_kept_of_a_line() {
        let lines = [
            "2027-03-01T09:00:00.000000Z  INFO treadle_engine::run: a run ended thread=a error=Some(\"my prompt\")",
            "2027-03-01T09:00:00.000000Z  WARN rmcp::service: my prompt",
            "the rest of an error, with treadle in it",
        ];
        assert_eq!(
            lines.map(without_fields),
            [Some("2027-03-01T09:00:00.000000Z INFO treadle_engine::run: a run ended".into()), None, None]
        );
    }
}
