//! Starting threads, and what is said to them or set for them.

use treadle_api_macros::input;

use crate::*;

#[input]
pub struct StartThread {
    pub project: ProjectId,
    pub text: String,
    /// `compact` and `bisect` are refused.
    #[serde(default)]
    pub kind: MessageKind,
    /// From the draft's attachments, which they leave.
    #[serde(default)]
    pub images: Vec<ImageId>,
    /// As `provider/model`.
    pub model: String,
    pub effort: Option<Effort>,
    pub mode: Mode,
    /// The user has been told what Full mode means, and agreed. Without it, that mode is refused.
    #[serde(default)]
    pub confirmed: bool,
    /// With none, it works in the project's checkout.
    #[serde(default)]
    #[ts(optional)]
    pub worktree: Option<NewWorktree>,
}

#[input]
pub struct SendMessage {
    pub thread: ThreadId,
    pub text: String,
    #[serde(default)]
    pub kind: MessageKind,
    #[serde(default)]
    pub delivery: Delivery,
    /// From the draft's attachments, which they leave.
    #[serde(default)]
    pub images: Vec<ImageId>,
}

#[input]
pub struct EditQueued {
    pub thread: ThreadId,
    pub message: MessageId,
    pub text: String,
    pub delivery: Delivery,
    /// What the message is. It cannot change.
    #[serde(default)]
    pub kind: MessageKind,
}

#[input]
pub struct MoveQueued {
    pub thread: ThreadId,
    pub message: MessageId,
    /// None for the end of the queue.
    pub before: Option<MessageId>,
}

#[input]
pub struct AskAside {
    pub thread: ThreadId,
    /// None asks for a recap.
    pub question: Option<String>,
}

#[input]
pub struct SetEffort {
    pub thread: ThreadId,
    pub effort: Option<Effort>,
}

#[input]
pub struct Search {
    /// Words, all of which must occur in one item or title. Double quotes keep words together.
    pub query: String,
}

#[input]
pub struct CompletePath {
    pub workspace: WorkspaceId,
    /// What follows the `@`. It may be empty.
    pub query: String,
}

#[input]
pub struct ExportThread {
    pub thread: ThreadId,
    pub format: ExportFormat,
}

#[input]
pub enum ExportFormat {
    Markdown,
    Json,
}

#[input]
pub struct ReadArtifact {
    pub thread: ThreadId,
    pub artifact: ArtifactId,
    /// In bytes. The page starts at the first whole line from here on.
    pub offset: u64,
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
    /// The user has been told what Full mode means, and agreed. Without it, that mode is refused.
    #[serde(default)]
    pub confirmed: bool,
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
