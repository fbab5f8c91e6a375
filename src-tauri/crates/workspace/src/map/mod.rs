//! A folder's files with their definitions, ranked by how many other files mention them.

mod languages;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use self::languages::Language;
use crate::search::{self, Found, Scope, SearchError};
use crate::{FileError, Text, files};

const MAX_FILES: usize = 30_000;
/// A larger file, or a longer line, is generated.
const FILE_BYTES: u64 = 512 * 1024;
const LINE_BYTES: usize = 400;
const DEFINITIONS_PER_FILE: usize = 200;
/// A plain word such as `get` is mostly met by chance, and a name such as `get_total` is not.
const PLAIN_WORD: f64 = 0.05;
/// A file ranks by this many of its definitions, so that size alone does not put it first.
const RANKED: usize = 8;
/// Files with these words in their paths are seldom where the work is, and count for this much.
const ASIDE: ([&str; 6], f64) = (["test", "tests", "spec", "fixtures", "generated", "vendor"], 0.2);

#[derive(Debug, Default)]
pub struct Outline {
    /// In the file's order.
    pub definitions: Vec<Definition>,
    weight: f64,
}

#[derive(Debug)]
pub struct Definition {
    /// Counted from 1.
    pub number: usize,
    pub line: String,
    /// Higher for a name that more files use.
    pub weight: f64,
    name: String,
}

/// For each word, the number of files that hold it.
type Mentions = HashMap<Box<str>, u32>;

/// Every file in scope, the most referenced first.
pub fn outlines(scope: &Scope) -> Result<Found<Outline>, SearchError> {
    let mentions = Mutex::new(Mentions::new());
    let mut found = search::visit(scope, MAX_FILES, || |path: &Path| outline(path, &mentions).map(Some))?;
    rank(&mut found.files, &mentions.into_inner().unwrap_or_else(PoisonError::into_inner));
    Ok(found)
}

fn outline(path: &Path, mentions: &Mutex<Mentions>) -> io::Result<Outline> {
    let Some(language) = Language::of(path) else { return Ok(Outline::default()) };
    let bytes = match files::read(path, FILE_BYTES) {
        Err(FileError::Io(error)) => return Err(error),
        // A link, a FIFO and a huge file are listed, but not read.
        other => other.unwrap_or_default(),
    };
    let Ok(text) = Text::decode(&bytes) else { return Ok(Outline::default()) };
    let text = text.as_str();
    let (mut number, mut counted) = (1, 0);
    let define = |(start, name): (usize, &str)| {
        number += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count();
        counted = start;
        let line = text[start..].lines().next().filter(|line| line.len() <= LINE_BYTES)?;
        Some(Definition { number, line: line.into(), weight: 0.0, name: name.into() })
    };
    let definitions = language.definitions(text).filter_map(define).take(DEFINITIONS_PER_FILE).collect();
    let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_' && c != '$');
    let words: HashSet<_> = words.filter(|word| (3..=80).contains(&word.len())).collect();
    let mut mentions = mentions.lock().unwrap_or_else(PoisonError::into_inner);
    for word in words {
        match mentions.get_mut(word) {
            Some(files) => *files += 1,
            None => drop(mentions.insert(word.into(), 1)),
        }
    }
    Ok(Outline { definitions, weight: 0.0 })
}

fn rank(files: &mut [(PathBuf, Outline)], mentions: &Mentions) {
    let mut definers = HashMap::<String, u32>::new();
    for (_, outline) in files.iter() {
        let names: HashSet<_> = outline.definitions.iter().map(|definition| &definition.name).collect();
        names.into_iter().for_each(|name| *definers.entry(name.clone()).or_default() += 1);
    }
    for (path, outline) in files.iter_mut() {
        for Definition { name, weight, .. } in &mut outline.definitions {
            let definers = definers.get(name).copied().unwrap_or(1);
            let users = mentions.get(name.as_str()).map_or(0, |files| files.saturating_sub(definers));
            let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase());
            // Where several files define a name, a mention may be of any of them or of none.
            *weight = f64::from(users) / f64::from(definers).powi(2) * if is_plain { PLAIN_WORD } else { 1.0 };
        }
        // The root keeps one common word from outweighing many real uses.
        let mut roots: Vec<_> = outline.definitions.iter().map(|definition| definition.weight.sqrt()).collect();
        roots.sort_by(|a, b| b.total_cmp(a));
        outline.weight = roots.iter().take(RANKED).sum::<f64>() * if is_aside(path) { ASIDE.1 } else { 1.0 };
    }
    files.sort_by(|(_, a), (_, b)| {
        a.definitions.is_empty().cmp(&b.definitions.is_empty()).then(b.weight.total_cmp(&a.weight))
    });
}

fn is_aside(path: &Path) -> bool {
    let path = path.to_string_lossy();
    path.split(|c: char| !c.is_alphanumeric()).any(|word| ASIDE.0.contains(&word))
}
