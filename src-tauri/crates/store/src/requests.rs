//! What a thread waits on a person for. Any host can answer.

use rusqlite::{Params, Row, params};
use treadle_api::{ItemId, RequestId, ThreadId};

use crate::columns::{named, signed, unsigned};
use crate::{Result, Signal, Store, Writer, now};

#[derive(Debug, Clone, PartialEq)]
pub struct RequestRecord {
    pub id: RequestId,
    pub thread: ThreadId,
    pub item: ItemId,
    pub body: String,
    pub answer: Option<String>,
    pub expires_at: Option<u64>,
    pub at: u64,
}

fn record(row: &Row) -> rusqlite::Result<RequestRecord> {
    Ok(RequestRecord {
        id: named(row, 0)?,
        thread: named(row, 1)?,
        item: named(row, 2)?,
        body: row.get(3)?,
        answer: row.get(4)?,
        expires_at: row.get::<_, Option<i64>>(5)?.map(|at| at as u64),
        at: unsigned(row, 6)?,
    })
}

impl Store {
    pub fn request(&self, request: &RequestId) -> Result<Option<RequestRecord>> {
        Ok(self.requests("id = ?", [request.as_str()])?.pop())
    }

    pub fn request_of(&self, thread: &ThreadId) -> Result<Option<RequestRecord>> {
        Ok(self.requests("thread = ?", [thread.as_str()])?.pop())
    }

    /// Those with no answer, of the thread and of its subagents, oldest first. With no thread, those of all.
    pub fn open_requests(&self, thread: Option<&ThreadId>) -> Result<Vec<RequestRecord>> {
        let is_its = "?1 IS NULL OR thread = ?1 OR (SELECT parent FROM threads WHERE id = thread) = ?1";
        self.requests(&format!("answer IS NULL AND ({is_its}) ORDER BY rowid"), [thread.map(ThreadId::as_str)])
    }

    fn requests(&self, condition: &str, values: impl Params) -> Result<Vec<RequestRecord>> {
        let db = self.connection();
        let mut query = db.prepare_cached(&format!(
            "SELECT id, thread, item, body, answer, expires_at, at FROM requests WHERE {condition}"
        ))?;
        Ok(query.query_map(values, record)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Records the first answer, and says whether this was it.
    pub fn answer(&self, request: &RequestRecord, answer: &str) -> Result<bool> {
        self.change(Some(Signal::Thread(request.thread.clone())), |db| {
            let sql = "UPDATE requests SET answer = ? WHERE id = ? AND answer IS NULL";
            Ok(db.execute(sql, [answer, request.id.as_str()])? > 0)
        })
    }
}

impl Writer<'_> {
    /// Opens a request in place of any earlier one, whose id then takes no answer.
    pub fn open_request(&self, item: &ItemId, body: &str, expires_at: Option<u64>) -> Result<()> {
        self.close_request()?;
        let sql = "INSERT INTO requests (id, thread, item, body, expires_at, at) VALUES (?, ?, ?, ?, ?, ?)";
        self.db.execute(
            sql,
            params![
                RequestId::random().as_str(),
                self.thread.as_str(),
                item.as_str(),
                body,
                expires_at.map(signed),
                signed(now())
            ],
        )?;
        Ok(())
    }

    /// Closes the request if it is for this call.
    pub fn close_request_for(&self, item: &ItemId) -> Result<()> {
        let mut delete = self.db.prepare_cached("DELETE FROM requests WHERE thread = ? AND item = ?")?;
        Ok(delete.execute([self.thread.as_str(), item.as_str()]).map(drop)?)
    }

    pub fn close_request(&self) -> Result<()> {
        self.db.prepare_cached("DELETE FROM requests WHERE thread = ?")?.execute([self.thread.as_str()])?;
        Ok(())
    }
}
