//! Reads a patch, forgiving the slips where only one thing can have been meant.

use super::{Action, FilePatch, Hunk, Sign};
use crate::edit::locate::indent_of;

/// What a patch comes wrapped in when a model writes it as for a shell or for a reader.
const WRAPPERS: [&str; 4] = ["```", "<<", "apply_patch", "applypatch"];

/// Lines count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error(
        "Line {0} of the patch belongs to no file. Start with \"*** Begin Patch\", and start each file with \
         \"*** Add File: PATH\", \"*** Update File: PATH\" or \"*** Delete File: PATH\"."
    )]
    Stray(usize),
    #[error("Line {0} of the patch is part of a new file, so it must start with +.")]
    Unsigned(usize),
    #[error("Line {0} of the patch names no file. Put the path after the colon.")]
    NoPath(usize),
    #[error("Line {0} of the patch is out of place. Put one \"*** Move to:\" right after \"*** Update File:\".")]
    Move(usize),
    #[error("The update at line {0} of the patch changes nothing. Start removed lines with - and new ones with +.")]
    NoChange(usize),
    #[error("Line {0} of the patch places a hunk by line numbers alone. Give it a line of context.")]
    OnlyNumbers(usize),
    #[error("The patch names no file. Put at least one between \"*** Begin Patch\" and \"*** End Patch\".")]
    Empty,
    #[error("The patch may be incomplete, so it was not applied. Its last line must be \"*** End Patch\".")]
    Unfinished,
}

#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Begin,
    End,
    Add,
    Delete,
    Update,
    Move,
    EndOfFile,
}

const MARKERS: [(&str, Marker); 7] = [
    ("Begin Patch", Marker::Begin),
    ("End Patch", Marker::End),
    ("Add File:", Marker::Add),
    ("Delete File:", Marker::Delete),
    ("Update File:", Marker::Update),
    ("Move to:", Marker::Move),
    ("End of File", Marker::EndOfFile),
];

/// A line with its number.
type Line<'a> = (usize, &'a str);

/// The files that a patch changes, in its order.
pub fn parse(patch: &str) -> Result<Vec<FilePatch>, ParseError> {
    let lines = lines_of(patch);
    let starts_section =
        |(_, line): &Line| marker(line).is_some_and(|(kind, _)| !matches!(kind, Marker::Move | Marker::EndOfFile));
    let (mut files, mut is_ended) = (Vec::new(), false);
    for section in lines.chunk_by(|_, next| !starts_section(next)) {
        let Some((&(number, first), body)) = section.split_first() else { continue };
        let Some((kind, path)) = marker(first).filter(|_| starts_section(&(number, first))) else {
            refuse_any(section, |line| !WRAPPERS.iter().any(|wrapper| line.trim_start().starts_with(wrapper)))?;
            continue;
        };
        is_ended = kind == Marker::End;
        let action = match kind {
            Marker::Add => Some(Action::Add { content: added(body)? }),
            Marker::Update => Some(update(number, body)?),
            // Some list the content that goes.
            Marker::Delete => refuse_any(body, |line| !line.starts_with(['-', '@'])).map(|()| Some(Action::Delete))?,
            // What follows the end is the rest of a wrapper, unless it reads as a change.
            Marker::End => refuse_any(body, |line| line.starts_with(['+', '-', '@', '*'])).map(|()| None)?,
            Marker::Begin | Marker::Move | Marker::EndOfFile => refuse_any(body, |_| true).map(|()| None)?,
        };
        if let Some(action) = action {
            files.push(FilePatch { path: named(path, number)?, action });
        }
    }
    match (files.is_empty(), is_ended) {
        (true, _) => Err(ParseError::Empty),
        (_, false) => Err(ParseError::Unfinished),
        _ => Ok(files),
    }
}

/// Without any indentation that the whole patch has.
fn lines_of(patch: &str) -> Vec<Line<'_>> {
    let patch = patch.trim_start_matches('\u{FEFF}');
    let mut markers = patch.lines().filter(|line| marker(line.trim_start()).is_some());
    let indent = markers.next().map_or("", indent_of);
    let indent = if markers.all(|line| line.starts_with(indent)) { indent } else { "" };
    let mut lines: Vec<_> = (1..).zip(patch.lines().map(|line| line.strip_prefix(indent).unwrap_or(line))).collect();
    // Anywhere else, a marker with a space or a sign before it is a line of some file.
    let is = |wanted, line: &str| marker(line).is_some_and(|(kind, _)| kind == wanted);
    let mut filled = lines.iter_mut().map(|(_, line)| line).filter(|line| !line.trim().is_empty());
    if let Some(first) = filled.next().filter(|line| is(Marker::Begin, line.trim_start())) {
        *first = first.trim_start();
    }
    if let Some(last) = filled.next_back().filter(|line| is(Marker::End, line.trim_start_matches([' ', '+']))) {
        *last = last.trim_start_matches([' ', '+']);
    }
    lines
}

fn marker(line: &str) -> Option<(Marker, &str)> {
    let text = line.strip_prefix("***")?.trim();
    MARKERS.iter().find_map(|&(name, kind)| {
        let (start, rest) = text.split_at_checked(name.len())?;
        let rest = rest.strip_suffix(" ***").unwrap_or(rest).trim();
        (start.eq_ignore_ascii_case(name) && (name.ends_with(':') || rest.is_empty())).then_some((kind, rest))
    })
}

