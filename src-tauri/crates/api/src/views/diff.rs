use treadle_api_macros::view;

use crate::{FileChange, Shown};

#[view]
pub struct Diff {
    pub added: u32,
    pub removed: u32,
    pub hunks: Vec<Hunk>,
    /// Lines left out at the end because the diff is too long.
    pub omitted_lines: u32,
}

/// One file of a patch.
#[view]
pub struct FileEdit {
    pub path: Shown,
    pub renamed_from: Option<Shown>,
    pub change: FileChange,
    pub diff: Option<Diff>,
}

#[view]
pub struct Hunk {
    /// The enclosing function or heading, if Git finds one.
    pub heading: Shown,
    /// Line numbers start at 1.
    pub old_start: u32,
    pub new_start: u32,
    pub lines: Vec<DiffLine>,
}

#[view]
pub struct DiffLine {
    pub kind: LineKind,
    /// Without its line ending.
    pub text: Shown,
    /// This is the file's last line and has no line ending.
    pub unterminated: bool,
}

#[view]
pub enum LineKind {
    Context,
    Added,
    Removed,
}
