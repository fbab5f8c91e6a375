//! Listing, saving, rewinding and cleaning up checkpoints.

use std::collections::HashSet;
use std::path::Path;

use serde_json::json;
use treadle_api::*;
use treadle_config::{CheckpointCaps, Settings};
use treadle_workspace::Watch;
use treadle_workspace::checkpoint::disk_use;

use super::live::{Look, follow};
use crate::engine::folder_name;
use crate::log::{Event, Logged};
use crate::review::{changed, file_id};
use crate::timeline::{Mark, Row, change_of};
use crate::{Engine, Error, Result, view};

const LISTED: usize = 500;
const PREVIEWED_FILES: usize = 2000;
const PREVIEWED_GAPS: usize = 200;

pub async fn list_checkpoints(engine: &Engine, place: Place) -> Result<Vec<Checkpoint>> {
    engine.timeline(&place).await?.turn_if_free().await?;
    Ok(listed(engine, &place, usize::MAX)?.0)
}

/// The newest `count`, and how many are older.
fn listed(engine: &Engine, place: &Place, count: usize) -> Result<(Vec<Checkpoint>, usize)> {
    let (project, projection) = (engine.site_of(place)?.project, engine.projection_in(&place.workspace)?);
    // Settings that cannot be read are reported where they matter, and leave the timeline as it is.
    let checks = engine.checks(&project).unwrap_or_default();
    let records = engine.store.checkpoints(&project.id, place.thread.as_ref(), u64::MAX)?;
    let omitted = records.len().saturating_sub(count);
    let view = |record: treadle_store::CheckpointRecord| {
        let row = Row { mark: serde_json::from_str(&record.body)?, record };
        let mut verdicts = engine.store.verdicts_on(&project.id, &row.record.content)?;
        // A verification that is no check may have failed for a wrong step, and shows nothing about the rest if it passed.
        verdicts.retain(|(key, _)| {
            !crate::checks::Check::is_verification_key(key)
                || checks.iter().any(|check| *key == engine.receipt_key(check))
        });
        let has_run =
            |check: &crate::checks::Check| verdicts.iter().any(|(command, _)| *command == engine.receipt_key(check));
        let status = match verdicts.iter().all(|(_, passed)| *passed) {
            true if checks.iter().all(has_run) => CheckStatus::Passed,
            true => CheckStatus::NotRun,
            false => CheckStatus::Failed,
        };
        let Mark { kind, subject, item, prompt, files, more_files, .. } = &row.mark;
        Ok(Checkpoint {
            id: row.id()?,
            at: row.record.at,
            kind: *kind,
            subject: subject.as_ref().map(|subject| projection.text(subject)),
            item: item.clone(),
            prompt: prompt.as_ref().map(|prompt| view::prompt(prompt, &projection)),
            files: files
                .iter()
                .map(|(name, change)| TouchedFile { path: projection.path(Path::new(name)), change: *change })
                .collect(),
            more_files: *more_files,
            checks: Some(status).filter(|_| !verdicts.is_empty()),
            expired: row.record.is_expired,
        })
    };
    Ok((records.into_iter().skip(omitted).map(view).collect::<Result<_>>()?, omitted))
}

pub async fn watch_timeline(engine: &Engine, place: Place) -> Result<Updates<Timeline>> {
    engine.project_of(&place)?;
    Ok(follow(engine, Watcher(place)))
}

struct Watcher(Place);

impl Look for Watcher {
    type View = Timeline;
    const WATCHES: bool = false;

    async fn look(&self, engine: &Engine, _: &mut Option<Watch>) -> Timeline {
        match listed(engine, &self.0, LISTED) {
            Ok((checkpoints, omitted)) => Timeline { checkpoints, omitted: omitted as u32, error: None },
            Err(error) => Timeline { checkpoints: Vec::new(), omitted: 0, error: Some(engine.report(&error)) },
        }
    }

    fn stamp(&self, engine: &Engine) -> String {
        format!("{:?}", engine.last_checkpoint(&self.0))
    }
}

pub async fn save_checkpoint(engine: &Engine, SaveCheckpoint { place, title }: SaveCheckpoint) -> Result<CheckpointId> {
    let (timeline, title) = (engine.timeline(&place).await?, super::threads::accept_title(&title)?);
    let (turn, title) = (timeline.turn().await?, engine.projection_in(&place.workspace)?.restore(&title));
    timeline.save(turn, title).await
}

pub async fn preview_rewind(engine: &Engine, request: RewindRequest) -> Result<RewindPreview> {
    let (timeline, projection) =
        (engine.timeline(&request.place).await?, engine.projection_in(&request.place.workspace)?);
    timeline.turn_if_free().await?;
    let mut plan = timeline.work(move |timeline| timeline.mending(|| timeline.plan_rewind(&request))).await?;
    let later = timeline
        .thread
        .as_ref()
        .zip(plan.through)
        .map(|(thread, through)| Logged::read(&engine.store, thread, through + 1..u64::MAX));
    let dropped_messages = later
        .transpose()?
        .map(|later| later.iter().filter(|logged| matches!(logged.event, Event::User { .. })).count() as u32);
    let version = plan.version();
    plan.files.sort_by_key(|file| file.conflict.is_none());
    let files = plan.files.iter().take(PREVIEWED_FILES).map(|file| RewindFile {
        id: file_id(&file.change.path),
        path: projection.path(&file.change.path),
        change: change_of(file.change.before, file.change.after),
        probable: file.is_probable,
        conflict: file.conflict,
    });
    Ok(RewindPreview {
        files: files.collect(),
        omitted_files: plan.files.len().saturating_sub(PREVIEWED_FILES) as u32,
        uncovered: plan
            .uncovered
            .iter()
            .take(PREVIEWED_GAPS)
            .map(|(path, &reason)| Uncovered { path: projection.path(path), reason })
            .collect(),
        dropped_messages,
        version,
    })
}

