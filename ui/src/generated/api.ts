// Generated from the api crate by scripts/bindings. Do not edit.

/**
 * What the settings and the saved approvals add up to, in one project or in none.
 */
export type Access = { 
/**
 * The strongest source first.
 */
rules: Array<RuleRow>, trust: Trust, safety: Safety, 
/**
 * What the administrator has locked. With `rules`, nothing that widens can be added or saved.
 */
locks: Array<Lock>, 
/**
 * Treadle was started with `--safe-mode`.
 */
safeMode: boolean, 
/**
 * The model that a trusted project or the administrator names for new threads.
 */
model: Shown | null, };

export type ActOnReview = { review: OfReview, action: ReviewAction, target: ReviewTarget, };

export type Activity = { kind: ActivityKind, 
/**
 * The file or command concerned.
 */
subject: Shown | null, };

export type ActivityKind = "queued" | "settingUp" | "delegating" | "checking" | "thinking" | "compacting" | "reading" | "searching" | "editing" | "running" | "browsing" | "using" | "wantsToEdit" | "wantsToRun" | "wantsToRead" | "wantsToConnect" | "wantsToUse" | "hasQuestion" | "hasPlan" | "wantsToPlan" | "judging";

/**
 * It needs a thread.
 */
export type AddComment = { review: OfReview, file: ReviewedFile, 
/**
 * Up to 500 lines.
 */
lines: LineRange, text: string, };

export type AddMarketplace = { 
/**
 * A Git address, or `owner/repository` on GitHub. With none, the user chooses a folder in a native dialog.
 */
address: string | null, };

export type AddRule = { 
/**
 * It is saved for this project, in Treadle's own data. With none, it goes into the user's settings.
 */
project: ProjectId | null, kind: RuleKind, text: string, };

export type AddedFolder = { id: FolderId, 
/**
 * The last part of its path.
 */
name: Shown, };

export type Agent = { row: ThreadRow, 
/**
 * As `provider/model`.
 */
model: Shown, 
/**
 * Why its latest run ended.
 */
ended: EndReason | null, 
/**
 * None if it keeps no to-do list.
 */
plan: PlanProgress | null, 
/**
 * None until that is known.
 */
changes: Tally | null, 
/**
 * For its workspace as it is now. None if the project has no checks, or until that is known.
 */
checks: CheckStatus | null, worktree: WorktreeStatus | null, 
/**
 * With its subagents', where every price is known.
 */
costMicros: number | null, contest: ContestId | null, };

export type AgentSettings = { 
/**
 * How many runs may work at once, in all of Treadle's processes.
 */
maxRuns: number, 
/**
 * The project's command for a new worktree.
 */
setup: Shown | null, 
/**
 * It comes from a settings file, so `set_worktree_setup` is refused.
 */
setupInFile: boolean, profiles: Array<Profile>, };

export type Answer = { "type": "allow" } | { "type": "remember", scope: GrantScope, 
/**
 * How long they last, up to a year.
 */
minutes: number | null, 
/**
 * How many more calls they allow, after this one.
 */
uses: number | null, 
/**
 * Saves the request's `registries` in their place.
 */
registries: boolean, } | { "type": "amend", text: string, } | { "type": "deny", reason: string | null, } | { "type": "choices", choices: Array<Choice>, };

export type AnswerRequest = { request: RequestId, answer: Answer, };

/**
 * What went wrong, and what to do about it.
 */
export type ApiError = { code: ErrorCode, message: Shown, hint: Shown | null, };

/**
 * More text for an `assistant` or `thinking` item, or more output for a command.
 */
export type Append = { item: ItemId, text: Shown, };

export type Applied = { 
/**
 * The project's own, with no thread. `undo` of it takes the changes back.
 */
checkpoint: CheckpointId, files: number, };

export type ApplyThread = { thread: ThreadId, 
/**
 * Of the preview. With none, the work is taken as it is now.
 */
version: Version | null, };

export type Approval = { at: number, project: ProjectId, thread: ThreadId, title: Shown, 
/**
 * A tool's name, or `Network`.
 */
tool: Shown, 
/**
 * The command, the files or the host.
 */
subject: Shown, allowed: boolean, by: Decider, confinement: Confinement | null, };

/**
 * Entries of the approval ledger, newest first.
 */
export type ApprovalPage = { approvals: Array<Approval>, 
/**
 * What to pass as `before` for the next page. None at the end.
 */
next: number | null, };

export type ApprovePlan = { thread: ThreadId, revision: number, 
/**
 * Counted from 0.
 */
direction: number, 
/**
 * What the thread goes on in. It cannot be `plan`.
 */
mode: Mode, 
/**
 * As for `start_thread`.
 */
confirmed: boolean, crew: Crew, };

export type ArchiveThread = { thread: ThreadId, archived: boolean, };

/**
 * A part of the window, in CSS pixels.
 */
export type Area = { x: number, y: number, width: number, height: number, 
/**
 * The width of the whole page, which gives the scale.
 */
pageWidth: number, };

export type Argument = { name: Shown, value: Shown, };

export type Artifact = { id: ArtifactId, 
/**
 * The size of the whole output.
 */
bytes: number, };

/**
 * A call's long output. It follows from the content.
 */
export type ArtifactId = string;

/**
 * Whole lines of an artifact. The only escape sequences in it are SGR colours.
 */
export type ArtifactPage = { text: Shown, 
/**
 * The offset of the next page. None at the end.
 */
next: number | null, 
/**
 * The size of what was kept. Any offset below it can be asked for.
 */
keptBytes: number, };

/**
 * A side answer so far. Each update replaces the last, and nothing follows one that is done.
 */
export type Aside = { 
/**
 * Markdown.
 */
text: Shown, done: boolean, error: ApiError | null, };

export type AskAside = { thread: ThreadId, 
/**
 * None asks for a recap.
 */
question: string | null, };

export type AskForChanges = { thread: ThreadId, revision: number, feedback: string, };

/**
 * Why a person is asked.
 */
export type AskReason = { "type": "mode" } | { "type": "rule", rule: Shown, } | { "type": "outside" } | { "type": "envFile" } | { "type": "environmentDump" } | { "type": "destructiveGit", losses: Array<Loss>, } | { "type": "leavesSandbox" } | { "type": "noSandbox" } | { "type": "newHost" } | { "type": "hook", reason: Shown, };

export type AskedQuestion = { question: Shown, answer: Array<Shown>, };

export type Assignment = { role: Role, kind: Shown, 
/**
 * The files and folders that it alone may change.
 */
files: Array<Shown>, 
/**
 * The teammate's hidden thread, with its title, state and activity.
 */
row: ThreadRow, handOff: HandOff | null, };

export type AttachImage = { slot: DraftSlot, source: ImageSource, };

/**
 * An image in a draft or a message. `load_image` gives its content.
 */
export type Attachment = { id: ImageId, width: number, height: number, };

/**
 * The agents of all open projects. Each update replaces the last.
 */
export type Board = { 
/**
 * The newest 200 that are not archived, newest first. A subagent is here only if it has a worktree of its own.
 */
agents: Array<Agent>, 
/**
 * Every open request, oldest first.
 */
inbox: Array<InboxEntry>, 
/**
 * One for each target branch with a merge that has not been cleared.
 */
queues: Array<MergeQueue>, };

export type Branch = { 
/**
 * A remote one's starts with its remote.
 */
name: Shown, remote: boolean, at: number, subject: Shown, };

/**
 * One measure in one scope.
 */
export type Budget = { scope: BudgetScope, measure: Measure, 
/**
 * For a run, by the thread's latest one.
 */
used: number, 
/**
 * The limit in force.
 */
limit: number | null, 
/**
 * The limit in the settings. It differs where the thread, or today, has one of its own.
 */
usualLimit: number | null, };

export type BudgetScope = "run" | "thread" | "day";

/**
 * The budget that ended a run.
 */
export type BudgetStop = { scope: BudgetScope, measure: Measure, limit: number, used: number, 
/**
 * What the next request could take with the shortest useful reply. It can be why a run stops below its limit.
 */
needed: number, };

export type CallStatus = "waiting" | "running" | "succeeded" | "failed" | "denied" | "unanswered" | "skipped" | "stopped" | "unknown";

/**
 * An edit card of a plan.
 */
export type CardId = string;

export type ChangedFile = { id: FileId, 
/**
 * It changes whenever `file_diff` would give something else.
 */
version: Version, path: Shown, renamedFrom: Shown | null, change: FileChange, added: number, removed: number, 
/**
 * Set where a file that stays has changed its kind.
 */
mode: ModeChange | null, 
/**
 * It is a test that was changed or deleted.
 */
test: boolean, 
/**
 * It is a lock file, and starts collapsed.
 */
lockFile: boolean, 
/**
 * In a thread's scope: others' changes could not be told from the thread's, so they show too.
 */
mixed: boolean, viewed: boolean, 
/**
 * How much of it is in Git's index. None in the scopes other than `uncommitted` and `staged`.
 */
staged: Share | null, 
/**
 * How much of it the user has kept. None outside the three scopes of a thread.
 */
kept: Share | null, };

export type Check = { name: Shown, command: Shown, 
/**
 * It is saved in Treadle's own data, so `remove_check` takes it. Others are in a settings file.
 */
removable: boolean, 
/**
 * It drives the application in a browser, and `command` starts that.
 */
isVerification: boolean, status: CheckStatus, 
/**
 * For this content, or else the latest.
 */
receipt: Receipt | null, 
/**
 * Why it was skipped for this content.
 */
skipped: Shown | null, };

export type CheckStatus = "passed" | "failed" | "stale" | "notRun";

/**
 * The workspace at one moment, and what had changed since the checkpoint before.
 */
export type Checkpoint = { id: CheckpointId, at: number, kind: CheckpointKind, 
/**
 * The command, the user's title, or a few words on what was done. None for `start`, `outside` and `edit`.
 */
subject: Shown | null, 
/**
 * The call that made it.
 */
item: ItemId | null, prompt: Prompt | null, 
/**
 * The first twenty.
 */
files: Array<TouchedFile>, moreFiles: number, 
/**
 * What the checks said of exactly this content. None if none ran on it.
 */
checks: CheckStatus | null, 
/**
 * Its content has been cleaned up, so it can be neither compared nor rewound to.
 */
expired: boolean, };

export type CheckpointId = string;

export type CheckpointKind = "start" | "outside" | "edit" | "command" | "saved" | "rewind" | "revert" | "git";

/**
 * At least one option or some text.
 */
export type Choice = { 
/**
 * Indexes into the question's options.
 */
options: Array<number>, text: string | null, };

/**
 * A page that was really fetched.
 */
export type Citation = { title: Shown, 
/**
 * Where the last redirect led.
 */
url: Shown, };

export type CleanCheckpoints = { project: ProjectId, 
/**
 * Otherwise all of the project's.
 */
onlyArchived: boolean, };

export type CommandEnd = { "type": "exited", code: number, } | { "type": "signalled", signal: number, } | { "type": "timedOut" } | { "type": "stopped" };

export type Comment = { id: CommentId, file: FileId, path: Shown, text: Shown, 
/**
 * The lines that it was made on.
 */
quote: Array<Shown>, };

export type CommentId = string;

export type CommentOnElement = { thread: ThreadId, 
/**
 * Of the pick.
 */
serial: number, comment: string, 
/**
 * The visible part of the preview's frame.
 */
area: Area, };

/**
 * Where a comment's lines are now.
 */
export type CommentPlace = { comment: CommentId, 
/**
 * None if they are on neither side any more.
 */
lines: LineRange | null, };

export type Commit = { workspace: WorkspaceId, 
/**
 * Its timeline gets the checkpoint, should a hook change files.
 */
thread: ThreadId | null, message: string, 
/**
 * From the scope `uncommitted`, as they are on disk. It may be empty for an amend, and must be with `staged`.
 */
files: Array<ReviewedFile>, 
/**
 * Commits what is staged. It is the version of the scope `staged`.
 */
staged: Version | null, 
/**
 * The last commit, which this one takes the place of.
 */
amend: CommitId | null, };

/**
 * The hash of a commit, or of a stash.
 */
export type CommitId = string;

/**
 * `output` is what Git and its hooks printed.
 */
export type CommitOutcome = { "type": "committed", shortHash: Shown, output: Shown, } | { "type": "refused", output: Shown, };

/**
 * A page of 100, the newest first.
 */
export type CommitPage = { commits: Array<CommitRow>, hasMore: boolean, };

export type CommitRow = { id: CommitId, subject: Shown, 
/**
 * The rest of its message.
 */
body: Shown, author: Shown, at: number, };

