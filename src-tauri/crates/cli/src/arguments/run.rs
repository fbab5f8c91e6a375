//! The flags of a headless run.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use treadle_api::{Effort, Mode, ThreadId};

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
