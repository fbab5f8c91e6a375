//! Carries a change over from the model's copy of some text to the file's own.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use super::locate::{BLANK, indent_of, split_ending};

/// Past this, lines are lined up more roughly. The text that results is the same.
const ALIGN_TIME: Duration = Duration::from_secs(1);
/// No style is more than this many times as wide as another.
const WIDEST: usize = 8;

/// What `found` becomes when `old`, which matched it line for line, becomes `new`.
///
/// Whatever `old` and `new` have in common is taken from `found`, so it keeps the file's spelling.
pub(super) fn restyle(found: &str, old: &str, new: &str, ending: &str) -> String {
    let (old, new): (Vec<_>, Vec<_>) = (old.split('\n').collect(), new.split('\n').collect());
    let mut found: Vec<_> = found.split_inclusive('\n').map(split_ending).collect();
    found.resize(old.len(), ("", ""));
    // A first line without indentation may start anywhere in the file's line, and so tells nothing.
    let pairs = old.iter().zip(&found).skip(usize::from(!old[0].starts_with(BLANK)));
    let indents =
        Indents::learn(pairs.map(|(theirs, (ours, _))| (*theirs, *ours))).stepping_as(old.iter().chain(&new).copied());
    let mut result = String::new();
    for op in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + ALIGN_TIME)) {
        let (tag, olds, news) = op.as_tag_tuple();
        for (nth, at) in news.enumerate() {
            let partner = Some(olds.start + nth).filter(|partner| olds.contains(partner));
            match partner {
                Some(partner) if tag == DiffTag::Equal => result += found[partner].0,
                Some(partner) => result += &changed_line(found[partner].0, old[partner], new[at], &indents),
                None => result += &indents.convert(new[at]),
            }
            if at + 1 < new.len() {
                result += partner.map(|partner| found[partner].1).filter(|own| !own.is_empty()).unwrap_or(ending);
            }
        }
    }
    result
}

/// What the file's line `found` becomes when the model's copy of it, `old`, becomes `new`.
pub(super) fn changed_line(found: &str, old: &str, new: &str, indents: &Indents) -> String {
    let body = |line: &str| line.trim_start_matches(BLANK).chars().collect::<Vec<_>>();
    let (own, before, after) = (body(found), body(old), body(new));
    let indent = if indent_of(old) == indent_of(new) && !before.is_empty() && !after.is_empty() {
        indent_of(found).to_owned()
    } else {
        indent_of(&indents.convert(new)).to_owned()
    };
    // The copies agree character for character, up to space at the end.
    let shared = own.len().min(before.len());
    let head = before[..shared].iter().zip(&after).take_while(|(a, b)| a == b).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let kept_tail = own.get(before.len() - tail..).filter(|_| tail > 0).unwrap_or_default();
    indent + &own[..head].iter().chain(&after[head..after.len() - tail]).chain(kept_tail).collect::<String>()
}

/// How the model's indentation maps to the file's, shallowest first.
pub(super) struct Indents<'a> {
    pairs: Vec<(&'a str, &'a str)>,
    /// The spaces in one of the model's levels, where its lines show that.
    their_step: Option<usize>,
}

impl<'a> Indents<'a> {
    /// Takes pairs of the model's line and the file's.
    pub fn learn(lines: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut pairs: Vec<_> =
            lines.filter(|(line, _)| !line.trim().is_empty()).map(|(a, b)| (indent_of(a), indent_of(b))).collect();
        pairs.sort_by_key(|(theirs, _)| theirs.len());
        pairs.dedup();
        let pairs = if pairs.iter().all(|(theirs, ours)| theirs == ours) { Vec::new() } else { pairs };
        Self { pairs, their_step: None }
    }

    /// One pair cannot tell how wide a level is, as the model may have moved the whole block to the left.
    fn stepping_as<'l>(self, lines: impl Iterator<Item = &'l str> + Clone) -> Self {
        let divides_all = |step: &usize| lines.clone().all(|line| indent_of(line).len().is_multiple_of(*step));
        Self { their_step: [4, 3, 2].into_iter().find(|step| !self.pairs.is_empty() && divides_all(step)), ..self }
    }

    /// The line with its indentation in the file's style.
    pub fn convert(&self, line: &str) -> String {
        let (indent, body) = line.split_at(indent_of(line).len());
        let nearest =
            self.pairs.get(self.pairs.partition_point(|(theirs, _)| theirs.len() <= indent.len()).saturating_sub(1));
        let (Some(&(theirs, ours)), false) = (nearest, body.is_empty()) else { return line.to_owned() };
        let (their_step, our_step, unit) = self.step();
        let own = match indent.len().checked_sub(theirs.len()) {
            Some(deeper) => {
                format!("{ours}{}{}", unit.repeat(deeper / their_step * our_step), " ".repeat(deeper % their_step))
            }
            None => {
                ours[..ours.len().saturating_sub((theirs.len() - indent.len()).div_ceil(their_step) * our_step)].into()
            }
        };
        own + body
    }

    /// One level of nesting: its width for the model, its width in the file, and the file's character.
    fn step(&self) -> (usize, usize, &'static str) {
        let (theirs, ours) = self.pairs.last().copied().unwrap_or_default();
        let unit = if ours.starts_with('\t') { "\t" } else { " " };
        let widths = match self.pairs[..] {
            [(a, b), (c, d), ..] => (c.len() - a.len(), d.len().saturating_sub(b.len())),
            _ if theirs.starts_with('\t') == ours.starts_with('\t') => (1, 1),
            _ if unit == "\t" && theirs.len() < WIDEST * ours.len() => {
                self.their_step.map_or((theirs.len(), ours.len()), |step| (step, 1))
            }
            _ => (theirs.len(), ours.len()),
        };
        match widths {
            (their, our) if their > 0 && our > 0 && their.is_multiple_of(our) => (their / our, 1, unit),
            (their, our) if their > 0 && (1..=WIDEST * their).contains(&our) && our.is_multiple_of(their) => {
                (1, our / their, unit)
            }
            _ if unit == "\t" && !theirs.starts_with('\t') => (4, 1, unit),
            _ => (1, 1, unit),
        }
    }
}