export type ComparePlans = { thread: ThreadId, from: number, to: number, };

export type CompletePath = { workspace: WorkspaceId, 
/**
 * What follows the `@`. It may be empty.
 */
query: string, };

/**
 * Where one command runs.
 */
export type Confinement = "sandboxed" | "partlySandboxed" | "unsandboxed";

/**
 * A file with conflict markers, from top to bottom.
 */
export type Conflict = { 
/**
 * Empty for a binary file, or one that a side has deleted. Then only a whole side can be taken.
 */
parts: Array<ConflictPart>, oursExists: boolean, theirsExists: boolean, version: Version, };

export type ConflictChoice = "ours" | "theirs" | "both";

export type ConflictPart = { "type": "agreed", lines: Array<Shown>, omitted: number, } | { "type": "disputed", oursLabel: Shown, ours: Array<Shown>, theirsLabel: Shown, theirs: Array<Shown>, };

/**
 * The model took the key, called a tool and read its result.
 */
export type ConnectionTest = { durationMs: number, };

/**
 * Threads that attempt the same task.
 */
export type ContestId = string;

/**
 * Who carries a plan out.
 */
export type Crew = "agent" | "team" | "batch";

/**
 * An image as a `data:` URL.
 */
export type DataUrl = string;

/**
 * Who or what allowed or refused an action.
 */
export type Decider = { "type": "user" } | { "type": "mode", mode: Mode, } | { "type": "rule", rule: Shown, source: Source, } | { "type": "readOnly" } | { "type": "check" } | { "type": "plan" } | { "type": "hook" } | { "type": "timeout" } | { "type": "nobody" } | { "type": "policy" };

/**
 * One version of a long text on the team's board.
 */
export type Deliverable = { name: Shown, 
/**
 * Counted from 1.
 */
version: number, author: Role, at: number, bytes: number, };

/**
 * When a message that is sent during a run reaches the agent.
 */
export type Delivery = "steer" | "afterRun";

export type DetachImage = { slot: DraftSlot, image: ImageId, };

/**
 * A paired browser, or a script's token.
 */
export type Device = { id: DeviceId, name: Shown, 
/**
 * Without this it can only read.
 */
controls: boolean, addedAt: number, };

export type DeviceId = string;

export type Diagnose = { 
/**
 * With none, only what holds everywhere.
 */
project: ProjectId | null, 
/**
 * Also calls the default model, which costs a little, and starts each MCP server and agent.
 */
thorough: boolean, };

export type Diff = { added: number, removed: number, hunks: Array<Hunk>, 
/**
 * Lines left out at the end because the diff is too long.
 */
omittedLines: number, };

export type DiffImage = { url: DataUrl, bytes: number, };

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
 * Up to 2,000 lines of the new side, counted from 1.
 */
export type DiffLines = { file: OfChangedFile, first: number, count: number, };

export type DiffSide = "old" | "new";

export type Direction = { title: Shown, 
/**
 * Markdown. It may be empty.
 */
approach: Shown, tradeoffs: Array<Shown>, 
/**
 * One to fifty.
 */
items: Array<PlanItem>, };

/**
 * A box whose unsent text is kept.
 */
export type DraftSlot = { "type": "newThread", project: ProjectId, } | { "type": "thread", thread: ThreadId, } | { "type": "commit", workspace: WorkspaceId, } | { "type": "fileEdits" } | { "type": "comments" };

/**
 * A change that the agent proposes.
 */
export type EditCard = { id: CardId, 
/**
 * It can be applied only while this is the latest.
 */
revision: number, summary: Shown, 
/**
 * Of the plan as YAML.
 */
diff: Diff, };

export type EditComment = { thread: ThreadId, comment: CommentId, 
/**
 * None deletes it.
 */
text: string | null, };

export type EditQueued = { thread: ThreadId, message: MessageId, text: string, delivery: Delivery, 
/**
 * What the message is. It cannot change.
 */
kind: MessageKind, };

/**
 * How hard a model thinks. One that lacks a level takes its nearest.
 */
export type Effort = "low" | "medium" | "high" | "max";

/**
 * Why a run ended.
 */
export type EndReason = "completed" | "stopped" | "interrupted" | "failed" | "overBudget" | "noProgress" | "checksFailed" | "blocked";

export type ErrorCode = "invalidInput" | "forbidden" | "notFound" | "busy" | "stale" | "conflict" | "folderMissing" | "settings" | "noModel" | "missingKey" | "wrongKey" | "noKeychain" | "noPrice" | "overBudget" | "noToolCalls" | "unreachable" | "provider" | "checksFailed" | "setup" | "noRepository" | "gitHub" | "unauthorized" | "rateLimited" | "inProgress" | "git" | "storage" | "internal";

/**
 * What the engine saw when it drove the application.
 */
export type Evidence = { 
/**
 * The first is the application's start.
 */
steps: Array<EvidenceStep>, 
/**
 * The page's console and its failed requests.
 */
console: Array<Shown>, };

export type EvidenceStep = { action: Shown, isAssertion: boolean, 
/**
 * None if it was not reached.
 */
passed: boolean | null, observed: Shown, screenshot: Attachment | null, };

export type ExportFormat = "markdown" | "json";

export type ExportPlan = { thread: ThreadId, revision: number, format: PlanFormat, };

export type ExportThread = { thread: ThreadId, format: ExportFormat, };

/**
 * One thing that adds to what agents know or can do.
 */
export type Extension = { id: ExtensionId, kind: ExtensionKind, 
/**
 * A hook's is its event, with its matcher in brackets.
 */
name: Shown, 
/**
 * A description, a command line or an address.
 */
summary: Shown, source: Provenance, 
/**
 * The file that it comes from.
 */
file: Shown | null, status: ExtensionStatus, 
/**
 * Why it has failed, is missing or is set aside.
 */
problem: Shown | null, 
/**
 * An estimate of what it adds to each request once it is loaded. Instructions and skills have one.
 */
tokens: number | null, 
/**
 * How many tools an MCP server offers, once it has been started.
 */
tools: number | null, 
/**
 * False for the administrator's.
 */
canSwitch: boolean, canRemove: boolean, 
/**
 * An MCP server that is reached over HTTP, and so can be signed in to.
 */
isRemote: boolean, };

export type ExtensionDetail = { 
/**
 * What it holds: a file's text, a hook's settings, a server's tools or a plugin's parts. Plain text.
 */
text: Shown, 
/**
 * What `trust_extension` takes. It is set where there is something to trust, which `text` then shows.
 */
version: Version | null, 
/**
 * The last 200 lines since Treadle started, oldest first.
 */
log: Array<LogLine>, };

/**
 * It follows from the kind, the name and the source.
 */
export type ExtensionId = string;

export type ExtensionKind = "instructions" | "skill" | "hook" | "server" | "plugin" | "languageServer" | "web" | "agent";

export type ExtensionStatus = "ready" | "starting" | "running" | "off" | "untrusted" | "changed" | "needsSignIn" | "failed" | "missing" | "setAside";

export type FailedStart = { 
/**
 * Its index among the tasks.
 */
task: number, model: Shown, error: ApiError, };

export type FileChange = "added" | "modified" | "deleted" | "renamed" | "conflicted";

export type FileDiff = { "type": "text", diff: Diff, 
/**
 * One for each of the diff's hunks.
 */
facts: Array<HunkFacts>, 
/**
 * How many lines the new side has, for `diff_lines`.
 */
newLines: number, } | { "type": "image", old: DiffImage | null, new: DiffImage | null, } | { "type": "binary", oldBytes: number | null, newBytes: number | null, } | { "type": "tooLarge", bytes: number, } | { "type": "repository" };

/**
 * One file of a patch.
 */
export type FileEdit = { path: Shown, renamedFrom: Shown | null, change: FileChange, diff: Diff | null, };

/**
 * A changed file in a review. It stays the same for as long as the file's name does.
 */
export type FileId = string;

export type FileMode = "plain" | "executable" | "link";

/**
 * Part of a text file in a workspace.
 */
export type FileText = { lines: Array<Shown>, omittedLines: number, 
/**
 * What `save_file` takes. None if the file is not shown whole or is over 1 MiB, and so cannot be edited.
 */
version: Version | null, };

export type FindPullRequest = { project: ProjectId, 
/**
 * Its number or its address.
 */
pull: string, };

/**
 * What a deep review has found. The gravest come first.
 */
export type Finding = { id: FindingId, kind: ReviewKind, severity: Severity, state: FindingState, title: Shown, 
/**
 * Markdown.
 */
body: Shown, 
/**
 * As in a review's list of files. The file need not be in that.
 */
file: FileId, path: Shown, 
/**
 * Where its lines are in the file as it is now. None if they are gone.
 */
lines: LineRange | null, 
/**
 * The first of the lines that it was made on.
 */
quote: Array<Shown>, 
/**
 * How many reports were merged into it.
 */
reports: number, 
/**
 * It has been handed to the agent, and is verified again once that has finished.
 */
isBeingFixed: boolean, 
/**
 * Oldest first. The first is its report.
 */
history: Array<FindingStep>, };

export type FindingId = string;

export type FindingJudge = "reviewer" | "verifier" | "user";

/**
 * The user can accept or reject a `draft` or a `validated` one, mark an `accepted` one as fixed or reject it, and accept
 * a `rejected` or `fixed` one again.
 */
export type FindingState = "draft" | "validated" | "accepted" | "fixed" | "rejected";

export type FindingStep = { state: FindingState, by: FindingJudge, 
/**
 * It may be empty.
 */
reason: Shown, evidence: Array<Proof>, at: number, };

export type Firing = { at: number, 
/**
 * None with no error means that it is starting, or that its host died just then.
 */
thread: ThreadId | null, 
/**
 * Why no run started.
 */
error: ApiError | null, };

export type FixFindings = { thread: ThreadId, findings: Array<FindingId>, };

/**
 * One folder: folders first, then by name. `.git` is left out.
 */
export type Folder = { 
/**
 * The first 5,000.
 */
entries: Array<FolderEntry>, omitted: number, };

export type FolderEntry = { name: Shown, isFolder: boolean, ignored: boolean, };

/**
 * A folder that was added to a thread.
 */
export type FolderId = string;

export type ForkCheckpoint = { thread: ThreadId, checkpoint: CheckpointId, };

export type ForkThread = { thread: ThreadId, 
/**
 * The user's message goes into the new thread's draft. Any other item is the last that it has. None takes all.
 */
item: ItemId | null, };

export type Fragment = { text: Shown, matched: boolean, };

export type GitAction = { "type": "createBranch", name: string, } | { "type": "switchBranch", name: string, } | { "type": "deleteBranch", name: string, } | { "type": "stash", message: string, } | { "type": "applyStash", stash: CommitId, pop: boolean, } | { "type": "dropStash", stash: CommitId, } | { "type": "fetch" } | { "type": "pull" } | { "type": "push", force: boolean, } | { "type": "rebase", onto: string, } | { "type": "cherryPick", commit: CommitId, } | { "type": "continue" } | { "type": "skip" } | { "type": "abort" } | { "type": "bisect", good: CommitId, check: string, };

export type GitEnd = "done" | "conflicts" | "failed" | "started";

/**
 * It makes no request.
 */
export type GitHubAccount = { host: Shown, 
/**
 * As `owner/name`.
 */
repository: Shown, 
/**
 * `command` stands for `gh`.
 */
token: KeySource, };

export type GitLog = { workspace: WorkspaceId, 
/**
 * None for what is checked out.
 */
branch: string | null, skip: number, };

export type GitOperation = "rebase" | "cherryPick" | "merge" | "revert" | "bisect";

export type GitOutcome = { end: GitEnd, 
/**
 * What Git and its hooks printed. The only escape sequences in it are SGR colours.
 */
output: Shown, 
/**
 * Set if files changed. `undo` of it brings their content back.
 */
checkpoint: CheckpointId | null, };

/**
 * What an action would do. Each list has its first hundred.
 */
export type GitPreview = { 
/**
 * The command line that would run.
 */
command: Shown, 
/**
 * Those that it would bring in, send, replay or search.
 */
commits: Array<CommitRow>, 
/**
 * Those that it would drop from a branch, the stash or the remote, and that nothing else has.
 */
lost: Array<CommitRow>, 
/**
 * The files that it would change here.
 */
files: Array<TouchedFile>, moreFiles: number, version: Version, };

/**
 * Each update replaces the last.
 */
