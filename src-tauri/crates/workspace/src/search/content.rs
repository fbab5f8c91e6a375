//! Searching inside files.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use grep_matcher::Matcher;
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{BinaryDetection, Searcher, SearcherBuilder, Sink, SinkContext, SinkMatch};

use super::{Found, MAX_FILES, Scope, SearchError, visit};
use crate::stream;

/// The longest line that can be searched.
const LINE_BYTES: usize = 64 * 1024 * 1024;
/// How much of a long line is kept on each side of its hit, in bytes.
const WINDOW: usize = 200;
/// Lines past these many are counted but not kept.
const LINES_PER_FILE: usize = 500;
const LINES_IN_ALL: usize = 20_000;

pub struct Query<'a> {
    pub pattern: &'a str,
    pub ignores_case: bool,
    /// Lines to keep around each match. None keeps no lines at all.
    pub context: Option<usize>,
    /// Applied to each line before it is cut, so that no cut splits a secret.
    pub mask: &'a (dyn Fn(&str) -> Cow<str> + Sync),
}

#[derive(Debug, Default)]
pub struct FileMatches {
    pub count: u64,
    pub lines: Vec<Line>,
}

#[derive(Debug)]
pub struct Line {
    pub number: u64,
    pub is_match: bool,
    pub text: String,
}

/// The text files in scope that have a matching line.
pub fn grep(scope: &Scope, query: &Query) -> Result<Found<FileMatches>, SearchError> {
    let matcher = RegexMatcherBuilder::new()
        .case_insensitive(query.ignores_case)
        .multi_line(true)
        .crlf(true)
        .build(query.pattern)?;
    let (matcher, kept) = (&matcher, &AtomicUsize::new(0));
    visit(scope, MAX_FILES, || {
        let context = query.context.unwrap_or(0);
        let mut searcher = SearcherBuilder::new()
            .line_terminator(grep_matcher::LineTerminator::crlf())
            .binary_detection(BinaryDetection::quit(0))
            .bom_sniffing(false)
            .before_context(context)
            .after_context(context)
            .heap_limit(Some(LINE_BYTES))
            .build();
        move |path: &Path| {
            // A link may lead outside, and a FIFO never ends.
            if !path.symlink_metadata()?.is_file() {
                return Ok(None);
            }
            let Some(text) = stream::open(path)? else { return Ok(None) };
            let mut collector = Collector { query, matcher, kept, matches: FileMatches::default() };
            searcher.search_reader(matcher, text, &mut collector)?;
            Ok(Some(collector.matches).filter(|matches| matches.count > 0))
        }
    })
}

struct Collector<'a> {
    query: &'a Query<'a>,
    matcher: &'a RegexMatcher,
    kept: &'a AtomicUsize,
    matches: FileMatches,
}

impl Collector<'_> {
    fn keep(&mut self, number: Option<u64>, bytes: &[u8], is_match: bool) {
        if self.query.context.is_none()
            || self.matches.lines.len() >= LINES_PER_FILE
            || self.kept.fetch_add(1, Ordering::Relaxed) >= LINES_IN_ALL
        {
            return;
        }
        let line = String::from_utf8_lossy(bytes);
        let line = (self.query.mask)(line.trim_end_matches(['\r', '\n']));
        let hit = self.matcher.find(line.as_bytes()).ok().flatten().map_or(0, |hit| hit.start());
        self.matches.lines.push(Line { number: number.unwrap_or(0), is_match, text: window(&line, hit) });
    }
}

impl Sink for Collector<'_> {
    type Error = io::Error;

    fn matched(&mut self, _: &Searcher, found: &SinkMatch) -> io::Result<bool> {
        self.matches.count += 1;
        self.keep(found.line_number(), found.bytes(), true);
        Ok(true)
    }

    fn context(&mut self, _: &Searcher, context: &SinkContext) -> io::Result<bool> {
        self.keep(context.line_number(), context.bytes(), false);
        Ok(true)
    }
}

fn window(line: &str, hit: usize) -> String {
    let start = if line.len() <= 2 * WINDOW { 0 } else { line.floor_char_boundary(hit.saturating_sub(WINDOW)) };
    let end = line.ceil_char_boundary(start + 2 * WINDOW);
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", dots(start > 0), &line[start..end], dots(end < line.len()))
}
