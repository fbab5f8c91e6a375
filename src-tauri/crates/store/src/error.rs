use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use rusqlite::ffi::SQLITE_IOERR_SHMSIZE;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Treadle's data was written by a newer version (format {found}; this one reads up to {known}).")]
    Newer { found: u32, known: u32 },
    #[error("Treadle's database is damaged. It has not been reset or replaced.")]
    Damaged,
    #[error("The disk that holds Treadle's data is full.")]
    Full,
    #[error("Another Treadle process has kept the database busy for too long.")]
    Busy,
    #[error("Another process has taken over this thread.")]
    LeaseLost,
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("{} cannot be used: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("Stored data cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("The database failed: {0}")]
    Sqlite(rusqlite::Error),
}

impl StoreError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Io { path: path.into(), source },
        }
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::DiskFull) => Self::Full,
            _ if error.sqlite_error().is_some_and(|error| error.extended_code.get() == SQLITE_IOERR_SHMSIZE) => {
                Self::Full
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            _ => Self::Sqlite(error),
        }
    }
}
