//! Completing a path from a few of its letters.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::walker;
use crate::Workspace;

const MAX_NAMES: usize = 200_000;
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// The workspace's files and folders at one moment. Those of folders end in a slash.
pub struct Names(Vec<String>);

pub struct Fit<'a> {
    pub name: &'a str,
    /// The characters that matched, by their ascending numbers.
    pub matched: Vec<u32>,
}

impl Names {
    pub fn list(workspace: &Workspace) -> Self {
        let (root, began) = (workspace.root(), Instant::now());
        let name = |entry: ignore::DirEntry| {
            let slash = if entry.file_type()?.is_dir() { "/" } else { "" };
            Some(format!("{}{slash}", entry.path().strip_prefix(root).ok()?.to_str()?))
        };
        let entries = walker(root, root).build().flatten().skip(1).take_while(|_| began.elapsed() < TIME_LIMIT);
        Self(entries.filter_map(name).take(MAX_NAMES).collect())
    }

    /// The best first. Among equals, the shallower and shorter name wins.
    pub fn fitting<'a>(&'a self, typed: &str, most: usize) -> Vec<Fit<'a>> {
        let pattern = Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT.match_paths()), Vec::new());
        let rank = |name: &'a str| {
            let score = pattern.score(Utf32Str::new(name, &mut buffer), &mut matcher)?;
            Some((Reverse(score), name.trim_end_matches('/').matches('/').count(), name.len(), name))
        };
        // A folder that has been chosen gives way to what is in it.
        let candidates = self.0.iter().map(String::as_str).filter(|name| !(name.ends_with('/') && *name == typed));
        let mut ranked: Vec<_> = candidates.filter_map(rank).collect();
        ranked.sort_unstable();
        let fit = |(.., name): (_, _, _, &'a str)| {
            let mut matched = Vec::new();
            pattern.indices(Utf32Str::new(name, &mut buffer), &mut matcher, &mut matched);
            matched.sort_unstable();
            Fit { name, matched }
        };
        ranked.into_iter().take(most).map(fit).collect()
    }
}
