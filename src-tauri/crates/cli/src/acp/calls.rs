//! A tool call as an editor shows it.

use std::path::Path;

use serde_json::{Value, json};
use treadle_api::{CallStatus, Diff, FileEdit, Hunk, ItemId, LineKind, Shown, ToolCall};
use treadle_engine::markdown;

use crate::progress;

pub fn text(text: &str) -> Value {
    json!({"type": "content", "content": {"type": "text", "text": text}})
}

/// One for each hunk, since a view has no more of the file.
pub fn diffs(path: &Shown, diff: &Diff, root: &Path) -> Vec<Value> {
    let side = |hunk: &Hunk, other: LineKind| -> String {
        hunk.lines.iter().filter(|line| line.kind != other).map(|line| line.text.spelled_out() + "\n").collect()
    };
    let path = root.join(path.spelled_out()).to_string_lossy().into_owned();
    let one = |hunk: &Hunk| json!({"type": "diff", "path": path, "oldText": side(hunk, LineKind::Added), "newText": side(hunk, LineKind::Removed)});
    let omitted = (diff.omitted_lines > 0).then(|| text(&format!("{} more lines are not shown.", diff.omitted_lines)));
    diff.hunks.iter().map(one).chain(omitted).collect()
}

pub fn patch(files: &[FileEdit], root: &Path) -> Vec<Value> {
    let one = |file: &FileEdit| {
        let from = file.renamed_from.as_ref().map(|from| format!(" from {}", from.spelled_out())).unwrap_or_default();
        let heading = text(&markdown::plain(&format!("{:?}: {}{from}", file.change, file.path.spelled_out())));
        [vec![heading], file.diff.iter().flat_map(|diff| diffs(&file.path, diff, root)).collect()].concat()
    };
    files.iter().flat_map(one).collect()
}

pub fn call(id: &ItemId, call: &ToolCall, status: CallStatus, problem: Option<&Shown>, root: &Path) -> Value {
    let output = |output: &Shown| {
        let output = treadle_exec::without_colours(&output.spelled_out()).into_owned();
        Vec::from_iter((!output.is_empty()).then(|| text(&markdown::fenced("", &output))))
    };
    let (kind, path, mut content) = match call {
        ToolCall::Read { path, .. } => ("read", Some(path), Vec::new()),
        ToolCall::Edit { path, diff, .. } => {
            ("edit", Some(path), diff.iter().flat_map(|diff| diffs(path, diff, root)).collect())
        }
        ToolCall::Patch { files } => ("edit", files.first().map(|file| &file.path), patch(files, root)),
        ToolCall::Command { output: printed, .. } | ToolCall::Job { result: printed, .. } => {
            ("execute", None, output(printed))
        }
        ToolCall::Use { result, .. } | ToolCall::Script { result, .. } => ("other", None, output(result)),
        ToolCall::Search { .. } | ToolCall::Lookup { .. } => ("search", None, Vec::new()),
        ToolCall::Fetch { .. } => ("fetch", None, Vec::new()),
        _ => ("other", None, Vec::new()),
    };
    content.extend(problem.map(|problem| text(&markdown::plain(&problem.spelled_out()))));
    let status = match status {
        CallStatus::Waiting => "pending",
        CallStatus::Running => "in_progress",
        CallStatus::Succeeded => "completed",
        _ => "failed",
    };
    let title = progress::deed(call, "Run").unwrap_or_else(|| {
        match call {
            ToolCall::Todos { .. } => "Update the to-do list",
            ToolCall::Questions { .. } => "Ask you",
            _ => "Look something up",
        }
        .into()
    });
    let locations = Vec::from_iter(path.map(|path| json!({"path": root.join(path.spelled_out()).to_string_lossy()})));
    json!({"toolCallId": id, "title": title, "kind": kind, "status": status, "content": content, "locations": locations})
}
