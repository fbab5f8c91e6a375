use treadle_api::{BudgetStop, EndReason};
use treadle_llm::Usage;

use crate::Error;

/// How a run went. Secrets in it are masked.
#[derive(Debug, Clone)]
pub struct Report {
    pub reason: EndReason,
    pub error: Option<Error>,
    /// Set when a budget ended it.
    pub budget: Option<BudgetStop>,
    /// The model's last words.
    pub answer: String,
    /// The answer, where it had to come in a form.
    pub structured: Option<serde_json::Value>,
    /// How many times the model replied.
    pub steps: u32,
    pub usage: Usage,
    /// None if a price is not known.
    pub cost_micros: Option<u64>,
    pub denials: Vec<Denial>,
    /// The checks that were due and did not run, each with the reason.
    pub unrun_checks: Vec<(String, String)>,
}

/// A call that needed approval and did not get it.
#[derive(Debug, Clone)]
pub struct Denial {
    pub tool: String,
    pub call_id: String,
    pub input: serde_json::Value,
}

impl Report {
    /// A run that failed before it did anything.
    pub fn failure(error: Error) -> Self {
        Self { reason: EndReason::Failed, error: Some(error), ..Self::default() }
    }
}

/// A run that was interrupted before it did anything.
impl Default for Report {
    fn default() -> Self {
        Self {
            reason: EndReason::Interrupted,
            error: None,
            budget: None,
            answer: String::new(),
            structured: None,
            steps: 0,
            usage: Usage::default(),
            cost_micros: Some(0),
            denials: Vec::new(),
            unrun_checks: Vec::new(),
        }
    }
}
