//! Keeps the start and the end of output of any length.

use std::borrow::Cow;

use crate::terminal_text;

/// How much of each end is kept, in bytes.
const KEPT: usize = 32 * 1024;
/// How far a cut moves to find the end of a line or a word.
const REACH: usize = 2048;

#[derive(Debug, Default)]
pub struct Capture {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: u64,
}

impl Capture {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(tail);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT));
    }

    /// The text as a terminal would show it. The only escape sequences left are colours.
    pub fn text(&self) -> String {
        if self.total == (self.head.len() + self.tail.len()) as u64 {
            return terminal_text::clean(&[&self.head[..], &self.tail].concat());
        }
        let (head, tail) = (&self.head[..clean_end(&self.head)], &self.tail[clean_start(&self.tail)..]);
        let omitted = self.total - (head.len() + tail.len()) as u64;
        joined(&terminal_text::clean(head), omitted, &terminal_text::clean(tail))
    }
}

/// The text, or its start and end within about `limit` bytes. The end gets more, as verdicts come last.
pub fn keep_ends(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let head = &text[..text.floor_char_boundary(clean_end(&text.as_bytes()[..limit * 2 / 5]))];
    let from = text.len() - limit * 3 / 5;
    let tail = &text[text.ceil_char_boundary(from + clean_start(&text.as_bytes()[from..]))..];
    format!("{}\n[… the middle is left out …]\n{tail}", head.trim_end_matches('\n')).into()
}

fn joined(head: &str, omitted: u64, tail: &str) -> String {
    format!("{}\n[… {omitted} bytes left out …]\n{tail}", head.trim_end_matches('\n'))
}

/// A cut between lines or words cannot leave half of a key or a path, which would no longer be recognised.
const BREAKS: [fn(&u8) -> bool; 2] = [|&byte| byte == b'\n', |byte| b" \t\r\"',;()<>".contains(byte)];

fn clean_end(bytes: &[u8]) -> usize {
    let from = bytes.len().saturating_sub(REACH);
    let at_break = BREAKS.iter().find_map(|is_break| bytes[from..].iter().rposition(is_break));
    at_break.map(|at| from + at + 1).or_else(|| bytes.iter().rposition(starts_character)).unwrap_or(0)
}

fn clean_start(bytes: &[u8]) -> usize {
    let at_break = BREAKS.iter().find_map(|is_break| bytes.iter().take(REACH).position(is_break));
    at_break.map(|at| at + 1).or_else(|| bytes.iter().position(starts_character)).unwrap_or(0)
}

fn starts_character(byte: &u8) -> bool {
    byte & 0xC0 != 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let text = format!("first\n{}last\n", "a line ✓\n".repeat(500_000));
        let capture = captured(&text, 4093);
        assert!(capture.head.len() + capture.tail.len() <= 2 * KEPT);
        let kept = capture.text();
        assert!(kept.starts_with("first\n") && kept.ends_with("last\n"));
        let odd: Vec<_> = kept.lines().filter(|line| !["first", "last", "a line ✓"].contains(line)).collect();
        assert!(matches!(odd[..], [marker] if marker.contains("bytes left out")), "{odd:?}");
    }

    #[test]
    fn one_endless_line_is_cut_between_characters() {
        let text = "界".repeat(100_000);
        assert!(!captured(&text, 1000).text().contains('\u{FFFD}'));
        let kept = keep_ends(&text, 1000);
        assert!(kept.len() < 1100 && kept.starts_with('界') && kept.ends_with('界'));
    }
}
