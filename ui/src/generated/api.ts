// Generated from the api crate by scripts/bindings. Do not edit.

export type Activity = { kind: ActivityKind, 
/**
 * The file or command concerned.
 */
subject: Shown | null, };

export type ActivityKind = "thinking" | "reading" | "searching" | "editing" | "running" | "wantsToEdit" | "wantsToRun" | "hasQuestion";

export type Answer = { "type": "allow" } | { "type": "deny", reason: string | null, } | { "type": "choices", choices: Array<Choice>, };

export type AnswerRequest = { request: RequestId, answer: Answer, };

/**
 * What went wrong, and what to do about it.
 */
export type ApiError = { code: ErrorCode, message: Shown, hint: Shown | null, };

/**
 * More text for an `assistant` or `thinking` item, or more output for a command.
 */
export type Append = { item: ItemId, text: Shown, };

export type ArchiveThread = { thread: ThreadId, archived: boolean, };

export type AskedQuestion = { question: Shown, answer: Array<Shown>, };

export type CallStatus = "waiting" | "running" | "succeeded" | "failed" | "denied" | "skipped" | "stopped" | "unknown";

export type ChangedFile = { id: FileId, version: Version, path: Shown, renamedFrom: Shown | null, change: FileChange, added: number, removed: number, };

/**
 * At least one option or some text.
 */
export type Choice = { 
/**
 * Indexes into the question's options.
 */
options: Array<number>, text: string | null, };

export type CommandEnd = { "type": "exited", code: number, } | { "type": "signalled", signal: number, } | { "type": "timedOut" } | { "type": "stopped" };

export type Commit = { workspace: WorkspaceId, message: string, files: Array<ReviewedFile>, };

/**
 * `output` is what Git and its hooks printed.
 */
export type CommitOutcome = { "type": "committed", shortHash: Shown, output: Shown, } | { "type": "refused", output: Shown, };

/**
 * The model answered.
 */
export type ConnectionTest = { durationMs: number, };

export type Diff = { added: number, removed: number, hunks: Array<Hunk>, 
/**
 * Lines left out at the end because the diff is too long.
 */
omittedLines: number, };

export type DiffLine = { kind: LineKind, 
/**
 * Without its line ending.
 */
text: Shown, 
/**
 * This is the file's last line and has no line ending.
 */
unterminated: boolean, };

/**
 * A box whose unsent text is kept.
 */
export type DraftSlot = { "type": "newThread", project: ProjectId, } | { "type": "thread", thread: ThreadId, } | { "type": "commit", workspace: WorkspaceId, };

/**
 * Why a run ended.
 */
export type EndReason = "completed" | "stopped" | "interrupted" | "failed";

export type ErrorCode = "invalidInput" | "forbidden" | "notFound" | "busy" | "stale" | "folderMissing" | "settings" | "noModel" | "missingKey" | "wrongKey" | "noKeychain" | "unreachable" | "provider" | "git" | "storage" | "internal";

export type FileChange = "added" | "modified" | "deleted" | "renamed" | "conflicted";

export type FileDiff = { "type": "text", diff: Diff, } | { "type": "binary" } | { "type": "tooLarge", bytes: number, } | { "type": "repository" };

/**
 * A changed file in a review. It stays the same for as long as the file's name does.
 */
export type FileId = string;

/**
 * Part of a text file in a workspace.
 */
export type FileText = { lines: Array<Shown>, omittedLines: number, };

export type Hunk = { 
/**
 * The enclosing function or heading, if Git finds one.
 */
heading: Shown, 
/**
 * Line numbers start at 1.
 */
oldStart: number, newStart: number, lines: Array<DiffLine>, };

/**
 * One thing in a transcript.
 */
export type Item = { id: ItemId, body: ItemBody, };

export type ItemBody = { "type": "user", text: Shown, } | { "type": "assistant", text: Shown, streaming: boolean, } | { "type": "thinking", text: Shown, streaming: boolean, } | { "type": "tool", call: ToolCall, status: CallStatus, 
/**
 * Why the call failed, or the reason given for denying it.
 */
problem: Shown | null, } | { "type": "runEnded", reason: EndReason, error: ApiError | null, durationMs: number, };

