//! The `treadle` command. It holds no agent logic, and links no GUI library.

mod agents;
mod arguments;
mod auth;
mod checkpoints;
mod checks;
mod desktop;
mod extensions;
mod follow;
mod headless;
mod import;
mod jobs;
mod mcp;
mod merges;
mod outcome;
mod permissions;
mod plugins;
mod progress;
mod prompts;
mod provider;
mod sandbox;
mod terminal;
mod threads;
mod trust;
mod usage;
mod worker;

use std::process::{ExitCode, Stdio};

use treadle_api::{ErrorCode, ProjectId};
use treadle_engine::{Engine, Error, Flags, Options};

use crate::arguments::{Arguments, Command};
use crate::outcome::Outcome;

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == treadle_exec::LAUNCH_ARGUMENT) {
        return treadle_exec::launcher_main();
    }
    if std::env::args_os().nth(1).is_some_and(|first| first == treadle_connect::web::CONVERT_ARGUMENT) {
        return treadle_connect::web::converter_main();
    }
    let arguments = match Arguments::read() {
        Ok(arguments) => arguments,
        Err(exit) => return exit,
    };
    let flags = Flags::from(arguments.host);
    if arguments.command.is_none() && !arguments.run.print {
        return finish(desktop::open(arguments.task_or_folder, &flags));
    }
    let needs_worker =
        arguments.run.bg || matches!(&arguments.command, Some(Command::Agent(command)) if command.needs_worker());
    if needs_worker && !arguments.worker {
        return worker::start(std::env::args_os().skip(1), Stdio::inherit()).unwrap_or_else(|error| finish(Err(error)));
    }
    let runtime = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => runtime,
        Err(error) => return finish(Err(system_error(error))),
    };
    let exit = runtime.block_on(async {
        match arguments.command {
            None => headless::run(arguments.task_or_folder, arguments.run, flags).await,
            Some(command) => finish(run(command, flags).await),
        }
    });
    // A thread that waits on the keychain or on a read must not keep the process.
    runtime.shutdown_background();
    exit
}

async fn run(command: Command, flags: Flags) -> Result<(), Error> {
    let engine = open_engine(flags)?;
    let result = match command {
        Command::Agent(command) if command.needs_worker() => match agents::run(&engine, command).await {
            Ok(()) => worker::stay(&engine).await,
            refusal => refusal,
        },
        Command::Agent(command) => agents::run(&engine, command).await,
        Command::Merge(command) => merges::run(&engine, command).await,
        Command::Threads(command) => threads::run(&engine, command).await,
        Command::Checkpoints(command) => checkpoints::run(&engine, command).await,
        Command::Receipt { thread, run, json } => checks::receipt(&engine, thread, run, json).await,
        Command::Checks(command) => checks::run(&engine, command).await,
        Command::Jobs(command) => jobs::run(&engine, command).await,
        Command::Auth(command) => auth::run(&engine, command).await,
        Command::Provider(command) => provider::run(&engine, command).await,
        Command::Permissions(command) => permissions::run(&engine, command).await,
        Command::Extensions(command) => extensions::run(&engine, command).await,
        Command::Mcp(command) => mcp::run(&engine, command).await,
        Command::Plugins(command) => plugins::run(&engine, command).await,
        Command::Import { yes } => import::run(&engine, yes).await,
        Command::Trust { yes, revoke } => trust::run(&engine, yes, revoke).await,
        Command::Sandbox { json } => sandbox::run(&engine, json).await,
        Command::Usage { thread, json } => usage::run(&engine, thread, json).await,
    };
    engine.shut_down().await;
    result
}

fn open_engine(flags: Flags) -> Result<Engine, Error> {
    let launcher = std::env::current_exe().map_err(system_error)?;
    Engine::open(Options {
        environment: std::env::vars_os().collect(),
        launcher,
        is_desktop: false,
        native: None,
        flags,
    })
}

fn current_folder() -> Result<std::path::PathBuf, Error> {
    std::env::current_dir().map_err(|_| Error::new(ErrorCode::FolderMissing, "The current folder does not exist."))
}

fn current_project(engine: &Engine) -> Result<ProjectId, Error> {
    engine.project_at(&current_folder()?)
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
