use treadle_api_macros::view;

use crate::{
    ApiError, Argument, ArtifactId, Attachment, BudgetStop, CommitRow, Confinement, Diff, Evidence, FileEdit,
    GoalState, ItemId, NoteId, NoteScope, Shown, ThreadId,
};

/// One thing in a transcript.
#[view]
pub struct Item {
    pub id: ItemId,
    pub body: ItemBody,
}

#[view]
pub enum ItemBody {
    User {
        text: Shown,
        images: Vec<Attachment>,
        /// The `@` mentions whose content went to the model with the message.
        mentions: Vec<Mention>,
    },
    /// Markdown.
    Assistant {
        text: Shown,
        streaming: bool,
    },
    Thinking {
        text: Shown,
        streaming: bool,
    },
    Tool {
        call: ToolCall,
        status: CallStatus,
        /// Why the call failed, or the reason given for denying it.
        problem: Option<Shown>,
        /// The output was too long to show or to tell the model. `read_artifact` gives all that was kept.
        artifact: Option<Artifact>,
        /// The user ran it with `!`.
        by_user: bool,
        /// The engine ran it as the check of this name.
        check: Option<Shown>,
        /// The engine ran it to set up the worktree.
        setup: bool,
    },
    /// Another thread's message, or the result of a subagent that ran in the background. It is not the user's.
    Received {
        from: ThreadId,
        title: Shown,
        /// Markdown.
        text: Shown,
        subagent: bool,
    },
    /// What a monitor has seen. `source` is the job's command or the WebSocket's address.
    Monitored {
        source: Shown,
        text: Shown,
    },
    /// From here on the model has this summary, the user's words and the plan in place of what came before.
    Compacted {
        /// Markdown.
        summary: Shown,
        /// Both are estimates.
        tokens_before: u64,
        tokens_after: u64,
    },
    /// The thread's model was overloaded, so it moved to a fallback and stays there.
    FellBack {
        from: Shown,
        to: Shown,
    },
    /// The conversation was rewound, and goes on from what is above.
    Rewound,
    /// The end of a bisect. With no commit, `problem` says why.
    Bisected {
        check: Shown,
        commit: Option<CommitRow>,
        problem: Option<Shown>,
    },
    /// An extension has put this text into the agent's context.
    Loaded {
        kind: LoadedKind,
        /// A file, a skill's name or a hook's event.
        name: Shown,
        text: Shown,
    },
    /// For the user alone: what a hook says, or why an extension did not work.
    Notice {
        text: Shown,
    },
    /// A verdict on the thread's goal. With `unmet`, the agent was sent back to work.
    Judged {
        state: GoalState,
        reason: Shown,
    },
    /// What `/batch`, `/review`, `/workflow`, `/remember` or the like has come to. These are the engine's own words.
    Concluded {
        /// Markdown.
        text: Shown,
    },
    /// The agent was told that it is repeating itself.
    Nudged,
    RunEnded {
        reason: EndReason,
        error: Option<ApiError>,
        /// Set when the reason is `overBudget`.
        budget: Option<BudgetStop>,
        duration_ms: u64,
    },
}

#[view]
pub enum LoadedKind {
    Instructions,
    /// A slash command, as it was expanded.
    Skill,
    Hook,
    /// What a language server has found after an edit.
    Diagnostics,
    /// An issue, a job's log or a comment. It is other people's text.
    GitHub,
}

/// A page that was really fetched.
#[view]
pub struct Citation {
    pub title: Shown,
    /// Where the last redirect led.
    pub url: Shown,
}

#[view]
pub struct Mention {
    /// A folder's ends in a slash.
    pub path: Shown,
    /// Counted from 1. Both are set where only some lines were named.
    pub first_line: Option<u32>,
    pub last_line: Option<u32>,
}

#[view]
pub struct Artifact {
    pub id: ArtifactId,
    /// The size of the whole output.
    pub bytes: u64,
}

/// Whole lines of an artifact. The only escape sequences in it are SGR colours.
#[view]
pub struct ArtifactPage {
    pub text: Shown,
    /// The offset of the next page. None at the end.
    pub next: Option<u64>,
    /// The size of what was kept. Any offset below it can be asked for.
    pub kept_bytes: u64,
}

