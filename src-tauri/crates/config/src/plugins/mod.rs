//! Plugins in Claude Code's layout. Nothing here starts a program.

mod bundle;
mod marketplace;
mod shelf;
mod signature;

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::bundle::{Bundle, Files, MAX_BYTES};
pub use self::marketplace::{Marketplace, Offered, Place};
pub use self::shelf::Shelf;
pub use self::signature::is_key;
use crate::extensions::{Found, Provenance};
use crate::pages::pages;
use crate::{jsonc, profiles};

const MANIFEST: &str = ".claude-plugin/plugin.json";

#[derive(Debug, Clone)]
pub struct Plugin {
    pub name: String,
    pub root: PathBuf,
    pub manifest: Value,
    /// None for one that is used in place.
    pub receipt: Option<Receipt>,
}

/// What is stored beside an installed plugin. It only gains fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub name: String,
    pub source: Source,
    pub commit: Option<String>,
    /// Of its files, and the name of their folder.
    pub hash: String,
    /// The key whose signature was verified.
    pub signer: Option<String>,
    /// Its entry in a marketplace, which stands in for a manifest.
    pub entry: Value,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Source {
    /// A folder or a ZIP.
    Path {
        path: PathBuf,
    },
    Git {
        url: String,
        commit: String,
    },
    Marketplace {
        marketplace: String,
        plugin: String,
    },
}

/// A name becomes a folder's, and part of a tool's.
pub fn is_name(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

/// The path without its dots, if it stays inside whatever it is relative to.
fn contained(path: &str) -> Option<PathBuf> {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    parts.map(|part| matches!(part, Component::Normal(_)).then_some(part)).collect()
}

impl Plugin {
    pub fn open(root: &Path, receipt: Option<Receipt>) -> Result<Self, String> {
        let root = root.canonicalize().map_err(|error| format!("{}: {error}", root.display()))?;
        let own: serde_json::Map<String, Value> =
            jsonc::load(&root.join(MANIFEST)).map_err(|error| error.to_string())?;
        let mut manifest = receipt.as_ref().and_then(|receipt| receipt.entry.as_object().cloned()).unwrap_or_default();
        manifest.extend(own);
        let name =
            receipt.as_ref().map(|receipt| receipt.name.as_str()).or(manifest.get("name").and_then(Value::as_str));
        let name = name.or(root.file_name().and_then(|name| name.to_str())).filter(|name| is_name(name));
        let name = name.ok_or("A plugin's name is up to 64 letters, digits and hyphens")?.into();
        Ok(Self { name, root, manifest: manifest.into(), receipt })
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.manifest[key].as_str()
    }

    pub fn provenance(&self) -> Provenance {
        Provenance::Plugin { name: self.name.clone(), root: self.root.clone() }
    }

    /// What the manifest has under the key, which may be one value or a list.
    fn listed(&self, key: &str) -> &[Value] {
        self.manifest[key].as_array().map_or(std::slice::from_ref(&self.manifest[key]), Vec::as_slice)
    }

    fn paths(&self, key: &str, usual: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        // Several of a marketplace's entries can share one folder, and each then lists its own.
        let entry = self.receipt.as_ref().map(|receipt| &receipt.entry);
        let has_usual = !entry.is_some_and(|entry| entry["strict"] == false && entry[key].is_array());
        for path in has_usual
            .then_some(usual)
            .into_iter()
            .chain(self.listed(key).iter().filter_map(Value::as_str))
            .filter_map(contained)
        {
            let path = self.root.join(path);
            if !paths.iter().any(|earlier| path.starts_with(earlier)) {
                paths.push(path);
            }
        }
        paths
    }

    /// The folder of this name, and the places that the manifest adds.
    pub(crate) fn places(&self, key: &str) -> Vec<PathBuf> {
        self.paths(key, key)
    }

    pub(crate) fn profile_files(&self) -> Vec<PathBuf> {
        self.places("agents").iter().flat_map(|place| pages(place)).collect()
    }

    /// The name and description of each subagent that it adds.
    pub fn profiles(&self) -> Vec<(String, String)> {
        self.profile_files().iter().flat_map(|file| profiles::load(file)).map(|it| (it.name, it.description)).collect()
    }

    /// The named settings in its usual file, in files that the manifest names, and in the manifest itself.
    pub(crate) fn entries(&self, key: &str, usual: &str) -> Vec<Found<Value>> {
        let files = self.paths(key, usual).into_iter().map(|file| (jsonc::load::<Value>(&file), file));
        let inline = self.listed(key).iter().map(|value| (Ok(value.clone()), self.root.join(MANIFEST)));
        let mut found = Vec::new();
        for (document, file) in files.chain(inline) {
            let one =
                |name: &str, value| Found { file: Some(file.clone()), ..Found::new(name, self.provenance(), value) };
            match document {
                Ok(document) => {
                    let named = document.get(key).unwrap_or(&document).as_object().into_iter().flatten();
                    found.extend(named.map(|(name, value)| one(name, Ok(value.clone()))));
                }
                Err(error) => found.push(one(key, Err(error.to_string()))),
            }
        }
        found
    }
}
