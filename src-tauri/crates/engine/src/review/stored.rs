//! The scopes that come from checkpoints.
//!
//! In a thread's scope the old side is what a rewind would give, so changes by others never show, even in the same file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use treadle_api::{ReviewScope, Share};
use treadle_store::List;
use treadle_workspace::checkpoint::{Edit, Node, Objects, Undone};
use treadle_workspace::diff::Diff;
use treadle_workspace::{ContentHash, Text};

use super::{File, Listing, file_id, renames};
use crate::timeline::{Timeline, change_of};
use crate::{Error, Result, lock};

const MAX_FILES: usize = 5000;
const COUNTED_BYTES: u64 = 2 * 1024 * 1024;
const KNOWN_COUNTS: usize = 50_000;

/// How far the user has got with one file, as it is stored.
#[derive(Default)]
pub struct Kept {
    /// The file with only what they had kept of the thread's changes.
    pub baseline: Option<Node>,
    /// The file as it was then.
    pub then: Option<Node>,
    /// The thread's last checkpoint at that time.
    pub since: u64,
}

impl Kept {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = self.since.to_be_bytes().to_vec();
        for (name, node) in [("baseline", self.baseline), ("then", self.then)] {
            node.into_iter().for_each(|node| node.encode(name.as_ref(), &mut bytes));
        }
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Self {
        let Some((since, mut rest)) = bytes.split_first_chunk() else { return Self::default() };
        let mut kept = Self { since: u64::from_be_bytes(*since), ..Self::default() };
        while let Some((name, node, after)) = Node::decode(rest) {
            *if name == Path::new("then") { &mut kept.then } else { &mut kept.baseline } = Some(node);
            rest = after;
        }
        kept
    }
}

impl Listing {
    /// With the thread's steps, and no files.
    pub(super) fn traced(timeline: &Timeline) -> Result<Self> {
        let mut steps = if timeline.thread.is_some() { timeline.rows(u64::MAX)? } else { Vec::new() };
        steps.retain(|row| row.is_threads() && !row.record.is_expired);
        let trees = steps.iter().map(|row| row.step()).collect::<Result<Vec<_>>>()?;
        let histories = timeline.checkpoints.histories(&timeline.checkpoints.objects()?, &trees)?;
        Ok(Self { steps, histories, ..Self::default() })
    }

    pub(super) fn stored(timeline: &Timeline, scope: &ReviewScope) -> Result<Self> {
        let mut listing = match scope {
            ReviewScope::Checkpoints { from, to } => {
                let (rows, objects) = (timeline.rows(u64::MAX)?, timeline.checkpoints.objects()?);
                let (from, to) = (
                    from.as_ref().map(|from| timeline.find(&rows, from)?.step()).transpose()?,
                    timeline.find(&rows, to)?.step()?,
                );
                let changes =
                    timeline.checkpoints.compare(&objects, from.map_or(to.before, |from| from.after), to.after)?;
                let covered = changes.iter().filter(|change| change.gap().is_none());
                Self {
                    files: covered
                        .map(|change| File::stored(change.path.clone(), change.before, change.after))
                        .collect(),
                    ..Self::default()
                }
            }
            _ => Self::of_thread(timeline, scope)?,
        };
        listing.omitted = listing.files.split_off(listing.files.len().min(MAX_FILES)).len();
        let objects = timeline.checkpoints.objects()?;
        renames::pair(&mut listing.files, &objects)?;
        for file in &mut listing.files {
            file.counts = count(timeline, &objects, [file.old.node(), file.new.node()])?;
        }
        Ok(listing)
    }

