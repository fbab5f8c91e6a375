//! Writing a worktree's work into the checkout as unstaged changes: all of it, or none.

use std::path::{Path, PathBuf};

use treadle_api::{Applied, CheckpointKind, ErrorCode, Place, ThreadId, Version};
use treadle_workspace::checkpoint::{Difference, Node, Objects, Snapshot};
use treadle_workspace::git::Change;

use super::common::merge_into_checkout;
use super::unusable;
use crate::review::changed;
use crate::timeline::{Mark, Timeline, Turn, named};
use crate::{Engine, Error, Result};

const SUBMODULE: u32 = 0o160_000;

/// What is to be written.
struct Delivery {
    title: String,
    changes: Vec<Change>,
    /// The project's place in the repository.
    prefix: PathBuf,
    /// It has the new files, as a checkout would write them.
    exported: tempfile::TempDir,
    /// The checkout as it was when they were worked out.
    seen: Snapshot,
}

fn in_the_way<'a>(files: impl Iterator<Item = &'a Path>) -> Error {
    Error::new(
        ErrorCode::Conflict,
        format!("Nothing was changed, because the work conflicts with the checkout in {}.", named(files)),
    )
}

impl Engine {
    pub(crate) async fn apply(&self, thread: &ThreadId, version: Option<&Version>) -> Result<Applied> {
        let (opened, _running) = (self.open_idle_worktree(thread).await?, self.running.subscribe());
        let ((work, target), project) = (opened.work(version).await?, self.store.project(&opened.thread.project)?);
        let ((checkout, prefix), tip) = (self.repository_of(&project).await?, opened.repository.tip(&work).await?);
        let timeline = self.timeline(&Place { workspace: project.id.into(), thread: None }).await?;
        let (turn, seen) = (timeline.turn().await?, timeline.work(|timeline| timeline.snapshot(&[], true)).await?);
        let (ours, base) = (checkout.work().await?.tree, checkout.fork_point(&target, &tip).await?);
        let merged = merge_into_checkout(&checkout, [&ours, &work.tree], &base, &opened.worktree.body).await?;
        if !merged.conflicts.is_empty() {
            return Err(in_the_way(merged.conflicts.iter().map(PathBuf::as_path)));
        }
        let (changes, exported) =
            (checkout.between(&ours, &merged.tree).await?, tempfile::tempdir().map_err(unusable)?);
        let is_unfit = |file: &&Change| {
            file.old.iter().chain(&file.new).any(|blob| blob.mode == SUBMODULE)
                || file.renamed_from.iter().chain([&file.path]).any(|path| !path.starts_with(&prefix))
        };
        if let Some(file) = changes.iter().find(is_unfit) {
            return Err(Error::invalid(format!(
                "{} is a submodule or outside the project, so it cannot be applied.",
                file.path.display()
            ))
            .hint("Merge the thread instead."));
        }
        let written: Vec<_> = changes.iter().filter(|file| file.new.is_some()).map(|file| file.path.clone()).collect();
        checkout.export(&merged.tree, &written, exported.path()).await?;
        let delivery = Delivery { title: opened.thread.title, changes, prefix, exported, seen };
        let applied = timeline.work(move |timeline| delivery.write(timeline, &turn)).await?;
        self.store.edit_worktree(&opened.worktree.id, |body| body.applied = Some(tip.clone()))?;
        self.survey_soon(&opened.thread.project, &opened.worktree.id);
        Ok(applied)
    }
}

impl Delivery {
    fn write(&self, timeline: &Timeline, turn: &Turn) -> Result<Applied> {
        // Each name in the project, whether Git takes it to be there, and where its new content is.
        let mut files: Vec<(PathBuf, bool, Option<PathBuf>)> = Vec::new();
        let inside = |path: &Path| path.strip_prefix(&self.prefix).unwrap_or(path).to_owned();
        for Change { path, renamed_from, old, new, .. } in &self.changes {
            files.extend(renamed_from.iter().map(|from| (inside(from), true, None)));
            files.push((
                inside(path),
                old.is_some() && renamed_from.is_none(),
                new.as_ref().map(|_| self.exported.path().join(path)),
            ));
        }
        files.sort();
        if timeline.snapshot(&[], true)?.content != self.seen.content {
            return Err(changed());
        }
        let now = timeline.snapshot_with(files.iter().map(|(path, ..)| path), false)?;
        let (objects, mut changes) = (timeline.checkpoints.objects()?, Vec::new());
        let mut browser = objects.browse(now.tree);
        for (path, is_known, source) in files {
            // An ignored file is in the way, and so is one that no checkpoint could bring back.
            let before = browser.file(&path)?;
            if before.is_some_and(|node| !is_known || node.gap().is_some()) {
                return Err(in_the_way([path.as_path()].into_iter()));
            }
            changes.push(Difference {
                path,
                before,
                after: source.map(|source| store(&objects, &source, before)).transpose()?,
            });
        }
        drop(browser);
        drop(objects);
        let intent = timeline.intent(Mark::new(CheckpointKind::Git, Some(format!("Apply “{}”", self.title))), now)?;
        let checkpoint = timeline.write(turn, intent, &changes, None, None)?;
        let checkpoint = checkpoint.ok_or_else(|| Error::invalid("The checkout has all of that work already."))?;
        Ok(Applied { checkpoint, files: self.changes.len() as u32 })
    }
}

/// A file that is there keeps its permissions, but for whether it can be run.
fn store(objects: &Objects, source: &Path, before: Option<Node>) -> Result<Node> {
    let found = source.symlink_metadata().map_err(unusable)?;
    if found.is_symlink() {
        return Ok(Node::Link(objects.write(source.read_link().map_err(unusable)?.as_os_str().as_encoded_bytes())?));
    }
    let mode = match (before, treadle_workspace::mode(&found)) {
        (Some(Node::File { mode, .. }), new) if mode & 0o100 == new & 0o100 => mode,
        (_, new) => new,
    };
    Ok(Node::File { id: objects.write(&std::fs::read(source).map_err(unusable)?)?, mode })
}
