use treadle_api_macros::view;

use crate::{ProjectId, Shown};

/// One thing that Treadle relies on.
#[view]
pub struct Probe {
    pub area: ProbeArea,
    pub name: Shown,
    pub state: ProbeState,
    /// What was seen, or why nothing was tried.
    pub detail: Shown,
    /// Each failure has one.
    pub fix: Option<Shown>,
}

#[view]
pub enum ProbeArea {
    Settings,
    Git,
    Sandbox,
    Keychain,
    Provider,
    Browser,
    Extension,
}

#[view]
pub enum ProbeState {
    Passed,
    Failed,
    NotProbed,
}

#[view]
pub struct UsageReport {
    /// Each local date of the span as `2026-03-29`, oldest first.
    pub days: Vec<Shown>,
    /// One for each day, project and model that has any use.
    pub rows: Vec<UsageRow>,
}

#[view]
pub struct UsageRow {
    pub day: Shown,
    /// None for calls that belong to no thread.
    pub project: Option<ProjectId>,
    pub project_name: Option<Shown>,
    /// As `provider/model`.
    pub model: Shown,
    pub cost_micros: u64,
    /// Some calls had no known price, and are missing from the cost.
    pub has_unpriced: bool,
    /// Prompt and output together.
    pub tokens: u64,
    pub prompt_tokens: u64,
    /// Of the prompt's, those that came from the provider's cache.
    pub cached_tokens: u64,
    /// An estimate of what was kept out of the context: the middle of long output, and what compaction removed.
    pub spared_tokens: u64,
}
