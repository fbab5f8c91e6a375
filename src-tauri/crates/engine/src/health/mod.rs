//! The doctor: what Treadle relies on, tried for real. What it has not tried, it says so of.

mod bundle;
mod models;

use std::ffi::OsStr;
use std::process::Stdio;
use std::time::Duration;

use treadle_api::{
    ApiError, Commands, Diagnose, Extension, ExtensionKind, ExtensionStatus, OfAccess, OfExtension, Probe, ProbeArea,
    ProbeState, ProjectId, ProtectionKind,
};
use treadle_connect::browser::{BrowserError, find_program};
use treadle_net::keychain;

use crate::models::in_keychain;
use crate::{Engine, Result};

const PROGRAM_DEADLINE: Duration = Duration::from_secs(20);
const OLDEST_GIT: (u32, u32) = (2, 38);

enum Finding {
    Passed(String),
    /// What is wrong, and its fix.
    Failed(String, String),
    NotProbed(String),
}

type Named = (ProbeArea, String, Finding);

fn failed(detail: impl ToString, fix: &str) -> Finding {
    Finding::Failed(detail.to_string(), fix.into())
}

/// The error's own hint is the better fix.
fn failed_with(error: &ApiError, fix: &str) -> Finding {
    failed(error.message.spelled_out(), &error.hint.as_ref().map_or(fix.into(), |hint| hint.spelled_out()))
}

impl Engine {
    pub(crate) async fn probes(&self, Diagnose { project, thorough }: Diagnose) -> Result<Vec<Probe>> {
        let folder = project.as_ref().map(|project| self.store.project(project)).transpose()?.map(|it| it.path);
        let settings = match self.access(OfAccess { project: project.clone() }).await {
            Ok(_) => Finding::Passed("They can be read.".into()),
            Err(error) => failed_with(&error, "Correct the file."),
        };
        let (git, sandbox, keychain, browser) =
            tokio::join!(self.probe_git(), self.probe_sandbox(), probe_keychain(), self.probe_browser());
        let own = [
            (ProbeArea::Settings, "Settings", settings),
            (ProbeArea::Git, "Git", git),
            (ProbeArea::Sandbox, "Sandbox", sandbox),
            (ProbeArea::Keychain, "Keychain", keychain),
            (ProbeArea::Browser, "Browser", browser),
        ];
        let (models, extensions) = tokio::join!(self.probe_models(thorough), self.probe_extensions(project, thorough));
        let projection = self.projection(folder.as_deref());
        let view = |(area, name, finding): Named| {
            let (state, detail, fix) = match finding {
                Finding::Passed(detail) => (ProbeState::Passed, detail, None),
                Finding::Failed(detail, fix) => (ProbeState::Failed, detail, Some(projection.text(&fix))),
                Finding::NotProbed(detail) => (ProbeState::NotProbed, detail, None),
            };
            Probe { area, name: projection.text(&name), state, detail: projection.text(&detail), fix }
        };
        Ok(own
            .into_iter()
            .map(|(area, name, it)| (area, name.into(), it))
            .chain(models)
            .chain(extensions)
            .map(view)
            .collect())
    }

    /// The first line that it prints.
    async fn version_of(&self, program: impl AsRef<OsStr>) -> std::result::Result<String, String> {
        let mut command = self.processes.command(program).await;
        command.arg("--version").current_dir("/").stdout(Stdio::piped()).stderr(Stdio::null());
        match tokio::time::timeout(PROGRAM_DEADLINE, command.output()).await {
            Ok(Ok(ended)) if ended.status.success() => {
                Ok(format!("{:.200}", String::from_utf8_lossy(&ended.stdout).lines().next().unwrap_or_default().trim()))
            }
            Ok(Ok(ended)) => Err(format!("It ends with {}.", ended.status)),
            Ok(Err(error)) => Err(format!("It cannot be started: {error}.")),
            Err(_) => Err("It does not answer.".into()),
        }
    }

    async fn probe_git(&self) -> Finding {
        let fix = "Install Git 2.38 or newer, and put it on the PATH.";
        let number = |line: &str| {
            let mut parts = line.strip_prefix("git version ")?.split('.').map(str::parse::<u32>);
            Some((parts.next()?.ok()?, parts.next()?.ok()?))
        };
        match self.version_of("git").await {
            Ok(line) if number(&line) >= Some(OLDEST_GIT) => Finding::Passed(line),
            Ok(line) => failed(format!("{line} is too old to merge worktrees."), fix),
            Err(problem) => failed(problem, fix),
        }
    }

