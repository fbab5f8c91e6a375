//! New content that is safely on disk before any file is touched.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use crate::platform;

const PREFIX: &str = ".treadle-";

pub(super) enum Staged {
    /// It has no name, so nothing of it outlasts a crash.
    Nameless(File),
    /// For file systems that have no nameless files.
    Named(NamedTempFile),
}

impl Staged {
    /// Stages `bytes` in the nearest folder above `path` that exists, so that it is on the same file system.
    pub fn new(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<Self> {
        let folder = path.ancestors().skip(1).find(|folder| folder.exists()).ok_or(io::ErrorKind::NotFound)?;
        let staged = match permissions.as_ref().and_then(|permissions| platform::create_nameless(folder, permissions)) {
            Some(file) => Self::Nameless(file),
            None => Self::named(folder, permissions)?,
        };
        staged.file().write_all(bytes)?;
        staged.file().sync_all()?;
        Ok(staged)
    }

    fn named(folder: &Path, permissions: Option<Permissions>) -> io::Result<Self> {
        let mut builder = Builder::new();
        if let Some(permissions) = permissions {
            builder.permissions(permissions);
        }
        builder.prefix(PREFIX).tempfile_in(folder).map(Self::Named)
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Nameless(file) => file,
            Self::Named(named) => named.as_file(),
        }
    }

    /// Fails if anything has that name.
    pub fn create(self, path: &Path) -> io::Result<()> {
        let anchored = platform::anchored(path)?;
        let path = anchored.as_ref();
        match self {
            Self::Nameless(file) => platform::give_name(&file, path),
            Self::Named(named) => Ok(named.persist_noclobber(path).map(drop)?),
        }
    }

    pub fn replace(self, path: &Path) -> io::Result<()> {
        let anchored = platform::anchored(path)?;
        let path = anchored.as_ref();
        match self {
            // No call links a file over another, so it has a name of its own from one system call to the next.
            Self::Nameless(file) => {
                let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
                let named = Builder::new().prefix(PREFIX).make_in(folder, |name| platform::give_name(&file, name))?;
                Ok(named.persist(path)?)
            }
            Self::Named(named) => Ok(named.persist(path).map(drop)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_os = "linux")]
    fn staged_content_has_no_name_that_a_crash_could_leave() {
        let folder = tempfile::tempdir().unwrap();
        let _staged = Staged::new(&folder.path().join("new/a"), b"x", platform::new_file_permissions()).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_folder_that_becomes_a_link_at_the_last_moment_is_not_followed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("swapped/a");
        let stage = || Staged::new(&path, b"x", platform::new_file_permissions()).unwrap();
        let (created, replacing) = (stage(), stage());
        std::fs::create_dir(folder.path().join("outside")).unwrap();
        std::os::unix::fs::symlink("outside", folder.path().join("swapped")).unwrap();
        assert!(created.create(&path).is_err() && replacing.replace(&path).is_err());
        assert_eq!(folder.path().join("outside").read_dir().unwrap().count(), 0);
    }

    #[test]
    fn the_fallback_creates_and_replaces_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let stage = || Staged::named(folder.path(), platform::new_file_permissions()).unwrap();
        let path = folder.path().join("a");
        stage().create(&path).unwrap();
        assert_eq!(stage().create(&path).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        stage().replace(&path).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
