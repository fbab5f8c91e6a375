//! Comparing the page before and after an action.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde_json::json;
use treadle_exec::keep_ends;

use super::outline::Line;
use super::target::POLL;
use super::{Browser, BrowserError, Result, text};
use crate::lock;

/// A page has settled once it has been quiet for this many polls.
const QUIET_POLLS: u32 = 3;
const SETTLE: Duration = Duration::from_secs(5);
const LISTED: usize = 30;
const OUTLINE_BYTES: usize = 30_000;
/// It gives a hash of the markup, or nothing while the page loads.
const MARKUP: &str = r#"document.readyState !== "complete" ? null : (() => {
    let hash = scrollY;
    for (const letter of document.documentElement.outerHTML) hash = (hash * 31 + letter.charCodeAt(0)) | 0;
    return hash;
})()"#;

pub struct Before {
    lines: Vec<Line>,
    markup: Option<i64>,
    url: String,
    loads: u64,
    entries: usize,
    tabs: usize,
}

impl Browser {
    async fn markup(&self) -> Result<Option<i64>> {
        match self.evaluate(MARKUP).await {
            // One document is giving way to the next.
            Err(BrowserError::Failed(_)) => Ok(None),
            hash => Ok(hash?.as_i64()),
        }
    }

    pub(super) async fn url(&self) -> Result<String> {
        Ok(text(&self.evaluate("location.href").await?).into())
    }

    pub(super) async fn before(&self) -> Result<Before> {
        let (lines, markup, url) = (self.outline().await?, self.markup().await?, self.url().await?);
        let mut record = lock(&self.record);
        record.begin_action();
        Ok(Before { lines, markup, url, loads: record.loads, entries: record.entries, tabs: record.tabs.len() })
    }

    /// Says whether it did.
    async fn settle(&mut self) -> Result<bool> {
        let (began, mut last, mut quiet) = (Instant::now(), None, 0);
        while quiet < QUIET_POLLS && began.elapsed() < SETTLE {
            tokio::time::sleep(POLL).await;
            self.keep_a_tab().await?;
            let (markup, record) = (self.markup().await?, lock(&self.record));
            let now = markup.filter(|_| record.open_requests.is_empty()).map(|markup| (markup, record.activity));
            quiet = if now.is_some() && (now == last || last.is_none()) { quiet + 1 } else { 0 };
            last = now;
        }
        Ok(quiet == QUIET_POLLS)
    }

    pub(super) async fn snapshot(&mut self) -> Result<String> {
        let (lines, title, url) = (self.outline().await?, self.evaluate("document.title").await?, self.url().await?);
        self.refs.follow(lock(&self.record).loads);
        let outline = if lines.is_empty() { "The page is blank.".into() } else { self.refs.spell_all(&lines) };
        Ok(format!("The page is {title} at {url}\n{}", keep_ends(outline.trim_end(), OUTLINE_BYTES)))
    }

    /// Waits for the page to settle, and says what is different.
    pub(super) async fn since(&mut self, before: Before) -> Result<String> {
        let (has_settled, mut seen) = (self.settle().await?, Vec::new());
        let (loads, errors, requests, dialogs) = {
            let record = &mut *lock(&self.record);
            (
                record.loads,
                record.errors_since(before.entries),
                std::mem::take(&mut record.requests),
                std::mem::take(&mut record.dialogs),
            )
        };
        seen.extend(dialogs.iter().take(LISTED).map(|dialog| format!("A dialog was accepted: {dialog}")));
        seen.extend(list("Requests", requests).into_iter().chain(list("New errors", errors)));
        seen.extend((self.tabs().len() != before.tabs).then(|| format!("The tabs are now:\n{}", self.list_tabs())));
        if loads == before.loads {
            let (url, lines) = (self.url().await?, self.outline().await?);
            seen.extend((url != before.url).then(|| format!("The address is now {}.", json!(url))));
            let gone = list("No longer shown", only_in(&before.lines, &lines).map(Line::plain).collect());
            let new = list("Now shown", only_in(&lines, &before.lines).map(|line| self.refs.spell(line)).collect());
            seen.extend(gone.into_iter().chain(new));
        } else {
            seen.insert(0, self.snapshot().await?);
        }
        if seen.is_empty() {
            seen.push(match self.markup().await? == before.markup {
                true => "Nothing changed: the page is as it was, and it made no request.".into(),
                false => "The page's markup or scroll position changed, but none of its text or controls did.".into(),
            });
        }
        seen.extend((!has_settled).then(|| format!("The page was still busy after {} seconds.", SETTLE.as_secs())));
        Ok(seen.join("\n"))
    }
}

fn only_in<'a>(lines: &'a [Line], others: &[Line]) -> impl Iterator<Item = &'a Line> + use<'a> {
    let mut counts = HashMap::<_, i32>::new();
    others.iter().for_each(|line| *counts.entry(line.plain()).or_default() += 1);
    lines.iter().filter(move |line| *counts.entry(line.plain()).and_modify(|count| *count -= 1).or_insert(-1) < 0)
}

fn list(heading: &str, lines: Vec<String>) -> Option<String> {
    let more = lines.len().checked_sub(LISTED + 1).map(|more| format!("and {} more", more + 1));
    let listed: String = lines.iter().take(LISTED).chain(&more).map(|line| format!("\n {line}")).collect();
    (!lines.is_empty()).then(|| format!("{heading}:{listed}"))
}
