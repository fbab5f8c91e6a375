//! What is in force of a project's extensions.

mod agents;
mod forms;
pub mod hooks;
pub mod instructions;
pub mod languages;
mod launch;
mod logs;
mod pool;
pub mod results;
pub mod rows;
pub mod servers;
mod services;
pub mod skills;
pub mod web;

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use treadle_api::{ExtensionId, ExtensionKind, ExtensionStatus, Lock};
use treadle_config::extensions::{
    Found, Hook, LanguageServer, Program, Provenance, SearchEngine, Server, Skill, Sources,
};
use treadle_config::instructions::Instructions;
use treadle_config::plugins::{Plugin, Shelf};
use treadle_config::{Claim, Layers};
use treadle_store::List;
use treadle_workspace::ContentHash;

pub use self::agents::{AGENT_PROVIDER, Foreign, agent_in};
pub use self::services::Services;
use crate::Engine;
use crate::secrets::learn_written;

/// The settings as they were read for one call. Folders are looked at only when they are asked about.
pub struct Extensions {
    engine: Engine,
    pub layers: Layers,
    project: Option<PathBuf>,
    /// The hashes of the claims that the user has trusted.
    pub trusted: BTreeSet<String>,
    off: OnceLock<HashSet<Vec<u8>>>,
    plugins: OnceLock<Vec<Judged<Plugin>>>,
    hooks: OnceLock<Vec<Active<Hook>>>,
}

pub struct Judged<T> {
    pub id: ExtensionId,
    pub found: Found<T>,
    /// Why it is not in force, with a sentence where the status does not say all.
    pub bar: Option<(ExtensionStatus, Option<String>)>,
}

/// One that is in force.
#[derive(Clone)]
pub struct Active<T> {
    pub id: ExtensionId,
    pub name: String,
    pub from: Provenance,
    pub claim: Option<Claim>,
    pub value: T,
}

pub trait Kind: Sized {
    const KIND: ExtensionKind;

    /// What tells it from others with its name and its source.
    fn mark(found: &Found<Self>) -> String {
        format!("{:?}", found.file.as_ref().filter(|_| !matches!(found.from, Provenance::Plugin { .. })))
    }
}

macro_rules! kinds {
    ($($type:ty: $kind:ident $(= $mark:expr)?,)*) => {$(
        impl Kind for $type {
            const KIND: ExtensionKind = ExtensionKind::$kind;
            $(fn mark(found: &Found<Self>) -> String {
                let mark: fn(&Found<Self>) -> Option<String> = $mark;
                mark(found).unwrap_or_default()
            })?
        }
    )*};
}

kinds! {
    Instructions: Instructions = |_| None,
    Skill: Skill,
    Hook: Hook = |found| Some(found.value.as_ref().map_or_else(String::clone, |hook| hook.written.to_string())),
    Server: Server = |found| match (&found.from, &found.value) {
        (Provenance::Flag, Ok(server)) => Some(server.written.to_string()),
        (Provenance::Project, _) => Some(format!("{:?}", found.file)),
        _ => None,
    },
    Plugin: Plugin,
    LanguageServer: LanguageServer,
    SearchEngine: Web,
    web::Fetching: Web,
    Program: Agent,
}

pub fn active<T>(all: Vec<Judged<T>>) -> Vec<Active<T>> {
    let one = |Judged { id, found: Found { name, from, claim, value, .. }, bar }: Judged<T>| {
        Some(Active { id, name, from, claim, value: value.ok().filter(|_| bar.is_none())? })
    };
    all.into_iter().filter_map(one).collect()
}

impl<T> Judged<T> {
    /// Why it cannot be used, after its name.
    pub fn excuse(&self) -> Option<String> {
        self.bar.as_ref().map(|bar| match bar {
            (_, Some(problem)) => format!("cannot be used. {problem}."),
            (ExtensionStatus::Off, _) => "is switched off.".into(),
            _ => "waits for the user to trust it, in Settings or with `treadle trust`.".into(),
        })
    }
}

impl Extensions {
    pub fn new(engine: &Engine, layers: Layers, project: Option<&Path>) -> Self {
        let (engine, project) = (engine.clone(), project.map(Path::to_owned));
        Self {
            engine,
            layers,
            project,
            trusted: BTreeSet::new(),
            off: OnceLock::new(),
            plugins: OnceLock::new(),
            hooks: OnceLock::new(),
        }
    }

    /// Those that are each trusted by themselves, and take reading to find.
    pub fn later_claims(&self) -> Vec<Claim> {
        let skills =
            Sources { folders: &self.engine.folders, layers: Some(&self.layers), plugins: &[] }.projects_skills();
        let imports = self.instructions(self.project.as_deref(), &|_| true).into_iter().filter_map(|it| it.found.claim);
        skills.into_iter().filter_map(|skill| skill.claim).chain(imports).collect()
    }

    fn id<T: Kind>(&self, found: &Found<T>) -> ExtensionId {
        let source = match &found.from {
            Provenance::Project => format!("{:?}", self.project),
            Provenance::Plugin { name, .. } => format!("plugin {name}"),
            other => format!("{other:?}"),
        };
        let whole = serde_json::json!([T::KIND, source, found.name, T::mark(found)]).to_string();
        ExtensionId::from_hash(ContentHash::of(whole.as_bytes()).0)
    }

