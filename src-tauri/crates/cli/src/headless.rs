//! `treadle -p`.

use std::ffi::OsString;
use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::json;
use treadle_api::{
    Commands, EndReason, Measure, MessageKind, Mode, NewWorktree, OfAccess, OfWorkspace, ProjectId, RuleKind, limits,
};
use treadle_engine::{Engine, Error, Flags, Rule, Started, SystemPrompt, Target, Task};

use crate::arguments::{InputFormat, OutputFormat, PermissionMode, RunFlags};
use crate::outcome::Outcome;
use crate::platform::{interrupts, terminations};
use crate::progress::Progress;
use crate::{current_folder, open_engine, sandbox, stream, system_error, terminal, trust, worker};

const LAST_RECORDS: Duration = Duration::from_secs(30);

pub async fn run(text: Option<OsString>, flags: RunFlags, host: Flags) -> ExitCode {
    let (format, is_background, is_fed) =
        (flags.output_format, flags.bg, flags.input_format == InputFormat::StreamJson);
    let host = Flags { stores_nothing: flags.no_session_persistence, ..host };
    let attempt = async {
        let (task, engine) = (task(text, flags)?, open_engine(host, false)?);
        let exit = match (is_background, is_fed) {
            (true, _) => in_background(&engine, task, format).await.map(|outcome| outcome.print(format)),
            (_, true) => converse(&engine, task).await,
            _ => carry_out(&engine, task, format).await.map(|outcome| outcome.print(format)),
        };
        engine.shut_down().await;
        exit
    };
    attempt.await.unwrap_or_else(|error| Outcome::refused(error).print(format))
}

/// A run for each message on standard input, all in one thread. The last one's exit code counts.
async fn converse(engine: &Engine, mut task: Task) -> Result<ExitCode, Error> {
    let (format, mut exit) = (OutputFormat::StreamJson, Err(Error::invalid("Standard input has no message.")));
    loop {
        let Some(text) = unless_signalled(stream::next_message()).await? else {
            return Ok(Outcome::interrupted().print(format));
        };
        let Some(text) = text? else { return exit };
        let outcome = carry_out(engine, Task { text, ..task.clone() }, format).await?;
        exit = Ok(outcome.print(format));
        match outcome.thread.filter(|_| !matches!(outcome.report.reason, EndReason::Stopped | EndReason::Interrupted)) {
            Some(thread) => (task.target, task.forks, task.worktree) = (Target::Thread(thread), false, None),
            None => return exit,
        }
    }
}

/// None after Ctrl+C or a request to end.
pub async fn unless_signalled<T>(work: impl Future<Output = T>) -> Result<Option<T>, Error> {
    let (mut interrupt, mut terminate) = (interrupts().map_err(system_error)?, terminations().map_err(system_error)?);
    Ok(tokio::select! {
        done = work => Some(done),
        _ = interrupt.recv() => None,
        _ = terminate.recv() => None,
    })
}

/// The flag's own text, or else its file's.
fn text_or_file(text: Option<String>, file: Option<PathBuf>) -> Result<Option<String>, Error> {
    let text = file.map(|file| treadle_engine::read_text(&file)).transpose()?.or(text);
    Ok(text.filter(|text| !text.trim().is_empty()))
}

fn task(text: Option<OsString>, flags: RunFlags) -> Result<Task, Error> {
    let is_fed = flags.input_format == InputFormat::StreamJson;
    let text = match text {
        None if is_fed && flags.output_format == OutputFormat::StreamJson => String::new(),
        _ if is_fed => {
            return Err(Error::invalid(
                "--input-format stream-json takes no task, and needs --output-format stream-json.",
            ));
        }
        Some(text) if text != "-" => text.into_string().map_err(|_| Error::invalid("The task is not UTF-8 text."))?,
        None if stdin().is_terminal() => {
            return Err(Error::invalid("-p needs a task.").hint("For example: treadle -p \"Fix the failing test\""));
        }
        _ => terminal::read_input(limits::MESSAGE_BYTES)?,
    };
    let can_ask = (flags.bg || (!is_fed && stdin().is_terminal() && stderr().is_terminal()))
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
        schema: flags.json_schema,
        system: SystemPrompt {
            guide: text_or_file(flags.system_prompt, flags.system_prompt_file)?,
            appended: text_or_file(flags.append_system_prompt, flags.append_system_prompt_file)?,
        },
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
    let (mut interrupt, mut terminate) = (interrupts().map_err(system_error)?, terminations().map_err(system_error)?);
    let (can_ask, is_followed) = (!task.is_unattended, format == OutputFormat::Text || !task.is_unattended);
    let mode = task.mode;
    // Starting can wait on a locked keychain.
    let folder = task.folder.clone();
    let Started { project, thread, model, after, mut report } = tokio::select! {
        started = engine.start_task(task) => started?,
        _ = interrupt.recv() => return Ok(Outcome::interrupted()),
        _ = terminate.recv() => return Ok(Outcome::interrupted()),
    };
    let mut streamer = None;
    if format == OutputFormat::StreamJson {
        let init = json!({"type": "system", "subtype": "init", "session_id": thread, "model": model, "cwd": folder.to_string_lossy(), "permissionMode": mode});
        terminal::print(&init.to_string())?;
        streamer = Some(tokio::spawn(stream::print_run(engine.records(&thread, after)?, thread.clone())));
    }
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
    // A run whose end could not be stored has none to wait for.
    if let Some(mut streamer) = streamer
        && tokio::time::timeout(LAST_RECORDS, &mut streamer).await.is_err()
    {
        streamer.abort();
    }
    // Where the files cannot be looked at, the result says that nothing is known of them.
    let receipts = engine.receipts(OfWorkspace { workspace: engine.place_of(&thread)?.workspace }).await.ok();
    Ok(Outcome { thread: Some(thread), report, receipts })
}
