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
    /// The user's schedules, and who can reach Treadle over HTTP.
    Host,
    /// The thread of each pull request, by its address.
    Pulls,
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
    /// Its plan, goal, team and findings.
    Work(&'a ThreadId),
    /// What the calls of its unfinished workflows came to.
    Finished(&'a ThreadId),
    /// Its one entry holds the notes of the thread or the project with this id, or else the user's.
    Memory(&'a str),
}

impl List<'_> {
    fn signal(&self) -> Option<Signal> {
        match *self {
            Self::SwitchedOff
            | Self::Servers
            | Self::Host
            | Self::Checks(_)
            | Self::Setup(_)
            | Self::Recipe(_)
            | Self::Verifications(_)
            | Self::Viewed(_)
            | Self::Memory(_) => Some(Signal::Projects),
            Self::Kept(thread)
            | Self::Comments(thread)
            | Self::Notices(thread)
            | Self::Mail(thread)
            | Self::Work(thread) => Some(Signal::Thread(thread.clone())),
            Self::Finished(_) | Self::Pulls => None,
        }
    }

    fn name(&self) -> [&str; 2] {
        match self {
            Self::SwitchedOff => ["off", ""],
            Self::Host => ["host", ""],
            Self::Pulls => ["pulls", ""],
            Self::Servers => ["servers", ""],
            Self::Checks(project) => ["checks", project.as_str()],
            Self::Setup(project) => ["setup", project.as_str()],
            Self::Recipe(project) => ["recipe", project.as_str()],
            Self::Verifications(project) => ["verifications", project.as_str()],
            Self::Viewed(workspace) => ["viewed", workspace.as_str()],
            Self::Mail(thread) => ["mail", thread.as_str()],
            Self::Work(thread) => ["work", thread.as_str()],
            Self::Finished(thread) => ["finished", thread.as_str()],
            Self::Memory(owner) => ["memory", owner],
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
        get(&self.connection(), list, key)
    }

    /// Sets all of these or none. A key with no value is removed.
    pub fn edit_list(&self, list: List, entries: &[(Vec<u8>, Option<Vec<u8>>)]) -> Result<()> {
        self.change(list.signal(), |db| {
            entries.iter().try_for_each(|(key, value)| set(db, list, key, value.as_deref()))
        })
    }

    /// No other host comes between reading and writing. `update` gives the new value, if any, and must not use the store.
    pub fn update_entry<T>(
        &self,
        list: List,
        key: &[u8],
        mut update: impl FnMut(Option<Vec<u8>>) -> (Option<Vec<u8>>, T),
    ) -> Result<T> {
        self.change(list.signal(), |db| {
            let (value, result) = update(get(db, list, key)?);
            value.map_or(Ok(()), |value| set(db, list, key, Some(&value))).map(|()| result)
        })
    }
}

fn get(db: &Connection, list: List, key: &[u8]) -> Result<Option<Vec<u8>>> {
    let [list, owner] = list.name();
    let mut query = db.prepare_cached("SELECT value FROM lists WHERE list = ? AND owner = ? AND key = ?")?;
    Ok(query.query_row(params![list, owner, key], |row| row.get(0)).optional()?)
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
