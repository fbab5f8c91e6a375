//! Moving work between a worktree, its target and the checkout.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use serde_json::json;
use treadle_api::*;

use super::messages::{send_message, within_limit};
use crate::merging::Order;
use crate::review::tally;
use crate::worktrees::version_of;
use crate::{Engine, Error, Result};

const PREVIEWED_FILES: usize = 200;
const PACE: Duration = Duration::from_millis(20);

pub async fn find_conflicts(engine: &Engine, OfProject { project }: OfProject) -> Result<()> {
    engine.survey(&project, None).await
}

pub async fn preview_merge(engine: &Engine, OfThread { thread }: OfThread) -> Result<MergePreview> {
    let opened = engine.open_worktree(&thread).await?;
    let ((work, base), git) = (opened.work(None).await?, &opened.repository);
    let (merged, commits) =
        (git.merge(&base, &git.tip(&work).await?).await?, git.count_commits(&base, &work.head).await?);
    let (files, projection) = (git.between(&base, &merged.tree).await?, engine.projection(Some(&opened.worktree.path)));
    let touched = files
        .iter()
        .take(PREVIEWED_FILES)
        .map(|file| TouchedFile { path: projection.path(&file.path), change: file.kind });
    engine.survey_soon(&opened.thread.project, &opened.worktree.id);
    Ok(MergePreview {
        target: projection.text(&opened.worktree.body.target),
        changes: tally(files.iter().map(|file| (file.added, file.removed))),
        files: touched.collect(),
        commits,
        conflicts: merged.conflicts.iter().take(PREVIEWED_FILES).map(|path| projection.path(path)).collect(),
        checks: engine
            .checks(&engine.store.project(&opened.thread.project)?)?
            .iter()
            .map(|check| projection.text(&check.name))
            .collect(),
        version: version_of(&work),
    })
}

pub async fn merge_thread(engine: &Engine, input: MergeThread) -> Result<MergeId> {
    let projection = engine.projection(Some(&engine.store.thread(&input.thread)?.workspace));
    let message = input
        .message
        .as_deref()
        .map(within_limit)
        .transpose()?
        .map(|message| projection.restore(message).replace('\0', ""));
    engine.queue_merge(MergeThread { message, ..input }).await
}

pub async fn watch_merge(engine: &Engine, OfMerge { merge }: OfMerge) -> Result<Updates<Merge>> {
    let listener = engine.store.bus().listen();
    let projection = engine.projection(Some(&engine.store.project(&engine.store.merge(&merge)?.project)?.path));
    let updates = stream::unfold(Some((engine.clone(), listener, None)), move |state| {
        let (merge, projection) = (merge.clone(), projection.clone());
        async move {
            let (engine, mut listener, last) = state?;
            loop {
                let record = engine.store.merge(&merge).ok()?;
                let view = engine.merge_view(&record, &projection).ok()?;
                if last.as_ref() != Some(&view) {
                    return Some((view.clone(), record.is_open().then_some((engine, listener, Some(view)))));
                }
                listener.any_change(PACE).await;
            }
        }
    });
    Ok(updates.boxed())
}

pub async fn clear_merge(engine: &Engine, OfMerge { merge }: OfMerge) -> Result<()> {
    match engine.store.clear_merge(&engine.store.merge(&merge)?)? {
        true => Ok(()),
        false => Err(Error::new(ErrorCode::Busy, "The target is being moved, so it is too late to cancel.")),
    }
}

pub async fn send_back(engine: &Engine, OfMerge { merge }: OfMerge) -> Result<()> {
    let merge = engine.store.merge(&merge)?;
    if merge.is_cleared || !matches!(merge.state, MergeState::Conflict | MergeState::ChecksFailed) {
        return Err(Error::stale("Only a merge that has met a conflict or a failed check can be sent back."));
    }
    if engine.is_subagent_apart(&engine.store.thread(&merge.thread)?)? {
        engine.store.detach(&merge.thread)?;
    }
    let (thread, Order { target, error, .. }) = (engine.users_thread(&merge.thread)?, Order::of(&merge)?);
    engine.model_of(&thread).await?;
    let conflicts: Vec<_> =
        engine.update(&thread.id).await?.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    let task = match conflicts.is_empty() {
        true => {
            let checks: Vec<_> = engine
                .checks(&engine.store.project(&thread.project)?)?
                .into_iter()
                .map(|check| match check.steps.is_empty() {
                    true => json!(check.command),
                    false => json!({"Verify": {"name": check.name, "command": check.command, "steps": check.steps}}),
                })
                .collect();
            let why = error.map(|error| error.message).unwrap_or_default();
            format!("The merge queue said: {}\n\nRun the checks {} and fix the cause.", json!(why), json!(checks))
        }
        false => format!("Resolve the conflict markers in {}, and keep what both sides meant.", json!(conflicts)),
    };
    let text =
        format!("Your work could not be merged into {target}, which I have now merged into your worktree. {task}");
    let message = SendMessage {
        thread: thread.id,
        text,
        kind: MessageKind::Prompt,
        delivery: Delivery::Steer,
        images: Vec::new(),
    };
    send_message(engine, message).await?;
    Ok(engine.store.clear_merge(&merge).map(drop)?)
}

pub async fn update_worktree(engine: &Engine, OfThread { thread }: OfThread) -> Result<WorktreeUpdate> {
    let (conflicts, projection) =
        (engine.update(&thread).await?, engine.projection(Some(&engine.store.thread(&thread)?.workspace)));
    Ok(WorktreeUpdate { conflicts: conflicts.iter().map(|path| projection.path(path)).collect() })
}

pub async fn apply_thread(engine: &Engine, ApplyThread { thread, version }: ApplyThread) -> Result<Applied> {
    engine.apply(&thread, version.as_ref()).await
}