#[view]
pub enum ToolCall {
    /// `lines` is how many were read.
    Read {
        path: Shown,
        lines: Option<u32>,
    },
    /// `matches` counts files or lines.
    Search {
        kind: SearchKind,
        pattern: Shown,
        matches: Option<u32>,
    },
    /// `diff` is what was really written.
    Edit {
        path: Shown,
        created: bool,
        diff: Option<Diff>,
    },
    /// Several files, changed together or not at all. The diffs are empty until they have been written.
    Patch {
        files: Vec<FileEdit>,
    },
    /// A look at something other than the project's files.
    Lookup {
        kind: LookupKind,
        subject: Option<Shown>,
    },
    Command {
        command: Shown,
        description: Option<Shown>,
        /// Its start and end. The only escape sequences left in it are SGR colours.
        output: Shown,
        end: Option<CommandEnd>,
        duration_ms: Option<u64>,
        /// Known once it has run.
        confinement: Option<Confinement>,
        /// Set if it went on as the job of this number.
        job: Option<u32>,
    },
    /// Something done with a job, a monitor or a lent terminal.
    Job {
        action: JobAction,
        /// As `job 2`, `terminal 1` or a WebSocket's address.
        target: Option<Shown>,
        /// What was typed, or the pattern that is waited for.
        subject: Option<Shown>,
        /// What the agent was told. The only escape sequences in it are SGR colours.
        result: Shown,
    },
    /// One action in the agent's browser.
    Browser {
        /// In words, such as `click button "Save"`.
        action: Shown,
        /// Set for `BrowserEvaluate`.
        script: Option<Shown>,
        /// What was observed.
        result: Shown,
        screenshot: Option<Attachment>,
    },
    /// The application is started and driven through steps.
    Verify {
        name: Shown,
        command: Shown,
        /// Set once it has run.
        evidence: Option<Evidence>,
    },
    Todos {
        todos: Vec<Todo>,
    },
    /// `answer` is empty until the user has given one.
    Questions {
        asked: Vec<AskedQuestion>,
    },
    /// The agent proposes a check for the project.
    ProposeCheck {
        name: Shown,
        command: Shown,
    },
    /// The thread's status has the child, by this item's id.
    Subagent {
        description: Shown,
        /// The profile's name.
        kind: Shown,
        prompt: Shown,
        background: bool,
        /// Markdown. It is set once one in the foreground has finished.
        result: Option<Shown>,
    },
    /// A message to another thread. Its title is known once it has been sent.
    Message {
        to: Option<Shown>,
        text: Shown,
    },
    /// A call of an MCP server, a language server or a search engine, or another agent's own.
    Use {
        kind: UseKind,
        /// Such as `github · create_issue`, `references of total` or a query.
        title: Shown,
        arguments: Vec<Argument>,
        /// Plain text. It is empty until there is one.
        result: Shown,
        image: Option<Attachment>,
    },
    Fetch {
        url: Shown,
        /// Set once it has been fetched.
        source: Option<Citation>,
    },
    /// The agent submits a plan, or edit cards for one. The Plan tab has them once the call has succeeded.
    Plan {
        /// Empty for cards.
        title: Shown,
        cards: u32,
    },
    /// The agent asks to enter Plan mode.
    PlanMode {
        reason: Shown,
    },
    /// JavaScript. The calls that it makes follow as items of their own.
    Script {
        /// Set for a saved workflow. `code` is then its arguments.
        workflow: Option<Shown>,
        code: Shown,
        /// Plain text. It is empty until there is one.
        result: Shown,
    },
    /// The agent proposes a note. The note has this id for as long as `watch_memory` lists it.
    Note {
        scope: NoteScope,
        text: Shown,
        note: Option<NoteId>,
    },
    /// A tool that does not exist, or arguments that make no sense.
    Other {
        name: Shown,
    },
}

#[view]
pub enum UseKind {
    Server,
    LanguageServer,
    WebSearch,
    Agent,
    /// The team's board. The title is as `write design`.
    Board,
    /// The agent lists, adds or removes schedules. The title is the action.
    Schedule,
    /// A hand-off, findings, a verdict or another answer in a fixed form.
    Answer,
}

#[view]
pub enum JobAction {
    List,
    Read,
    Wait,
    Type,
    Stop,
    Monitor,
}

#[view]
pub enum SearchKind {
    Names,
    Content,
}

#[view]
pub enum LookupKind {
    /// `subject` is what was searched for among the rarer tools.
    Tools,
    /// `subject` is the folder that was mapped.
    RepositoryMap,
    /// More of an earlier call's output. `subject` is the pattern, if it was searched.
    Output,
    /// The project's other threads.
    Threads,
    /// `subject` is its name.
    Skill,
}

#[view]
pub enum CallStatus {
    /// Not started: it waits for its turn or for the user.
    Waiting,
    Running,
    Succeeded,
    Failed,
    Denied,
    /// Its request timed out.
    Unanswered,
    /// The run ended before it started.
    Skipped,
    Stopped,
    /// It started, and the process died before it was seen to end.
    Unknown,
}

#[view]
pub enum CommandEnd {
    Exited { code: i32 },
    Signalled { signal: i32 },
    TimedOut,
    Stopped,
}

#[view]
pub struct Todo {
    pub text: Shown,
    pub status: TodoStatus,
}

#[view]
pub enum TodoStatus {
    Pending,
    InProgress,
    Completed,
}

#[view]
pub struct AskedQuestion {
    pub question: Shown,
    pub answer: Vec<Shown>,
}

/// Why a run ended.
#[view]
pub enum EndReason {
    Completed,
    /// The user stopped it.
    Stopped,
    /// The process that ran it quit or died.
    Interrupted,
    Failed,
    OverBudget,
    /// The agent kept repeating itself, also after a nudge.
    NoProgress,
    /// The agent finished, and the checks fail.
    ChecksFailed,
    /// The goal or the batch cannot go on without the user. The error says why.
    Blocked,
}
