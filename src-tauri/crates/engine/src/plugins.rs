//! Fetching plugins and marketplaces. Git only downloads here: no hook, filter or checkout runs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use treadle_api::{ErrorCode, PreviewId};
use treadle_config::plugins::{Bundle, Marketplace, Place, Plugin, Shelf, Source};
use treadle_exec::{End, Invocation};

use crate::{Engine, Error, Result};

const GIT_TIME: Duration = Duration::from_secs(300);
/// A repository's own attributes could otherwise run a filter of the user's, or change the bytes that were signed.
const AS_IT_IS: &str = "* -filter -text -ident -export-ignore -export-subst -working-tree-encoding\n";

/// One commit's files as a ZIP, which is then checked as any other.
struct Archive {
    file: PathBuf,
    commit: String,
    _folder: TempDir,
}

pub fn refusal(problem: impl std::fmt::Display) -> Error {
    Error::invalid(format!("{problem}."))
}

impl Engine {
    async fn archive_of(&self, url: &str, revision: &str) -> Result<Archive> {
        let has_login = url::Url::parse(url).is_ok_and(|url| url.password().is_some()) || self.masker.mask(url) != url;
        if [url, revision].iter().any(|word| word.is_empty() || word.starts_with('-') || word.len() > 2000) || has_login
        {
            return Err(Error::invalid("That is no Git address, or it holds a password.")
                .hint("Git's own credential helpers are used."));
        }
        let folder = tempfile::tempdir_in(self.data_folder()).map_err(refusal)?;
        let git = async |arguments: &[&str]| {
            let safely = ["git", "-c", "core.hooksPath=/dev/null", "-c", "protocol.ext.allow=never", "--git-dir=."];
            let invocation =
                Invocation::new(safely.iter().chain(arguments).map(Into::into).collect(), folder.path(), GIT_TIME);
            match self.processes.exchange(invocation, b"", 4000).await.map_err(refusal)? {
                done if done.end == End::Exited(0) => Ok(String::from_utf8_lossy(&done.output).trim().to_owned()),
                done => Err(Error::new(
                    ErrorCode::Git,
                    format!("Git could not fetch it. {}", String::from_utf8_lossy(&done.errors).trim()),
                )),
            }
        };
        git(&["init", "--quiet", "--bare", "--template="]).await?;
        let info = folder.path().join("info");
        std::fs::create_dir_all(&info)
            .and_then(|()| std::fs::write(info.join("attributes"), AS_IT_IS))
            .map_err(refusal)?;
        git(&["fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", url, revision]).await?;
        let commit = git(&["rev-parse", "--verify", "FETCH_HEAD^{commit}"]).await?;
        if is_hash(revision) && !commit.eq_ignore_ascii_case(revision) {
            return Err(Error::new(ErrorCode::Git, "The server sent another commit than the one that was asked for."));
        }
        git(&["archive", "--format=zip", "--output=files.zip", &commit]).await?;
        Ok(Archive { file: folder.path().join("files.zip"), commit, _folder: folder })
    }

    pub(crate) async fn stage_plugin(&self, source: Source) -> Result<(PreviewId, Plugin)> {
        let (mut entry, mut archive) = (Value::Null, None);
        let (bundle, folder, commit, name) = match &source {
            Source::Path { path } => (path.clone(), String::new(), None, stem(path)),
            Source::Git { commit, .. } if !is_hash(commit) => {
                return Err(Error::invalid("A plugin from Git is pinned to a commit. Give its whole hash."));
            }
            Source::Git { url, commit } => {
                let Archive { file, commit, .. } =
                    archive.insert(self.archive_of(&Marketplace::git_url(url), commit).await?);
                (file.clone(), String::new(), Some(commit.clone()), stem(url.as_ref()))
            }
            Source::Marketplace { marketplace, plugin } => {
                let market = self.marketplace(marketplace)?;
                let offered = market.offered().map_err(refusal)?.into_iter().find(|it| it.name == *plugin);
                let offered = offered
                    .ok_or_else(|| Error::new(ErrorCode::NotFound, format!("{marketplace} has no such plugin.")))?;
                entry = offered.entry;
                match offered.place.map_err(refusal)? {
                    Place::Inside(folder) => (market.bundle, folder, market.commit, offered.name),
                    Place::Git { url, revision, folder } => {
                        let Archive { file, commit, .. } = archive.insert(self.archive_of(&url, &revision).await?);
                        (file.clone(), folder, Some(commit.clone()), offered.name)
                    }
                }
            }
        };
        let shelf = Shelf::of(&self.folders);
        let stage = move || shelf.stage(Bundle(bundle).read(&folder)?, &name, source, commit, entry);
        tokio::task::spawn_blocking(stage).await?.map_err(refusal)
    }

    pub(crate) fn marketplace(&self, name: &str) -> Result<Marketplace> {
        let found = Marketplace::all(&self.folders).into_iter().find(|market| market.name == name);
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no marketplace of that name."))
    }

    pub(crate) async fn add_git_marketplace(&self, address: &str) -> Result<()> {
        let url = Marketplace::git_url(address);
        let archive = self.archive_of(&url, "HEAD").await?;
        Marketplace::add(&self.folders, &archive.file, Some((url, archive.commit.clone()))).map_err(refusal)
    }

    pub fn add_marketplace_at(&self, folder: &Path) -> Result<()> {
        Marketplace::add(&self.folders, &folder.canonicalize().map_err(refusal)?, None).map_err(refusal)
    }
}

fn is_hash(revision: &str) -> bool {
    [40, 64].contains(&revision.len()) && revision.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
