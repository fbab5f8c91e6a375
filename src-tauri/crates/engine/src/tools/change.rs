//! What every tool that changes a file shares: the stale check, the proposal and the write.

use std::path::Path;

use treadle_api::{Projection, ToolCall};
use treadle_workspace::diff::Diff;
use treadle_workspace::{ContentHash, FileError, InsidePath, Text};

use super::{Context, Prepared, Proposal, Refusal};
use crate::log::{Detail, Outcome, Seen};
use crate::view;

/// A file as it is before a change.
pub struct Target {
    pub name: String,
    /// None if it does not exist.
    pub before: Option<Vec<u8>>,
    /// What the model has read of it. It has not changed since.
    pub seen: Option<Seen>,
    given: String,
    path: InsidePath,
}

impl Target {
    /// Refuses a file that has changed since the model last saw it. A new timestamp alone is no change.
    pub fn open(file_path: &str, context: &Context) -> Result<Self, Refusal> {
        let path = context.run.workspace.resolve_for_writing(file_path)?;
        let name = path.name();
        let before = path.read_if_present().map_err(Refusal::about(&name))?;
        let seen = context.seen.get(&name);
        if before.as_deref().zip(seen).is_some_and(|(bytes, seen)| ContentHash::of(bytes).to_string() != seen.hash) {
            return Err(Refusal(format!(
                "{name} has changed since you last read it. Read it again, then redo the change."
            )));
        }
        Ok(Self { seen: seen.cloned(), name, before, given: file_path.into(), path })
    }

    pub fn text(&self) -> Result<Text<'_>, Refusal> {
        Text::decode(self.before.as_deref().unwrap_or_default()).map_err(Refusal::about(&self.name))
    }

    /// Puts back the secrets that came from this file. A placeholder is never written in place of one.
    pub fn unmask(&self, text: &str, context: &Context) -> Result<String, Refusal> {
        context.run.engine.masker.restore(text, self.text()?.as_str()).map_err(|_| {
            Refusal(format!(
                "That placeholder stands for a secret which {} does not hold. Ask the user to add it.",
                self.name
            ))
        })
    }

    pub fn propose(self, after: Vec<u8>, context: Context) -> Result<Prepared, Refusal> {
        if self.before.as_ref() == Some(&after) {
            return Err(Refusal(format!("{} already has exactly that content.", self.name)));
        }
        let new = Text::decode(&after)
            .map_or_else(|_| String::from_utf8_lossy(&after).into(), |text| text.as_str().to_owned());
        let masker = &context.run.engine.masker;
        let diff = Diff::between(&masker.mask(self.text()?.as_str()), &masker.mask(&new))?;
        let (created, hash) = (self.before.is_none(), ContentHash::of(&after));
        let fingerprint = format!("{}{hash}", ContentHash::of(self.before.as_deref().unwrap_or_default()));
        let proposal = Proposal::Edit { path: self.name.clone(), created, diff: diff.clone(), fingerprint };
        Ok(Prepared::blocking(Some(proposal), move || {
            self.write(&after, &context)?;
            let verb = if created { "Created" } else { "Changed" };
            let text = format!("{verb} {} (+{} -{}).", self.name, diff.added, diff.removed);
            // After an edit the model still has not seen the rest, whose lines may have moved.
            let is_whole = created || self.seen.as_ref().is_some_and(|seen| seen.unseen.is_empty());
            let unseen = (!is_whole).then_some(0..new.lines().count()).into_iter().collect();
            let seen =
                (created || self.seen.is_some()).then(|| Seen { path: self.name, hash: hash.to_string(), unseen });
            Ok(Outcome {
                seen: seen.into_iter().collect(),
                ..Outcome::succeeded(text).with(Detail::Edit { created, diff })
            })
        }))
    }

    /// An approval can wait for hours, so both the path and the content are checked again.
    fn write(&self, after: &[u8], context: &Context) -> Result<(), Refusal> {
        let is_same_place = context.run.workspace.resolve_for_writing(&self.given)? == self.path;
        match if is_same_place { self.path.write(self.before.as_deref(), after) } else { Err(FileError::Changed) } {
            Err(FileError::Changed) => {
                Err(Refusal(format!("{} changed on disk meanwhile, so nothing was written. Read it again.", self.name)))
            }
            written => written.map_err(Refusal::about(&self.name)),
        }
    }
}

pub fn view(file_path: &str, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
    let path = projection.path(Path::new(file_path));
    match detail {
        Some(Detail::Edit { created, diff }) => {
            ToolCall::Edit { path, created: *created, diff: Some(view::diff(diff, projection)) }
        }
        _ => ToolCall::Edit { path, created: false, diff: None },
    }
}
