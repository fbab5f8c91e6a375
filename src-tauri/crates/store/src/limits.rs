//! Limits that one thread, or one day, has in place of those in the settings.

use rusqlite::{Row, params};
use treadle_api::{BudgetScope, Measure, ThreadId};

use crate::columns::{name_of, named, signed, unsigned};
use crate::ledger::today;
use crate::{Result, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit {
    pub scope: BudgetScope,
    pub measure: Measure,
    pub amount: u64,
}

impl Store {
    /// The thread's and today's.
    pub fn own_limits(&self, thread: Option<&ThreadId>) -> Result<Vec<Limit>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT scope, measure, amount FROM limits WHERE owner IN (?, ?)")?;
        let limit = |row: &Row| Ok(Limit { scope: named(row, 0)?, measure: named(row, 1)?, amount: unsigned(row, 2)? });
        let limits = query.query_map(params![thread.map(ThreadId::as_str), today(&db)?], limit)?;
        Ok(limits.collect::<rusqlite::Result<_>>()?)
    }

    /// With no thread it is today's, and with no amount it is removed.
    pub fn set_own_limit(
        &self,
        thread: Option<&ThreadId>,
        scope: BudgetScope,
        measure: Measure,
        amount: Option<u64>,
    ) -> Result<()> {
        let (scope, measure) = (name_of(scope)?, name_of(measure)?);
        self.change(None, |db| {
            let owner = thread.map_or_else(|| today(db), |thread| Ok(thread.to_string()))?;
            db.execute("DELETE FROM limits WHERE owner = ? AND scope = ? AND measure = ?", [&owner, &scope, &measure])?;
            if let Some(amount) = amount {
                db.execute("INSERT INTO limits VALUES (?, ?, ?, ?)", params![owner, scope, measure, signed(amount)])?;
            }
            Ok(())
        })
    }
}
