//! What settings, folders and plugins add. Nothing here fails as a whole: what is broken is an entry that says why.

mod agents;
mod credentials;
mod hooks;
mod languages;
mod program;
mod search;
mod servers;
mod skills;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;
use treadle_api::TrustKind;

pub use self::credentials::{all_secrets, written_secrets};
pub use self::hooks::{Handler, Hook, HookEvent};
pub use self::languages::LanguageServer;
pub use self::program::{Program, expand};
pub use self::search::{SearchEngine, SearchKind};
pub use self::servers::{IN_KEYCHAIN, Login, Server, Transport};
pub use self::skills::Skill;
use crate::plugins::Plugin;
use crate::{Claim, Folders, Layers, Origin, Settings};

#[derive(Debug, Clone, PartialEq)]
pub enum Provenance {
    BuiltIn,
    Installed,
    Managed,
    Flag,
    Project,
    User,
    Plugin { name: String, root: PathBuf },
}

#[derive(Debug, Clone)]
pub struct Found<T> {
    pub name: String,
    pub from: Provenance,
    pub file: Option<PathBuf>,
    /// What the user must have trusted.
    pub claim: Option<Claim>,
    /// The error is a sentence without its full stop.
    pub value: Result<T, String>,
}

/// Each list has the strongest source first.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub folders: &'a Folders,
    /// With none, only the plugins are looked at.
    pub layers: Option<&'a Layers>,
    pub plugins: &'a [&'a Plugin],
}

impl<T> Found<T> {
    pub fn new(name: &str, from: Provenance, value: Result<T, String>) -> Self {
        Self { name: name.into(), from, file: None, claim: None, value }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> Result<U, String>) -> Found<U> {
        let Self { name, from, file, claim, value } = self;
        Found { name, from, file, claim, value: value.and_then(change) }
    }
}

impl Sources<'_> {
    fn project(&self) -> Option<&Path> {
        self.layers?.project.as_deref()
    }

    /// The named entries that `pick` takes from each layer.
    fn written<'s, I>(&'s self, kind: TrustKind, pick: impl Fn(&'s Settings) -> I) -> Vec<Found<Value>>
    where
        I: IntoIterator<Item = (&'s String, &'s Value)>,
    {
        let mut found = Vec::new();
        for (origin, settings) in self.layers.into_iter().flat_map(|layers| &layers.layers) {
            for (name, value) in pick(settings) {
                let (from, file, claim) = match (origin, self.project()) {
                    (Origin::Project(file), Some(root)) => (
                        Provenance::Project,
                        Some(root.join(file)),
                        Some(Claim::running(kind, name, value, file, root)),
                    ),
                    (Origin::Managed, _) => (Provenance::Managed, None, None),
                    (Origin::User, _) => (Provenance::User, Some(self.folders.settings_file.clone()), None),
                    _ => (Provenance::Flag, None, None),
                };
                found.push(Found { name: name.clone(), from, file, claim, value: Ok(value.clone()) });
            }
        }
        found
    }
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    T::deserialize(value).map_err(|error| format!("Its settings are not valid: {error}"))
}

/// People write numbers and booleans as values too.
fn texts<'de, D: serde::Deserializer<'de>>(fields: D) -> Result<BTreeMap<String, String>, D::Error> {
    let fields: BTreeMap<String, crate::settings::VariableValue> = serde::Deserialize::deserialize(fields)?;
    Ok(fields.into_iter().map(|(name, value)| (name, value.0)).collect())
}