/**
 * Unique within a thread. An item keeps its id from its first live text on.
 */
export type ItemId = string;

/**
 * Consecutive items, oldest first.
 */
export type ItemPage = { items: Array<Item>, hasOlder: boolean, };

export type KeySource = "none" | "environment" | "keychain";

export type Launch = { serial: number, project: ProjectId | null, 
/**
 * Why there is no project.
 */
error: ApiError | null, };

export type LineKind = "context" | "added" | "removed";

/**
 * A queued message.
 */
export type MessageId = string;

/**
 * What the agent may do without asking.
 */
export type Mode = "ask" | "acceptEdits" | "auto" | "full";

export type OfChangedFile = { workspace: WorkspaceId, file: FileId, };

export type OfFile = { workspace: WorkspaceId, 
/**
 * Relative to the workspace.
 */
path: string, };

export type OfModel = { 
/**
 * As `provider/model`.
 */
model: string, };

export type OfProject = { project: ProjectId, };

export type OfProvider = { provider: ProviderId, };

export type OfQueuedMessage = { thread: ThreadId, message: MessageId, };

export type OfThread = { thread: ThreadId, };

export type OfWorkspace = { workspace: WorkspaceId, };

export type OlderItems = { thread: ThreadId, before: ItemId, };

export type OpenLink = { 
/**
 * Only `http` and `https` are opened.
 */
url: string, };

/**
 * Every project and thread, each newest first. Activity never changes the order.
 */
export type Overview = { projects: Array<Project>, threads: Array<ThreadRow>, 
/**
 * The latest folder named on a command line. The window starts a new thread there, once per `serial`.
 */
launch: Launch | null, };

/**
 * How the window was left.
 */
export type Preferences = { theme: Theme, 
/**
 * The open thread. With none, a new thread in `project` is open.
 */
thread: ThreadId | null, project: ProjectId | null, sidebarHidden: boolean, paneHidden: boolean, 
/**
 * In CSS pixels.
 */
paneWidth: number | null, splitDiffs: boolean, };

export type Project = { id: ProjectId, 
/**
 * The project's own checkout.
 */
workspace: WorkspaceId, name: Shown, 
/**
 * The folder has been moved or deleted.
 */
missing: boolean, };

export type ProjectId = string;

export type Provider = { id: ProviderId, 
/**
 * It has what it needs: a key, or a server that answers.
 */
ready: boolean, key: KeySource, 
/**
 * The environment variable that can hold its key.
 */
keyVariable: Shown | null, 
/**
 * Its server's address, without credentials.
 */
address: Shown | null, 
/**
 * Names without the provider, the best default first. Any other name may work too.
 */
models: Array<Shown>, 
/**
 * Why a server that was named or found cannot be used.
 */
problem: ApiError | null, };

/**
 * The part of a model's name before the slash.
 */
export type ProviderId = "anthropic" | "openai" | "ollama" | "llamacpp" | "lmstudio" | "compatible";

export type Providers = { providers: Array<Provider>, 
/**
 * Whether there is an OS keychain to save keys in.
 */
keychain: boolean, };

export type Question = { question: Shown, 
/**
 * A short label.
 */
header: Shown | null, 
/**
 * With none, the answer is free text.
 */
options: Array<QuestionOption>, multiple: boolean, };

export type QuestionOption = { label: Shown, description: Shown, };

export type QueuedMessage = { id: MessageId, text: Shown, };

export type RenameThread = { thread: ThreadId, title: string, };

/**
 * Something a run waits on a person for.
 */
export type Request = { id: RequestId, 
/**
 * The tool call that waits.
 */
item: ItemId, body: RequestBody, };

export type RequestBody = { "type": "edit", path: Shown, created: boolean, diff: Diff, } | { "type": "command", command: Shown, description: Shown | null, } | { "type": "questions", questions: Array<Question>, };