fn named(path: &str, number: usize) -> Result<String, ParseError> {
    let unquoted = ['"', '`'].into_iter().find_map(|quote| path.strip_prefix(quote)?.strip_suffix(quote));
    Some(unquoted.unwrap_or(path)).filter(|path| !path.is_empty()).map(String::from).ok_or(ParseError::NoPath(number))
}

fn refuse_any(lines: &[Line], is_stray: impl Fn(&str) -> bool) -> Result<(), ParseError> {
    let stray = lines.iter().find(|(_, line)| !line.trim().is_empty() && is_stray(line));
    stray.map_or(Ok(()), |(number, _)| Err(ParseError::Stray(*number)))
}

fn is_no_newline(line: &str) -> bool {
    line.starts_with("\\ No newline")
}

fn added(body: &[Line]) -> Result<String, ParseError> {
    let end = body.iter().rposition(|(_, line)| !line.trim().is_empty()).map_or(0, |last| last + 1);
    let mut content = String::new();
    for (nth, &(number, line)) in body[..end].iter().enumerate() {
        match line.strip_prefix('+').or(line.trim().is_empty().then_some("")) {
            Some(text) => content.extend([text, "\n"]),
            None if nth == 0 && line.starts_with("@@") => {}
            None if nth + 1 == end && is_no_newline(line) => drop(content.pop()),
            None if nth + 1 == end && marker(line).is_some_and(|(kind, _)| kind == Marker::EndOfFile) => {}
            None => return Err(ParseError::Unsigned(number)),
        }
    }
    Ok(content)
}

fn update(start: usize, body: &[Line]) -> Result<Action, ParseError> {
    let body = match body {
        // The header of a unified diff.
        [(_, old), (_, new), rest @ ..] if old.starts_with("--- ") && new.starts_with("+++ ") => rest,
        _ => body,
    };
    let (mut move_to, mut hunks, mut hunk) = (None, Vec::new(), Hunk::default());
    // Empty lines are context whose space was lost, unless they only set a hunk apart.
    let (mut empty_lines, mut numbered) = (0, Vec::new());
    for &(number, line) in body {
        match (marker(line), line.strip_prefix("@@")) {
            (Some((Marker::Move, _)), _) if move_to.is_some() => return Err(ParseError::Move(number)),
            (Some((Marker::Move, path)), _) => move_to = Some(named(path, number)?),
            (Some(_), _) => {
                hunk.is_at_end = true;
                close(&mut hunk, &mut hunks);
            }
            (_, Some(heading)) => {
                close(&mut hunk, &mut hunks);
                numbered.extend(heading.contains(|c: char| c.is_ascii_digit()).then_some((hunks.len(), number)));
                hunk.anchors.extend(anchor(heading));
            }
            _ if line.is_empty() => empty_lines += 1,
            _ if is_no_newline(line) => {}
            _ => {
                let blanks = if hunk.lines.is_empty() { 0 } else { empty_lines };
                hunk.lines.extend(std::iter::repeat_n((Sign::Context, String::new()), blanks));
                let signs = [('+', Sign::Added), ('-', Sign::Removed), (' ', Sign::Context)];
                let signed = signs.into_iter().find_map(|(mark, sign)| Some((sign, line.strip_prefix(mark)?)));
                let (sign, text) = signed.unwrap_or((Sign::Context, line));
                hunk.lines.push((sign, text.into()));
                empty_lines = 0;
            }
        }
    }
    close(&mut hunk, &mut hunks);
    let is_adrift = |hunk: &Hunk| {
        hunk.anchors.is_empty() && !hunk.is_at_end && hunk.lines.iter().all(|(sign, _)| *sign == Sign::Added)
    };
    if let Some(&(_, number)) = numbered.iter().find(|(nth, _)| hunks.get(*nth).is_some_and(is_adrift)) {
        return Err(ParseError::OnlyNumbers(number));
    }
    if hunks.is_empty() && move_to.is_none() {
        return Err(ParseError::NoChange(start));
    }
    Ok(Action::Update { move_to, hunks })
}

/// A hunk that changes nothing only says where the next one is.
fn close(hunk: &mut Hunk, hunks: &mut Vec<Hunk>) {
    if hunk.lines.iter().any(|(sign, _)| *sign != Sign::Context) {
        return hunks.push(std::mem::take(hunk));
    }
    hunk.is_at_end = false;
    hunk.anchors.extend(hunk.lines.drain(..).map(|(_, line)| line).filter(|line| !line.trim().is_empty()));
}

/// The text after `@@`, without the line numbers of a unified diff, which models get wrong.
fn anchor(heading: &str) -> Option<String> {
    let is_numbers = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-+,. ".contains(c));
    let heading = heading.split_once("@@").filter(|(before, _)| is_numbers(before)).map_or(heading, |(_, rest)| rest);
    let heading = heading.trim().trim_end_matches("@@").trim_end();
    (!is_numbers(heading)).then(|| heading.into())
}
