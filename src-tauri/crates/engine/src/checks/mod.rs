//! A project's checks, and what their receipts say of some content.

mod evidence;
mod suggest;
mod verifications;

use serde::{Deserialize, Serialize};
use treadle_api::{CheckStatus, CommandEnd, Confinement, ErrorCode, TrustKind};
use treadle_connect::browser::Action;
use treadle_exec::keep_ends;
use treadle_store::{List, ProjectRecord, ReceiptRecord};
use treadle_workspace::ContentHash;

pub use self::evidence::{Evidence, Witnessed};
pub use self::suggest::{recipes, suggestions};
use crate::access::Standing;
use crate::secrets::masked_json;
use crate::timeline::Timeline;
use crate::{Engine, Error, Result};

const MAX_CHECKS: usize = 20;
const NAME_CHARS: usize = 40;
const COMMAND_BYTES: usize = 2000;
/// The check's call in its thread has all of it.
const OUTPUT_BYTES: usize = 12_000;
/// In place of the hash, where the files changed while the check ran or could not all be hashed. Nothing ever has it.
const UNKNOWN: &str = "unknown";

pub struct Check {
    pub name: String,
    pub command: String,
    /// A verification has some, and its command starts the application.
    pub steps: Vec<Action>,
    pub is_saved: bool,
}

impl Check {
    /// All that it does. Its receipts are filed under this.
    pub fn key(&self) -> String {
        match self.steps.is_empty() {
            true => self.command.clone(),
            false => format!("{}\n{}", self.command, serde_json::json!(self.steps)),
        }
    }

    pub fn is_verification_key(key: &str) -> bool {
        key.rsplit_once('\n').is_some_and(|(_, steps)| serde_json::from_str::<Vec<Action>>(steps).is_ok())
    }
}

/// A receipt's body, as it is stored. Add to it, and never change a meaning.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Finding {
    Ran {
        at: u64,
        exit_code: Option<i32>,
        output: String,
        duration_ms: u64,
        confinement: Confinement,
        /// Set for a verification, which has no exit code.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        evidence: Option<Evidence>,
    },
    Skipped {
        reason: String,
    },
}

impl Finding {
    pub fn ran(end: Option<&CommandEnd>, output: &str, duration_ms: u64, confinement: Confinement) -> Self {
        let exit_code = if let Some(&CommandEnd::Exited { code }) = end { Some(code) } else { None };
        Self::Ran {
            at: treadle_store::now(),
            exit_code,
            output: keep_ends(output, OUTPUT_BYTES).into(),
            duration_ms,
            confinement,
            evidence: None,
        }
    }

    pub fn passed(&self) -> Option<bool> {
        match self {
            Self::Ran { evidence: Some(evidence), .. } => Some(evidence.has_passed()),
            Self::Ran { exit_code, .. } => Some(*exit_code == Some(0)),
            Self::Skipped { .. } => None,
        }
    }
}

/// With no checks, nothing has been shown.
pub fn worst(statuses: &[CheckStatus]) -> CheckStatus {
    let order = [CheckStatus::Failed, CheckStatus::Stale, CheckStatus::NotRun, CheckStatus::Passed];
    order.into_iter().find(|status| statuses.contains(status)).unwrap_or(CheckStatus::NotRun)
}

impl Engine {
    /// One in the settings wins over a saved one of its name.
    pub(crate) fn checks(&self, project: &ProjectRecord) -> Result<Vec<Check>> {
        let set = self.standing(Some(project), None)?.resolved.checks;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let saved = self.store.list(List::Checks(&project.id))?.into_iter().filter(|_| !self.flags.is_safe_mode);
        let saved: Vec<_> = saved
            .map(|(name, command)| Check {
                name: text(&name),
                command: text(&command),
                steps: Vec::new(),
                is_saved: true,
            })
            .chain(self.verifications(&project.id, true)?.into_iter().filter(|_| !self.flags.is_safe_mode))
            .filter(|check| !set.contains_key(&check.name))
            .collect();
        Ok(set
            .into_iter()
            .map(|(name, command)| Check { name, command, steps: Vec::new(), is_saved: false })
            .chain(saved)
            .filter(|check| !check.command.trim().is_empty())
            .collect())
    }

