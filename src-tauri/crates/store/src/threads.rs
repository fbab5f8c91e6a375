use std::path::{Path, PathBuf};

use rusqlite::{OptionalExtension, Params, Row, ToSql, params};
use treadle_api::{ContestId, Effort, EndReason, ItemId, Mode, ProjectId, RunId, ThreadId, WorkspaceId};

use crate::columns::{name_of, named, signed, unsigned};
use crate::platform::{path_from_bytes, path_to_bytes};
use crate::{NewMessage, Result, Signal, Store, StoreError, Writer, now};

#[derive(Debug, Clone, PartialEq)]
pub struct ThreadRecord {
    pub id: ThreadId,
    pub project: ProjectId,
    /// The project's folder.
    pub checkout: PathBuf,
    pub workspace: PathBuf,
    pub placement: Placement,
    /// Its worktree's.
    pub branch: Option<String>,
    /// How many of its subagents have an open run.
    pub subagents: u32,
    /// How many of its jobs are running.
    pub jobs: u32,
    pub title: String,
    pub model: String,
    pub effort: Option<Effort>,
    pub mode: Mode,
    pub archived: bool,
    pub position: Option<ItemId>,
    pub summary: String,
    pub updated_at: u64,
    pub last_run: Option<RunRecord>,
    /// A request of its own, or of one of its subagents, has no answer yet.
    pub is_waiting: bool,
}

/// Where a thread works, and what it belongs to.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Placement {
    pub worktree: Option<WorkspaceId>,
    /// For a subagent, with the call that started it.
    pub parent: Option<(ThreadId, ItemId)>,
    /// The parent has yet to be told its result.
    pub is_unread: bool,
    pub is_hidden: bool,
    pub contest: Option<ContestId>,
}

impl ThreadRecord {
    pub fn workspace_id(&self) -> WorkspaceId {
        self.placement.worktree.clone().unwrap_or_else(|| self.project.clone().into())
    }