export type GitState = { "type": "repository", 
/**
 * None when no branch is checked out.
 */
branch: Shown | null, 
/**
 * None on a branch with no commit yet.
 */
head: CommitRow | null, upstream: Upstream | null, hasRemote: boolean, 
/**
 * Up to 500, the local ones first, then the most recently changed.
 */
branches: Array<Branch>, 
/**
 * Up to 100, the newest first.
 */
stashes: Array<CommitRow>, 
/**
 * What has stopped halfway.
 */
operation: GitOperation | null, 
/**
 * The files that are not resolved yet, relative to the workspace.
 */
conflicts: Array<Shown>, } | { "type": "noRepository" } | { "type": "failed", error: ApiError, };

/**
 * What `/goal` has set.
 */
export type Goal = { condition: Shown, state: GoalState, 
/**
 * Behind the latest verdict. It is empty before the first.
 */
reason: Shown, };

export type GoalState = "unmet" | "met" | "blocked" | "outOfBudget";

export type GrantScope = "thread" | "project";

export type HandOff = { status: HandOffStatus, 
/**
 * In its own words.
 */
changes: Array<Shown>, findings: Array<Shown>, evidence: Array<Proof>, nextStep: Shown, };

export type HandOffStatus = "done" | "partial" | "blocked";

export type Header = { name: string, 
/**
 * `${NAME}` stands for an environment variable. A value that looks like a key is refused.
 */
value: string, };

/**
 * A thread whose title or content has the words that were searched for.
 */
export type Hit = { thread: ThreadId, title: Shown, projectName: Shown, archived: boolean, 
/**
 * None where the title matched.
 */
item: ItemId | null, 
/**
 * One line around the match.
 */
excerpt: Array<Fragment>, };

export type Hunk = { 
/**
 * The enclosing function or heading, if Git finds one.
 */
heading: Shown, 
/**
 * Line numbers start at 1.
 */
oldStart: number, newStart: number, lines: Array<DiffLine>, };

export type HunkFacts = { 
/**
 * None where only the whole file can be acted on.
 */
id: HunkId | null, 
/**
 * As the file's.
 */
staged: Share | null, kept: Share | null, 
/**
 * The open thread's steps that made it, the newest first, and at most three.
 */
steps: Array<StepLink>, };

/**
 * It follows from the hunk's lines, so it names nothing once they have changed.
 */
export type HunkId = string;

/**
 * A stored image. It follows from the content.
 */
export type ImageId = string;

export type ImageSource = { "type": "bytes", base64: string, } | { "type": "clipboard" } | { "type": "dialog" };

export type ImportId = string;

export type ImportKind = "allow" | "ask" | "deny" | "server" | "file";

export type ImportSettings = { items: Array<ImportId>, };

/**
 * Something in the user's settings for another agent that Treadle's do not have.
 */
export type Importable = { id: ImportId, from: OtherAgent, kind: ImportKind, 
/**
 * The rule, or the server's name with its command line or address.
 */
text: Shown, 
/**
 * It holds credentials, which would go into the keychain.
 */
hasSecrets: boolean, 
/**
 * Why it cannot be imported. A file that cannot be read is an entry with this.
 */
problem: Shown | null, };

export type InView = { 
/**
 * The thread whose transcript the window shows.
 */
thread: ThreadId | null, 
/**
 * The window shows the inbox.
 */
inbox: boolean, };

export type InboxEntry = { 
/**
 * The thread that waits. For a subagent's request it is the parent, and a merge's checks have a hidden one.
 */
row: ThreadRow, request: Request, since: number, };

export type InstallPlugin = { preview: PreviewId, };

export type IssueRow = { number: number, title: Shown, author: Shown, labels: Array<Shown>, };

/**
 * One thing in a transcript.
 */
export type Item = { id: ItemId, body: ItemBody, };

export type ItemBody = { "type": "user", text: Shown, images: Array<Attachment>, 
/**
 * The `@` mentions whose content went to the model with the message.
 */
mentions: Array<Mention>, } | { "type": "assistant", text: Shown, streaming: boolean, } | { "type": "thinking", text: Shown, streaming: boolean, } | { "type": "tool", call: ToolCall, status: CallStatus, 
/**
 * Why the call failed, or the reason given for denying it.
 */
problem: Shown | null, 
/**
 * The output was too long to show or to tell the model. `read_artifact` gives all that was kept.
 */
artifact: Artifact | null, 
/**
 * The user ran it with `!`.
 */
byUser: boolean, 
/**
 * The engine ran it as the check of this name.
 */
check: Shown | null, 
/**
 * The engine ran it to set up the worktree.
 */
setup: boolean, } | { "type": "received", from: ThreadId, title: Shown, 
/**
 * Markdown.
 */
text: Shown, subagent: boolean, } | { "type": "monitored", source: Shown, text: Shown, } | { "type": "compacted", 
/**
 * Markdown.
 */
summary: Shown, 
/**
 * Both are estimates.
 */
tokensBefore: number, tokensAfter: number, } | { "type": "fellBack", from: Shown, to: Shown, } | { "type": "rewound" } | { "type": "bisected", check: Shown, commit: CommitRow | null, problem: Shown | null, } | { "type": "loaded", kind: LoadedKind, 
/**
 * A file, a skill's name or a hook's event.
 */
name: Shown, text: Shown, } | { "type": "notice", text: Shown, } | { "type": "judged", state: GoalState, reason: Shown, } | { "type": "concluded", 
/**
 * Markdown.
 */
text: Shown, } | { "type": "nudged" } | { "type": "runEnded", reason: EndReason, error: ApiError | null, 
/**
 * Set when the reason is `overBudget`.
 */
budget: BudgetStop | null, durationMs: number, };

/**
 * Unique within a thread. An item keeps its id from its first live text on.
 */
export type ItemId = string;

/**
 * Consecutive items, oldest first.
 */
export type ItemPage = { items: Array<Item>, hasOlder: boolean, };

export type ItemProgress = { item: PlanItem, state: ItemState, 
/**
 * Why it is not completed, or why a batch has not landed it.
 */
problem: Shown | null, 
/**
 * The thread that a batch has given it to.
 */
worker: ThreadRow | null, merge: MergeState | null, };

export type ItemState = "pending" | "inProgress" | "failing" | "completed";

/**
 * A command that outlives its step.
 */
export type Job = { 
/**
 * Counted from 1 in its thread.
 */
number: number, command: Shown, description: Shown | null, state: JobState, startedAt: number, confinement: Confinement, 
/**
 * The TCP ports that its processes listen on.
 */
ports: Array<number>, 
/**
 * The user started it with Run.
 */
isLaunch: boolean, 
/**
 * Another process hosts it, so it has no preview here and its output shows only once it has ended.
 */
isElsewhere: boolean, };

export type JobAction = "list" | "read" | "wait" | "type" | "stop" | "monitor";

export type JobState = { "type": "running" } | { "type": "ended", end: CommandEnd | null, };

/**
 * Each update replaces the last.
 */
export type Jobs = { 
/**
 * The newest first.
 */
jobs: Array<Job>, monitors: Array<Monitor>, };

export type JudgeFinding = { thread: ThreadId, finding: FindingId, state: FindingState, 
/**
 * It may be empty.
 */
reason: string, };

export type KeySource = "none" | "environment" | "keychain" | "command";

export type Launch = { serial: number, project: ProjectId | null, 
/**
 * Set where a notification was clicked. The window opens this thread, and starts none.
 */
thread: ThreadId | null, 
/**
 * Why there is no project.
 */
error: ApiError | null, };

export type LendTerminal = { terminal: TerminalId, 
/**
 * Up to 240. With 0 it is taken back.
 */
minutes: number, };

export type LineKind = "context" | "added" | "removed";

/**
 * Counted from 1, both ends included.
 */
export type LineRange = { side: DiffSide, first: number, last: number, };

export type ListApprovals = { 
/**
 * With none, all projects.
 */
project: ProjectId | null, thread: ThreadId | null, before: number | null, };

/**
 * A file of instructions that is in a thread's context.
 */
export type LoadedInstructions = { file: Shown, 
/**
 * An estimate.
 */
tokens: number, };

export type LoadedKind = "instructions" | "skill" | "hook" | "diagnostics" | "gitHub";

export type Lock = "rules" | "hooks" | "mcpServers" | "fullMode";

export type LogLine = { at: number, text: Shown, };

export type LookupKind = "tools" | "repositoryMap" | "output" | "threads" | "skill";

/**
 * What a destructive Git command would take away.
 */
export type Loss = { kind: LossKind, 
/**
 * The first twenty. None if they could not be worked out; empty if there is nothing to lose right now.
 */
items: Array<Shown> | null, more: number, };

export type LossKind = "changes" | "untrackedFiles" | "commits" | "stashes" | "remoteHistory";

export type Marketplace = { name: Shown, plugins: Array<OfferedPlugin>, problem: Shown | null, };

export type Measure = "money" | "tokens" | "turns" | "time";

/**
 * Each update replaces the last.
 */
export type Memory = { 
/**
 * The thread's, the project's and then the user's, each newest first.
 */
notes: Array<Note>, 
/**
 * An estimate of those that are in the prompt.
 */
tokens: number, budgetTokens: number, };

export type Mention = { 
/**
 * A folder's ends in a slash.
 */
path: Shown, 
/**
 * Counted from 1. Both are set where only some lines were named.
 */
firstLine: number | null, lastLine: number | null, };

export type Merge = { id: MergeId, thread: ThreadId, title: Shown, state: MergeState, 
/**
 * Why it did not land.
 */
error: ApiError | null, 
/**
 * The hidden thread whose transcript has the setup and the checks. None if none ran, as where there are no checks.
 */
log: ThreadId | null, 
/**
 * The short hash that the target moved to.
 */
commit: Shown | null, };

/**
 * Changes that Git could not merge. Sharing a file is not enough.
 */
export type MergeConflict = { with: Rival, 
/**
 * The first fifty.
 */
files: Array<Shown>, };

/**
 * One thread's turn in the merge queue.
 */
export type MergeId = string;

/**
 * A worktree's work as it is now, uncommitted changes included.
 */
export type MergePreview = { target: Shown, changes: Tally, 
/**
 * The first 200.
 */
files: Array<TouchedFile>, 
/**
 * The branch's own.
 */
commits: number, 
/**
 * The files that conflict with the target.
 */
conflicts: Array<Shown>, 
/**
 * The names of the checks that must pass on the combined tree.
 */
checks: Array<Shown>, version: Version, };

export type MergeQueue = { project: ProjectId, target: Shown, 
/**
 * In the order in which they land.
 */
merges: Array<Merge>, };

export type MergeState = "waiting" | "building" | "checking" | "moving" | "merged" | "conflict" | "checksFailed" | "failed";

export type MergeThread = { thread: ThreadId, 
/**
 * One commit in place of the branch's own.
 */
squash: boolean, 
/**
 * For the squashed commit, or else for the one that holds the uncommitted work. Default: the thread's title.
 */
message: string | null, 
/**
 * Of the preview. With none, the work is taken as it is now.
 */
version: Version | null, };

/**
 * A queued message.
 */
export type MessageId = string;

export type MessageKind = "prompt" | "shell" | "compact" | "check" | "bisect" | "launch" | "feedback";

/**
 * What the agent may do without asking.
 */
export type Mode = "plan" | "ask" | "acceptEdits" | "auto" | "full";

export type ModeChange = { from: FileMode, to: FileMode, };

/**
 * None is unknown.
 */
export type ModelFacts = { contextWindow: number | null, maxOutputTokens: number | null, images: boolean | null, prices: Prices | null, };

/**
 * What is known of a model, from the catalogue and the user's settings.
 */
export type ModelInfo = { facts: ModelFacts, 
/**
 * It has levels of effort, or might.
 */
takesEffort: boolean, 
/**
 * The settings hold some of the facts.
 */
overridden: boolean, };

/**
 * It wakes its thread when something happens.
 */
export type Monitor = { number: number, 
/**
 * One of these two is set.
 */
job: number | null, url: Shown | null, 
/**
 * With none, it waits for the job's end or for any message.
 */
pattern: Shown | null, expiresAt: number, };

export type MoveQueued = { thread: ThreadId, message: MessageId, 
/**
 * None for the end of the queue.
 */
before: MessageId | null, };

export type Named = { name: string, };

/**
 * Each goes into the user's own settings.
 */
export type NewExtension = { "type": "server", name: string, target: string, } | { "type": "agent", name: string, command: string, } | { "type": "searxng", url: string, };

