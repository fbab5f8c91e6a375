//! A script's two readings, and the files that it seems to name. Only the sandbox knows which it really opens.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use treadle_config::FileUse;
use treadle_exec::shell::{self, Words};

use super::Access;

/// They can name a file without reading it.
const NON_READERS: [&str; 10] = ["[", "chmod", "echo", "find", "ls", "printf", "rm", "stat", "test", "touch"];
const WRITERS: [&str; 9] = ["chmod", "chown", "mkdir", "mv", "rm", "rmdir", "tee", "touch", "truncate"];
/// A longer script's later words are not looked up as files.
pub const MAX_WORDS: usize = 2000;

pub struct Script<'a> {
    pub text: &'a str,
    /// All that may run.
    pub suspects: BTreeSet<Words>,
    parts: OnceCell<Option<Vec<Words>>>,
}

impl<'a> Script<'a> {
    pub fn read(text: &'a str) -> Self {
        Self { text, suspects: shell::broad(text), parts: OnceCell::new() }
    }

    /// All that can run, where that is certain.
    pub fn parts(&self) -> Option<&[Words]> {
        self.parts.get_or_init(|| shell::strict(self.text)).as_deref()
    }

    pub fn changes_folder(&self) -> bool {
        self.suspects.iter().any(|command| ["cd", "pushd"].contains(&program(command)))
    }

    fn operands(&self, usage: FileUse) -> BTreeSet<&str> {
        // The broad reading takes any tail of a `find` for a command.
        let only_finds = |command: &&Words| {
            program(command) == "find" && !command.iter().flatten().any(|word| word.starts_with("-exec"))
        };
        let is_tail = |tail: &Words| {
            self.suspects.iter().filter(only_finds).any(|find| tail.len() < find.len() && find.ends_with(tail))
        };
        let commands = self.suspects.iter().filter(|command| !is_tail(command));
        let arguments: Vec<_> = commands.flat_map(|command| used(command, usage)).collect();
        let is_gap = |c: char| c.is_whitespace() || ";&|)>".contains(c);
        let redirected = self.text.split(if usage == FileUse::Read { '<' } else { '>' }).skip(1);
        let redirected = redirected.filter_map(|rest| rest.split(is_gap).find(|word| !word.is_empty()));
        // A reading has no text for a word that is expanded, so all such words of the script stand in for it.
        let has_unknown = arguments.iter().any(|word| word.is_none());
        let expanded = self.text.split(is_gap).filter(|word| has_unknown && word.contains(['~', '*', '?', '$']));
        let words = arguments.into_iter().flatten().map(String::as_str).chain(redirected).chain(expanded);
        let words = words.filter_map(|word| word.trim_matches(['"', '\'']).rsplit('=').next());
        words.map(|word| word.trim_start_matches("$PWD/").trim_start_matches("${PWD}/")).take(MAX_WORDS).collect()
    }
}

/// The words of a command that it may use as files in this way.
fn used(command: &Words, usage: FileUse) -> &[Option<String>] {
    let rest = command.get(1..).unwrap_or_default();
    let has = |start: &str| rest.iter().flatten().any(|word| word.starts_with(start));
    let (sources, last) = rest.split_at(rest.len().saturating_sub(1));
    match (usage, program(command)) {
        (FileUse::Read, "cp" | "mv") => sources,
        (FileUse::Read, "git") if has("check-ignore") => &[],
        // Its first operand is the pattern.
        (FileUse::Read, "grep" | "rg") if !has("-e") && !has("-f") && !has("--") => {
            let is_operand = |word: &Option<String>| !word.as_ref().is_some_and(|word| word.starts_with('-'));
            rest.iter().position(is_operand).map_or(&[], |at| &rest[at + 1..])
        }
        (FileUse::Read, name) if !NON_READERS.contains(&name) => command,
        (FileUse::Edit, "cp" | "ln" | "install") => last,
        (FileUse::Edit, "sed" | "perl") if has("-i") || has("-pi") || has("--in-place") => rest,
        (FileUse::Edit, name) if WRITERS.contains(&name) => rest,
        _ => &[],
    }
}

pub fn program(command: &Words) -> &str {
    command.first().and_then(Option::as_deref).unwrap_or_default()
}

impl Access {
    /// Where its commands may run.
    pub(super) fn folders_of(&self, script: &Script) -> Vec<PathBuf> {
        let root = &self.places.workspace;
        let changes = script.parts().into_iter().flatten().filter(|part| program(part) == "cd");
        let targets = changes
            .map(|part| part.get(1).and_then(|word| self.locate(root, word.as_deref()?)).unwrap_or_else(|| "/".into()));
        [root.clone()].into_iter().chain(targets.take(4)).collect()
    }

    pub(super) fn named_files(&self, script: &Script, usage: FileUse) -> BTreeSet<PathBuf> {
        let (words, folders) = (script.operands(usage), self.folders_of(script));
        words
            .iter()
            .flat_map(|word| folders.iter().filter_map(|folder| self.locate(folder, word)))
            .flat_map(matches)
            .collect()
    }

    /// The first thing that the script names and that the sandbox hides.
    pub fn concealed_in(&self, text: &str) -> Option<PathBuf> {
        let named = self.named_files(&Script::read(text), FileUse::Read);
        named.into_iter().find(|file| !file.starts_with("/proc") && file.exists() && self.conceals(file))
    }
}

/// The path, and what a wildcard in its last part stands for.
fn matches(path: PathBuf) -> Vec<PathBuf> {
    let name = path.file_name().and_then(|name| name.to_str()).filter(|name| name.contains(['*', '?']));
    let found = name.and_then(|name| {
        let glob = globset::Glob::new(name).ok()?.compile_matcher();
        let is_match =
            |other: &Path| glob.is_match(other) && (name.starts_with('.') || !other.to_string_lossy().starts_with('.'));
        let entries = path.parent()?.read_dir().ok()?.flatten().filter(|entry| is_match(Path::new(&entry.file_name())));
        Some(entries.map(|entry| entry.path()).take(MAX_WORDS).collect::<Vec<_>>())
    });
    found.into_iter().flatten().chain([path.clone()]).collect()
}
