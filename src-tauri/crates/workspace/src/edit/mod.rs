//! Edits as pure functions from a file's old bytes to its new ones.

pub mod elision;
mod locate;
pub mod patch;
mod restyle;

use std::ops::Range;

use crate::lines::{Lines, Swap};
use crate::{Text, TextError};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    /// `nearest` is the range of lines, counted from 0, that is most like the text.
    #[error("does not contain that text")]
    NotFound { nearest: Option<Range<usize>> },
    /// `lines` count from 1.
    #[error("contains that text {} times", lines.len())]
    Ambiguous { lines: Vec<usize> },
    #[error(transparent)]
    Text(#[from] TextError),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occurrences {
    Only,
    All,
}

/// Replaces `old` with `new`. New lines take the file's line ending, and no other byte changes.
pub fn replace(file: &Text, old: &str, new: &str, occurrences: Occurrences) -> Result<Vec<u8>, EditError> {
    let text = file.as_str();
    let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
    let ranges = locate::locate(text, &old, occurrences)?;
    // One line can be megabytes long and hold every match, so it is searched for its end only once.
    let (mut line_end, mut ending) = (0, "");
    let change = |range: Range<usize>| {
        if range.start >= line_end {
            line_end = text[range.start..].find('\n').map_or(text.len(), |at| range.start + at + 1);
            ending = line_ending_at(text, range.start);
        }
        let new = restyle::restyle(&text[range.clone()], &old, &new, ending);
        (range, new)
    };
    Ok(file.splice(&ranges.into_iter().map(change).collect::<Vec<_>>())?)
}

/// Replaces the whole text, keeping the encoding and the line endings.
pub fn rewrite(file: &Text, new: &str) -> Result<Vec<u8>, TextError> {
    let text = file.as_str();
    let new = new.trim_start_matches('\u{FEFF}');
    // Content that spells out its own line endings is taken at its word.
    let new = match new.contains('\r') || !text.contains("\r\n") {
        true => new.to_owned(),
        false => restyle::restyle(text, &text.replace("\r\n", "\n"), new, line_ending_at(text, 0)),
    };
    file.splice(&[(0..text.len(), new)])
}

/// The ending of the line at `offset`, or of the one before it where that has none.
fn line_ending_at(text: &str, offset: usize) -> &'static str {
    let end = text[offset..].find('\n').map(|at| offset + at).or_else(|| text.rfind('\n'));
    if end.is_some_and(|end| text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
}

/// As `rewrite`, where each line that has the same text as before also keeps its own line ending.
pub fn rewrite_lines(bytes: &[u8], new: &str) -> Result<Vec<u8>, TextError> {
    let file = Text::decode(bytes)?;
    let whole = rewrite(&file, new)?;
    let (old_lines, new_lines) = (Lines::of(bytes), Lines::of(&whole));
    match Swap::between(&file.as_str().replace("\r\n", "\n"), new) {
        Ok(swaps) if old_lines.goes_with(file.as_str(), &new_lines) && new_lines.goes_with(new, &old_lines) => {
            Ok(old_lines.with(&new_lines, &swaps))
        }
        _ => Ok(whole),
    }
}

#[cfg(test)]
mod tests;
