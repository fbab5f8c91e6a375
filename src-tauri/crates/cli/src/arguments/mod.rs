//! The command line's grammar.

mod command;
mod host;
mod run;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use treadle_engine::Error;

pub use self::command::Command;
use self::host::HostFlags;
pub use self::host::spelled;
pub use self::run::{InputFormat, OutputFormat, PermissionMode, RunFlags, amount};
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
    #[command(flatten)]
    pub host: HostFlags,
    #[arg(long, hide = true, global = true)]
    pub worker: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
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
