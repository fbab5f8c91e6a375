//! The work pane's side of the client: one review scope, and the timeline.

use serde_json::{Value, json};

use crate::client::{Client, Feed};

pub struct Pane<'a> {
    pub review: Value,
    pub feed: Feed,
    client: &'a Client,
}

pub fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

/// Those fields of each element, as words.
pub fn lines(elements: &Value, fields: &str) -> Vec<String> {
    let word = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    let line = |element: &Value| fields.split(' ').map(|field| word(&element[field])).collect::<Vec<_>>().join(" ");
    list(elements).iter().map(line).collect()
}

pub fn reviewed(file: &Value) -> Value {
    json!({"id": file["id"], "version": file["version"]})
}

/// The added and removed lines of each hunk.
pub fn hunks(diff: &Value) -> Vec<String> {
    let changed = |hunk: &Value| {
        lines(&list(&hunk["lines"]).into_iter().filter(|line| line["kind"] != "context").collect(), "text").join(" ")
    };
    list(&diff["diff"]["hunks"]).iter().map(changed).collect()
}

/// The lines 1 to 30, with these replaced.
pub fn numbers(replaced: &[(usize, &str)]) -> String {
    (1..=30)
        .map(|n| replaced.iter().find(|(line, _)| *line == n).map_or(format!("{n}\n"), |(_, text)| format!("{text}\n")))
        .collect()
}

impl Client {
    /// `thread` may be null.
    pub fn place(&self, thread: &Value) -> Value {
        json!({"workspace": self.project, "thread": thread})
    }

    /// `scope` is its type, or all of it.
    pub fn pane(&self, thread: &Value, scope: impl Into<Value>) -> Pane<'_> {
        let scope = scope.into();
        let review = json!({"place": self.place(thread), "scope": if scope.is_string() { json!({"type": scope}) } else { scope }});
        Pane { feed: self.watch("watch_review", review.clone()), review, client: self }
    }

    pub fn checkpoints(&self, thread: &Value) -> Value {
        self.watch("watch_timeline", self.place(thread)).latest(|_| true)["checkpoints"].take()
    }

    /// `what` is `files`, `conversation` or `both`.
    pub fn rewinding(&self, thread: &Value, kind: &str, id: &Value, what: &str) -> Value {
        let target = json!({"type": kind, if kind == "message" { "item" } else { "checkpoint" }: id});
        json!({"place": self.place(thread), "target": target, "files": what != "conversation", "conversation": what != "files"})
    }

    pub fn rewind(&self, request: &Value) -> Result<Value, Value> {
        self.try_call("rewind", json!({"request": request, "keep": [], "overwrite": []}))
    }

    #[track_caller]
    pub fn undo(&self, thread: &Value, checkpoint: &Value) {
        self.rewind(&self.rewinding(thread, "undo", checkpoint, "both")).unwrap();
    }
}

impl Pane<'_> {
    /// Waits until those fields of the files read as `expected`, and returns the files.
    #[track_caller]
    pub fn lists(&self, fields: &str, expected: &[&str]) -> Vec<Value> {
        let is_so = |review: &Value| review["files"].is_array() && lines(&review["files"], fields) == expected;
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.feed.latest(is_so))) {
            Ok(review) => list(&review["files"]),
            Err(_) => panic!("not {expected:?}: {:?}", self.feed.updates().pop()),
        }
    }

    #[track_caller]
    pub fn shows(&self, expected: &[&str]) -> Vec<Value> {
        self.lists("change path added removed", expected)
    }

    pub fn of(&self, file: &Value) -> Value {
        json!({"review": self.review, "file": file["id"], "ignoreWhitespace": false})
    }

    #[track_caller]
    pub fn diff(&self, file: &Value) -> Value {
        self.client.call("file_diff", self.of(file))
    }

    #[track_caller]
    pub fn hunk(&self, file: &Value, nth: usize) -> Value {
        json!({"type": "hunk", "file": file["id"], "hunk": self.diff(file)["facts"][nth]["id"], "ignoreWhitespace": false})
    }

    pub fn whole(&self, file: &Value) -> Value {
        json!({"type": "file", "file": file["id"], "version": file["version"]})
    }

    pub fn all(&self) -> Value {
        json!({"type": "all", "version": self.feed.latest(|_| true)["version"]})
    }

    pub fn act(&self, action: &str, target: Value) -> Result<Value, Value> {
        self.client.try_call("act_on_review", json!({"review": self.review, "action": action, "target": target}))
    }

    pub fn commit(&self, message: &str, files: &[Value]) -> Result<Value, Value> {
        let files: Vec<_> = files.iter().map(reviewed).collect();
        self.client.try_call("commit", json!({"workspace": self.client.project, "message": message, "files": files}))
    }
}
