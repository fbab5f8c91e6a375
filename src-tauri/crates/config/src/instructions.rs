//! `AGENTS.md`, `CLAUDE.md` and rule files, with what they import.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use globset::GlobBuilder;
use serde_json::Value;
use treadle_api::TrustKind;

use crate::extensions::{Found, Provenance};
use crate::pages::{entries, pages};
use crate::{Claim, Folders, front_matter, jsonc};

const NAMES: [&str; 4] = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
/// Codex reads this in place of the `AGENTS.md` beside it.
const OVERRIDE: &str = "AGENTS.override.md";
const RULE_FOLDERS: [&str; 2] = [".treadle/rules", ".claude/rules"];
const IMPORT_DEPTH: usize = 5;
const MAX_FILES: usize = 100;
const MAX_MEBIBYTES: u64 = 8;

#[derive(Debug, Clone, PartialEq)]
pub struct Instructions {
    pub text: String,
    /// It is for the files that match one of these. With none, it always holds.
    pub paths: Vec<String>,
}

/// Collects files, each once. A name is a file's path, relative where it is in the workspace.
pub struct Reader<'a> {
    folders: &'a Folders,
    root: Option<&'a Path>,
    /// Whether to open a file, and so to follow its imports.
    admits: &'a dyn Fn(&Found<Instructions>) -> bool,
    seen: HashSet<PathBuf>,
    found: Vec<Found<Instructions>>,
}

impl Instructions {
    /// `file` is relative to the workspace. A pattern without a slash matches at any depth.
    pub fn is_for(&self, file: &Path) -> bool {
        self.paths.iter().any(|pattern| {
            let pattern = if pattern.contains('/') {
                pattern.trim_start_matches("./").trim_start_matches('/').into()
            } else {
                format!("**/{pattern}")
            };
            let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build();
            glob.map(|glob| glob.compile_matcher()).is_ok_and(|glob| file.ancestors().any(|path| glob.is_match(path)))
        })
    }
}

impl<'a> Reader<'a> {
    pub fn new(folders: &'a Folders, root: Option<&'a Path>, admits: &'a dyn Fn(&Found<Instructions>) -> bool) -> Self {
        Self { folders, root, admits, seen: HashSet::new(), found: Vec::new() }
    }

    /// The user's, then those above the workspace in its repository, then its own. Rules for some paths are among them.
    pub fn general(mut self) -> Vec<Found<Instructions>> {
        let Folders { settings_file, claude, codex, .. } = self.folders;
        let others = [claude.as_ref().map(|it| it.join("CLAUDE.md")), codex.as_ref().map(|it| it.join("AGENTS.md"))];
        for file in [settings_file.with_file_name("AGENTS.md")].into_iter().chain(others.into_iter().flatten()) {
            self.add(&file, &Provenance::User, &[], 0);
        }
        let folders: Vec<_> =
            self.root.into_iter().flat_map(Path::ancestors).take(self.depth().unwrap_or(0) + 1).collect();
        folders.into_iter().rev().for_each(|folder| self.add_folder(folder));
        self.add_rules();
        self.found
    }

    /// Those of the folders on the way to each of these files, and the rules for them.
    pub fn for_files(mut self, files: &[&Path]) -> Vec<Found<Instructions>> {
        let Some(root) = self.root else { return Vec::new() };
        let files: Vec<_> = files.iter().filter_map(|file| file.strip_prefix(root).ok()).collect();
        self.add_rules();
        self.found.retain(|rule| rule.value.as_ref().is_ok_and(|rule| files.iter().any(|file| rule.is_for(file))));
        for file in files {
            let folders: Vec<_> = file.ancestors().filter(|folder| !folder.as_os_str().is_empty()).collect();
            // A dependency's instructions are for those who work on it.
            let own = folders.into_iter().rev().take_while(|folder| !folder.ends_with("node_modules"));
            own.for_each(|folder| self.add_folder(&root.join(folder)));
        }
        self.found
    }

    /// How far the workspace is below the top of its repository.
    fn depth(&self) -> Option<usize> {
        self.root?.ancestors().position(|folder| folder.join(".git").exists())
    }

    fn add_folder(&mut self, folder: &Path) {
        for name in NAMES {
            let name = if name == NAMES[0] && folder.join(OVERRIDE).is_file() { OVERRIDE } else { name };
            self.add(&folder.join(name), &Provenance::Project, &[], 0);
        }
    }

    fn add_rules(&mut self) {
        let users = self.folders.users("rules").into_iter().map(|folder| (folder, Provenance::User));
        let own =
            self.root.into_iter().flat_map(|root| RULE_FOLDERS.map(|name| (root.join(name), Provenance::Project)));
        for (folder, from) in users.chain(own).filter(|(folder, _)| !entries(folder).is_empty()) {
            pages(&folder).iter().for_each(|file| self.add(file, &from, &[], 0));
        }
    }