    pub fn is_running(&self) -> bool {
        self.last_run.as_ref().is_some_and(|run| run.reason.is_none())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct RunRecord {
    pub id: RunId,
    pub started_at: u64,
    /// Someone has asked for it to stop.
    pub is_stopping: bool,
    /// It waits for a place under the limit on runs.
    pub is_queued: bool,
    /// It has got one, which only a run that calls a model needs.
    pub is_admitted: bool,
    /// None while it is open.
    pub reason: Option<EndReason>,
}

pub struct NewThread<'a> {
    pub project: &'a ProjectId,
    pub title: &'a str,
    pub model: &'a str,
    pub effort: Option<Effort>,
    pub mode: Mode,
    pub placement: Placement,
    /// Queued in the same transaction, so that no thread is ever without its task.
    pub message: &'a NewMessage,
}

const SELECT: &str = "
    SELECT t.id, t.project, p.path, t.title, t.model, t.mode, t.archived, t.position, t.summary, t.updated_at,
           r.started_at, r.stopping, r.reason,
           EXISTS (SELECT 1 FROM requests q JOIN threads c ON c.id = q.thread WHERE t.id IN (c.id, c.parent) AND answer IS NULL),
           t.effort, r.id, coalesce(w.path, p.path), t.worktree, t.parent, t.call, t.unread, t.hidden, t.contest,
           w.body ->> 'branch', r.admitted,
           (SELECT count(*) FROM threads c JOIN runs ON thread = c.id AND ended_at IS NULL WHERE c.parent = t.id),
        (SELECT count(*) FROM jobs WHERE thread = t.id AND running)
    FROM threads t JOIN projects p ON p.id = t.project LEFT JOIN worktrees w ON w.id = t.worktree
    LEFT JOIN runs r ON r.rowid = (SELECT max(rowid) FROM runs WHERE thread = t.id)";

fn record(row: &Row) -> rusqlite::Result<ThreadRecord> {
    let last_run = match row.get(11)? {
        Some(is_stopping) => Some(RunRecord {
            id: named(row, 15)?,
            started_at: unsigned(row, 10)?,
            is_stopping,
            is_queued: row.get::<_, Option<bool>>(24)? == Some(false),
            is_admitted: row.get::<_, Option<bool>>(24)? == Some(true),
            reason: named(row, 12)?,
        }),
        None => None,
    };
    Ok(ThreadRecord {
        id: named(row, 0)?,
        project: named(row, 1)?,
        checkout: path_from_bytes(row.get(2)?),
        workspace: path_from_bytes(row.get(16)?),
        placement: Placement {
            worktree: named(row, 17)?,
            parent: Option::zip(named(row, 18)?, named(row, 19)?),
            is_unread: row.get(20)?,
            is_hidden: row.get(21)?,
            contest: named(row, 22)?,
        },
        branch: row.get(23)?,
        subagents: row.get(25)?,
        jobs: row.get(26)?,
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
        self.create_thread_as(ThreadId::random(), new)
    }

    pub fn create_thread_as(&self, id: ThreadId, new: &NewThread) -> Result<ThreadId> {
        let (mode, effort) = (name_of(new.mode)?, new.effort.map(name_of).transpose()?);
        let Placement { worktree, parent, is_unread, is_hidden, contest } = &new.placement;
        let (parent, call) = parent.as_ref().map(|(thread, item)| (thread.as_str(), item.as_str())).unzip();
        let (worktree, contest) = (worktree.as_ref().map(WorkspaceId::as_str), contest.as_ref().map(ContestId::as_str));
        self.change(None, |db| {
            db.execute(
                "INSERT INTO threads (id, project, title, model, effort, mode, updated_at, worktree, parent, call, unread, hidden, contest)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![id.as_str(), new.project.as_str(), new.title, new.model, effort, mode, signed(now()), worktree, parent, call, is_unread, is_hidden, contest],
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

    /// The threads of open projects that are not hidden, newest first.
    pub fn threads(&self) -> Result<Vec<ThreadRecord>> {
        self.select("WHERE NOT p.closed AND NOT t.hidden ORDER BY t.rowid DESC", [])
    }

    /// The newest `count` of open projects that are not archived. Of subagents, only those with a worktree of their own.
    pub fn agents(&self, count: u32) -> Result<Vec<ThreadRecord>> {
        let is_apart = "t.parent IS NOT NULL AND t.worktree IS NOT (SELECT worktree FROM threads WHERE id = t.parent)";
        let rest = format!(
            "WHERE NOT p.closed AND NOT t.archived AND (NOT t.hidden OR ({is_apart})) ORDER BY t.rowid DESC LIMIT ?"
        );
        self.select(&rest, [count])
    }

    /// Oldest first.
    pub fn threads_in(&self, worktree: &WorkspaceId) -> Result<Vec<ThreadRecord>> {
        self.select("WHERE t.worktree = ? ORDER BY t.rowid", [worktree.as_str()])
    }

    /// Newest first.
    pub fn subagents(&self, parent: &ThreadId) -> Result<Vec<ThreadRecord>> {
        self.select("WHERE t.parent = ? ORDER BY t.rowid DESC", [parent.as_str()])
    }

    /// As `threads`, with hidden ones and those of closed projects too.
    pub fn all_threads(&self) -> Result<Vec<ThreadRecord>> {
        self.select("ORDER BY t.rowid DESC", [])
    }

    /// The thread in `folder` that was active last, archived ones aside.
    pub fn latest_thread(&self, folder: &Path) -> Result<Option<ThreadRecord>> {
        let rest =
            "WHERE p.path = ? AND NOT t.archived AND NOT t.hidden ORDER BY t.updated_at DESC, t.rowid DESC LIMIT 1";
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

    /// Makes a subagent a thread like any other.
    pub fn detach(&self, subagent: &ThreadId) -> Result<()> {
        self.update(subagent, "hidden = ?, parent = NULL, call = NULL, unread = 0", &false)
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

impl Writer<'_> {
    pub fn mark_read(&self, subagent: &ThreadId) -> Result<()> {
        Ok(self.db.execute("UPDATE threads SET unread = 0 WHERE id = ?", [subagent.as_str()]).map(drop)?)
    }
}
