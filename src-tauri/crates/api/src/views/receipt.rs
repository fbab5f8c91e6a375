use treadle_api_macros::view;

use crate::{ApiError, Attachment, Confinement, Shown};

/// What the checks say of a workspace as it is now. Each update replaces the last.
#[view]
pub struct Receipts {
    /// The worst of the checks': failed, then stale, then not run. With no checks it is `notRun`.
    pub status: CheckStatus,
    pub checks: Vec<Check>,
    /// Verifications that are not among the checks, the newest first. A `check` message replays one by its name.
    pub verifications: Vec<Check>,
    /// From the project's manifests, while it has no checks.
    pub suggestions: Vec<SuggestedCheck>,
    /// The project's settings name checks, which do nothing until it is trusted.
    pub untrusted: bool,
    pub error: Option<ApiError>,
}

#[view]
pub enum CheckStatus {
    Passed,
    Failed,
    /// It has run, but on other content.
    Stale,
    NotRun,
}

#[view]
pub struct Check {
    pub name: Shown,
    pub command: Shown,
    /// It is saved in Treadle's own data, so `remove_check` takes it. Others are in a settings file.
    pub removable: bool,
    /// It drives the application in a browser, and `command` starts that.
    pub is_verification: bool,
    pub status: CheckStatus,
    /// For this content, or else the latest.
    pub receipt: Option<Receipt>,
    /// Why it was skipped for this content.
    pub skipped: Option<Shown>,
}

#[view]
pub struct Receipt {
    pub at: u64,
    /// None if it was ended, as by its deadline.
    pub exit_code: Option<i32>,
    /// Its start and end. The only escape sequences in it are SGR colours.
    pub output: Shown,
    pub duration_ms: u64,
    pub confinement: Confinement,
    /// The hash of the content that it ran on.
    pub content: Shown,
    /// Set for a verification.
    pub evidence: Option<Evidence>,
}

/// What the engine saw when it drove the application.
#[view]
pub struct Evidence {
    /// The first is the application's start.
    pub steps: Vec<EvidenceStep>,
    /// The page's console and its failed requests.
    pub console: Vec<Shown>,
}

#[view]
pub struct EvidenceStep {
    pub action: Shown,
    pub is_assertion: bool,
    /// None if it was not reached.
    pub passed: Option<bool>,
    pub observed: Shown,
    pub screenshot: Option<Attachment>,
}

#[view]
pub struct SuggestedCheck {
    pub name: Shown,
    pub command: Shown,
    /// The manifest that suggests it.
    pub file: Shown,
}
