//! A file's lines, indexed so that finding a hunk does not take a pass over the file.

use std::collections::HashMap;

use crate::edit::locate::{loosest_form, split_ending};

pub(super) struct Lines<'a> {
    pub text: &'a str,
    /// Where each line starts, and where the last one ends.
    offsets: Vec<usize>,
    /// The lines that have each loosest form, in order.
    index: HashMap<String, Vec<usize>>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mut offsets, mut index) = (vec![0], HashMap::<_, Vec<_>>::new());
        for (at, line) in text.split_inclusive('\n').enumerate() {
            offsets.push(offsets[at] + line.len());
            index.entry(loosest_form(split_ending(line).0)).or_default().push(at);
        }
        Self { text, offsets, index }
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn offset(&self, line: usize) -> usize {
        self.offsets.get(line).copied().unwrap_or(self.text.len())
    }

    /// Without its ending. Past the last line it is empty.
    pub fn content(&self, line: usize) -> &'a str {
        self.split(line).0
    }

    /// The line's ending, or that of the one before where it has none.
    pub fn ending_near(&self, line: usize) -> &'a str {
        let endings = [line, line.saturating_sub(1)].map(|line| self.split(line).1);
        endings.into_iter().find(|ending| !ending.is_empty()).unwrap_or("\n")
    }

    pub fn is_unterminated(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    /// The lines from `from` on that match `line` at the loosest level.
    pub fn like(&self, line: &str, from: usize) -> &[usize] {
        let all = self.index.get(&loosest_form(line)).map_or(&[][..], Vec::as_slice);
        &all[all.partition_point(|&at| at < from)..]
    }

    fn split(&self, line: usize) -> (&'a str, &'a str) {
        split_ending(&self.text[self.offset(line)..self.offset(line + 1)])
    }
}
