use std::path::PathBuf;

use crate::Environment;
use crate::platform::MANAGED_FILE;

/// Where Treadle keeps things.
#[derive(Debug, Clone)]
pub struct Folders {
    pub home: Option<PathBuf>,
    /// The store, locks and logs.
    pub data: PathBuf,
    pub settings_file: PathBuf,
    /// The administrator's settings.
    pub managed_file: PathBuf,
    /// Where Claude Code keeps the user's files.
    pub claude: Option<PathBuf>,
    pub codex: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("There is no home folder to keep Treadle's data in. Set TREADLE_HOME to a folder.")]
pub struct NoHome;

impl Folders {
    pub fn locate(environment: &Environment) -> Result<Self, NoHome> {
        let home = environment.raw("HOME").map(PathBuf::from).or_else(dirs::home_dir);
        let chosen =
            environment.raw("TREADLE_HOME").map(|path| std::path::absolute(path).map_err(|_| NoHome)).transpose()?;
        let ours = |base: Option<PathBuf>| chosen.clone().or(base.map(|base| base.join("treadle"))).ok_or(NoHome);
        let theirs =
            |variable, name| environment.raw(variable).map(PathBuf::from).or_else(|| Some(home.as_ref()?.join(name)));
        Ok(Self {
            claude: theirs("CLAUDE_CONFIG_DIR", ".claude"),
            codex: theirs("CODEX_HOME", ".codex"),
            home,
            data: ours(dirs::data_local_dir())?,
            settings_file: ours(dirs::config_dir())?.join("settings.json"),
            // A user's variable must not displace the administrator's file.
            managed_file: (environment.raw("TREADLE_MANAGED_SETTINGS"))
                .filter(|_| matches!(std::fs::exists(MANAGED_FILE), Ok(false)))
                .map_or(MANAGED_FILE.into(), PathBuf::from),
        })
    }

    /// The user's own folders of this name: Treadle's, then Claude Code's.
    pub(crate) fn users(&self, name: &str) -> Vec<PathBuf> {
        [self.settings_file.with_file_name(name)]
            .into_iter()
            .chain(self.claude.as_ref().map(|it| it.join(name)))
            .collect()
    }

    pub fn users_skills(&self) -> Vec<PathBuf> {
        let others = [self.home.as_ref().map(|home| home.join(".agents")), self.codex.clone()];
        self.users("skills").into_iter().chain(others.into_iter().flatten().map(|it| it.join("skills"))).collect()
    }

    pub fn plugins(&self) -> PathBuf {
        self.data.join("plugins")
    }
}