export type NewWorktree = { 
/**
 * Its branch is `treadle/NAME`, with a number if that is taken. Default: the task's first words.
 */
name: string | null, 
/**
 * The local branch that it starts from and is merged into. Default: the one that is checked out.
 */
base: string | null, 
/**
 * It gets a copy of the checkout's uncommitted changes. The base must then be what is checked out.
 */
withChanges: boolean, };

export type Note = { id: NoteId, scope: NoteScope, text: Shown, 
/**
 * The agent has proposed it, and it does nothing until the user keeps it.
 */
isProposed: boolean, 
/**
 * False also for one that the budget has no room for.
 */
isInPrompt: boolean, at: number, };

export type NoteId = string;

export type NoteScope = "thread" | "project" | "user";

export type OfAccess = { 
/**
 * With none, only what holds everywhere.
 */
project: ProjectId | null, };

export type OfCards = { thread: ThreadId, cards: Array<CardId>, };

/**
 * A file that a running `watch_review` has listed.
 */
export type OfChangedFile = { review: OfReview, file: FileId, ignoreWhitespace: boolean, };

export type OfCheck = { workspace: WorkspaceId, name: string, };

export type OfDeliverable = { thread: ThreadId, name: string, version: number, };

export type OfDevice = { device: DeviceId, };

export type OfExtension = { 
/**
 * The one that it was listed for.
 */
project: ProjectId | null, extension: ExtensionId, };

export type OfFile = { workspace: WorkspaceId, 
/**
 * Relative to the workspace.
 */
path: string, };

export type OfGitAction = { place: Place, action: GitAction, };

export type OfImage = { image: ImageId, };

export type OfJob = { thread: ThreadId, job: number, };

/**
 * The user's notes, with the project's and the thread's where those are named. A thread implies its project.
 */
export type OfMemory = { project: ProjectId | null, thread: ThreadId | null, };

export type OfMerge = { merge: MergeId, };

export type OfModel = { 
/**
 * As `provider/model`.
 */
model: string, };

export type OfMonitor = { thread: ThreadId, monitor: number, };

export type OfNote = { place: OfMemory, note: NoteId, };

export type OfProject = { project: ProjectId, };

export type OfProvider = { provider: ProviderId, };

export type OfQueuedMessage = { thread: ThreadId, message: MessageId, };

export type OfRequest = { request: RequestId, };

export type OfReview = { place: Place, scope: ReviewScope, };

export type OfRevision = { thread: ThreadId, revision: number, };

export type OfSchedule = { schedule: ScheduleId, };

export type OfSpending = { thread: ThreadId | null, };

export type OfTerminal = { terminal: TerminalId, };

export type OfThread = { thread: ThreadId, };

export type OfUsage = { 
/**
 * From 1 to 366, today included.
 */
days: number, };

export type OfWorkspace = { workspace: WorkspaceId, };

export type OfferedPlugin = { name: Shown, description: Shown, };

export type OlderItems = { thread: ThreadId, before: ItemId, };

export type OpenInEditor = { file: OfFile, line: number | null, };

export type OpenLink = { 
/**
 * Only `http` and `https` are opened.
 */
url: string, };

export type OpenPullRequest = { thread: ThreadId, title: string, body: string, 
/**
 * For a new one.
 */
draft: boolean, 
/**
 * Of the preview.
 */
version: Version, };

export type OtherAgent = "claudeCode" | "codex";

/**
 * Every project and thread, each newest first. Activity never changes the order. Hidden threads are left out.
 */
export type Overview = { projects: Array<Project>, threads: Array<ThreadRow>, 
/**
 * `threads` has only the rows that have changed. The others, and the order, are as they were.
 */
partial: boolean, 
/**
 * The latest folder named on a command line. The window starts a new thread there, once per `serial`.
 */
launch: Launch | null, };

/**
 * All of it comes from the page, and proves nothing.
 */
export type Page = { port: number, 
/**
 * With its query and fragment.
 */
path: Shown, 
/**
 * Since it was loaded. The newest hundred, oldest first.
 */
errors: Array<PageError>, picked: Picked | null, };

export type PageError = { text: Shown, 
/**
 * How often it came in a row.
 */
count: number, };

/**
 * It pairs one browser, once.
 */
export type PairingCode = { 
/**
 * As `7GQ2-M4XD`.
 */
code: Shown, expiresAt: number, };

/**
 * A file or folder whose name fits what was typed.
 */
export type PathMatch = { 
/**
 * The path from the workspace's root, in pieces. A folder's ends in a slash.
 */
path: Array<Fragment>, 
/**
 * What to put in the message: `@` and the path, quoted where it needs to be.
 */
mention: Shown, };

export type PauseSchedule = { schedule: ScheduleId, paused: boolean, };

/**
 * The element that the user has picked.
 */
export type Picked = { 
/**
 * It goes up with each pick.
 */
serial: number, selector: Shown, };

/**
 * A workspace, and the thread that is open in it. With no thread, checkpoints belong to the project itself.
 */
export type Place = { workspace: WorkspaceId, thread: ThreadId | null, };

/**
 * As JSON, this and its parts are also what `save_plan` takes.
 */
export type Plan = { title: Shown, 
/**
 * Markdown. It may be empty.
 */
summary: Shown, 
/**
 * One to three.
 */
directions: Array<Direction>, };

export type PlanApproval = { revision: number, 
/**
 * Counted from 0.
 */
direction: number, items: Array<ItemProgress>, };

export type PlanAuthor = "agent" | "user" | "cards" | "import";

export type PlanFormat = "json" | "yaml";

export type PlanItem = { 
/**
 * Up to 32 letters, digits, hyphens and underscores.
 */
id: Shown, title: Shown, 
/**
 * Markdown. It may be empty.
 */
details: Shown, 
/**
 * The ids of items in its direction.
 */
dependsOn: Array<Shown>, files: Array<Shown>, 
/**
 * At least one.
 */
acceptance: Array<Shown>, 
/**
 * At least one command.
 */
checks: Array<Shown>, };

export type PlanProgress = { done: number, total: number, };

export type PlanRevision = { number: number, author: PlanAuthor, at: number, 
/**
 * The files that it was made on.
 */
checkpoint: CheckpointId | null, };

/**
 * A thread's plan. Each update replaces the last.
 */
export type Plans = { 
/**
 * Oldest first, numbered from 1. None ever changes.
 */
revisions: Array<PlanRevision>, 
/**
 * The last of them.
 */
latest: Plan | null, 
/**
 * Whether the files differ from those that the latest was made on. None where that is not known.
 */
codeHasMoved: boolean | null, 
/**
 * Those that have been neither applied nor dismissed.
 */
cards: Array<EditCard>, 
/**
 * It may be of an earlier revision than the latest.
 */
approval: PlanApproval | null, };

export type PluginPart = { 
/**
 * `agent` stands for a subagent's profile here.
 */
kind: ExtensionKind, name: Shown, 
/**
 * A description, or the command that it would run.
 */
summary: Shown, };

/**
 * A plugin that has been fetched and checked, and not yet installed.
 */
export type PluginPreview = { id: PreviewId, name: Shown, version: Shown | null, description: Shown, 
/**
 * The Git commit that it is pinned to.
 */
commit: Shown | null, signature: Signature, 
/**
 * All that it would add.
 */
parts: Array<PluginPart>, files: number, bytes: number, replaces: Replaces, };

export type PluginSource = { "type": "folder" } | { "type": "zip" } | { "type": "git", url: string, commit: string, } | { "type": "marketplace", marketplace: string, plugin: string, } | { "type": "update", plugin: string, };

export type PluginSources = { marketplaces: Array<Marketplace>, publishers: Array<Publisher>, };

/**
 * How the window was left.
 */
export type Preferences = { theme: Theme, 
/**
 * In percent.
 */
zoom: number | null, 
/**
 * The open thread. With none, a new thread in `project` is open.
 */
thread: ThreadId | null, project: ProjectId | null, 
/**
 * The Agents view is open in its place.
 */
agentsOpen: boolean, notificationsOff: boolean, 
/**
 * A new thread gets a worktree.
 */
newWorktree: boolean, 
/**
 * A merge keeps the branch's commits.
 */
keepCommits: boolean, sidebarHidden: boolean, paneHidden: boolean, 
/**
 * In CSS pixels.
 */
paneWidth: number | null, 
/**
 * Of the drawer with the terminals and jobs, in CSS pixels.
 */
drawerHeight: number | null, splitDiffs: boolean, ignoreWhitespace: boolean, fileTreeHidden: boolean, };

/**
 * What a thread's jobs serve. Each update replaces the last.
 */
export type Preview = { 
/**
 * The running ones first. One whose job has ended stays until its port is served again.
 */
servers: Array<Server>, 
/**
 * The latest job that Run has started.
 */
launch: Job | null, 
/**
 * The saved one first, if there is one.
 */
recipes: Array<Recipe>, 
/**
 * What the page in the frame has last said of itself.
 */
page: Page | null, };

/**
 * A plugin that waits to be installed.
 */
export type PreviewId = string;

export type PreviewSchedule = { 
/**
 * As for `save_schedule`.
 */
when: string, };

/**
 * For a million tokens.
 */
export type Prices = { inputMicros: number, outputMicros: number, cacheReadMicros: number, cacheWriteMicros: number, };

/**
 * One thing that Treadle relies on.
 */
export type Probe = { area: ProbeArea, name: Shown, state: ProbeState, 
/**
 * What was seen, or why nothing was tried.
 */
detail: Shown, 
/**
 * Each failure has one.
 */
fix: Shown | null, };

export type ProbeArea = "settings" | "git" | "sandbox" | "keychain" | "provider" | "browser" | "extension";

export type ProbeState = "passed" | "failed" | "notProbed";

/**
 * A kind of subagent.
 */
export type Profile = { name: Shown, description: Shown, 
/**
 * None for one that is built in.
 */
file: Shown | null, 
/**
 * Why it cannot be used.
 */
problem: Shown | null, };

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

export type ProjectStorage = { project: ProjectId, name: Shown, bytes: number, checkpoints: number, 
/**
 * How many of them belong to archived threads.
 */
archived: number, };

/**
 * The user's message that a step was working on.
 */
export type Prompt = { item: ItemId, 
/**
 * Its start.
 */
text: Shown, };

/**
 * A call that was really made.
 */
export type Proof = { thread: ThreadId, item: ItemId, 
/**
 * Its command, path, pattern or address.
 */
call: Shown, 
/**
 * As the engine saw it.
 */
status: CallStatus, 
/**
 * What the agent says that it shows.
 */
shows: Shown, };

/**
 * What confines commands on this machine, as a trial run showed.
 */
export type Protection = { kind: ProtectionKind, 
/**
 * Why a stronger kind is not in use.
 */
problem: Shown | null, };

export type ProtectionKind = "bubblewrapAndLandlock" | "bubblewrap" | "landlock" | "seatbelt" | "none";

export type Protocol = "anthropic" | "responses" | "chat" | "gemini" | "ollama";

export type Provenance = { "type": "builtIn" } | { "type": "installed" } | { "type": "managed" } | { "type": "flag" } | { "type": "project" } | { "type": "user" } | { "type": "plugin", name: Shown, };

export type Provider = { id: ProviderId, 
/**
 * Such as “OpenRouter”. A custom provider's is its id.
 */
name: Shown, kind: ProviderKind, 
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
problem: ApiError | null, 
/**
 * Set for the kinds `server` and `custom`, which `save_provider` can change.
 */
options: ProviderOptions | null, 
/**
 * Set for an Ollama server that has no model which calls tools: one that `pull_model` can fetch.
 */
pullOffer: Shown | null, };

/**
 * The part of a model's name before the slash.
 */
export type ProviderId = string;

export type ProviderKind = "vendor" | "preset" | "local" | "server" | "custom" | "agent";

export type ProviderOptions = { protocol: Protocol, 
/**
 * The longest silence in a reply.
 */
timeoutSeconds: number, 
/**
 * The names of the extra headers. Their values are never shown.
 */
headerNames: Array<Shown>, 
/**
 * A command that prints the key.
 */
keyCommand: Shown | null, 
/**
 * The key may go to this address over plain HTTP.
 */
allowsHttp: boolean, };

export type Providers = { providers: Array<Provider>, 
/**
 * Whether there is an OS keychain to save keys in.
 */
keychain: boolean, };

export type Publisher = { name: Shown, 
/**
 * An Ed25519 public key in Base64.
 */
key: Shown, };

export type PullCheck = { name: Shown, state: PullCheckState, url: Shown | null, 
/**
 * Set for a job of GitHub Actions, whose log can be sent to the agent.
 */
job: number | null, };

export type PullCheckState = "pending" | "passed" | "failed" | "skipped";

/**
 * All that opening a pull request would send.
 */
