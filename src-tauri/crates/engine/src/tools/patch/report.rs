//! What a person and the model are told of a plan.

use treadle_api::FileChange;
use treadle_workspace::{ContentHash, Entry};

use super::plan::{Existing, Plan};
use crate::log::{PatchedFile, Seen};
use crate::tools::{Context, Refusal, change, target};

/// One file of the patch, from the name and bytes that it has to those that it gets.
struct Sides<'a> {
    change: FileChange,
    name: String,
    old_name: Option<String>,
    before: &'a [u8],
    after: &'a [u8],
}

impl Plan {
    /// In order of name.
    pub fn files(&self, context: &Context) -> Result<Vec<PatchedFile>, Refusal> {
        let file = |sides: Sides| {
            // What is new came from the model, so it is bounded. What is deleted can be of any size.
            let count = if sides.change == FileChange::Deleted { self.removals.len() } else { 1 };
            let diff = change::diff(count, sides.before, sides.after, context)?;
            Ok(PatchedFile { path: sides.name, renamed_from: sides.old_name, change: sides.change, diff })
        };
        self.sides().into_iter().map(file).collect()
    }

    pub fn fingerprint(&self) -> String {
        let hashes = |sides: &Sides| format!("{}{}", ContentHash::of(sides.before), ContentHash::of(sides.after));
        ContentHash::of(self.sides().iter().map(hashes).collect::<String>().as_bytes()).to_string()
    }

    /// What the model had read of a file goes with it to its new name.
    pub fn seen(&self, context: &Context) -> Vec<Seen> {
        let seen = |Sides { change, name, old_name, after, .. }| {
            let earlier = context.seen.get(old_name.as_ref().unwrap_or(&name));
            let is_whole = change == FileChange::Added || earlier.is_some_and(|seen| seen.unseen.is_empty());
            let is_known = is_whole || earlier.is_some() || context.seen.contains_key(&name);
            (is_known && change != FileChange::Deleted).then(|| target::seen(name, after, is_whole))
        };
        self.sides().into_iter().filter_map(seen).collect()
    }

    fn sides(&self) -> Vec<Sides<'_>> {
        let sides = |change, name, before, after| Sides { change, name, old_name: None, before, after };
        let mut all = Vec::new();
        all.extend(self.creations.iter().map(|(path, after)| sides(FileChange::Added, path.name(), &[], after)));
        all.extend(self.removals.iter().map(|old| sides(FileChange::Deleted, old.path.name(), old.bytes(), &[])));
        for (from, to) in &self.moves {
            let after = self.rewrite_of(&from.path.name()).map_or(from.bytes(), |nth| &self.rewrites[nth].1);
            let moved = sides(FileChange::Renamed, to.name(), from.bytes(), after);
            all.push(Sides { old_name: Some(from.path.name()), ..moved });
        }
        for (target, after) in &self.rewrites {
            if !self.moves.iter().any(|(from, _)| from.path.name() == target.name) {
                let before = target.before.as_deref().unwrap_or_default();
                all.push(sides(FileChange::Modified, target.name.clone(), before, after));
            }
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all
    }
}

impl Existing {
    /// A link's content is where it leads, as in Git.
    fn bytes(&self) -> &[u8] {
        match &self.entry {
            Entry::File(bytes) => bytes,
            Entry::Link(target) => target.as_os_str().as_encoded_bytes(),
        }
    }
}

pub fn line(PatchedFile { path, renamed_from, change, diff }: &PatchedFile) -> String {
    let done = match (change, renamed_from) {
        (_, Some(from)) => format!("Moved {from} to"),
        (FileChange::Added, _) => "Created".into(),
        (FileChange::Deleted, _) => "Deleted".into(),
        _ => "Changed".into(),
    };
    format!("{done} {path} (+{} -{}).", diff.added, diff.removed)
}