    fn of_thread(timeline: &Timeline, scope: &ReviewScope) -> Result<Self> {
        let thread = timeline.thread.as_ref().ok_or_else(|| Error::invalid("That scope needs a thread."))?;
        let mut listing = Self::traced(timeline)?;
        let Self { steps, histories, files, .. } = &mut listing;
        if steps.is_empty() {
            return Ok(listing);
        }
        let kept: HashMap<_, _> = timeline.engine.store.list(List::Kept(thread))?.into_iter().collect();
        let last_run = steps
            .iter()
            .rev()
            .find(|row| row.is_agents())
            .map(|row| &row.mark.run)
            .filter(|_| *scope == ReviewScope::LastRun);
        let first =
            last_run.and_then(|run| steps.iter().position(|row| row.is_agents() && row.mark.run == *run)).unwrap_or(0);
        let (now, objects) = (timeline.snapshot_with(histories.files.keys(), false)?, timeline.checkpoints.objects()?);
        let mut browser = objects.browse(now.tree);
        for (path, edits) in &histories.files {
            // Reverting the user's own change does not make it the thread's.
            let from = |first: usize| {
                edits.iter().position(|edit| edit.step >= first && steps[edit.step].is_agents()).map(|at| &edits[at..])
            };
            let (Some(all), Some(own), now) = (from(0), from(first), browser.file(path)?) else { continue };
            if now.and_then(Node::gap).is_some() {
                continue;
            }
            let kept = kept.get(path.as_os_str().as_encoded_bytes()).map(|value| Kept::decode(value));
            let later = all
                .iter()
                .filter(|edit| kept.as_ref().is_none_or(|kept| steps[edit.step].record.id > kept.since))
                .copied();
            let unkept: Vec<_> = kept
                .iter()
                .map(|kept| Edit { before: kept.baseline, after: kept.then, step: 0 })
                .chain(later)
                .collect();
            let unreviewed = objects.undo(&unkept, now)?;
            let old = if *scope == ReviewScope::SinceReview || unkept == own {
                unreviewed
            } else {
                objects.undo(own, now)?
            };
            let is_mixed =
                matches!(old, Undone::Conflict(_)) || own.iter().any(|edit| steps[edit.step].mark.is_interrupted);
            let (baseline, old) = (unreviewed.node(), old.node());
            let share = match kept {
                _ if baseline == now => Share::All,
                Some(_) if baseline != old => Share::Part,
                _ => Share::None,
            };
            files.extend((old != now).then(|| File {
                kept: Some(share),
                is_mixed,
                baselines: [baseline, None],
                ..File::stored(path.clone(), old, now)
            }));
        }
        Ok(listing)
    }
}

impl File {
    pub(super) fn stored(path: PathBuf, old: Option<Node>, new: Option<Node>) -> Self {
        Self {
            id: file_id(&path),
            path,
            renamed_from: None,
            kind: change_of(old, new),
            counts: (0, 0),
            sides: ContentHash::of(format!("{:?}", (old, new)).as_bytes()),
            old: old.into(),
            new: new.into(),
            staged: None,
            kept: None,
            is_mixed: false,
            baselines: [None; 2],
            change: None,
        }
    }
}

/// None if it is binary or too large. What does not exist is empty.
pub(super) fn text_of(objects: &Objects, node: Option<Node>) -> Result<Option<String>> {
    let Some(id) = node.and_then(Node::blob) else { return Ok(Some(String::new())) };
    let bytes = (objects.size(id)? <= COUNTED_BYTES).then(|| objects.read(id)).transpose()?;
    Ok(bytes.and_then(|bytes| Some(Text::decode(&bytes).ok()?.as_str().into())))
}

fn count(timeline: &Timeline, objects: &Objects, sides: [Option<Node>; 2]) -> Result<(u32, u32)> {
    let known = &timeline.engine.reviews.counts;
    if let Some(&counts) = lock(known).get(&sides) {
        return Ok(counts);
    }
    let texts = text_of(objects, sides[0])?.zip(text_of(objects, sides[1])?);
    let (counts, mut known) = (texts.map_or(Ok((0, 0)), |(old, new)| Diff::count(&old, &new))?, lock(known));
    if known.len() >= KNOWN_COUNTS {
        known.clear();
    }
    known.insert(sides, counts);
    Ok(counts)
}
