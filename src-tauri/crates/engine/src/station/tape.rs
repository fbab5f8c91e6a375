//! The recent output of a job or a lent terminal. It is cleaned and masked as it comes in.

use std::sync::Arc;

use regex_automata::meta::Regex;
use tokio::sync::watch;
use treadle_api::CommandEnd;
use treadle_exec::{Cleaner, without_colours};
use treadle_net::Masker;

use crate::secrets::through_colours;

/// At least this much is kept, and at most twice as much.
const KEPT_BYTES: usize = 256 * 1024;
/// No secret is this long, so more is not held back for being the start of one.
const HELD_BYTES: usize = 64 * 1024;

/// A position in it counts bytes from the start of all output.
#[derive(Clone, Default)]
pub struct Tape(watch::Sender<Reel>);

#[derive(Default)]
pub struct Reel {
    /// With SGR colours.
    text: String,
    start: u64,
    /// What follows `text` and may yet change, such as a prompt or a progress bar.
    pub open: String,
    /// Nothing more will come.
    pub is_over: bool,
    pub end: Option<CommandEnd>,
}

#[derive(Debug, PartialEq)]
pub enum Waited {
    /// The first line that matches.
    Match(String),
    Over,
}

impl Reel {
    pub fn length(&self) -> u64 {
        self.start + self.text.len() as u64
    }

    /// The text from a position, or from the nearest that is kept, and that position.
    pub fn since(&self, from: u64) -> (&str, u64) {
        let at = self.text.floor_char_boundary(usize::try_from(from.saturating_sub(self.start)).unwrap_or(usize::MAX));
        (&self.text[at..], self.start + at as u64)
    }

    /// At most this much of its end, from a line's start if there is one.
    pub fn tail(&self, bytes: usize) -> &str {
        let at = self.text.ceil_char_boundary(self.text.len().saturating_sub(bytes));
        let (rest, is_cut) = (&self.text[at..], at > 0);
        rest.split_once('\n').map(|(_, lines)| lines).filter(|lines| is_cut && !lines.is_empty()).unwrap_or(rest)
    }

    pub fn kept(&self) -> &str {
        self.tail(KEPT_BYTES)
    }

    fn push(&mut self, text: &str) {
        self.text += text;
        if self.text.len() > 2 * KEPT_BYTES {
            let lost = self.text.len() - self.kept().len();
            self.text.drain(..lost);
            self.start += lost as u64;
        }
    }
}

impl Tape {
    /// `text` is the last of `length` bytes.
    pub fn stored(text: String, length: u64, end: Option<CommandEnd>) -> Self {
        let start = length.saturating_sub(text.len() as u64);
        Self(watch::Sender::new(Reel { text, start, open: String::new(), is_over: true, end }))
    }

    pub fn reel(&self) -> watch::Ref<'_, Reel> {
        self.0.borrow()
    }

    pub fn follow(&self) -> watch::Receiver<Reel> {
        self.0.subscribe()
    }

    /// Adds a line of Treadle's own.
    pub fn remark(&self, text: &str) {
        self.0.send_modify(|reel| reel.push(&format!("[Treadle: {text}.]\n")));
    }

    pub fn close(&self, end: Option<CommandEnd>) {
        self.0.send_modify(|reel| (reel.is_over, reel.end) = (true, end));
    }

    /// Until a line from that position on matches, or the output is over.
    pub async fn wait(&self, mut from: u64, pattern: Option<&Regex>) -> Waited {
        let mut reel = self.follow();
        loop {
            let (text, is_over) = {
                let reel = reel.borrow_and_update();
                let text = pattern.map(|_| [reel.since(from).0, &reel.open].concat());
                from = from.max(reel.length());
                (text.unwrap_or_default(), reel.is_over)
            };
            match pattern.and_then(|pattern| matching_lines(&text, pattern).into_iter().next()) {
                Some(line) => return Waited::Match(line),
                None if is_over || reel.changed().await.is_err() => return Waited::Over,
                None => {}
            }
        }
    }
}

pub fn matching_lines(text: &str, pattern: &Regex) -> Vec<String> {
    without_colours(text).lines().filter(|line| pattern.is_match(line)).map(Into::into).collect()
}

/// Where a private key starts whose last line has not come. Its lines can be told from other text only together.
fn unfinished_key_at(lines: &str) -> Option<usize> {
    let at = lines.rfind("-----BEGIN ")?;
    let (header, body) = lines[at..].split_once('\n')?;
    let is_key = |line: &str| {
        line.starts_with("Proc-Type:")
            || line.starts_with("DEK-Info:")
            || line.trim().chars().all(|c| c.is_ascii_alphanumeric() || "+/=".contains(c))
    };
    (header.contains("PRIVATE KEY") && without_colours(body).lines().all(is_key)).then_some(at)
}

/// Writes to a tape. What it holds back is written when it is dropped.
pub struct Recorder {
    tape: Tape,
    masker: Arc<Masker>,
    cleaner: Cleaner,
    /// The start of a character.
    undecoded: Vec<u8>,
    /// Whole lines, in which a secret may have begun.
    held: String,
}

impl Recorder {
    pub fn new(tape: &Tape, masker: &Arc<Masker>) -> Self {
        let (tape, masker) = (tape.clone(), masker.clone());
        Self { tape, masker, cleaner: Cleaner::keeping_colours(), undecoded: Vec::new(), held: String::new() }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.undecoded.extend(bytes);
        let is_start = |bytes: &&[u8]| str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
        let partial = self.undecoded.utf8_chunks().last().map(|chunk| chunk.invalid()).filter(is_start);
        let rest = self.undecoded.split_off(self.undecoded.len() - partial.map_or(0, <[u8]>::len));
        self.held += &self.cleaner.feed(&String::from_utf8_lossy(&std::mem::replace(&mut self.undecoded, rest)));

        let key = unfinished_key_at(&self.held);
        let settled = match key.or_else(|| self.masker.unfinished_at(&self.held)) {
            Some(at) if self.held.len() - at < HELD_BYTES => self.held[..at].rfind('\n').map_or(0, |at| at + 1),
            _ => self.held.len(),
        };
        let text = self.mask(&self.held[..settled]);
        self.held.drain(..settled);
        let open = if key.is_some() { String::new() } else { [&self.held, self.cleaner.open_line()].concat() };
        let open = through_colours(&open, |text| {
            self.masker.mask(&text[..self.masker.unfinished_at(text).unwrap_or(text.len())]).into_owned()
        });
        self.write(&text, open);
    }

    fn mask(&self, text: &str) -> String {
        through_colours(text, |text| self.masker.mask(text).into_owned())
    }

    fn write(&self, text: &str, open: String) {
        self.tape.0.send_modify(|reel| {
            reel.push(text);
            reel.open = open;
        });
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let rest = std::mem::take(&mut self.held) + &std::mem::take(&mut self.cleaner).finish();
        self.write(&self.mask(&rest), String::new());
    }
}