    /// Whether its settings name checks that do nothing until the user trusts it.
    pub(crate) fn has_untrusted_checks(&self, project: &ProjectRecord) -> Result<bool> {
        let Standing { claims, extensions, .. } = self.standing(Some(project), None)?;
        Ok(claims.iter().any(|claim| claim.kind == TrustKind::Check)
            && claims.iter().any(|claim| !extensions.trusted.contains(&claim.hash)))
    }

    /// The check or verification of that name, or all checks for an empty name. It fails if there is none.
    pub(crate) fn checks_named(&self, project: &ProjectRecord, name: &str) -> Result<Vec<Check>> {
        let (name, mut checks) = (name.trim(), self.checks(project)?);
        checks.retain(|check| name.is_empty() || check.name == name);
        if checks.is_empty() {
            checks.extend(self.verifications(&project.id, false)?.into_iter().filter(|check| check.name == name));
        }
        let problem = if name.is_empty() {
            "This project has no checks.".into()
        } else {
            format!("This project has no check called {name}.")
        };
        if checks.is_empty() {
            Err(Error::new(ErrorCode::NotFound, problem)
                .hint("Add one, or trust the project if its settings have one."))
        } else {
            Ok(checks)
        }
    }

    pub(crate) fn holds_secret(&self, text: &str) -> bool {
        self.masker.mask(text) != text || !self.masker.placeholders(text).is_empty()
    }

    fn accept_name_and_command(&self, name: &str, command: &str) -> Result<()> {
        Err(Error::invalid(if !(1..=NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
            format!("A check's name has 1 to {NAME_CHARS} characters.")
        } else if !(1..=COMMAND_BYTES).contains(&command.trim().len()) || command.contains('\0') {
            format!("A check's command has 1 to {COMMAND_BYTES} bytes.")
        } else if self.holds_secret(&format!("{name} {command}")) {
            "The check holds a secret, and a secret is never written to a file.".into()
        } else {
            return Ok(());
        }))
    }

    pub(crate) fn accept_check(&self, project: &ProjectRecord, name: &str, command: &str) -> Result<()> {
        let (checks, name) = (self.checks(project)?, name.trim());
        self.accept_name_and_command(name, command)?;
        Err(Error::invalid(match checks.iter().find(|check| check.name == name) {
            Some(check) if !check.is_saved => format!("The settings have a check called {name} already."),
            Some(check) if !check.steps.is_empty() => format!("A verification is called {name} already."),
            None if checks.len() >= MAX_CHECKS => format!("The project has {MAX_CHECKS} checks already."),
            _ => return Ok(()),
        }))
    }

    pub(crate) fn receipt_key(&self, check: &Check) -> String {
        self.masker.mask(&check.key()).into()
    }

    pub(crate) fn keep_check(&self, project: &ProjectRecord, name: &str, command: &str) -> Result<()> {
        self.accept_check(project, name, command)?;
        Ok(self.store.edit_list(List::Checks(&project.id), &[(name.trim().into(), Some(command.trim().into()))])?)
    }

    pub(crate) fn add_receipt(
        &self,
        timeline: &Timeline,
        check: &Check,
        content: Option<ContentHash>,
        finding: &Finding,
    ) -> Result<()> {
        let content = content.map_or(UNKNOWN.into(), |hash| hash.to_string());
        let record = ReceiptRecord { content, passed: finding.passed(), body: masked_json(&self.masker, finding)? };
        Ok(self.store.add_receipt(&timeline.project, &timeline.site, &self.receipt_key(check), &record)?)
    }

    /// Its status on that content, the receipt behind that, and the record of a skip.
    pub(crate) fn standing_of(
        &self,
        timeline: &Timeline,
        check: &Check,
        content: Option<ContentHash>,
    ) -> Result<(CheckStatus, Option<ReceiptRecord>, Option<ReceiptRecord>)> {
        let command = self.receipt_key(check);
        let own = content
            .map(|hash| self.store.receipt_on(&timeline.project, &command, &hash.to_string()))
            .transpose()?
            .flatten();
        Ok(match own.as_ref().and_then(|own| own.passed) {
            Some(passed) => (if passed { CheckStatus::Passed } else { CheckStatus::Failed }, own, None),
            None => {
                let latest = self.store.latest_receipt(&timeline.site, &command)?;
                (if latest.is_some() && own.is_none() { CheckStatus::Stale } else { CheckStatus::NotRun }, latest, own)
            }
        })
    }
}
