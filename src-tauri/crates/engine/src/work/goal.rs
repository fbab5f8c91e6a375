//! The condition that a thread works towards.

use serde::{Deserialize, Serialize};
use treadle_api::{GoalState, Projection, ThreadId};

use super::Record;
use crate::prompt::delimited;
use crate::{Engine, Error, Result};

const CONDITION_BYTES: usize = 8000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Goal {
    pub condition: String,
    pub state: GoalState,
    pub reason: String,
    /// The event of the message that has set it.
    pub since: u64,
}

impl Record for Option<Goal> {
    const KEY: &str = "goal";
}

impl Goal {
    pub fn new(condition: &str) -> Result<Self> {
        match condition.len() {
            1..=CONDITION_BYTES => {
                Ok(Self { condition: condition.into(), state: GoalState::Unmet, reason: String::new(), since: 0 })
            }
            _ => Err(Error::invalid(format!("A goal has 1 to {CONDITION_BYTES} bytes."))
                .hint("As in: /goal the cart's tests pass")),
        }
    }

    pub fn brief(&self) -> String {
        format!(
            "Work until this goal of the user's is met. Whenever you finish, Treadle runs the checks and a separate judge \
            looks at the evidence; your word alone counts for nothing. If only the user can remove what blocks you, say \
            exactly what that is.\n{}",
            delimited("goal", &self.condition)
        )
    }

    pub fn view(&self, projection: &Projection) -> treadle_api::Goal {
        treadle_api::Goal {
            condition: projection.text(&self.condition),
            state: self.state,
            reason: projection.text(&self.reason),
        }
    }
}

impl Engine {
    /// One that is not met.
    pub(crate) fn open_goal(&self, thread: &ThreadId) -> Result<Option<Goal>> {
        Ok(self.work::<Option<Goal>>(thread)?.filter(|goal| goal.state != GoalState::Met))
    }

    pub(crate) fn set_goal(&self, thread: &ThreadId, goal: Option<&Goal>) -> Result<()> {
        let since = self.store.last_seq(thread)? + 1;
        self.change_work(thread, |stored: &mut Option<Goal>| {
            *stored = goal.map(|goal| Goal { since, ..goal.clone() });
            Ok(())
        })
    }

    /// A goal that has been cleared meanwhile stays so.
    pub(crate) fn note_verdict(&self, thread: &ThreadId, state: GoalState, reason: &str) -> Result<()> {
        self.change_work(thread, |stored: &mut Option<Goal>| {
            stored.iter_mut().for_each(|goal| (goal.state, goal.reason) = (state, reason.into()));
            Ok(())
        })
    }
}
