//! Keeps the start and the end of output of any length.

use std::collections::VecDeque;
use std::ops::Range;

use crate::cut::{REACH, clean_end, clean_start, starts_character};
use crate::terminal_text::{self, Cleaner};

/// How much of each end of a command's output is kept, in bytes.
const KEPT: usize = 4 * 1024 * 1024;
/// How much of each end `text` gives.
const SHOWN: usize = 32 * 1024;
/// How much is cleaned at a time, so that no copy of the whole is ever made.
const PIECE: usize = 64 * 1024;

/// It lives in memory alone, as raw output may hold secrets.
#[derive(Debug)]
pub struct Capture {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    total: u64,
    /// The most that each end holds.
    room: usize,
}

pub enum Piece {
    /// As a terminal would show it. It may end in the middle of a line.
    Text(String),
    /// This many bytes were not kept.
    Gap(u64),
}

impl Default for Capture {
    fn default() -> Self {
        Self { head: Vec::new(), tail: VecDeque::new(), total: 0, room: KEPT }
    }
}

impl Capture {
    /// One that keeps no more than `text` gives.
    pub fn brief() -> Self {
        Self { room: SHOWN, ..Self::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (head, tail) = bytes.split_at(bytes.len().min(self.room - self.head.len()));
        self.head.extend_from_slice(head);
        if !tail.is_empty() {
            let tail = &tail[tail.len().saturating_sub(self.room)..];
            // A ring in time touches all the room that it has, so it must not grow by doubling.
            self.tail.reserve_exact(self.room - self.tail.len());
            self.tail.drain(..(self.tail.len() + tail.len()).saturating_sub(self.room));
            self.tail.extend(tail);
        }
    }

    /// The size of the whole output, in bytes.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The start and the end as a terminal would show them. The only escape sequences left are colours.
    pub fn text(&self) -> String {
        let kept = self.kept();
        if self.total <= 2 * SHOWN as u64 {
            return terminal_text::clean(&self.bytes(0..kept));
        }
        let (head, tail) = (&self.head[..SHOWN], self.bytes(kept - SHOWN..kept));
        let (head, tail) = (&head[..clean_end(head)], &tail[clean_start(&tail)..]);
        let omitted = self.total - (head.len() + tail.len()) as u64;
        let (head, tail) = (terminal_text::clean(head), terminal_text::clean(tail));
        format!("{}\n[… {omitted} bytes left out …]\n{tail}", head.trim_end_matches('\n'))
    }

    /// All that was kept, in order.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let (seam, kept) = (self.head.len(), self.kept());
        let (head, tail) = match self.total == kept as u64 {
            true => (0..kept, kept..kept),
            false => (0..clean_end(&self.head), seam + clean_start(&self.bytes(seam..seam + REACH))..kept),
        };
        let gap = Some(self.total - (head.len() + tail.len()) as u64).filter(|&bytes| bytes > 0);
        self.cleaned(head).chain(gap.map(Piece::Gap)).chain(self.cleaned(tail))
    }

    #[cfg(unix)]
    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes(0..self.kept())
    }

    fn cleaned(&self, mut range: Range<usize>) -> impl Iterator<Item = Piece> {
        let mut cleaner = (!range.is_empty()).then(Cleaner::keeping_colours);
        std::iter::from_fn(move || {
            if range.is_empty() {
                return cleaner.take().map(|cleaner| Piece::Text(cleaner.finish()));
            }
            let mut bytes = self.bytes(range.start..range.end.min(range.start + PIECE));
            if bytes.len() < range.len() {
                // The last character may be incomplete, so it goes with the next piece.
                let last = bytes.iter().rev().take(4).position(starts_character).map_or(0, |back| back + 1);
                bytes.truncate(bytes.len() - last);
            }
            range.start += bytes.len();
            cleaner.as_mut().map(|cleaner| Piece::Text(cleaner.feed(&String::from_utf8_lossy(&bytes))))
        })
    }

    fn kept(&self) -> usize {
        self.head.len() + self.tail.len()
    }

    /// A part of the head and the tail, taken as one.
    fn bytes(&self, range: Range<usize>) -> Vec<u8> {
        let (older, newer) = self.tail.as_slices();
        let (mut bytes, mut passed) = (Vec::with_capacity(range.len()), 0);
        for part in [&self.head[..], older, newer] {
            let within = |at: usize| at.saturating_sub(passed).min(part.len());
            bytes.extend_from_slice(&part[within(range.start)..within(range.end)]);
            passed += part.len();
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keep_ends;

    fn captured(text: &str, chunk: usize) -> Capture {
        let mut capture = Capture::default();
        text.as_bytes().chunks(chunk).for_each(|bytes| capture.push(bytes));
        capture
    }

    #[test]
    fn short_output_is_whole_however_it_arrives() {
        let text = "界 ✓\n".repeat(7000);
        assert_eq!(captured(&text, 7).text(), text);
    }

    #[test]
    fn long_output_keeps_whole_lines_of_both_ends_in_bounded_memory() {
        let text = format!("first\n{}last\n", "a line ✓\n".repeat(900_000));
        let capture = captured(&text, 4093);
        assert!(capture.head.len() + capture.tail.len() <= 2 * KEPT);
        let kept = capture.text();
        assert!(kept.starts_with("first\n") && kept.ends_with("last\n"));
        let odd: Vec<_> = kept.lines().filter(|line| !["first", "last", "a line ✓"].contains(line)).collect();
        assert!(matches!(odd[..], [marker] if marker.contains("bytes left out")), "{odd:?}");
    }

    #[test]
    fn pieces_split_no_character_colour_or_redrawn_line() {
        let capture = captured(&"10%\r界\x1b[31m界\x1b[0m!\n".repeat(100_000), 4093);
        let text = |piece| if let Piece::Text(text) = piece { text } else { "a gap".into() };
        assert!(capture.pieces().map(text).collect::<String>() == "界\x1b[31m界\x1b[0m!\n".repeat(100_000));
    }

    #[test]
    fn one_endless_line_is_cut_between_characters() {
        let text = "界".repeat(100_000);
        assert!(!captured(&text, 1000).text().contains('\u{FFFD}'));
        let kept = keep_ends(&text, 1000);
        assert!(kept.len() < 1100 && kept.starts_with('界') && kept.ends_with('界'));
    }
}
