//! Finds where some text is, forgiving the slips that models make in copying it.

use std::collections::HashSet;
use std::ops::Range;

use super::{EditError, Occurrences};

/// What is ignored. Each level ignores all that the ones before it do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slack {
    LineEndings,
    TrailingSpace,
    Punctuation,
    Indentation,
}

pub(super) const BLANK: [char; 2] = [' ', '\t'];

/// The ranges are in the original text, so a loose match never alters its surroundings.
pub(super) fn locate(text: &str, needle: &str, occurrences: Occurrences) -> Result<Vec<Range<usize>>, EditError> {
    let levels: &[Slack] = match occurrences {
        // A loose match is trusted only because it is the only one.
        Occurrences::All => &[Slack::LineEndings],
        Occurrences::Only => &[Slack::LineEndings, Slack::TrailingSpace, Slack::Punctuation, Slack::Indentation],
    };
    for &slack in levels {
        let found = find_all(text, needle, slack, occurrences);
        match (found.len(), occurrences) {
            (0, _) => continue,
            (1, _) | (_, Occurrences::All) => return Ok(found),
            _ => return Err(EditError::Ambiguous { lines: line_numbers(text, &found) }),
        }
    }
    Err(EditError::NotFound { nearest: nearest_lines(text, needle) })
}

fn find_all(text: &str, needle: &str, slack: Slack, occurrences: Occurrences) -> Vec<Range<usize>> {
    let (haystack, origins) = normalise(text, slack);
    let (pattern, _) = normalise(needle, slack);
    let Some((last, _)) = pattern.char_indices().next_back() else { return Vec::new() };
    if slack > Slack::LineEndings && pattern.trim().is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(at) = haystack[from..].find(&pattern).map(|at| from + at) {
        let rest = &text[origins[at + last] as usize..];
        let width = if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
        let range = origins[at] as usize..origins[at + last] as usize + width;
        found.extend(if slack == Slack::Indentation { with_indentation(text, needle, range) } else { Some(range) });
        // Matches that overlap are still two places that could be meant. A few are enough to say so.
        from = match occurrences {
            Occurrences::Only if found.len() < 2 => haystack.ceil_char_boundary(at + 1),
            _ => at + pattern.len(),
        };
    }
    found
}

/// The text with its slack removed, and where each of its bytes came from.
fn normalise(text: &str, slack: Slack) -> (String, Vec<u32>) {
    let (mut plain, mut origins) = (String::with_capacity(text.len()), Vec::with_capacity(text.len()));
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let (content, ending) = split_ending(line);
        let body =
            if slack >= Slack::TrailingSpace && !ending.is_empty() { content.trim_end_matches(BLANK) } else { content };
        let indent = if slack >= Slack::Indentation { indent_of(body).len() } else { 0 };
        for (at, c) in body.char_indices().skip(indent) {
            plain.push(if slack >= Slack::Punctuation { plain_form(c) } else { c });
            origins.resize(plain.len(), (line_start + at) as u32);
        }
        if !ending.is_empty() {
            plain.push('\n');
            origins.push((line_start + content.len()) as u32);
        }
        line_start += line.len();
    }
    (plain, origins)
}

/// One line without all that can be ignored.
pub(super) fn loosest_form(line: &str) -> String {
    line.trim_matches(BLANK).chars().map(plain_form).collect()
}

/// The least that has to be ignored for two lines to match.
pub(super) fn slack_between(a: &str, b: &str) -> Option<Slack> {
    let is_alike = |a: &str, b: &str| a.chars().map(plain_form).eq(b.chars().map(plain_form));
    let (a_body, b_body) = (a.trim_end_matches(BLANK), b.trim_end_matches(BLANK));
    match () {
        () if a == b => Some(Slack::LineEndings),
        () if a_body == b_body => Some(Slack::TrailingSpace),
        () if !is_alike(a.trim_matches(BLANK), b.trim_matches(BLANK)) => None,
        () if indent_of(a) == indent_of(b) => Some(Slack::Punctuation),
        () => Some(Slack::Indentation),
    }
}

fn plain_form(c: char) -> char {
    match c {
        '‘' | '’' | '‚' | '‛' => '\'',
        '“' | '”' | '„' | '‟' => '"',
        '‐'..='―' | '−' => '-',
        '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' => ' ',
        _ => c,
    }
}

pub(super) fn split_ending(line: &str) -> (&str, &str) {
    line.split_at(line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line).len())
}

pub(super) fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(BLANK).len()]
}

/// Widens a match to the indentation that the needle has at its ends, and checks that the two nest alike.
fn with_indentation(text: &str, needle: &str, mut range: Range<usize>) -> Option<Range<usize>> {
    let is_first_line_whole = needle.starts_with(BLANK) && !needle.lines().next()?.trim().is_empty();
    if is_first_line_whole {
        let before = text[..range.start].trim_end_matches(BLANK);
        range.start = (before.is_empty() || before.ends_with('\n')).then_some(before.len())?;
    }
    if needle.ends_with(BLANK) && needle.trim_end_matches(BLANK).ends_with('\n') {
        range.end += indent_of(&text[range.end..]).len();
    }
    let lines = needle.lines().zip(text[range.clone()].lines()).skip(usize::from(!is_first_line_whole));
    nest_alike(lines).then_some(range)
}

/// Takes pairs of the model's line and the file's. In Python or YAML a block that nests differently is different code.
pub(super) fn nest_alike<'a>(lines: impl Iterator<Item = (&'a str, &'a str)>) -> bool {
    let mut depths: Vec<_> = lines
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(a, b)| (indent_of(a).len(), indent_of(b).len()))
        .collect();
    depths.sort_unstable();
    depths.dedup();
    depths.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1)
}

fn line_numbers(text: &str, ranges: &[Range<usize>]) -> Vec<usize> {
    let (mut line, mut counted) = (1, 0);
    let number = |range: &Range<usize>| {
        line += text[counted..range.start].matches('\n').count();
        counted = range.start;
        line
    };
    ranges.iter().map(number).collect()
}

/// The stretch of lines, as long as the needle, that shares the most words with it.
pub(super) fn nearest_lines(text: &str, needle: &str) -> Option<Range<usize>> {
    fn words(text: &str) -> HashSet<&str> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
    }
    let wanted = words(needle);
    let scores: Vec<usize> =
        text.lines().map(|line| words(line).intersection(&wanted).map(|word| word.len()).sum()).collect();
    let length = needle.lines().count().clamp(1, 30).min(scores.len().max(1));
    let totals = scores.windows(length).map(|window| window.iter().sum::<usize>()).enumerate();
    let (start, total) = totals.rev().max_by_key(|&(_, total)| total)?;
    (total > 0).then_some(start..start + length)
}
