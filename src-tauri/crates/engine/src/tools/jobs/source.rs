//! A job or a lent terminal, as the agent reads it and waits on it.

use std::sync::Arc;
use std::time::Duration;

use regex_automata::meta::Regex;
use serde::Deserialize;
use treadle_api::{CommandEnd, ItemId};

use crate::run::Run;
use crate::station::{Tape, Waited};
use crate::terminals::Loan;
use crate::tools::Refusal;

/// How much one read gives.
const PAGE_BYTES: usize = 28_000;

/// A call's arguments that say which one is meant.
#[derive(Deserialize, Clone, Copy)]
pub struct Named {
    pub job: Option<u32>,
    pub terminal: Option<u32>,
}

impl Named {
    pub fn name(self) -> Option<String> {
        self.job.map(|job| format!("job {job}")).or(self.terminal.map(|terminal| format!("terminal {terminal}")))
    }

    pub fn find(self, run: &Run) -> Result<Source, Refusal> {
        match (self.job, self.terminal) {
            (Some(number), None) => Source::job(run, number),
            (None, Some(number)) => {
                let loan = run.engine.loans(run.thread()).into_iter().find(|loan| loan.number == number);
                let loan = loan.ok_or_else(|| Refusal(format!("Terminal {number} is not lent to you.")))?;
                let (tape, cursor) = (loan.tape.clone(), loan.cursor());
                Ok(Source { kind: Kind::Terminal(loan), tape, cursor })
            }
            _ => Err(Refusal("Give either job or terminal. JobList has their numbers.".into())),
        }
    }
}

pub struct Source {
    pub kind: Kind,
    pub tape: Tape,
    /// Where the agent's last read ended.
    pub cursor: u64,
}

pub enum Kind {
    Job { number: u32, command: String },
    Terminal(Arc<Loan>),
}

pub struct Reading {
    /// With colours.
    pub output: String,
    /// Set once nothing more will come.
    pub end: Option<Option<CommandEnd>>,
    before: Option<String>,
    after: String,
}

impl Reading {
    pub fn told(&self) -> String {
        let output = Some(self.output.trim_end()).filter(|output| !output.is_empty());
        [self.before.as_deref(), output, Some(&self.after)].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

impl Source {
    pub fn job(run: &Run, number: u32) -> Result<Self, Refusal> {
        let (tape, job) = (run.engine.job_tape(run.thread(), number)?, run.engine.job(run.thread(), number)?);
        Ok(Self { kind: Kind::Job { number, command: job.body.command }, tape, cursor: job.cursor })
    }

    /// None if the time ran out or the run was stopped. Meanwhile a job's new hosts are put to the user, and the second
    /// part is what the model should know of those.
    pub async fn wait(
        &self,
        run: &Run,
        item: &ItemId,
        from: Option<u64>,
        pattern: Option<&Regex>,
        limit: Duration,
    ) -> (Option<Waited>, Vec<String>) {
        if let Kind::Job { command, .. } = &self.kind {
            run.network.begin(item, command);
        }
        let wait = tokio::time::timeout(limit, self.tape.wait(from.unwrap_or(self.cursor), pattern));
        let waited = run.cancel.run_until_cancelled(wait).await.and_then(Result::ok);
        (waited, run.network.finish().await.into_iter().map(|remark| format!("[Sandbox: {remark}]")).collect())
    }

    /// From a given position it pages forward. Otherwise it gives the newest of what is unread.
    pub async fn read(&self, run: &Run, from: Option<u64>) -> Result<Reading, Refusal> {
        let wanted = from.unwrap_or(self.cursor);
        let (output, first, next, has_more, end) = {
            let reel = self.tape.reel();
            let newest = reel.length() - reel.tail(PAGE_BYTES).len() as u64;
            let (text, first) = reel.since(if from.is_some() { wanted } else { wanted.max(newest) });
            let page = &text[..text.floor_char_boundary(PAGE_BYTES)];
            let has_more = page.len() < text.len();
            let page = if has_more { page.rfind('\n').map_or(page, |at| &page[..=at]) } else { page };
            let output = [page, if has_more { "" } else { &reel.open }].concat();
            (output, first, first + page.len() as u64, has_more, reel.is_over.then(|| reel.end.clone()))
        };
        let before = (first > wanted).then(|| match from {
            Some(_) => format!("[{} earlier bytes are no longer kept.]", first - wanted),
            None => format!(
                "[{} earlier bytes are left out. Pass cursor {wanted} for those that are kept.]",
                first - wanted
            ),
        });
        let standing = match &self.kind {
            &Kind::Job { number, .. } => {
                if let Some(job) = run.station.job(number) {
                    run.station.look_at(&job).await;
                }
                run.engine.store.set_job_cursor(run.thread(), number, next.max(self.cursor))?;
                if end.is_some() {
                    run.engine.note_job(run.thread(), number, None)?;
                }
                format!("Job {number} {}", run.engine.job(run.thread(), number)?.standing())
            }
            Kind::Terminal(loan) => {
                loan.advance(next);
                format!(
                    "Terminal {} is {}",
                    loan.number,
                    if end.is_some() { "no longer lent to you" } else { "lent to you" }
                )
            }
        };
        let rest = match has_more {
            true => format!(" More follows from cursor {next}."),
            false if output.is_empty() => " There is no new output.".into(),
            false => format!(" Read up to cursor {next}."),
        };
        Ok(Reading { output, end, before, after: format!("[{standing}.{rest}]") })
    }
}