export type PullDraft = { 
/**
 * As `host/owner/name`.
 */
repository: Shown, head: Shown, base: Shown, 
/**
 * The branch has this one open already, and its text would be replaced.
 */
existing: number | null, title: Shown, 
/**
 * Markdown, for the user to edit.
 */
body: Shown, 
/**
 * Markdown. The engine adds it below the body, and it cannot be edited.
 */
receipt: Shown, 
/**
 * The first hundred that would be pushed.
 */
commits: Array<CommitRow>, 
/**
 * The places in them that hold a secret. With any, nothing is sent.
 */
secrets: Array<Shown>, version: Version, };

export type PullPart = { "type": "log", job: number, } | { "type": "remark", remark: RemarkId, };

/**
 * Each update replaces the last. Nothing follows `done` or `failed`.
 */
export type PullProgress = { "type": "working", status: Shown, completedBytes: number, totalBytes: number, } | { "type": "done" } | { "type": "failed", error: ApiError, };

export type PullRequest = { number: number, url: Shown, title: Shown, state: PullState, 
/**
 * For its latest commit.
 */
checks: Array<PullCheck>, 
/**
 * Reviews and comments, oldest first. They are other people's text.
 */
remarks: Array<Remark>, };

export type PullState = "draft" | "open" | "merged" | "closed";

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

export type QueuedMessage = { id: MessageId, kind: MessageKind, delivery: Delivery, text: Shown, images: Array<Attachment>, };

export type Quote = { serial: number, place: Place, text: Shown, };

export type QuoteTerminal = { terminal: TerminalId, 
/**
 * Up to 100 KB.
 */
text: string, };

/**
 * Bytes in Base64 that have not passed the projection. Only the terminal view is given any.
 */
export type RawBytes = string;

export type ReadArtifact = { thread: ThreadId, artifact: ArtifactId, 
/**
 * In bytes. The page starts at the first whole line from here on.
 */
offset: number, };

export type ReadTerminal = { terminal: TerminalId, 
/**
 * 0 at first, then the last reply's `next`.
 */
from: number, };

export type Receipt = { at: number, 
/**
 * None if it was ended, as by its deadline.
 */
exitCode: number | null, 
/**
 * Its start and end. The only escape sequences in it are SGR colours.
 */
output: Shown, durationMs: number, confinement: Confinement, 
/**
 * The hash of the content that it ran on.
 */
content: Shown, 
/**
 * Set for a verification.
 */
evidence: Evidence | null, };

/**
 * What the checks say of a workspace as it is now. Each update replaces the last.
 */
export type Receipts = { 
/**
 * The worst of the checks': failed, then stale, then not run. With no checks it is `notRun`.
 */
status: CheckStatus, checks: Array<Check>, 
/**
 * Verifications that are not among the checks, the newest first. A `check` message replays one by its name.
 */
verifications: Array<Check>, 
/**
 * From the project's manifests, while it has no checks.
 */
suggestions: Array<SuggestedCheck>, 
/**
 * The project's settings name checks, which do nothing until it is trusted.
 */
untrusted: boolean, error: ApiError | null, };

/**
 * A command that starts the project's application.
 */
export type Recipe = { command: Shown, 
/**
 * The manifest that suggests it. None for the one that was saved when it opened a port.
 */
file: Shown | null, };

export type Remark = { id: RemarkId, author: Shown, 
/**
 * Markdown. It can be empty for a review with a verdict.
 */
body: Shown, verdict: ReviewVerdict | null, 
/**
 * Set for a comment on a file.
 */
path: Shown | null, 
/**
 * None once the line is no longer part of the change.
 */
line: number | null, url: Shown, };

/**
 * A review or a comment on a pull request.
 */
export type RemarkId = string;

/**
 * Who can reach Treadle over HTTP. Each update replaces the last.
 */
export type Remote = { 
/**
 * The user wants the app to serve.
 */
on: boolean, 
/**
 * Where the app serves right now, as a URL.
 */
address: Shown | null, 
/**
 * Why it does not, though it is on.
 */
problem: ApiError | null, 
/**
 * Oldest first.
 */
devices: Array<Device>, 
/**
 * When the pairing code that is open runs out. None once it has been used, or guessed at too often.
 */
codeExpiresAt: number | null, };

export type RemoveFolder = { thread: ThreadId, folder: FolderId, };

export type RenameThread = { thread: ThreadId, title: string, };

export type Replaces = { "type": "nothing" } | { "type": "other", version: Shown | null, } | { "type": "same" };

/**
 * Something a run waits on a person for.
 */
export type Request = { id: RequestId, 
/**
 * The tool call that waits.
 */
item: ItemId, 
/**
 * The title of the subagent that asks. `item` is then the call that started it.
 */
subagent: Shown | null, body: RequestBody, reason: AskReason, 
/**
 * Exactly what a `remember` answer would save. With none, it can be allowed only once.
 */
rules: Array<Shown>, 
/**
 * When it counts as unanswered, and the run goes on without it.
 */
expiresAt: number | null, };

export type RequestBody = { "type": "edit", path: Shown, created: boolean, diff: Diff, } | { "type": "patch", files: Array<FileEdit>, } | { "type": "command", command: Shown, description: Shown | null, confinement: Confinement, } | { "type": "input", target: Shown, running: Shown | null, text: Shown, confinement: Confinement, } | { "type": "use", tool: Shown, arguments: Array<Argument>, } | { "type": "read", path: Shown, } | { "type": "network", host: Shown, port: number, command: Shown, 
/**
 * The preset of package registries, if the host is one of them and rules can be saved. Otherwise empty.
 */
registries: Array<Shown>, } | { "type": "check", name: Shown, command: Shown, } | { "type": "plan", revision: number, title: Shown, hasCards: boolean, } | { "type": "planMode", reason: Shown, } | { "type": "questions", questions: Array<Question>, };

export type RequestId = string;

export type ResizeTerminal = { terminal: TerminalId, columns: number, rows: number, };

export type Resolution = { "type": "parts", choices: Array<ConflictChoice>, } | { "type": "ours" } | { "type": "theirs" };

/**
 * Writes the file, and marks it resolved.
 */
export type ResolveConflict = { place: Place, file: OfFile, version: Version, resolution: Resolution, };

/**
 * A model call failed and will be made again.
 */
export type RetryWait = { attempt: number, maxAttempts: number, resumesAt: number, reason: Shown, };

/**
 * The changes in one scope. Each update replaces the last.
 */
export type Review = { "type": "changes", 
/**
 * None when no branch is checked out, and where there is no repository.
 */
branch: Shown | null, 
/**
 * What the scope `branch` is compared with.
 */
base: Shown | null, inRepository: boolean, 
/**
 * By path.
 */
files: Array<ChangedFile>, 
/**
 * Changed files past the limit of the list.
 */
omittedFiles: number, 
/**
 * Of the whole list.
 */
version: Version, 
/**
 * All of the thread's that have not been sent, also on files outside this scope.
 */
comments: Array<Comment>, } | { "type": "noRepository" } | { "type": "failed", error: ApiError, };

export type ReviewAction = "keep" | "revert" | "stage" | "unstage";

export type ReviewKind = "review" | "security" | "simplify";

/**
 * The first three need a thread, work without Git, and leave out what the thread did not change.
 */
export type ReviewScope = { "type": "lastRun" } | { "type": "sinceReview" } | { "type": "thread" } | { "type": "uncommitted" } | { "type": "staged" } | { "type": "branch", base: string | null, } | { "type": "checkpoints", from: CheckpointId | null, to: CheckpointId, } | { "type": "commit", commit: CommitId, };

/**
 * It is refused as `stale` if it is not as the user saw it.
 */
export type ReviewTarget = { "type": "hunk", file: FileId, hunk: HunkId, ignoreWhitespace: boolean, } | { "type": "file", file: FileId, version: Version, } | { "type": "all", version: Version, };

export type ReviewVerdict = "approved" | "changesRequested";

/**
 * A file as the user saw it. If it has changed since, the command is refused.
 */
export type ReviewedFile = { id: FileId, version: Version, };

export type RevokeRule = { 
/**
 * As it was passed to `access`.
 */
project: ProjectId | null, rule: RuleId, };

export type Rewind = { request: RewindRequest, 
/**
 * Of the preview. With none, it goes ahead unless something conflicts.
 */
version: Version | null, 
/**
 * Files to leave as they are now.
 */
keep: Array<FileId>, 
/**
 * Conflicting files that are to be as the checkpoint has them. What they hold now is in the rewind's checkpoint.
 */
overwrite: Array<FileId>, };

export type RewindConflict = "edited" | "blocked" | "moved" | "interrupted";

export type RewindFile = { id: FileId, path: Shown, 
/**
 * What the rewind would do to it. Never `renamed` or `conflicted`.
 */
change: FileChange, 
/**
 * It changed during a command, so someone else may have done it.
 */
probable: boolean, conflict: RewindConflict | null, };

/**
 * What a rewind would do.
 */
export type RewindPreview = { 
/**
 * The first 2,000, conflicts first.
 */
files: Array<RewindFile>, omittedFiles: number, 
/**
 * What changed and cannot be taken back. It is left as it is. The first 200.
 */
uncovered: Array<Uncovered>, 
/**
 * How many of the user's messages would leave the conversation. None if it would stay as it is.
 */
droppedMessages: number | null, version: Version, };

export type RewindRequest = { place: Place, target: RewindTarget, 
/**
 * At least one of these two.
 */
files: boolean, conversation: boolean, };

export type RewindTarget = { "type": "checkpoint", checkpoint: CheckpointId, } | { "type": "message", item: ItemId, } | { "type": "undo", checkpoint: CheckpointId, };

export type Rewound = { 
/**
 * The rewind's own checkpoint. `undo` of it takes the rewind back, the conversation included.
 */
checkpoint: CheckpointId, files: number, 
/**
 * For a rewind to a message: its text, for the composer. Its images are attached to the thread's draft again.
 */
message: Shown | null, };

export type Rival = { "type": "target" } | { "type": "checkout" } | { "type": "thread", thread: ThreadId, title: Shown, };

export type Role = "lead" | "architect" | "implementer" | "reviewer" | "tester" | "researcher";

/**
 * The roles that a kind of task can go to, the usual one first.
 */
export type Route = { kind: Shown, roles: Array<Role>, };

/**
 * A rule in a file, or a saved approval.
 */
export type RuleId = string;

export type RuleKind = "allow" | "ask" | "deny" | "domain" | "privateDomain" | "hostPort" | "unsandboxed" | "folder" | "readable" | "variable";

export type RuleRow = { id: RuleId, kind: RuleKind, text: Shown, source: Source, 
/**
 * False where it is set aside: its project is not trusted, rules are locked, or this is safe mode.
 */
inForce: boolean, revocable: boolean, 
/**
 * Only a saved approval has these.
 */
expiresAt: number | null, usesLeft: number | null, };

/**
 * The most that one run may use.
 */
export type RunBudget = { measure: Measure, limit: number, };

export type RunGit = { place: Place, action: GitAction, 
/**
 * Of the preview. If that would be different now, the action is refused as `stale`.
 */
version: Version, };

export type Safety = { sandbox: boolean, 
/**
 * Whether the agent may ask to run a command outside the sandbox.
 */
unsandboxedCommands: boolean, 
/**
 * From 1 second to 7 days. None waits for ever.
 */
requestTimeoutSeconds: number | null, 
/**
 * For one command with all that it starts. At least 16.
 */
memoryLimitMb: number | null, };

export type SaveCheck = { workspace: WorkspaceId, 
/**
 * Up to 40 characters. It takes the place of a saved check of that name.
 */
name: string, command: string, };

export type SaveCheckpoint = { place: Place, title: string, };

export type SaveDraft = { slot: DraftSlot, text: string, };

export type SaveFile = { place: Place, path: string, 
/**
 * From `read_file`. If the file has changed since, it is refused as `stale`.
 */
version: Version, 
/**
 * Its lines, joined by line feeds. The file keeps its encoding, line endings and final line ending.
 */
text: string, };

export type SaveModelFacts = { 
/**
 * As `provider/model`.
 */
model: string, 
/**
 * None goes back to the catalogue.
 */
facts: ModelFacts | null, };

export type SaveNote = { place: OfMemory, scope: NoteScope, 
/**
 * The one to change, which must be in that scope. Saving a proposed one keeps it.
 */
note: NoteId | null, 
/**
 * Up to 1,000 characters.
 */
text: string, };

