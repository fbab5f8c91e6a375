//! One file's content in Git, and staging.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::commit::path_list;
use super::{Blob, GitError, Repository};

pub(super) const LINK: u32 = 0o120_000;

impl Blob {
    pub fn is_link(&self) -> bool {
        self.mode == LINK
    }
}

impl Repository {
    /// As a checkout would write it at `path`, so that line endings and filters make no difference.
    pub async fn content(&self, blob: &Blob, path: &Path) -> Result<Vec<u8>, GitError> {
        match blob.is_link() {
            true => self.query(["cat-file", "blob", &blob.id]).await,
            false => {
                self.query([
                    "cat-file".into(),
                    "--filters".into(),
                    path_option(&self.prefix.join(path)),
                    blob.id.clone().into(),
                ])
                .await
            }
        }
    }

    /// By stage: what is staged, then a conflict's base, ours and theirs.
    pub async fn in_index(&self, path: &Path) -> Result<[Option<Blob>; 4], GitError> {
        let listing = ["--literal-pathspecs", "ls-files", "--stage", "-z", "--"].map(Path::new);
        let (listed, mut stages) = (self.query(listing.into_iter().chain([path])).await?, [const { None }; 4]);
        for record in
            listed.split(|&byte| byte == 0).filter(|record| record.ends_with(path.as_os_str().as_encoded_bytes()))
        {
            if let [mode, id, stage, ..] = String::from_utf8_lossy(record).split([' ', '\t']).collect::<Vec<_>>()[..] {
                stage
                    .parse()
                    .ok()
                    .and_then(|stage: usize| stages.get_mut(stage))
                    .into_iter()
                    .for_each(|entry| *entry = Blob::parse(mode, id));
            }
        }
        Ok(stages)
    }

    /// Those that are untracked, and that an ignore file excludes.
    pub(super) async fn ignored<'a>(
        &self,
        paths: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<BTreeSet<PathBuf>, GitError> {
        match self.fed(None, &["check-ignore", "-z", "--stdin"], &path_list(paths)).await {
            Err(GitError::Failed(message)) if message.is_empty() => Ok(BTreeSet::new()),
            listed => Ok(super::names(&listed?).collect()),
        }
    }

    /// The others. It fails if there are none.
    pub async fn unignored(&self, mut paths: Vec<PathBuf>) -> Result<Vec<PathBuf>, GitError> {
        let ignored = self.ignored(paths.iter()).await?;
        paths.retain(|path| !ignored.contains(path));
        if paths.is_empty() && !ignored.is_empty() {
            Err(GitError::Refused("Git ignores that, so it is not staged.".into()))
        } else {
            Ok(paths)
        }
    }

    /// As they are on disk.
    pub async fn stage_files(&self, paths: &[PathBuf]) -> Result<(), GitError> {
        paths.iter().try_for_each(|path| self.refuse_embedded(path))?;
        self.on_index(
            None,
            &["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
            &path_list(paths.iter()),
        )
        .await
    }

    pub async fn unstage_files(&self, paths: &[PathBuf]) -> Result<(), GitError> {
        // With no paths it would unstage everything.
        if paths.is_empty() {
            return Ok(());
        }
        let reset = ["--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"];
        self.on_index(None, &reset, &path_list(paths.iter())).await
    }

    /// Stages `bytes` as if the file held them, through its filters.
    pub async fn stage_content(&self, path: &Path, mode: u32, bytes: &[u8]) -> Result<(), GitError> {
        let id =
            self.fed(None, &["hash-object".into(), "-w".into(), "--stdin".into(), path_option(path)], bytes).await?;
        let entry = [
            format!("{mode:o} ").as_bytes(),
            id.trim_ascii(),
            b"\t",
            self.prefix.join(path).as_os_str().as_encoded_bytes(),
            b"\0",
        ]
        .concat();
        self.on_index(None, &["update-index", "-z", "--index-info"], &entry).await
    }
}

fn path_option(path: &Path) -> OsString {
    OsString::from_iter(["--path=".as_ref(), path.as_os_str()])
}
