//! The changes in a scope, their diffs, and what the user does with them.

mod acts;
pub mod comments;
mod diffs;
mod flags;
mod listing;
mod renames;
mod stored;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use treadle_api::{FileChange, FileId, OfReview, ReviewedFile, Share, Version};
use treadle_workspace::ContentHash;
use treadle_workspace::checkpoint::{Histories, Node};
use treadle_workspace::git::{Blob, Change, Repository};

pub use self::diffs::image;
pub use self::listing::tally;
pub use self::stored::Kept;
use crate::timeline::{Row, Timeline};
use crate::{Engine, Error, Result, lock};

const KEPT_LISTINGS: usize = 6;

/// Added and removed lines.
type Counts = (u32, u32);

#[derive(Default)]
pub struct Reviews {
    /// The latest of each scope that is watched, which gives file ids their meaning.
    listings: Mutex<Vec<(OfReview, Arc<Listing>)>>,
    counts: Mutex<HashMap<[Option<Node>; 2], Counts>>,
}

#[derive(Default)]
pub struct Listing {
    pub repository: Option<Repository>,
    pub files: Vec<File>,
    pub omitted: usize,
    pub branch: Option<String>,
    pub base: Option<String>,
    /// The thread's changes, where the scope ends at the files on disk.
    steps: Vec<Row>,
    histories: Histories,
}

pub struct File {
    pub id: FileId,
    pub path: PathBuf,
    pub renamed_from: Option<PathBuf>,
    pub kind: FileChange,
    pub counts: Counts,
    /// It changes when either side does.
    sides: ContentHash,
    old: Side,
    new: Side,
    staged: Option<Share>,
    kept: Option<Share>,
    is_mixed: bool,
    /// In a thread's scopes: the file with only what has been kept of the thread's changes, and the same at its old name.
    baselines: [Option<Node>; 2],
    /// In a scope of Git's.
    pub change: Option<Change>,
}

#[derive(Debug, Clone, PartialEq)]
enum Side {
    Absent,
    Stored(Node),
    Git(Blob),
    /// With the mode that Git gives it.
    Disk(u32),
}

/// A listing, and the means to read what it names.
pub struct Reader {
    pub timeline: Timeline,
    pub listing: Arc<Listing>,
}

pub fn file_id(path: &Path) -> FileId {
    FileId::from_hash(ContentHash::of(path.as_os_str().as_encoded_bytes()).0)
}

/// A version goes on with what else the window shows, such as a hunk's steps. That makes no action stale.
pub fn is_same(version: &Version, sides: ContentHash) -> bool {
    version.as_str().starts_with(&sides.to_string())
}

impl Engine {
    /// As the window last had it.
    pub(crate) async fn reader(&self, review: &OfReview) -> Result<Reader> {
        let known =
            lock(&self.reviews.listings).iter().find(|(known, _)| known == review).map(|(_, listing)| listing.clone());
        match known {
            Some(listing) => Ok(Reader { timeline: self.timeline(&review.place).await?, listing }),
            None => self.fresh_reader(review).await,
        }
    }

    pub(crate) async fn fresh_reader(&self, review: &OfReview) -> Result<Reader> {
        let timeline = self.timeline(&review.place).await?;
        let listing = Arc::new(Listing::of(&timeline, &review.scope).await?);
        let mut listings = lock(&self.reviews.listings);
        listings.retain(|(known, _)| known != review);
        listings.truncate(KEPT_LISTINGS - 1);
        listings.insert(0, (review.clone(), listing.clone()));
        Ok(Reader { timeline, listing })
    }
}

impl Listing {
    pub fn file(&self, id: &FileId) -> Result<&File> {
        self.files
            .iter()
            .find(|file| file.id == *id)
            .ok_or_else(|| Error::stale("That file has no such changes any more."))
    }

    /// It fails unless the file is as the user saw it.
    pub fn reviewed(&self, ReviewedFile { id, version }: &ReviewedFile) -> Result<&File> {
        self.file(id).ok().filter(|file| is_same(version, file.sides)).ok_or_else(changed)
    }

    pub fn version(&self) -> ContentHash {
        ContentHash::of(
            self.files.iter().map(|file| format!("{}{}", file.id, file.sides)).collect::<String>().as_bytes(),
        )
    }
}

pub fn changed() -> Error {
    Error::stale("That has changed just now, so nothing was done.").hint("Look at it again.")
}

impl File {
    fn old_path(&self) -> &Path {
        self.renamed_from.as_deref().unwrap_or(&self.path)
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.renamed_from.iter().chain([&self.path]).cloned()
    }

    fn is_repository(&self) -> bool {
        self.change.as_ref().is_some_and(|change| change.is_repository)
    }
}

impl From<Option<Node>> for Side {
    fn from(node: Option<Node>) -> Self {
        node.map_or(Self::Absent, Self::Stored)
    }
}

impl Side {
    fn node(&self) -> Option<Node> {
        if let Self::Stored(node) = self { Some(*node) } else { None }
    }

    /// As Git writes it.
    fn mode(&self) -> Option<u32> {
        match *self {
            Self::Absent => None,
            Self::Stored(Node::File { mode, .. }) => Some(if mode & 0o100 == 0 { 0o100_644 } else { 0o100_755 }),
            Self::Stored(_) => Some(LINK),
            Self::Git(Blob { mode, .. }) | Self::Disk(mode) => Some(mode),
        }
    }
}

const LINK: u32 = 0o120_000;