    /// An import holds for the paths that its importer does.
    fn add(&mut self, file: &Path, from: &Provenance, paths: &[String], depth: usize) {
        let Some(real) = file.is_file().then(|| file.canonicalize().ok()).flatten() else { return };
        if self.found.len() > MAX_FILES || !self.seen.insert(real.clone()) {
            return;
        }
        if self.found.len() == MAX_FILES {
            let problem = format!("It and all after it are left out, as {MAX_FILES} files come before it");
            return self.found.push(Found::new(&file.to_string_lossy(), from.clone(), Err(problem)));
        }
        let inside = self.root.and_then(|root| real.strip_prefix(root).ok());
        // It is the same in each worktree of the repository.
        let above = self.root.zip(self.depth()).and_then(|(root, depth)| {
            Some(Path::new(&"../".repeat(depth)).join(real.strip_prefix(root.ancestors().nth(depth)?).ok()?))
        });
        let name = inside.or(above.as_deref()).unwrap_or(&real).to_string_lossy().into_owned();
        let needs_trust = inside.is_none() && *from == Provenance::Project;
        let claim = needs_trust.then(|| Claim::new(TrustKind::Import, name.clone(), &name, Vec::new(), &[]));
        let unread = Instructions { text: String::new(), paths: paths.into() };
        let mut found = Found { name, from: from.clone(), file: Some(real.clone()), claim, value: Ok(unread) };
        if !(self.admits)(&found) {
            return self.found.push(found);
        }
        found.value = read(&real, paths, depth == 0);
        let own = found.value.clone().unwrap_or(Instructions { text: String::new(), paths: Vec::new() });
        // People keep one text under both names.
        if found.value.is_ok() && (own.text.is_empty() || self.found.iter().any(|other| other.value == found.value)) {
            return;
        }
        self.found.push(found);
        for import in imports(&own.text).into_iter().filter(|_| depth < IMPORT_DEPTH) {
            let in_home = import.strip_prefix("~/").zip(self.folders.home.as_ref()).map(|(rest, home)| home.join(rest));
            self.add(&in_home.unwrap_or_else(|| file.with_file_name("").join(import)), from, &own.paths, depth + 1);
        }
    }
}

fn read(file: &Path, inherited: &[String], may_have_paths: bool) -> Result<Instructions, String> {
    let text = match jsonc::read_up_to(file, MAX_MEBIBYTES) {
        Ok(text) => front_matter::normal(&text),
        // An editor on Windows may have saved it in its own code page.
        Err(error) => match file
            .metadata()
            .ok()
            .filter(|it| it.len() <= MAX_MEBIBYTES << 20)
            .and_then(|_| std::fs::read(file).ok())
        {
            Some(bytes) if !bytes.contains(&0) => front_matter::normal(&encoding_rs::WINDOWS_1252.decode(&bytes).0),
            _ => return Err(error.to_string()),
        },
    };
    let head = text.trim_start().strip_prefix("---").and_then(|rest| rest.split("\n---").next()).unwrap_or_default();
    let page = match front_matter::parse(&text) {
        Err((line, problem)) if may_have_paths && ["\npaths:", "\nglobs:"].iter().any(|key| head.contains(key)) => {
            return Err(format!("{}:{line}: {problem}", file.display()));
        }
        page => page.ok().filter(|_| may_have_paths),
    };
    let own = match page.as_ref().and_then(|page| Some((page.field("paths").or(page.field("globs"))?, &page.body))) {
        Some((paths, body)) => Instructions { text: body.clone(), paths: patterns(paths) },
        None => Instructions { text: text.trim().into(), paths: inherited.into() },
    };
    let invalid = own.paths.iter().find_map(|pattern| globset::Glob::new(pattern).err());
    invalid.map_or(Ok(own), |error| Err(format!("One of its paths is not valid: {error}")))
}

/// A list, or text with commas between its patterns and perhaps inside their braces.
fn patterns(written: &Value) -> Vec<String> {
    let mut depth = 0;
    let ends_pattern = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0 && c == ','
    };
    match written {
        Value::Array(all) => all.iter().flat_map(patterns).collect(),
        one => one
            .as_str()
            .unwrap_or_default()
            .split(ends_pattern)
            .map(|it| it.trim().to_owned())
            .filter(|it| !it.is_empty())
            .collect(),
    }
}

/// The words that start with `@`, outside code.
fn imports(text: &str) -> Vec<&str> {
    let mut is_code = false;
    let prose = text.lines().filter(|line| {
        let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        is_code ^= is_fence;
        !is_code && !is_fence
    });
    let words = prose.flat_map(|line| line.split('`').step_by(2)).flat_map(str::split_whitespace);
    let paths = words.filter_map(|word| word.trim_start_matches(['(', '*', '"']).strip_prefix('@'));
    paths
        .map(|path| path.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '*', '"']))
        .filter(|path| !path.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_is_a_word_of_prose() {
        let text = "See @a.md, (@b/c.md) and `@d.md`. Ask me@example.org.\n```\n@e.md\n```\n- @~/f.md";
        assert_eq!(imports(text), ["a.md", "b/c.md", "~/f.md"]);
    }

    #[test]
    fn a_rule_is_for_the_files_that_its_patterns_match() {
        let rule = Instructions { text: String::new(), paths: patterns(&"src/*.{ts,tsx}, *.sql, docs/".into()) };
        let is_for = |file: &&str| rule.is_for(Path::new(file));
        assert!(
            ["src/a.tsx", "db/new/a.sql", "docs/a/b.md"].iter().all(is_for)
                && !["src/a/b.ts", "a.ts"].iter().any(is_for)
        );
    }
}