    async fn probe_sandbox(&self) -> Finding {
        let fix = match cfg!(target_os = "linux") {
            true => "Install bubblewrap. On Ubuntu 24.04 and later, AppArmor must let it use user namespaces.",
            false => "Approve each command, or run Treadle on Linux.",
        };
        let (kind, problem) = match self.protection(()).await {
            Ok(found) => (found.kind, found.problem.map(|problem| problem.spelled_out()).unwrap_or_default()),
            Err(error) => return failed_with(&error, fix),
        };
        match kind {
            ProtectionKind::BubblewrapAndLandlock => {
                Finding::Passed("A trial command ran under bubblewrap, seccomp and Landlock.".into())
            }
            ProtectionKind::Bubblewrap => Finding::Passed("A trial command ran under bubblewrap and seccomp.".into()),
            ProtectionKind::Seatbelt => Finding::Passed("A trial command ran under Seatbelt.".into()),
            ProtectionKind::Landlock => failed(format!("Only Landlock works, which is weaker. {problem}"), fix),
            ProtectionKind::None => {
                failed(format!("No sandbox starts, so each command needs approval. {problem}"), fix)
            }
        }
    }

    async fn probe_browser(&self) -> Finding {
        let fix = "Install Chromium or Chrome, or name one as browser in the settings. Only UI checks need it.";
        let named = self.settings().ok().and_then(|settings| settings.browser);
        match find_program(named.as_deref(), &self.search_path().await) {
            Ok(program) => self.version_of(program).await.map_or_else(|problem| failed(problem, fix), Finding::Passed),
            // Its own message speaks to the model.
            Err(BrowserError::NotInstalled) => failed("No Chrome or Chromium is installed.", fix),
            Err(error) => failed(error, fix),
        }
    }

    async fn probe_extensions(&self, project: Option<ProjectId>, is_thorough: bool) -> Vec<Named> {
        let Ok(all) = self.list_extensions(OfAccess { project: project.clone() }).await else {
            return vec![(
                ProbeArea::Extension,
                "Extensions".into(),
                Finding::NotProbed("The settings cannot be read.".into()),
            )];
        };
        let is_of_note =
            |it: &&Extension| it.source != treadle_api::Provenance::BuiltIn && it.status != ExtensionStatus::Missing;
        let mut probes = Vec::new();
        for extension in all.iter().filter(is_of_note) {
            probes.push(self.probe_extension(project.clone(), extension, is_thorough));
        }
        futures_util::future::join_all(probes).await
    }

    async fn probe_extension(&self, project: Option<ProjectId>, it: &Extension, is_thorough: bool) -> Named {
        let (fix, problem) = (
            "Mend it, or switch it off. Its log is in Settings, under Extensions.",
            it.problem.as_ref().map(|it| it.spelled_out()),
        );
        let can_start = matches!(it.kind, ExtensionKind::Server | ExtensionKind::Agent);
        let finding = match (it.status, it.kind) {
            (ExtensionStatus::Failed, _) => failed(problem.unwrap_or_default(), fix),
            (ExtensionStatus::NeedsSignIn, _) => {
                failed("It needs you to sign in.", "Sign in under Extensions in Settings, or with treadle mcp login.")
            }
            (ExtensionStatus::Untrusted | ExtensionStatus::Changed, _) => {
                Finding::NotProbed("It waits for your trust.".into())
            }
            (ExtensionStatus::Off | ExtensionStatus::SetAside, _) => {
                Finding::NotProbed(problem.unwrap_or("It is switched off.".into()))
            }
            (ExtensionStatus::Running, _) => Finding::Passed("It is running.".into()),
            _ if can_start && is_thorough => {
                match self.check_extension(OfExtension { project, extension: it.id.clone() }).await {
                    Ok(()) => Finding::Passed("It has started, and answers.".into()),
                    Err(error) => failed_with(&error, fix),
                }
            }
            _ if can_start => Finding::NotProbed("Its entry is valid. A thorough check starts it.".into()),
            (_, ExtensionKind::Instructions | ExtensionKind::Skill | ExtensionKind::Plugin) => {
                Finding::Passed("It can be read.".into())
            }
            _ => Finding::NotProbed("Its entry is valid. It runs only in a thread.".into()),
        };
        (ProbeArea::Extension, it.name.spelled_out(), finding)
    }
}

async fn probe_keychain() -> Finding {
    match in_keychain(|| keychain::get("doctor")).await {
        Ok(_) => Finding::Passed("It answers a look-up.".into()),
        Err(error) => failed(
            format!("No key can be saved: {error}."),
            "Start a Secret Service such as GNOME Keyring, or give keys in the environment.",
        ),
    }
}
