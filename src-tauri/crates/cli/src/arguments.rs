//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use treadle_api::{Effort, Mode, ThreadId};
use treadle_engine::{Error, Flags};

use crate::agents::AgentCommand;
use crate::auth::AuthCommand;
use crate::chat::ChatArguments;
use crate::checkpoints::CheckpointsCommand;
use crate::checks::ChecksCommand;
use crate::doctor::DoctorArguments;
use crate::extensions::ExtensionsCommand;
use crate::github::GitHubCommand;
use crate::jobs::JobsCommand;
use crate::mcp::McpCommand;
use crate::memory::MemoryArguments;
use crate::merges::MergeCommand;
use crate::outcome::Outcome;
use crate::permissions::PermissionsCommand;
use crate::plans::PlanCommand;
use crate::plugins::PluginsCommand;
use crate::provider::ProviderCommand;
use crate::remote::{RemoteCommand, ServeArguments};
use crate::review::ReviewArguments;
use crate::schedules::SchedulesCommand;
use crate::threads::ThreadsCommand;
use crate::usage::Grouping;

/// Get code written by agents, and trust the result. With no -p or command, it opens the desktop app.
#[derive(Parser)]
#[command(name = "treadle", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    /// With -p, the task, or - to read it from standard input. Otherwise, a folder to open
    #[arg(value_name = "TASK|FOLDER", allow_hyphen_values = true)]
    pub task_or_folder: Option<OsString>,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub host: HostFlags,
    #[arg(long, hide = true, global = true)]
    pub worker: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct HostFlags {
    /// Settings that win over the project's and your own, as a file or as JSON
    #[arg(long, value_name = "FILE_OR_JSON", global = true)]
    settings: Option<String>,
    /// Trust the project's settings for this call
    #[arg(long, global = true)]
    trust: bool,
    /// Turn off all customisation. Whatever restricts still holds
    #[arg(long, global = true)]
    safe_mode: bool,
    /// More MCP servers, in the form of .mcp.json, as a file or as JSON
    #[arg(long, value_name = "FILE_OR_JSON", global = true)]
    mcp_config: Vec<String>,
    /// A plugin to use without installing it
    #[arg(long, value_name = "DIR", global = true)]
    plugin_dir: Vec<PathBuf>,
}

/// The flags that give another `treadle` the same settings.
pub fn spelled(Flags { settings, trusts, is_safe_mode, servers, plugins, .. }: &Flags) -> Vec<OsString> {
    let switches = [(trusts, "--trust"), (is_safe_mode, "--safe-mode")]
        .into_iter()
        .filter(|(is_on, _)| **is_on)
        .map(|(_, flag)| flag.into());
    let texts = settings
        .iter()
        .map(|it| format!("--settings={it}"))
        .chain(servers.iter().map(|it| format!("--mcp-config={it}")));
    let folders = plugins.iter().flat_map(|folder| ["--plugin-dir".into(), folder.into()]);
    switches.chain(texts.map(Into::into)).chain(folders).collect()
}

impl From<HostFlags> for Flags {
    fn from(HostFlags { settings, trust, safe_mode, mcp_config, plugin_dir }: HostFlags) -> Self {
        Self {
            settings,
            trusts: trust,
            is_safe_mode: safe_mode,
            servers: mcp_config,
            plugins: plugin_dir,
            stores_nothing: false,
        }
    }
}

