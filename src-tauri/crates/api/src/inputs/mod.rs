//! What commands take. Text may hold the spans that a view showed; the engine restores them.

mod agents;
mod extensions;
mod git;
mod planning;
mod reach;
mod review;
mod running;
mod timeline;

use treadle_api_macros::input;

pub use self::agents::*;
pub use self::extensions::*;
pub use self::git::*;
pub use self::planning::*;
pub use self::reach::*;
pub use self::review::*;
pub use self::running::*;
pub use self::timeline::*;
use crate::ids::*;
use crate::views::*;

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

/// A workspace, and the thread that is open in it. With no thread, checkpoints belong to the project itself.
#[input]
pub struct Place {
    pub workspace: WorkspaceId,
    pub thread: Option<ThreadId>,
}

#[input]
pub struct OfRequest {
    pub request: RequestId,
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
pub struct OfSpending {
    pub thread: Option<ThreadId>,
}

#[input]
pub struct SetBudget {
    /// With a thread, the limit holds for that thread alone, or for today alone. With none, it goes into the settings.
    pub thread: Option<ThreadId>,
    pub scope: BudgetScope,
    pub measure: Measure,
    /// With a thread, none goes back to the settings. Otherwise it means no limit.
    pub limit: Option<u64>,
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
pub struct AttachImage {
    pub slot: DraftSlot,
    pub source: ImageSource,
}

#[input]
pub enum ImageSource {
    /// A file that the page was given by a paste or a drop.
    Bytes { base64: String },
    /// The clipboard, read on the native side. WebKitGTK does not always hand a pasted image to the page.
    Clipboard,
    /// The native file dialog.
    Dialog,
}

#[input]
pub struct DetachImage {
    pub slot: DraftSlot,
    pub image: ImageId,
}

#[input]
pub struct OfImage {
    pub image: ImageId,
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

#[input]
pub struct AnswerRequest {
    pub request: RequestId,
    pub answer: Answer,
}

#[input]
pub enum Answer {
    Allow,
    /// Allows it, and saves the request's `rules`.
    Remember {
        scope: GrantScope,
        /// How long they last, up to a year.
        minutes: Option<u32>,
        /// How many more calls they allow, after this one.
        uses: Option<u32>,
        /// Saves the request's `registries` in their place.
        #[serde(default)]
        registries: bool,
    },
    /// Allows an `edit` with the user's own text, which began as `proposed_text`.
    Amend {
        text: String,
    },
    /// Refuses an approval, or skips questions.
    Deny {
        reason: Option<String>,
    },
    /// One for each question, in order.
    Choices {
        choices: Vec<Choice>,
    },
}

#[input]
pub enum GrantScope {
    Thread,
    Project,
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
    NewThread {
        project: ProjectId,
    },
    Thread {
        thread: ThreadId,
    },
    Commit {
        workspace: WorkspaceId,
    },
    /// The window's own record of all unsaved edits to files.
    FileEdits,
    /// The same for comments that are being written.
    Comments,
}

#[input]
pub struct SaveDraft {
    pub slot: DraftSlot,
    pub text: String,
}

#[input]
pub struct SaveProvider {
    /// A provider of the kind `server` or `custom`, or a new name of lower-case letters, digits and hyphens.
    pub provider: ProviderId,
    /// The base URL.
    pub url: String,
    pub protocol: Protocol,
    /// None for the default.
    pub timeout_seconds: Option<u32>,
    /// None keeps those that are saved.
    pub headers: Option<Vec<Header>>,
    pub key_command: Option<String>,
    pub allows_http: bool,
}

#[input]
pub struct Header {
    pub name: String,
    /// `${NAME}` stands for an environment variable. A value that looks like a key is refused.
    pub value: String,
}

#[input]
pub struct SaveModelFacts {
    /// As `provider/model`.
    pub model: String,
    /// None goes back to the catalogue.
    pub facts: Option<ModelFacts>,
}

#[input]
pub struct SetFallbacks {
    /// Each as `provider/model`.
    pub models: Vec<String>,
}

#[input]
pub struct OpenLink {
    /// Only `http` and `https` are opened.
    pub url: String,
}

#[input]
pub struct OfAccess {
    /// With none, only what holds everywhere.
    pub project: Option<ProjectId>,
}

#[input]
pub struct AddRule {
    /// It is saved for this project, in Treadle's own data. With none, it goes into the user's settings.
    pub project: Option<ProjectId>,
    pub kind: RuleKind,
    pub text: String,
}

#[input]
pub struct RevokeRule {
    /// As it was passed to `access`.
    pub project: Option<ProjectId>,
    pub rule: RuleId,
}

#[input]
pub struct TrustProject {
    pub project: ProjectId,
    /// Of what the user was shown. None withdraws the trust.
    pub version: Option<Version>,
}

/// One value of the user's settings.
#[input]
pub enum SetSafety {
    Sandbox { on: bool },
    UnsandboxedCommands { on: bool },
    RequestTimeout { seconds: Option<u32> },
    MemoryLimit { mb: Option<u32> },
}

#[input]
pub struct ListApprovals {
    /// With none, all projects.
    pub project: Option<ProjectId>,
    pub thread: Option<ThreadId>,
    pub before: Option<u64>,
}

#[input]
pub struct RemoveFolder {
    pub thread: ThreadId,
    pub folder: FolderId,
}