pub async fn rewind(engine: &Engine, Rewind { request, version, keep, overwrite }: Rewind) -> Result<Rewound> {
    let (timeline, projection) =
        (engine.timeline(&request.place).await?, engine.projection_in(&request.place.workspace)?);
    let lease = match &timeline.thread {
        Some(thread) => Some(engine.lease_unless_running(thread).await?),
        None => None,
    };
    let is_running = lease.as_ref().is_some_and(Option::is_none);
    if is_running && !matches!(request.target, RewindTarget::Undo { .. }) {
        return Err(Error::still_working());
    }
    let (turn, _running) = (timeline.turn().await?, engine.running.subscribe());
    let (keep, overwrite): (HashSet<_>, HashSet<_>) = (keep.into_iter().collect(), overwrite.into_iter().collect());
    let rewind = move |timeline: &crate::timeline::Timeline| {
        let plan = timeline.plan_rewind(&request)?;
        if is_running && plan.through.is_some() {
            return Err(Error::still_working());
        } else if version.is_some_and(|version| version != plan.version()) {
            return Err(changed());
        }
        let choice = |path: &Path| {
            Some(file_id(path)).filter(|id| keep.contains(id) || overwrite.contains(id)).map(|id| !keep.contains(&id))
        };
        let (checkpoint, files) = timeline.rewind(&turn, &plan, choice, lease.flatten())?;
        timeline.thread.iter().try_for_each(|thread| timeline.engine.rewind_work(thread, plan.through, files > 0))?;
        let message = timeline
            .thread
            .as_ref()
            .zip(plan.message)
            .map(|(thread, event)| timeline.engine.hand_back(thread, event))
            .transpose()?;
        Ok(Rewound { checkpoint, files: files as u32, message: message.flatten().map(|text| projection.text(&text)) })
    };
    timeline.work(rewind).await
}

pub async fn fork_thread(engine: &Engine, ForkThread { thread, item }: ForkThread) -> Result<ThreadId> {
    engine.fork(&thread, item.as_ref())
}

/// The ids of the project's checkpoints that still have their content.
fn live(engine: &Engine, project: &ProjectId, only_archived: bool) -> Result<Vec<u64>> {
    let archived: HashSet<_> =
        engine.store.all_threads()?.into_iter().filter(|thread| thread.archived).map(|thread| thread.id).collect();
    let records = engine.store.live_checkpoints(project)?.into_iter();
    Ok(records
        .filter(|record| !only_archived || record.thread.as_ref().is_some_and(|thread| archived.contains(thread)))
        .map(|record| record.id)
        .collect())
}

pub async fn storage(engine: &Engine, (): ()) -> Result<Storage> {
    let (engine, caps) = (engine.clone(), engine.settings()?.checkpoints);
    let measure = move || {
        let folders = engine.data_folder().join("checkpoints").read_dir().into_iter().flatten().flatten();
        let known = folders.filter_map(|folder| engine.store.project(&folder.file_name().to_str()?.parse().ok()?).ok());
        let of = |project: treadle_store::ProjectRecord| {
            let [checkpoints, archived] =
                [live(&engine, &project.id, false)?.len() as u32, live(&engine, &project.id, true)?.len() as u32];
            let (name, bytes) = (
                engine.projection(None).text(&folder_name(&project.path)),
                disk_use(&engine.checkpoint_folder(&project.id)),
            );
            Ok(ProjectStorage { project: project.id, name, bytes, checkpoints, archived })
        };
        let mut projects = known.map(of).collect::<Result<Vec<_>>>()?;
        projects.sort_by_key(|project| std::cmp::Reverse(project.bytes));
        Ok(Storage { projects, max_file_mb: caps.file_mb(), max_project_mb: caps.project_mb() })
    };
    tokio::task::spawn_blocking(measure).await?
}

pub async fn set_checkpoint_caps(
    engine: &Engine,
    SetCheckpointCaps { max_file_mb, max_project_mb }: SetCheckpointCaps,
) -> Result<()> {
    if !CheckpointCaps::FILE_MB.contains(&max_file_mb.into())
        || !CheckpointCaps::PROJECT_MB.contains(&max_project_mb.into())
    {
        return Err(Error::invalid("The cap for a file is 1 to 32 MB, and that for a project at least 16 MB."));
    }
    let caps = [("maxFileMb", json!(max_file_mb)), ("maxProjectMb", json!(max_project_mb))];
    Ok(Settings::save_all(&engine.folders.settings_file, &["checkpoints"], caps)?)
}

pub async fn clean_checkpoints(
    engine: &Engine,
    CleanCheckpoints { project, only_archived }: CleanCheckpoints,
) -> Result<()> {
    let (engine, expiring) = (engine.clone(), live(engine, &engine.store.project(&project)?.id, only_archived)?);
    tokio::task::spawn_blocking(move || engine.clean_up(&project, &expiring)).await?
}
