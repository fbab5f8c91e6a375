//! What tells that a file is unchanged without reading it, kept from one process to the next.

use std::collections::HashMap;
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use git2::Oid;

use super::Id;
use crate::platform;

const FILE: &str = "stamps";
/// Some file systems keep times in steps this long, so a file may have changed again within one.
const COARSEST_SECONDS: i64 = 2;

/// An inode, and a hash of its size and its times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stamp(u64, pub u64);

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let mut hasher = DefaultHasher::new();
        platform::stamp(metadata).hash(&mut hasher);
        Self(platform::identity(metadata).1, hasher.finish())
    }

    /// None for a file that has changed too recently, and where no stamp is sure.
    pub fn trusted(metadata: &Metadata) -> Option<Self> {
        let [.., changed, _] = platform::stamp(metadata);
        let now = UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as i64);
        (platform::STAMPS_ARE_SURE && now - changed > COARSEST_SECONDS).then(|| Self::of(metadata))
    }
}

/// It is only a cache, so one that cannot be read is empty.
pub(super) fn load(folder: &Path) -> HashMap<Stamp, Id> {
    let entry = |record: &[u8]| {
        let number = |at: usize| record[at..at + 8].try_into().map(u64::from_le_bytes).ok();
        Some((Stamp(number(0)?, number(8)?), Id(Oid::from_bytes(&record[16..]).ok()?)))
    };
    std::fs::read(folder.join(FILE)).unwrap_or_default().chunks_exact(36).filter_map(entry).collect()
}

pub(super) fn save(folder: &Path, stamps: &[(Stamp, Id)]) -> io::Result<()> {
    let mut file = io::BufWriter::new(tempfile::NamedTempFile::new_in(folder)?);
    for (Stamp(inode, hash), id) in stamps {
        [&inode.to_le_bytes(), &hash.to_le_bytes(), id.0.as_bytes()]
            .into_iter()
            .try_for_each(|part| file.write_all(part))?;
    }
    Ok(file.into_inner()?.persist(folder.join(FILE)).map(drop)?)
}
