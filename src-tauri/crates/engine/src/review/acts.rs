//! Keeping, reverting, staging and unstaging.

use std::path::PathBuf;

use treadle_api::{
    ActOnReview, CheckpointId, CheckpointKind, ErrorCode, FileChange, ReviewAction, ReviewScope, ReviewTarget,
    ReviewedFile,
};
use treadle_store::List;
use treadle_workspace::checkpoint::{Difference, Id, Node, Snapshot};
use treadle_workspace::git::Repository;
use treadle_workspace::lines::{Swap, meet};

use super::diffs::Compared;
use super::{File, Kept, LINK, Reader, Side, changed, is_same};
use crate::timeline::{Mark, Turn, named};
use crate::{Engine, Error, Result};

/// One hunk of a file that exists on both sides.
struct Part {
    sides: Compared,
    swaps: Vec<Swap>,
}

/// What a reverted file is to hold.
enum Reverted {
    Known(Option<Node>),
    Bytes { bytes: Vec<u8>, mode: Option<u32> },
}

impl Engine {
    pub(crate) async fn act(
        &self,
        ActOnReview { review, action, target }: ActOnReview,
    ) -> Result<Option<CheckpointId>> {
        let fits = match (&review.scope, action) {
            (ReviewScope::Checkpoints { .. } | ReviewScope::Commit { .. }, _) => false,
            (ReviewScope::Staged, action) => action == ReviewAction::Unstage,
            (ReviewScope::Uncommitted, action) => action != ReviewAction::Keep,
            (ReviewScope::Branch { .. }, action) => matches!(action, ReviewAction::Revert | ReviewAction::Stage),
            (_, action) => action != ReviewAction::Unstage,
        };
        if !fits {
            return Err(Error::invalid("That cannot be done in this scope."));
        }
        let (timeline, mut held) = (self.timeline(&review.place).await?, None);
        if action == ReviewAction::Revert {
            // It comes before the listing, so a change in between makes the action stale and is not lost.
            held = Some((timeline.turn().await?, timeline.work(|timeline| timeline.snapshot(&[], true)).await?));
        }
        let reader = self.fresh_reader(&review).await?;
        let (files, part) = reader.aim(target).await?;
        match (held, action) {
            (Some((turn, now)), _) => return reader.revert(&files, part, turn, now).await,
            (_, ReviewAction::Keep) => reader.keep(&files, part).await?,
            (_, action) => reader.stage(&files, part, action == ReviewAction::Stage).await?,
        }
        Ok(None)
    }
}

impl Reader {
    pub fn repository(&self) -> Result<&Repository> {
        self.listing.repository.as_ref().ok_or_else(Error::no_repository)
    }

    async fn aim(&self, target: ReviewTarget) -> Result<(Vec<&File>, Option<Part>)> {
        match target {
            ReviewTarget::All { version } if is_same(&version, self.listing.version()) => {
                Ok((self.listing.files.iter().collect(), None))
            }
            ReviewTarget::All { .. } => Err(changed()),
            ReviewTarget::File { file: id, version } => {
                Ok((vec![self.listing.reviewed(&ReviewedFile { id, version })?], None))
            }
            ReviewTarget::Hunk { file, hunk, ignore_whitespace } => {
                let file = self.listing.file(&file)?;
                let sides = self.compare(file, ignore_whitespace).await?;
                let swaps = Swap::in_hunk(
                    &sides.diff.hunks
                        [sides.ids.iter().position(|id| id.as_ref() == Some(&hunk)).ok_or_else(changed)?],
                );
                Ok((
                    vec![file],
                    (file.old != Side::Absent && file.new != Side::Absent).then_some(Part { sides, swaps }),
                ))
            }
        }
    }

    async fn keep(&self, files: &[&File], part: Option<Part>) -> Result<()> {
        let since = self.listing.steps.last().map_or(0, |row| row.record.id);
        let entry = |path: &PathBuf, baseline, then| {
            (path.as_os_str().as_encoded_bytes().into(), Some(Kept { baseline, then, since }.encode()))
        };
        // With it, no clean-up comes between storing the new baseline and recording it.
        let (mut entries, mut objects) = (Vec::new(), None);
        for file in files {
            let mut baseline = file.new.node();
            if let (Some(part), [Some(Node::File { mode, .. }), None]) = (&part, file.baselines) {
                let kept = self.content(&file.baselines[0].into(), &file.path).await?;
                let bytes = part.brought_to(&kept)?;
                baseline =
                    Some(Node::File { id: objects.insert(self.timeline.checkpoints.objects()?).write(&bytes)?, mode });
            }
            entries.push(entry(&file.path, baseline, file.new.node()));
            entries.extend(file.renamed_from.iter().map(|from| entry(from, None, None)));
        }
        Ok(self
            .timeline
            .thread
            .iter()
            .try_for_each(|thread| self.timeline.engine.store.edit_list(List::Kept(thread), &entries))?)
    }

