//! Content by its hash. A few objects are written loose, and many as one pack.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use flate2::{Compress, Compression, FlushCompress, Status};
use git2::{ErrorClass, ObjectType, Odb, OdbLookupFlags, Oid, Repository, RepositoryInitOptions};
use sha1::{Digest, Sha1};

use super::{CheckpointError, Node, Result};

const LOOSE_OBJECTS: usize = 32;
const LOOSE_BYTES: usize = 4 * 1024 * 1024;
pub(super) const REPOSITORY: &str = "store";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(pub(super) Oid);

impl Id {
    /// The id that a file with this content has.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Oid::hash_object(ObjectType::Blob, bytes)?))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Id {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self> {
        Oid::from_str(text).ok().filter(|_| text.len() == 40).map(Self).ok_or(CheckpointError::Damaged)
    }
}

/// It is opened for each piece of work, since an open store goes on believing in packs that a clean-up has removed.
pub struct Objects {
    folder: PathBuf,
    repository: OnceCell<Repository>,
    pub(super) lock: File,
}

impl Objects {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let objects = Self::unlocked(folder)?;
        objects.lock.lock_shared()?;
        Ok(objects)
    }

    pub(super) fn unlocked(folder: &Path) -> Result<Self> {
        let lock = OpenOptions::new().create(true).truncate(false).write(true).open(folder.join("lock"))?;
        Ok(Self { folder: folder.into(), repository: OnceCell::new(), lock })
    }

    pub(super) fn odb(&self) -> Result<Odb<'_>> {
        if let Some(repository) = self.repository.get() {
            return Ok(repository.odb()?);
        }
        let path = self.folder.join(REPOSITORY);
        if !path.exists() {
            let fresh = tempfile::tempdir_in(&self.folder)?;
            Repository::init_opts(
                &fresh,
                RepositoryInitOptions::new().bare(true).no_dotgit_dir(true).external_template(false),
            )?;
            // Another process may have been quicker.
            fs::rename(&fresh, &path).or_else(|error| if path.exists() { Ok(()) } else { Err(error) })?;
        }
        let repository = Repository::open_bare(path)?;
        Ok(self.repository.get_or_init(|| repository).odb()?)
    }

    pub fn read(&self, id: Id) -> Result<Vec<u8>> {
        Ok(self.odb()?.read(id.0)?.data().into())
    }

    /// None if it is missing or damaged. A failure of the system says nothing about it.
    pub(super) fn read_if_whole(&self, id: Id) -> Result<Option<Vec<u8>>> {
        match self.odb()?.read(id.0) {
            Err(error) if matches!(error.class(), ErrorClass::Os | ErrorClass::NoMemory) => Err(error.into()),
            read => Ok(read.ok().map(|object| object.data().into())),
        }
    }

    /// Whether all that it leads to can be read. `known` spares reading anything twice.
    pub fn is_whole(&self, node: Node, known: &mut HashMap<Node, bool>) -> Result<bool> {
        let is_whole = match node {
            _ if known.contains_key(&node) => return Ok(known[&node]),
            Node::Gap(..) => true,
            Node::File { id, .. } | Node::Link(id) => self.read_if_whole(id)?.is_some(),
            Node::Folder(id) if self.read_if_whole(id)?.is_none() => false,
            Node::Folder(id) => self
                .entries(Some(id))?
                .into_values()
                .try_fold(true, |all, inner| Result::Ok(all && self.is_whole(inner, known)?))?,
        };
        known.insert(node, is_whole);
        Ok(is_whole)
    }

    pub fn size(&self, id: Id) -> Result<u64> {
        Ok(self.odb()?.read_header(id.0)?.0 as u64)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<Id> {
        Ok(Id(self.odb()?.write(ObjectType::Blob, bytes)?))
    }

    pub(super) fn has(&self, id: Id) -> Result<bool> {
        Ok(self.odb()?.exists_ext(id.0, OdbLookupFlags::NO_REFRESH))
    }

    pub(super) fn batch(&self) -> Batch<'_> {
        Batch { objects: self, added: HashSet::new(), loose: Vec::new(), pack: None, bytes: 0 }
    }

    pub(super) fn pack(&self) -> Result<Pack> {
        let spool = BufWriter::new(tempfile::tempfile_in(&self.folder)?);
        Ok(Pack {
            spool,
            count: 0,
            deflater: Compress::new(Compression::fast(), true),
            buffer: Vec::with_capacity(64 * 1024),
        })
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        // Closing is not enough: a child being started at this moment shares the file until it executes.
        if let Err(error) = self.lock.unlock() {
            tracing::debug!(%error, "the checkpoints stay locked until the file is closed");
        }
    }
}