export type RequestId = string;

/**
 * A model call failed and will be made again.
 */
export type RetryWait = { attempt: number, maxAttempts: number, resumesAt: number, reason: Shown, };

/**
 * A workspace's uncommitted changes. Each update replaces the last.
 */
export type Review = { "type": "changes", 
/**
 * None when no branch is checked out.
 */
branch: Shown | null, files: Array<ChangedFile>, 
/**
 * Changed files past the limit of the list.
 */
omittedFiles: number, } | { "type": "noRepository" } | { "type": "failed", error: ApiError, };

/**
 * A file as the user saw it. If it has changed since, the commit is refused.
 */
export type ReviewedFile = { id: FileId, version: Version, };

export type SaveDraft = { slot: DraftSlot, text: string, };

export type SavePosition = { thread: ThreadId, 
/**
 * None for the bottom.
 */
item: ItemId | null, };

export type SearchKind = "names" | "content";

export type SendMessage = { thread: ThreadId, text: string, };

export type SetMode = { thread: ThreadId, mode: Mode, };

export type SetModel = { thread: ThreadId, model: string, };

export type SetServer = { 
/**
 * The base URL of a Chat Completions server, usually ending in `/v1`.
 */
url: string, };

/**
 * What a new thread starts from. Reading it touches neither the network nor the keychain.
 */
export type Setup = { 
/**
 * As `provider/model`. None until a model has been chosen.
 */
defaultModel: Shown | null, 
/**
 * `TREADLE_MODEL` is set, and wins over a choice saved here.
 */
modelFromEnvironment: boolean, version: Shown, };

/**
 * Text that has passed the projection. It may hold the characters in `SPANS`, to be drawn as chips.
 */
export type Shown = string;

export type StartThread = { project: ProjectId, text: string, 
/**
 * As `provider/model`.
 */
model: string, mode: Mode, };

export type Theme = "system" | "light" | "dark";

export type ThreadId = string;

export type ThreadRow = { id: ThreadId, project: ProjectId, workspace: WorkspaceId, title: Shown, state: ThreadState, 
/**
 * Set while the thread is working or needs input.
 */
activity: Activity | null, archived: boolean, runStartedAt: number, updatedAt: number, };

export type ThreadState = "working" | "needsInput" | "done" | "failed" | "stopped" | "interrupted";

/**
 * Everything about a thread but its transcript.
 */
export type ThreadStatus = { row: ThreadRow, 
/**
 * As `provider/model`.
 */
model: Shown, mode: Mode, request: Request | null, 
/**
 * Messages the agent has not seen yet. A run takes them at its next step.
 */
queue: Array<QueuedMessage>, todos: Array<Todo>, retry: RetryWait | null, 
/**
 * How full the model's context is, where its size is known.
 */
contextPercent: number | null, 
/**
 * In millionths of a dollar, where prices are known.
 */
costMicros: number | null, };

/**
 * A change to one open thread. A snapshot comes first, and may come again.
 */
export type ThreadUpdate = { "type": "snapshot", status: ThreadStatus, page: ItemPage, 
/**
 * The item the user had scrolled to, or none for the bottom.
 */
position: ItemId | null, } | { "type": "patch", 
/**
 * Present when it changed.
 */
status: ThreadStatus | null, 
/**
 * Live items that never reached the log. Apply these first.
 */
removed: Array<ItemId>, 
/**
 * Each replaces the item with its id, or else is added. Items sort by the two numbers in their ids.
 */
items: Array<Item>, appends: Array<Append>, };

export type Todo = { text: Shown, status: TodoStatus, };

export type TodoStatus = "pending" | "inProgress" | "completed";

