//! The folder of a host that is to store nothing. It goes with that host, or else with the next one.

use std::path::{Path, PathBuf};

use treadle_api::{ErrorCode, RunId};
use treadle_store::FileLock;

use crate::{Error, Result};

pub struct Passing {
    pub folder: PathBuf,
    _lock: Option<FileLock>,
}

/// It is inside the data folder, so it is as hidden from agents as that.
fn shelf(data: &Path) -> PathBuf {
    data.join("passing")
}

impl Passing {
    pub fn new(data: &Path) -> Result<Self> {
        let folder = shelf(data).join(RunId::random().as_str());
        let made = treadle_store::create_private_folder(&shelf(data))
            .and_then(|()| FileLock::try_at(&folder.with_extension("lock")));
        let lock = made
            .map_err(|error| Error::new(ErrorCode::Storage, format!("The run has no folder to work in: {error}.")))?;
        Ok(Self { folder, _lock: lock })
    }

    pub fn remove(&self) {
        remove(&self.folder);
    }
}

fn remove(folder: &Path) {
    // What stays is swept up later.
    if treadle_workspace::folders::remove(folder).is_ok() {
        std::fs::remove_file(folder.with_extension("lock")).ok();
    }
}

/// Removes those whose hosts have died.
pub fn sweep(data: &Path) {
    let folders =
        shelf(data).read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_dir());
    for folder in folders {
        if let Ok(Some(_lock)) = FileLock::try_at(&folder.with_extension("lock")) {
            remove(&folder);
        }
    }
}
