//! Keeps a picture of the tree in memory, and brings only the changed parts of it up to date.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use git2::ObjectType;

use super::collect::GENERATION;
use super::feed::Feed;
use super::objects::Batch;
use super::rules::{Rules, Sources, leads_to};
use super::stamps::{self, Stamp};
use super::{Caps, CheckpointError, Gap, Id, Look, Node, Objects, Result, Snapshot};
use crate::{ContentHash, FileError, files, git, platform};

/// In one snapshot, folders included.
const MAX_ENTRIES: u64 = 250_000;
const MAX_DEPTH: usize = 200;
const MAX_EXTRAS: usize = 10_000;
/// Reading this many files is worth sparing the next process.
const WORTH_SAVING: usize = 100;

pub(super) struct Scanner {
    store: PathBuf,
    root: PathBuf,
    /// For what is this workspace's alone.
    own: PathBuf,
    excluded: Vec<PathBuf>,
    extras: BTreeSet<PathBuf>,
    picture: Option<Picture>,
}

struct Picture {
    top: Folder,
    /// It holds only as long as these do.
    terms: (Caps, Vec<u8>, (u64, u64)),
    sources: Sources,
    feed: Option<Feed>,
    /// A change through another name is not reported, so these are always looked at.
    linked: BTreeSet<PathBuf>,
}

#[derive(Default)]
struct Folder {
    entries: BTreeMap<OsString, Entry>,
    rules: Rules,
    id: Option<Id>,
    /// None if nothing in it counts.
    content: Option<ContentHash>,
    weight: Weight,
}

struct Entry {
    node: Node,
    stamp: Option<Stamp>,
    bytes: u32,
    /// It is part of the content hash.
    counts: bool,
    folder: Option<Box<Folder>>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Weight {
    entries: u64,
    bytes: u64,
    is_partial: bool,
}

/// One snapshot's work.
struct Pass<'a> {
    scanner: &'a Scanner,
    look: &'a Look<'a>,
    objects: &'a Objects,
    batch: Batch<'a>,
    sources: Sources,
    feed: Option<Feed>,
    linked: BTreeSet<PathBuf>,
    saved: HashMap<Stamp, Id>,
    used: Weight,
    read: usize,
}

impl Scanner {
    pub fn new(store: PathBuf, own: PathBuf, root: PathBuf, excluded: Vec<PathBuf>) -> Self {
        Self { store, own, root, excluded, extras: BTreeSet::new(), picture: None }
    }

    pub fn last(&self) -> Option<Id> {
        self.picture.as_ref()?.top.id
    }

    /// It also says about how many bytes it has stored.
    pub fn scan(&mut self, objects: &Objects, look: &Look) -> Result<(Snapshot, u64)> {
        let root = self.root.metadata().map_err(|error| unreadable(Path::new("The workspace"), error.into()))?;
        let terms = (look.caps, fs::read(self.store.join(GENERATION)).unwrap_or_default(), platform::identity(&root));
        if self.extras.len() > MAX_EXTRAS {
            (self.extras, self.picture) = (BTreeSet::new(), None);
        }
        let extras: BTreeSet<_> = look.extras.iter().map(|name| self.root.join(name)).collect();
        self.extras.extend(extras.clone());
        let Picture { top, mut sources, feed, linked, .. } =
            match self.picture.take().filter(|picture| picture.terms == terms) {
                Some(picture) => picture,
                None => Picture {
                    top: Folder::default(),
                    terms: terms.clone(),
                    sources: Sources::default(),
                    feed: None,
                    linked: BTreeSet::new(),
                },
            };
        let changed =
            feed.as_ref().and_then(Feed::take).filter(|_| !look.is_thorough && !sources.have_changed(look.variables));
        let changed = changed.filter(|paths| !paths.iter().any(|path| reshapes(path, &self.root)));
        let saved = if top.id.is_none() { stamps::load(&self.own) } else { HashMap::new() };
        let mut pass = Pass {
            scanner: self,
            look,
            objects,
            batch: objects.batch(),
            sources,
            feed,
            linked,
            saved,
            used: top.weight,
            read: 0,
        };
        let top = match changed {
            Some(mut paths) => {
                paths.extend(extras.into_iter().chain(std::mem::take(&mut pass.linked)));
                pass.update(
                    top,
                    &self.root,
                    &paths.iter().map(PathBuf::as_path).filter(|path| path.starts_with(&self.root)).collect::<Vec<_>>(),
                )?
            }
            None => pass.start_over(top)?,
        };
        let Pass { batch, sources, feed, linked, read, .. } = pass;
        let stored = batch.bytes;
        batch.finish()?;
        if read >= WORTH_SAVING {
            let mut known = Vec::new();
            top.stamps(&mut known);
            stamps::save(&self.own, &known)
                .unwrap_or_else(|error| tracing::warn!(%error, "the next process will read every file"));
        }
        let tree = top.id.ok_or(CheckpointError::Damaged)?;
        let is_all_ignored =
            top.content.is_none() && top.entries.values().any(|entry| entry.node.gap() == Some(Gap::Ignored));
        let snapshot = Snapshot {
            tree,
            content: top.content.unwrap_or(ContentHash(0)),
            is_partial: top.weight.is_partial || is_all_ignored,
        };
        self.picture = Some(Picture { top, terms, sources, feed, linked });
        Ok((snapshot, stored))
    }
}

