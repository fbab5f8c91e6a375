//! Which of a thread's events are its conversation. None is ever changed or deleted, so a rewind can be taken back.

use rusqlite::params;
use treadle_api::{EndReason, RunId, ThreadId, WorkspaceId};

use crate::columns::{name_of, signed, unsigned};
use crate::{Result, Store, Writer, now};

/// A condition on a row of `events`.
pub(crate) const IS_SHOWN: &str =
    "NOT EXISTS (SELECT 1 FROM hidden WHERE hidden.thread = events.thread AND seq BETWEEN first AND last)";

impl Writer<'_> {
    /// `seq` is the event that records it.
    pub fn rewind(&self, seq: u64, through: u64) -> Result<()> {
        let thread = self.thread.as_str();
        self.db.execute("INSERT INTO rewinds VALUES (?, ?, ?)", params![thread, signed(seq), signed(through)])?;
        self.db.execute("DELETE FROM hidden WHERE thread = ?", [thread])?;
        let mut query = self.db.prepare("SELECT seq, through FROM rewinds WHERE thread = ? ORDER BY seq DESC")?;
        let mut reached = seq;
        for rewind in query.query_map([thread], |row| Ok((unsigned(row, 0)?, unsigned(row, 1)?)))? {
            // One that a later rewind has jumped over counts for nothing.
            let (seq, through) = rewind?;
            if seq <= reached {
                self.db.execute(
                    "INSERT INTO hidden VALUES (?, ?, ?)",
                    params![thread, signed(through + 1), signed(seq - 1)],
                )?;
                reached = through;
            }
        }
        Ok(())
    }
}

impl Store {
    /// It is 0 for a thread with no events.
    pub fn last_seq(&self, thread: &ThreadId) -> Result<u64> {
        let db = self.connection();
        let mut query = db.prepare_cached("SELECT coalesce(max(seq), 0) FROM events WHERE thread = ?")?;
        Ok(query.query_row([thread.as_str()], |row| unsigned(row, 0))?)
    }

    /// A new thread with the conversation up to an event. The events keep their numbers, which items are named by.
    ///
    /// With no `worktree`, it works where the original does.
    pub fn fork_thread(
        &self,
        original: &ThreadId,
        through: u64,
        title: &str,
        worktree: Option<&WorkspaceId>,
    ) -> Result<ThreadId> {
        let (fork, at) = (ThreadId::random(), signed(now()));
        self.change(None, |db| {
            db.execute(
                "INSERT INTO threads (id, project, title, renamed, model, effort, mode, updated_at, worktree)
                 SELECT ?, project, ?, 1, model, effort, mode, ?, coalesce(?, worktree) FROM threads WHERE id = ?",
                params![fork.as_str(), title, at, worktree.map(WorkspaceId::as_str), original.as_str()],
            )?;
            db.execute(
                &format!("INSERT INTO events (thread, seq, at, starts_item, body) SELECT ?, seq, at, starts_item, body FROM events WHERE thread = ? AND seq <= ? AND {IS_SHOWN} ORDER BY seq"),
                params![fork.as_str(), original.as_str(), signed(through)],
            )?;
            let run = params![RunId::random().as_str().to_owned(), fork.as_str(), at, at, name_of(EndReason::Completed)?];
            Ok(db.execute("INSERT INTO runs (id, thread, started_at, ended_at, reason) VALUES (?, ?, ?, ?, ?)", run).map(drop)?)
        })?;
        Ok(fork)
    }
}
