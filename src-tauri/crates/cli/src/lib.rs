//! The `treadle` command. It holds no agent logic, and links no GUI library.

mod acp;
mod agents;
mod arguments;
mod auth;
mod chat;
mod checkpoints;
mod checks;
mod desktop;
mod doctor;
mod extensions;
mod follow;
mod github;
mod headless;
mod import;
mod jobs;
mod manual;
mod mcp;
mod mcp_server;
mod memory;
mod merges;
mod outcome;
mod permissions;
mod plans;
mod platform;
mod plugins;
mod progress;
mod prompts;
mod provider;
mod remote;
mod review;
mod sandbox;
mod schedules;
pub mod server;
mod stream;
mod terminal;
mod threads;
mod trust;
mod usage;
mod wording;
mod worker;

use std::process::{ExitCode, Stdio};

use futures_util::StreamExt;
use treadle_api::{ApiError, ErrorCode, ProjectId, Updates};
use treadle_engine::{Engine, Error, Flags, Options};

use crate::arguments::{Arguments, Command};
pub use crate::manual::grammar;
use crate::outcome::Outcome;
use crate::server::Pages;

pub fn main(pages: Pages) -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == treadle_exec::LAUNCH_ARGUMENT) {
        return treadle_exec::launcher_main();
    }
    if std::env::args_os().nth(1).is_some_and(|first| first == treadle_connect::web::CONVERT_ARGUMENT) {
        return treadle_connect::web::converter_main();
    }
    if std::env::args_os().nth(1).is_some_and(|first| first == treadle_exec::script::SCRIPT_ARGUMENT) {
        return treadle_exec::script::interpreter_main();
    }
    let arguments = match Arguments::read() {
        Ok(arguments) => arguments,
        Err(exit) => return exit,
    };
    let flags = Flags::from(arguments.host);
    if arguments.command.is_none() && !arguments.run.print {
        return finish(desktop::open(arguments.task_or_folder, &flags));
    }
    let needs_worker = arguments.run.bg || arguments.command.as_ref().is_some_and(Command::needs_worker);
    if needs_worker && !arguments.worker {
        return worker::start(std::env::args_os().skip(1), Stdio::inherit()).unwrap_or_else(|error| finish(Err(error)));
    }
    let mut runtime = match arguments.command {
        Some(Command::Serve(_)) => tokio::runtime::Builder::new_multi_thread(),
        _ => tokio::runtime::Builder::new_current_thread(),
    };
    let runtime = match runtime.enable_all().build() {
        Ok(runtime) => runtime,
        Err(error) => return finish(Err(system_error(error))),
    };
    let exit = runtime.block_on(async {
        match arguments.command {
            None => headless::run(arguments.task_or_folder, arguments.run, flags).await,
            Some(command) => Box::pin(run(command, flags, pages)).await.unwrap_or_else(|error| finish(Err(error))),
        }
    });
    // A thread that waits on the keychain or on a read must not keep the process.
    runtime.shutdown_background();
    exit
}

async fn run(command: Command, flags: Flags, pages: Pages) -> Result<ExitCode, Error> {
    let engine = match command {
        Command::Completions { shell } => return manual::completions(shell).map(|()| ExitCode::SUCCESS),
        Command::Manual => return manual::page().map(|()| ExitCode::SUCCESS),
        Command::Acp => return acp::run(flags).await.map(|()| ExitCode::SUCCESS),
        _ => open_engine(flags.clone(), matches!(command, Command::Serve(_)))?,
    };
    let (stays, mut exit) = (command.needs_worker(), ExitCode::SUCCESS);
    let result = match command {
        Command::Review(arguments) => review::run(&engine, arguments).await.map(|own| exit = own),
        Command::Completions { .. } | Command::Manual | Command::Acp => Ok(()),
        Command::Doctor(arguments) => doctor::run(&engine, arguments).await.map(|own| exit = own),
        Command::Serve(arguments) => remote::serve(&engine, arguments, pages).await,
        Command::Remote(command) => remote::run(&engine, command).await,
        Command::Schedules(command) => schedules::run(&engine, command).await,
        Command::Github(command) => github::run(&engine, command).await,
        Command::Chat(arguments) => chat::run(&engine, arguments).await,
        Command::Events { thread, after, follow } => stream::events(&engine, &thread, after, follow).await,
        Command::Plan(command) => plans::run(&engine, command).await,
        Command::Memory(arguments) => memory::run(&engine, arguments).await,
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
        Command::Mcp(command) => mcp::run(&engine, &flags, command).await,
        Command::Plugins(command) => plugins::run(&engine, command).await,
        Command::Import { yes } => import::run(&engine, yes).await,
        Command::Trust { yes, revoke } => trust::run(&engine, yes, revoke).await,
        Command::Sandbox { json } => sandbox::run(&engine, json).await,
        Command::Usage { by: Some(by), days, json, .. } => usage::report(&engine, by, days, json).await,
        Command::Usage { thread, json, .. } => usage::run(&engine, thread, json).await,
    };
    let result = if stays && result.is_ok() { worker::stay(&engine).await } else { result };
    engine.shut_down().await;
    result.map(|()| exit)
}

fn open_engine(flags: Flags, stays: bool) -> Result<Engine, Error> {
    let launcher = std::env::current_exe().map_err(system_error)?;
    Engine::open(Options { environment: std::env::vars_os().collect(), launcher, stays, native: None, flags })
}

/// A subscription's view as it is now.
async fn first_of<T>(updates: Result<Updates<T>, ApiError>) -> Result<T, Error> {
    updates.map_err(spelled_out)?.next().await.ok_or_else(|| system_error("That could not be read"))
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
fn spelled_out(error: ApiError) -> Error {
    Error { code: error.code, message: error.message.spelled_out(), hint: error.hint.map(|hint| hint.spelled_out()) }
}
