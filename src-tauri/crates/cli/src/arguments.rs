//! The command line's grammar.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use treadle_api::{Mode, ThreadId};
use treadle_engine::Error;

use crate::outcome::Outcome;

/// Get code written by agents, and trust the result. With no -p or command, it opens the desktop app.
#[derive(Parser)]
#[command(name = "treadle", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    /// With -p, the task, or - to read it from standard input. Otherwise, a folder to open
    #[arg(value_name = "TASK|FOLDER", allow_hyphen_values = true)]
    pub task_or_folder: Option<OsString>,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args)]
pub struct RunFlags {
    /// Run the task in the current folder, without a window, and print the answer
    #[arg(short, long)]
    pub print: bool,
    /// The model. Default: the thread's own, then TREADLE_MODEL, then the one chosen in the app
    #[arg(long, value_name = "PROVIDER/MODEL", requires = "print")]
    pub model: Option<String>,
    /// What to print on standard output
    #[arg(long, value_name = "FORMAT", default_value = "text", requires = "print")]
    pub output_format: OutputFormat,
    /// What the agent may do without asking. It asks only on a terminal; elsewhere such a call is denied
    #[arg(long, value_name = "MODE", default_value = "ask", requires = "print")]
    pub permission_mode: PermissionMode,
    /// Tools that need no approval, such as Edit,Bash
    #[arg(long = "allowedTools", value_name = "NAMES", value_delimiter = ',', requires = "print")]
    pub allowed_tools: Vec<String>,
    /// Go on with this thread
    #[arg(long, value_name = "THREAD", requires = "print")]
    pub resume: Option<ThreadId>,
    /// Go on with this folder's newest thread
    #[arg(long = "continue", conflicts_with = "resume", requires = "print")]
    pub continues: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// Only the final answer. Progress goes to standard error
    Text,
    /// One object, also when the run fails
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "camelCase")]
pub enum PermissionMode {
    /// Edits and commands need approval
    #[value(alias = "default")]
    Ask,
    /// As ask, but it never prompts
    DontAsk,
    /// Edits in the workspace are allowed; commands need approval
    AcceptEdits,
    /// As acceptEdits with commands allowed. There is no sandbox: they run with all your rights
    Auto,
    /// Nothing needs approval
    #[value(alias = "bypassPermissions")]
    Full,
}

impl From<PermissionMode> for Mode {
    fn from(mode: PermissionMode) -> Self {
        match mode {
            PermissionMode::Ask | PermissionMode::DontAsk => Self::Ask,
            PermissionMode::AcceptEdits => Self::AcceptEdits,
            PermissionMode::Auto => Self::Auto,
            PermissionMode::Full => Self::Full,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Work with threads
    #[command(subcommand)]
    Threads(ThreadsCommand),
    /// Keep a provider's key in the OS keychain
    #[command(subcommand)]
    Auth(AuthCommand),
}

#[derive(Subcommand)]
pub enum ThreadsCommand {
    /// List the threads that are not archived, newest first
    List {
        /// Print [{id, title, state}]
        #[arg(long)]
        json: bool,
    },
}

#[derive(Subcommand)]
pub enum AuthCommand {
    /// Save a key, typed at a hidden prompt or piped to standard input
    Login {
        /// anthropic, openai or compatible
        provider: String,
    },
    /// Remove a saved key
    Logout {
        /// anthropic, openai or compatible
        provider: String,
    },
}

impl Arguments {
    /// On a mistake it has been reported, as JSON where that was asked for.
    pub fn read() -> Result<Self, ExitCode> {
        let error = match Self::try_parse().and_then(Self::without_stray_flag) {
            Ok(arguments) => return Ok(arguments),
            Err(error) => error,
        };
        let words: Vec<_> = std::env::args_os().collect();
        let wants_json = words.windows(2).any(|pair| pair == ["--output-format", "json"])
            || words.iter().any(|word| word == "--output-format=json");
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
