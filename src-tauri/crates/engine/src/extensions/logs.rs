//! The last lines from each extension. They are kept in memory alone.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use treadle_api::ExtensionId;
use treadle_connect::Log;

use crate::{Engine, lock};

const LINES: usize = 200;
const LINE_BYTES: usize = 2000;

type Lines = VecDeque<(u64, String)>;

#[derive(Default, Clone)]
pub struct Logs(Arc<Mutex<HashMap<ExtensionId, Lines>>>);

impl Logs {
    pub fn add(&self, id: &ExtensionId, line: &str) {
        let mut all = lock(&self.0);
        let lines = all.entry(id.clone()).or_default();
        lines.drain(..(lines.len() + 1).saturating_sub(LINES));
        lines.push_back((treadle_store::now(), line[..line.floor_char_boundary(LINE_BYTES)].into()));
    }

    /// They are not masked yet.
    pub fn of(&self, id: &ExtensionId) -> Lines {
        lock(&self.0).get(id).cloned().unwrap_or_default()
    }
}

impl Engine {
    pub(super) fn log_of(&self, id: &ExtensionId) -> Log {
        let (logs, id) = (self.services.logs.clone(), id.clone());
        Arc::new(move |line| logs.add(&id, line))
    }
}