export type SavePlan = { thread: ThreadId, 
/**
 * The revision that was edited. With none, it is an import.
 */
edited: number | null, 
/**
 * JSON or YAML, up to 1 MiB.
 */
text: string, };

export type SavePosition = { thread: ThreadId, 
/**
 * None for the bottom.
 */
item: ItemId | null, };

export type SaveProvider = { 
/**
 * A provider of the kind `server` or `custom`, or a new name of lower-case letters, digits and hyphens.
 */
provider: ProviderId, 
/**
 * The base URL.
 */
url: string, protocol: Protocol, 
/**
 * None for the default.
 */
timeoutSeconds: number | null, 
/**
 * None keeps those that are saved.
 */
headers: Array<Header> | null, keyCommand: string | null, allowsHttp: boolean, };

export type SaveSchedule = { 
/**
 * None adds one.
 */
schedule: ScheduleId | null, project: ProjectId, 
/**
 * The project's thread to wake. With none, each run has a new one.
 */
thread: ThreadId | null, text: string, 
/**
 * Five cron fields, such as `0 9 * * MON-FRI`, or one local time, such as `2027-03-01 09:00`.
 */
when: string, 
/**
 * As `provider/model`. Default: the thread's, or the one for new threads.
 */
model: string | null, 
/**
 * `full` is refused.
 */
mode: Mode, budget: RunBudget, 
/**
 * Each new thread gets a worktree.
 */
worktree: boolean, };

export type Schedule = { id: ScheduleId, project: ProjectId, 
/**
 * The thread that it wakes. With none, each run has a new one.
 */
thread: ThreadId | null, text: Shown, 
/**
 * As `save_schedule` takes it.
 */
when: Shown, repeats: boolean, 
/**
 * None for the thread's, or the default.
 */
model: Shown | null, mode: Mode, budget: RunBudget, 
/**
 * Each new thread gets a worktree.
 */
worktree: boolean, paused: boolean, 
/**
 * None if it is paused, or has no time left. One in the past waits for its last run to end.
 */
nextAt: number | null, last: Firing | null, };

export type ScheduleId = string;

/**
 * Each update replaces the last.
 */
export type Schedules = { 
/**
 * Oldest first.
 */
schedules: Array<Schedule>, 
/**
 * The host's time zone, in which all times are read.
 */
zone: Shown, };

export type Search = { 
/**
 * Words, all of which must occur in one item or title. Double quotes keep words together.
 */
query: string, };

export type SearchKind = "names" | "content";

export type SendComments = { thread: ThreadId, 
/**
 * Words to go before them. It may be empty.
 */
text: string, };

export type SendFromGitHub = { thread: ThreadId, part: PullPart, };

export type SendMessage = { thread: ThreadId, text: string, kind: MessageKind, delivery: Delivery, 
/**
 * From the draft's attachments, which they leave.
 */
images: Array<ImageId>, };

export type Server = { port: number, 
/**
 * What the frame loads, with no slash at its end. The user knows it as `localhost:PORT`.
 */
origin: Shown, 
/**
 * Its state says whether the server has exited.
 */
job: Job, isListening: boolean, };

export type SetBudget = { 
/**
 * With a thread, the limit holds for that thread alone, or for today alone. With none, it goes into the settings.
 */
thread: ThreadId | null, scope: BudgetScope, measure: Measure, 
/**
 * With a thread, none goes back to the settings. Otherwise it means no limit.
 */
limit: number | null, };

export type SetCheckpointCaps = { maxFileMb: number, maxProjectMb: number, };

export type SetEffort = { thread: ThreadId, effort: Effort | null, };

export type SetFallbacks = { 
/**
 * Each as `provider/model`.
 */
models: Array<string>, };

export type SetMaxRuns = { 
/**
 * From 1 to 256.
 */
limit: number, };

export type SetMode = { thread: ThreadId, mode: Mode, 
/**
 * The user has been told what Full mode means, and agreed. Without it, that mode is refused.
 */
confirmed: boolean, };

export type SetModel = { thread: ThreadId, model: string, };

export type SetRemote = { on: boolean, };

/**
 * One value of the user's settings.
 */
export type SetSafety = { "type": "sandbox", on: boolean, } | { "type": "unsandboxedCommands", on: boolean, } | { "type": "requestTimeout", seconds: number | null, } | { "type": "memoryLimit", mb: number | null, };

export type SetViewed = { review: OfReview, file: ReviewedFile, viewed: boolean, };

export type SetWorktreeSetup = { project: ProjectId, 
/**
 * Empty for none.
 */
command: string, };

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
modelFromEnvironment: boolean, 
/**
 * Tried in order when a model is overloaded.
 */
fallbackModels: Array<Shown>, version: Shown, };

export type Severity = "low" | "medium" | "high" | "critical";

export type Share = "none" | "part" | "all";

/**
 * Text that has passed the projection. It may hold the characters in `SPANS`, to be drawn as chips.
 */
export type Shown = string;

/**
 * A plugin whose signature does not match gets no preview.
 */
export type Signature = { "type": "unsigned" } | { "type": "trusted", publisher: Shown, } | { "type": "unknown", key: Shown, };

/**
 * A skill, a command, an MCP prompt or one of the engine's own, such as `goal` or `review`. It is sent as an ordinary message that starts with `/name`.
 */
export type SlashCommand = { name: Shown, 
/**
 * A hint at its arguments. It may be empty.
 */
argument: Shown, description: Shown, };

/**
 * Where a rule or a setting comes from.
 */
export type Source = { "type": "managed" } | { "type": "flag" } | { "type": "project", file: Shown, } | { "type": "user" } | { "type": "saved" } | { "type": "thread", thread: ThreadId, title: Shown, };

export type Spending = { 
/**
 * One for each scope and measure. With no thread, nothing is used in the scopes of run and thread.
 */
budgets: Array<Budget>, 
/**
 * Some calls today had no known price, and are missing from the money used.
 */
hasUnpriced: boolean, };

/**
 * Starts a thread for each task with each model, up to 32 in all.
 */
export type StartAgents = { project: ProjectId, tasks: Array<string>, 
/**
 * Each as `provider/model`. With several, a task's threads are attempts of one contest, and need `worktree`.
 */
models: Array<string>, effort: Effort | null, mode: Mode, 
/**
 * As for `start_thread`.
 */
confirmed: boolean, 
/**
 * Each thread gets one of its own.
 */
worktree: NewWorktree | null, };

export type StartFromIssue = { project: ProjectId, 
/**
 * Its number or its address.
 */
issue: string, 
/**
 * As `provider/model`. Default: the one for new threads.
 */
model: string | null, effort: Effort | null, 
/**
 * With `plan`, the agent makes a plan for it.
 */
mode: Mode, 
/**
 * As for `start_thread`.
 */
confirmed: boolean, worktree: NewWorktree | null, };

export type StartThread = { project: ProjectId, text: string, 
/**
 * `compact` and `bisect` are refused.
 */
kind: MessageKind, 
/**
 * From the draft's attachments, which they leave.
 */
images: Array<ImageId>, 
/**
 * As `provider/model`.
 */
model: string, effort: Effort | null, mode: Mode, 
/**
 * The user has been told what Full mode means, and agreed. Without it, that mode is refused.
 */
confirmed: boolean, 
/**
 * With none, it works in the project's checkout.
 */
worktree?: NewWorktree, };

export type StartedAgents = { threads: Array<ThreadId>, failures: Array<FailedStart>, };

export type StepLink = { checkpoint: CheckpointId, 
/**
 * The call in the transcript.
 */
item: ItemId, prompt: Prompt | null, };

/**
 * The disk that checkpoints take.
 */
export type Storage = { 
/**
 * Those with any checkpoints, the largest first.
 */
projects: Array<ProjectStorage>, 
/**
 * From 1 to 32. A larger file is not covered.
 */
maxFileMb: number, 
/**
 * At least 16. Past it, a project's oldest checkpoints are cleaned up.
 */
maxProjectMb: number, };

/**
 * A child of a thread. `watch_thread` and `stop_thread` take its id, and it takes no messages.
 */
export type Subagent = { 
/**
 * The parent's call that started it.
 */
item: ItemId, row: ThreadRow, };

export type SuggestCommitMessage = { place: Place, 
/**
 * From the scope `uncommitted`. With none, what is staged.
 */
files: Array<FileId>, };

export type SuggestedCheck = { name: Shown, command: Shown, 
/**
 * The manifest that suggests it.
 */
file: Shown, };

export type SwitchExtension = { project: ProjectId | null, extension: ExtensionId, on: boolean, };

export type Tally = { files: number, added: number, removed: number, };

/**
 * Who does what for a thread's lead. Each update replaces the last.
 */
export type Team = { 
/**
 * `/team` has made the thread's agent a lead, and `/team off` has not ended that.
 */
isOn: boolean, routes: Array<Route>, 
/**
 * Oldest first.
 */
assignments: Array<Assignment>, 
/**
 * Every version, oldest first.
 */
deliverables: Array<Deliverable>, };

export type Terminal = { id: TerminalId, place: Place, 
/**
 * Counted from 1 in its place.
 */
number: number, 
/**
 * The shell's name.
 */
shell: Shown, 
/**
 * The output stays after its end, until the terminal is closed.
 */
state: JobState, 
/**
 * Set while the agent may use it.
 */
lentUntil: number | null, };

export type TerminalId = string;

export type TerminalOutput = { bytes: RawBytes, 
/**
 * Where the next read starts.
 */
next: number, 
/**
 * A view has had these bytes before, so any question in them has been answered.
 */
isReplay: boolean, 
/**
 * Nothing follows.
 */
isLast: boolean, };

/**
 * All of the user's terminals. Each update replaces the last.
 */
export type Terminals = { 
/**
 * The oldest first.
 */
terminals: Array<Terminal>, 
/**
 * The latest selection that the user has sent to the composer. The window inserts it once per `serial`.
 */
quote: Quote | null, };

export type Theme = "system" | "light" | "dark";

export type ThreadId = string;

export type ThreadRow = { id: ThreadId, project: ProjectId, workspace: WorkspaceId, title: Shown, state: ThreadState, 
/**
 * Set while the thread is working or needs input.
 */
activity: Activity | null, archived: boolean, 
/**
 * Set if it works in a worktree.
 */
branch: Shown | null, 
/**
 * How many of its subagents are at work.
 */
subagents: number, 
/**
 * How many of its jobs are running.
 */
jobs: number, 
/**
 * A subagent, or the thread of a merge's checks. It can be watched and stopped, and takes no messages.
 */
hidden: boolean, runStartedAt: number, updatedAt: number, };

export type ThreadState = "working" | "needsInput" | "done" | "failed" | "stopped" | "interrupted";

/**
 * Everything about a thread but its transcript.
 */
