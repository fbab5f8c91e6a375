//! Where to cut text that is too long.

use std::borrow::Cow;

/// How far a cut moves to find the end of a line or a word.
pub(crate) const REACH: usize = 2048;

/// A cut between lines or words cannot leave half of a key or a path, which would no longer be recognised.
const BREAKS: [fn(&u8) -> bool; 2] = [|&byte| byte == b'\n', |byte| b" \t\r\"',;()<>".contains(byte)];

/// The text, or its start and end within about `limit` bytes.
pub fn keep_ends(text: &str, limit: usize) -> Cow<'_, str> {
    match ends(text, limit) {
        Some((head, tail)) => format!("{}\n[… the middle is left out …]\n{tail}", head.trim_end_matches('\n')).into(),
        None => text.into(),
    }
}

/// The start and the end of a text that is over `limit` bytes. The end gets more, as verdicts come last.
pub fn ends(text: &str, limit: usize) -> Option<(&str, &str)> {
    (text.len() > limit).then(|| (head(text, limit * 2 / 5), tail(text, limit * 3 / 5)))
}

/// The start of the text, within `limit` bytes.
pub fn head(text: &str, limit: usize) -> &str {
    if text.len() <= limit { text } else { &text[..text.floor_char_boundary(clean_end(&text.as_bytes()[..limit]))] }
}

/// The end of the text, within `limit` bytes.
pub fn tail(text: &str, limit: usize) -> &str {
    match text.len().saturating_sub(limit) {
        0 => text,
        from => &text[text.ceil_char_boundary(from + clean_start(&text.as_bytes()[from..]))..],
    }
}

pub(crate) fn clean_end(bytes: &[u8]) -> usize {
    let from = bytes.len().saturating_sub(REACH);
    let at_break = BREAKS.iter().find_map(|is_break| bytes[from..].iter().rposition(is_break));
    at_break.map(|at| from + at + 1).or_else(|| bytes.iter().rposition(starts_character)).unwrap_or(0)
}

pub(crate) fn clean_start(bytes: &[u8]) -> usize {
    let at_break = BREAKS.iter().find_map(|is_break| bytes.iter().take(REACH).position(is_break));
    at_break.map(|at| at + 1).or_else(|| bytes.iter().position(starts_character)).unwrap_or(0)
}

pub(crate) fn starts_character(byte: &u8) -> bool {
    byte & 0xC0 != 0x80
}
