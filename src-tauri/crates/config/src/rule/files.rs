//! The files that a rule names. Patterns are read as in `.gitignore`, and a folder stands for all that is in it.

use std::path::{Component, Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobMatcher};

/// What rules' paths are relative to. None leads through a link.
#[derive(Debug, Clone, Default)]
pub struct Places {
    pub workspace: PathBuf,
    /// Those added to it.
    pub folders: Vec<PathBuf>,
    pub home: Option<PathBuf>,
    /// In a worktree: the top of the checkout, and its own. A rule that narrows holds for both.
    pub copy: Option<(PathBuf, PathBuf)>,
}

#[derive(Debug, Clone)]
pub(super) struct Pattern {
    /// The part before any wildcard, as a path that is absolute, under `~` or under the workspace.
    /// None for a name at any depth.
    base: Option<String>,
    rest: Option<Glob>,
    is_folder: bool,
}

/// A pattern in one thread's places.
#[derive(Debug, Clone)]
pub struct Files {
    /// All that it names is at or under one of these.
    pub bases: Vec<PathBuf>,
    /// It ends in `/` or `/**`.
    pub is_folder: bool,
    rest: Option<GlobMatcher>,
    /// The bases as the rule has them.
    anchors: Vec<PathBuf>,
    copy: Option<(PathBuf, PathBuf)>,
    is_everywhere: bool,
}

impl Places {
    /// The workspace and the added folders.
    pub fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.workspace].into_iter().chain(&self.folders)
    }

    pub fn hold(&self, path: &Path) -> bool {
        self.roots().any(|root| path.starts_with(root))
    }

    /// The absolute path, with `~` and `..` worked out. None if it needs a home and there is none.
    pub fn lexical(&self, text: &str) -> Option<PathBuf> {
        let (mut path, rest) = match Path::new(text).strip_prefix("~") {
            Ok(rest) => (self.home.clone()?, rest),
            Err(_) => (self.workspace.clone(), Path::new(text)),
        };
        for component in rest.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(path.pop()),
                _ => path.push(component),
            }
        }
        Some(path)
    }
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let trimmed = text.strip_suffix("/**").or(text.strip_suffix('/'));
        let is_anchored =
            text.trim_end_matches('/').contains('/') || ["~", ".", "..", ""].contains(&text.trim_end_matches('/'));
        let (start, body) = match (text.starts_with("//"), trimmed.unwrap_or(text)) {
            (true, body) => ("/", body),
            (false, body) if body == "~" || body.starts_with("~/") => ("", body),
            (false, body) => ("./", body),
        };
        let names: Vec<_> = body.split('/').filter(|name| !name.is_empty()).collect();
        let is_anchored = is_anchored && !text.starts_with("**/");
        let plain = names.iter().take_while(|name| is_anchored && !name.contains(['*', '?', '[', '{', '\\'])).count();
        if names[plain..].contains(&"..") {
            return Err("cannot have .. after a wildcard");
        }
        let rest = format!("{}{}", if is_anchored { "" } else { "**/" }, names[plain..].join("/"));
        let rest = (!rest.is_empty()).then(|| GlobBuilder::new(&rest).literal_separator(true).build()).transpose();
        Ok(Self {
            base: is_anchored.then(|| format!("{start}{}", names[..plain].join("/"))),
            rest: rest.map_err(|_| "is not a valid pattern")?,
            is_folder: trimmed.is_some(),
        })
    }

    /// A rule that widens follows no link that the agent could have made. One that narrows holds for both ends.
    pub fn place(&self, places: &Places, widens: bool) -> Files {
        let anchors: Vec<_> = match &self.base {
            None => places.roots().cloned().collect(),
            Some(base) => {
                let written = places.lexical(base);
                let followed = written.as_ref().filter(|base| !widens || !places.hold(base));
                let followed =
                    followed.and_then(|base| base.canonicalize().ok()).filter(|real| Some(real) != written.as_ref());
                written.into_iter().chain(followed).collect()
            }
        };
        let rest = self.rest.as_ref().map(Glob::compile_matcher);
        let copy = places.copy.clone().filter(|_| !widens);
        let copied = anchors.iter().filter_map(|base| {
            let (checkout, own) = copy.as_ref()?;
            let inside = base.strip_prefix(checkout).ok().or(checkout.starts_with(base).then_some(Path::new("")))?;
            Some(own.iter().chain(inside).collect())
        });
        let bases = anchors.iter().cloned().chain(copied).collect();
        Files { bases, anchors, copy, is_folder: self.is_folder, rest, is_everywhere: self.base.is_none() && !widens }
    }
}

impl Files {
    /// `path` is absolute, with its links followed.
    pub fn has(&self, path: &Path) -> bool {
        let original = self.copy.as_ref().and_then(|(checkout, own)| Some(checkout.join(path.strip_prefix(own).ok()?)));
        self.names(path)
            || original.is_some_and(|path| self.anchors.iter().any(|base| path.starts_with(base)) && self.names(&path))
    }

    fn names(&self, path: &Path) -> bool {
        let fits = |below: &Path| {
            let mut names = below.ancestors().filter(|name| name.file_name().is_some());
            self.rest.as_ref().is_none_or(|rest| names.any(|name| rest.is_match(name)))
        };
        let mut below = self.anchors.iter().filter_map(|base| path.strip_prefix(base).ok()).peekable();
        if below.peek().is_none() { self.is_everywhere && fits(path) } else { below.any(fits) }
    }

    /// How far below its bases a match can start. It is 0 if they are the matches.
    pub fn depth(&self) -> usize {
        match self.rest.as_ref().map(|rest| rest.glob().glob()) {
            None => 0,
            Some(glob) if glob.contains("**") => usize::MAX,
            Some(glob) => glob.split('/').count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_read_as_in_gitignore_with_marks_for_the_root_and_the_home() {
        let places =
            Places { workspace: "/h/w".into(), folders: vec!["/f".into()], home: Some("/h".into()), copy: None };
        let paths = ["/h/w/src/a/b.rs", "/h/w/lib/src/a.rs", "/h/w/.env.local", "/f/x.rs", "/h/notes/y.rs"];
        for (pattern, widens, expected) in [
            ("src/**", true, "10000"),
            ("/src", true, "10000"),
            ("src/", true, "11000"),
            ("src/*.rs", true, "00000"),
            ("./.env.*", false, "00100"),
            ("*.rs", true, "11010"),
            ("**/*.rs", false, "11011"),
            ("**", true, "11110"),
            ("./**", true, "11100"),
            ("~/notes/**", true, "00001"),
            ("../notes", true, "00001"),
            ("//f/*.rs", true, "00010"),
            ("//**", true, "11111"),
            ("w", false, "00000"),
        ] {
            let files = Pattern::parse(pattern).unwrap().place(&places, widens);
            assert_eq!(
                paths.map(|path| if files.has(Path::new(path)) { "1" } else { "0" }).concat(),
                expected,
                "{pattern}"
            );
        }
    }
}
