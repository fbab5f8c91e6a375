//! Budgets, and what has been spent.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct OfSpending {
    pub thread: Option<ThreadId>,
}

#[input]
pub struct SetBudget {
    /// With a thread, the limit holds for that thread alone, or for today alone. With none, it goes into the settings.
    pub thread: Option<ThreadId>,
    pub scope: BudgetScope,
    pub measure: Measure,
    /// With a thread, none goes back to the settings. Otherwise it means no limit.
    pub limit: Option<u64>,
}

#[input]
pub struct OfUsage {
    /// From 1 to 366, today included.
    pub days: u32,
}
