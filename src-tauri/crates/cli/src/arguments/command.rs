//! The list of subcommands.

use clap::Subcommand;
use treadle_api::ThreadId;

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
use crate::permissions::PermissionsCommand;
use crate::plans::PlanCommand;
use crate::plugins::PluginsCommand;
use crate::provider::ProviderCommand;
use crate::remote::{RemoteCommand, ServeArguments};
use crate::review::ReviewArguments;
use crate::schedules::SchedulesCommand;
use crate::threads::ThreadsCommand;
use crate::usage::Grouping;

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
