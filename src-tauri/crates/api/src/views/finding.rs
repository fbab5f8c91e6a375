use treadle_api_macros::view;

use crate::{FileId, FindingId, LineRange, Proof, Shown};

/// What a deep review has found. The gravest come first.
#[view]
pub struct Finding {
    pub id: FindingId,
    pub kind: ReviewKind,
    pub severity: Severity,
    pub state: FindingState,
    pub title: Shown,
    /// Markdown.
    pub body: Shown,
    /// As in a review's list of files. The file need not be in that.
    pub file: FileId,
    pub path: Shown,
    /// Where its lines are in the file as it is now. None if they are gone.
    pub lines: Option<LineRange>,
    /// The first of the lines that it was made on.
    pub quote: Vec<Shown>,
    /// How many reports were merged into it.
    pub reports: u32,
    /// It has been handed to the agent, and is verified again once that has finished.
    pub is_being_fixed: bool,
    /// Oldest first. The first is its report.
    pub history: Vec<FindingStep>,
}

#[view]
pub enum ReviewKind {
    Review,
    Security,
    Simplify,
}

#[view]
#[derive(PartialOrd, Ord)]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

/// The user can accept or reject a `draft` or a `validated` one, mark an `accepted` one as fixed or reject it, and accept
/// a `rejected` or `fixed` one again.
#[view]
pub enum FindingState {
    /// No verifier has judged it.
    Draft,
    Validated,
    Accepted,
    Fixed,
    Rejected,
}

#[view]
pub struct FindingStep {
    pub state: FindingState,
    pub by: FindingJudge,
    /// It may be empty.
    pub reason: Shown,
    pub evidence: Vec<Proof>,
    pub at: u64,
}

#[view]
pub enum FindingJudge {
    Reviewer,
    Verifier,
    User,
}
