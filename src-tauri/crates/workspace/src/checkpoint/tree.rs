//! A folder as it is stored: Git's tree format, with a file's whole mode, empty folders, and gaps as submodule entries.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use git2::{ObjectType, Oid};

use super::objects::Batch;
use super::{CheckpointError, Id, Objects, Result};
use crate::platform::path_from_bytes;

const FILE: u32 = 0o100_000;
const LINK: u32 = 0o120_000;
const GAP: u32 = 0o160_000;
const FOLDER: u32 = 0o040_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    File {
        id: Id,
        mode: u32,
    },
    Link(Id),
    Folder(Id),
    /// Something is there, and its content is not kept. The number changes when it does, where that is known.
    Gap(Gap, u64),
}

/// Their order is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gap {
    Ignored,
    TooLarge,
    OverCap,
    Unreadable,
    GitFolder,
}

/// Neither side is a folder, unless the other is a gap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    pub path: PathBuf,
    pub before: Option<Node>,
    pub after: Option<Node>,
}

impl Node {
    /// The content of a file or a link.
    pub fn blob(self) -> Option<Id> {
        match self {
            Self::File { id, .. } | Self::Link(id) => Some(id),
            Self::Folder(_) | Self::Gap(..) => None,
        }
    }

    pub fn gap(self) -> Option<Gap> {
        if let Self::Gap(gap, _) = self { Some(gap) } else { None }
    }

    pub fn encode(self, name: &OsStr, bytes: &mut Vec<u8>) {
        let (mode, id) = match self {
            Self::File { id, mode } => (FILE | mode, id.0.as_bytes().to_vec()),
            Self::Link(id) => (LINK, id.0.as_bytes().into()),
            Self::Folder(id) => (FOLDER, id.0.as_bytes().into()),
            Self::Gap(gap, stamp) => (GAP, [&[gap as u8 + 1; 12][..], &stamp.to_be_bytes()].concat()),
        };
        bytes.extend(format!("{mode:o} ").bytes().chain(name.as_encoded_bytes().iter().copied()).chain([0]).chain(id));
    }

    /// The first entry of `bytes`, and the rest.
    pub fn decode(bytes: &[u8]) -> Option<(PathBuf, Self, &[u8])> {
        let (head, rest) = bytes.split_at(memchr::memchr(0, bytes)?);
        let ((mode, name), (raw, rest)) = (head.split_at(memchr::memchr(b' ', head)?), rest[1..].split_at_checked(20)?);
        let (mode, id) = (u32::from_str_radix(str::from_utf8(mode).ok()?, 8).ok()?, Id(Oid::from_bytes(raw).ok()?));
        let gaps = [Gap::Ignored, Gap::TooLarge, Gap::OverCap, Gap::Unreadable, Gap::GitFolder];
        let node = match mode & !0o7777 {
            FILE => Self::File { id, mode: mode & 0o777 },
            LINK => Self::Link(id),
            FOLDER => Self::Folder(id),
            _ => Self::Gap(
                *gaps.get(usize::from(raw[0]).checked_sub(1)?)?,
                u64::from_be_bytes(raw[12..].try_into().ok()?),
            ),
        };
        Some((path_from_bytes(&name[1..]), node, rest))
    }
}

impl Difference {
    /// Why it is not known what changed.
    pub fn gap(&self) -> Option<Gap> {
        [self.before, self.after].into_iter().flatten().find_map(Node::gap)
    }
}

type Entries = BTreeMap<PathBuf, Node>;

