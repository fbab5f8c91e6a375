//! The user's comments on lines. Each is found again by its lines and their neighbours, wherever they have moved.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use treadle_api::{CommentId, DiffSide, ErrorCode, LineRange, ThreadId};
use treadle_store::List;

use crate::secrets::masked_json;
use crate::{Engine, Error, Result};

pub const MAX_LINES: usize = 500;
const NEIGHBOURS: usize = 3;
/// A longer quote is cut in the message, which names its lines.
const QUOTED_BYTES: usize = 2000;

/// As it is stored. Add to it, and never change a meaning.
#[derive(Clone, Serialize, Deserialize)]
pub struct Remark {
    pub path: PathBuf,
    pub text: String,
    pub quote: Vec<String>,
    side: DiffSide,
    /// Counted from 0.
    first: usize,
    above: Vec<String>,
    below: Vec<String>,
}

impl Remark {
    /// `content` is the side that `range` is on.
    pub fn on(path: PathBuf, content: &str, range: &LineRange, text: String) -> Result<Self> {
        let (lines, first, end) = (
            content.lines().map(String::from).collect::<Vec<_>>(),
            (range.first as usize).wrapping_sub(1),
            range.last as usize,
        );
        let quote = lines.get(first..end).filter(|quote| (1..=MAX_LINES).contains(&quote.len()));
        let quote =
            quote.ok_or_else(|| Error::invalid(format!("A comment is on 1 to {MAX_LINES} lines of the file.")))?.into();
        let (above, below) = (
            lines[first.saturating_sub(NEIGHBOURS)..first].into(),
            lines[end..lines.len().min(end + NEIGHBOURS)].into(),
        );
        Ok(Self { path, text, quote, side: range.side, first, above, below })
    }

    /// For a file that has no such lines, as when it has been deleted.
    pub fn on_file(path: PathBuf, text: String) -> Self {
        Self { path, text, quote: Vec::new(), side: DiffSide::New, first: 0, above: Vec::new(), below: Vec::new() }
    }

    /// Its own side is tried first. A line that has been replaced since is on the old one.
    pub fn place(&self, [old, new]: [&str; 2]) -> Option<LineRange> {
        let sides = if self.side == DiffSide::Old {
            [(DiffSide::Old, old), (DiffSide::New, new)]
        } else {
            [(DiffSide::New, new), (DiffSide::Old, old)]
        };
        sides.into_iter().find_map(|(side, content)| {
            let first = self.find(&content.lines().collect::<Vec<_>>())?;
            Some(LineRange { side, first: first as u32 + 1, last: (first + self.quote.len()) as u32 })
        })
    }

    fn find(&self, lines: &[&str]) -> Option<usize> {
        let same = |(line, known): &(&&str, &String)| line.trim() == known.trim();
        let starts = 0..(lines.len() + 1).checked_sub(self.quote.len())?;
        let neighbours = |at: usize| {
            let above = lines[..at].iter().rev().zip(self.above.iter().rev()).take_while(same).count();
            (above, lines[at + self.quote.len()..].iter().zip(&self.below).take_while(same).count())
        };
        // A lone bracket is the same line only beside one of its neighbours.
        let is_plain = self.quote.concat().trim().len() < 4 && self.above.len() + self.below.len() > 0;
        let fits = |&at: &usize| match (lines[at..].iter().zip(&self.quote).all(|pair| same(&pair)), neighbours(at)) {
            (true, (above, below)) => !is_plain || above + below > 0,
            // Lines that were edited in place are still between the same neighbours.
            (false, found) => found == (self.above.len(), self.below.len()) && found.0 + found.1 >= NEIGHBOURS,
        };
        starts
            .filter(fits)
            .max_by_key(|&at| (neighbours(at).0 + neighbours(at).1, std::cmp::Reverse(at.abs_diff(self.first))))
    }

    /// For the agent. `now` is the file as it is.
    pub fn spelled(&self, now: &str) -> String {
        let lines = match self.place(["", now]).filter(|_| self.side == DiffSide::New) {
            Some(LineRange { first, last, .. }) if first == last => format!(":{first}"),
            Some(LineRange { first, last, .. }) => format!(":{first}-{last}"),
            None => ", on lines that are no longer there".into(),
        };
        let quote = treadle_exec::keep_ends(&self.quote.join("\n"), QUOTED_BYTES).replace('\n', "\n> ");
        format!("{}{lines}\n> {quote}\n{}", self.path.display(), self.text)
    }
}

impl Engine {
    /// Oldest first.
    pub(crate) fn remarks(&self, thread: &ThreadId) -> Result<Vec<(CommentId, Remark)>> {
        let read = |(key, value): (Vec<u8>, Vec<u8>)| {
            let id = String::from_utf8_lossy(&key)
                .parse()
                .map_err(|_| Error::new(ErrorCode::Storage, "A comment is damaged."))?;
            Ok((id, serde_json::from_slice(&value)?))
        };
        self.store.list(List::Comments(thread))?.into_iter().map(read).collect()
    }

    /// With none, it is deleted.
    pub(crate) fn set_remark(&self, thread: &ThreadId, id: &CommentId, remark: Option<&Remark>) -> Result<()> {
        let value = remark.map(|remark| masked_json(&self.masker, remark).map(String::into_bytes)).transpose()?;
        Ok(self.store.edit_list(List::Comments(thread), &[(id.as_str().into(), value)])?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_follows_its_line_among_twins_and_through_an_edit_and_is_lost_with_it() {
        let text = "fn a() {\n  go();\n}\nfn b() {\n  go();\n}\nfn c() {}\n";
        let remark =
            Remark::on("a".into(), text, &LineRange { side: DiffSide::New, first: 5, last: 5 }, String::new()).unwrap();
        let line = |now: &str| remark.place(["", now]).map(|range| range.first);
        assert_eq!(line(&format!("x\ny\nz\n{text}")), Some(8));
        assert_eq!(line(&text.replace("b() {\n  go", "b() {\n  stop")), Some(5));
        assert_eq!(line("fn c() {}\n"), None);
    }
}