    fn bar<T: Kind>(&self, found: &Found<T>) -> Option<(ExtensionStatus, Option<String>)> {
        let lock = match T::KIND {
            ExtensionKind::Hook => Some(Lock::Hooks),
            ExtensionKind::Server => Some(Lock::McpServers),
            _ => None,
        };
        // If the store cannot be read, nothing that would use an extension gets that far.
        let off = self.off.get_or_init(|| {
            self.engine.store.list(List::SwitchedOff).unwrap_or_default().into_iter().map(|(id, _)| id).collect()
        });
        let set_aside = |why: &str| Some((ExtensionStatus::SetAside, Some(why.into())));
        match (&found.from, &found.value) {
            (Provenance::Managed, Ok(_)) => None,
            (Provenance::Installed, Err(problem)) => Some((ExtensionStatus::Missing, Some(problem.clone()))),
            _ if !off.is_empty() && off.contains(self.id(found).as_str().as_bytes()) => {
                Some((ExtensionStatus::Off, None))
            }
            (_, Err(problem)) => Some((ExtensionStatus::Failed, Some(problem.clone()))),
            (from, _) if self.engine.flags.is_safe_mode && !matches!(from, Provenance::BuiltIn | Provenance::Flag) => {
                set_aside("This is safe mode")
            }
            _ if lock.is_some_and(|lock| self.layers.locks().contains(&lock)) => {
                set_aside("The administrator allows only their own")
            }
            _ if found.claim.as_ref().is_some_and(|claim| !self.trusted.contains(&claim.hash)) => {
                Some((ExtensionStatus::Untrusted, None))
            }
            _ => None,
        }
    }

    /// Of two with one name the earlier counts. Of hooks, that holds only for two that are the same.
    fn judge<T: Kind>(&self, all: Vec<Found<T>>) -> Vec<Judged<T>> {
        let mut names = HashSet::new();
        let one = |found: Found<T>| {
            let id = self.id(&found);
            let name = match (T::KIND, &found.from) {
                (ExtensionKind::Hook, Provenance::Plugin { .. }) => id.to_string(),
                (ExtensionKind::Hook, _) => found.name.clone() + &T::mark(&found),
                (ExtensionKind::Server, _) => servers::prefix(&found.name),
                _ => found.name.clone(),
            };
            let hidden = || (ExtensionStatus::SetAside, Some("Another one with its name is used in its place".into()));
            Judged { id, bar: self.bar(&found).or_else(|| (!names.insert(name)).then(hidden)), found }
        };
        all.into_iter().map(one).collect()
    }

    pub fn plugins(&self) -> &[Judged<Plugin>] {
        self.plugins.get_or_init(|| {
            let given = self.engine.given.plugins.iter().flat_map(|root| Plugin::open(root, None));
            let given = given.map(|plugin| Found::new(&plugin.name.clone(), Provenance::Flag, Ok(plugin)));
            let mut all = self.judge(given.chain(Shelf::of(&self.engine.folders).all()).collect());
            for Judged { found, bar, .. } in all.iter_mut().filter(|it| it.bar.is_none()) {
                let signer = found.value.as_ref().ok().and_then(|plugin| plugin.receipt.as_ref()?.signer.as_ref());
                let is_revoked = signer.is_some_and(|key| self.engine.publisher_of(key).is_none());
                *bar = is_revoked
                    .then(|| (ExtensionStatus::Untrusted, Some("Its publisher is not trusted any more".into())));
            }
            all
        })
    }

    pub fn active_plugins(&self) -> Vec<&Plugin> {
        self.plugins().iter().filter(|it| it.bar.is_none()).flat_map(|it| &it.found.value).collect()
    }

    fn find<T: Kind>(&self, list: impl FnOnce(Sources) -> Vec<Found<T>>) -> Vec<Judged<T>> {
        self.judge(list(Sources {
            folders: &self.engine.folders,
            layers: Some(&self.layers),
            plugins: &self.active_plugins(),
        }))
    }

    pub fn skills(&self) -> Vec<Judged<Skill>> {
        self.find(|sources| sources.skills())
    }

    pub fn hooks(&self) -> Vec<Judged<Hook>> {
        let all = self.find(|sources| sources.hooks());
        all.iter().flat_map(|it| &it.found.value).for_each(|it| learn_written(&self.engine.masker, &it.written));
        all
    }

    pub fn active_hooks(&self) -> &[Active<Hook>] {
        self.hooks.get_or_init(|| active(self.hooks()))
    }

    pub fn servers(&self) -> Vec<Judged<Server>> {
        let all = self.find(|sources| sources.servers());
        all.iter().flat_map(|it| &it.found.value).for_each(|it| learn_written(&self.engine.masker, &it.written));
        all
    }

    pub fn language_servers(&self, search_path: &OsString) -> Vec<Judged<LanguageServer>> {
        self.find(|sources| sources.language_servers(Some(search_path)))
    }

    pub fn agents(&self, search_path: &OsString) -> Vec<Judged<Program>> {
        self.find(|sources| sources.agents(search_path))
    }
}

impl Engine {
    pub(crate) async fn search_path(&self) -> OsString {
        self.processes.variables().await.remove(std::ffi::OsStr::new("PATH")).unwrap_or_default()
    }

    pub(crate) fn publisher_of(&self, key: &str) -> Option<String> {
        self.settings().ok()?.publishers.into_iter().find(|(_, known)| known == key).map(|(name, _)| name)
    }
}
