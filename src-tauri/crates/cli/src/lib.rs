//! The `treadle` command. It holds no agent logic, and links no GUI library.

mod arguments;
mod auth;
mod desktop;
mod headless;
mod outcome;
mod progress;
mod prompts;
mod provider;
mod terminal;
mod threads;
mod usage;

use std::process::ExitCode;

use treadle_api::ErrorCode;
use treadle_engine::{Engine, Error, Options};

use crate::arguments::{Arguments, Command};
use crate::outcome::Outcome;

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == treadle_exec::LAUNCH_ARGUMENT) {
        return treadle_exec::launcher_main();
    }
    let arguments = match Arguments::read() {
        Ok(arguments) => arguments,
        Err(exit) => return exit,
    };
    if arguments.command.is_none() && !arguments.run.print {
        return finish(desktop::open(arguments.task_or_folder));
    }
    let runtime = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => runtime,
        Err(error) => return finish(Err(system_error(error))),
    };
    let exit = runtime.block_on(async {
        match arguments.command {
            None => headless::run(arguments.task_or_folder, arguments.run).await,
            Some(command) => finish(run(command).await),
        }
    });
    // A thread that waits on the keychain or on a read must not keep the process.
    runtime.shutdown_background();
    exit
}

async fn run(command: Command) -> Result<(), Error> {
    let engine = open_engine()?;
    let result = match command {
        Command::Threads(command) => threads::run(&engine, command).await,
        Command::Auth(command) => auth::run(&engine, command).await,
        Command::Provider(command) => provider::run(&engine, command).await,
        Command::Usage { thread, json } => usage::run(&engine, thread, json).await,
    };
    engine.shut_down().await;
    result
}

fn open_engine() -> Result<Engine, Error> {
    let launcher = std::env::current_exe().map_err(system_error)?;
    Engine::open(Options { environment: std::env::vars_os().collect(), launcher, is_desktop: false, native: None })
}

fn finish(result: Result<(), Error>) -> ExitCode {
    result.map_or_else(|error| Outcome::refused(error).print(arguments::OutputFormat::Text), |()| ExitCode::SUCCESS)
}

fn system_error(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Internal, format!("{error}."))
}

/// An error that has passed the projection, for the terminal.
fn spelled_out(error: treadle_api::ApiError) -> Error {
    Error { code: error.code, message: error.message.spelled_out(), hint: error.hint.map(|hint| hint.spelled_out()) }
}
