//! The patch format that OpenAI's models write. Reading one and applying it are pure, and never panic.

mod lines;
mod parse;
mod place;

use std::ops::Range;

pub use parse::{ParseError, parse};

use self::lines::Lines;
use self::place::Place;
use super::restyle::{Indents, changed_line};
use crate::{Text, TextError};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilePatch {
    pub path: String,
    pub action: Action,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    Add { content: String },
    Delete,
    Update { move_to: Option<String>, hunks: Vec<Hunk> },
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Hunk {
    /// Lines that come before it in the file, outermost first.
    pub anchors: Vec<String>,
    /// Without their endings.
    pub lines: Vec<(Sign, String)>,
    pub is_at_end: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Context,
    Removed,
    Added,
}

/// Each message continues a sentence that starts with the file's name. Hunks and lines count from 1.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ApplyError {
    /// `nearest` is the range of lines, counted from 0, that is most like the hunk.
    #[error("does not contain the lines of hunk {hunk}")]
    NotFound { hunk: usize, nearest: Option<Range<usize>> },
    #[error("fits hunk {hunk} both at line {} and at line {}", lines[0], lines[1])]
    Ambiguous { hunk: usize, lines: [usize; 2] },
    #[error("has line {line} changed by two hunks")]
    Overlap { line: usize },
    #[error("repeats itself too much to find the place of every hunk")]
    TooRepetitive,
    #[error(transparent)]
    Text(#[from] TextError),
}

/// Some lines of the file, and the lines with their endings that take their place.
struct Replacement<'a> {
    old: Range<usize>,
    new: Vec<(String, &'a str)>,
}

/// The file's bytes with the hunks applied. New lines take its line ending, and no other byte changes.
pub fn apply(file: &Text, hunks: &[Hunk]) -> Result<Vec<u8>, ApplyError> {
    let lines = Lines::new(file.as_str());
    let places = place::all(&lines, hunks)?;
    let mut replacements: Vec<_> = places.iter().flat_map(|place| replacements(&lines, place)).collect();
    replacements.sort_by_key(|replacement| (replacement.old.start, replacement.old.end));
    // Neighbours become one, so that only one of them has to mind a last line without an ending.
    let mut joined: Vec<Replacement> = Vec::new();
    for next in replacements {
        match joined.last_mut() {
            Some(last) if last.old.end > next.old.start => {
                return Err(ApplyError::Overlap { line: next.old.start + 1 });
            }
            Some(last) if last.old.end == next.old.start => {
                last.old.end = next.old.end;
                last.new.extend(next.new);
            }
            _ => joined.push(next),
        }
    }
    Ok(file.splice(&joined.into_iter().map(|replacement| replacement.in_text(&lines)).collect::<Vec<_>>())?)
}

/// One for each stretch of the hunk between lines of context, which are never written.
fn replacements<'a>(file: &Lines<'a>, place: &Place) -> Vec<Replacement<'a>> {
    let theirs = place.lines.iter().filter(|(sign, _)| *sign != Sign::Added).map(|(_, line)| line.as_str());
    let pairs = theirs.zip((place.at..).map(|at| file.content(at)));
    let indents = Indents::learn(pairs.filter(|_| place.is_indented_otherwise));
    let (mut at, mut replacements) = (place.at, Vec::new());
    for stretch in place.lines.split(|(sign, _)| *sign == Sign::Context) {
        let signed = |wanted| stretch.iter().filter(move |(sign, _)| *sign == wanted).map(|(_, line)| line.as_str());
        let removed: Vec<_> = signed(Sign::Removed).collect();
        let restyled = |(nth, new): (usize, &str)| match removed.get(nth) {
            Some(old) => (changed_line(file.content(at + nth), old, new, &indents), file.ending_near(at + nth)),
            None => (indents.convert(new), file.ending_near((at + removed.len()).saturating_sub(1))),
        };
        if !stretch.is_empty() {
            let new = signed(Sign::Added).enumerate().map(restyled).collect();
            replacements.push(Replacement { old: at..at + removed.len(), new });
        }
        at += removed.len() + 1;
    }
    replacements
}

impl Replacement<'_> {
    fn in_text(self, file: &Lines) -> (Range<usize>, String) {
        let mut new: String = self.new.iter().flat_map(|(line, ending)| [line.as_str(), ending]).collect();
        if let Some((_, ending)) = self.new.last().filter(|_| self.old.end == file.len() && file.is_unterminated()) {
            new.truncate(new.len() - ending.len());
            if self.old.is_empty() {
                new.insert_str(0, ending);
            }
        }
        (file.offset(self.old.start)..file.offset(self.old.end), new)
    }
}

#[cfg(test)]
pub(super) mod tests;