#[derive(Args)]
pub struct RunFlags {
    /// Run the task in the current folder, without a window, and print the answer
    #[arg(short, long)]
    pub print: bool,
    /// The model. Default: the thread's own, then TREADLE_MODEL, then the one chosen in the app
    #[arg(long, value_name = "PROVIDER/MODEL", requires = "print")]
    pub model: Option<String>,
    /// Models to move to, in order, when one is overloaded. Default: those in the settings
    #[arg(long, value_name = "PROVIDER/MODEL,…", value_delimiter = ',', requires = "print")]
    pub fallback_model: Option<Vec<String>>,
    /// How hard the model thinks. Default: the thread's own, then the model's
    #[arg(long, value_name = "LEVEL", requires = "print")]
    pub effort: Option<EffortLevel>,
    /// Stop before the run costs more than this many dollars. The model's price must be known
    #[arg(long, value_name = "X", value_parser = amount::<1_000_000>, requires = "print")]
    pub max_budget_usd: Option<u64>,
    /// Stop before the run uses more than this many tokens, prompts and replies together
    #[arg(long, value_name = "N", requires = "print")]
    pub max_tokens: Option<u64>,
    /// Stop after this many replies of the model
    #[arg(long, value_name = "N", requires = "print")]
    pub max_turns: Option<u64>,
    /// Stop after this many minutes of work
    #[arg(long, value_name = "X", value_parser = amount::<60_000>, requires = "print")]
    pub max_minutes: Option<u64>,
    /// What to print on standard output
    #[arg(long, value_name = "FORMAT", default_value = "text", requires = "print")]
    pub output_format: OutputFormat,
    /// With stream-json, each line of standard input is a message that gets a run in one thread
    #[arg(long, value_name = "FORMAT", default_value = "text", requires = "print", conflicts_with = "bg")]
    pub input_format: InputFormat,
    /// The answer must be an object that fits this JSON Schema
    #[arg(long, value_name = "JSON", value_parser = |text: &str| text.parse::<serde_json::Value>(), requires = "print")]
    pub json_schema: Option<serde_json::Value>,
    /// In place of Treadle's own guide for the agent
    #[arg(long, value_name = "TEXT", requires = "print", allow_hyphen_values = true)]
    pub system_prompt: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE", requires = "print", conflicts_with = "system_prompt")]
    pub system_prompt_file: Option<PathBuf>,
    /// Added to the system prompt
    #[arg(long, value_name = "TEXT", requires = "print", allow_hyphen_values = true)]
    pub append_system_prompt: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE", requires = "print", conflicts_with = "append_system_prompt")]
    pub append_system_prompt_file: Option<PathBuf>,
    /// Keep no thread, checkpoint or log. Only what it spends is counted
    #[arg(long, requires = "print", conflicts_with_all = ["earlier", "worktree", "bg"])]
    pub no_session_persistence: bool,
    /// What the agent may do without asking. It asks only on a terminal; elsewhere such a call is denied
    #[arg(long, value_name = "MODE", default_value = "ask", requires = "print")]
    pub permission_mode: PermissionMode,
    /// Rules for what needs no approval, such as "Edit,Bash(npm test:*)"
    #[arg(long = "allowedTools", value_name = "RULES", requires = "print")]
    pub allowed_tools: Vec<String>,
    /// Rules for what is refused in every mode, such as "Bash(git push:*)"
    #[arg(long = "disallowedTools", value_name = "RULES", requires = "print")]
    pub disallowed_tools: Vec<String>,
    /// The only tools that exist, such as "Read,Grep". Empty for none
    #[arg(long, value_name = "NAMES", requires = "print")]
    pub tools: Option<Vec<String>>,
    /// A folder that counts as part of the workspace. It can be given more than once
    #[arg(long, value_name = "DIR", requires = "print")]
    pub add_dir: Vec<PathBuf>,
    /// Go on with this thread
    #[arg(long, value_name = "THREAD", group = "earlier", requires = "print")]
    pub resume: Option<ThreadId>,
    /// Go on with this folder's newest thread
    #[arg(long = "continue", group = "earlier", requires = "print")]
    pub continues: bool,
    /// Go on in a copy of that thread, and leave it as it is
    #[arg(long, requires = "earlier")]
    pub fork_session: bool,
    /// Work in a new worktree, on the branch treadle/NAME
    #[arg(long, value_name = "NAME", requires = "print", conflicts_with = "earlier")]
    pub worktree: Option<String>,
    /// The branch that the worktree starts from and is merged into. Default: the one that is checked out
    #[arg(long, value_name = "BRANCH", requires = "worktree")]
    pub base: Option<String>,
    /// Give the worktree a copy of your uncommitted changes
    #[arg(long, requires = "worktree")]
    pub with_changes: bool,
    /// Print the thread's id and return at once. The run goes on by itself, and waits for you where it needs approval
    #[arg(long, requires = "print")]
    pub bg: bool,
}