impl Objects {
    pub(super) fn entries(&self, folder: Option<Id>) -> Result<Entries> {
        let (bytes, mut entries) = (folder.map(|id| self.read(id)).transpose()?.unwrap_or_default(), Entries::new());
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let (name, node, after) = Node::decode(rest).ok_or(CheckpointError::Damaged)?;
            entries.insert(name, node);
            rest = after;
        }
        Ok(entries)
    }

    pub(super) fn compare(&self, before: Id, after: Id) -> Result<Vec<Difference>> {
        let mut found = Vec::new();
        self.compare_at(Path::new(""), Some(Node::Folder(before)), Some(Node::Folder(after)), &mut found)?;
        Ok(found)
    }

    pub(super) fn compare_at(
        &self,
        path: &Path,
        before: Option<Node>,
        after: Option<Node>,
        found: &mut Vec<Difference>,
    ) -> Result<()> {
        if before == after {
            return Ok(());
        }
        let whole = Difference { path: path.into(), before, after };
        let [(old, before), (new, after)] = [before, after].map(|node| match node {
            Some(Node::Folder(id)) => (Some(id), None),
            other => (None, other),
        });
        if whole.gap().is_some() {
            found.push(whole);
            return Ok(());
        }
        found.extend((before != after).then_some(Difference { before, after, ..whole }));
        let (old, new) = (self.entries(old)?, self.entries(new)?);
        let names: BTreeSet<_> = old.keys().chain(new.keys()).filter(|name| old.get(*name) != new.get(*name)).collect();
        names.into_iter().try_for_each(|name| {
            self.compare_at(&path.join(name), old.get(name).copied(), new.get(name).copied(), found)
        })
    }

    /// For looking up many paths in one tree.
    pub fn browse(&self, tree: Id) -> Browser<'_> {
        Browser { objects: self, tree, read: Default::default() }
    }

    /// The tree with the new side of each difference. A folder that this empties stays only if `keeps` says so.
    pub fn with(&self, tree: Id, changes: &[Difference], keeps: &mut dyn FnMut(&Path) -> Result<bool>) -> Result<Id> {
        let (mut batch, changes) = (self.batch(), changes.iter().collect::<Vec<_>>());
        let entries = self.changed(Some(tree), Path::new(""), &changes, keeps, &mut batch)?;
        let id = store(&entries, &mut batch)?;
        batch.finish().map(|()| id)
    }

    fn changed(
        &self,
        folder: Option<Id>,
        at: &Path,
        changes: &[&Difference],
        keeps: &mut dyn FnMut(&Path) -> Result<bool>,
        batch: &mut Batch,
    ) -> Result<Entries> {
        let (mut entries, depth, mut by_name) =
            (self.entries(folder)?, at.iter().count(), BTreeMap::<&Path, Vec<&Difference>>::new());
        changes.iter().for_each(|change| {
            by_name.entry(change.path.iter().nth(depth).unwrap_or_default().as_ref()).or_default().push(change)
        });
        for (name, changes) in by_name {
            let path = at.join(name);
            let (own, below): (Vec<&Difference>, Vec<_>) = changes.into_iter().partition(|change| change.path == path);
            let inner = if let Some(Node::Folder(id)) = entries.remove(name) { Some(id) } else { None };
            let node = match own.first().and_then(|change| change.after) {
                None if !below.is_empty() => {
                    let inner = self.changed(inner, &path, &below, keeps, batch)?;
                    (!inner.is_empty() || keeps(&path)?).then(|| store(&inner, batch).map(Node::Folder)).transpose()?
                }
                node => node,
            };
            entries.extend(node.map(|node| (name.into(), node)));
        }
        Ok(entries)
    }
}

fn store(entries: &Entries, batch: &mut Batch) -> Result<Id> {
    let mut bytes = Vec::new();
    entries.iter().for_each(|(name, node)| node.encode(name.as_os_str(), &mut bytes));
    batch.add(ObjectType::Tree, bytes)
}

pub struct Browser<'a> {
    objects: &'a Objects,
    tree: Id,
    read: std::collections::HashMap<Id, Entries>,
}

impl Browser<'_> {
    /// What is at `path`, or the gap that it lies in.
    pub fn get(&mut self, path: &Path) -> Result<Option<Node>> {
        let mut node = Node::Folder(self.tree);
        for name in path {
            let Node::Folder(id) = node else { return Ok(node.gap().map(|_| node)) };
            if !self.read.contains_key(&id) {
                self.read.insert(id, self.objects.entries(Some(id))?);
            }
            let Some(next) = self.read.get(&id).and_then(|entries| entries.get(Path::new(name))) else {
                return Ok(None);
            };
            node = *next;
        }
        Ok(Some(node))
    }

    /// As `get`, where a folder counts as no file.
    pub fn file(&mut self, path: &Path) -> Result<Option<Node>> {
        Ok(self.get(path)?.filter(|node| !matches!(node, Node::Folder(_))))
    }

    pub fn is_folder(&mut self, path: &Path) -> Result<bool> {
        Ok(matches!(self.get(path)?, Some(Node::Folder(_))))
    }

    /// Whether a file could be put at `path`, once the `removed` ones have gone.
    pub fn has_room(&mut self, path: &Path, removed: &BTreeSet<PathBuf>) -> Result<bool> {
        for above in path.ancestors().skip(1) {
            if self.file(above)?.is_some() && !removed.contains(above) {
                return Ok(false);
            }
        }
        let (mut inside, folder) = (Vec::new(), self.get(path)?.filter(|node| matches!(node, Node::Folder(_))));
        self.objects.compare_at(path, folder, None, &mut inside)?;
        Ok(inside.iter().all(|file| removed.contains(&file.path)))
    }
}
