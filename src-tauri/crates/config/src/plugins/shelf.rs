//! Installed plugins, and those that wait after a preview.
//!
//! Each is a folder with a receipt, which names the folder of its files. Replacing the receipt is the one step that
//! installs, so a crash leaves the old plugin or the new one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use sha2::{Digest, Sha256};
use treadle_api::PreviewId;

use super::{Files, MANIFEST, Plugin, Receipt, Source, is_name};
use crate::extensions::{Found, Provenance};
use crate::pages::entries;
use crate::{Folders, jsonc};

const RECEIPT: &str = "receipt.json";
const PREVIEW_LIFE: Duration = Duration::from_secs(3600);

pub struct Shelf {
    installed: PathBuf,
    previews: PathBuf,
}

fn unwritten(error: impl std::fmt::Display) -> String {
    format!("The plugin could not be stored: {error}")
}

fn open(folder: &Path) -> Result<Plugin, String> {
    let receipt: Option<Receipt> = jsonc::load(&folder.join(RECEIPT)).map_err(|error| error.to_string())?;
    let receipt = receipt.ok_or("It is not there any more")?;
    Plugin::open(&folder.join(&receipt.hash), Some(receipt))
}

impl Shelf {
    pub fn of(folders: &Folders) -> Self {
        Self { installed: folders.plugins(), previews: folders.data.join("plugin-previews") }
    }

    pub fn all(&self) -> Vec<Found<Plugin>> {
        let folders = entries(&self.installed).into_iter().filter(|folder| folder.join(RECEIPT).exists());
        folders
            .map(|folder| {
                Found::new(&folder.file_name().unwrap_or_default().to_string_lossy(), Provenance::User, open(&folder))
            })
            .collect()
    }

    pub fn get(&self, name: &str) -> Option<Plugin> {
        is_name(name).then(|| open(&self.installed.join(name)).ok())?
    }

    /// Verifies the files and keeps them for `install`. `fallback` is its name where it gives none itself.
    pub fn stage(
        &self,
        mut files: Files,
        fallback: &str,
        source: Source,
        commit: Option<String>,
        entry: Value,
    ) -> Result<(PreviewId, Plugin), String> {
        let wrapper = files.unwrap_folder();
        let manifest: Value = match files.files.get(MANIFEST) {
            Some(file) => jsonc::decode(Path::new(MANIFEST), &file.bytes)
                .and_then(|text| jsonc::parse(Path::new(MANIFEST), &text))
                .map_err(|error| error.to_string())?,
            None => Value::Null,
        };
        let name =
            entry["name"].as_str().or(manifest["name"].as_str()).or(wrapper.as_deref()).unwrap_or(fallback).into();
        let (hash, signer) = (format!("{:.16x}", Sha256::digest(files.listing())), files.signer()?);
        // An entry is not signed, so it cannot add to a plugin that is.
        let receipt =
            Receipt { name, source, commit, hash, entry: if signer.is_some() { Value::Null } else { entry }, signer };
        self.sweep();
        let id = PreviewId::random();
        let folder = self.previews.join(id.as_str());
        files.write(&folder.join(&receipt.hash)).map_err(unwritten)?;
        fs::write(folder.join(RECEIPT), serde_json::to_vec(&receipt).map_err(unwritten)?).map_err(unwritten)?;
        Ok((id, open(&folder)?))
    }

    pub fn staged(&self, id: &PreviewId) -> Result<Plugin, String> {
        open(&self.previews.join(id.as_str()))
    }

    pub fn install(&self, staged: &Plugin) -> Result<(), String> {
        let (folder, receipt) =
            (self.installed.join(&staged.name), staged.receipt.as_ref().ok_or("It has no receipt")?);
        let files = folder.join(&receipt.hash);
        if !files.exists() {
            fs::create_dir_all(&folder).and_then(|()| fs::rename(&staged.root, &files)).map_err(unwritten)?;
        }
        jsonc::replace(&folder.join(RECEIPT), &serde_json::to_string(receipt).map_err(unwritten)?)
            .map_err(unwritten)?;
        let old = entries(&folder).into_iter().filter(|entry| entry.is_dir() && *entry != files);
        old.chain(staged.root.parent().map(Path::to_owned)).try_for_each(fs::remove_dir_all).map_err(unwritten)
    }

    pub fn remove(&self, name: &str) -> Result<(), String> {
        let folder = self.installed.join(name);
        fs::remove_file(folder.join(RECEIPT))
            .and_then(|()| fs::remove_dir_all(folder))
            .map_err(|error| format!("The plugin could not be removed: {error}"))
    }

    fn sweep(&self) {
        let is_old = |folder: &PathBuf| {
            folder
                .metadata()
                .and_then(|it| it.modified())
                .is_ok_and(|at| at.elapsed().is_ok_and(|age| age > PREVIEW_LIFE))
        };
        // One that stays is tried again with the next preview.
        entries(&self.previews).into_iter().filter(is_old).for_each(|folder| drop(fs::remove_dir_all(folder)));
    }
}
