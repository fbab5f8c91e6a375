//! Taking some changes back out of files that have had others since.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use git2::MergeFileInput;

use super::{Checkpoints, Difference, Gap, Id, Node, Objects, Result};

/// The trees around something that changed files.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub before: Id,
    pub after: Id,
}

/// One step's change to one file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edit {
    pub before: Option<Node>,
    pub after: Option<Node>,
    /// Its place among the steps.
    pub step: usize,
}

#[derive(Debug, Default)]
pub struct Histories {
    /// Each oldest first.
    pub files: BTreeMap<PathBuf, Vec<Edit>>,
    /// What the steps changed, or may have, and no checkpoint covers.
    pub gaps: BTreeMap<PathBuf, Gap>,
    /// The files that a step took out of view, each as it was before the first step that changed it.
    pub hidden: BTreeMap<PathBuf, Option<Node>>,
    /// The steps that removed something uncovered. What they added may be that, under another name.
    pub removing: BTreeSet<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Undone {
    /// The file without the edits, and with all other changes.
    Merged(Option<Node>),
    /// The file as it was before the first edit.
    Conflict(Option<Node>),
}

impl Undone {
    pub fn node(self) -> Option<Node> {
        let (Self::Merged(node) | Self::Conflict(node)) = self;
        node
    }
}

impl Checkpoints {
    pub fn histories(&self, objects: &Objects, steps: &[Step]) -> Result<Histories> {
        let mut histories = Histories::default();
        for (step, &Step { before, after }) in steps.iter().enumerate() {
            for change in self.compare(objects, before, after)?.iter() {
                match change.gap() {
                    Some(gap) => histories.add_gap(objects, change, gap, step)?,
                    None => histories.files.entry(change.path.clone()).or_default().push(Edit {
                        before: change.before,
                        after: change.after,
                        step,
                    }),
                }
            }
        }
        Ok(histories)
    }
}

impl Histories {
    fn add_gap(&mut self, objects: &Objects, change: &Difference, gap: Gap, step: usize) -> Result<()> {
        self.gaps.insert(change.path.clone(), gap);
        self.removing.extend((change.after.is_none() && gap != Gap::GitFolder).then_some(step));
        let mut inside = Vec::new();
        objects.compare_at(&change.path, change.before, None, &mut inside)?;
        for Difference { path, before, .. } in inside.into_iter().filter(|file| file.gap().is_none()) {
            let first = self.files.get(&path).map_or(before, |edits| edits[0].before);
            self.hidden.entry(path).or_insert(first);
        }
        Ok(())
    }
}

impl Objects {
    /// Takes `edits` out of a file that is `now` so.
    pub fn undo(&self, edits: &[Edit], now: Option<Node>) -> Result<Undone> {
        // Edits with nothing between them are one, so those that cancel out cannot conflict with anything.
        let runs: Vec<_> = edits
            .chunk_by(|earlier, later| earlier.after == later.before)
            .map(|run| (run[0].before, run[run.len() - 1].after))
            .collect();
        let mut node = now;
        for &(before, after) in runs.iter().rev() {
            match self.merge(after, node, before)? {
                Some(merged) => node = merged,
                None => return Ok(Undone::Conflict(runs[0].0)),
            }
        }
        Ok(Undone::Merged(node))
    }

    /// None for a conflict.
    fn merge(&self, base: Option<Node>, ours: Option<Node>, theirs: Option<Node>) -> Result<Option<Option<Node>>> {
        fn plainly<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
            if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
        }
        let file = |node| if let Some(Node::File { id, mode }) = node { Some((id, mode)) } else { None };
        let (Some(base), Some(ours), Some(theirs)) = (file(base), file(ours), file(theirs)) else {
            return Ok(plainly(base, ours, theirs));
        };
        let mode = ours.1 ^ ((base.1 ^ theirs.1) & !(base.1 ^ ours.1));
        let id = match plainly(base.0, ours.0, theirs.0) {
            Some(id) => Some(id),
            None => merged(&self.read(base.0)?, &self.read(ours.0)?, &self.read(theirs.0)?)?
                .map(|bytes| self.write(&bytes))
                .transpose()?,
        };
        Ok(id.map(|id| Some(Node::File { id, mode })))
    }
}

fn merged(base: &[u8], ours: &[u8], theirs: &[u8]) -> Result<Option<Vec<u8>>> {
    if [base, ours, theirs].iter().any(|bytes| bytes.contains(&0)) {
        return Ok(None);
    }
    let [base, ours, theirs] = [base, ours, theirs].map(|bytes| {
        let mut input = MergeFileInput::new();
        input.content(bytes);
        input
    });
    let result = git2::merge_file(&base, &ours, &theirs, None)?;
    Ok(result.is_automergeable().then(|| result.content().into()))
}
