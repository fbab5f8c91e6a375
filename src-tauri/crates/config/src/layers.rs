//! The settings files that hold in one place, strongest first.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use treadle_api::{Lock, ThreadId};

use crate::claude::ClaudeSettings;
use crate::{Budgets, Folders, Settings, SettingsError, codex, jsonc};

/// Relative to the project, strongest first.
pub const PROJECT_FILES: [&str; 6] = [
    ".treadle/settings.local.json",
    ".claude/settings.local.json",
    ".treadle/settings.json",
    ".claude/settings.json",
    ".mcp.json",
    ".codex/config.toml",
];
/// These hold only servers, so a mistake in one drops no restriction and need not stop a run.
const SERVER_FILES: [&str; 2] = [".mcp.json", ".codex/config.toml"];
/// These decide where the user's code and keys are sent, what that is taken to cost, what can be undone and what is run.
const USERS_OWN: [&str; 11] = [
    "remote",
    "providers",
    "models",
    "fallbackModels",
    "checkpoints",
    "editor",
    "browser",
    "maxRuns",
    "webSearch",
    "agents",
    "publishers",
];

/// Where a rule comes from. The approval ledger stores this as it is serialized.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Managed,
    Flag,
    Project(String),
    User,
    Saved,
    Thread(ThreadId),
}

/// What `--settings` gave. It is read once, so nothing that a run does can change it.
#[derive(Debug, Clone, Default)]
pub struct Given {
    settings: Settings,
    pub file: Option<PathBuf>,
    /// Plugins that are used in place.
    pub plugins: Vec<PathBuf>,
}

pub struct Layers {
    pub(crate) layers: Vec<(Origin, Settings)>,
    pub(crate) project: Option<PathBuf>,
    /// The files of servers that cannot be read.
    pub(crate) unread: Vec<(&'static str, SettingsError)>,
}

impl Given {
    /// From a file's name, or from JSON.
    pub fn read(file_or_json: &str) -> Result<Self, SettingsError> {
        if file_or_json.trim_start().starts_with('{') {
            return Ok(Self { settings: own(Path::new("--settings"), file_or_json, &[])?, ..Self::default() });
        }
        let named = Path::new(file_or_json);
        let file = named.canonicalize().map_err(|source| SettingsError::Io { file: named.into(), source })?;
        Ok(Self { settings: own(named, &jsonc::read(named)?, &[])?, file: Some(file), plugins: Vec::new() })
    }

    /// From a file in the form of `.mcp.json`, or from such JSON.
    pub fn add_servers(&mut self, file_or_json: &str) -> Result<(), SettingsError> {
        let (mut file, mut text) = (Path::new("--mcp-config"), file_or_json.to_owned());
        if !text.trim_start().starts_with('{') {
            file = Path::new(file_or_json);
            file.metadata().map_err(|source| SettingsError::Io { file: file.into(), source })?;
            text = jsonc::read(file)?;
        }
        let servers = Settings::from(jsonc::parse::<ClaudeSettings>(file, &text)?).mcp_servers;
        self.settings.mcp_servers.extend(servers);
        Ok(())
    }
}

impl Layers {
    pub fn load(folders: &Folders, given: &Given, project: Option<&Path>) -> Result<Self, SettingsError> {
        let mut layers =
            vec![(Origin::Managed, Settings::load(&folders.managed_file)?), (Origin::Flag, given.settings.clone())];
        let (mut unread, mut are_hooks_off, mut servers_off) = (Vec::new(), None, Vec::new());
        for (name, file) in project.into_iter().flat_map(|root| PROJECT_FILES.map(|name| (name, root.join(name)))) {
            let mut settings = match name.starts_with(".treadle") {
                // The user's own file is no project's, even in the folder above it.
                true if file == folders.settings_file => continue,
                true => own(&file, &jsonc::read(&file)?, &USERS_OWN)?,
                false if SERVER_FILES.contains(&name) => servers_in(&file).unwrap_or_else(|error| {
                    unread.push((name, error));
                    Settings::default()
                }),
                false => {
                    let theirs = jsonc::load::<ClaudeSettings>(&file)?;
                    are_hooks_off = are_hooks_off.or(theirs.disable_all_hooks);
                    servers_off.extend(theirs.disabled_mcpjson_servers.clone());
                    let mut settings = Settings::from(theirs);
                    settings.hooks.retain(|_, _| are_hooks_off != Some(true));
                    settings
                }
            };
            settings.mcp_servers.retain(|server, _| name != ".mcp.json" || !servers_off.contains(server));
            layers.push((Origin::Project(name.into()), settings));
        }
        layers.push((Origin::User, own(&folders.settings_file, &jsonc::read(&folders.settings_file)?, &[])?));
        Ok(Self { layers, project: project.map(Path::to_owned), unread })
    }

