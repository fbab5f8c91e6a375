//! All that a patch comes to, worked out before anything is written.
//!
//! Each section sees the files as the ones before it leave them, so a file can be updated twice, or moved and its old
//! name used again.

use treadle_workspace::edit::patch::{Action, FilePatch, Hunk};
use treadle_workspace::transaction::Change;
use treadle_workspace::{Entry, FileError, InsidePath, Text, edit};

use super::hunks;
use crate::tools::target::{Target, refuse_stale, unmask, unusable, unwritable};
use crate::tools::{Context, Refusal};

#[derive(Default)]
pub struct Plan {
    /// New content for files that exist, by their names before any move.
    pub(super) rewrites: Vec<(Target, Vec<u8>)>,
    pub(super) removals: Vec<Existing>,
    pub(super) moves: Vec<(Existing, InsidePath)>,
    pub(super) creations: Vec<(InsidePath, Vec<u8>)>,
}

/// A file or a link, as it is on disk.
pub(super) struct Existing {
    pub path: InsidePath,
    pub entry: Entry,
}

impl Plan {
    pub fn of(patches: Vec<FilePatch>, context: &Context) -> Result<Self, Refusal> {
        let mut plan = Self::default();
        for FilePatch { path, action } in patches {
            match action {
                Action::Add { content } => plan.add(&path, &content, context)?,
                Action::Delete => plan.delete(&path, context)?,
                Action::Update { move_to, hunks } => {
                    if !hunks.is_empty() {
                        plan.update(&path, hunks, context)?;
                    }
                    move_to.iter().try_for_each(|to| plan.rename(&path, to, context))?;
                }
            }
        }
        plan.rewrites.retain(|(target, after)| target.before.as_ref() != Some(after));
        for (target, after) in &plan.rewrites {
            target.check(after)?;
            // This is met where a file is updated through a link.
            if plan.removals.iter().any(|removed| removed.path.name() == target.name) {
                return Err(twice(&target.name));
            }
        }
        Ok(plan)
    }

    /// A removal is the hardest to undo, so it comes last unless its name is needed.
    pub fn changes(&self, context: &Context) -> Result<Vec<Change<'_>>, Refusal> {
        let rewrites = self.rewrites.iter().map(|(target, after)| target.change(after, context));
        let mut changes = rewrites.collect::<Result<Vec<_>, _>>()?;
        let removals = |is_needed| {
            let chosen = self.removals.iter().filter(move |removed| self.fills(&removed.path) == is_needed);
            chosen.map(|Existing { path, entry }| Change::Remove { path, entry })
        };
        changes.extend(removals(true));
        changes.extend(self.moves.iter().map(|(from, to)| Change::Move { from: &from.path, entry: &from.entry, to }));
        changes.extend(self.creations.iter().map(|(path, after)| Change::Write { path, before: None, after }));
        changes.extend(removals(false));
        Ok(changes)
    }

    fn add(&mut self, given: &str, content: &str, context: &Context) -> Result<(), Refusal> {
        let own = context.paths.entry(given)?;
        let is_file = |removed: &Existing| removed.path == own && matches!(removed.entry, Entry::File(_));
        let path = if self.vacates(&own) { own.clone() } else { context.paths.for_writing(given)? };
        let name = path.name();
        if self.fills(&path) || (self.rewrite_of(&name).is_some() && !self.vacates(&path)) {
            return Err(twice(&name));
        }
        // To delete a file and add it again is to rewrite it, so its mode, links and encoding stay.
        if let Some(nth) = self.removals.iter().position(is_file) {
            self.removals.remove(nth);
            let target = Target::open(given, context)?;
            let after = match Text::decode(target.before.as_deref().unwrap_or_default()) {
                Ok(text) => edit::rewrite(&text, &target.unmask(content, context)?).map_err(unwritable(&name))?,
                Err(_) => unmask(content, "", &name, context)?.into_bytes(),
            };
            self.rewrites.push((target, after));
        } else if self.is_free(&path)? {
            self.creations.push((path, unmask(content, "", &name, context)?.into_bytes()));
        } else {
            let target = Target::open(given, context)?;
            let after = target.replaced_by(content, context)?;
            self.rewrites.push((target, after));
        }
        Ok(())
    }

    fn delete(&mut self, given: &str, context: &Context) -> Result<(), Refusal> {
        let existing = self.existing(given, context)?;
        self.removals.push(existing);
        Ok(())
    }

    fn update(&mut self, given: &str, hunks: Vec<Hunk>, context: &Context) -> Result<(), Refusal> {
        let own = context.paths.entry(given)?;
        if let Some((_, bytes)) = self.creations.iter_mut().find(|(path, _)| *path == own) {
            *bytes = hunks::apply(&own.name(), bytes, hunks, context)?;
            return Ok(());
        }
        let target = match self.moves.iter().find(|(_, to)| *to == own) {
            Some((from, _)) => Target::open(&from.path.name(), context)?,
            None if self.vacates(&own) => return Err(twice(&own.name())),
            None => Target::open(given, context)?,
        };
        let name = &target.name;
        match (self.rewrite_of(name), &target.before) {
            (Some(nth), _) => self.rewrites[nth].1 = hunks::apply(name, &self.rewrites[nth].1, hunks, context)?,
            (None, Some(before)) => {
                let after = hunks::apply(name, before, hunks, context)?;
                self.rewrites.push((target, after));
            }
            (None, None) => return Err(Refusal(format!("{name} does not exist. Use \"*** Add File:\" to create it."))),
        }
        Ok(())
    }

    fn rename(&mut self, given: &str, to: &str, context: &Context) -> Result<(), Refusal> {
        let to = context.paths.entry(to)?;
        if context.paths.entry(given)? == to {
            return Ok(());
        }
        let from = self.existing(given, context)?;
        if self.fills(&to) || !self.is_free(&to)? {
            return Err(Refusal(format!(
                "{} exists. Delete it earlier in the patch, or pick another name.",
                to.name()
            )));
        }
        self.moves.push((from, to));
        Ok(())
    }

    fn existing(&self, given: &str, context: &Context) -> Result<Existing, Refusal> {
        let path = context.paths.entry(given)?;
        let name = path.name();
        if self.fills(&path) || self.vacates(&path) {
            return Err(twice(&name));
        }
        let entry = path.entry().and_then(|entry| entry.ok_or(FileError::Missing)).map_err(unusable(&name))?;
        if let Entry::File(bytes) = &entry {
            refuse_stale(&name, bytes, context)?;
        }
        Ok(Existing { path, entry })
    }

    pub(super) fn rewrite_of(&self, name: &str) -> Option<usize> {
        self.rewrites.iter().position(|(target, _)| target.name == name)
    }

    fn is_free(&self, path: &InsidePath) -> Result<bool, Refusal> {
        Ok(self.vacates(path) || path.entry().map_err(unusable(&path.name()))?.is_none())
    }

    fn vacates(&self, path: &InsidePath) -> bool {
        self.removals.iter().chain(self.moves.iter().map(|(from, _)| from)).any(|existing| existing.path == *path)
    }

    fn fills(&self, path: &InsidePath) -> bool {
        self.moves.iter().any(|(_, to)| to == path) || self.creations.iter().any(|(new, _)| new == path)
    }
}

fn twice(name: &str) -> Refusal {
    Refusal(format!("The patch does two things to {name} that do not go together. Put them in separate patches."))
}
