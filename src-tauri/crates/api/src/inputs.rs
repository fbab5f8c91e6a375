//! What commands take. Text may hold the spans that a view showed; the engine restores them.

use treadle_api_macros::input;

use crate::{FileId, ItemId, MessageId, Mode, ProjectId, ProviderId, RequestId, ThreadId, Version, WorkspaceId};

#[input]
pub struct OfThread {
    pub thread: ThreadId,
}

#[input]
pub struct OfProject {
    pub project: ProjectId,
}

#[input]
pub struct OfWorkspace {
    pub workspace: WorkspaceId,
}

#[input]
pub struct OfProvider {
    pub provider: ProviderId,
}

#[input]
pub struct OfModel {
    /// As `provider/model`.
    pub model: String,
}

#[input]
pub struct HostFolder {
    pub path: std::path::PathBuf,
}

#[input]
pub struct StartThread {
    pub project: ProjectId,
    pub text: String,
    /// As `provider/model`.
    pub model: String,
    pub mode: Mode,
}

#[input]
pub struct SendMessage {
    pub thread: ThreadId,
    pub text: String,
}

#[input]
pub struct OfQueuedMessage {
    pub thread: ThreadId,
    pub message: MessageId,
}

#[input]
pub struct OlderItems {
    pub thread: ThreadId,
    pub before: ItemId,
}

#[input]
pub struct RenameThread {
    pub thread: ThreadId,
    pub title: String,
}

#[input]
pub struct ArchiveThread {
    pub thread: ThreadId,
    pub archived: bool,
}

#[input]
pub struct SetMode {
    pub thread: ThreadId,
    pub mode: Mode,
}

#[input]
pub struct SetModel {
    pub thread: ThreadId,
    pub model: String,
}

#[input]
pub struct SavePosition {
    pub thread: ThreadId,
    /// None for the bottom.
    pub item: Option<ItemId>,
}

#[input]
pub struct AnswerRequest {
    pub request: RequestId,
    pub answer: Answer,
}

#[input]
pub enum Answer {
    Allow,
    /// Refuses an approval, or skips questions.
    Deny {
        reason: Option<String>,
    },
    /// One for each question, in order.
    Choices {
        choices: Vec<Choice>,
    },
}

/// At least one option or some text.
#[input]
pub struct Choice {
    /// Indexes into the question's options.
    pub options: Vec<u32>,
    pub text: Option<String>,
}

/// A box whose unsent text is kept.
#[input]
pub enum DraftSlot {
    NewThread { project: ProjectId },
    Thread { thread: ThreadId },
    Commit { workspace: WorkspaceId },
}

#[input]
pub struct SaveDraft {
    pub slot: DraftSlot,
    pub text: String,
}

#[input]
pub struct OfChangedFile {
    pub workspace: WorkspaceId,
    pub file: FileId,
}

#[input]
pub struct OfFile {
    pub workspace: WorkspaceId,
    /// Relative to the workspace.
    pub path: String,
}

#[input]
pub struct Commit {
    pub workspace: WorkspaceId,
    pub message: String,
    pub files: Vec<ReviewedFile>,
}

/// A file as the user saw it. If it has changed since, the commit is refused.
#[input]
pub struct ReviewedFile {
    pub id: FileId,
    pub version: Version,
}

#[input]
pub struct SetServer {
    /// The base URL of a Chat Completions server, usually ending in `/v1`.
    pub url: String,
}

#[input]
pub struct OpenLink {
    /// Only `http` and `https` are opened.
    pub url: String,
}
