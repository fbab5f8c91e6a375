//! Moving whole lines between two versions of a file, with every byte of them as it is.

use std::ops::Range;

use git2::{DiffOptions, Patch};

use crate::diff::{DiffError, Hunk};

/// Lines that have taken the place of others, counted from 0. One of the two may be empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Swap {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Swap {
    /// With no context, in order.
    pub fn between(old: &str, new: &str) -> Result<Vec<Self>, DiffError> {
        let mut options = DiffOptions::new();
        options.force_text(true).indent_heuristic(true).context_lines(0);
        let patch = Patch::from_buffers(old.as_bytes(), None, new.as_bytes(), None, Some(&mut options))?;
        // An empty range is named by the line before it.
        let range = |start: u32, count: u32| {
            let start = (start - count.min(1)) as usize;
            start..start + count as usize
        };
        let swap = |nth| {
            let (hunk, _) = patch.hunk(nth)?;
            Ok(Self { old: range(hunk.old_start(), hunk.old_lines()), new: range(hunk.new_start(), hunk.new_lines()) })
        };
        (0..patch.num_hunks()).map(swap).collect()
    }

    pub fn in_hunk(hunk: &Hunk) -> Vec<Self> {
        let (mut old, mut new, mut swaps) = (hunk.old_start as usize - 1, hunk.new_start as usize - 1, Vec::new());
        for run in hunk.lines.chunk_by(|a, b| a.starts_with(' ') == b.starts_with(' ')) {
            let lacking = |sign| run.iter().filter(|line| !line.starts_with(sign)).count();
            let swap = Self { old: old..old + lacking('+'), new: new..new + lacking('-') };
            (old, new) = (swap.old.end, swap.new.end);
            swaps.extend((!run[0].starts_with(' ')).then_some(swap));
        }
        swaps
    }

    pub fn reversed(self) -> Self {
        Self { old: self.new, new: self.old }
    }
}

/// Whether two ranges of one version share a line, or an empty one lies at the other.
pub fn meet(a: &Range<usize>, b: &Range<usize>) -> bool {
    if a.is_empty() || b.is_empty() { a.start <= b.end && b.start <= a.end } else { a.start < b.end && b.start < a.end }
}

/// A file's bytes, cut after each line feed.
pub struct Lines<'a> {
    mark: &'a [u8],
    feed: &'static [u8],
    lines: Vec<&'a [u8]>,
}

impl<'a> Lines<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        let (marked, feed): (_, &[u8]) = match bytes {
            [0xFF, 0xFE, ..] => (2, b"\n\0"),
            [0xFE, 0xFF, ..] => (2, b"\0\n"),
            [0xEF, 0xBB, 0xBF, ..] => (3, b"\n"),
            _ => (0, b"\n"),
        };
        let ((mark, body), mut lines, mut start) = (bytes.split_at(marked), Vec::new(), 0);
        for end in memchr::memmem::find_iter(body, feed).filter(|at| at % feed.len() == 0).map(|at| at + feed.len()) {
            lines.push(&body[start..end]);
            start = end;
        }
        lines.extend(body.get(start..).filter(|rest| !rest.is_empty()));
        Self { mark, feed, lines }
    }

    /// Whether `text`, which it was decoded to, has the same lines, and lines of `other` can stand among them.
    pub fn goes_with(&self, text: &str, other: &Self) -> bool {
        let is_empty = self.lines.is_empty() || other.lines.is_empty();
        self.lines.len() == text.lines().count() && (is_empty || self.feed == other.feed)
    }

    /// These as the old version, with the swaps made from `new`.
    pub fn with(&self, new: &Self, swaps: &[Swap]) -> Vec<u8> {
        let (model, mut lines, mut done) = (if self.lines.is_empty() { new } else { self }, Vec::<&[u8]>::new(), 0);
        for swap in swaps {
            lines.extend(
                self.lines.get(done..swap.old.start).into_iter().chain(new.lines.get(swap.new.clone())).flatten(),
            );
            done = swap.old.end;
        }
        lines.extend(self.lines.get(done..).into_iter().flatten());
        let ended = lines.iter().enumerate().flat_map(|(nth, line)| {
            [*line, if nth + 1 < lines.len() && !line.ends_with(model.feed) { model.feed } else { &[] }]
        });
        [model.mark].into_iter().chain(ended).collect::<Vec<_>>().concat()
    }
}

/// Who last changed each line of a file, and who removed lines between any two.
pub struct Authors<T> {
    /// The even ones are the places between lines.
    slots: Vec<Option<T>>,
}

impl<T: Copy + PartialEq> Authors<T> {
    pub fn of(text: &str) -> Self {
        Self { slots: vec![None; 2 * text.lines().count() + 1] }
    }

    pub fn follow(&mut self, old: &str, new: &str, author: Option<T>) -> Result<(), DiffError> {
        for Swap { old, new } in Swap::between(old, new)?.into_iter().rev() {
            let mut slots = vec![author; 2 * new.len() + 1];
            if old.is_empty() {
                (slots[0], slots[2 * new.len()]) = (self.slots[2 * old.start], None);
            }
            self.slots.splice(2 * old.start..=2 * old.end, slots);
        }
        Ok(())
    }

    /// Of the lines, or of the place if there are none.
    pub fn of_lines(&self, lines: &Range<usize>) -> impl Iterator<Item = T> {
        let inner = usize::from(!lines.is_empty());
        self.slots.get(2 * lines.start + inner..2 * lines.end + 1 - inner).into_iter().flatten().flatten().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Text;
    use crate::diff::Diff;

    #[test]
    fn any_choice_of_hunks_can_be_reverted_and_then_the_rest() {
        let mut random = fastrand::Rng::with_seed(9);
        for round in 0..400 {
            let mut version = || {
                let lines = (0..random.usize(..40)).map(|nth| {
                    if random.u8(..8) == 0 { format!("é{}\r\n", random.u8(..3)) } else { format!("{nth}\n") }
                });
                let text = lines.collect::<String>() + ["", "end"][random.usize(..2)];
                if round % 2 == 0 {
                    text.into_bytes()
                } else {
                    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
                }
            };
            let (old, mut new) = (version(), version());
            while let Ok((before, after)) = Text::decode(&old).and_then(|before| Ok((before, Text::decode(&new)?))) {
                let hunks = Diff::between(before.as_str(), after.as_str()).unwrap().hunks;
                let Some(hunk) = random.choice(&hunks) else { break };
                let swaps: Vec<_> = Swap::in_hunk(hunk).into_iter().map(Swap::reversed).collect();
                new = Lines::of(&new).with(&Lines::of(&old), &swaps);
            }
            assert_eq!(new, old);
        }
    }

    #[test]
    fn authors_follow_their_lines_and_a_removal_keeps_its_place() {
        let versions = [
            ("a\nb\nc\nd\n", None),
            ("a\nB\nc\nd\n", Some(1)),
            ("new\na\nB\nc\nd\n", None),
            ("new\na\nB\nc\n", Some(2)),
        ];
        let mut authors = Authors::of(versions[0].0);
        versions.windows(2).for_each(|pair| authors.follow(pair[0].0, pair[1].0, pair[1].1).unwrap());
        assert_eq!(
            [0..2, 2..3, 3..4, 4..4].map(|lines| authors.of_lines(&lines).next()),
            [None, Some(1), None, Some(2)]
        );
    }
}
