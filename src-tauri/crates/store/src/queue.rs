//! Messages that wait for a thread's writer. Any host can add or change one.

use rusqlite::{Connection, Row, params};
use treadle_api::{Delivery, MessageId, MessageKind, ThreadId};

use crate::columns::{name_of, named};
use crate::{Result, Signal, Store, Writer};

#[derive(Debug, Clone, PartialEq)]
pub struct NewMessage {
    pub kind: MessageKind,
    pub delivery: Delivery,
    pub text: String,
    /// The engine's JSON.
    pub images: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct QueuedRecord {
    pub id: MessageId,
    pub message: NewMessage,
    /// It is not for the latest run, nor for one that follows by itself.
    pub is_parked: bool,
}

impl NewMessage {
    pub fn new(kind: MessageKind, text: String) -> Self {
        Self { kind, delivery: Delivery::Steer, text, images: "[]".into() }
    }
}

pub(crate) fn push(db: &Connection, thread: &ThreadId, message: &NewMessage) -> Result<MessageId> {
    let (id, NewMessage { kind, delivery, text, images }) = (MessageId::random(), message);
    db.execute(
        "INSERT INTO queue (id, thread, kind, delivery, text, images, position)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT coalesce(max(position), 0) + 1 FROM queue WHERE thread = ?2))",
        params![id.as_str(), thread.as_str(), name_of(kind)?, name_of(delivery)?, text, images],
    )?;
    Ok(id)
}

fn list(db: &Connection, thread: &ThreadId) -> Result<Vec<QueuedRecord>> {
    let record = |row: &Row| {
        let message =
            NewMessage { kind: named(row, 1)?, delivery: named(row, 2)?, text: row.get(3)?, images: row.get(4)? };
        Ok(QueuedRecord { id: named(row, 0)?, message, is_parked: row.get(5)? })
    };
    let mut query = db.prepare_cached(
        "SELECT id, kind, delivery, text, images, parked FROM queue WHERE thread = ? ORDER BY position, rowid",
    )?;
    Ok(query.query_map([thread.as_str()], record)?.collect::<rusqlite::Result<_>>()?)
}

/// Each change says whether its message was still there.
impl Store {
    pub fn enqueue(&self, thread: &ThreadId, message: &NewMessage) -> Result<MessageId> {
        self.change(Some(Signal::Thread(thread.clone())), |db| push(db, thread, message))
    }

    pub fn unqueue(&self, thread: &ThreadId, message: &MessageId) -> Result<bool> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            Ok(db.execute("DELETE FROM queue WHERE id = ? AND thread = ?", [message.as_str(), thread.as_str()])? > 0)
        })
    }

    pub fn edit_queued(&self, thread: &ThreadId, message: &MessageId, text: &str, delivery: Delivery) -> Result<bool> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            let sql = "UPDATE queue SET text = ?, delivery = ? WHERE id = ? AND thread = ?";
            Ok(db.execute(sql, [text, &name_of(delivery)?, message.as_str(), thread.as_str()])? > 0)
        })
    }

    /// With no `before`, it goes to the end.
    pub fn move_queued(&self, thread: &ThreadId, message: &MessageId, before: Option<&MessageId>) -> Result<bool> {
        self.change(Some(Signal::Thread(thread.clone())), |db| {
            let mut order: Vec<_> = list(db, thread)?.into_iter().map(|queued| queued.id).collect();
            let Some(from) = order.iter().position(|id| id == message) else { return Ok(false) };
            order.remove(from);
            // One that has gone was taken, and so was at the front.
            let place = |before: &MessageId| match order.iter().position(|id| id == before) {
                None if before == message => from,
                found => found.unwrap_or(0),
            };
            order.insert(before.map_or(order.len(), place), message.clone());
            for (position, id) in (1..).zip(order) {
                db.execute("UPDATE queue SET position = ? WHERE id = ?", params![position, id.as_str()])?;
            }
            Ok(true)
        })
    }

    pub fn queue(&self, thread: &ThreadId) -> Result<Vec<QueuedRecord>> {
        list(&self.connection(), thread)
    }
}

impl Writer<'_> {
    pub fn queue(&self) -> Result<Vec<QueuedRecord>> {
        list(self.db, self.thread)
    }

    pub fn enqueue(&self, message: &NewMessage) -> Result<MessageId> {
        push(self.db, self.thread, message)
    }

    /// Parks every message before `first`. With none, no message stays parked.
    pub fn park_before(&self, first: Option<&MessageId>) -> Result<()> {
        let sql = "UPDATE queue SET parked = coalesce(position < (SELECT position FROM queue WHERE id = ?), 0) WHERE thread = ?";
        self.db.prepare_cached(sql)?.execute(params![first.map(MessageId::as_str), self.thread.as_str()])?;
        Ok(())
    }

    /// Has the message reach the run that is starting.
    pub fn promote(&self, message: &MessageId) -> Result<()> {
        self.db
            .execute("UPDATE queue SET delivery = ? WHERE id = ?", [&name_of(Delivery::Steer)?, message.as_str()])?;
        Ok(())
    }

    /// Removes the message if it is still as it was read. The caller logs it in this same transaction, so that none is
    /// lost or doubled.
    pub fn take(&self, queued: &QueuedRecord) -> Result<bool> {
        let mut remove = self.db.prepare_cached("DELETE FROM queue WHERE id = ? AND text = ? AND delivery = ?")?;
        Ok(remove.execute([queued.id.as_str(), &queued.message.text, &name_of(queued.message.delivery)?])? > 0)
    }
}