/// Whether a change to `path` can change how all of `folder` is read.
fn reshapes(path: &Path, folder: &Path) -> bool {
    path == folder || (path.parent() == Some(folder) && (path.ends_with(".gitignore") || path.ends_with(".git")))
}

fn unreadable(name: &Path, cause: FileError) -> CheckpointError {
    CheckpointError::File { name: name.into(), cause }
}

/// It has gone, or turned into something else, since it was listed. The next snapshot hears of that.
fn has_moved(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) || platform::is_about_a_link(error)
}

impl Pass<'_> {
    fn start_over(&mut self, old: Folder) -> Result<Folder> {
        let root = &self.scanner.root;
        self.feed = self.feed.take().or_else(|| Feed::start(root, self.scanner.own.join("marks")));
        (self.sources, self.used) = (Sources::default(), Weight::default());
        let rules = self.sources.around(root, self.look.variables);
        match self.list(root) {
            Ok(names) => self.folder(root, names, rules, old),
            Err(error) => Err(unreadable(Path::new("The workspace"), error.into())),
        }
    }

    /// It is watched before it is listed, so nothing falls between the two.
    fn list(&mut self, path: &Path) -> io::Result<BTreeSet<OsString>> {
        let listing = path.read_dir()?;
        self.feed.take_if(|feed| !feed.watch(path) && path.exists());
        listing.take(MAX_ENTRIES as usize).map(|entry| Ok(entry?.file_name())).collect()
    }

    /// Looks at all that is under it. `old` spares it reading the files that are unchanged.
    fn folder(&mut self, path: &Path, names: BTreeSet<OsString>, mut rules: Rules, mut old: Folder) -> Result<Folder> {
        if !rules.is_ignored
            && path != self.scanner.root
            && names.contains(OsStr::new(".git"))
            && git::is_marker(&path.join(".git"))
        {
            rules = self.sources.of_repository(path, path, self.look.variables);
        }
        if names.contains(OsStr::new(".gitignore")) {
            rules.add_file_in(path);
        }
        let mut entries = BTreeMap::new();
        for name in names {
            let entry = self.entry(&path.join(&name), &rules, old.entries.remove(&name))?;
            entries.extend(entry.map(|entry| (name, entry)));
        }
        self.seal(Folder { entries, rules, ..old })
    }

    /// Looks only at `changed`, which are in order and below `path`.
    fn update(&mut self, mut folder: Folder, path: &Path, changed: &[&Path]) -> Result<Folder> {
        let depth = path.iter().count();
        for group in changed.chunk_by(|a, b| a.iter().nth(depth) == b.iter().nth(depth)) {
            let Some(name) = group[0].iter().nth(depth) else { continue };
            let inner = path.join(name);
            let entry = match folder.entries.remove(name) {
                Some(Entry { folder: Some(known), .. }) if !group.iter().any(|changed| reshapes(changed, &inner)) => {
                    Some(Entry::of_folder(self.update(*known, &inner, group)?)?)
                }
                old => {
                    let Weight { entries, bytes, .. } = old.as_ref().map(Entry::weight).unwrap_or_default();
                    (self.used.entries, self.used.bytes) =
                        (self.used.entries.saturating_sub(entries), self.used.bytes.saturating_sub(bytes));
                    self.entry(&inner, &folder.rules, old)?
                }
            };
            folder.entries.extend(entry.map(|entry| (name.into(), entry)));
        }
        if changed.is_empty() { Ok(folder) } else { self.seal(folder) }
    }

    fn entry(&mut self, path: &Path, rules: &Rules, old: Option<Entry>) -> Result<Option<Entry>> {
        let found = match path.symlink_metadata() {
            Ok(found) => found,
            Err(error) => return self.failure(path, error.into()),
        };
        if path.ends_with(".git") {
            return Ok(git::is_marker(path).then(|| Entry::gap(Gap::GitFolder, 0)));
        }
        let (is_ignored, is_extra) = (rules.ignores(path, found.is_dir()), leads_to(path, &self.scanner.extras));
        let counts = !is_ignored || rules.tracks(path);
        let is_full = self.used.entries >= MAX_ENTRIES || self.used.bytes >= self.look.caps.total_bytes;
        self.used.entries += 1;
        match found {
            _ if !(counts || is_extra) || self.scanner.excluded.iter().any(|excluded| excluded == path) => {
                Ok(Some(Entry::gap(Gap::Ignored, if found.is_dir() { 0 } else { Stamp::of(&found).1 })))
            }
            _ if (is_full && !is_extra) || (found.is_dir() && path.iter().count() > MAX_DEPTH) => {
                Ok(Some(Entry::gap(Gap::OverCap, 0)))
            }
            _ if found.is_dir() => match self.list(path) {
                Ok(names) => {
                    let old = old.and_then(|old| old.folder).unwrap_or_default();
                    Entry::of_folder(self.folder(path, names, rules.inside(is_ignored), *old)?).map(Some)
                }
                Err(error) => self.failure(path, error.into()),
            },
            _ if found.len() > self.look.caps.file_bytes => {
                Ok(Some(Entry { counts, ..Entry::gap(Gap::TooLarge, Stamp::of(&found).1) }))
            }
            _ if found.is_file() || found.is_symlink() => {
                Ok(self.file(path, &found, old)?.map(|entry| Entry { counts, ..entry }))
            }
            _ => Ok(None),
        }
    }

    fn file(&mut self, path: &Path, found: &Metadata, old: Option<Entry>) -> Result<Option<Entry>> {
        let stamp = Stamp::trusted(found);
        let mut known = old.filter(|old| stamp.is_some() && old.stamp == stamp).and_then(|old| old.node.blob());
        if let Some(&saved) = stamp.and_then(|stamp| self.saved.get(&stamp)) {
            known = self.objects.has(saved)?.then_some(saved);
        }
        let read = || match found.is_symlink() {
            true => Ok(fs::read_link(path)?.into_os_string().into_encoded_bytes()),
            false => files::read(path, self.look.caps.file_bytes),
        };
        let id = match known.ok_or_else(read) {
            Ok(id) => id,
            Err(Ok(bytes)) => {
                self.read += 1;
                self.batch.add(ObjectType::Blob, bytes)?
            }
            Err(Err(cause)) => return self.failure(path, cause),
        };
        self.used.bytes += found.len();
        self.linked.extend(platform::has_other_names(found).then(|| path.into()));
        let node = if found.is_symlink() { Node::Link(id) } else { Node::File { id, mode: platform::mode(found) } };
        Ok(Some(Entry { node, stamp, bytes: found.len() as u32, counts: true, folder: None }))
    }

    /// A failure that says nothing about the file, such as too many open ones, fails the snapshot.
    fn failure(&self, path: &Path, cause: FileError) -> Result<Option<Entry>> {
        match cause {
            FileError::Missing => Ok(None),
            FileError::Io(error) if has_moved(&error) => Ok(None),
            FileError::TooLarge(bytes) => Ok(Some(Entry::gap(Gap::TooLarge, bytes))),
            FileError::Io(error)
                if !matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::InvalidFilename) =>
            {
                Err(unreadable(path.strip_prefix(&self.scanner.root).unwrap_or(path), error.into()))
            }
            _ => Ok(Some(Entry::gap(Gap::Unreadable, 0))),
        }
    }

    /// Works out a folder's hashes from its entries, and stores it.
    fn seal(&mut self, mut folder: Folder) -> Result<Folder> {
        let (mut stored, mut counted, mut weight) = (Vec::new(), Vec::new(), Weight::default());
        for (name, entry) in &folder.entries {
            entry.node.encode(name, &mut stored);
            match (entry.node, entry.folder.as_ref().and_then(|inner| inner.content)) {
                (_, Some(content)) => {
                    counted.extend([b"/", name.as_encoded_bytes(), &[0], &content.0.to_le_bytes()].concat())
                }
                (Node::File { id, mode }, _) if entry.counts => {
                    Node::File { id, mode: mode & 0o100 }.encode(name, &mut counted)
                }
                (node, _) if entry.counts => node.encode(name, &mut counted),
                _ => {}
            }
            let Weight { entries, bytes, is_partial } = entry.weight();
            weight = Weight {
                entries: weight.entries + entries,
                bytes: weight.bytes + bytes,
                is_partial: weight.is_partial || is_partial,
            };
        }
        if folder.id != Some(Id(git2::Oid::hash_object(ObjectType::Tree, &stored)?)) {
            folder.id = Some(self.batch.add(ObjectType::Tree, stored)?);
        }
        Ok(Folder { content: (!counted.is_empty()).then(|| ContentHash::of(&counted)), weight, ..folder })
    }
}

impl Entry {
    fn gap(gap: Gap, stamp: u64) -> Self {
        Self { node: Node::Gap(gap, stamp), stamp: None, bytes: 0, counts: false, folder: None }
    }

    fn of_folder(folder: Folder) -> Result<Self> {
        let node = Node::Folder(folder.id.ok_or(CheckpointError::Damaged)?);
        Ok(Self { node, stamp: None, bytes: 0, counts: false, folder: Some(folder.into()) })
    }

    fn weight(&self) -> Weight {
        let inner = self.folder.as_ref().map(|folder| folder.weight).unwrap_or_default();
        let is_partial = inner.is_partial || self.node.gap() == Some(Gap::OverCap);
        Weight { entries: inner.entries + 1, bytes: inner.bytes + u64::from(self.bytes), is_partial }
    }
}

impl Folder {
    fn stamps(&self, found: &mut Vec<(Stamp, Id)>) {
        for entry in self.entries.values() {
            found.extend(entry.stamp.zip(entry.node.blob()));
            entry.folder.iter().for_each(|inner| inner.stamps(found));
        }
    }
}
