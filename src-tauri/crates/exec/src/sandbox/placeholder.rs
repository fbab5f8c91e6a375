//! An empty folder that stands where a protected one could be created, since only what exists can be mounted.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// Removing the folder would drop its mount in every sandbox, so each holds a shared lock and the last one removes it.
pub struct Placeholder {
    path: PathBuf,
    lock: File,
}

impl Placeholder {
    /// None where there is something else, or where no command could create it either.
    pub fn hold(path: &Path) -> io::Result<Option<Self>> {
        loop {
            match fs::create_dir(path).map_err(|error| (error.kind(), error)) {
                Err((ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem, _)) => return Ok(None),
                Err((ErrorKind::AlreadyExists, _)) if path.symlink_metadata().is_ok_and(|it| !it.is_dir()) => {
                    return Ok(None);
                }
                Ok(()) | Err((ErrorKind::AlreadyExists, _)) => {}
                Err((_, error)) => return Err(error),
            }
            let lock = match File::open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                lock => lock?,
            };
            share(&lock)?;
            let held = lock.metadata()?.ino();
            if path.metadata().is_ok_and(|now| now.ino() == held) {
                return Ok(Some(Self { path: path.into(), lock }));
            }
        }
    }
}

/// Another sandbox has the lock to itself only for a moment. A command could take it too, so the wait has an end.
fn share(lock: &File) -> io::Result<()> {
    for _ in 0..200 {
        match lock.try_lock_shared() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(std::time::Duration::from_millis(1)),
            // Where locks do not work, `drop` gets none either and leaves the folder.
            _ => return Ok(()),
        }
    }
    Err(io::Error::other("another process has locked a protected folder"))
}

impl Drop for Placeholder {
    fn drop(&mut self) {
        if self.lock.try_lock().is_ok() {
            // It fails if the folder holds anything, and is then the user's own.
            fs::remove_dir(&self.path).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_holder_removes_it_unless_it_has_content() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".treadle");
        let (first, second) = (Placeholder::hold(&path).unwrap(), Placeholder::hold(&path).unwrap());
        drop(first);
        assert!(path.exists());
        drop(second);
        assert!(!path.exists());
        let held = Placeholder::hold(&path).unwrap();
        fs::write(path.join("settings.json"), "{}").unwrap();
        drop(held);
        assert!(path.exists());
    }
}