    async fn stage(&self, files: &[&File], part: Option<Part>, is_wanted: bool) -> Result<()> {
        let repository = self.repository()?;
        let Some((part, file)) = part.zip(files.first()) else {
            let paths: Vec<_> = files.iter().flat_map(|file| file.paths()).collect();
            return Ok(match is_wanted {
                true => repository.stage_files(&repository.unignored(paths).await?).await,
                false => repository.unstage_files(&paths).await,
            }?);
        };
        if file.kind == FileChange::Conflicted {
            return Err(Error::invalid("A file with conflicts can only be staged whole."));
        }
        let ((side, staged), old) = (self.staged_content(file).await?, &part.sides.old);
        let bytes = match is_wanted {
            true if side == Side::Absent => return Box::pin(self.stage(files, None, true)).await,
            true => part.brought_to(&staged)?,
            false if side == Side::Absent || !staged.goes_with(old) => return Err(whole_only()),
            false => {
                let own = old
                    .swaps_to(&staged)?
                    .into_iter()
                    .filter(|swap| part.swaps.iter().any(|chosen| meet(&swap.old, &chosen.old)));
                staged.lines().with(&old.lines(), &own.map(Swap::reversed).collect::<Vec<_>>())
            }
        };
        Ok(repository.stage_content(&file.path, side.mode().unwrap_or_default(), &bytes).await?)
    }

    async fn revert(
        &self,
        files: &[&File],
        part: Option<Part>,
        turn: Turn,
        now: Snapshot,
    ) -> Result<Option<CheckpointId>> {
        let (mut wanted, mut expected) = (Vec::new(), None);
        let subject = part.is_some().then(|| "One hunk".into());
        if let Some((Part { sides, swaps }, file)) = part.zip(files.first()) {
            let bytes =
                sides.new.lines().with(&sides.old.lines(), &swaps.into_iter().map(Swap::reversed).collect::<Vec<_>>());
            expected = Some(Id::of(sides.new.bytes.as_deref().unwrap_or_default())?);
            wanted.push((file.path.clone(), Reverted::Bytes { bytes, mode: None }));
        }
        for file in files.iter().filter(|file| expected.is_none() && (files.len() == 1 || !file.is_repository())) {
            let old = match &file.old {
                _ if file.is_repository() => {
                    return Err(Error::invalid("A repository inside this one is not reverted from here."));
                }
                Side::Git(blob) => Reverted::Bytes {
                    bytes: self.repository()?.content(blob, file.old_path()).await?,
                    mode: Some(blob.mode),
                },
                old => Reverted::Known(old.node()),
            };
            wanted.extend(
                file.renamed_from
                    .iter()
                    .map(|_| (file.path.clone(), Reverted::Known(None)))
                    .chain([(file.old_path().into(), old)]),
            );
        }
        let write = move |timeline: &crate::timeline::Timeline| {
            let (objects, mut changes) = (timeline.checkpoints.objects()?, Vec::new());
            let mut browser = objects.browse(now.tree);
            for (path, reverted) in wanted {
                let before = browser.file(&path)?;
                if before.and_then(Node::gap).is_some() {
                    return Err(Error::invalid(format!(
                        "No checkpoint covers {}, so reverting it could not be undone. Nothing was changed.",
                        path.display()
                    )));
                } else if expected.is_some() && expected != before.and_then(Node::blob) {
                    return Err(changed());
                }
                let after = match reverted {
                    Reverted::Known(node) => node,
                    Reverted::Bytes { bytes, mode } => Some(node(objects.write(&bytes)?, mode, before)),
                };
                changes.push(Difference { path, before, after });
            }
            let removed =
                changes.iter().filter(|change| change.after.is_none()).map(|change| change.path.clone()).collect();
            for change in changes.iter().filter(|change| change.before.is_none() && change.after.is_some()) {
                if !browser.has_room(&change.path, &removed)? {
                    return Err(Error::new(
                        ErrorCode::Conflict,
                        format!("Something else is in the way of {}. Nothing was changed.", change.path.display()),
                    ));
                }
            }
            // The last snapshot may lead to a clean-up, which waits for this.
            drop(objects);
            let mut intent = timeline.intent(Mark::new(CheckpointKind::Revert, subject), now)?;
            let (what, names) = (
                if expected.is_some() { "one change in" } else { "the changes to" },
                named(changes.iter().map(|change| change.path.as_path())),
            );
            intent.notice = Some(format!(
                "The user has reverted {what} {names}. Read a file again before you change it, and don't redo what was reverted unless you are asked to."
            ));
            timeline.write(&turn, intent, &changes, None, None)
        };
        self.timeline.work(write).await
    }
}

impl Part {
    /// Another version of the file, with what it lacks of this hunk.
    fn brought_to(&self, other: &super::diffs::Content) -> Result<Vec<u8>> {
        let new = &self.sides.new;
        let lacking = other
            .swaps_to(new)?
            .into_iter()
            .filter(|swap| self.swaps.iter().any(|chosen| meet(&swap.new, &chosen.new)));
        other
            .goes_with(new)
            .then(|| other.lines().with(&new.lines(), &lacking.collect::<Vec<_>>()))
            .ok_or_else(whole_only)
    }
}

fn whole_only() -> Error {
    Error::invalid("That works only on the whole of this file.")
}

/// Git knows only whether a file is executable, so the rest of its mode stays as it is.
fn node(id: Id, git_mode: Option<u32>, present: Option<Node>) -> Node {
    let own = if let Some(Node::File { mode, .. }) = present { mode } else { 0o644 };
    match git_mode {
        Some(LINK) => Node::Link(id),
        Some(mode) if mode & 0o100 != own & 0o100 => {
            Node::File { id, mode: if mode & 0o100 == 0 { own & !0o111 } else { own | (own & 0o444) >> 2 } }
        }
        _ => Node::File { id, mode: own },
    }
}
