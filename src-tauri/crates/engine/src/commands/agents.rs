//! Starting many agents, watching them, and the settings for both.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde_json::json;
use treadle_api::*;
use treadle_config::Settings;
use treadle_store::{NewMessage, Signal};

use super::starting::Start;
use crate::agents::Facts;
use crate::subagents::Found;
use crate::{Engine, Error, Result, lock};

/// However busy the runs are, the board is sent no more often than this.
const PACE: Duration = Duration::from_millis(150);
/// How many worktrees are filled at once.
const AT_ONCE: usize = 4;

pub async fn start_agents(engine: &Engine, input: StartAgents) -> Result<StartedAgents> {
    let StartAgents { project, tasks, models: names, effort, mode, confirmed, worktree } = input;
    if !(1..=limits::AGENTS).contains(&tasks.len().saturating_mul(names.len())) {
        return Err(Error::invalid(format!("From 1 to {} agents can be started at once.", limits::AGENTS)));
    }
    if names.len() > 1 && worktree.is_none() {
        return Err(Error::invalid("Attempts at one task each need a worktree."));
    }
    let (project, mut models) = (engine.store.project(&project)?, Vec::new());
    engine.check_mode(mode, confirmed)?;
    for name in &names {
        models.push(engine.model_for_new_thread(&project, name).await?);
    }
    let projection = engine.projection(Some(&project.path));
    let mut starts = Vec::new();
    for (nth, task) in tasks.iter().enumerate() {
        let message = NewMessage::new(
            MessageKind::Prompt,
            engine.accept_text(&projection.restore(task), MessageKind::Prompt, false)?,
        );
        let contest = (models.len() > 1).then(ContestId::random);
        for model in &models {
            let start = Start {
                project: &project,
                model,
                effort,
                mode,
                worktree: worktree.as_ref(),
                contest: contest.clone(),
                message: message.clone(),
            };
            starts.push(async move { engine.start(start).await.map_err(|error| (nth, model.id(), error)) });
        }
    }
    let (mut threads, mut failures) = (Vec::new(), Vec::new());
    for started in stream::iter(starts).buffered(AT_ONCE).collect::<Vec<_>>().await {
        started.map_or_else(|failure| failures.push(failure), |thread| threads.push(thread));
    }
    if let (None, Some((.., error))) = (threads.first(), failures.first()) {
        return Err(error.clone());
    }
    let view = |(nth, model, error): &(usize, &str, Error)| FailedStart {
        task: *nth as u32,
        model: projection.text(model),
        error: engine.report(error),
    };
    Ok(StartedAgents { threads, failures: failures.iter().map(view).collect() })
}

pub async fn keep_attempt(engine: &Engine, OfThread { thread }: OfThread) -> Result<()> {
    let contest = engine
        .store
        .thread(&thread)?
        .placement
        .contest
        .ok_or_else(|| Error::invalid("That thread is no attempt among others."))?;
    let mut others = engine.store.threads()?;
    others.retain(|other| other.id != thread && !other.archived && other.placement.contest.as_ref() == Some(&contest));
    others.iter().try_for_each(|other| engine.stop(&other.id))?;
    for other in others {
        // This waits for it to stop.
        drop(engine.lease_unless_running(&other.id).await?);
        engine.archive(&other.id).await?;
    }
    Ok(())
}

pub async fn list_agents(engine: &Engine, (): ()) -> Result<Board> {
    for merge in engine.store.open_merges()? {
        engine.end_if_abandoned(&merge).await?;
    }
    engine.board(&Facts::default())
}

pub async fn watch_agents(engine: &Engine, (): ()) -> Result<Updates<Board>> {
    let (listener, facts) = (engine.store.bus().listen(), engine.follow_facts());
    let first = engine.board(&facts.borrow())?;
    let later = stream::unfold((engine.clone(), listener, facts), |(engine, mut listener, mut facts)| async move {
        tokio::time::sleep(PACE).await;
        tokio::select! {
            () = listener.any_change(Duration::ZERO) => {}
            Ok(()) = facts.changed() => {}
        }
        let board = engine.board(&facts.borrow_and_update());
        Some((board, (engine, listener, facts)))
    });
    Ok(super::live::when_changed(first, later))
}

pub async fn agent_settings(engine: &Engine, OfAccess { project }: OfAccess) -> Result<AgentSettings> {
    let project = project.map(|project| engine.store.project(&project)).transpose()?;
    let folder = project.as_ref().map(|project| project.path.as_path());
    let (projection, setup) =
        (engine.projection(folder), project.as_ref().map(|it| engine.worktree_setup(it)).transpose()?.flatten());
    let profile = |Found { name, file, kind }| Profile {
        name: projection.text(&name),
        description: kind.as_ref().map(|kind| projection.text(&kind.profile.description)).unwrap_or_default(),
        file: file.map(|file| projection.path(&file)),
        problem: kind.err().map(|error| projection.text(&error.message)),
    };
    Ok(AgentSettings {
        max_runs: engine.settings()?.run_limit(),
        setup_in_file: matches!(setup, Some((_, true))),
        setup: setup.map(|(command, _)| projection.text(&command)),
        profiles: engine
            .subagent_kinds(folder, &engine.standing(project.as_ref(), None)?.extensions)
            .into_iter()
            .map(profile)
            .collect(),
    })
}

pub async fn set_max_runs(engine: &Engine, SetMaxRuns { limit }: SetMaxRuns) -> Result<()> {
    if !Settings::RUNS.contains(&limit.into()) {
        return Err(Error::invalid(format!(
            "The limit is from {} to {}.",
            Settings::RUNS.start(),
            Settings::RUNS.end()
        )));
    }
    Settings::save(&engine.folders.settings_file, &[], "maxRuns", json!(limit))?;
    engine.store.bus().send(Signal::Projects);
    match engine.settings()?.run_limit() {
        kept if kept == limit => Ok(()),
        kept => Err(Error::new(ErrorCode::Forbidden, format!("The administrator has set the limit to {kept}."))),
    }
}

pub async fn set_in_view(engine: &Engine, in_view: InView) -> Result<()> {
    *lock(&engine.in_view) = in_view;
    Ok(())
}

pub async fn quit(engine: &Engine, (): ()) -> Result<()> {
    engine.natively(|native| native.quit()).await
}
