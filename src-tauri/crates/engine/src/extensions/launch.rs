//! Where an extension's program runs, and with which variables.

use std::path::{Path, PathBuf};
use std::time::Duration;

use treadle_api::ErrorCode;
use treadle_config::extensions::{Program, Provenance, expand};
use treadle_exec::{Invocation, Variables};
use treadle_net::Secret;

use super::Active;
use crate::access::{Access, Way};
use crate::secrets::is_secret;
use crate::{Engine, Error, Result};

pub struct Launch {
    engine: Engine,
    pub folder: PathBuf,
    pub variables: Variables,
}

impl<T> Active<T> {
    /// Whether the workspace has the scripts that were trusted.
    pub fn is_intact_in(&self, Access { places, project, .. }: &Access) -> bool {
        self.claim.as_ref().is_none_or(|claim| claim.holds_in(&places.workspace, &project.path))
    }

    /// What skills, hooks and servers call their own folders.
    pub fn places(&self, project: Option<&Path>) -> Vec<(&'static str, PathBuf)> {
        let plugin = if let Provenance::Plugin { root, .. } = &self.from { Some(root.as_path()) } else { None };
        let places =
            [("CLAUDE_PROJECT_DIR", project), ("TREADLE_PROJECT_DIR", project), ("CLAUDE_PLUGIN_ROOT", plugin)];
        places.into_iter().filter_map(|(name, path)| Some((name, path?.into()))).collect()
    }
}

impl Launch {
    /// It runs in the workspace. But an agent can change a worktree's copy of a trusted script, and then it runs in the
    /// project's checkout.
    pub async fn of<T>(engine: &Engine, access: Option<&Access>, extension: &Active<T>, way: Way) -> Result<Self> {
        let inherited = engine.processes.variables().await;
        let (mut variables, folder) = match access {
            Some(access @ Access { places, project, .. }) => {
                let is_here = extension.is_intact_in(access) || way == Way::Sandboxed;
                (access.variables(way, inherited)?, if is_here { &places.workspace } else { &project.path }.clone())
            }
            None => (inherited, engine.folders.home.clone().unwrap_or_else(|| "/".into())),
        };
        let places = extension.places(access.map(|_| folder.as_path()));
        variables.extend(places.into_iter().map(|(name, path)| (name.into(), path.into())));
        let mut launch = Self { engine: engine.clone(), folder, variables };
        if let Provenance::Plugin { name, .. } = &extension.from {
            let own = launch.private_folder(&format!("plugin-data/{name}"))?;
            launch.variables.insert("CLAUDE_PLUGIN_DATA".into(), own.into());
        }
        Ok(launch)
    }

    /// For a server. Interpreters and package runners load code from their current folder, so the user's own server
    /// starts in an empty one until they have trusted the project.
    pub fn kept_from_strangers<T>(mut self, access: Option<&Access>, server: &Active<T>) -> Result<Self> {
        let is_trusted = self.engine.flags.trusts || access.is_some_and(|it| !it.extensions.trusted.is_empty());
        if !is_trusted && !matches!(server.from, Provenance::Project | Provenance::Flag) {
            self.folder = self.private_folder("empty")?;
        }
        Ok(self)
    }

    fn private_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.engine.folders.data.join(name);
        treadle_store::create_private_folder(&folder).map(|()| folder).map_err(unstarted)
    }

    /// A provider's key is not among the variables, so no setting can send it anywhere.
    pub fn expand(&self, text: &str) -> Result<String> {
        let value_of = |name: &str| {
            let value = self.variables.get(std::ffi::OsStr::new(name))?.to_str()?.to_owned();
            if is_secret(name, &value) || name.ends_with("KEY") {
                self.engine.masker.learn(&Secret::new(&value));
            }
            Some(value)
        };
        expand(text, value_of)
            .map_err(|name| Error::new(ErrorCode::Settings, format!("It needs the variable {name}, which is not set.")))
    }

    /// The program's own variables and folder become this one's.
    pub fn invocation(&mut self, program: &Program) -> Result<Invocation<'_>> {
        let argv = [&program.command].into_iter().chain(&program.args).map(|word| self.expand(word).map(Into::into));
        let own = program.env.iter().map(|(name, value)| Ok((name.into(), self.expand(value)?.into())));
        let (argv, own) = (argv.collect::<Result<_>>()?, own.collect::<Result<Variables>>()?);
        if let Some(folder) = &program.cwd {
            self.folder = self.folder.join(self.expand(folder)?);
        }
        self.variables.extend(own);
        Ok(Invocation { variables: Some(self.variables.clone()), ..Invocation::new(argv, &self.folder, Duration::MAX) })
    }
}

pub fn unstarted(error: std::io::Error) -> Error {
    Error::new(ErrorCode::Unreachable, format!("It could not be started: {error}."))
}

impl Engine {
    /// With the last line that the program has printed since `began`, which often is the real reason.
    pub(super) fn failed_start(
        &self,
        id: &treadle_api::ExtensionId,
        began: u64,
        error: impl std::fmt::Display,
    ) -> Error {
        let said = self.services.logs.of(id).pop_back().filter(|(at, _)| *at >= began);
        let said = said
            .map(|(_, line)| format!(" It said: {}", line.trim_start_matches("The command could not be run: ")))
            .unwrap_or_default();
        Error::new(
            ErrorCode::Unreachable,
            format!("It did not start: {}.{said}", error.to_string().trim_end_matches('.')),
        )
    }
}
