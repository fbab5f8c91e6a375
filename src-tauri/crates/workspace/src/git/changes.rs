//! What differs between the last commit and the files on disk.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use treadle_api::FileChange;

use super::{GitError, NO_DESCENT, Repository};
use crate::platform::{self, path_from_bytes};
use crate::{ContentHash, Text, files};

/// Changed files past this many are counted but not listed.
pub(super) const MAX_FILES: usize = 5000;
/// Lines are counted in new files up to this size, until the total is used up.
const COUNTED_FILE_BYTES: u64 = 2 * 1024 * 1024;
const COUNTED_BYTES: u64 = 64 * 1024 * 1024;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changes {
    pub branch: Option<String>,
    pub files: Vec<Change>,
    pub omitted: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    /// Relative to the workspace.
    pub path: PathBuf,
    pub renamed_from: Option<PathBuf>,
    pub kind: FileChange,
    pub added: u32,
    pub removed: u32,
    /// Changes when either side does.
    pub version: ContentHash,
    pub old: Option<Blob>,
    /// None where the new side is on disk, or does not exist.
    pub new: Option<Blob>,
    /// The new side's mode, as Git writes it. It is 0 where there is none.
    pub mode: u32,
    /// The id of what is staged, if that differs from the last commit.
    pub staged: Option<String>,
    /// The disk differs from the index.
    pub is_unstaged: bool,
    pub is_repository: bool,
    pub(super) is_untracked: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Blob {
    pub id: String,
    pub mode: u32,
}

impl Blob {
    /// From two fields of Git's output. None if they are zeros.
    pub(super) fn parse(mode: &str, id: &str) -> Option<Self> {
        let mode = u32::from_str_radix(mode.trim_start_matches(':'), 8).ok()?;
        id.bytes().any(|digit| digit != b'0').then(|| Self { id: id.into(), mode })
    }
}

impl Repository {
    /// Two processes, however many files there are.
    pub async fn changes(&self) -> Result<Changes, GitError> {
        let status = [
            "status",
            "--porcelain=v2",
            "-z",
            "--branch",
            "--no-ahead-behind",
            "--untracked-files=all",
            NO_DESCENT,
            "--",
            ".",
        ];
        let counts = ["diff-index", "--numstat", "-z", "-M", "--relative", NO_DESCENT, "HEAD", "--"];
        let (status, counts) = tokio::join!(self.query(status), self.query(counts));
        let status = Status::parse(&status?, &self.prefix);
        let counts = if status.has_commit { parse_counts(&counts?) } else { HashMap::new() };
        let root = self.workspace.root().to_owned();
        tokio::task::spawn_blocking(move || status.complete(&root, &counts))
            .await
            .map_err(|error| GitError::Io(error.into()))
    }
}

#[derive(Default)]
struct Status {
    branch: Option<String>,
    has_commit: bool,
    files: BTreeMap<PathBuf, Change>,
}

impl Status {
    /// Reads porcelain version 2, whose paths start at the repository's top.
    fn parse(output: &[u8], prefix: &Path) -> Self {
        let mut status = Self::default();
        let inside = |bytes: &[u8]| path_from_bytes(bytes).strip_prefix(prefix).ok().map(Path::to_owned);
        let mut records = output.split(|&byte| byte == 0);
        while let Some(record) = records.next() {
            let width = match record.first() {
                Some(b'#') => 3,
                Some(b'?') => 2,
                Some(b'1') => 9,
                Some(b'2') => 10,
                Some(b'u') => 11,
                _ => continue,
            };
            let fields: Vec<_> = record.splitn(width, |&byte| byte == b' ').collect();
            let text =
                |index: usize| String::from_utf8_lossy(fields.get(index).copied().unwrap_or_default()).into_owned();
            let old = |mode, id| Blob::parse(&text(mode), &text(id));
            let (kind, old, renamed_from) = match record[0] {
                b'#' => {
                    match text(1).as_str() {
                        "branch.oid" => status.has_commit = text(2) != "(initial)",
                        "branch.head" => status.branch = Some(text(2)).filter(|name| name != "(detached)"),
                        _ => {}
                    }
                    continue;
                }
                b'?' => (FileChange::Added, None, None),
                b'u' => (FileChange::Conflicted, old(4, 8), None),
                b'2' => match records.next().and_then(inside).filter(|_| text(1).contains('R')) {
                    Some(from) => (FileChange::Renamed, old(3, 6), Some(from)),
                    None => (FileChange::Added, None, None),
                },
                _ if text(1).starts_with('D') => (FileChange::Deleted, old(3, 6), None),
                _ => (FileChange::Modified, old(3, 6), None),
            };
            let Some(path) = fields.last().and_then(|name| inside(name)) else { continue };
            let is_untracked = record[0] == b'?';
            let change = Change {
                path: path.clone(),
                renamed_from,
                kind,
                added: 0,
                removed: 0,
                version: ContentHash(0),
                old,
                new: None,
                mode: u32::from_str_radix(&text(5 + usize::from(record[0] == b'u')), 8).unwrap_or(0),
                is_untracked,
                staged: (!is_untracked && !text(1).starts_with('.')).then(|| text(7)),
                is_unstaged: is_untracked || !text(1).ends_with('.'),
                is_repository: if is_untracked { record.ends_with(b"/") } else { text(2).starts_with('S') },
            };
            // A file taken out of the index but still on disk is listed twice.
            status.files.entry(path).and_modify(|earlier| earlier.is_untracked |= is_untracked).or_insert(change);
        }
        status
    }

    /// Settles each change by what is on disk, as that is what would be committed.
    fn complete(self, root: &Path, counts: &HashMap<PathBuf, (u32, u32)>) -> Changes {
        let omitted = self.files.len().saturating_sub(MAX_FILES);
        let mut budget = COUNTED_BYTES;
        let mut all: Vec<_> = self.files.into_values().collect();
        // Thousands of new files must not push an edit off the list.
        all.sort_by_key(|change| change.is_untracked);
        let settle = |mut change: Change| {
            let path = root.join(&change.path);
            let metadata = path.symlink_metadata().ok().filter(|metadata| !metadata.is_dir() || change.is_repository);
            change.kind = match (change.kind, &change.old, &metadata) {
                (FileChange::Conflicted, ..) => FileChange::Conflicted,
                (_, None, None) => return None,
                (_, Some(_), None) => FileChange::Deleted,
                (_, None, Some(_)) => FileChange::Added,
                // One that is ignored as well stays deleted: the user has stopped tracking it.
                (FileChange::Deleted, ..) if change.is_untracked => FileChange::Modified,
                (kind, ..) => kind,
            };
            (change.added, change.removed) = match counts.get(&change.path) {
                Some(&counted) => counted,
                None if change.kind == FileChange::Added => (count_lines(&path, &mut budget), 0),
                // Staged, then changed back on disk.
                None if change.kind == FileChange::Modified && !change.is_repository => return None,
                None => (0, 0),
            };
            if change.is_untracked {
                change.mode = metadata.as_ref().map_or(0, platform::git_mode);
            }
            let stamp = (&change.old, &change.renamed_from, metadata.as_ref().map(platform::stamp));
            change.version = ContentHash::of(format!("{stamp:?}").as_bytes());
            Some(change)
        };
        let mut files: Vec<_> = all.into_iter().take(MAX_FILES).filter_map(settle).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Changes { branch: self.branch, files, omitted }
    }
}

/// Reads `--numstat -z`, where a rename has an empty name followed by the old and the new one.
pub(super) fn parse_counts(output: &[u8]) -> HashMap<PathBuf, (u32, u32)> {
    let mut counts = HashMap::new();
    let mut records = output.split(|&byte| byte == 0);
    while let Some(record) = records.next() {
        let [added, removed, name] = record.splitn(3, |&byte| byte == b'\t').collect::<Vec<_>>()[..] else { continue };
        let name = if name.is_empty() { records.nth(1).unwrap_or_default() } else { name };
        // A binary file has dashes.
        let number = |digits: &[u8]| String::from_utf8_lossy(digits).parse().unwrap_or(0);
        counts.insert(path_from_bytes(name), (number(added), number(removed)));
    }
    counts
}

fn count_lines(path: &Path, budget: &mut u64) -> u32 {
    let Ok(bytes) = files::read(path, COUNTED_FILE_BYTES.min(*budget)) else { return 0 };
    *budget -= bytes.len() as u64;
    Text::decode(&bytes).map_or(0, |text| text.as_str().lines().count() as u32)
}
