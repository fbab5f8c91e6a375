use treadle_api_macros::view;

#[view]
pub enum BudgetScope {
    Run,
    Thread,
    /// All threads and all processes, since local midnight.
    Day,
}

#[view]
pub enum Measure {
    /// In millionths of a dollar.
    Money,
    /// Prompt and output together, cached ones included.
    Tokens,
    /// The agent's replies.
    Turns,
    /// In milliseconds of work. Waiting for a person does not count.
    Time,
}

impl BudgetScope {
    pub const ALL: [Self; 3] = [Self::Run, Self::Thread, Self::Day];
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::Money, Self::Tokens, Self::Turns, Self::Time];
}

/// One measure in one scope.
#[view]
pub struct Budget {
    pub scope: BudgetScope,
    pub measure: Measure,
    /// For a run, by the thread's latest one.
    pub used: u64,
    /// The limit in force.
    pub limit: Option<u64>,
    /// The limit in the settings. It differs where the thread, or today, has one of its own.
    pub usual_limit: Option<u64>,
}

#[view]
pub struct Spending {
    /// One for each scope and measure. With no thread, nothing is used in the scopes of run and thread.
    pub budgets: Vec<Budget>,
    /// Some calls today had no known price, and are missing from the money used.
    pub has_unpriced: bool,
}

/// The budget that ended a run.
#[view]
#[derive(Copy, Eq)]
pub struct BudgetStop {
    pub scope: BudgetScope,
    pub measure: Measure,
    pub limit: u64,
    pub used: u64,
    /// What the next request could take with the shortest useful reply. It can be why a run stops below its limit.
    pub needed: u64,
}