/// Reads a decimal number, and gives it in parts of which `PARTS` make one.
pub fn amount<const PARTS: u64>(text: &str) -> Result<u64, &'static str> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
    number.map(|number| (number * PARTS as f64).round() as u64).ok_or("it must be a number such as 5 or 0.5")
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EffortLevel {
    Low,
    Medium,
    High,
    #[value(alias = "xhigh")]
    Max,
}

impl From<EffortLevel> for Effort {
    fn from(level: EffortLevel) -> Self {
        match level {
            EffortLevel::Low => Self::Low,
            EffortLevel::Medium => Self::Medium,
            EffortLevel::High => Self::High,
            EffortLevel::Max => Self::Max,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// Only the final answer. Progress goes to standard error
    Text,
    /// One object, also when the run fails
    Json,
    /// A line of JSON for each reply and each result, and then that object
    StreamJson,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    Text,
    StreamJson,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "camelCase")]
pub enum PermissionMode {
    /// Only reading and read-only commands
    Plan,
    /// Edits and commands need approval
    #[value(alias = "default")]
    Ask,
    /// As ask, but it never prompts
    DontAsk,
    /// Edits in the workspace are allowed; commands need approval
    AcceptEdits,
    /// Edits in the workspace and sandboxed commands are allowed
    Auto,
    /// Commands run unasked and unsandboxed, with all your rights
    #[value(alias = "bypassPermissions")]
    Full,
}

impl From<PermissionMode> for Mode {
    fn from(mode: PermissionMode) -> Self {
        match mode {
            PermissionMode::Plan => Self::Plan,
            PermissionMode::Ask | PermissionMode::DontAsk => Self::Ask,
            PermissionMode::AcceptEdits => Self::AcceptEdits,
            PermissionMode::Auto => Self::Auto,
            PermissionMode::Full => Self::Full,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Agent(AgentCommand),
    #[command(flatten)]
    Merge(MergeCommand),
    /// Talk to an agent line by line, with its approvals
    Chat(ChatArguments),
    /// Print a thread's log, as one JSON object on each line
    Events {
        thread: ThreadId,
        /// Start after the event with this seq
        #[arg(long, value_name = "N", default_value_t = 0)]
        after: u64,
        /// Go on printing what comes, until you end it
        #[arg(short, long)]
        follow: bool,
    },
    /// Export, import, revise and approve a thread's plan
    #[command(subcommand)]
    Plan(PlanCommand),
    /// Have several agents review changes or a folder, and print the verified findings
    Review(ReviewArguments),
    /// List, add and delete the notes that agents are given
    Memory(MemoryArguments),
    /// Work with threads
    #[command(subcommand)]
    Threads(ThreadsCommand),
    /// List, save, rewind and clean up checkpoints
    #[command(subcommand)]
    Checkpoints(CheckpointsCommand),
    /// Show what the checks say of a thread's workspace as it is now
    Receipt {
        thread: ThreadId,
        /// Run the checks first
        #[arg(long)]
        run: bool,
        /// Print {status, checks: [{name, command, status, exit_code, output, content, skipped}]}
        #[arg(long)]
        json: bool,
    },
    /// List, add and remove this project's checks
    #[command(subcommand)]
    Checks(ChecksCommand),
    /// List and stop a thread's background jobs
    #[command(subcommand)]
    Jobs(JobsCommand),
    /// Keep a provider's key in the OS keychain
    #[command(subcommand)]
    Auth(AuthCommand),
    /// Test a model's provider, or download a model
    #[command(subcommand)]
    Provider(ProviderCommand),
    /// List, add and revoke rules, and read the approval ledger
    #[command(subcommand)]
    Permissions(PermissionsCommand),
    /// List instructions, skills, hooks, servers and agents, and switch them on or off
    #[command(subcommand)]
    Extensions(ExtensionsCommand),
    /// Add, list and remove MCP servers, and sign in to them
    #[command(subcommand)]
    Mcp(McpCommand),
    /// Install, update and remove plugins
    #[command(subcommand)]
    Plugins(PluginsCommand),
    /// Show the rules and MCP servers in your settings for Claude Code and Codex, and import them
    Import {
        /// Import them without asking
        #[arg(long)]
        yes: bool,
    },
    /// Show what this project's settings ask for, and trust them
    Trust {
        /// Trust them without asking
        #[arg(long)]
        yes: bool,
        /// Withdraw the trust
        #[arg(long, conflicts_with = "yes")]
        revoke: bool,
    },
    /// Show the protection that commands get on this machine
    Sandbox {
        /// Print {protection, enabled, problem}
        #[arg(long)]
        json: bool,
    },
    /// Serve the HTTP API and the remote UI, and fire schedules
    Serve(ServeArguments),
    /// Pair a browser, and make and revoke tokens for the HTTP API
    #[command(subcommand)]
    Remote(RemoteCommand),
    /// Be an editor's agent, by the Agent Client Protocol on standard input and output
    Acp,
    /// Add, list, pause and remove schedules
    #[command(subcommand)]
    Schedules(SchedulesCommand),
    /// Start from an issue, and open and follow a pull request
    #[command(subcommand)]
    Github(GitHubCommand),
    /// Probe Git, the sandbox, the keychain, providers, the browser and extensions
    Doctor(DoctorArguments),
    /// Show what has been spent today, and by a thread, against the budgets
    Usage {
        thread: Option<ThreadId>,
        /// Add up cost, tokens, cache hits and the tokens kept out of context instead
        #[arg(long, conflicts_with = "thread")]
        by: Option<Grouping>,
        /// How far back --by goes
        #[arg(long, value_name = "N", default_value_t = 30, requires = "by")]
        days: u32,
        /// Print {day, thread, run}, each with {usd, tokens, turns, minutes} as {used, limit}. With --by, print
        /// [{name, usd, tokens, prompt_tokens, cached_tokens, spared_tokens}]
        #[arg(long)]
        json: bool,
    },
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Manual,
}

impl Command {
    /// Whether it can start a run, which must then outlive the call.
    pub fn needs_worker(&self) -> bool {
        match self {
            Self::Agent(command) => command.needs_worker(),
            Self::Plan(command) => command.needs_worker(),
            Self::Github(command) => command.needs_worker(),
            _ => false,
        }
    }
}

/// A task can be a subcommand's name, so the parser takes one only as the first word. Settings may come before it.
fn with_subcommand_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut at = 1;
    loop {
        at += match words.get(at).and_then(|word| word.to_str()) {
            Some("--settings" | "--mcp-config" | "--plugin-dir") => 2,
            Some("--trust" | "--safe-mode" | "--worker") => 1,
            Some(word)
                if ["--settings=", "--mcp-config=", "--plugin-dir="].iter().any(|flag| word.starts_with(flag)) =>
            {
                1
            }
            Some(word) if Command::has_subcommand(word) => {
                words[1..=at].rotate_right(1);
                return words;
            }
            _ => return words,
        };
    }
}

impl Arguments {
    /// On a mistake it has been reported, as JSON where that was asked for.
    pub fn read() -> Result<Self, ExitCode> {
        let error = match Self::try_parse_from(with_subcommand_first(std::env::args_os().collect()))
            .and_then(Self::without_stray_flag)
        {
            Ok(arguments) => return Ok(arguments),
            Err(error) => error,
        };
        let words: Vec<_> = std::env::args_os().collect();
        let wants = |format: &str| {
            words.windows(2).any(|pair| pair == ["--output-format", format])
                || words.iter().any(|word| *word == *format!("--output-format={format}"))
        };
        let wants_json = wants("json") || wants("stream-json");
        if !wants_json || !error.use_stderr() {
            error.exit();
        }
        let message = error.to_string();
        Err(Outcome::refused(Error::invalid(message.trim_start_matches("error: ").trim())).print(OutputFormat::Json))
    }

    /// A task may start with a hyphen, as a list does. A single such word is a mistyped flag.
    fn without_stray_flag(self) -> Result<Self, clap::Error> {
        match self.task_or_folder.as_ref().and_then(|word| word.to_str()) {
            Some(word) if word.len() > 1 && word.starts_with('-') && !word.contains(char::is_whitespace) => {
                Err(Self::command().error(ErrorKind::UnknownArgument, format!("unexpected argument '{word}' found")))
            }
            _ => Ok(self),
        }
    }
}
