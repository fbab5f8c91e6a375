//! `treadle -p`.

use std::ffi::OsString;
use std::io::{IsTerminal, stderr, stdin};
use std::process::ExitCode;

use tokio::signal::unix::{SignalKind, signal};
use treadle_api::{
    Commands, Measure, MessageKind, Mode, NewWorktree, OfAccess, OfWorkspace, ProjectId, RuleKind, limits,
};
use treadle_engine::{Engine, Error, Flags, Rule, Started, Target, Task};

use crate::arguments::{OutputFormat, PermissionMode, RunFlags};
use crate::outcome::Outcome;
use crate::progress::Progress;
use crate::{current_folder, open_engine, sandbox, system_error, terminal, trust, worker};

pub async fn run(text: Option<OsString>, flags: RunFlags, host: Flags) -> ExitCode {
    let (format, is_background) = (flags.output_format, flags.bg);
    let attempt = async {
        let (task, engine) = (task(text, flags)?, open_engine(host)?);
        let outcome = match is_background {
            true => in_background(&engine, task, format).await,
            false => carry_out(&engine, task, format).await,
        };
        engine.shut_down().await;
        outcome
    };
    attempt.await.unwrap_or_else(Outcome::refused).print(format)
}

fn task(text: Option<OsString>, flags: RunFlags) -> Result<Task, Error> {
    let text = match text {
        Some(text) if text != "-" => text.into_string().map_err(|_| Error::invalid("The task is not UTF-8 text."))?,
        None if stdin().is_terminal() => {
            return Err(Error::invalid("-p needs a task.").hint("For example: treadle -p \"Fix the failing test\""));
        }
        _ => terminal::read_input(limits::MESSAGE_BYTES)?,
    };
    let can_ask = (flags.bg || (stdin().is_terminal() && stderr().is_terminal()))
        && flags.permission_mode != PermissionMode::DontAsk;
    let limits =
        Measure::ALL.into_iter().zip([flags.max_budget_usd, flags.max_tokens, flags.max_turns, flags.max_minutes]);
    Ok(Task {
        folder: current_folder()?,
        text,
        // A script may pass on text from anywhere, so a leading ! means nothing here.
        kind: MessageKind::Prompt,
        target: flags.resume.map_or(if flags.continues { Target::Latest } else { Target::New }, Target::Thread),
        forks: flags.fork_session,
        model: flags.model,
        effort: flags.effort.map(Into::into),
        fallback_models: flags.fallback_model,
        limits: limits.filter_map(|(measure, limit)| Some((measure, limit?))).collect(),
        mode: flags.permission_mode.into(),
        rules: [rules(RuleKind::Allow, &flags.allowed_tools)?, rules(RuleKind::Deny, &flags.disallowed_tools)?]
            .concat(),
        tools: flags.tools.map(|lists| lists.join(",")).filter(|list| list != "default").map(|list| names(&list)),
        added_folders: flags.add_dir,
        is_unattended: !can_ask,
        worktree: flags.worktree.map(|name| NewWorktree {
            name: Some(name),
            base: flags.base,
            with_changes: flags.with_changes,
        }),
    })
}

fn names(list: &str) -> Vec<String> {
    list.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect()
}

/// Says where the run has less protection, or fewer settings, than the user may take for granted.
async fn warn(engine: &Engine, project: ProjectId, mode: Mode) {
    // What keeps these from being read stops the run too, and that reports it.
    let Ok(access) = engine.access(OfAccess { project: Some(project) }).await else { return };
    let protection = if mode != Mode::Full && access.safety.sandbox { engine.protection(()).await.ok() } else { None };
    let warnings = trust::warning(&access).into_iter().chain(protection.as_ref().and_then(sandbox::warning));
    warnings.for_each(|warning| terminal::tell(&format!("treadle: {warning}")));
}

fn rules(kind: RuleKind, lists: &[String]) -> Result<Vec<Rule>, Error> {
    Rule::list(kind, &lists.join(",")).map_err(|problem| Error::invalid(format!("{problem}.")))
}

/// Nobody reads what it prints after the thread's id.
async fn in_background(engine: &Engine, task: Task, format: OutputFormat) -> Result<Outcome, Error> {
    let mode = task.mode;
    let Started { project, thread, .. } = engine.start_task(task).await?;
    warn(engine, project, mode).await;
    Outcome::started(thread).print(format);
    worker::stay(engine).await.map(|()| Outcome::interrupted())
}

pub async fn carry_out(engine: &Engine, task: Task, format: OutputFormat) -> Result<Outcome, Error> {
    let listen = |kind| signal(kind).map_err(system_error);
    let (mut interrupt, mut terminate) = (listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?);
    let (can_ask, is_followed) = (!task.is_unattended, format == OutputFormat::Text || !task.is_unattended);
    let mode = task.mode;
    // Starting can wait on a locked keychain.
    let Started { project, thread, mut report } = tokio::select! {
        started = engine.start_task(task) => started?,
        _ = interrupt.recv() => return Ok(Outcome::interrupted()),
        _ = terminate.recv() => return Ok(Outcome::interrupted()),
    };
    let follower = match is_followed {
        true => Some(tokio::spawn(Progress::watch(engine, &thread, can_ask).await?.show())),
        false => None,
    };
    warn(engine, project, mode).await;
    let report = loop {
        tokio::select! {
            report = &mut report => break report?,
            // If the stop cannot be stored, the run still has to end.
            _ = interrupt.recv() => if engine.stop(&thread).is_err() { engine.shut_down().await },
            _ = terminate.recv() => engine.shut_down().await,
        }
    };
    if let Some(follower) = follower {
        Progress::finish(follower).await;
    }
    // Where the files cannot be looked at, the result says that nothing is known of them.
    let receipts = engine.receipts(OfWorkspace { workspace: engine.place_of(&thread)?.workspace }).await.ok();
    Ok(Outcome { thread: Some(thread), report, receipts })
}
