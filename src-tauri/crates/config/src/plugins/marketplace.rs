//! Lists of plugins, in Claude Code's format. One from Git is kept as the ZIP of a commit, and a folder is read in place.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Bundle, is_name};
use crate::pages::entries;
use crate::{Folders, jsonc};

const LIST: &str = ".claude-plugin/marketplace.json";

/// As it is stored. It only gains fields.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Marketplace {
    pub name: String,
    /// Its folder, or its ZIP.
    pub bundle: PathBuf,
    pub url: Option<String>,
    pub commit: Option<String>,
}

pub struct Offered {
    pub name: String,
    pub entry: Value,
    /// The error says why Treadle cannot fetch it.
    pub place: Result<Place, String>,
}

pub enum Place {
    /// A folder of the marketplace itself.
    Inside(String),
    Git {
        url: String,
        revision: String,
        folder: String,
    },
}

fn shelf(folders: &Folders) -> PathBuf {
    folders.data.join("marketplaces")
}

fn list_of(bundle: &Path) -> Result<Value, String> {
    let files = Bundle(bundle.into()).read(LIST).ok().and_then(|mut found| found.files.remove(""));
    let text = jsonc::decode(Path::new(LIST), &files.ok_or_else(|| format!("It has no {LIST}"))?.bytes);
    text.and_then(|text| jsonc::parse(Path::new(LIST), &text)).map_err(|error| error.to_string())
}

impl Marketplace {
    /// `owner/repository` stands for one on GitHub.
    pub fn git_url(address: &str) -> String {
        match address.split_once('/') {
            Some((owner, repository)) if is_name(owner) && is_name(repository) => {
                format!("https://github.com/{address}")
            }
            _ => address.into(),
        }
    }

    pub fn all(folders: &Folders) -> Vec<Self> {
        let files = entries(&shelf(folders)).into_iter().filter(|file| file.extension().is_some_and(|it| it == "json"));
        files.filter_map(|file| jsonc::load::<Option<Self>>(&file).ok()?).collect()
    }

    /// `from` is the address and the commit of a ZIP, which is then copied.
    pub fn add(folders: &Folders, bundle: &Path, from: Option<(String, String)>) -> Result<(), String> {
        let list = list_of(bundle)?;
        let name = list["name"]
            .as_str()
            .filter(|name| is_name(name))
            .ok_or(format!("Its {LIST} needs a name of up to 64 letters, digits and hyphens"))?;
        let ((url, commit), stored) = (from.unzip(), shelf(folders).join(format!("{name}.zip")));
        let own = Self { name: name.into(), bundle: if url.is_some() { stored } else { bundle.into() }, url, commit };
        if Self::all(folders)
            .iter()
            .any(|other| other.name == name && (&other.url, &other.bundle) != (&own.url, &own.bundle))
        {
            return Err(format!("Another marketplace is called {name}. Remove that one first"));
        }
        let store = || {
            fs::create_dir_all(shelf(folders))?;
            if own.url.is_some() {
                fs::rename(bundle, &own.bundle)?;
            }
            jsonc::replace(&shelf(folders).join(format!("{name}.json")), &serde_json::to_string(&own)?)
        };
        store().map_err(|error| format!("It could not be stored: {error}"))
    }

    pub fn remove(&self, folders: &Folders) -> std::io::Result<()> {
        fs::remove_file(shelf(folders).join(format!("{}.json", self.name)))?;
        if self.url.is_some() { fs::remove_file(&self.bundle) } else { Ok(()) }
    }

    pub fn offered(&self) -> Result<Vec<Offered>, String> {
        let list = list_of(&self.bundle)?;
        let base = list["metadata"]["pluginRoot"].as_str().unwrap_or(".");
        let one = |entry: &Value| {
            Some(Offered {
                name: entry["name"].as_str()?.into(),
                entry: entry.clone(),
                place: place(&entry["source"], base),
            })
        };
        Ok(list["plugins"].as_array().into_iter().flatten().filter_map(one).collect())
    }
}

fn place(source: &Value, base: &str) -> Result<Place, String> {
    let text = |key: &str| source[key].as_str();
    match (source.as_str(), text("source"), text("url").or(text("repo"))) {
        (Some(path), ..) if path.starts_with('.') => Ok(Place::Inside(path.into())),
        (Some(path), ..) => Ok(Place::Inside(format!("{base}/{path}"))),
        (_, Some("github" | "url" | "git" | "git-subdir"), Some(address)) => Ok(Place::Git {
            url: Marketplace::git_url(address),
            revision: text("sha").or(text("ref")).unwrap_or("HEAD").into(),
            folder: text("path").unwrap_or(".").into(),
        }),
        _ => Err("Treadle installs only from a folder of the marketplace or from Git".into()),
    }
}
