//! Messages that wait for a thread's writer. Any host can add one.

use rusqlite::Connection;
use treadle_api::{MessageId, ThreadId};

use crate::columns::named;
use crate::{Result, Signal, Store, Writer};

#[derive(Debug, Clone, PartialEq)]
pub struct QueuedRecord {
    pub id: MessageId,
    pub text: String,
}

pub(crate) fn push(db: &Connection, thread: &ThreadId, text: &str) -> Result<MessageId> {
    let id = MessageId::random();
    db.execute("INSERT INTO queue (id, thread, text) VALUES (?, ?, ?)", [id.as_str(), thread.as_str(), text])?;
    Ok(id)
}

fn list(db: &Connection, thread: &ThreadId) -> Result<Vec<QueuedRecord>> {
    let mut query = db.prepare_cached("SELECT id, text FROM queue WHERE thread = ? ORDER BY rowid")?;
    let rows = query.query_map([thread.as_str()], |row| Ok(QueuedRecord { id: named(row, 0)?, text: row.get(1)? }))?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

impl Store {
    pub fn enqueue(&self, thread: &ThreadId, text: &str) -> Result<MessageId> {
        self.change(Some(Signal::Thread(thread.clone())), |db| push(db, thread, text))
    }

    /// Removes a message, and says whether it was still there.
    pub fn unqueue(&self, thread: &ThreadId, message: &MessageId) -> Result<bool> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            Ok(db.execute("DELETE FROM queue WHERE id = ? AND thread = ?", [message.as_str(), thread.as_str()])? > 0)
        })
    }

    /// Oldest first.
    pub fn queue(&self, thread: &ThreadId) -> Result<Vec<QueuedRecord>> {
        list(&self.connection(), thread)
    }
}

impl Writer<'_> {
    pub fn has_queue(&self) -> Result<bool> {
        Ok(self.db.prepare_cached("SELECT 1 FROM queue WHERE thread = ?")?.exists([self.thread.as_str()])?)
    }

    /// Empties the queue. The caller logs the messages in this same transaction, so none is lost or doubled.
    pub fn take_queue(&self) -> Result<Vec<QueuedRecord>> {
        let taken = list(self.db, self.thread)?;
        self.db.prepare_cached("DELETE FROM queue WHERE thread = ?")?.execute([self.thread.as_str()])?;
        Ok(taken)
    }
}