/// Nothing in it can be read until it is finished.
pub(super) struct Batch<'a> {
    objects: &'a Objects,
    added: HashSet<Id>,
    loose: Vec<(ObjectType, Vec<u8>)>,
    pack: Option<Pack>,
    pub bytes: u64,
}

impl Batch<'_> {
    pub fn add(&mut self, kind: ObjectType, bytes: Vec<u8>) -> Result<Id> {
        let id = Id(Oid::hash_object(kind, &bytes)?);
        if !self.added.insert(id) || self.objects.has(id)? {
            return Ok(id);
        }
        self.bytes += bytes.len().next_multiple_of(4096) as u64;
        self.loose.push((kind, bytes));
        let is_many = self.loose.len() > LOOSE_OBJECTS
            || (self.loose.len() > 8 && self.loose.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > LOOSE_BYTES);
        if self.pack.is_none() && is_many {
            self.pack = Some(self.objects.pack()?);
        }
        if let Some(pack) = &mut self.pack {
            self.loose.drain(..).try_for_each(|(kind, bytes)| pack.add(kind, &bytes))?;
        }
        Ok(id)
    }

    pub fn finish(self) -> Result<()> {
        self.loose
            .iter()
            .try_for_each(|(kind, bytes)| Result::Ok(self.objects.odb()?.write(*kind, bytes).map(drop)?))?;
        self.pack.map_or(Ok(()), |pack| pack.finish(self.objects).map(drop))
    }
}

/// libgit2's own builder takes only objects that it has stored already, and searches them all for deltas.
pub(super) struct Pack {
    spool: BufWriter<File>,
    count: u32,
    deflater: Compress,
    buffer: Vec<u8>,
}

impl Pack {
    pub fn add(&mut self, kind: ObjectType, bytes: &[u8]) -> Result<()> {
        // The kind and the size, in four bits and then seven at a time.
        let (mut byte, mut rest) = ((kind.raw() as u8) << 4 | (bytes.len() & 0xf) as u8, bytes.len() >> 4);
        while rest > 0 {
            self.spool.write_all(&[byte | 0x80])?;
            (byte, rest) = ((rest & 0x7f) as u8, rest >> 7);
        }
        self.spool.write_all(&[byte])?;
        self.count += 1;
        self.deflater.reset();
        loop {
            self.buffer.clear();
            let left = &bytes[self.deflater.total_in() as usize..];
            let status =
                self.deflater.compress_vec(left, &mut self.buffer, FlushCompress::Finish).map_err(io::Error::other)?;
            self.spool.write_all(&self.buffer)?;
            if status == Status::StreamEnd {
                return Ok(());
            }
        }
    }

    /// Returns its checksum, by which libgit2 names its files.
    pub fn finish(self, objects: &Objects) -> Result<String> {
        if self.count == 0 {
            return Ok(String::new());
        }
        let mut spool = self.spool.into_inner().map_err(io::Error::from)?;
        spool.rewind()?;
        let (odb, head) = (objects.odb()?, [b"PACK", &2u32.to_be_bytes()[..], &self.count.to_be_bytes()].concat());
        let (mut writer, mut sum, mut source) = (odb.packwriter()?, Sha1::new(), head.chain(spool));
        let mut buffer = vec![0; 256 * 1024];
        while let length @ 1.. = source.read(&mut buffer)? {
            sum.update(&buffer[..length]);
            writer.write_all(&buffer[..length])?;
        }
        let sum = sum.finalize();
        writer.write_all(&sum)?;
        writer.commit()?;
        odb.refresh()?;
        Ok(format!("{sum:x}"))
    }
}
