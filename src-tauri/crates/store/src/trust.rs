//! What the user has trusted in each project, as hashes.

use std::collections::BTreeSet;

use treadle_api::ProjectId;

use crate::{Result, Signal, Store};

impl Store {
    pub fn trusted(&self, project: &ProjectId) -> Result<BTreeSet<String>> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT hash FROM trust WHERE project = ?")?;
        Ok(query.query_map([project.as_str()], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }

    /// In place of all that was trusted there before.
    pub fn set_trusted(&self, project: &ProjectId, hashes: &BTreeSet<String>) -> Result<()> {
        self.change(Some(Signal::Projects), |db| {
            db.execute("DELETE FROM trust WHERE project = ?", [project.as_str()])?;
            let add = |hash: &String| db.execute("INSERT INTO trust VALUES (?, ?)", [project.as_str(), hash]).map(drop);
            Ok(hashes.iter().try_for_each(add)?)
        })
    }
}
