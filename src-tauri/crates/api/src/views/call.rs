use treadle_api_macros::view;

use crate::{Argument, Attachment, Confinement, Diff, Evidence, FileEdit, NoteId, NoteScope, Shown};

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

/// A page that was really fetched.
#[view]
pub struct Citation {
    pub title: Shown,
    /// Where the last redirect led.
    pub url: Shown,
}