    /// All but the rules and what goes with them. A project can only lower a budget.
    pub fn merged(self) -> Settings {
        let (mut merged, mut lowest) = (Settings::default(), Budgets::default());
        for (origin, settings) in self.layers.into_iter().rev() {
            if matches!(origin, Origin::Project(_)) {
                lowest.merge(&settings.budgets, f64::min);
                continue;
            }
            merged.model = settings.model.or(merged.model);
            if !settings.fallback_models.is_empty() {
                merged.fallback_models = settings.fallback_models;
            }
            merged.browser = settings.browser.or(merged.browser);
            merged.remote = settings.remote.or(merged.remote);
            merged.editor = settings.editor.or(merged.editor);
            merged.max_runs = settings.max_runs.or(merged.max_runs);
            let (caps, stronger) = (&mut merged.checkpoints, settings.checkpoints);
            caps.max_file_mb = stronger.max_file_mb.or(caps.max_file_mb);
            caps.max_project_mb = stronger.max_project_mb.or(caps.max_project_mb);
            merged.providers.extend(settings.providers);
            merged.models.extend(settings.models);
            merged.publishers.extend(settings.publishers);
            merged.budgets.merge(&settings.budgets, |_, stronger| stronger);
        }
        merged.budgets.merge(&lowest, f64::min);
        merged
    }

    /// Every `env` entry, in force or not.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.layers
            .iter()
            .flat_map(|(_, settings)| &settings.env)
            .map(|(name, value)| (name.as_str(), value.0.as_str()))
    }

    /// The settings of every server and hook, in force or not.
    pub fn programs(&self) -> impl Iterator<Item = &serde_json::Value> {
        self.layers.iter().flat_map(|(_, it)| it.mcp_servers.values().chain(it.hooks.values().flatten()))
    }

    pub fn locks(&self) -> Vec<Lock> {
        self.layers.iter().flat_map(|(_, settings)| settings.lock.clone()).collect()
    }
}

fn servers_in(file: &Path) -> Result<Settings, SettingsError> {
    let mcp_servers = match file.extension().is_some_and(|ending| ending == "toml") {
        true => codex::servers(file)?,
        false => {
            let all = jsonc::load::<serde_json::Map<String, serde_json::Value>>(file)?;
            if !all.is_empty() && !all.contains_key("mcpServers") {
                return Err(SettingsError::Invalid {
                    file: file.into(),
                    line: 1,
                    problem: "the servers must be under mcpServers".into(),
                });
            }
            Settings::from(jsonc::load::<ClaudeSettings>(file)?).mcp_servers
        }
    };
    Ok(Settings { mcp_servers, ..Settings::default() })
}

/// Reads one of Treadle's files other than the administrator's.
fn own(file: &Path, text: &str, refused: &[&str]) -> Result<Settings, SettingsError> {
    let settings = jsonc::parse(file, text)?;
    let refusals =
        refused.iter().map(|key| (*key, "the user's own settings")).chain([("lock", "the administrator's file")]);
    for (key, place) in refusals {
        if let Some(line) = jsonc::line_of(text, key) {
            return Err(SettingsError::Invalid {
                file: file.into(),
                line,
                problem: format!("{key} can be set only in {place}"),
            });
        }
    }
    Ok(settings)
}
