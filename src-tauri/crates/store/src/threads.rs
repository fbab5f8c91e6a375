use std::path::{Path, PathBuf};

use rusqlite::{OptionalExtension, Params, Row, ToSql, params};
use treadle_api::{Effort, EndReason, ItemId, Mode, ProjectId, RunId, ThreadId};

use crate::columns::{name_of, named, signed, unsigned};
use crate::platform::{path_from_bytes, path_to_bytes};
use crate::{NewMessage, Result, Signal, Store, StoreError, now};

#[derive(Debug, Clone, PartialEq)]
pub struct ThreadRecord {
    pub id: ThreadId,
    pub project: ProjectId,
    pub workspace: PathBuf,
    pub title: String,
    pub model: String,
    pub effort: Option<Effort>,
    pub mode: Mode,
    pub archived: bool,
    pub position: Option<ItemId>,
    pub summary: String,
    pub updated_at: u64,
    pub last_run: Option<RunRecord>,
    /// A request has no answer yet.
    pub is_waiting: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RunRecord {
    pub id: RunId,
    pub started_at: u64,
    /// Someone has asked for it to stop.
    pub is_stopping: bool,
    /// None while it is open.
    pub reason: Option<EndReason>,
}

pub struct NewThread<'a> {
    pub project: &'a ProjectId,
    pub title: &'a str,
    pub model: &'a str,
    pub effort: Option<Effort>,
    pub mode: Mode,
    /// Queued in the same transaction, so that no thread is ever without its task.
    pub message: &'a NewMessage,
}

const SELECT: &str = "
    SELECT t.id, t.project, p.path, t.title, t.model, t.mode, t.archived, t.position, t.summary, t.updated_at,
           r.started_at, r.stopping, r.reason, EXISTS (SELECT 1 FROM requests WHERE thread = t.id AND answer IS NULL),
           t.effort, r.id
    FROM threads t JOIN projects p ON p.id = t.project
    LEFT JOIN runs r ON r.rowid = (SELECT max(rowid) FROM runs WHERE thread = t.id)";

fn record(row: &Row) -> rusqlite::Result<ThreadRecord> {
    let last_run = match row.get(11)? {
        Some(is_stopping) => Some(RunRecord {
            id: named(row, 15)?,
            started_at: unsigned(row, 10)?,
            is_stopping,
            reason: named(row, 12)?,
        }),
        None => None,
    };
    Ok(ThreadRecord {
        id: named(row, 0)?,
        project: named(row, 1)?,
        workspace: path_from_bytes(row.get(2)?),
        title: row.get(3)?,
        model: row.get(4)?,
        effort: named(row, 14)?,
        mode: named(row, 5)?,
        archived: row.get(6)?,
        position: named(row, 7)?,
        summary: row.get(8)?,
        updated_at: unsigned(row, 9)?,
        last_run,
        is_waiting: row.get(13)?,
    })
}

impl Store {
    /// Other hosts hear of the thread when its first run starts.
    pub fn create_thread(&self, new: &NewThread) -> Result<ThreadId> {
        let (id, mode, effort) = (ThreadId::random(), name_of(new.mode)?, new.effort.map(name_of).transpose()?);
        self.change(None, |db| {
            db.execute(
                "INSERT INTO threads (id, project, title, model, effort, mode, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![id.as_str(), new.project.as_str(), new.title, new.model, effort, mode, signed(now())],
            )?;
            crate::queue::push(db, &id, new.message)
        })?;
        Ok(id)
    }

    pub fn thread(&self, thread: &ThreadId) -> Result<ThreadRecord> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!("{SELECT} WHERE t.id = ?"))?;
        query.query_row([thread.as_str()], record).optional()?.ok_or(StoreError::NotFound("thread"))
    }

    /// The threads of open projects, newest first.
    pub fn threads(&self) -> Result<Vec<ThreadRecord>> {
        self.select("WHERE NOT p.closed ORDER BY t.rowid DESC", [])
    }

    /// As `threads`, with those of closed projects too.
    pub fn all_threads(&self) -> Result<Vec<ThreadRecord>> {
        self.select("ORDER BY t.rowid DESC", [])
    }

    /// The thread in `folder` that was active last, archived ones aside.
    pub fn latest_thread(&self, folder: &Path) -> Result<Option<ThreadRecord>> {
        let rest = "WHERE p.path = ? AND NOT t.archived ORDER BY t.updated_at DESC, t.rowid DESC LIMIT 1";
        Ok(self.select(rest, [path_to_bytes(folder)])?.pop())
    }

    /// The threads whose last run has no end, whether or not its host is alive.
    pub fn threads_with_open_runs(&self) -> Result<Vec<ThreadRecord>> {
        self.select("WHERE t.id IN (SELECT thread FROM runs WHERE ended_at IS NULL)", [])
    }

    fn select(&self, rest: &str, values: impl Params) -> Result<Vec<ThreadRecord>> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!("{SELECT} {rest}"))?;
        Ok(query.query_map(values, record)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn rename_thread(&self, thread: &ThreadId, title: &str) -> Result<()> {
        self.update(thread, "title = ?, renamed = 1", &title)
    }

    /// Sets the title unless the user has chosen one.
    pub fn suggest_title(&self, thread: &ThreadId, title: &str) -> Result<()> {
        self.update(thread, "title = iif(renamed, title, ?)", &title)
    }

    pub fn set_archived(&self, thread: &ThreadId, archived: bool) -> Result<()> {
        self.update(thread, "archived = ?", &archived)
    }

    pub fn set_model(&self, thread: &ThreadId, model: &str) -> Result<()> {
        self.update(thread, "model = ?", &model)
    }

    pub fn set_effort(&self, thread: &ThreadId, effort: Option<Effort>) -> Result<()> {
        self.update(thread, "effort = ?", &effort.map(name_of).transpose()?)
    }

    pub fn set_mode(&self, thread: &ThreadId, mode: Mode) -> Result<()> {
        self.update(thread, "mode = ?", &name_of(mode)?)
    }

    pub fn set_position(&self, thread: &ThreadId, item: Option<&ItemId>) -> Result<()> {
        self.update(thread, "position = ?", &item.map(ItemId::as_str))
    }

    fn update(&self, thread: &ThreadId, assignment: &'static str, value: &dyn ToSql) -> Result<()> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            match db
                .execute(&format!("UPDATE threads SET {assignment} WHERE id = ?"), params![value, thread.as_str()])?
            {
                0 => Err(StoreError::NotFound("thread")),
                _ => Ok(()),
            }
        })
    }

    /// Asks the open run to stop, whichever host has it.
    pub fn request_stop(&self, thread: &ThreadId) -> Result<()> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            db.execute("UPDATE runs SET stopping = 1 WHERE thread = ? AND ended_at IS NULL", [thread.as_str()])?;
            Ok(())
        })
    }
}
