//! Small keyed lists of a project or a thread. What keys and values mean belongs to the engine.

use rusqlite::{Connection, OptionalExtension, params};
use treadle_api::{ProjectId, ThreadId, WorkspaceId};

use crate::{Result, Signal, Store, Writer};

#[derive(Debug, Clone, Copy)]
pub enum List<'a> {
    /// The ids of the extensions that the user has switched off.
    SwitchedOff,
    /// What is known of each MCP server.
    Servers,
    Checks(&'a ProjectId),
    /// Its one entry is the command that sets up a worktree.
    Setup(&'a ProjectId),
    /// Its one entry is the command that has started the application.
    Recipe(&'a ProjectId),
    Verifications(&'a ProjectId),
    Viewed(&'a WorkspaceId),
    Kept(&'a ThreadId),
    Comments(&'a ThreadId),
    /// What the agent is to be told at its next step.
    Notices(&'a ThreadId),
    /// Other threads' messages and what monitors have seen, which it gets at the same moment.
    Mail(&'a ThreadId),
}

impl List<'_> {
    fn name(&self) -> [&str; 2] {
        match self {
            Self::SwitchedOff => ["off", ""],
            Self::Servers => ["servers", ""],
            Self::Checks(project) => ["checks", project.as_str()],
            Self::Setup(project) => ["setup", project.as_str()],
            Self::Recipe(project) => ["recipe", project.as_str()],
            Self::Verifications(project) => ["verifications", project.as_str()],
            Self::Viewed(workspace) => ["viewed", workspace.as_str()],
            Self::Mail(thread) => ["mail", thread.as_str()],
            Self::Kept(thread) => ["kept", thread.as_str()],
            Self::Comments(thread) => ["comments", thread.as_str()],
            Self::Notices(thread) => ["notices", thread.as_str()],
        }
    }
}

impl Store {
    /// Keys and values, in the order in which the keys were added.
    pub fn list(&self, list: List) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
        let db = self.connection();
        let mut query =
            db.prepare_cached("SELECT key, value FROM lists WHERE list = ? AND owner = ? ORDER BY rowid")?;
        Ok(query.query_map(list.name(), |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn entry(&self, list: List, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let ([list, owner], db) = (list.name(), self.connection());
        let mut query = db.prepare_cached("SELECT value FROM lists WHERE list = ? AND owner = ? AND key = ?")?;
        Ok(query.query_row(params![list, owner, key], |row| row.get(0)).optional()?)
    }

    /// Sets all of these or none. A key with no value is removed.
    pub fn edit_list(&self, list: List, entries: &[(Vec<u8>, Option<Vec<u8>>)]) -> Result<()> {
        let signal = match list {
            List::SwitchedOff
            | List::Servers
            | List::Checks(_)
            | List::Setup(_)
            | List::Recipe(_)
            | List::Verifications(_)
            | List::Viewed(_) => Signal::Projects,
            List::Kept(thread) | List::Comments(thread) | List::Notices(thread) | List::Mail(thread) => {
                Signal::Thread(thread.clone())
            }
        };
        self.change(Some(signal), |db| entries.iter().try_for_each(|(key, value)| set(db, list, key, value.as_deref())))
    }
}

impl Writer<'_> {
    pub fn remove_from(&self, list: List, key: &[u8]) -> Result<()> {
        set(self.db, list, key, None)
    }
}

fn set(db: &Connection, list: List, key: &[u8], value: Option<&[u8]>) -> Result<()> {
    let [list, owner] = list.name();
    match value {
        Some(value) => db
            .prepare_cached("INSERT INTO lists VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET value = ?4")?
            .execute(params![list, owner, key, value])?,
        None => db
            .prepare_cached("DELETE FROM lists WHERE list = ? AND owner = ? AND key = ?")?
            .execute(params![list, owner, key])?,
    };
    Ok(())
}
