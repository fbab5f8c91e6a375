use treadle_api_macros::view;

use crate::{Confinement, Diff, FileEdit, ItemId, RequestId, Shown};

/// Something a run waits on a person for.
#[view]
pub struct Request {
    pub id: RequestId,
    /// The tool call that waits.
    pub item: ItemId,
    /// The title of the subagent that asks. `item` is then the call that started it.
    pub subagent: Option<Shown>,
    pub body: RequestBody,
    pub reason: AskReason,
    /// Exactly what a `remember` answer would save. With none, it can be allowed only once.
    pub rules: Vec<Shown>,
    /// When it counts as unanswered, and the run goes on without it.
    pub expires_at: Option<u64>,
}

/// Why a person is asked.
#[view]
pub enum AskReason {
    /// The mode does not allow it by itself. Questions have this too.
    Mode,
    Rule {
        rule: Shown,
    },
    /// It reads outside the workspace.
    Outside,
    /// It reads a `.env` file.
    EnvFile,
    /// It prints the environment, outside the sandbox.
    EnvironmentDump,
    DestructiveGit {
        losses: Vec<Loss>,
    },
    /// The agent asks to leave the sandbox.
    LeavesSandbox,
    /// This machine has no sandbox.
    NoSandbox,
    NewHost,
    /// A hook wants a person to decide. `reason` may be empty.
    Hook {
        reason: Shown,
    },
}

/// What a destructive Git command would take away.
#[view]
pub struct Loss {
    pub kind: LossKind,
    /// The first twenty. None if they could not be worked out; empty if there is nothing to lose right now.
    pub items: Option<Vec<Shown>>,
    pub more: u32,
}

#[view]
pub enum LossKind {
    /// Uncommitted changes to these files.
    Changes,
    UntrackedFiles,
    /// Commits that no other branch has.
    Commits,
    Stashes,
    /// Commits or branches on the remote.
    RemoteHistory,
}

#[view]
pub enum RequestBody {
    /// It can be amended, starting from `proposed_text`.
    Edit { path: Shown, created: bool, diff: Diff },
    /// Each file has its diff. All of them are changed, or none.
    Patch { files: Vec<FileEdit> },
    /// `description` is the model's own account, so it proves nothing.
    Command { command: Shown, description: Option<Shown>, confinement: Confinement },
    /// Input for a job or a lent terminal. `target` is as `job 2` or `terminal 1`, and `running` is a job's command.
    Input { target: Shown, running: Option<Shown>, text: Shown, confinement: Confinement },
    /// Any other use of a tool, with its arguments.
    Use { tool: Shown, arguments: Vec<Argument> },
    /// A file to read, or a folder to search.
    Read { path: Shown },
    /// A sandboxed command is trying to connect, and waits.
    Network {
        host: Shown,
        port: u32,
        command: Shown,
        /// The preset of package registries, if the host is one of them and rules can be saved. Otherwise empty.
        registries: Vec<Shown>,
    },
    /// Allowing it saves the check for the project.
    Check { name: Shown, command: Shown },
    /// The run has ended with a plan, or with edit cards for it. Allowing it approves that revision in Ask mode,
    /// unless there is something to choose. A denial with a reason asks for changes.
    Plan { revision: u32, title: Shown, has_cards: bool },
    /// The agent asks to enter Plan mode. `reason` is its own.
    PlanMode { reason: Shown },
    /// One to four. Each also takes free text.
    Questions { questions: Vec<Question> },
}

#[view]
pub struct Argument {
    pub name: Shown,
    pub value: Shown,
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
