//! A command in the user's settings that prints a provider's key.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use treadle_api::ErrorCode;
use treadle_net::Secret;

use super::Provider;
use crate::{Engine, Error, Result, lock};

/// A password manager may ask the user first.
const DEADLINE: Duration = Duration::from_secs(60);
const FRESH_FOR: Duration = Duration::from_secs(300);
/// A cloud's access token runs to several KiB.
const MAX_BYTES: usize = 16 * 1024;
const COMPLAINT_CHARS: usize = 300;

/// It stays locked while the command runs, so that threads which start together cause one prompt.
type Latest = Arc<tokio::sync::Mutex<Option<(Secret, Instant)>>>;

/// By settings file and command.
static LATEST: Mutex<BTreeMap<(PathBuf, String), Latest>> = Mutex::new(BTreeMap::new());

#[derive(Clone)]
pub struct KeyCommand {
    engine: Engine,
    command: String,
    setting: String,
    deadline: Duration,
    latest: Latest,
}

impl KeyCommand {
    pub fn of(engine: &Engine, provider: &Provider) -> Option<Self> {
        let command = provider.key_command()?.to_owned();
        Some(Self {
            latest: lock(&LATEST).entry((engine.folders.settings_file.clone(), command.clone())).or_default().clone(),
            engine: engine.clone(),
            command,
            setting: provider.setting("keyCommand"),
            deadline: DEADLINE.min(Duration::from_secs(provider.timeout_seconds().into())),
        })
    }

    /// What it printed last, unless that is old or is the key that a server has just `refused`.
    pub async fn key(&self, refused: Option<&Secret>) -> Result<Secret> {
        let mut latest = self.latest.lock().await;
        latest.take_if(|(key, printed)| printed.elapsed() > FRESH_FOR || Some(&*key) == refused);
        if let Some((key, _)) = &*latest {
            return Ok(key.clone());
        }
        let key = self.run().await.map_err(|problem| {
            Error::new(ErrorCode::MissingKey, format!("The key command {problem}."))
                .hint(format!("Check {}. It must print the key and nothing else.", self.setting))
        })?;
        Ok(latest.insert((key, Instant::now())).0.clone())
    }

    async fn run(&self) -> std::result::Result<Secret, String> {
        let (mut printed, mut complaint) = (Vec::new(), Vec::new());
        let status = tokio::time::timeout(self.deadline, self.wait(&mut printed, &mut complaint))
            .await
            .map_err(|_| format!("did not end within {} s", self.deadline.as_secs()))?
            .map_err(|error| format!("could not be run: {error}"))?
            .ok_or_else(|| format!("printed more than {} KiB", MAX_BYTES / 1024))?;
        let printed = String::from_utf8_lossy(&printed);
        let key = printed.trim_start_matches('\u{FEFF}').trim();
        let is_key = key.bytes().all(|byte| byte.is_ascii_graphic());
        if is_key {
            self.engine.masker.learn(&Secret::new(key));
        }
        match status.success() {
            false => Err(format!("failed ({status}){}", self.last_words(&complaint))),
            true if key.is_empty() => Err("printed nothing".into()),
            true if !is_key => Err("printed more than one word, or a character that no key has".into()),
            true => Ok(Secret::new(key)),
        }
    }

    /// None if it printed too much.
    async fn wait(&self, printed: &mut Vec<u8>, complaint: &mut Vec<u8>) -> io::Result<Option<ExitStatus>> {
        // In the project, a relative name in the command could run a file that the project brings.
        let folders = &self.engine.folders;
        let folder = folders.home.as_ref().filter(|home| home.is_dir()).unwrap_or(&folders.data);
        self.wait_in(folder, printed, complaint).await
    }

    fn last_words(&self, complaint: &[u8]) -> String {
        let complaint = String::from_utf8_lossy(complaint);
        let line = complaint.lines().map(str::trim).rfind(|line| !line.is_empty());
        let shortened = |line| self.engine.masker.mask(line).chars().take(COMPLAINT_CHARS).collect::<String>();
        line.map(|line| format!(": {}", shortened(line).trim_end_matches('.'))).unwrap_or_default()
    }
}
