//! What deep reviews have found, and what has become of it.

use serde::{Deserialize, Serialize};
use treadle_api::{ErrorCode, FindingId, FindingJudge, FindingState, LineRange, ReviewKind, Severity};
use treadle_workspace::{Text, Workspace};

use super::{Proof, Record, likeness};
use crate::review::comments::Remark;
use crate::{Engine, Error, Result};

const MAX_FINDINGS: usize = 500;
const MAX_STEPS: usize = 50;
/// Two reports are of one thing if their lines are this near and their titles this alike.
const NEAR_LINES: u32 = 2;
const ALIKE: f64 = 0.4;
/// From here on they say the same.
const SAME: f64 = 0.8;
const BODY_BYTES: usize = 12_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Findings(pub Vec<Finding>);

impl Record for Findings {
    const KEY: &str = "findings";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub id: FindingId,
    pub kind: ReviewKind,
    pub severity: Severity,
    pub title: String,
    /// Its text is the body.
    pub remark: Remark,
    pub reports: u32,
    pub is_being_fixed: bool,
    pub history: Vec<Step>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub state: FindingState,
    pub by: FindingJudge,
    pub reason: String,
    pub evidence: Vec<Proof>,
    pub at: u64,
}

impl Step {
    pub fn new(state: FindingState, by: FindingJudge, reason: &str, evidence: Vec<Proof>) -> Self {
        Self { state, by, reason: reason.into(), evidence, at: treadle_store::now() }
    }
}

impl Finding {
    pub fn state(&self) -> FindingState {
        self.history.last().map_or(FindingState::Draft, |step| step.state)
    }

    /// `now` is its file as it is.
    pub fn lines(&self, now: &str) -> Option<LineRange> {
        self.remark.place(["", now]).filter(|_| !self.remark.quote.is_empty())
    }

    pub fn add(&mut self, step: Step) {
        if self.history.len() >= MAX_STEPS {
            // The first is its report, which stays.
            self.history.remove(1);
        }
        self.history.push(step);
    }

    /// For an agent.
    pub fn spelled(&self, now: &str) -> serde_json::Value {
        let lines = self.lines(now).map(|lines| [lines.first, lines.last]);
        let Remark { path, text, quote, .. } = &self.remark;
        let quote = treadle_exec::keep_ends(&quote.join("\n"), 2000).into_owned();
        serde_json::json!({"path": path, "lines": lines, "severity": self.severity, "title": self.title, "body": text, "reported_code": quote})
    }
}

impl Findings {
    pub fn get(&mut self, id: &FindingId) -> Result<&mut Finding> {
        self.0
            .iter_mut()
            .find(|it| it.id == *id)
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such finding."))
    }

    /// Adds a report, or adds it to the finding that it repeats. Its words are kept, so that its verifier sees them.
    ///
    /// One that has been judged takes only a report that says the same. A fixed one that is back is a new one.
    pub fn merge(&mut self, new: &Finding, now: &str) -> Result<FindingId> {
        let is_same = |old: &&mut Finding| {
            let is_near = match (old.lines(now), new.lines(now)) {
                (Some(one), Some(other)) => {
                    one.first <= other.last + NEAR_LINES && other.first <= one.last + NEAR_LINES
                }
                (one, other) => one == other,
            };
            let is_open = old.state() == FindingState::Draft && old.remark.text.len() < BODY_BYTES;
            let is_alike = likeness(&old.title, &new.title) >= if is_open { ALIKE } else { SAME };
            old.remark.path == new.remark.path && old.state() != FindingState::Fixed && is_alike && is_near
        };
        if let Some(old) = self.0.iter_mut().find(is_same) {
            if likeness(&old.title, &new.title) < SAME && !old.remark.text.contains(&new.title) {
                old.remark.text += &format!("\n\nAlso reported: {}\n\n{}", new.title, new.remark.text);
            }
            (old.reports, old.severity) = (old.reports + 1, old.severity.max(new.severity));
            return Ok(old.id.clone());
        }
        if self.0.len() >= MAX_FINDINGS {
            return Err(
                Error::invalid(format!("The thread has {MAX_FINDINGS} findings.")).hint("Review in a new thread.")
            );
        }
        self.0.push(new.clone());
        Ok(new.id.clone())
    }
}

impl Engine {
    /// Masked. It is empty for a file that is missing or no text.
    pub(crate) fn text_in(&self, workspace: &Workspace, path: &std::path::Path) -> String {
        let bytes = path.to_str().and_then(|path| workspace.resolve(path).ok()?.read().ok()).unwrap_or_default();
        self.masker.mask(Text::decode(&bytes).as_ref().map_or("", Text::as_str)).into()
    }
}
