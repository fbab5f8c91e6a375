use treadle_api_macros::view;

use crate::{Diff, FileEdit, ItemId, RequestId, Shown};

/// Something a run waits on a person for.
#[view]
pub struct Request {
    pub id: RequestId,
    /// The tool call that waits.
    pub item: ItemId,
    pub body: RequestBody,
}

#[view]
pub enum RequestBody {
    Edit {
        path: Shown,
        created: bool,
        diff: Diff,
    },
    /// Each file has its diff. All of them are changed, or none.
    Patch {
        files: Vec<FileEdit>,
    },
    /// `description` is the model's own account, so it proves nothing.
    Command {
        command: Shown,
        description: Option<Shown>,
    },
    /// One to four. Each also takes free text.
    Questions {
        questions: Vec<Question>,
    },
}

#[view]
pub struct Question {
    pub question: Shown,
    /// A short label.
    pub header: Option<Shown>,
    /// With none, the answer is free text.
    pub options: Vec<QuestionOption>,
    pub multiple: bool,
}

#[view]
pub struct QuestionOption {
    pub label: Shown,
    pub description: Shown,
}
