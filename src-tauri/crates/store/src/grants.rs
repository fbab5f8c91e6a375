//! Rules that the user has saved for a project or a thread, perhaps for a time or a number of uses.

use rusqlite::{Connection, Row, params};
use treadle_api::{ProjectId, RuleId, RuleKind, ThreadId};

use crate::columns::{name_of, named, signed};
use crate::{Result, Signal, Store, Writer, now};

#[derive(Debug, Clone, PartialEq)]
pub struct Grant {
    pub id: RuleId,
    pub project: ProjectId,
    /// None for all of the project's threads.
    pub thread: Option<ThreadId>,
    pub kind: RuleKind,
    pub text: String,
    pub expires_at: Option<u64>,
    pub uses_left: Option<u32>,
}

const IS_LIVE: &str = "coalesce(expires_at > ?1, 1) AND coalesce(uses_left > 0, 1)";

fn grant(row: &Row) -> rusqlite::Result<Grant> {
    Ok(Grant {
        id: named(row, 0)?,
        project: named(row, 1)?,
        thread: named(row, 2)?,
        kind: named(row, 3)?,
        text: row.get(4)?,
        expires_at: row.get::<_, Option<i64>>(5)?.map(|at| at as u64),
        uses_left: row.get(6)?,
    })
}

impl Store {
    /// Those that still hold, the unlimited ones first. With a thread, other threads' are left out.
    pub fn grants(&self, project: &ProjectId, thread: Option<&ThreadId>) -> Result<Vec<Grant>> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!(
            "SELECT id, project, thread, kind, text, expires_at, uses_left FROM grants
             WHERE {IS_LIVE} AND project = ?2 AND coalesce(thread = ?3, 1) ORDER BY uses_left IS NOT NULL, rowid"
        ))?;
        let rows = query.query_map(params![signed(now()), project.as_str(), thread.map(ThreadId::as_str)], grant)?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub fn add_grant(&self, grant: &Grant) -> Result<()> {
        self.change(grant.thread.clone().map(Signal::Thread), |db| add(db, grant))
    }

    pub fn remove_grant(&self, grant: &Grant) -> Result<()> {
        self.change(grant.thread.clone().map(Signal::Thread), |db| {
            Ok(db.execute("DELETE FROM grants WHERE id = ?", [grant.id.as_str()]).map(drop)?)
        })
    }
}

impl Writer<'_> {
    pub fn add_grant(&self, grant: &Grant) -> Result<()> {
        add(self.db, grant)
    }

    /// Counts one use of each, if all still hold. Another thread may have taken the last.
    pub fn use_grants(&self, grants: &[RuleId]) -> Result<bool> {
        for grant in grants {
            let mut query = self.db.prepare_cached(&format!("SELECT 1 FROM grants WHERE {IS_LIVE} AND id = ?2"))?;
            if !query.exists(params![signed(now()), grant.as_str()])? {
                return Ok(false);
            }
        }
        for grant in grants {
            self.db.execute("UPDATE grants SET uses_left = uses_left - 1 WHERE id = ?", [grant.as_str()])?;
        }
        Ok(true)
    }
}

/// It takes the place of an earlier one for the same thing. Those that have run out go too.
fn add(db: &Connection, grant: &Grant) -> Result<()> {
    let Grant { id, project, thread, kind, text, expires_at, uses_left } = grant;
    let (project, thread, kind) = (project.as_str(), thread.as_ref().map(ThreadId::as_str), name_of(kind)?);
    db.execute(
        &format!(
            "DELETE FROM grants WHERE NOT ({IS_LIVE}) OR (project = ?2 AND thread IS ?3 AND kind = ?4 AND text = ?5)"
        ),
        params![signed(now()), project, thread, kind, text],
    )?;
    let values = params![id.as_str(), project, thread, kind, text, expires_at.map(signed), uses_left];
    Ok(db.execute("INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)?)
}