export type ThreadStatus = { row: ThreadRow, 
/**
 * As `provider/model`.
 */
model: Shown, 
/**
 * None for the model's usual one.
 */
effort: Effort | null, mode: Mode, 
/**
 * Those that the user has added to the workspace.
 */
folders: Array<AddedFolder>, worktree: WorktreeStatus | null, 
/**
 * The newest hundred.
 */
subagents: Array<Subagent>, 
/**
 * Its own, or else one of its subagents'.
 */
request: Request | null, 
/**
 * Messages the agent has not seen yet, in order. After a stop or a failure they wait for `resume_thread`.
 */
queue: Array<QueuedMessage>, 
/**
 * With an approved plan, its items come first.
 */
todos: Array<Todo>, goal: Goal | null, retry: RetryWait | null, 
/**
 * The size of the model's context, in tokens. It is 0 until the first reply.
 */
contextTokens: number, 
/**
 * How full that is, where the model's window is known.
 */
contextPercent: number | null, 
/**
 * The share of the thread's prompt tokens that came from the provider's cache. None before the first reply.
 */
cachePercent: number | null, 
/**
 * What the thread has cost, where every price is known.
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

/**
 * Each update replaces the last.
 */
export type Timeline = { 
/**
 * The newest 500, oldest first.
 */
checkpoints: Array<Checkpoint>, omitted: number, error: ApiError | null, };

export type Todo = { text: Shown, status: TodoStatus, };

export type TodoStatus = "pending" | "inProgress" | "completed";

export type ToolCall = { "type": "read", path: Shown, lines: number | null, } | { "type": "search", kind: SearchKind, pattern: Shown, matches: number | null, } | { "type": "edit", path: Shown, created: boolean, diff: Diff | null, } | { "type": "patch", files: Array<FileEdit>, } | { "type": "lookup", kind: LookupKind, subject: Shown | null, } | { "type": "command", command: Shown, description: Shown | null, 
/**
 * Its start and end. The only escape sequences left in it are SGR colours.
 */
output: Shown, end: CommandEnd | null, durationMs: number | null, 
/**
 * Known once it has run.
 */
confinement: Confinement | null, 
/**
 * Set if it went on as the job of this number.
 */
job: number | null, } | { "type": "job", action: JobAction, 
/**
 * As `job 2`, `terminal 1` or a WebSocket's address.
 */
target: Shown | null, 
/**
 * What was typed, or the pattern that is waited for.
 */
subject: Shown | null, 
/**
 * What the agent was told. The only escape sequences in it are SGR colours.
 */
result: Shown, } | { "type": "browser", 
/**
 * In words, such as `click button "Save"`.
 */
action: Shown, 
/**
 * Set for `BrowserEvaluate`.
 */
script: Shown | null, 
/**
 * What was observed.
 */
result: Shown, screenshot: Attachment | null, } | { "type": "verify", name: Shown, command: Shown, 
/**
 * Set once it has run.
 */
evidence: Evidence | null, } | { "type": "todos", todos: Array<Todo>, } | { "type": "questions", asked: Array<AskedQuestion>, } | { "type": "proposeCheck", name: Shown, command: Shown, } | { "type": "subagent", description: Shown, 
/**
 * The profile's name.
 */
kind: Shown, prompt: Shown, background: boolean, 
/**
 * Markdown. It is set once one in the foreground has finished.
 */
result: Shown | null, } | { "type": "message", to: Shown | null, text: Shown, } | { "type": "use", kind: UseKind, 
/**
 * Such as `github · create_issue`, `references of total` or a query.
 */
title: Shown, arguments: Array<Argument>, 
/**
 * Plain text. It is empty until there is one.
 */
result: Shown, image: Attachment | null, } | { "type": "fetch", url: Shown, 
/**
 * Set once it has been fetched.
 */
source: Citation | null, } | { "type": "plan", 
/**
 * Empty for cards.
 */
title: Shown, cards: number, } | { "type": "planMode", reason: Shown, } | { "type": "script", 
/**
 * Set for a saved workflow. `code` is then its arguments.
 */
workflow: Shown | null, code: Shown, 
/**
 * Plain text. It is empty until there is one.
 */
result: Shown, } | { "type": "note", scope: NoteScope, text: Shown, note: NoteId | null, } | { "type": "other", name: Shown, };

export type TouchedFile = { path: Shown, change: FileChange, };

export type Trust = { state: TrustState, 
/**
 * All in the project's files that widens or runs something. None of it has any effect unless it is `trusted`.
 */
items: Array<TrustItem>, version: Version, };

export type TrustExtension = { project: ProjectId | null, extension: ExtensionId, version: Version, };

export type TrustItem = { kind: TrustKind, 
/**
 * The rule, the command or the setting, whole.
 */
text: Shown, 
/**
 * The file that has it, relative to the project.
 */
file: Shown, 
/**
 * The project's files that it names. A change to one of them asks again.
 */
scripts: Array<Shown>, 
/**
 * The user has not trusted it as it is now.
 */
isNew: boolean, };

export type TrustKind = "rule" | "sandbox" | "variable" | "model" | "hook" | "check" | "server" | "setup" | "skill" | "import" | "languageServer";

export type TrustProject = { project: ProjectId, 
/**
 * Of what the user was shown. None withdraws the trust.
 */
version: Version | null, };

export type TrustPublisher = { name: string, key: string, };

export type TrustState = "notNeeded" | "untrusted" | "changed" | "trusted";

export type Uncovered = { path: Shown, reason: UncoveredReason, };

export type UncoveredReason = "ignored" | "tooLarge" | "overCap" | "unreadable" | "gitFolder" | "expired";

/**
 * As of the last fetch.
 */
export type Upstream = { name: Shown, ahead: number, behind: number, };

export type UsageReport = { 
/**
 * Each local date of the span as `2026-03-29`, oldest first.
 */
days: Array<Shown>, 
/**
 * One for each day, project and model that has any use.
 */
rows: Array<UsageRow>, };

export type UsageRow = { day: Shown, 
/**
 * None for calls that belong to no thread.
 */
project: ProjectId | null, projectName: Shown | null, 
/**
 * As `provider/model`.
 */
model: Shown, costMicros: number, 
/**
 * Some calls had no known price, and are missing from the cost.
 */
hasUnpriced: boolean, 
/**
 * Prompt and output together.
 */
tokens: number, promptTokens: number, 
/**
 * Of the prompt's, those that came from the provider's cache.
 */
cachedTokens: number, 
/**
 * An estimate of what was kept out of the context: the middle of long output, and what compaction removed.
 */
sparedTokens: number, };

export type UseKind = "server" | "languageServer" | "webSearch" | "agent" | "board" | "schedule" | "answer";

/**
 * Changes whenever the thing it describes does.
 */
export type Version = string;

/**
 * The folder a thread works in.
 */
export type WorkspaceId = string;

/**
 * What a project's new worktree could start from.
 */
export type WorktreeBases = { 
/**
 * Local ones, the most recently changed first. With none, as outside Git, no worktree can be made.
 */
branches: Array<Shown>, 
/**
 * The one that is checked out.
 */
current: Shown | null, 
/**
 * How many files have uncommitted changes in the checkout.
 */
changedFiles: number, };

export type WorktreeStatus = { branch: Shown, 
/**
 * The branch that it started from, and is merged into.
 */
target: Shown, 
/**
 * It has work that the target lacks. None until that is known.
 */
changes: Tally | null, 
/**
 * The target's commits that it lacks. `update_worktree` brings them in.
 */
behind: number, conflicts: Array<MergeConflict>, 
/**
 * Why its changes and conflicts could not be worked out.
 */
error: ApiError | null, 
/**
 * Its latest merge, if that is not cleared or has landed. With `merged` and no changed files, all its work has landed.
 */
merge: MergeState | null, };

export type WorktreeUpdate = { 
/**
 * These now have conflict markers, and the agent is told. The Git tab shows them too.
 */
conflicts: Array<Shown>, };

/**
 * The disk that one worktree takes.
 */
export type WorktreeUse = { project: ProjectId, 
/**
 * None for the merge queue's own.
 */
thread: ThreadId | null, title: Shown, branch: Shown, bytes: number, 
/**
 * Its thread is archived.
 */
archived: boolean, 
/**
 * Why it is still whole on disk, though its thread is archived.
 */
kept: Shown | null, };

export type WriteTerminal = { terminal: TerminalId, 
/**
 * Up to 1 MiB.
 */
bytes: RawBytes, };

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
  /** It fails as `stale` if the agent already has the message. */
  edit_queued: { input: EditQueued; output: null };
  move_queued: { input: MoveQueued; output: null };
  /** Ends the run, whichever process hosts it. Its state changes once it has really ended. */
  stop_thread: { input: OfThread; output: null };
  /** Answers an approval or questions. It fails as `stale` if the request is not open. */
  answer_request: { input: AnswerRequest; output: null };
  /** The page of the transcript before an item. */
  older_items: { input: OlderItems; output: ItemPage };
  rename_thread: { input: RenameThread; output: null };
  /** Archives or restores a thread. It fails as `busy` while the thread is working. A worktree's work is saved before its folder goes, and comes back with it, so either can take seconds. */
  archive_thread: { input: ArchiveThread; output: null };
  /** Applies from the next tool call on. */
  set_mode: { input: SetMode; output: null };
  /** Applies from the next step on. */
  set_model: { input: SetModel; output: null };
  /** Applies from the next step on. */
  set_effort: { input: SetEffort; output: null };
  /** A page of about 64 KiB. */
  read_artifact: { input: ReadArtifact; output: ArtifactPage };
  /** Asks in a native dialog where to save the thread, and saves it. False if that was cancelled. */
  export_thread: { input: ExportThread; output: boolean };
  /** It fails as a whole only where no thread could start, as for a missing key. Nothing was stored then. */
  start_agents: { input: StartAgents; output: StartedAgents };
  /** Stops and archives the other attempts of the thread's contest. Each can be restored. */
  keep_attempt: { input: OfThread; output: null };
  agent_settings: { input: OfAccess; output: AgentSettings };
  /** Applies at once. Runs that are at work go on. */
  set_max_runs: { input: SetMaxRuns; output: null };
  /** There is no notification for what the window shows while it has the focus. */
  set_in_view: { input: InView; output: null };
  /** If agents are at work in the app, it asks in a native dialog first. */
  quit: { input: null; output: null };
  worktree_bases: { input: OfProject; output: WorktreeBases };
  /** A new thread with the conversation up to the checkpoint, in a new worktree with the checkpoint's files. */
  fork_checkpoint: { input: ForkCheckpoint; output: ThreadId };
  set_worktree_setup: { input: SetWorktreeSetup; output: null };
  /** Resumes the thread without its worktree's setup. */
  skip_setup: { input: OfThread; output: null };
  /** The largest first. It looks at every file. */
  list_worktrees: { input: null; output: Array<WorktreeUse> };
  preview_merge: { input: OfThread; output: MergePreview };
  /** Puts it at the end of the merge queue. It fails as `busy` while the thread works, and as `stale` if the work has changed since the preview. */
  merge_thread: { input: MergeThread; output: MergeId };
  /** Cancels a merge that has not begun to move the target, or takes one that has ended off the list. */
  clear_merge: { input: OfMerge; output: null };
  /** Brings the target into the thread's worktree, has its agent deal with the conflict or the failed check, and clears the merge. */
  send_back: { input: OfMerge; output: null };
  /** Brings the target's new commits into the worktree, after a checkpoint. The agent is told. */
  update_worktree: { input: OfThread; output: WorktreeUpdate };
  /** Writes the work into the project's checkout as unstaged changes: all of it, or none and fails as `conflict`. */
  apply_thread: { input: ApplyThread; output: Applied };
  /** Searches all threads, archived ones too. Titles come first, then content, newest first. */
  search: { input: Search; output: Array<Hit> };
  /** Puts the thread's project back on the list if it was closed, so that a hit can be opened. */
  reveal_thread: { input: OfThread; output: null };
  /** The best matches for an `@` mention. */
  complete_path: { input: CompletePath; output: Array<PathMatch> };
  /** The first call waits for a trial run of the sandbox. */
  protection: { input: null; output: Protection };
  /** It reads the files anew. An invalid one is an error that names its line. */
  access: { input: OfAccess; output: Access };
  /** Applies from the next tool call on, as do the three below. */
  add_rule: { input: AddRule; output: null };
  /** Deletes a saved approval, or takes the rule out of its file. */
  revoke_rule: { input: RevokeRule; output: null };
  /** It fails as `stale` if the project's files have changed since `access`. */
  trust_project: { input: TrustProject; output: null };
  /** It fails as `forbidden` if a stronger layer sets that value. */
  set_safety: { input: SetSafety; output: null };
  /** A page of 100. */
  list_approvals: { input: ListApprovals; output: ApprovalPage };
  /** Shows the native folder dialog, and lets the thread work in the choice too. False if it was cancelled. */
  add_folder: { input: OfThread; output: boolean };
  remove_folder: { input: RemoveFolder; output: null };
  extension_detail: { input: OfExtension; output: ExtensionDetail };
  /** Applies at once. A program that is switched off is ended. */
  switch_extension: { input: SwitchExtension; output: null };
  /** Trusts this one alone. It fails as `stale` if it has changed since `extension_detail`. */
  trust_extension: { input: TrustExtension; output: null };
  /** Starts an MCP server or an agent anew, and fails with the reason if it does not answer. */
  check_extension: { input: OfExtension; output: null };
  add_extension: { input: NewExtension; output: null };
  /** Takes it out of its settings file, or uninstalls a plugin. */
  remove_extension: { input: OfExtension; output: null };
  /** Opens an MCP server's sign-in page in the user's browser, and waits up to five minutes for them. */
  sign_in: { input: OfExtension; output: null };
  sign_out: { input: OfExtension; output: null };
  /** It starts no server. */
  list_slash_commands: { input: OfProject; output: Array<SlashCommand> };
  loaded_instructions: { input: OfThread; output: Array<LoadedInstructions> };
  preview_import: { input: null; output: Array<Importable> };
  /** Adds them to the user's own settings. It fails as `stale` if one has changed since the preview. */
  import_settings: { input: ImportSettings; output: null };
  /** Fetches and checks a plugin, and runs none of it. None if the dialog was cancelled. */
  preview_plugin: { input: PluginSource; output: PluginPreview | null };
  /** Installs exactly what was previewed, in place of any plugin of that name. */
  install_plugin: { input: InstallPlugin; output: null };
  plugin_sources: { input: null; output: PluginSources };
  /** Adding one again refreshes it. False if the dialog was cancelled. */
  add_marketplace: { input: AddMarketplace; output: boolean };
  /** Its plugins stay installed. */
  remove_marketplace: { input: Named; output: null };
  trust_publisher: { input: TrustPublisher; output: null };
  /** The plugins that it signed stop at once. */
  revoke_publisher: { input: Named; output: null };
  plan_revision: { input: OfRevision; output: Plan };
  /** Of the two as YAML. */
  compare_plans: { input: ComparePlans; output: Diff };
  /** Adds a revision, and gives its number. An error names the place, and nothing was changed. It fails as `stale` if the edited one is no longer the latest. */
  save_plan: { input: SavePlan; output: number };
  /** Asks in a native dialog where to save it. False if that was cancelled. */
  export_plan: { input: ExportPlan; output: boolean };
  /** Sets the agent to work on edit cards. */
  ask_for_changes: { input: AskForChanges; output: null };
  /** Makes one revision of them all. It fails as `stale` if one was made for an older revision. */
  apply_cards: { input: OfCards; output: number };
  dismiss_cards: { input: OfCards; output: null };
  /** Allows the direction's commands in this thread, sets the mode and starts the work. It fails as `stale` unless the revision is the latest, and as `busy` while the thread works. */
  approve_plan: { input: ApprovePlan; output: null };
  /** Takes the approval back, and with it the plan's commands. */
  withdraw_plan: { input: OfThread; output: null };
  /** It holds at once, also during a run. */
  clear_goal: { input: OfThread; output: null };
  /** Markdown. */
  read_deliverable: { input: OfDeliverable; output: Shown };
  /** It fails as `stale` if the finding cannot go to that state from its own. */
  judge_finding: { input: JudgeFinding; output: null };
  /** Accepts them, and hands them to the agent. */
  fix_findings: { input: FixFindings; output: null };
  /** It takes the place of a note in its scope that says nearly the same. */
  save_note: { input: SaveNote; output: NoteId };
  delete_note: { input: OfNote; output: null };
  spending: { input: OfSpending; output: Spending };
  /** Applies at once, also to a run in progress. It does not resume a stopped thread. */
  set_budget: { input: SetBudget; output: null };
  load_draft: { input: DraftSlot; output: Shown };
  /** Empty text clears the draft. Nothing else does. */
  save_draft: { input: SaveDraft; output: null };
  /** The draft's images. They are kept until they are sent or detached. */
  draft_images: { input: DraftSlot; output: Array<Attachment> };
  /** None if the clipboard holds no image, or the dialog was cancelled. */
  attach_image: { input: AttachImage; output: Attachment | null };
  detach_image: { input: DetachImage; output: null };
  load_image: { input: OfImage; output: DataUrl };
  save_position: { input: SavePosition; output: null };
  load_preferences: { input: null; output: Preferences };
  save_preferences: { input: Preferences; output: null };
  save_checkpoint: { input: SaveCheckpoint; output: CheckpointId };
  preview_rewind: { input: RewindRequest; output: RewindPreview };
  /** It changes all or nothing. It fails as `conflict` if a conflicting file has no choice, as `stale` if the preview would be different now, and as `busy` while the thread works. Only `undo` of files works during a run. */
  rewind: { input: Rewind; output: Rewound };
  /** A new thread with the conversation so far. No file changes, and no approval carries over. */
  fork_thread: { input: ForkThread; output: ThreadId };
  storage: { input: null; output: Storage };
  set_checkpoint_caps: { input: SetCheckpointCaps; output: null };
  /** It cannot be undone. */
  clean_checkpoints: { input: CleanCheckpoints; output: null };
  save_check: { input: SaveCheck; output: null };
  /** It also removes a verification. */
  remove_check: { input: OfCheck; output: null };
  /** Makes a verification one of the project's checks. */
  keep_verification: { input: OfCheck; output: null };
  /** As a preview has them, for where there is no thread yet. */
  list_recipes: { input: OfWorkspace; output: Array<Recipe> };
  /** It returns once the job has ended, whichever process hosts it. */
  stop_job: { input: OfJob; output: null };
  stop_monitor: { input: OfMonitor; output: null };
  /** Sends the agent the comment, the picked element and a picture of the area. It fails as `stale` if the page has been loaded again since the pick. */
  comment_on_element: { input: CommentOnElement; output: null };
  /** Sends the agent the errors of the previewed page. */
  send_page_errors: { input: OfThread; output: null };
  /** Starts the user's shell in the workspace, outside the sandbox. */
  open_terminal: { input: Place; output: TerminalId };
  /** Ends all that runs in it. */
  close_terminal: { input: OfTerminal; output: null };
  /** The thread's agent can read what it prints from now on, and type into it through the gate. */
  lend_terminal: { input: LendTerminal; output: null };
  file_diff: { input: OfChangedFile; output: FileDiff };
  diff_lines: { input: DiffLines; output: Array<Shown> };
  /** For a revert, it gives the checkpoint whose `undo` takes that back. */
  act_on_review: { input: ActOnReview; output: CheckpointId | null };
  set_viewed: { input: SetViewed; output: null };
  add_comment: { input: AddComment; output: null };
  edit_comment: { input: EditComment; output: null };
  /** For the comments on one file. */
  place_comments: { input: OfChangedFile; output: Array<CommentPlace> };
  /** Sends all of the thread's comments as one message, and clears them. */
  send_comments: { input: SendComments; output: null };
  /** The whole file as an `edit` request would leave it, with its lines joined by line feeds. */
  proposed_text: { input: OfRequest; output: Shown };
  /** With the user's hooks and signing. */
  commit: { input: Commit; output: CommitOutcome };
  /** It is a model call, and costs. */
  suggest_commit_message: { input: SuggestCommitMessage; output: Shown };
  /** Ends a commit or a Git action that is still waiting on a hook, on signing or on the network. */
  cancel_commit: { input: OfWorkspace; output: null };
  git_log: { input: GitLog; output: CommitPage };
  /** It fails, and says why, where the action cannot be run now. */
  preview_git: { input: OfGitAction; output: GitPreview };
  /** With the user's hooks and credential helpers, after a checkpoint. */
  run_git: { input: RunGit; output: GitOutcome };
  read_conflict: { input: OfFile; output: Conflict };
  resolve_conflict: { input: ResolveConflict; output: null };
  /** The path of the workspace itself is a full stop. */
  list_folder: { input: OfFile; output: Folder };
  read_file: { input: OfFile; output: FileText };
  /** None if it is no image. */
  read_image: { input: OfFile; output: DiffImage | null };
  /** It gives the new version. A line with a secret in it cannot be changed. */
  save_file: { input: SaveFile; output: Version };
  open_in_editor: { input: OpenInEditor; output: null };
  /** Asks in a native dialog, then opens the link in the user's browser. */
  open_link: { input: OpenLink; output: null };
  /** The app serves the HTTP API and the window's own page, now and after a restart. */
  set_remote: { input: SetRemote; output: null };
  /** It lasts five minutes, and takes the place of any earlier one. */
  new_pairing_code: { input: null; output: PairingCode };
  /** Its open connections end at once. */
  revoke_device: { input: OfDevice; output: null };
  /** An edit starts it afresh, and unpauses it. */
  save_schedule: { input: SaveSchedule; output: ScheduleId };
  /** What is missed during a pause is not caught up. */
  pause_schedule: { input: PauseSchedule; output: null };
  /** A run that it has started goes on. */
  remove_schedule: { input: OfSchedule; output: null };
  /** The next three times, or as many as there are. It fails, and says why, for text that is no time. */
  preview_schedule: { input: PreviewSchedule; output: Array<number> };
  /** It fails as `gitHub` if the project has no remote with an owner and a name. */
  github_account: { input: OfProject; output: GitHubAccount };
  /** Reads a token from the clipboard on the native side, and saves it in the keychain for the project's host. */
  paste_github_token: { input: OfProject; output: null };
  forget_github_token: { input: OfProject; output: null };
  /** The newest 300 that are open. */
  list_issues: { input: OfProject; output: Array<IssueRow> };
  /** The agent gets the issue and its comments as outside text. */
  start_from_issue: { input: StartFromIssue; output: ThreadId };
  /** It sends nothing. It fails, and says why, where none could be opened, as with uncommitted changes. */
  preview_pull_request: { input: OfThread; output: PullDraft };
  /** Pushes the branch, and opens or updates its pull request, whose number it gives. It fails as `stale` if the preview would be different now, and refuses text with a secret. */
  open_pull_request: { input: OpenPullRequest; output: number };
  /** As GitHub has it now. None, with no request made, if the thread has opened none. */
  pull_request: { input: OfThread; output: PullRequest | null };
  /** Sets the agent to work on a job's log or a remark. */
  send_from_github: { input: SendFromGitHub; output: null };
  /** The thread that made it. */
  find_pull_request: { input: FindPullRequest; output: ThreadId };
  /** It takes a few seconds, and up to two minutes if it is thorough. */
  diagnose: { input: Diagnose; output: Array<Probe> };
  /** Asks in a native dialog where to save it. False if that was cancelled. */
  export_support_bundle: { input: null; output: boolean };
  usage_report: { input: OfUsage; output: UsageReport };
  setup: { input: null; output: Setup };
  /** Looks for keys in the environment and the keychain, and for local servers. It takes up to two seconds. */
  list_providers: { input: null; output: Providers };
  /** Reads a key from the clipboard on the native side, and saves it in the keychain. */
  paste_key: { input: OfProvider; output: null };
  forget_key: { input: OfProvider; output: null };
  /** Adds a provider to the user's settings, or changes one. */
  save_provider: { input: SaveProvider; output: null };
  /** Removes a custom provider and its saved key. */
  remove_provider: { input: OfProvider; output: null };
  /** Proves sign-in and a tool call's round trip. An error names the cause. */
  test_model: { input: OfModel; output: ConnectionTest };
  /** It makes no request. */
  model_info: { input: OfModel; output: ModelInfo };
  save_model_facts: { input: SaveModelFacts; output: null };
  set_fallbacks: { input: SetFallbacks; output: null };
  set_default_model: { input: OfModel; output: null };
}