export type ToolCall = { "type": "read", path: Shown, lines: number | null, } | { "type": "search", kind: SearchKind, pattern: Shown, matches: number | null, } | { "type": "edit", path: Shown, created: boolean, diff: Diff | null, } | { "type": "command", command: Shown, description: Shown | null, 
/**
 * Its start and end. The only escape sequences left in it are SGR colours.
 */
output: Shown, end: CommandEnd | null, durationMs: number | null, } | { "type": "todos", todos: Array<Todo>, } | { "type": "questions", asked: Array<AskedQuestion>, } | { "type": "other", name: Shown, };

/**
 * Changes whenever the thing it describes does.
 */
export type Version = string;

/**
 * The folder a thread works in.
 */
export type WorkspaceId = string;

export interface Calls {
  /** Shows the native folder dialog and opens the choice as a project. None if it was cancelled. */
  pick_folder: { input: null; output: ProjectId | null };
  /** Takes a project off the list. Its files stay, and its threads return when it is opened again. */
  close_project: { input: OfProject; output: null };
  /** Creates a thread and starts its first run. On an error nothing was stored. */
  start_thread: { input: StartThread; output: ThreadId };
  /** Starts a run with the message, or queues it for the run in progress. On an error nothing was stored. */
  send_message: { input: SendMessage; output: null };
  /** Starts a run with whatever is queued, or with nothing new: to try again, or to go on after a stop. */
  resume_thread: { input: OfThread; output: null };
  /** Takes a message out of the queue. It fails as `stale` if the agent already has it. */
  unqueue_message: { input: OfQueuedMessage; output: null };
  /** Ends the run, whichever process hosts it. Its state changes once it has really ended. */
  stop_thread: { input: OfThread; output: null };
  /** Answers an approval or questions. It fails as `stale` if the request is not open. */
  answer_request: { input: AnswerRequest; output: null };
  /** The page of the transcript before an item. */
  older_items: { input: OlderItems; output: ItemPage };
  rename_thread: { input: RenameThread; output: null };
  /** Archives or restores a thread. It fails as `busy` while the thread is working. */
  archive_thread: { input: ArchiveThread; output: null };
  /** Applies from the next tool call on. */
  set_mode: { input: SetMode; output: null };
  /** Applies from the next step on. */
  set_model: { input: SetModel; output: null };
  load_draft: { input: DraftSlot; output: Shown };
  /** Empty text clears the draft. Nothing else does. */
  save_draft: { input: SaveDraft; output: null };
  save_position: { input: SavePosition; output: null };
  load_preferences: { input: null; output: Preferences };
  save_preferences: { input: Preferences; output: null };
  /** The diff of a file that `watch_review` listed. */
  file_diff: { input: OfChangedFile; output: FileDiff };
  /** Commits the files as they are on disk, with the user's hooks and signing. */
  commit: { input: Commit; output: CommitOutcome };
  /** Ends a commit that is still waiting on a hook or on signing. */
  cancel_commit: { input: OfWorkspace; output: null };
  read_file: { input: OfFile; output: FileText };
  /** Asks in a native dialog, then opens the link in the user's browser. */
  open_link: { input: OpenLink; output: null };
  setup: { input: null; output: Setup };
  /** Looks for keys in the environment and the keychain, and for local servers. It takes up to two seconds. */
  list_providers: { input: null; output: Providers };
  /** Reads a key from the clipboard on the native side, and saves it in the keychain. */
  paste_key: { input: OfProvider; output: null };
  forget_key: { input: OfProvider; output: null };
  /** Saves the address of the `compatible` provider. */
  set_server: { input: SetServer; output: null };
  /** Asks the model for one short reply. */
  test_model: { input: OfModel; output: ConnectionTest };
  set_default_model: { input: OfModel; output: null };
}

export interface Streams {
  watch_overview: { input: null; update: Overview };
  watch_thread: { input: OfThread; update: ThreadUpdate };
  watch_review: { input: OfWorkspace; update: Review };
}

/** The character that stands for each kind of span in `Shown` text. */
export const SPANS = {
  workspace: "\uFDD0",
  home: "\uFDD1",
  data: "\uFDD2",
  secret: "\uFDD3",
} as const;

export const LIMITS = { messageBytes: 1048576, titleChars: 200 } as const;
