use treadle_api_macros::view;

use crate::{CardId, CheckpointId, Diff, MergeState, Shown, ThreadRow};

/// A thread's plan. Each update replaces the last.
#[view]
pub struct Plans {
    /// Oldest first, numbered from 1. None ever changes.
    pub revisions: Vec<PlanRevision>,
    /// The last of them.
    pub latest: Option<Plan>,
    /// Whether the files differ from those that the latest was made on. None where that is not known.
    pub code_has_moved: Option<bool>,
    /// Those that have been neither applied nor dismissed.
    pub cards: Vec<EditCard>,
    /// It may be of an earlier revision than the latest.
    pub approval: Option<PlanApproval>,
}

#[view]
pub struct PlanRevision {
    pub number: u32,
    pub author: PlanAuthor,
    pub at: u64,
    /// The files that it was made on.
    pub checkpoint: Option<CheckpointId>,
}

#[view]
pub enum PlanAuthor {
    Agent,
    User,
    /// The user has applied edit cards.
    Cards,
    Import,
}

/// As JSON, this and its parts are also what `save_plan` takes.
#[view]
pub struct Plan {
    pub title: Shown,
    /// Markdown. It may be empty.
    pub summary: Shown,
    /// One to three.
    pub directions: Vec<Direction>,
}

#[view]
pub struct Direction {
    pub title: Shown,
    /// Markdown. It may be empty.
    pub approach: Shown,
    pub tradeoffs: Vec<Shown>,
    /// One to fifty.
    pub items: Vec<PlanItem>,
}

#[view]
pub struct PlanItem {
    /// Up to 32 letters, digits, hyphens and underscores.
    pub id: Shown,
    pub title: Shown,
    /// Markdown. It may be empty.
    pub details: Shown,
    /// The ids of items in its direction.
    pub depends_on: Vec<Shown>,
    pub files: Vec<Shown>,
    /// At least one.
    pub acceptance: Vec<Shown>,
    /// At least one command.
    pub checks: Vec<Shown>,
}

/// A change that the agent proposes.
#[view]
pub struct EditCard {
    pub id: CardId,
    /// It can be applied only while this is the latest.
    pub revision: u32,
    pub summary: Shown,
    /// Of the plan as YAML.
    pub diff: Diff,
}

#[view]
pub struct PlanApproval {
    pub revision: u32,
    /// Counted from 0.
    pub direction: u32,
    pub items: Vec<ItemProgress>,
}

#[view]
pub struct ItemProgress {
    pub item: PlanItem,
    pub state: ItemState,
    /// Why it is not completed, or why a batch has not landed it.
    pub problem: Option<Shown>,
    /// The thread that a batch has given it to.
    pub worker: Option<ThreadRow>,
    pub merge: Option<MergeState>,
}

#[view]
#[derive(Default)]
pub enum ItemState {
    #[default]
    Pending,
    InProgress,
    /// Its checks have been run, and do not all pass.
    Failing,
    /// The engine has seen its checks pass.
    Completed,
}

/// What `/goal` has set.
#[view]
pub struct Goal {
    pub condition: Shown,
    pub state: GoalState,
    /// Behind the latest verdict. It is empty before the first.
    pub reason: Shown,
}

#[view]
pub enum GoalState {
    /// The thread works towards it whenever it runs.
    Unmet,
    Met,
    /// This and the next are taken up again by the next run.
    Blocked,
    OutOfBudget,
}