export interface TerminalCalls {
  /** It waits up to 20 seconds for output. The shell is held back while a view reads and lags. */
  read_terminal: { input: ReadTerminal; output: TerminalOutput };
  write_terminal: { input: WriteTerminal; output: null };
  resize_terminal: { input: ResizeTerminal; output: null };
  /** Hands text to the window's composer, through the projection. */
  quote_terminal: { input: QuoteTerminal; output: null };
  /** Asks in a native dialog, then opens the link in the user's browser. */
  open_link: { input: OpenLink; output: null };
}

export interface Streams {
  watch_overview: { input: null; update: Overview };
  watch_agents: { input: null; update: Board };
  watch_thread: { input: OfThread; update: ThreadUpdate };
  watch_review: { input: OfReview; update: Review };
  watch_timeline: { input: Place; update: Timeline };
  watch_receipts: { input: OfWorkspace; update: Receipts };
  watch_git: { input: OfWorkspace; update: GitState };
  watch_jobs: { input: OfThread; update: Jobs };
  /** Its last 64 KB, with SGR colours. Each update replaces the last. */
  watch_job_output: { input: OfJob; update: Shown };
  watch_preview: { input: OfThread; update: Preview };
  /** Files are read anew for each subscription, and after each command that changes an extension. */
  watch_extensions: { input: OfAccess; update: Array<Extension> };
  watch_plans: { input: OfThread; update: Plans };
  watch_team: { input: OfThread; update: Team };
  watch_findings: { input: OfThread; update: Array<Finding> };
  watch_memory: { input: OfMemory; update: Memory };
  watch_remote: { input: null; update: Remote };
  watch_schedules: { input: null; update: Schedules };
  watch_terminals: { input: null; update: Terminals };
  /** `/btw` and `/recap`: one answer that the thread never sees. Each subscription asks again, and costs. */
  ask_aside: { input: AskAside; update: Aside };
  /** Has Ollama download a model. Ending the subscription cancels that. */
  pull_model: { input: OfModel; update: PullProgress };
}

/** The character that stands for each kind of span in `Shown` text. */
export const SPANS = {
  workspace: "\uFDD0",
  checkout: "\uFDD4",
  home: "\uFDD1",
  data: "\uFDD2",
  secret: "\uFDD3",
} as const;

export const LIMITS = { messageBytes: 1048576, titleChars: 200, images: 10, imageBytes: 20971520, queryChars: 500, agents: 32 } as const;
