use treadle_api_macros::view;

use crate::{ProjectId, RuleId, Shown, ThreadId, Version};

/// What confines commands on this machine, as a trial run showed.
#[view]
pub struct Protection {
    pub kind: ProtectionKind,
    /// Why a stronger kind is not in use.
    pub problem: Option<Shown>,
}

#[view]
pub enum ProtectionKind {
    /// Bubblewrap, seccomp and Landlock.
    BubblewrapAndLandlock,
    /// Bubblewrap and seccomp.
    Bubblewrap,
    /// Landlock and seccomp. Inside the workspace nothing is read-only or hidden, `.git` included. The network is
    /// limited only by port, ports are shared with the machine, and Unix sockets do not work.
    Landlock,
    /// The macOS sandbox, which is untested. Ports are shared with the machine.
    Seatbelt,
    /// Every command asks.
    None,
}

/// Where one command runs.
#[view]
pub enum Confinement {
    Sandboxed,
    /// Under Landlock alone.
    PartlySandboxed,
    Unsandboxed,
}

/// What the settings and the saved approvals add up to, in one project or in none.
#[view]
pub struct Access {
    /// The strongest source first.
    pub rules: Vec<RuleRow>,
    pub trust: Trust,
    pub safety: Safety,
    /// What the administrator has locked. With `rules`, nothing that widens can be added or saved.
    pub locks: Vec<Lock>,
    /// Treadle was started with `--safe-mode`.
    pub safe_mode: bool,
    /// The model that a trusted project or the administrator names for new threads.
    pub model: Option<Shown>,
}

#[view]
pub struct Safety {
    pub sandbox: bool,
    /// Whether the agent may ask to run a command outside the sandbox.
    pub unsandboxed_commands: bool,
    /// From 1 second to 7 days. None waits for ever.
    pub request_timeout_seconds: Option<u32>,
    /// For one command with all that it starts. At least 16.
    pub memory_limit_mb: Option<u32>,
}

#[view]
pub enum Lock {
    Rules,
    Hooks,
    McpServers,
    FullMode,
}

#[view]
pub struct RuleRow {
    pub id: RuleId,
    pub kind: RuleKind,
    pub text: Shown,
    pub source: Source,
    /// False where it is set aside: its project is not trusted, rules are locked, or this is safe mode.
    pub in_force: bool,
    pub revocable: bool,
    /// Only a saved approval has these.
    pub expires_at: Option<u64>,
    pub uses_left: Option<u32>,
}

#[view]
pub enum RuleKind {
    /// Such as `Bash(npm test:*)`, `Edit(src/**)`, `Read(~/notes/**)` or `WebFetch(domain:example.org)`.
    Allow,
    Ask,
    Deny,
    /// A host that sandboxed commands may reach, such as `*.example.org`.
    Domain,
    /// A host that may have a private address.
    PrivateDomain,
    /// A loopback port of this machine that sandboxed commands may reach.
    HostPort,
    /// A command that always runs outside the sandbox, such as `docker compose:*`.
    Unsandboxed,
    /// A folder that counts as part of the workspace.
    Folder,
    /// A credential file that sandboxed commands may read.
    Readable,
    /// A secret variable that sandboxed commands get.
    Variable,
}

/// Where a rule or a setting comes from.
#[view]
pub enum Source {
    Managed,
    /// The command line.
    Flag,
    /// `file` is relative to the project.
    Project {
        file: Shown,
    },
    /// The user's own settings.
    User,
    /// Saved for the project, in Treadle's own data.
    Saved,
    /// Saved for one thread.
    Thread {
        thread: ThreadId,
        title: Shown,
    },
}

#[view]
pub struct Trust {
    pub state: TrustState,
    /// All in the project's files that widens or runs something. None of it has any effect unless it is `trusted`.
    pub items: Vec<TrustItem>,
    pub version: Version,
}

#[view]
pub enum TrustState {
    /// The project has nothing to trust.
    NotNeeded,
    Untrusted,
    /// It was trusted, and has something new or different since.
    Changed,
    Trusted,
}

#[view]
pub struct TrustItem {
    pub kind: TrustKind,
    /// The rule, the command or the setting, whole.
    pub text: Shown,
    /// The file that has it, relative to the project.
    pub file: Shown,
    /// The project's files that it names. A change to one of them asks again.
    pub scripts: Vec<Shown>,
    /// The user has not trusted it as it is now.
    pub is_new: bool,
}

#[view]
pub enum TrustKind {
    Rule,
    Sandbox,
    Variable,
    Model,
    Hook,
    Check,
    Server,
    /// The command that sets up a worktree.
    Setup,
    /// It is trusted by itself, so a new or changed one leaves the rest in force.
    Skill,
    /// A file of instructions outside the project.
    Import,
    LanguageServer,
}

/// Entries of the approval ledger, newest first.
#[view]
pub struct ApprovalPage {
    pub approvals: Vec<Approval>,
    /// What to pass as `before` for the next page. None at the end.
    pub next: Option<u64>,
}

#[view]
pub struct Approval {
    pub at: u64,
    pub project: ProjectId,
    pub thread: ThreadId,
    pub title: Shown,
    /// A tool's name, or `Network`.
    pub tool: Shown,
    /// The command, the files or the host.
    pub subject: Shown,
    pub allowed: bool,
    pub by: Decider,
    pub confinement: Option<Confinement>,
}

/// Who or what allowed or refused an action.
#[view]
pub enum Decider {
    User,
    Mode {
        mode: crate::Mode,
    },
    Rule {
        rule: Shown,
        source: Source,
    },
    /// A command that is known to be read-only.
    ReadOnly,
    /// One of the project's checks.
    Check,
    /// One of an approved plan's commands.
    Plan,
    Hook,
    /// The request timed out.
    Timeout,
    /// It needed approval in a run with nobody to ask.
    Nobody,
    /// A setting or a built-in protection, such as `--tools` or the credential folders.
    Policy,
}
