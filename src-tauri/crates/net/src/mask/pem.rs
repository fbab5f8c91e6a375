//! Private keys in PEM form. Each line is a secret of its own, so masking keeps a file's line numbers.

use std::ops::Range;

const HEADER_END: &str = "PRIVATE KEY-----";
/// Code that only names the header is followed by something shorter.
const FIRST_LINE: usize = 32;

/// The lines of Base64 after each header, whether they are broken by real line ends or by escapes in a string.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_opening = |at: usize| text[text.ceil_char_boundary(at.saturating_sub(24))..at].contains("-----BEGIN ");
    let headers = text.match_indices(HEADER_END).filter(move |(at, _)| is_opening(*at));
    headers.flat_map(|(at, _)| {
        let first = next_line(text, at + HEADER_END.len()).filter(|line| line.len() >= FIRST_LINE);
        std::iter::successors(first, |line| next_line(text, line.end))
    })
}

fn next_line(text: &str, from: usize) -> Option<Range<usize>> {
    let start = from + gap(&text[from..]);
    let length = text[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte)).count();
    let rest = &text[start + length..];
    let is_line = start > from && length >= 4 && (rest.is_empty() || (gap(rest) > 0 && !rest.starts_with(' ')));
    is_line.then_some(start..start + length)
}

/// The length of what can stand between two lines.
fn gap(text: &str) -> usize {
    let mut rest = text;
    while let Some(shorter) =
        ["\\n", "\\r", "\" +", "\n", "\r", "\t", " ", "\"", "'"].iter().find_map(|part| rest.strip_prefix(part))
    {
        rest = shorter;
    }
    text.len() - rest.len()
}
