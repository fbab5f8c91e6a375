//! A terminal's raw output. The shell is held back while a view lags, so that Ctrl+C shows at once.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use treadle_api::{RawBytes, TerminalOutput};

use crate::lock;

/// What a new view is given again.
const KEPT_BYTES: usize = 1024 * 1024;
const READ_BYTES: usize = 32 * 1024;
/// How far the shell may be ahead of a view.
const LAG_BYTES: u64 = 32 * 1024;
/// A view that has not read for this long is taken to have gone.
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_READ: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Screen {
    ring: Mutex<Ring>,
    room: Condvar,
    news: watch::Sender<()>,
}

/// A position counts bytes from the start of all output.
#[derive(Default)]
struct Ring {
    bytes: VecDeque<u8>,
    start: u64,
    /// How far the view has drawn.
    drawn: u64,
    /// How far any view has been given it.
    given: u64,
    is_viewed_until: Option<Instant>,
    is_over: bool,
}

impl Ring {
    fn end(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    /// None if there is nothing to say yet.
    fn take(&mut self, from: u64) -> Option<TerminalOutput> {
        // What is left of a line that was cut could be the middle of an escape sequence.
        let line_start = || self.bytes.iter().take(READ_BYTES).position(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let from = if from < self.start { self.start + line_start() as u64 } else { from.min(self.end()) };
        let is_replay = from < self.given;
        let next = (from + READ_BYTES as u64).min(if is_replay { self.given } else { self.end() });
        let bytes: Vec<_> =
            self.bytes.range((from - self.start) as usize..(next - self.start) as usize).copied().collect();
        (self.drawn, self.given) = (from, self.given.max(next));
        let is_last = self.is_over && next == self.end();
        (is_last || next > from).then(|| TerminalOutput { bytes: RawBytes::new(&bytes), next, is_replay, is_last })
    }
}

impl Screen {
    /// It blocks while a view lags.
    pub fn push(&self, bytes: &[u8]) {
        let mut ring = lock(&self.ring);
        while let Some(left) = ring.is_viewed_until.and_then(|until| until.checked_duration_since(Instant::now()))
            && ring.end() - ring.drawn > LAG_BYTES
            && !ring.is_over
        {
            ring = self.room.wait_timeout(ring, left).unwrap_or_else(PoisonError::into_inner).0;
        }
        ring.bytes.extend(bytes);
        let lost = ring.bytes.len().saturating_sub(KEPT_BYTES);
        ring.bytes.drain(..lost);
        ring.start += lost as u64;
        self.news.send_replace(());
    }

    pub fn close(&self) {
        lock(&self.ring).is_over = true;
        self.room.notify_all();
        self.news.send_replace(());
    }

    pub async fn read(&self, from: u64) -> TerminalOutput {
        let (mut news, deadline) = (self.news.subscribe(), Instant::now() + LONGEST_READ);
        loop {
            let output = {
                let mut ring = lock(&self.ring);
                let output = ring.take(from);
                ring.is_viewed_until = Some(if output.is_some() { Instant::now() } else { deadline } + PATIENCE);
                output
            };
            self.room.notify_all();
            match output {
                Some(output) => return output,
                None if tokio::time::timeout_at(deadline.into(), news.changed()).await.is_ok() => {}
                None => {
                    return TerminalOutput { bytes: RawBytes::new(&[]), next: from, is_replay: false, is_last: false };
                }
            }
        }
    }
}
