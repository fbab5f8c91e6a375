//! Line diffs of two texts.

use git2::{DiffLineType, DiffOptions, Patch};
use serde::{Deserialize, Serialize};

/// Lines past this many are counted but not kept.
const MAX_LINES: usize = 20_000;

/// The log stores this as it is serialized.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub added: u32,
    pub removed: u32,
    pub hunks: Vec<Hunk>,
    pub omitted_lines: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hunk {
    pub heading: String,
    pub old_start: u32,
    pub new_start: u32,
    /// Each starts with a space, `+` or `-`, and keeps its line ending.
    pub lines: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("The diff could not be made: {0}")]
pub struct DiffError(#[from] git2::Error);

impl Diff {
    pub fn between(old: &str, new: &str) -> Result<Self, DiffError> {
        Self::one_of(1, old, new)
    }

    /// One of `count` diffs that share the room of one.
    pub fn one_of(count: usize, old: &str, new: &str) -> Result<Self, DiffError> {
        Self::make(old, new, MAX_LINES / count.max(1), false)
    }

    pub fn ignoring_whitespace(old: &str, new: &str) -> Result<Self, DiffError> {
        Self::make(old, new, MAX_LINES, true)
    }

    /// The numbers of added and removed lines alone.
    pub fn count(old: &str, new: &str) -> Result<(u32, u32), DiffError> {
        Self::make(old, new, 0, false).map(|diff| (diff.added, diff.removed))
    }

    /// The new text, from the old one. None if some of the diff was left out.
    pub fn applied_to(&self, old: &str) -> Option<String> {
        let (mut old, mut new, mut done) = (old.split_inclusive('\n'), String::new(), 1);
        for hunk in &self.hunks {
            new.extend(old.by_ref().take(hunk.old_start.checked_sub(done)? as usize));
            done = hunk.old_start
                + old.by_ref().take(hunk.lines.iter().filter(|line| !line.starts_with('+')).count()).count() as u32;
            new.extend(hunk.lines.iter().filter_map(|line| line.strip_prefix([' ', '+'])));
        }
        (self.omitted_lines == 0).then(|| new + &old.collect::<String>())
    }

    fn make(old: &str, new: &str, mut room: usize, ignores_whitespace: bool) -> Result<Self, DiffError> {
        let mut options = DiffOptions::new();
        options.force_text(true).indent_heuristic(true).ignore_whitespace(ignores_whitespace);
        let patch = Patch::from_buffers(old.as_bytes(), None, new.as_bytes(), None, Some(&mut options))?;
        let (_, added, removed) = patch.line_stats()?;
        let mut diff = Self { added: added as u32, removed: removed as u32, ..Self::default() };
        let old_lines: Vec<_> = old.lines().collect();
        for index in 0..patch.num_hunks() {
            let (header, length) = patch.hunk(index)?;
            let kept = length.min(room);
            room -= kept;
            diff.omitted_lines += (length - kept) as u32;
            let mut lines = Vec::with_capacity(kept);
            for nth in 0..kept {
                let line = patch.line_in_hunk(index, nth)?;
                if matches!(
                    line.origin_value(),
                    DiffLineType::Context | DiffLineType::Addition | DiffLineType::Deletion
                ) {
                    lines.push(format!("{}{}", line.origin(), String::from_utf8_lossy(line.content())));
                }
            }
            if !lines.is_empty() {
                let (old_start, new_start) = (header.old_start().max(1), header.new_start().max(1));
                diff.hunks.push(Hunk {
                    heading: heading(&old_lines[..old_start as usize - 1]),
                    old_start,
                    new_start,
                    lines,
                });
            }
        }
        Ok(diff)
    }
}

/// The last line above a hunk that starts like a definition. Git's own is cut short, maybe inside a secret.
fn heading(above: &[&str]) -> String {
    let is_definition = |line: &&&str| line.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$');
    above
        .iter()
        .rev()
        .take(2000)
        .find(is_definition)
        .filter(|line| line.len() < 400)
        .map_or("", |line| line.trim_end())
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_has_its_context_numbers_and_heading() {
        let old = "fn total() {\n 1\n 2\n 3\n 4\n 5\n old\n}";
        let diff = Diff::between(old, &old.replace("old", "new")).unwrap();
        let lines = ["  3\n", "  4\n", "  5\n", "- old\n", "+ new\n", " }"].map(String::from).into();
        let hunk = Hunk { heading: "fn total() {".into(), old_start: 4, new_start: 4, lines };
        assert_eq!(diff, Diff { added: 1, removed: 1, hunks: vec![hunk], omitted_lines: 0 });
    }

    #[test]
    fn a_huge_diff_says_how_much_it_left_out() {
        let diff = Diff::between("", &"line\n".repeat(MAX_LINES + 5)).unwrap();
        assert_eq!((diff.added as usize, diff.hunks[0].lines.len(), diff.omitted_lines), (MAX_LINES + 5, MAX_LINES, 5));
    }
}
