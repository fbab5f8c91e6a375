//! `@path` and `@path#L5-10` in a message.

use treadle_store::is_unspaced;
use treadle_workspace::{InsidePath, Workspace, search};

use crate::Engine;
use crate::access::Access;
use crate::log::{Mentioned, Outcome};
use crate::tools::read;

/// Past either limit, a mention stays plain text, and the agent can still read the file.
const MAX_MENTIONS: usize = 20;
const MAX_BYTES: usize = 120_000;
/// A pasted log can hold any number of things that look like a mention.
const MAX_TRIED: usize = 200;
const LISTED_NAMES: usize = 200;
const PATH_BYTES: usize = 1024;

#[derive(Debug, PartialEq)]
struct Mention<'a> {
    path: &'a str,
    lines: Option<(u32, u32)>,
}

/// How `path` is written as a mention.
pub fn spell(path: &str) -> String {
    if path.contains(|c: char| ends_path(c) || c == '#') { format!("@\"{path}\"") } else { format!("@{path}") }
}

/// What the message's mentions name. One that names nothing in the workspace, such as `@types/node`, is just text.
///
/// So is one that `Read` would refuse or ask about, since a script may pass on text from anywhere.
pub fn read(text: &str, workspace: &Workspace, access: &Access, engine: &Engine) -> Vec<Mentioned> {
    let (mut found, mut bytes) = (Vec::<Mentioned>::new(), 0);
    for Mention { path, lines } in parse(text).take(MAX_TRIED) {
        let Some(inside) = existing(path, workspace).filter(|inside| access.is_open(inside.absolute())) else {
            continue;
        };
        let is_folder = inside.absolute().is_dir();
        let path = inside.name() + if is_folder { "/" } else { "" };
        if found.len() >= MAX_MENTIONS || bytes >= MAX_BYTES {
            break;
        } else if found.iter().any(|other| other.path == path && other.lines == lines) {
            continue;
        }
        let outcome = match lines.map(|(first, last)| (first as usize, (last - first) as usize + 1)) {
            _ if is_folder => list(&inside),
            range => read::look(&inside, range.map(|range| range.0), range.map(|range| range.1), engine),
        };
        bytes += outcome.text.len();
        found.push(Mentioned { path, lines, outcome });
    }
    found
}

/// The sentence's own punctuation may follow a name, and in some scripts its next words do.
fn existing(path: &str, workspace: &Workspace) -> Option<InsidePath> {
    let bare = path.trim_end_matches(['.', ',', ':', ';', '!', '?', ')', ']', '\'', '`']);
    let names = [path, bare, bare.trim_end_matches(is_unspaced)];
    names.into_iter().filter_map(|name| workspace.resolve(name).ok()).find(|inside| inside.absolute().exists())
}

fn list(folder: &InsidePath) -> Outcome {
    let mut names = Workspace::open(folder.absolute()).map(|folder| search::top_level(&folder)).unwrap_or_default();
    let more = names.len().saturating_sub(LISTED_NAMES);
    names.truncate(LISTED_NAMES);
    names.extend((more > 0).then(|| format!("[and {more} more]")));
    Outcome::succeeded(names.join("\n"))
}

fn ends_path(c: char) -> bool {
    c.is_whitespace() || "\"，。、；：！？）」".contains(c)
}

/// The same JSON, spelled so that it mentions nothing.
pub fn defused(json: &str) -> String {
    let spelled =
        |(at, c): (usize, char)| if c == '@' && is_start(json, at) { "\\u0040".into() } else { c.to_string() };
    json.char_indices().map(spelled).collect()
}

/// After a letter, an `@` is part of an e-mail address or a version.
fn is_start(text: &str, at: usize) -> bool {
    !text[..at].ends_with(|c: char| (c.is_alphanumeric() && !is_unspaced(c)) || "/_-.@".contains(c))
}

fn parse(text: &str) -> impl Iterator<Item = Mention<'_>> {
    text.match_indices('@').filter(move |&(at, _)| is_start(text, at)).filter_map(|(at, _)| {
        let rest = &text[at + 1..text.floor_char_boundary(at + PATH_BYTES)];
        let (path, after) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => {
                let word = rest.split(ends_path).next()?;
                word.rfind("#L").filter(|&at| lines(&word[at..]).is_some()).map_or((word, ""), |at| word.split_at(at))
            }
        };
        Some(Mention { path, lines: lines(after) }).filter(|_| path.contains(|c: char| c.is_alphanumeric()))
    })
}

/// Reads `#L5`, `#L5-10` or `#L5-L10` from the start of `text`.
fn lines(text: &str) -> Option<(u32, u32)> {
    fn number(text: &str) -> Option<(u32, &str)> {
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        Some((digits.parse::<u32>().ok()?.max(1), rest))
    }
    let (first, rest) = number(text.strip_prefix("#L")?)?;
    let last = rest.strip_prefix('-').and_then(|rest| number(rest.strip_prefix('L').unwrap_or(rest)));
    let last = last.map_or(first, |(last, _)| last);
    Some((first.min(last), first.max(last)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mentions_are_found_as_people_write_them() {
        let text = "@a.rs#L5-10, (@\"my dir/b#.rs\"#L9-L2) me@example.org react@19 @ 看@c.rs#L3，好 @d#Lx";
        let found: Vec<_> = parse(text).map(|mention| (mention.path, mention.lines)).collect();
        assert_eq!(
            found,
            [("a.rs", Some((5, 10))), ("my dir/b#.rs", Some((2, 9))), ("c.rs", Some((3, 3))), ("d#Lx", None)]
        );
    }

    #[test]
    fn a_spelled_path_is_read_back() {
        for path in ["src/a.rs", "my file.txt", "a#L5", "文档/说明，草稿.md"] {
            assert_eq!(parse(&spell(path)).next(), Some(Mention { path, lines: None }));
        }
    }
}
